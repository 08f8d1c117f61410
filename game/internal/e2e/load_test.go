//go:build !js

package e2e_test

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"ironstep/game/bot"
	"ironstep/game/internal/e2e"
	"ironstep/game/internal/load"
	"ironstep/net/catalog"
	"ironstep/net/host"
	"ironstep/net/record"
	"ironstep/net/ws"
	"ironstep/sim"
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestLabLoadAccountsForEveryOrder(t *testing.T) {
	server := e2e.StartServer(t)
	r := e2e.Lab[load.Report](t, "load", "--server", server.URL, "--matches", "2", "--spectators", "3", "--seconds", "2")
	if r.Matches != 2 || r.Turns == 0 || r.Desyncs != 0 || r.OrdersSent == 0 || r.OrdersApplied != r.OrdersSent ||
		r.JoinP95 <= 0 || r.BytesPerClientSecond <= 0 {
		t.Errorf("got %+v", r)
	}
}

func TestNoOrderIsLostOrRepeatedWhenTheServerStops(t *testing.T) {
	server := e2e.StartServer(t)
	stops := []func(){server.Kill, server.Terminate}
	plan := load.Plan{Server: server.URL, Matches: 3, Spectators: 1, Duration: time.Second}
	r, err := load.Run(t.Context(), plan, func(doing string) {
		for ; strings.HasSuffix(doing, "left") && len(stops) > 0; stops = stops[1:] {
			stops[0]()
			server.Restart()
			var from []ws.Listing
			e2e.Await(t, "everyone to be back, and a second of play", func() bool {
				rooms, _ := ws.Rooms(server.URL)
				if from == nil {
					from = rooms
				}
				ticks, spectators := 0, 0
				for i := range rooms {
					ticks, spectators = ticks+rooms[i].Tick-from[i].Tick, spectators+rooms[i].Spectators
				}
				return spectators == 3 && ticks >= 3*20
			})
		}
	})
	check(t, err)
	if r.Reconnects < 2*9 || r.Desyncs != 0 || r.OrdersSent == 0 || r.OrdersApplied != r.OrdersSent {
		t.Errorf("got %+v", r)
	}
}

func TestNginxShardsRoomsOverTwoServers(t *testing.T) {
	e2e.Need(t, "nginx", "nginx")
	const matches = 24 // so many that chance all but never puts them on one node
	flags := []string{"--max-per-address", "0", "--trusted-proxies", "127.0.0.1"}
	nodes := []*e2e.Server{e2e.StartServer(t, flags...), e2e.StartServer(t, flags...)}
	front := e2e.StartNginx(t, nodes[0], nodes[1])
	r, err := load.Run(t.Context(), load.Plan{Server: front, Matches: matches, Spectators: 1, Duration: time.Second}, func(string) {})
	if check(t, err); r.Desyncs != 0 || r.OrdersApplied != r.OrdersSent {
		t.Errorf("got %+v", r)
	}
	total := 0
	for _, node := range nodes {
		rooms, err := ws.Rooms(node.URL)
		if check(t, err); len(rooms) == 0 {
			t.Errorf("%s has no room", node.URL)
		}
		for _, room := range rooms {
			total++
			e2e.Await(t, "the record of "+room.Code, func() bool {
				_, err := ws.Record(front, room.Code)
				return err == nil
			})
		}
	}
	if total != matches {
		t.Errorf("the nodes have %d rooms between them", total)
	}
}

// midGame returns a record of two rich bots that ends when they have 150 entities between them.
func midGame(b *testing.B) []byte {
	standard := catalog.Standard()
	land, err := catalog.Match{Rules: standard, Players: 2}.Map("")
	check(b, err)
	var file bytes.Buffer
	h, err := host.New(record.Header{
		Setup: sim.Setup{Rules: standard, Map: land, Seats: []sim.SeatSetup{
			{Faction: 0, Team: 1, Start: 0, Credits: 200_000}, {Faction: 1, Team: 2, Start: 1, Credits: 200_000},
		}},
		Players: []record.Player{{Bot: "hard"}, {Bot: "hard"}},
	}, host.Config{Journal: &file, NewBot: host.Bots(bot.ParseLevel, bot.New)}, 0)
	check(b, err)
	for ; len(h.State().World.Entities()) < 150; h.Step() {
		if h.Over() || h.Tick() > 30_000 {
			b.Fatal("the bots never had 150 entities")
		}
	}
	check(b, h.Close())
	return file.Bytes()
}

// measure runs a plan against a server held to one core, and reports what each turn cost that server.
func measure(b *testing.B, plan load.Plan) load.Report {
	plan.Record, plan.Duration = midGame(b), 12*time.Second
	b.Setenv("GOMAXPROCS", "1")
	server := e2e.StartServer(b, "--max-per-address", "0", "--metrics-listen", "127.0.0.1:0")
	server.Isolate()
	scrape := func() map[string]float64 {
		response, err := http.Get(regexp.MustCompile(`http://\S+/metrics`).FindString(server.Log()))
		check(b, err)
		text, err := io.ReadAll(response.Body)
		check(b, err)
		check(b, response.Body.Close())
		values := map[string]float64{}
		for line := range strings.Lines(string(text)) {
			name, value, _ := strings.Cut(strings.TrimSpace(line), " ")
			values[name], _ = strconv.ParseFloat(value, 64)
		}
		return values
	}

	var idle, first, last map[string]float64
	plan.Server = server.URL
	report, err := load.Run(b.Context(), plan, func(doing string) {
		switch {
		case idle == nil:
			idle = scrape()
		case !strings.HasSuffix(doing, "left"):
		case first == nil:
			first = scrape()
		default:
			last = scrape()
		}
	})
	check(b, err)
	if report.Desyncs > 0 || report.OrdersApplied != report.OrdersSent {
		b.Fatalf("got %+v", report)
	}
	grown := func(name string) float64 { return last[name] - first[name] }
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(1e6*grown("process_cpu_seconds_total")/grown("ironstep_turns_total"), "server-cpu-µs/turn")
	b.ReportMetric(100*grown(`ironstep_turn_late_seconds_bucket{le="0.01"}`)/grown("ironstep_turn_late_seconds_count"), "%-sent-within-10ms")
	b.ReportMetric((last["process_resident_memory_bytes"]-idle["process_resident_memory_bytes"])/1e6/float64(plan.Matches), "resident-MB/match")
	b.ReportMetric(report.TurnLateP99, "players-late-p99-ms")
	return report
}

// The benchmarks run for a fixed time. Use -benchtime 1x.

func BenchmarkServerMatches(b *testing.B) {
	for _, matches := range []int{50, 100, 250} {
		b.Run(fmt.Sprint(matches), func(b *testing.B) {
			b.ReportMetric(measure(b, load.Plan{Matches: matches}).BytesPerClientSecond, "B/client/s")
		})
	}
}

func BenchmarkServerSpectators(b *testing.B) {
	b.ReportMetric(measure(b, load.Plan{Matches: 1, Spectators: 500}).JoinP95, "join-p95-ms")
}

//go:build !js

package e2e_test

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"ironstep/game/bot"
	"ironstep/game/internal/dev/e2e"
	"ironstep/game/internal/lab/load"
	"ironstep/net/catalog"
	"ironstep/net/host"
	"ironstep/net/record"
	"ironstep/net/wire"
	"ironstep/sim"
)

// These benchmarks run for a fixed time; use -benchtime 1x. The server has one core. A few players in this
// process time their turns, and the crowd is a process of its own, so that they do not time its queues.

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
	}, host.Config{Journal: &file, NewBot: host.Bots(bot.Parse, bot.Profile.New)}, 0)
	check(b, err)
	for ; len(h.State().World.Entities()) < 150; h.Step() {
		if h.Over() || h.Tick() > 30_000 {
			b.Fatal("the bots never had 150 entities")
		}
	}
	check(b, h.Close())
	return file.Bytes()
}

// matchesPerSecond is how fast a crowd's matches start. A duel costs most in its first seconds, while its armies
// meet, so two servers can be compared only if their matches are equally old.
const matchesPerSecond = 10

const measuredTime = 15 * time.Second

func serverOnOneCore(b *testing.B, start func(testing.TB, ...string) *e2e.Server) *e2e.Server {
	b.Setenv("GOMAXPROCS", "1")
	server := start(b, "--max-per-address", "0", "--metrics-listen", "127.0.0.1:0")
	server.Isolate()
	return server
}

// metrics is a reading of a server's metrics, by name.
type metrics map[string]float64

func scrape(b *testing.B, server *e2e.Server) metrics {
	response, err := http.Get(regexp.MustCompile(`http://\S+/metrics`).FindString(server.Log()))
	check(b, err)
	text, err := io.ReadAll(response.Body)
	check(b, err)
	check(b, response.Body.Close())
	values := metrics{}
	for line := range strings.Lines(string(text)) {
		name, value, _ := strings.Cut(strings.TrimSpace(line), " ")
		values[name], _ = strconv.ParseFloat(value, 64)
	}
	return values
}

// crowd starts ironstep-lab load, and returns once the server has so many connections.
func crowd(b *testing.B, server *e2e.Server, connections int, args ...string) (finish func() load.Report) {
	var report load.Report
	var running sync.WaitGroup
	running.Go(func() {
		report = e2e.NiceLab[load.Report](b, append([]string{"load", "--server", server.URL, "--seconds", "18"}, args...)...)
	})
	b.Cleanup(running.Wait)
	e2e.Await(b, "the crowd", func() bool { return scrape(b, server)["ironstep_connections"] >= float64(connections) })
	return func() load.Report { running.Wait(); return report }
}

// playAndScrape carries out a plan, and reads the server's metrics at both ends of its Duration.
func playAndScrape(b *testing.B, server *e2e.Server, plan load.Plan) (first, last metrics, players load.Report) {
	plan.Server = server.URL
	players, err := load.Run(b.Context(), plan, func(doing string) {
		if playing(doing) {
			if last = scrape(b, server); first == nil {
				first = last
			}
		}
	})
	if check(b, err); players.Desyncs > 0 || players.OrdersApplied != players.OrdersSent {
		b.Fatalf("got %+v", players)
	}
	return first, last, players
}

// turnMicros returns the server's CPU time for a turn between two readings.
func turnMicros(first, last metrics) float64 {
	const cpu, turns = "process_cpu_seconds_total", "ironstep_turns_total"
	return 1e6 * (last[cpu] - first[cpu]) / (last[turns] - first[turns])
}

// reportTurns reports what the turns between two readings cost the server, and how late players got theirs.
func reportTurns(b *testing.B, first, last metrics, players load.Report) {
	grown := func(name string) float64 { return last[name] - first[name] }
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(turnMicros(first, last), "server-cpu-µs/turn")
	b.ReportMetric(100*grown(`ironstep_turn_late_seconds_bucket{le="0.01"}`)/grown("ironstep_turn_late_seconds_count"), "%-sealed-within-10ms")
	b.ReportMetric(players.TurnLateP99, "players-late-p99-ms")
}

// BenchmarkServerTurn has the last release and this tree host the same crowd, one after the other.
func BenchmarkServerTurn(b *testing.B) {
	const matches, releasedSimVersion = 250, 1
	saved, err := os.ReadFile(releasedDuel)
	check(b, err)
	measure := func(start func(testing.TB, ...string) *e2e.Server, simVersion int) float64 {
		server := serverOnOneCore(b, start)
		defer server.Kill()
		first, last, _ := playAndScrape(b, server, load.Plan{
			Matches: matches, Blind: matches, PerSecond: matchesPerSecond, Record: saved, Duration: measuredTime, SimVersion: simVersion,
		})
		return turnMicros(first, last)
	}
	released := measure(e2e.Released(b).StartServer, releasedSimVersion)
	now := measure(e2e.StartServer, sim.Version)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(released, "released-µs/turn")
	b.ReportMetric(now, "µs/turn")
	b.ReportMetric(now/released, "×released")
}

func BenchmarkServerMatches(b *testing.B) {
	const timed = 5
	saved, path := midGame(b), filepath.Join(b.TempDir(), "duel.ironstep")
	check(b, os.WriteFile(path, saved, 0o600))
	var micros float64 // for a turn, in the last run
	for _, matches := range []int{100, 250, 500} {
		b.Run(fmt.Sprint(matches), func(b *testing.B) {
			if cores := micros * float64(matches) / float64(wire.TickTime.Microseconds()); cores > 1.2 {
				fmt.Printf("%s is not played: at the last run's cost it needs %.1f cores\n", b.Name(), cores)
				b.SkipNow()
			}
			server, others := serverOnOneCore(b, e2e.StartServer), fmt.Sprint(matches-timed)
			idle := scrape(b, server)
			finish := crowd(b, server, 2*(matches-timed), "--from", path, "--matches", others, "--blind", others, "--per-second", fmt.Sprint(matchesPerSecond))
			first, last, players := playAndScrape(b, server, load.Plan{Matches: timed, Record: saved, Duration: measuredTime})
			finish()
			micros = turnMicros(first, last)
			reportTurns(b, first, last, players)
			const resident = "process_resident_memory_bytes"
			b.ReportMetric((last[resident]-idle[resident])/1e6/float64(matches), "resident-MB/match")
		})
	}
}

// BenchmarkServerSpectators times the players' turns from before the first spectator joins until the last has left.
func BenchmarkServerSpectators(b *testing.B) {
	const spectators = 500
	saved, server := midGame(b), serverOnOneCore(b, e2e.StartServer)
	var first, last metrics
	players, err := load.Run(b.Context(), load.Plan{Server: server.URL, Matches: 1, Record: saved, Duration: time.Second}, func(doing string) {
		if playing(doing) && first == nil {
			first = scrape(b, server)
			crowd(b, server, 2+spectators, "--room", onlyRoom(b, server), "--spectators", fmt.Sprint(spectators))()
			last = scrape(b, server)
		}
	})
	if check(b, err); players.Desyncs > 0 || players.OrdersApplied != players.OrdersSent {
		b.Fatalf("got %+v", players)
	}
	reportTurns(b, first, last, players)
}

// BenchmarkServerQueue sends 1,000 players into quick match at once, from a process that shares the server's cores.
// The lateness is of every turn to every player, from the first match's start.
func BenchmarkServerQueue(b *testing.B) {
	const players = 1000
	server := e2e.StartServer(b, "--max-per-address", "0", "--metrics-listen", "127.0.0.1:0")
	first := scrape(b, server)
	r := e2e.Lab[load.Report](b, "load", "--server", server.URL, "--queue", fmt.Sprint(players), "--seconds", "5")
	if r.Matched != players || r.Desyncs > 0 {
		b.Fatalf("got %+v", r)
	}
	reportTurns(b, first, scrape(b, server), r)
	b.ReportMetric(r.QueueWaitP95, "wait-p95-ms")
	b.ReportMetric(r.StartWaitP95, "start-p95-ms")
}

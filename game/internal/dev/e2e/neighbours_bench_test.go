//go:build linux

package e2e_test

import (
	"bytes"
	"context"
	"fmt"
	"net"
	"net/http"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/coder/websocket"

	"ironstep/assets"
	"ironstep/game/internal/dev/e2e"
	"ironstep/game/internal/lab/load"
	"ironstep/net/host"
	"ironstep/net/record"
	"ironstep/net/wire"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

const maxServerMB = 400

// stranger is a bare socket from another address than the duel's. It plays no turn, and so costs this
// process next to nothing.
type stranger struct {
	b      *testing.B
	socket *websocket.Conn
}

func newStranger(b *testing.B, server *e2e.Server, code string, intent wire.Intent) stranger {
	dialer := net.Dialer{LocalAddr: &net.TCPAddr{IP: net.IPv4(127, 0, 0, 2)}}
	client := &http.Client{Transport: &http.Transport{DialContext: dialer.DialContext}}
	socket, _, err := websocket.Dial(b.Context(), server.URL+"/ws/"+code, &websocket.DialOptions{HTTPClient: client})
	check(b, err)
	b.Cleanup(func() { _ = socket.CloseNow() })
	s := stranger{b, socket}
	s.send(&wire.Hello{Version: wire.Version, SimVersion: sim.Version, Intent: intent, Token: wire.NewToken()})
	return s
}

// send reports whether the server still has the socket.
func (s stranger) send(messages ...wire.Message) bool {
	for _, m := range messages {
		if s.socket.Write(s.b.Context(), websocket.MessageBinary, wire.Encode(m)) != nil {
			return false
		}
	}
	return true
}

func (s stranger) upload(kind wire.FileKind, data []byte) {
	for _, part := range wire.UploadParts(kind, "file", data) {
		s.send(part)
	}
}

// await reads until a message is as wanted, or the socket ends.
func (s stranger) await(wanted func(wire.Message) bool) {
	for {
		_, data, err := s.socket.Read(s.b.Context())
		if message, _ := wire.Decode(data); err != nil || wanted(message) {
			return
		}
	}
}

// play starts a room's match, and returns the refusal if there is one. The stranger then reads on unseen.
func (s stranger) play(setup ...wire.Message) (refusal *wire.Refusal) {
	s.send(append(setup, &wire.Start{}, &wire.Join{})...)
	s.await(func(m wire.Message) bool {
		refusal, _ = m.(*wire.Refusal)
		_, synced := m.(*wire.Sync)
		return synced || refusal != nil
	})
	go s.await(func(wire.Message) bool { return false })
	return refusal
}

func playSave(b *testing.B, server *e2e.Server, code string, save []byte) *wire.Refusal {
	s := newStranger(b, server, code, wire.IntentCreate)
	s.upload(wire.FileRecord, save)
	return s.play()
}

var againstABot = &wire.SetHolder{Seat: 1, Holder: wire.SeatBot, Level: "easy"}

// armies returns a save of two armies of riflemen who never die, mixed on a square of cells.
func armies(b *testing.B, riflemen, side int32, splash bool) []byte {
	text := regexp.MustCompile(`(?m)^hp = \d+`).ReplaceAllString(string(assets.Rules()), "hp = 100000")
	if splash {
		text = regexp.MustCompile(`(?s)\[weapon\.rifle\].*?versus`).ReplaceAllString(text,
			"[weapon.rifle]\ndelivery = \"bullet\"\ndamage = 1\nreload = 1\nrange = 450\nsplash = 800\nversus")
	}
	mod, err := rules.Parse([]byte(text))
	check(b, err)
	row := strings.Repeat(".", rules.MaxMapSide) + "\n"
	starts := row[:10] + "1" + row[11:240] + "2" + row[241:]
	plain, err := rules.ParseMap([]byte("[map]\nterrain = '''\n" + strings.Repeat(row, 240) + starts + strings.Repeat(row, 15) + "'''\n"))
	check(b, err)
	header := record.Header{Players: make([]record.Player, 2), Setup: sim.Setup{
		Rules: mod, Map: plain, Seats: []sim.SeatSetup{{Team: 1}, {Team: 2, Start: 1}},
	}}
	for i := range riflemen {
		at := fixed.Cell{X: 40 + i/2%side, Y: 40 + i/2/side%side}
		header.Setup.Spawns = append(header.Setup.Spawns, sim.Spawn{Kind: mod.Kind("rifleman").Index, Owner: sim.Seat(i % 2), At: at})
	}
	var file bytes.Buffer
	_, err = host.New(header, host.Config{Journal: &file}, 0)
	check(b, err)
	return file.Bytes()
}

// every does something at an interval until the benchmark ends, or it returns false.
func every(b *testing.B, interval time.Duration, do func(n int) bool) {
	var running sync.WaitGroup
	b.Cleanup(running.Wait)
	running.Go(func() {
		for n := 0; b.Context().Err() == nil && do(n); n++ {
			time.Sleep(interval)
		}
	})
}

func splashingArmies(b *testing.B, server *e2e.Server) {
	save, started := armies(b, sim.MaxEntities-10, 25, true), 0
	for i := range 8 {
		if playSave(b, server, fmt.Sprint("SPLASH", i), save) == nil {
			started++
		}
	}
	b.ReportMetric(float64(started), "of-8-started")
}

func stacksAfterACrash(b *testing.B, server *e2e.Server) {
	for i, riflemen := range []int32{6000, sim.MaxEntities - 10} {
		if refusal := playSave(b, server, fmt.Sprint("STACK", i), armies(b, riflemen, 1, false)); refusal != nil {
			b.Fatal(refusal)
		}
	}
	time.Sleep(8 * time.Second) // for turns to play again
	server.Kill()
	began := time.Now()
	server.Restart()
	b.ReportMetric(float64(time.Since(began).Milliseconds()), "listen-ms")
}

func slowUploads(b *testing.B, server *e2e.Server) {
	// The parser refuses a file of countless keys at once, so this one is as slow as it lets any be.
	file := []byte("[map]\nterrain = '''\n" + strings.Repeat(strings.Repeat(".", rules.MaxMapSide)+"\n", rules.MaxMapSide) + "'''\n")
	for n := 0; len(file) < rules.MaxFileBytes-100 && n < 4000; n++ {
		file = fmt.Appendf(file, "k%d.a.a.a.a.a.a=1\n", n)
	}
	save := armies(b, sim.MaxEntities-10, 25, true)
	for i := range 20 {
		s := newStranger(b, server, fmt.Sprint("SLOW", i), wire.IntentCreate)
		go s.await(func(wire.Message) bool { return false })
		every(b, 2*time.Second, func(n int) bool {
			if (n+i)%2 == 0 {
				s.upload(wire.FileRecord, save)
			} else {
				s.upload(wire.FileMap, file)
			}
			return true
		})
	}
	time.Sleep(200 * time.Millisecond)
	began := time.Now()
	if refusal := newStranger(b, server, "QUICK", wire.IntentCreate).play(againstABot); refusal != nil {
		b.Fatal(refusal)
	}
	b.ReportMetric(float64(time.Since(began).Milliseconds()), "start-ms")
}

func junkOrders(b *testing.B, server *e2e.Server) {
	s, junk := newStranger(b, server, "JUNK", wire.IntentCreate), sim.Order{Verb: sim.Move}
	if refusal := s.play(againstABot); refusal != nil {
		b.Fatal(refusal)
	}
	for i := range sim.ID(780) {
		junk.Units = append(junk.Units, (i+1)*(1<<28+1)|1<<20)
	}
	every(b, wire.TickTime, func(n int) bool { return s.send(&wire.Order{Seq: uint32(n + 1), Order: junk}) })
	b.Cleanup(func() {
		rec := server.Record("JUNK")
		b.ReportMetric(float64(rec.Whole)/float64(rec.Last)*rules.TicksPerSecond*3600/1e6, "record-MB/h")
	})
}

func deafSpectators(b *testing.B, server *e2e.Server) {
	if refusal := playSave(b, server, "BIG", armies(b, 12000, 150, false)); refusal != nil {
		b.Fatal(refusal)
	}
	for range 60 {
		s := newStranger(b, server, "BIG", wire.IntentWatch)
		s.send(&wire.Join{})
		every(b, 110*time.Millisecond, func(n int) bool { return s.send(&wire.Fetch{Tick: rules.Tick(n * 7)}) })
	}
	time.Sleep(20 * time.Second)
}

// BenchmarkDuelBeside times a duel's turns while one address does its worst, on a server with its default
// limits. Use -benchtime 1x.
func BenchmarkDuelBeside(b *testing.B) {
	for _, c := range []struct {
		name  string
		begin func(*testing.B, *e2e.Server)
	}{
		{"nothing", func(*testing.B, *e2e.Server) {}},
		{"splash", splashingArmies}, {"restart", stacksAfterACrash}, {"uploads", slowUploads}, {"junk", junkOrders}, {"deaf", deafSpectators},
	} {
		b.Run(c.name, func(b *testing.B) {
			server := e2e.StartServer(b)
			c.begin(b, server)
			ctx, cancel := context.WithTimeout(b.Context(), time.Minute)
			defer cancel()
			duel, err := load.Run(ctx, load.Plan{Server: server.URL, Matches: 1, Duration: 15 * time.Second}, func(string) {})
			peak := server.PeakMB()
			if check(b, err); duel.Desyncs+duel.Reconnects > 0 || duel.OrdersApplied != duel.OrdersSent || peak > maxServerMB {
				b.Errorf("the server took %.0f MB, and the duel got %+v", peak, duel)
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(duel.TurnLateP99, "duel-late-p99-ms")
			b.ReportMetric(peak, "server-peak-MB")
		})
	}
}

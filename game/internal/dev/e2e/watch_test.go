//go:build !js

package e2e_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"ironstep/game/bot"
	"ironstep/game/internal/dev/e2e"
	"ironstep/game/internal/session"
	"ironstep/net/catalog"
	"ironstep/net/host"
	"ironstep/net/record"
	"ironstep/net/wire"
	"ironstep/sim"
	"ironstep/sim/rules"
)

const minuteTicks = 60 * rules.TicksPerSecond

// tiringBot stops giving orders after four minutes, so that its match can last any time.
type tiringBot struct{ *bot.Bot }

func (b tiringBot) Due(tick rules.Tick) bool { return tick < 4*minuteTicks && b.Bot.Due(tick) }

// recordBots writes the record of a match between two bots that is still going on after some minutes.
func recordBots(t testing.TB, path string, minutes rules.Tick) {
	t.Helper()
	r := catalog.Standard()
	board, err := catalog.Match{Rules: r, Players: 2}.Map("crossing")
	check(t, err)
	header := record.Header{ID: 1, Setup: sim.Setup{Rules: r, Map: board}}
	for i := range int32(2) {
		header.Setup.Seats = append(header.Setup.Seats, sim.SeatSetup{Team: sim.Team(i + 1), Start: i, Credits: r.Start.Credits})
		header.Players = append(header.Players, record.Player{Colour: int(i), Bot: "easy"})
	}
	file, err := os.Create(path)
	check(t, err)
	h, err := host.New(header, host.Config{Journal: file, NewBot: func(_ string, seat sim.Seat, seed uint64) (host.Bot, error) {
		return tiringBot{bot.New(bot.Easy, seat, seed)}, nil
	}}, 0)
	check(t, err)
	for h.Tick() < minutes*minuteTicks && !h.Over() {
		h.Step()
	}
	check(t, file.Close())
}

// awaitLive draws a room's match until it is shown live.
func awaitLive(t testing.TB, room *session.Room) *session.Match {
	t.Helper()
	for {
		check(t, room.Connection().Err)
		if m := room.Match(); m != nil {
			if m.Update(nil); !m.Status().CatchingUp {
				return m
			}
		}
		time.Sleep(time.Millisecond)
	}
}

// hostSave opens a room from a minute of a bots' match, and starts it.
func hostSave(t testing.TB, server *e2e.Server) *session.Room {
	t.Helper()
	path := filepath.Join(t.TempDir(), "save")
	recordBots(t, path, 1)
	saved, err := os.ReadFile(path)
	check(t, err)
	room := session.Enter(session.Entry{Server: server.URL, Intent: wire.IntentCreate, Record: saved})
	t.Cleanup(room.Close)
	e2e.Await(t, "the room to take the save", func() bool {
		state, _ := room.State()
		return state != nil && state.OwnRecord != ""
	})
	room.Do(&wire.Start{})
	return room
}

func TestASavedMatchGoesOnInANewRoomAndCanBeRewound(t *testing.T) {
	server := e2e.StartServer(t)
	room := hostSave(t, server)
	m := awaitLive(t, room)
	e2e.Await(t, "the match to go on", func() bool { m.Update(nil); return m.View().Tick > minuteTicks+20 })
	m.SetPaused(true)
	m.Seek(0)
	e2e.Await(t, "its first tick", func() bool { m.Update(nil); return m.View().Tick == minuteTicks })
	if got, _ := m.HashAt(minuteTicks); got != server.World(room.Link().Code, minuteTicks).Hash() {
		t.Errorf("the hash is %x", got)
	}
}

// BenchmarkSpectatorJoin times a client from dialling a real server to its first live view. The joins are
// spread over the ten seconds between two keyframes. Use -benchtime 20x.
func BenchmarkSpectatorJoin(b *testing.B) {
	for _, minutes := range []rules.Tick{1, 60} {
		b.Run(fmt.Sprint("minute-", minutes), func(b *testing.B) {
			server := e2e.StartServer(b, "--max-per-address", "0")
			owner := hostSave(b, server)
			awaitLive(b, owner)
			code := owner.Link().Code
			owner.Close()
			server.Terminate() // to give the room a whole record of that age
			recordBots(b, filepath.Join(server.Data, "running", code+".ironstep"), minutes)
			server.Restart()

			var worst time.Duration
			for b.Loop() {
				start := time.Now()
				room := session.Enter(session.Entry{Server: server.URL, Code: code, Intent: wire.IntentWatch})
				m := awaitLive(b, room)
				worst = max(worst, time.Since(start))
				b.StopTimer()
				if room.Leave(); m.View().Tick < minutes*minuteTicks {
					b.Fatalf("the match is at tick %d", m.View().Tick)
				}
				time.Sleep(500 * time.Millisecond)
				b.StartTimer()
			}
			b.ReportMetric(float64(worst.Microseconds())/1000, "worst-ms")
		})
	}
}

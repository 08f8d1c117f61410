package session

import (
	"crypto/ed25519"
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"ironstep/fog"
	"ironstep/net/record"
	"ironstep/net/wire"
	"ironstep/sim"
)

// play enters a room, and draws its match for a second.
func play(t *testing.T, s *server, entry Entry) (*Room, *Match) {
	t.Helper()
	entry.Code = "ROOM"
	r := s.enter(entry)
	synctest.Wait()
	m := r.Match()
	if draw(m, time.Second, frameTime); m.View() == nil {
		t.Fatalf("no view: %+v", m.Status())
	}
	return r, m
}

// expectLive fails unless the view is within a few ticks of the host, on the host's hash.
func expectLive(t *testing.T, s *server, m *Match) {
	t.Helper()
	tick, hash := m.View().Tick, uint64(0)
	s.with(func() {
		if s.host.Tick()-tick > 4 {
			t.Errorf("the view is at tick %d of %d", tick, s.host.Tick())
		}
		tick, hash = s.host.Tick(), s.host.State().Hash
	})
	draw(m, 300*time.Millisecond, frameTime)
	status := m.Status()
	if got, _ := m.HashAt(tick); got != hash || status.Network != Online || status.CatchingUp {
		t.Errorf("tick %d has the hash %x, not %x, with %+v", tick, got, hash, status)
	}
}

func TestARemoteMatchMovesBetweenTicksAndKeepsPaceAtFiveFramesASecond(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newServer(t)
		_, m := play(t, s, Entry{})
		expectSmooth(t, m)
		if shown := draw(m, 5*time.Second, 200*time.Millisecond); len(shown) < 99 || int(shown[len(shown)-1]-shown[0]) != len(shown)-1 {
			t.Errorf("five seconds showed the ticks %v", shown)
		}
		expectLive(t, s, m)
	})
}

func TestALateSpectatorSeesEverythingAtOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newServer(t)
		time.Sleep(34 * time.Second)
		r := s.enter(Entry{Code: "ROOM", Intent: wire.IntentWatch})
		synctest.Wait()
		m := r.Match()
		if draw(m, frameTime, frameTime); m.View().Seat != fog.Everything || m.Status().Seat != wire.NoSeat || m.Players()[1].Level != "easy" {
			t.Errorf("the view is from %d, of %+v", m.View().Seat, m.Players())
		}
		expectLive(t, s, m)
	})
}

func TestTenMinutesWithNoFrameKeepTheSeat(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newServer(t)
		_, m := play(t, s, Entry{})
		time.Sleep(10 * time.Minute)
		if shown := draw(m, frameTime, frameTime); len(shown) > 2 {
			t.Errorf("the first frame had %d ticks to show", len(shown))
		}
		expectLive(t, s, m)
		s.with(func() {
			if len(s.dials) != 1 || s.host.Status().Seats[0].Controller != wire.ByHuman {
				t.Errorf("%d connections, and the seat is %+v", len(s.dials), s.host.Status().Seats[0])
			}
		})
	})
}

func TestReconnectingBacksOffAndDeliversOrdersOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newServer(t)
		r, m := play(t, s, Entry{})
		s.with(func() { s.down = true; s.cut(false) })
		draw(m, time.Second, frameTime)
		must(t, m.Send(driveEast(m)))
		if draw(m, time.Minute, 100*time.Millisecond); m.Status().Network != Reconnecting || r.Do(&wire.Say{}) {
			t.Errorf("while the server is down: %+v", m.Status())
		}
		s.with(func() {
			s.down = false
			if n := len(s.dials); n < 18 || n > 36 || s.dials[1]-time.Second > minBackoff || s.dials[n-1]-s.dials[n-2] < maxBackoff/2 {
				t.Errorf("it dialled at %v", s.dials)
			}
		})
		draw(m, maxBackoff+time.Second, frameTime)
		if expectLive(t, s, m); m.View().Players[0].Stats.Orders != 1 || r.Match() != m {
			t.Errorf("the order was carried out %d times", m.View().Players[0].Stats.Orders)
		}
	})
}

func TestAMemberOutwaitsAServerThatIsFullOrHasNoDatabase(t *testing.T) {
	for _, reason := range []wire.Reason{wire.RefusedFull, wire.RefusedTooMany, wire.RefusedUnavailable} {
		synctest.Test(t, func(t *testing.T) {
			s := newServer(t)
			_, m := play(t, s, Entry{})
			s.with(func() {
				s.refuse = func(string) *wire.Refusal { return wire.Refuse(reason, "") }
				s.cut(false)
			})
			newcomer := s.enter(Entry{Code: "ROOM"})
			if draw(m, 5*time.Second, frameTime); m.Status().Network != Reconnecting || newcomer.Connection().Network != Closed {
				t.Errorf("%s leaves the member with %+v, and a newcomer with %+v", reason, m.Status(), newcomer.Connection())
			}
			s.with(func() { s.refuse = nil })
			draw(m, maxBackoff+time.Second, frameTime)
			expectLive(t, s, m)
		})
	}
}

func TestASilentLinkIsShakyAndThenReplaced(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newServer(t)
		_, m := play(t, s, Entry{})
		s.with(func() { s.cut(true) })
		if draw(m, 2*time.Second, frameTime); m.Status().Network != Shaky || m.Status().Over {
			t.Errorf("after two silent seconds: %+v", m.Status())
		}
		draw(m, 6*time.Second, frameTime)
		expectLive(t, s, m)
	})
}

func TestTheSeatComesBackByItsKeyWithNothingStored(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, key := newServer(t), ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))
		var damaged memory
		must(t, errors.Join(damaged.Write(tokensKey, []byte("{")), damaged.Write(windowKey, []byte("{"))))
		first, _ := play(t, s, Entry{Intent: wire.IntentCreate, Key: key})
		first.Close()
		for name, test := range map[string]struct {
			entry Entry
			seat  int
		}{
			"a new run":            {Entry{Key: key}, 0},
			"the watch link":       {Entry{Key: key, Intent: wire.IntentWatch}, 0},
			"with damaged storage": {Entry{Key: key, Storage: &damaged, TabStorage: &damaged}, 0},
			"someone else":         {Entry{}, wire.NoSeat},
		} {
			r, m := play(t, s, test.entry)
			if r.Close(); m.Status().Seat != test.seat {
				t.Errorf("%s gets seat %d", name, m.Status().Seat)
			}
		}
	})
}

func TestStoredTokensAndWindowsKeepTheirFormats(t *testing.T) {
	var disk memory
	must(t, disk.Write("seats.json", []byte(`{"version":1,"rooms":[{"link":"http://h/r/ABC","token":"AQIDBAUGBwgJCgsMDQ4PEA=="}]}`)))
	must(t, disk.Write("window.json", []byte(`{"version":1,"room":"http://h/r/ABC","id":"77","persona":2}`)))
	entry := Entry{Server: "http://h", Code: "ABC", Storage: &disk, TabStorage: &disk}
	if window, returning := entry.window(); entry.token(0)[15] != 16 || window != (wire.Window{ID: 77, Persona: 2}) || !returning {
		t.Errorf("the samples give %v and %+v", entry.token(0), window)
	}
}

func TestFatalErrorsEndTheRetries(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newServer(t)
		s.with(func() {
			s.refuse = func(string) *wire.Refusal { return &wire.Refusal{Reason: wire.RefusedNoRoom, Fatal: true} }
		})
		refused := s.enter(Entry{Code: "ROOM"})
		synctest.Wait()
		s.with(func() { s.down = true })
		unreachable := s.enter(Entry{Code: "ROOM"})
		time.Sleep(time.Minute)

		var refusal *wire.Refusal
		if c := refused.Connection(); c.Network != Closed || !errors.As(c.Err, &refusal) || refusal.Reason != wire.RefusedNoRoom {
			t.Errorf("an unknown room gives %+v", c)
		}
		if c := unreachable.Connection(); c.Network != Closed || !strings.Contains(c.Err.Error(), "connection refused") {
			t.Errorf("no server gives %+v", c)
		}
		s.with(func() {
			if len(s.dials) != 1+firstTries {
				t.Errorf("%d connections were tried", len(s.dials))
			}
		})
	})
}

func TestATakenCodeIsReplacedAndARoomIsCreatedOnlyOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newServer(t)
		s.with(func() {
			s.refuse = func(code string) *wire.Refusal {
				if code != "ROOM" {
					return nil
				}
				return &wire.Refusal{Reason: wire.RefusedCodeTaken, Fatal: true}
			}
		})
		r := s.enter(Entry{Code: "ROOM", Intent: wire.IntentCreate})
		time.Sleep(time.Second)
		s.with(func() { s.cut(false) })
		time.Sleep(time.Second)
		if r.Link().Code == "ROOM" || r.Connection().Network != Online {
			t.Errorf("the link is %v, with %+v", r.Link(), r.Connection())
		}
		s.with(func() {
			if len(s.hellos) != 3 || s.hellos[1].Intent != wire.IntentCreate || s.hellos[2].Intent != wire.IntentPlay {
				t.Errorf("the hellos were %+v", s.hellos)
			}
		})
	})
}

func TestChatBeaconsRefusalsAndLeaving(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newServer(t)
		r, m := play(t, s, Entry{})
		for i := range keptLines + 5 {
			r.Do(&wire.Say{Text: fmt.Sprint(i)})
		}
		r.Do(&wire.Beacon{X: 3})
		r.Do(&wire.Start{})
		m.SetPaused(true)
		synctest.Wait()
		if lines, total := r.Chat(); total != keptLines+5 || len(lines) != keptLines || lines[0].Text != "5" {
			t.Errorf("%d lines of %d", len(lines), total)
		}
		if len(r.Beacons()) != 1 || r.Beacons() != nil || len(r.Refusals()) != 1 || !m.Status().Paused || m.Players()[0].PausesLeft != 0 {
			t.Errorf("something did not arrive, or came twice: %+v", m.Status())
		}
		r.Leave()
		s.with(func() {
			if seat := s.host.Status().Seats[0]; seat.Controller != wire.ByStandIn {
				t.Errorf("the seat is %+v", seat)
			}
		})
	})
}

func TestARematchIsANewMatch(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newServer(t)
		r, first := play(t, s, Entry{})
		must(t, first.Send(sim.Order{Verb: sim.Surrender}))
		draw(first, 2*time.Second, frameTime)
		s.with(s.begin)
		synctest.Wait()
		second := r.Match()
		draw(second, time.Second, frameTime)
		if expectLive(t, s, second); !first.Status().Over || second.Status().Over || first.Header().ID == second.Header().ID {
			t.Errorf("the first is %+v, and the second %+v", first.Status(), second.Status())
		}
	})
}

func TestAMatchWhoseStartTheServerLostGivesWayToTheNext(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newServer(t)
		r, first := play(t, s, Entry{})
		s.with(func() {
			s.room.State, s.room.Match = wire.RoomLobby, s.room.Match-1
			s.conns[0].say(&s.room)
			s.begin()
		})
		synctest.Wait()
		second := r.Match()
		draw(second, time.Second, frameTime)
		if expectLive(t, s, second); second == first {
			t.Error("the lost match goes on")
		}
	})
}

func TestADesyncLeavesAReport(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newServer(t)
		reports := make(chan []byte, 4)
		_, m := play(t, s, Entry{SaveReport: func(_ string, data []byte) { reports <- data }})
		stray := wire.Stamped{Order: driveEast(m)}
		s.with(func() {
			s.tamper = func(m wire.Message) {
				if turn, ok := m.(*wire.Turn); ok && turn.Tick == 40 {
					turn.Orders = append(turn.Orders, stray)
				}
			}
		})
		draw(m, 2*time.Second, frameTime)
		if expectLive(t, s, m); m.Status().Desyncs != 1 || len(reports) != 1 {
			t.Fatalf("%d reports, with %+v", len(reports), m.Status())
		}
		_, err := record.OpenReport(<-reports)
		must(t, err)
	})
}

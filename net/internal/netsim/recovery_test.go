package netsim

import (
	"errors"
	"strings"
	"testing"
	"time"

	"ironstep/fog"
	"ironstep/net/internal/matchtest"
	"ironstep/net/lockstep"
	"ironstep/net/record"
	"ironstep/net/wire"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

func stateAt(t *testing.T, s *Sim, tick rules.Tick) *record.State {
	t.Helper()
	rec, err := record.Open(s.Record())
	must(t, err)
	p, err := rec.Seek(tick)
	must(t, err)
	return p.State
}

// keyframes counts those that reach clients from now on.
func keyframes(s *Sim) *int {
	n := new(int)
	s.config.Tamper = func(m wire.Message) {
		if p, ok := m.(*wire.Part); ok && p.Last && p.Cargo != wire.CargoHeader {
			*n++
		}
	}
	return n
}

func isLive(s *Sim, c *Client) func() bool {
	return func() bool { return c.Follower.Live() && s.Host.Tick()-c.Follower.Tick() <= 6 }
}

func TestEverySeatAndSpectatorHasOneHash(t *testing.T) {
	s, err := New(Config{Seed: 1, Header: matchtest.Header(t, "", "", "", "")})
	must(t, err)
	for seat := wire.NoSeat; seat < 4; seat++ {
		c := s.Join(seat, far)
		c.Predict, c.OnFrame = seat%2 == 0, func() { c.Look() }
	}
	for i := range 200 {
		s.Clients[1+i%4].Act()
		run(t, s, 100*time.Millisecond)
	}
	finish(t, s)
}

func TestSpectatorsLeaveTheTurnsAlone(t *testing.T) {
	play := func(spectators int) string {
		s, a, _ := duel(t, wire.Options{Pacing: wire.PaceStrict, Pauses: 3}, near)
		for i := range int32(12) {
			for range spectators {
				c := s.Join(wire.NoSeat, far)
				s.After(500*time.Millisecond, func() {
					if c.Follower.Pause(true); !errors.Is(c.Follower.Order(move(1, 1)), lockstep.ErrNoSeat) {
						t.Error("a spectator gave an order")
					}
				})
				s.After(time.Second, func() { c.Cut(time.Hour, i%2 == 0) })
			}
			must(t, a.Follower.Order(move(11+i%3*3, 3)))
			run(t, s, time.Second)
		}
		return string(s.Record())
	}
	if play(0) != play(2) {
		t.Error("the record depends on who watched")
	}
}

func TestFewMissedTurnsAreReplayedAndManyNeedAKeyframe(t *testing.T) {
	s, c, _ := duel(t, wire.Options{}, near)
	loads := keyframes(s)
	for cut, want := range []int{0, 1} {
		c.Cut(time.Duration(5+10*cut)*time.Second, true)
		c.Act()
		run(t, s, time.Duration(5+10*cut)*time.Second)
		must(t, s.RunUntil(500*time.Millisecond, "the client is live", isLive(s, c)))
		if *loads != want {
			t.Errorf("cut %d took %d keyframes", cut, *loads)
		}
	}
	finish(t, s)
}

func TestACutDuringLoadingEndsNothing(t *testing.T) {
	for cutAt := time.Duration(0); cutAt <= 300*time.Millisecond; cutAt += 30 * time.Millisecond {
		s, err := New(Config{Seed: uint64(cutAt), Header: matchtest.Header(t, "", "")})
		must(t, err)
		c := s.Join(0, far)
		s.Join(1, near)
		run(t, s, cutAt)
		c.Cut(8*time.Second, false)
		run(t, s, 8*time.Second)
		finishLoading(t, s)
		c.Act()
		finish(t, s)
	}
}

func TestAReloadBringsBackTheExploredMap(t *testing.T) {
	s, c, _ := duel(t, wire.Options{}, near)
	back := move(12, 2)
	back.Queued = true
	must(t, errors.Join(c.Follower.Order(move(27, 5)), c.Follower.Order(back)))
	run(t, s, 25*time.Second)
	c.Reload()
	must(t, s.RunUntil(time.Second, "the client is live", isLive(s, c)))
	c.Look()
	if scouted, unknown := c.View.State(fixed.Cell{X: 29, Y: 5}), c.View.State(fixed.Cell{X: 1, Y: 24}); scouted != fog.Explored || unknown != fog.Unexplored {
		t.Errorf("scouted ground is %v, and the rest %v", scouted, unknown)
	}
}

func TestAStandInPlaysADroppedSeatAndHandsItBack(t *testing.T) {
	s, a, b := duel(t, wire.Options{}, near)
	orders := func() int32 { return s.Host.State().World.Players()[1].Stats.Orders }
	expect := func(after time.Duration, want wire.Controller, plays bool) {
		t.Helper()
		before := orders()
		run(t, s, after)
		if got := a.Follower.Status().Seats[1].Controller; got != want || (orders() > before) != plays {
			t.Errorf("at %v the controller is %v, and the seat has given %d orders", s.now, got, orders()-before)
		}
	}
	b.Cut(30*time.Second, true)
	expect(19*time.Second, wire.ByNobody, false)
	expect(10*time.Second, wire.ByStandIn, true)
	run(t, s, 2*time.Second)
	expect(10*time.Second, wire.ByHuman, false)
	b.Act()
	finish(t, s)
}

func TestARestartedHostTakesBackTheTurnsThatItLost(t *testing.T) {
	s, a, _ := duel(t, wire.Options{}, near)
	for range 20 {
		a.Act()
		run(t, s, 200*time.Millisecond)
	}
	reached := a.Follower.Tick()
	s.Crash(time.Second, 800)
	must(t, s.RunUntil(2*time.Second, "the host is back", func() bool { return s.Host != nil }))
	if s.Host.Tick() >= reached-20 {
		t.Fatalf("the host resumes at %d, so the follower at %d is not ahead", s.Host.Tick(), reached)
	}
	finish(t, s) // with each of the orders once
}

func TestAFullDiskLosesNothingOnceItHasRoom(t *testing.T) {
	s, a, _ := duel(t, wire.Options{}, near)
	s.FillDisk(15 * time.Second)
	a.Act()
	before := s.Host.Tick()
	run(t, s, 14*time.Second)
	if s.Host.Tick()-before != 14*rules.TicksPerSecond || s.Host.Close() == nil {
		t.Errorf("%d ticks passed, or the failure is not reported", s.Host.Tick()-before)
	}
	finish(t, s)
}

func corrupt(t *testing.T, s *Sim, c *Client) {
	t.Helper()
	seen := c.Follower.Desyncs()
	c.Corrupt(move(11+int32(seen), 6))
	must(t, s.RunUntil(time.Second, "the mismatch is caught", func() bool { return c.Follower.Desyncs() > seen }))
}

func healed(t *testing.T, s *Sim, c *Client) {
	t.Helper()
	must(t, s.RunUntil(4*time.Second, "it is healed", func() bool { return len(c.Reports) == c.Follower.Desyncs() }))
}

func TestADesyncIsCaughtAtItsTickHealedAndReported(t *testing.T) {
	s, c, _ := duel(t, wire.Options{}, near)
	wrong := s.Host.Tick() + 2
	c.OnReceive = func(m wire.Message) {
		if turn, ok := m.(*wire.Turn); ok && turn.Tick == wrong-1 {
			c.Corrupt(move(20, 2))
		}
	}
	run(t, s, time.Second)
	if len(c.Reports) != 1 || s.Host.Desyncs() != 1 {
		t.Fatalf("%d reports, and the host counts %d", len(c.Reports), s.Host.Desyncs())
	}
	report, err := record.OpenReport(c.Reports[0].Encode())
	must(t, err)
	found, err := sim.Restore(report.Setup.Rules, report.Setup.Map, report.Found)
	must(t, err)
	if diff := sim.Diff(found, stateAt(t, s, wrong).World); found.Tick() != wrong || diff == "" || strings.Contains(diff, "tick") {
		t.Errorf("the report is of tick %d, not %d, and differs in %q", found.Tick(), wrong, diff)
	}
	finish(t, s)
}

func TestRepairsAreSpacedAndLimited(t *testing.T) {
	s, c, _ := duel(t, wire.Options{}, near)
	var asked []rules.Tick
	s.config.Tamper = func(m wire.Message) {
		if _, ok := m.(*wire.Repair); ok {
			asked = append(asked, s.Host.Tick())
		}
	}
	for round := range 2 {
		for range 3 {
			corrupt(t, s, c)
			healed(t, s, c)
		}
		if round == 0 {
			run(t, s, time.Minute) // a clean minute resets the count
		}
	}
	for i := 1; i < len(asked); i++ {
		if asked[i]-asked[i-1] < 60 {
			t.Errorf("repairs were asked for at the ticks %v", asked)
		}
	}
	must(t, c.Follower.Err())
	corrupt(t, s, c)
	if !errors.Is(c.Follower.Err(), lockstep.ErrDesync) || len(asked) != 6 || len(c.Reports) != 7 {
		t.Errorf("after %d repairs and %d reports: %v", len(asked), len(c.Reports), c.Follower.Err())
	}
}

func TestADesyncNeverShowsAFalseResult(t *testing.T) {
	s, c, _ := duel(t, wire.Options{}, far)
	c.OnFrame = func() {
		if c.Look(); c.View.Outcome.Over || c.Follower.Over() {
			t.Fatal("the match seems to be over")
		}
	}
	c.Corrupt(sim.Order{Seat: 1, Verb: sim.Surrender})
	run(t, s, 2*time.Second)
	if len(c.Reports) != 1 {
		t.Errorf("%d reports", len(c.Reports))
	}
	c.OnFrame = nil
	finish(t, s)
}

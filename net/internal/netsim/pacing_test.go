package netsim

import (
	"testing"
	"time"

	"ironstep/net/wire"
	"ironstep/sim/rules"
)

// ticksIn runs for a time, and returns how many turns the host sealed.
func ticksIn(t *testing.T, s *Sim, d time.Duration) rules.Tick {
	t.Helper()
	before := s.Host.Tick()
	run(t, s, d)
	return s.Host.Tick() - before
}

// orderDelay has a client give an order, and returns the ticks from the last turn that it had to the
// turn that carries the order.
func orderDelay(t *testing.T, s *Sim, c *Client) rules.Tick {
	t.Helper()
	var had, applied rules.Tick
	given := false
	s.config.Tamper = func(m wire.Message) {
		if turn, ok := m.(*wire.Turn); ok && len(turn.Orders) > 0 {
			applied = turn.Tick
		}
	}
	c.OnReceive = func(m wire.Message) {
		if turn, ok := m.(*wire.Turn); ok && !given {
			had, given = turn.Tick, true
			must(t, c.Follower.Order(move(14, 2)))
		}
	}
	run(t, s, time.Second)
	return applied - had
}

func TestStrictLockstepDelaysEveryPlayerAlike(t *testing.T) {
	for _, test := range []struct {
		pacing    wire.Pacing
		roundTrip time.Duration
		want      rules.Tick
	}{
		{wire.PaceStrict, 80 * time.Millisecond, 3},
		{wire.PaceAdaptive, 10 * time.Millisecond, 2},
		{wire.PaceAdaptive, 200 * time.Millisecond, 6},
		{wire.PaceAdaptive, 430 * time.Millisecond, 10},
	} {
		s, a, b := duel(t, wire.Options{Pacing: test.pacing}, Path{RoundTrip: test.roundTrip})
		run(t, s, 3*time.Second)
		if x, y := orderDelay(t, s, a), orderDelay(t, s, b); x != test.want || y != test.want {
			t.Errorf("%+v: the far player's order takes %d ticks, and the near player's %d", test, x, y)
		}
		if n := ticksIn(t, s, 5*time.Second); n != 100 {
			t.Errorf("%+v: 5 s hold %d ticks", test, n)
		}
	}
}

func TestOnlyStrictLockstepWaitsAndNotForLong(t *testing.T) {
	s, a, _ := duel(t, wire.Options{}, near)
	a.Stall(5 * time.Second)
	if n := ticksIn(t, s, 5*time.Second); n != 100 {
		t.Errorf("a stalled player held the match to %d ticks", n)
	}

	s, a, b := duel(t, wire.Options{Pacing: wire.PaceStrict}, near)
	a.Stall(5 * time.Second)
	if n := ticksIn(t, s, 2*time.Second); n > 3 || !b.Follower.Status().Seats[0].Awaited {
		t.Errorf("%d ticks passed, with the status %+v", n, b.Follower.Status())
	}
	run(t, s, 1500*time.Millisecond)
	if n := ticksIn(t, s, time.Second); n != 20 || b.Follower.Status().Seats[0].Awaited {
		t.Errorf("past the limit %d ticks passed, with the status %+v", n, b.Follower.Status())
	}

	// A player who is always too slow uses the patience up once.
	s, _, _ = duel(t, wire.Options{Pacing: wire.PaceStrict}, Path{RoundTrip: 400 * time.Millisecond})
	run(t, s, 10*time.Second)
	if n := ticksIn(t, s, 10*time.Second); n != 200 {
		t.Errorf("10 s hold %d ticks", n)
	}
}

func TestScheduledOrdersReachJoinersAndSurviveACrash(t *testing.T) {
	s, a, b := duel(t, wire.Options{Pacing: wire.PaceStrict, Pauses: 1}, near)
	must(t, a.Follower.Order(move(18, 2)))
	b.Follower.Pause(true) // which records a keyframe, with the order still to come
	run(t, s, time.Second)
	if s.Host.State().Applied[0] != 0 {
		t.Fatal("the order is no longer scheduled")
	}
	a.Reload() // so that only the record has it
	s.Crash(time.Second, 0)
	watcher := s.Join(wire.NoSeat, near)
	run(t, s, 8*time.Second)
	for _, c := range []*Client{a, watcher} {
		if c.Look(); c.View.Entity(tank).Pos.Cell().X != 18 {
			t.Errorf("%v has the tank at %v", c, c.View.Entity(tank).Pos.Cell())
		}
	}
	a.Act()
	finish(t, s)
}

func TestPausesAreLimited(t *testing.T) {
	s, a, b := duel(t, wire.Options{Pauses: 2}, near)
	ask := func(c *Client, on bool, wantPaused bool, why string) {
		t.Helper()
		c.Follower.Pause(on)
		run(t, s, 200*time.Millisecond)
		if n := ticksIn(t, s, time.Second); (n == 0) != wantPaused || (b.Follower.Status().PausedBy == 0) != wantPaused {
			t.Fatalf("%s: a second holds %d ticks, with the status %+v", why, n, b.Follower.Status())
		}
	}
	ask(a, true, true, "a player pauses")
	a.Act()
	ask(b, false, true, "another cannot end it at once")
	run(t, s, 10*time.Second)
	ask(b, false, false, "but can after ten seconds")
	ask(a, true, true, "the second pause")
	run(t, s, 2*time.Minute)
	ask(a, true, false, "it has ended by itself, and none is left")
	s.Crash(0, 0)
	run(t, s, time.Second)
	ask(a, true, false, "a restart gives none back")
	finish(t, s)
}

func TestAHiddenTabKeepsItsSeatAndIsLiveAtOnce(t *testing.T) {
	s, a, b := duel(t, wire.Options{Pacing: wire.PaceStrict}, near)
	loads := keyframes(s)
	a.Hide(10 * time.Minute)
	if n := ticksIn(t, s, 10*time.Minute); n != 12_000 {
		t.Errorf("ten minutes hold %d ticks", n)
	}
	if b.Follower.Status().Seats[0].Controller != wire.ByHuman || !isLive(s, a)() || *loads > 0 {
		t.Errorf("the client is at tick %d of %d, after %d keyframes", a.Follower.Tick(), s.Host.Tick(), *loads)
	}
}

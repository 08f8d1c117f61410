package session

import (
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"ironstep/net/record"
	"ironstep/net/wire"
	"ironstep/sim"
	"ironstep/sim/rules"
)

// verified opens a record, and replays it against its hashes.
func verified(t *testing.T, data []byte) *record.Record {
	t.Helper()
	rec, err := record.Open(data)
	must(t, err)
	_, err = rec.Verify(func(rules.Tick) error { return nil })
	must(t, err)
	return rec
}

// expectSameMoment fails unless two matches show one tick with one hash.
func expectSameMoment(t *testing.T, got, want *Match) {
	t.Helper()
	tick := want.View().Tick
	a, _ := got.HashAt(tick)
	if b, ok := want.HashAt(tick); got.View().Tick != tick || a != b || !ok {
		t.Fatalf("tick %d has the hash %x, for tick %d with %x", got.View().Tick, a, tick, b)
	}
}

func TestASavedSkirmishGoesOnWithItsWholeRecord(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		first := skirmish(t, duel(t, "", "hard"))
		must(t, first.Send(driveEast(first)))
		draw(first, 13*time.Second, 250*time.Millisecond)
		saved, err := first.Save()
		must(t, err)
		m, err := Continue(saved, "")
		must(t, err)
		expectSameMoment(t, m, first)

		botOrders := m.source.(*local).host.State().World.Players()[1].Stats.Orders
		must(t, m.Send(driveEast(m)))
		draw(m, 20*time.Second, 250*time.Millisecond)
		rec, players := verified(t, recordOf(m)), m.source.(*local).host.State().World.Players()
		if rec.First != 0 || rec.Last != 660 || rec.Truncated || rec.ID != first.Header().ID || len(rec.Chronicle) != 4 {
			t.Errorf("the record runs from %d to %d, with %d chapters", rec.First, rec.Last, len(rec.Chronicle))
		}
		if players[0].Stats.Orders != 2 || players[1].Stats.Orders == botOrders {
			t.Errorf("the player has given %d orders, and the bot %d", players[0].Stats.Orders, players[1].Stats.Orders)
		}
		verified(t, saved)
	})
}

func TestTakingControlOfAReplay(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		viewer := openReplay(t, recordOf(recorded(t)))
		scrub(t, viewer, 333)
		m, err := viewer.TakeControl(1, "Ada", "hard")
		must(t, err)
		expectSameMoment(t, m, viewer)
		if draw(m, 15*time.Second, 250*time.Millisecond); m.View().Seat != 1 || m.View().Outcome.Over || viewer.View().Tick != 333 {
			t.Errorf("the view is from %d, with %+v", m.View().Seat, m.View().Outcome)
		}
		rec := verified(t, recordOf(m))
		if rec.First != 333 || rec.ID == viewer.Header().ID || rec.Players[0].Bot != "hard" || rec.Players[1].Name != "Ada" ||
			m.source.(*local).host.State().World.Players()[0].Stats.Orders == 0 || viewer.Players()[1].Name == "Ada" {
			t.Errorf("the new record starts at %d, with %+v", rec.First, rec.Players)
		}
		if _, err := m.TakeControl(0, "Ada", "hard"); err == nil {
			t.Error("a player took the enemy's seat")
		}
		scrub(t, viewer, timeline(t, viewer).Last)
		if _, err := viewer.TakeControl(1, "Ada", "hard"); !errors.Is(err, ErrFinished) {
			t.Errorf("at the end: %v", err)
		}
	})
}

func TestAServersMatchIsSavedOnlyForAllToSee(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newServer(t)
		_, m := play(t, s, Entry{})
		s.with(func() { s.cut(true) })
		draw(m, 2*time.Second, frameTime)
		if _, err := m.Save(); !errors.Is(err, ErrUnannounced) {
			t.Errorf("a save to peek at gives %v", err)
		}
		draw(m, 8*time.Second, frameTime)
		m.SetPaused(true)
		draw(m, time.Second, frameTime)
		saved, err := m.Save()
		must(t, err)
		alone, err := Continue(saved, "")
		must(t, err)
		expectSameMoment(t, alone, m)
		must(t, alone.Send(sim.Order{Verb: sim.Surrender}))
		if draw(alone, 2*time.Second, frameTime); !alone.Status().Over || alone.Header().Options != (wire.Options{}) {
			t.Errorf("it goes on as %+v", alone.Status())
		}
	})
}

func TestARoomIsNotOpenedFromABadFile(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newServer(t).enter(Entry{Intent: wire.IntentCreate, Record: []byte("a shopping list")})
		if c := r.Connection(); c.Network != Closed || !errors.Is(c.Err, record.ErrNotRecord) {
			t.Errorf("got %+v", c)
		}
	})
}

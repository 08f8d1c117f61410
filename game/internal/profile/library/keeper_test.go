package library

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"ironstep/game/internal/session"
	"ironstep/net/catalog"
	"ironstep/net/record"
	"ironstep/sim"
	"ironstep/sim/rules"
)

const frameTime = 100 * time.Millisecond

// window is a library with frames, in a synctest bubble.
type window struct {
	*Library
	t        *testing.T
	match    *session.Match
	failures []error
}

func open(t *testing.T, shelf Shelf, fetch Fetch) *window {
	w := &window{t: t}
	w.Library = New(NewStore(shelf), fetch, func(err error) { w.failures = append(w.failures, err) })
	return w
}

func (w *window) run(d time.Duration) {
	for range d / frameTime {
		time.Sleep(frameTime)
		if w.match != nil {
			w.match.Update(nil)
		}
		w.Update()
		synctest.Wait()
	}
}

func (w *window) keep(m *session.Match, replaces string) {
	w.match = m
	w.Keep(m, replaces)
}

// goOn continues an item as the app does.
func (w *window) goOn(item Item) {
	w.t.Helper()
	item, data, err := w.store.Read(item.Key)
	must(w.t, err)
	start, replaces := session.Branch, ""
	if item.Kind == Autosave {
		start, replaces = session.Continue, item.Key
	}
	m, err := start(data, "")
	must(w.t, err)
	m.Restore(item.Extras)
	w.keep(m, replaces)
}

// expect returns the items, which must be of these kinds, the newest first.
func (w *window) expect(kinds ...Kind) []Item {
	w.t.Helper()
	items := list(w.t, w.store)
	if !slices.EqualFunc(items, kinds, func(item Item, kind Kind) bool { return item.Kind == kind }) {
		w.t.Fatalf("the library has %+v, want %v", items, kinds)
	}
	return items
}

func TestAKilledWindowLosesUnderASecondAndTheGameEndsAsOneReplay(t *testing.T) {
	shelf := testShelf(t)
	synctest.Test(t, func(t *testing.T) {
		w := open(t, shelf, nil)
		w.keep(skirmish(t), "")
		id := w.match.Header().ID
		for _, d := range []time.Duration{time.Second, 12300 * time.Millisecond, 2700 * time.Millisecond} {
			w.run(d)
			played := w.match.View().Tick
			w = open(t, shelf, nil) // and the other gets no more frames
			if w.goOn(w.expect(Autosave)[0]); played-w.match.View().Tick >= rules.TicksPerSecond {
				t.Fatalf("tick %d comes back as %d", played, w.match.View().Tick)
			}
		}
		must(t, w.match.Send(sim.Order{Verb: sim.Surrender}))
		w.run(time.Second)
		_, data, err := w.store.Read(w.expect(Replay)[0].Key)
		must(t, err)
		rec, err := record.Open(data)
		must(t, err)
		if _, err := rec.Verify(func(rules.Tick) error { return nil }); err != nil || rec.First != 0 || rec.Truncated || rec.ID != id {
			t.Errorf("the replay runs from %d, cut short: %v, with %v", rec.First, rec.Truncated, err)
		}
	})
}

func TestThePaceAndTheOrdersOfAPauseComeBack(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := open(t, &MemoryShelf{}, nil)
		w.keep(skirmish(t), "")
		w.match.SetSpeed(2)
		w.match.SetPaused(true)
		w.run(time.Second)
		must(t, w.match.Send(sim.Order{Verb: sim.Produce, Kind: w.match.View().Rules.Kind("power_plant").Index, Count: 1}))
		w.run(time.Second)
		w.goOn(w.expect(Autosave)[0])
		if speed, paused := w.match.Pace(); speed != 2 || !paused {
			t.Errorf("the speed is %v, paused: %v", speed, paused)
		}
		w.match.SetPaused(false)
		if w.run(time.Second); w.match.View().Players[0].Stats.Orders != 1 {
			t.Errorf("the order was carried out %d times", w.match.View().Players[0].Stats.Orders)
		}

		w.match.SetHeld(true) // as the menu does, from which the player leaves
		w.Release()
		if w.Wait(); w.expect(Autosave)[0].Extras.Paused {
			t.Error("a dialog counts as a pause")
		}
	})
}

func TestEveryLineOfPlayIsKeptApart(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := open(t, &MemoryShelf{}, nil)
		w.keep(skirmish(t), "")
		w.run(2 * time.Second)
		early := put(t, w.store, Save, recordOf(w.match))
		w.run(5 * time.Second)
		w.goOn(early)
		w.run(time.Second)
		items := w.expect(Autosave, Autosave, Save)
		if branch, later := items[0], items[1]; later.Ticks != 140 || branch.Match == later.Match || w.match.Header().Parent != later.Match {
			t.Errorf("the branch is %+v, and the later game %+v", branch, later)
		}
		w.keep(skirmish(t), "")
		w.run(time.Second)
		w.expect(Autosave, Autosave, Autosave, Save)
	})
}

func TestTwoWindowsThatPlayOneAutosaveBothKeepTheirs(t *testing.T) {
	shelf := testShelf(t)
	synctest.Test(t, func(t *testing.T) {
		first, second := open(t, shelf, nil), open(t, shelf, nil)
		first.keep(skirmish(t), "")
		first.run(3 * time.Second)
		second.goOn(second.expect(Autosave)[0])
		for range 3 {
			second.run(time.Second)
			first.run(time.Second)
		}
		for _, item := range first.expect(Autosave, Autosave) {
			_, data, err := first.store.Read(item.Key)
			must(t, err)
			if rec, err := record.Open(data); err != nil || rec.Last != item.Ticks {
				t.Errorf("%s does not open to tick %d: %v", item.Key, item.Ticks, err)
			}
		}
	})
}

func TestAMatchThatThePlayerIsOutOfIsAReplayThatStaysDeleted(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		game, _ := skirmish(t).Again()
		var err error
		game.Setup.Map, err = catalog.Match{Rules: game.Setup.Rules}.Map("four-fords")
		must(t, err)
		game.Players, game.Setup.Seats = append(game.Players, game.Players[1]), append(game.Setup.Seats, sim.SeatSetup{Team: 3, Start: 2})
		m, err := session.Skirmish(game)
		must(t, err)
		w := open(t, &MemoryShelf{}, nil)
		w.keep(m, "")
		w.run(time.Second)
		must(t, m.Send(sim.Order{Verb: sim.Surrender}))
		w.run(time.Second)
		w.Release()
		w.Delete(w.expect(Replay)[0], func(err error) { must(t, err) })
		w.Wait()
		w = open(t, w.store.shelf, nil)
		w.Wait()
		w.expect()
	})
}

func TestAFailedAutosaveSaysSoOnceAndLeavesTheEarlierWhole(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		shelf := &MemoryShelf{}
		w := open(t, shelf, nil)
		w.keep(skirmish(t), "")
		w.run(3 * time.Second)
		earlier := w.expect(Autosave)[0]
		shelf.Failure.Store(new(errors.New("no space left")))
		if w.run(20 * time.Second); len(w.failures) != 1 || w.Keeping() || w.expect(Autosave)[0].Ticks != earlier.Ticks {
			t.Errorf("the player is told %v; keeping: %v", w.failures, w.Keeping())
		}
		shelf.Failure.Store(nil)
		if w.run(retryInterval + time.Second); !w.Keeping() || w.match.View().Tick-w.expect(Autosave)[0].Ticks >= rules.TicksPerSecond {
			t.Error("saving does not recover")
		}
	})
}

func TestAFullDiskLeavesTheEarlierFileWhole(t *testing.T) {
	if _, err := os.Stat("/dev/full"); err != nil {
		t.Skip("needs /dev/full")
	}
	dir := t.TempDir()
	s, earlier := NewStore(OpenShelf(dir)), recordOf(skirmish(t))
	item := put(t, s, Save, earlier)
	for _, extension := range []string{Extension, cardExtension} {
		must(t, os.Symlink("/dev/full", filepath.Join(dir, "records", item.Key+extension+".new")))
		if err := s.Put(item, []byte("later")); err == nil || !strings.Contains(err.Error(), "no space left") {
			t.Errorf("with no room for the %s: %v", extension, err)
		}
		if now, data, err := s.Read(item.Key); err != nil || !bytes.Equal(data, earlier) || now.Bytes != len(earlier) {
			t.Errorf("the earlier save has changed: %v", err)
		}
	}
}

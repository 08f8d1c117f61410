package sim_test

import (
	"slices"
	"strings"
	"testing"

	"ironstep/sim"
	"ironstep/sim/fixed"
)

// busyWorld is a melee some way in, with orders queued and shots in flight.
func busyWorld(t testing.TB) *sim.World {
	w, random := melee(t, 7).World, fixed.NewRand(7)
	for w.Tick() < 200 || len(w.Shots()) == 0 {
		w.Step(randomOrders(w, &random))
	}
	return w
}

func TestSnapshotOfAnotherVersionKeepsItsCore(t *testing.T) {
	a := newArena(t, 40, 20)
	a.add(0, "factory", cellAt(18, 8))
	tanks := a.fill(0, area(2, 8, 2, 2), "light_tank")
	a.start()
	a.step(moveOrder(tanks, pointAt(34, 9)), sim.Order{Verb: sim.Move, Queued: true, Units: tanks, To: pointAt(34, 2)})
	a.run(40)
	snapshot := a.AppendSnapshot(nil)
	snapshot[1] = sim.Version + 1
	snapshot = append(snapshot, 99, 1, 5, 8, 0) // a table that this version does not know
	migrated, err := sim.Restore(a.Rules(), a.Map(), snapshot)
	if err != nil {
		t.Fatal(err)
	}
	if migrated.Hash() == a.Hash() {
		t.Error("the other version's routes were kept")
	}
	for i, e := range migrated.Entities() {
		if was := a.Entities()[i]; e.ID != was.ID || e.Pos != was.Pos || e.HP != was.HP || e.Task.To != was.Task.To {
			t.Errorf("entity %+v became %+v", was, e)
		}
	}
	a.World = migrated
	a.settle(500)
	a.wantNear(tanks, pointAt(34, 2), 2)
}

func TestBadSnapshotsAreNamed(t *testing.T) {
	w := busyWorld(t)
	good := w.AppendSnapshot(nil)
	for want, snapshot := range map[string][]byte{
		"empty":     nil,
		"format 9":  append([]byte{9}, good[1:]...),
		"cut short": good[:len(good)/2],
		"no match":  good[:2],
		"limit":     append(slices.Clone(good[:2]), 3, 0xff, 0xff, 0x7f, 0),
	} {
		if _, err := sim.Restore(w.Rules(), w.Map(), snapshot); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
	if _, err := sim.Restore(w.Rules(), newArena(t, 10, 10).setup.Map, good); err == nil {
		t.Error("a snapshot was restored on another map")
	}
}

func TestDiffNamesTheEntityAndField(t *testing.T) {
	w := busyWorld(t)
	twin := w.Clone()
	twin.Entities()[0].Pos.Y++
	if diff := sim.Diff(w, twin); !strings.HasPrefix(diff, "entity ") || !strings.Contains(diff, "Pos.Y is") || w.Hash() == twin.Hash() {
		t.Errorf("Diff gave %q", diff)
	}
}

// FuzzSnapshot patches a real snapshot. Whatever still decodes must be safe to step.
func FuzzSnapshot(f *testing.F) {
	w := busyWorld(f)
	good := w.AppendSnapshot(nil)
	for at := uint32(0); int(at) < len(good); at += uint32(len(good) / 150) {
		f.Add(at, []byte{good[at] ^ 0x15}, false)
	}
	f.Add(uint32(0), good[:40], true)
	f.Fuzz(func(t *testing.T, at uint32, patch []byte, whole bool) {
		snapshot := patch
		if !whole {
			snapshot = slices.Clone(good)
			copy(snapshot[at%uint32(len(good)):], patch)
		}
		decoded, err := sim.Restore(w.Rules(), w.Map(), snapshot)
		if err != nil {
			return
		}
		random := fixed.NewRand(uint64(at))
		for range 12 {
			decoded.Step(randomOrders(decoded, &random))
		}
		if problem := misplaced(decoded); problem != "" {
			t.Fatal(problem)
		}
	})
}

func TestImpossiblePassengersAreRefused(t *testing.T) {
	a := newArena(t, 20, 10)
	carrier, other := a.add(us, "lifter", cellAt(5, 5)), a.add(us, "light_tank", cellAt(15, 5))
	men := a.fill(us, area(5, 5, 2, 1), "engineer")
	a.start()
	a.step(sim.Order{Verb: sim.Enter, Units: men, Target: carrier})
	restored(t, a.World)
	for name, spoil := range map[string]func(*sim.Passenger){
		"in nothing":     func(p *sim.Passenger) { p.Inside = 99 },
		"in no carrier":  func(p *sim.Passenger) { p.Inside = other },
		"an entity's id": func(p *sim.Passenger) { p.ID = other },
		"a fellow's id":  func(p *sim.Passenger) { p.ID = men[0] },
		"an enemy":       func(p *sim.Passenger) { p.Owner = them },
		"of no kind":     func(p *sim.Passenger) { p.Kind = -5 },
		"a building":     func(p *sim.Passenger) { p.Kind = stockRules().Kind("wall").Index },
		"dead":           func(p *sim.Passenger) { p.HP = 0 },
	} {
		w := a.Clone()
		spoil(&w.Passengers()[1])
		if _, err := sim.Restore(w.Rules(), w.Map(), w.AppendSnapshot(nil)); err == nil || w.Hash() == a.Hash() {
			t.Errorf("a passenger that is %s was restored, or left the hash alone", name)
		}
	}
}

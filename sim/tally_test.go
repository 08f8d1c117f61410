package sim_test

import (
	"slices"
	"testing"

	"ironstep/sim"
	"ironstep/sim/rules"
)

func TestTalliesSayWhoKilledAndLostWhat(t *testing.T) {
	a := newArena(t, 40, 20)
	a.fill(0, area(5, 5, 2, 3), "heavy_tank")
	a.fill(1, area(9, 5, 1, 2), "engineer")
	a.add(1, "flak_truck", cellAt(9, 8))
	a.start()
	a.run(600)
	engineer, truck := a.Rules().Kind("engineer").Index, a.Rules().Kind("flak_truck").Index
	for seat, want := range [][]sim.Tally{
		{{Kind: engineer, Killed: 2}, {Kind: truck, Killed: 1}},
		{{Seat: 1, Kind: engineer, Lost: 2}, {Seat: 1, Kind: truck, Lost: 1}},
	} {
		if got := a.Tallies(sim.Seat(seat)); !slices.Equal(got, want) {
			t.Errorf("seat %d has %v, want %v", seat, got, want)
		}
	}
}

func TestABuildOrderBatchesUnitsAndKeepsItsStart(t *testing.T) {
	const minute = 60 * rules.TicksPerSecond
	a := newArena(t, 60, 60)
	for i, kind := range []string{"barracks", "factory", "power_plant"} {
		a.add(0, kind, cellAt(20+5*int32(i), 20))
	}
	a.setup.Seats[0].Credits = sim.MaxCredits
	a.start()
	r := a.Rules()
	rifleman, tank, upgrade := r.Kind("rifleman").Index, r.Kind("light_tank").Index, r.Upgrade("light_alloys").Index
	a.step(sim.Order{Verb: sim.Produce, Kind: rifleman, Count: 12}, sim.Order{Verb: sim.Produce, Kind: tank, Count: 2}, sim.Order{Verb: sim.Research, Upgrade: upgrade})
	a.run(minute + 100)
	a.step(sim.Order{Verb: sim.Produce, Kind: rifleman, Count: 1})
	a.run(100)
	got := slices.Clone(a.BuildOrder(0))
	if !slices.IsSortedFunc(got, func(a, b sim.BuildStep) int { return int(a.Tick - b.Tick) }) || got[0].Tick == 0 {
		t.Errorf("the times are wrong: %v", got)
	}
	for i := range got {
		got[i].Tick = 0
	}
	want := []sim.BuildStep{{Kind: rifleman, Count: 12}, {Kind: tank, Count: 2}, {Kind: rules.NoKind, Upgrade: upgrade, Count: 1}, {Kind: rifleman, Count: 1}}
	if !slices.Equal(got, want) || len(a.BuildOrder(1)) != 0 {
		t.Errorf("build order = %v, want %v", got, want)
	}

	for range sim.MaxBuildSteps {
		a.Step([]sim.Order{{Verb: sim.Produce, Kind: tank, Count: 1}})
		for range minute + 1 {
			a.Step(nil)
		}
	}
	steps, tallies := a.BuildOrder(0), a.Tallies(0)
	if len(steps) != sim.MaxBuildSteps || steps[0].Count != 12 || tallies[0].Built+tallies[1].Built != 15+sim.MaxBuildSteps {
		t.Errorf("%d steps from %v, and tallies %v", len(steps), steps[0], tallies)
	}
}

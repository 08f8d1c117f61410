package sim_test

import (
	"flag"
	"fmt"
	"slices"
	"testing"

	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

var ferryCases = flag.Int("ferries", 120, "generated cases of carriers and depots to run")

// cargoVerbs take two parties, and so have promises of their own.
var cargoVerbs = []sim.Verb{sim.Enter, sim.Unload, sim.Fetch, sim.Mend}

// coasts returns two ragged shores with a sea between, and on each a plateau by the water, its ramp, and some woods.
func coasts(t *testing.T, random *fixed.Rand) *arena {
	a := newArena(t, 64, 40)
	for y := int32(0); y < 40; y += 2 {
		west := 22 + random.Below(4)
		a.paint(area(west, y, 38+random.Below(4)-west, 2), rules.Water)
	}
	for _, x := range []int32{14, 42} {
		y := 4 + random.Below(22)
		a.raise(area(x, y, 8, 8))
		a.paint(area(x+3, y+8, 2, 1), rules.Ramp)
		for range 3 {
			a.paint(area(x/14*25-23+random.Below(8), random.Below(38), 1, 1+random.Below(5)), rules.Forest)
		}
	}
	a.setup.Seats[0].Credits = demoCredits
	return a
}

// anyCellOf returns a random cell of r that carries a locomotor.
func (a *arena) anyCellOf(r fixed.Rect, l rules.Locomotor, random *fixed.Rand) fixed.Cell {
	for {
		if c := r.Min.Add(cellAt(random.Below(r.Max.X-r.Min.X), random.Below(r.Max.Y-r.Min.Y))); a.setup.Map.Carries(l, c) {
			return c
		}
	}
}

// TestCarriersNeedNoNursing gives one order to board and one to unload, over awkward ground, and wants
// everybody at the goal and idle in good time, with no refusal. A world that is restored on the way plays the same.
func TestCarriersNeedNoNursing(t *testing.T) {
	west, sea, east := area(0, 0, 22, 40), area(26, 0, 12, 40), area(42, 0, 22, 40)
	for seed := range uint64(*ferryCases) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			random := fixed.NewRand(seed)
			a, kind := coasts(t, &random), stockRules().Kind([]string{"troop_carrier", "lifter", "landing_craft"}[seed%3])
			home, away, riders := sea, east, []string{"rifleman", "engineer", "light_tank", "juggernaut"}
			if kind.Locomotor == rules.Land {
				home, away, riders = west, west, riders[:2]
			}
			var carriers, units []sim.ID
			for range 1 + random.Below(3) {
				carriers = append(carriers, a.add(us, kind.ID, a.anyCellOf(home, kind.Locomotor, &random)))
			}
			// All are of one kind, so that every carrier fills.
			rider, camp := stockRules().Kind(riders[random.Below(int32(len(riders)))]), west
			if random.Below(2) == 0 {
				camp = area(random.Below(16), random.Below(34), 6, 6)
			}
			for range int32(len(carriers)) * kind.Cargo.Slots / rider.Bulk {
				units = append(units, a.add(us, rider.ID, a.anyCellOf(camp, rules.Land, &random)))
			}
			goal := a.anyCellOf(away, rules.Land, &random).Centre()
			a.start()
			a.step(
				sim.Order{Verb: sim.Enter, Units: slices.Concat(units, carriers), Target: carriers[0]},
				sim.Order{Verb: sim.Unload, Units: carriers, To: goal, Queued: true})
			a.run(rules.Tick(random.Below(300)))
			twin := restored(t, a.World)
			a.settle(120 * rules.TicksPerSecond)
			if n := len(a.Passengers()); n > 0 {
				t.Fatalf("%d are still aboard\n%s", n, sketch(a.World))
			}
			a.wantNear(units, goal, 8)
			for twin.Tick() < a.Tick() {
				twin.Step(nil)
			}
			if diff := sim.Diff(a.World, twin); diff != "" {
				t.Fatalf("the restored world differs: %s", diff)
			}
		})
	}
}

func TestEveryVehicleInALineIsMended(t *testing.T) {
	for seed := range uint64(*ferryCases / 10) {
		random := fixed.NewRand(seed)
		a := coasts(t, &random)
		a.paint(area(2, 16, 9, 9), rules.Ground)
		depot := a.add(us, "repair_depot", cellAt(5, 19))
		var units []sim.ID
		for range 1 + random.Below(24) {
			kind := []string{"light_tank", "harvester", "crawler", "troop_carrier"}[random.Below(4)]
			units = append(units, a.add(us, kind, a.anyCellOf(area(9, 0, 13, 40), rules.Land, &random)))
			a.setup.Spawns[len(units)].HP = stockRules().Kind(kind).HP - 100
		}
		a.start()
		a.step(sim.Order{Verb: sim.Mend, Units: units, Target: depot})
		a.settle(rules.Tick(30+5*len(units)) * rules.TicksPerSecond)
		for _, id := range units {
			if e := a.Entity(id); e.HP != a.KindOf(e).HP {
				t.Errorf("seed %d: unit %d has %d hit points", seed, id, e.HP)
			}
		}
	}
}

package sim_test

import (
	"slices"
	"testing"

	"ironstep/sim"
	"ironstep/sim/rules"
)

// The tests of this file hold the standard rules' numbers to the game's design.

func TestEqualTanksDuelForAboutTwelveSeconds(t *testing.T) {
	story := demo{ticks: 400, cast: []entry{put("a", us, "light_tank", 10, 10), put("b", them, "light_tank", 14, 10)}}.play(t, nil, nil, 0)
	if took := story.first(sim.Died, "").tick - story.first(sim.Fired, "").tick; took < 200 || took > 280 {
		t.Errorf("the duel took %d ticks", took)
	}
}

func TestAHarvesterBringsALoadAboutEveryHalfMinute(t *testing.T) {
	story := demo{
		ticks: 6000, land: []patch{{'o', 16, 6, 22, 14}},
		cast: []entry{put("dock", us, "refinery", 6, 9), put("truck", us, "harvester", 10, 10), powered(us)},
	}.play(t, nil, nil, 0)
	if loads := story.gained() / 700; loads < 8 || loads > 12 {
		t.Errorf("it brought %d credits in five minutes", story.gained())
	}
}

// squad puts as many of a kind as a budget buys in two columns, and sends them across the field.
func squad(r *rules.Rules, tag string, owner sim.Seat, kind string, x, goal int32) []entry {
	const budget = 8400
	count := int32(budget / r.Kind(kind).Cost)
	columns := (count + 15) / 16
	return []entry{
		put(tag, owner, kind, x, 12-count/columns/2, gridOf(columns, count/columns)),
		tell(0, tag, "attack_move", toCell(goal, 12)),
	}
}

func TestEveryFighterLosesToACounterOfTheSamePrice(t *testing.T) {
	counters := map[string]string{
		"rifleman": "arc_tank", "rocketeer": "rifleman", "eraser": "rifleman",
		"light_tank": "rocketeer", "heavy_tank": "rocketeer", "juggernaut": "crawler",
		"flak_truck": "light_tank", "artillery": "light_tank",
		"beam_tank": "crawler", "ghost_tank": "heavy_tank", "arc_tank": "juggernaut", "crawler": "rifleman",
		"strike_jet": "flak_truck", "airship": "flak_truck", "interceptor": "flak_truck", "gunship": "interceptor",
		"gunboat": "monitor", "monitor": "submarine", "submarine": "gunboat", "cruiser": "submarine",
	}
	r := demoRules(t)
	for _, k := range r.Kinds {
		if k.Class == rules.Building || len(k.Weapons) == 0 {
			continue
		}
		if counters[k.ID] == "" {
			t.Errorf("%s has no counter", k.ID)
			continue
		}
		cast := slices.Concat(squad(r, "prey", us, k.ID, 8, 40), squad(r, "counter", them, counters[k.ID], 36, 8))
		var land []patch
		if k.IsShip() {
			land = []patch{{'~', 0, 0, 47, 23}}
		}
		story := demo{ticks: 1500, land: land, cast: cast}.play(t, nil, nil, 0)
		lost := func(seat sim.Seat) rules.Credits { return story.World.Players()[seat].Stats.Lost }
		if t.Logf("%s lost %d credits, and %s %d", k.ID, lost(us), counters[k.ID], lost(them)); lost(us) <= lost(them) {
			t.Errorf("%s is no counter to %s", counters[k.ID], k.ID)
		}
	}
}

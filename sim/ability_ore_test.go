package sim_test

import (
	"slices"
	"testing"

	"ironstep/sim"
	"ironstep/sim/rules"
)

// mine returns a demo in which a harvester works a field beside a dock.
func mine(ore byte, dock string) demo {
	return demo{ticks: 900, land: []patch{{ore, 10, 5, 12, 7}}, cast: []entry{put("dock", us, dock, 4, 5), put("harvester", us, "harvester", 9, 6)}}
}

func TestHarvestersWorkWithNoHelp(t *testing.T) {
	load := demoRules(t).Kind("harvester").Capacity
	d := mine('o', "refinery")
	d.disable = func(r *rules.Rules) { r.Kind("refinery").Unload = 0 }
	d.shows = func(s *tale) bool {
		trip := s.first(sim.Delivered, "dock")
		return trip.Amount == int32(load) && s.moments[trip.tick].credits == demoCredits+load && s.visits(trip.tick, "harvester", 10, 6) < never
	}
	d.prove(t)
}

func TestHeadquartersTakeOreMoreSlowly(t *testing.T) {
	r := demoRules(t)
	d := mine('o', "hq")
	d.disable = func(r *rules.Rules) { r.Kind("hq").Unload = r.Kind("refinery").Unload }
	d.shows = func(s *tale) bool {
		began := slices.IndexFunc(s.moments, func(m moment) bool { return m.credits > demoCredits })
		return s.count(sim.Delivered, "dock") > 0 &&
			s.first(sim.Delivered, "dock").tick-rules.Tick(began) > rules.Tick(r.Kind("harvester").Capacity/r.Kind("refinery").Unload)
	}
	d.prove(t)
}

func TestRichOreIsWorthDouble(t *testing.T) {
	demo{
		ticks:   70,
		land:    []patch{{'*', 10, 5, 10, 5}, {'o', 30, 5, 30, 5}},
		tune:    func(r *rules.Rules) { r.Economy.RegrowOre = 0 },
		key:     []entry{put("harvester", us, "harvester", 10, 5)},
		instead: []entry{put("harvester", us, "harvester", 30, 5)},
		shows: func(s *tale) bool {
			dug := 2*s.World.Rules().Economy.OrePerCell - s.World.Ore()[0].Amount - s.World.Ore()[1].Amount
			return dug > 0 && s.end("harvester").Load == 2*dug
		},
	}.prove(t)
}

func TestOreRegrowsFromTheCentreOfItsField(t *testing.T) {
	const stripped = 200 // by this tick
	economy := demoRules(t).Economy
	demo{
		ticks: stripped + 2*economy.RegrowTicks,
		land:  []patch{{'o', 10, 5, 12, 5}},
		tune: func(r *rules.Rules) {
			r.Economy.OrePerCell, r.Kind("harvester").Capacity, r.Kind("harvester").Dig = 10_000, 100_000, 500
		},
		cast:    []entry{put("harvester", us, "harvester", 9, 5), tell(stripped, "harvester", "stop")},
		disable: func(r *rules.Rules) { r.Economy.RegrowOre = 0 },
		shows: func(s *tale) bool {
			ore := s.World.Ore()
			return ore[0].Amount == 0 && ore[2].Amount == 0 && ore[1].Amount >= 2*economy.RegrowOre && ore[1].Amount < 5000
		},
	}.prove(t)
}

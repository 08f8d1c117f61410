package sim_test

import (
	"testing"

	"ironstep/sim"
	"ironstep/sim/rules"
)

// strikeAt is when quickStrikes has the lance and the missile charged.
const strikeAt = 210

func quickStrikes(r *rules.Rules) {
	r.Kind("sun_lance").Super.ChargeTicks, r.Kind("siege_missile").Super.ChargeTicks = strikeAt, strikeAt
}

func missileDemo(cast ...entry) demo {
	return demo{
		ticks: strikeAt + 190, tune: quickStrikes,
		cast: append(cast, powered(them), put("silo", them, "siege_missile", 44, 1)),
		key:  []entry{tell(strikeAt, "silo", "superweapon", toCell(15, 10))},
	}
}

func lanceDemo(cast ...entry) demo {
	return demo{
		ticks: strikeAt + 210, tune: quickStrikes,
		cast: append(cast, powered(us), put("lance", us, "sun_lance", 1, 1)),
		key:  []entry{tell(strikeAt, "lance", "superweapon", "from = [20, 10]", toCell(47, 10))},
	}
}

func TestAMissileWrecksABaseButCanBeDodged(t *testing.T) {
	d := missileDemo(
		put("factory", us, "factory", 14, 9), put("edge", us, "power_plant", 20, 10), put("crowd", us, "engineer", 11, 12, gridOf(8, 2)),
		put("runner", us, "rifleman", 13, 10), tell(strikeAt+40, "runner", "move", toCell(2, 10)),
		passive("jet", us, "strike_jet", 15, 10), tell(strikeAt+1, "silo", "sell"),
	)
	d.shows = func(s *tale) bool {
		warning := s.first(sim.StrikeLanded, "").tick - s.first(sim.StrikeWarned, "").tick
		return warning == 180 && !s.alive("factory") && !s.alive("crowd") && s.hit("edge") && s.alive("edge") && !s.hit("runner") && !s.hit("jet")
	}
	d.prove(t)
}

func TestALanceBurnsAlongItsLineAndSparesFriends(t *testing.T) {
	d := lanceDemo(
		passive("near", them, "light_tank", 24, 10), passive("far", them, "light_tank", 31, 11), passive("above", them, "airship", 28, 10),
		passive("beyond", them, "light_tank", 38, 10), passive("beside", them, "light_tank", 28, 14), passive("friend", ally, "engineer", 26, 10),
	)
	d.shows = func(s *tale) bool {
		return !s.alive("far") && s.first(sim.Died, "near").tick < s.first(sim.Hit, "far").tick && s.first(sim.Hit, "").tick > strikeAt+80 &&
			s.hit("above") && !s.hit("beyond") && !s.hit("beside") && !s.hit("friend") && len(s.World.Strikes()) == 0
	}
	d.prove(t)
}

func TestALanceGoesOutWithItsPower(t *testing.T) {
	d := lanceDemo(passive("near", them, "base_truck", 21, 10), passive("far", them, "light_tank", 31, 10))
	d.cast, d.key = append(d.cast, d.key...), []entry{tell(strikeAt+100, "plants", "sell")}
	d.shows = func(s *tale) bool { return s.hit("near") && !s.hit("far") }
	d.prove(t)
}

func TestEachSuperweaponHasItsOwnCharge(t *testing.T) {
	demo{
		ticks: strikeAt + 10, tune: func(r *rules.Rules) { quickCharge(r); quickStrikes(r) },
		cast: []entry{
			powered(us), put("gate", us, "warp_gate", 5, 1), put("lance", us, "sun_lance", 1, 1), put("tank", us, "light_tank", 10, 10),
			tell(strikeAt, "plants", "superweapon", ofKind("sun_lance"), toCell(40, 10)),
			tell(strikeAt+1, "plants", "superweapon", ofKind("sun_lance"), toCell(40, 10)),
			tell(strikeAt+2, "gate", "superweapon", "from = [10, 10]", toCell(20, 10)),
		},
		drops:   []sim.Refusal{sim.NotReady},
		disable: func(r *rules.Rules) { r.Economy.Superweapons = 1 },
		shows:   func(s *tale) bool { return s.count(sim.StrikeWarned, "") == 1 && s.count(sim.WarpIn, "") == 1 },
	}.prove(t)
}

func TestAPlayerBuildsOneSuperweaponOfEachKind(t *testing.T) {
	demo{
		ticks: 10, tune: func(r *rules.Rules) { r.Kind("warp_gate").Limit = 0 },
		cast: []entry{
			powered(us), put("hq", us, "hq", 1, 1), put("lab", us, "tech_lab", 5, 1), put("gate", us, "warp_gate", 9, 1),
			tell(0, "hq", "produce", ofKind("warp_gate")), tell(0, "hq", "produce", ofKind("sun_lance")),
		},
		drops:   []sim.Refusal{sim.AtLimit},
		disable: func(r *rules.Rules) { r.Economy.Superweapons = 1 },
		shows:   func(s *tale) bool { return s.gained() < 0 },
	}.prove(t)
}

package sim_test

import (
	"slices"
	"testing"

	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// bay is a sea that covers the map east of column 19.
func bay(more ...patch) []patch { return append([]patch{{'~', 20, 0, 47, 23}}, more...) }

func TestShipsAndTanksKeepToTheirOwnSidesOfTheShore(t *testing.T) {
	demo{
		ticks: 300, land: bay(),
		cast: []entry{
			put("boat", us, "gunboat", 30, 5), tell(0, "boat", "move", toCell(10, 5)),
			put("tank", us, "light_tank", 10, 15), tell(0, "tank", "move", toCell(30, 15)),
		},
		disable: func(r *rules.Rules) {
			r.Kind("gunboat").Locomotor, r.Kind("light_tank").Locomotor = rules.Amphibious, rules.Amphibious
		},
		shows: func(s *tale) bool { return standsBy(s.end("boat"), 20, 5, 1) && standsBy(s.end("tank"), 19, 15, 1) },
	}.prove(t)
}

func TestAnAmphibianCrossesTheShoreAndGoesRoundAShipyard(t *testing.T) {
	demo{
		ticks: 300, land: bay(),
		tune:    func(r *rules.Rules) { r.Kind("light_tank").Locomotor = rules.Amphibious },
		cast:    []entry{put("yard", us, "shipyard", 23, 9), put("tank", us, "light_tank", 10, 10), tell(0, "tank", "move", toCell(30, 10))},
		disable: func(r *rules.Rules) { r.Kind("light_tank").Locomotor = rules.Land },
		shows:   func(s *tale) bool { return standsBy(s.end("tank"), 30, 10, 1) && s.visits(0, "tank", 24, 10) == never },
	}.prove(t)
}

func TestAMixedGroupFormsUpOnLandAndAtSea(t *testing.T) {
	demo{
		ticks: 400, land: bay(),
		cast: []entry{
			put("all", us, "gunboat", 40, 2, gridOf(2, 2)), put("all", us, "light_tank", 4, 2, gridOf(2, 2)), tell(0, "all", "move", toCell(21, 18)),
		},
		shows: func(s *tale) bool {
			return s.every("all", func(e *sim.Entity) bool { return standsBy(*e, 20, 18, 4) && s.World.Idle(e) })
		},
	}.holds(t)
}

func TestShipsPassUnderBridgesAndTheirTraffic(t *testing.T) {
	for _, deck := range []byte{'+', '='} {
		demo{
			ticks: 200, land: []patch{{'~', 22, 0, 22, 23}, {deck, 22, 11, 22, 12}},
			cast: []entry{
				passive("foe", them, "base_truck", 22, 11), put("friend", us, "engineer", 22, 12),
				put("boat", us, "gunboat", 22, 4), holdsFire("boat"), tell(0, "boat", "move", toCell(22, 20)),
			},
			disable: func(r *rules.Rules) { r.Kind("base_truck").Locomotor = rules.Sea },
			shows: func(s *tale) bool {
				return standsBy(s.end("boat"), 22, 20, 1) && s.walked("foe")+s.walked("friend") == 0 && s.walked("boat") <= fixed.Int(16)
			},
		}.prove(t)
	}
}

func TestShipsAndGroundUnitsFightFromWhereTheyCanReach(t *testing.T) {
	for _, c := range []struct{ ours, theirs entry }{
		{put("ours", us, "gunboat", 40, 3), passive("foe", them, "base_truck", 16, 12)},
		{put("ours", us, "light_tank", 4, 3), passive("foe", them, "cruiser", 23, 12)},
		{put("ours", us, "gunship", 4, 3), passive("foe", them, "cruiser", 40, 12)},
	} {
		demo{
			ticks: 300, land: bay(), cast: []entry{c.ours, c.theirs},
			key:   []entry{tell(0, "ours", "attack", atTag("foe"))},
			shows: func(s *tale) bool { return s.hit("foe") },
		}.prove(t)
	}
}

func TestAShipGivesUpOnWhatIsTooFarInlandAndBreaksNoWallForIt(t *testing.T) {
	demo{
		ticks: 300, land: bay(),
		cast: []entry{
			put("boat", us, "gunboat", 30, 12), put("foe", them, "power_plant", 4, 12), put("wall", them, "wall", 19, 0, gridOf(1, 24)),
			put("eye", us, "engineer", 4, 9), tell(0, "boat", "attack", atTag("foe")),
		},
		drops: []sim.Refusal{sim.Unreachable},
		shows: func(s *tale) bool { return !s.hit("wall") && s.end("boat").Task.Verb == sim.NoVerb },
	}.holds(t)
}

func TestAShipyardGoesUpOnlyOnOpenWaterNearTheBase(t *testing.T) {
	place := func(tick rules.Tick, kind string, x, y int32) entry {
		return tell(tick, "hq", "place", ofKind(kind), toCell(x, y))
	}
	demo{
		ticks: 60, land: []patch{{'~', 20, 0, 30, 23}, {'+', 20, 14, 30, 14}},
		tune: func(r *rules.Rules) { r.Kind("shipyard").BuildTicks, r.Kind("gun_turret").BuildTicks = 1, 1 },
		cast: []entry{
			powered(us), put("hq", us, "hq", 14, 9), put("dock", us, "refinery", 4, 9), put("boat", us, "gunboat", 23, 10),
			tell(0, "hq", "produce", ofKind("shipyard")), tell(0, "hq", "produce", ofKind("gun_turret")),
			place(5, "shipyard", 14, 4), place(6, "shipyard", 19, 9), place(7, "shipyard", 20, 13), place(8, "shipyard", 23, 9),
			place(9, "gun_turret", 21, 5), place(55, "gun_turret", 25, 9),
		},
		key:   []entry{place(10, "shipyard", 22, 9)},
		drops: []sim.Refusal{sim.Obstructed, sim.Obstructed, sim.Obstructed, sim.TooFar, sim.Obstructed, sim.Obstructed},
		shows: func(s *tale) bool { return len(s.made("shipyard")) == 1 && s.alive("boat") && misplaced(s.World) == "" },
	}.prove(t)
}

func TestShipsHaveAQueueOfTheirOwn(t *testing.T) {
	const ticks = 100
	demo{
		ticks: 300, land: bay(),
		tune:    func(r *rules.Rules) { r.Kind("gunboat").BuildTicks, r.Kind("light_tank").BuildTicks = ticks, ticks },
		cast:    workshop(put("yard", us, "shipyard", 20, 9), tell(0, "yard", "rally", toCell(30, 4)), tell(0, "yard", "produce", ofKind("gunboat"))),
		disable: func(r *rules.Rules) { r.Kind("gunboat").BuildTicks = 2 * ticks },
		shows: func(s *tale) bool {
			trained := s.all(sim.Trained, "")
			return len(trained) == 2 && trained[0].tick == trained[1].tick && standsBy(s.made("gunboat")[0], 30, 4, 1)
		},
	}.prove(t)
}

func TestAShipyardInAPondLaunchesAllTheSame(t *testing.T) {
	demo{
		ticks: 200, land: bay(patch{'~', 5, 5, 9, 9}),
		cast:  []entry{powered(us), put("yard", us, "shipyard", 5, 5), tell(0, "yard", "produce", ofKind("gunboat"))},
		shows: func(s *tale) bool { return len(s.made("gunboat")) == 1 && standsBy(s.made("gunboat")[0], 7, 7, 3) },
	}.holds(t)
}

func TestAShipyardMendsItsOwnersShipsForCredits(t *testing.T) {
	demo{
		ticks: 400, land: bay(),
		cast: []entry{
			put("yard", us, "shipyard", 20, 9), put("near", us, "gunboat", 24, 10, withHP(100)), put("far", us, "gunboat", 30, 10, withHP(100)),
			put("tank", us, "light_tank", 19, 10, withHP(100)), put("allied", ally, "gunboat", 24, 12, withHP(100)),
		},
		disable: func(r *rules.Rules) { r.Kind("shipyard").MendsShips = 0 },
		shows: func(s *tale) bool {
			unmended := !slices.ContainsFunc([]string{"far", "tank", "allied"}, func(tag string) bool { return s.end(tag).HP != 100 })
			return s.end("near").HP == s.World.Rules().Kind("gunboat").HP && s.gained() < 0 && unmended
		},
	}.prove(t)
}

func TestATorpedoHitsOnlyWhatIsAfloat(t *testing.T) {
	demo{
		ticks: 500, land: bay(),
		cast: []entry{
			put("sub", us, "submarine", 24, 10), passive("truck", them, "base_truck", 19, 10),
			passive("ship", them, "cruiser", 29, 10, withHP(10)), put("yard", them, "shipyard", 24, 15),
		},
		disable: func(r *rules.Rules) { weaponOf(r, "submarine").OnlyAfloat = false },
		tune:    func(r *rules.Rules) { r.Kind("shipyard").HP = 10 },
		shows:   func(s *tale) bool { return s.hit("ship") && s.hit("yard") && !s.hit("truck") },
	}.prove(t)
}

func TestAGunboatsSonarFindsASubmarine(t *testing.T) {
	demo{
		ticks: 400, land: bay(),
		cast:    []entry{put("boat", us, "gunboat", 21, 10), passive("sub", them, "submarine", 27, 10), passive("ghost", them, "ghost_tank", 16, 10)},
		disable: func(r *rules.Rules) { r.Kind("gunboat").Sonar = 0 },
		shows:   func(s *tale) bool { return !s.alive("sub") && !s.hit("ghost") },
	}.prove(t)
}

func TestAWarpLeavesShipsBehind(t *testing.T) {
	demo{
		ticks: 60, land: bay(), tune: func(r *rules.Rules) { r.Kind("warp_gate").Super.ChargeTicks = 20 },
		cast: []entry{
			powered(us), put("gate", us, "warp_gate", 2, 2), put("tank", us, "light_tank", 19, 10), put("boat", us, "gunboat", 20, 10),
			tell(30, "gate", "superweapon", "from = [19, 10]", toCell(8, 15)),
		},
		shows: func(s *tale) bool { return standsBy(s.end("tank"), 8, 15, 1) && s.walked("boat") == 0 },
	}.holds(t)
}

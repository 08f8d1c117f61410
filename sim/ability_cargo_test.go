package sim_test

import (
	"slices"
	"testing"

	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// strait is water from north to south, 12 cells wide, with no way across.
func strait(more ...patch) []patch { return append([]patch{{'~', 18, 0, 29, 23}}, more...) }

func enters(tick rules.Tick, tag, carrier string) entry {
	return tell(tick, tag, "enter", atTag(carrier))
}

// inside returns a tag's passengers at the end.
func (s *tale) inside(tag string) []sim.Passenger {
	return slices.DeleteFunc(slices.Clone(s.World.Passengers()), func(p sim.Passenger) bool { return s.Tag(p.ID) != tag })
}

func (s *tale) allBy(tag string, x, y, cells int32) bool {
	return len(s.Living(tag)) == len(s.IDs(tag)) && s.every(tag, func(e *sim.Entity) bool { return standsBy(*e, x, y, cells) })
}

func TestEachCarrierFetchesCarriesAndUnloads(t *testing.T) {
	for _, c := range []struct {
		carrier, unit string
		x             int32
		land          []patch
	}{
		{"troop_carrier", "rifleman", 16, nil},
		{"lifter", "rifleman", 24, strait()},
		{"lifter", "heavy_tank", 24, strait()},
		{"landing_craft", "engineer", 24, strait()},
		{"landing_craft", "heavy_tank", 24, strait()},
	} {
		demo{
			ticks: 480, land: c.land,
			cast: []entry{put("carrier", us, c.carrier, c.x, 4), put("units", us, c.unit, 8, 10, gridOf(1, 2))},
			key:  []entry{enters(0, "units", "carrier"), tell(0, "carrier", "unload", toCell(35, 12), queued)},
			shows: func(s *tale) bool {
				return s.allBy("units", 35, 12, 3) && s.count(sim.Entered, "carrier") == 2 && s.count(sim.Exited, "carrier") == 2 && s.World.Idle(s.Living("carrier")[0])
			},
		}.prove(t)
	}
}

func TestUnitsAndCarrierMeetHalfwayUnlessItHolds(t *testing.T) {
	demo{
		ticks:   150,
		cast:    []entry{put("carrier", us, "troop_carrier", 40, 10), put("unit", us, "rifleman", 4, 10), enters(1, "unit", "carrier")},
		instead: []entry{tell(0, "carrier", "hold")},
		shows: func(s *tale) bool {
			return len(s.inside("unit")) == 1 && s.inside("unit")[0].Pos == s.end("carrier").Pos && s.walked("unit") > fixed.Int(8) && s.walked("carrier") > fixed.Int(8)
		},
	}.prove(t)
	demo{
		ticks: 150, cast: []entry{put("carrier", us, "lifter", 30, 10), put("unit", us, "light_tank", 4, 10)},
		key:   []entry{tell(0, "carrier", "fetch", atTag("unit"))},
		shows: func(s *tale) bool { return len(s.inside("unit")) == 1 },
	}.prove(t)
}

func TestAGroupFillsSeveralCarriersAndTheRestAreTold(t *testing.T) {
	cast := []entry{put("first", us, "troop_carrier", 20, 10), put("units", us, "rifleman", 8, 8, gridOf(2, 7)), enters(0, "units", "first")}
	demo{
		ticks: 200, cast: cast, key: []entry{put("more", us, "troop_carrier", 22, 12, gridOf(2, 1))},
		shows: func(s *tale) bool { return len(s.inside("units")) == 14 },
	}.prove(t)
	demo{
		ticks: 200, cast: cast, drops: []sim.Refusal{sim.NoRoom},
		shows: func(s *tale) bool { return len(s.inside("units")) == 6 && len(s.Living("units")) == 8 },
	}.holds(t)
	// Two orders that each fit: those who come late go next door.
	demo{
		ticks: 200,
		cast: []entry{
			put("home", sim.Neutral, "house", 20, 10), put("units", us, "rifleman", 14, 8, gridOf(1, 4)), put("late", us, "rifleman", 12, 8, gridOf(1, 4)),
			enters(0, "units", "home"), enters(0, "late", "home"),
		},
		key:   []entry{put("next", sim.Neutral, "house", 20, 14)},
		shows: func(s *tale) bool { return len(s.World.Passengers()) == 8 },
	}.prove(t)
}

func TestOrdersThatMakeNoSenseOfACarrierAreRefused(t *testing.T) {
	demo{
		ticks: 40,
		cast: []entry{
			put("truck", us, "troop_carrier", 10, 10), put("tank", us, "light_tank", 10, 12), put("man", us, "engineer", 11, 10), put("lifter", us, "lifter", 12, 12),
			put("theirs", them, "troop_carrier", 12, 8), put("allied", ally, "troop_carrier", 8, 8),
			tell(0, "truck", "unload"), enters(0, "tank", "truck"), enters(0, "man", "theirs"), enters(0, "man", "allied"), enters(0, "lifter", "truck"),
			holdsFire("tank"), enters(1, "man", "truck"), enters(20, "truck", "lifter"), tell(20, "man", "move", toCell(2, 2)),
		},
		drops: []sim.Refusal{sim.NoUnits, sim.BadTarget, sim.BadTarget, sim.BadTarget, sim.NoUnits, sim.Laden, sim.NoUnits},
		shows: func(s *tale) bool { return len(s.World.Passengers()) == 1 },
	}.holds(t)
}

func TestALandingCraftUsesOnlyLowShores(t *testing.T) {
	for _, mark := range []byte("^#") {
		crossing := demo{
			ticks: 400, land: strait(patch{mark, 30, 0, 30, 23}),
			cast:  []entry{put("craft", us, "landing_craft", 18, 4), put("tank", us, "light_tank", 16, 4), enters(0, "tank", "craft"), tell(30, "craft", "unload", toCell(34, 4))},
			drops: []sim.Refusal{sim.Unreachable},
			shows: func(s *tale) bool { return len(s.inside("tank")) == 1 },
		}
		crossing.holds(t)
		crossing.land, crossing.drops = append(crossing.land, patch{'.', 30, 14, 30, 14}), nil
		crossing.shows = func(s *tale) bool { return s.allBy("tank", 34, 4, 1) && standsBy(s.end("craft"), 29, 14, 1) }
		crossing.holds(t)
		demo{
			ticks: 100, land: strait(patch{mark, 17, 0, 17, 23}),
			cast:  []entry{put("craft", us, "landing_craft", 18, 4), put("tank", us, "light_tank", 16, 4), enters(0, "tank", "craft")},
			drops: []sim.Refusal{sim.Unreachable},
			shows: func(s *tale) bool { return s.alive("tank") && s.World.Idle(s.Living("craft")[0]) },
		}.holds(t)
	}
}

func TestSeveralCraftShareANarrowBeachWithAMixedForce(t *testing.T) {
	demo{
		ticks: 1500, land: strait(patch{'#', 17, 0, 17, 23}, patch{'.', 17, 12, 17, 12}, patch{'#', 30, 0, 30, 23}, patch{'.', 30, 14, 30, 14}),
		cast: []entry{
			put("craft", us, "landing_craft", 23, 4, gridOf(3, 1)), put("force", us, "light_tank", 8, 8, gridOf(2, 4)), put("force", us, "rifleman", 11, 8, gridOf(2, 6)),
			enters(0, "force", "craft"), tell(0, "craft", "unload", toCell(40, 12), queued),
		},
		shows: func(s *tale) bool { return s.allBy("force", 40, 12, 5) },
	}.holds(t)
}

func TestUnloadingSaysWhenThereIsNoRoom(t *testing.T) {
	demo{
		ticks: 200, land: strait(patch{'.', 24, 10, 24, 10}),
		cast: []entry{
			put("lifter", us, "lifter", 16, 10), put("tanks", us, "light_tank", 15, 10, gridOf(1, 2)),
			enters(0, "tanks", "lifter"), tell(0, "lifter", "unload", toCell(24, 10), queued),
		},
		drops: []sim.Refusal{sim.NoExit},
		shows: func(s *tale) bool { return len(s.inside("tanks")) == 1 && standsBy(s.end("tanks"), 24, 10, 1) },
	}.holds(t)
}

// loaded puts two riflemen into a carrier at [18, 10], from the west.
func loaded(kind string, more ...string) entry {
	return put("carrier", us, kind, 18, 10, more...) + put("men", us, "rifleman", 17, 10, gridOf(1, 2)) + holdsFire("men") + enters(0, "men", "carrier")
}

// killer is an enemy that attacks the carrier from tick 30, and nothing else.
func killer(kind string) entry {
	return put("foe", them, kind, 16, 6) + holdsFire("foe") + tell(30, "foe", "attack", atTag("carrier"))
}

func TestThePassengersFate(t *testing.T) {
	full := stockRules().Kind("rifleman").HP
	out := func(hp int32) func(*tale) bool {
		return func(s *tale) bool {
			return s.count(sim.Exited, "") == 2 && s.allBy("men", 18, 10, 4) && s.every("men", func(e *sim.Entity) bool { return e.HP == hp && e.Owner == us })
		}
	}
	lost := func(how sim.EventType) func(*tale) bool {
		return func(s *tale) bool {
			return s.count(how, "men") == 2 && !s.alive("men") && len(s.World.Passengers()) == 0 && s.World.Players()[us].Stats.Losses == 3
		}
	}
	weak := withHP(10)
	for name, d := range map[string]demo{
		"a wreck on land": {cast: []entry{loaded("troop_carrier", weak)}, key: []entry{killer("rocketeer")}, shows: out(full / 2)},
		"a fallen bunker": {cast: []entry{loaded("bunker", weak)}, key: []entry{killer("rocketeer")}, shows: out(full / 2)},
		"a sale":          {cast: []entry{loaded("bunker")}, key: []entry{tell(30, "carrier", "sell")}, shows: out(full)},
		"a crash":         {cast: []entry{loaded("lifter", weak)}, key: []entry{killer("rocketeer")}, shows: lost(sim.Died)},
		"a sinking":       {land: strait(), cast: []entry{loaded("landing_craft", weak)}, key: []entry{killer("rocketeer")}, shows: lost(sim.Died)},
		"an erasing":      {cast: []entry{loaded("troop_carrier")}, key: []entry{killer("eraser")}, shows: lost(sim.Erased)},
		"a falling bridge": {
			land: river(), tune: weakBridge, cast: []entry{loaded("troop_carrier")}, key: []entry{sapper(30)}, shows: lost(sim.Died),
		},
		"a capture": {
			tune: func(r *rules.Rules) { r.Kind("bunker").Capturable = true },
			cast: []entry{loaded("bunker"), put("thief", them, "engineer", 22, 10)}, key: []entry{tell(20, "thief", "capture", atTag("carrier"))}, shows: out(full),
		},
		"a gift": {
			cast: []entry{loaded("troop_carrier")}, key: []entry{tell(30, "carrier", "give_units", "ally = 2")},
			shows: func(s *tale) bool {
				return len(s.inside("men")) == 2 && s.World.Holdings(ally).Owned[stockRules().Kind("rifleman").Index] == 2
			},
		},
		"a warp": {
			tune: func(r *rules.Rules) { r.Kind("warp_gate").Super.ChargeTicks = 10 },
			cast: []entry{loaded("troop_carrier"), powered(us), put("gate", us, "warp_gate", 2, 2), tell(40, "carrier", "unload")},
			key:  []entry{tell(30, "gate", "superweapon", "from = [18, 10]", toCell(40, 10))}, shows: func(s *tale) bool { return s.allBy("men", 40, 10, 4) },
		},
		"a pulse": {
			cast:  []entry{loaded("troop_carrier"), passive("foe", them, "arc_tank", 22, 10), tell(40, "carrier", "unload")},
			key:   []entry{tell(30, "foe", "ability", atTag("carrier"))},
			shows: func(s *tale) bool { return s.first(sim.Exited, "").tick > 90 && s.count(sim.Exited, "") == 2 },
		},
		"a defeat": {
			cast: []entry{loaded("house")}, key: []entry{tell(30, "carrier", "surrender")},
			shows: func(s *tale) bool {
				return len(s.World.Passengers()) == 0 && s.alive("carrier") && s.end("carrier").Owner == sim.Neutral
			},
		},
	} {
		d.ticks = 140
		t.Run(name, d.prove)
	}
}

// town has two riflemen of ours in a house at [18, 10].
func town() entry {
	return put("home", sim.Neutral, "house", 18, 10) + put("men", us, "rifleman", 17, 10, gridOf(1, 2)) + enters(0, "men", "home")
}

func TestAGarrisonFiresFromCoverAndHoldsItsHouseMeanwhile(t *testing.T) {
	raid := put("foes", them, "rifleman", 34, 10, gridOf(1, 3)) + tell(0, "foes", "attack_move", toCell(21, 10))
	demo{
		ticks: 400, cast: []entry{town(), raid}, disable: func(r *rules.Rules) { r.Kind("house").Cargo.Fires = false },
		shows: func(s *tale) bool {
			return !s.alive("foes") && s.hit("home") && s.end("home").Owner == us && s.count(sim.Fired, "home") > 0 &&
				s.inside("men")[0].HP == stockRules().Kind("rifleman").HP && s.end("home").Rank == 0
		},
	}.prove(t)
	demo{
		ticks: 300, cast: []entry{town(), raid, tell(20, "home", "sell")}, key: []entry{tell(20, "home", "unload", toCell(2, 20))},
		drops: []sim.Refusal{sim.NoUnits},
		shows: func(s *tale) bool {
			return s.end("home").Owner == sim.Neutral && !s.hit("home") && s.allBy("men", 2, 20, 2)
		},
	}.prove(t)
}

func TestSomeWeaponsClearAHouseAndNoneABunker(t *testing.T) {
	gun := put("gun", them, "arc_tank", 24, 10)
	demo{
		ticks: 200, cast: []entry{town(), gun}, disable: func(r *rules.Rules) { r.Kind("arc_tank").Weapons[0].Clears = 0 },
		shows: func(s *tale) bool {
			return s.count(sim.Cleared, "home") == 1 && s.alive("home") && s.end("home").Owner == sim.Neutral && s.World.Players()[them].Stats.Kills == 2
		},
	}.prove(t)
	demo{
		ticks: 200, cast: []entry{loaded("bunker"), gun},
		shows: func(s *tale) bool {
			return s.hit("carrier") && s.inside("men")[0].HP == stockRules().Kind("rifleman").HP
		},
	}.holds(t)
}

func TestAHeldHouseIsShutToOthersWhoLearnThatOnlyOnSeeingIt(t *testing.T) {
	demo{
		ticks: 250, cast: []entry{town(), put("foe", them, "engineer", 40, 10), enters(20, "foe", "home")},
		drops: []sim.Refusal{sim.BadTarget},
		shows: func(s *tale) bool { return s.first(sim.Refused, "").tick > 150 && s.end("home").Owner == us },
	}.holds(t)
}

func TestAHouseKeepsNobodyInTheMatchButACarriedBaseTruckDoes(t *testing.T) {
	h := new(sim.Holdings)
	if house := stockRules().Kind("house"); h.StavesOffDefeat(house) || sim.ExtendsBase(house) {
		t.Error("a house counts as part of a base")
	}
	demo{
		ticks: 40, cast: []entry{put("lifter", us, "lifter", 10, 10), put("truck", us, "base_truck", 10, 10), enters(0, "truck", "lifter")},
		shows: func(s *tale) bool {
			return !s.alive("truck") && s.World.Holdings(us).Owned[stockRules().Kind("base_truck").Index] == 1
		},
	}.holds(t)
}

func TestADepotMendsOneVehicleAtATimeForCredits(t *testing.T) {
	k := stockRules().Kind("light_tank")
	visit := demo{
		ticks: 600,
		cast: []entry{
			put("depot", us, "repair_depot", 20, 10), put("late", us, "light_tank", 2, 10, withHP(100)), put("tanks", us, "light_tank", 12, 9, gridOf(1, 3), withHP(100)),
		},
		key: []entry{tell(0, "late", "mend", atTag("depot")), tell(0, "tanks", "mend", atTag("depot"))},
		shows: func(s *tale) bool {
			var order []sim.ID
			for tick := 1; tick < len(s.moments); tick++ {
				for i, e := range s.moments[tick].entities {
					if e.HP > s.moments[tick-1].entities[i].HP {
						order = append(order, e.ID)
					}
				}
			}
			order = slices.Compact(order)
			done := func(e *sim.Entity) bool { return e.HP == k.HP && s.World.Idle(e) && !standsBy(*e, 21, 11, 3) }
			return s.every("tanks", done) && s.every("late", done) && len(order) == 4 && s.Tag(order[3]) == "late" && s.gained() == -4*k.Cost*3/8
		},
	}
	visit.prove(t)
	visit.credits, visit.shows = 1, func(s *tale) bool {
		return s.every("tanks", func(e *sim.Entity) bool { return e.HP == 100 && e.Task.Verb == sim.Mend })
	}
	visit.holds(t)
}

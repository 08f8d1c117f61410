package sim_test

import (
	"testing"

	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// longCliff splits the field at column 20, but for a way round at the bottom.
func longCliff() []patch { return []patch{{'#', 20, 0, 20, 21}} }

func westOfTheCliff(e *sim.Entity) bool { return e.Pos.X < fixed.Int(20) && e.Pos.Y < fixed.Int(12) }

func TestAttackersFireFromTheirOwnBank(t *testing.T) {
	for name, order := range map[string]entry{
		"attack": tell(0, "tanks", "attack", atTag("plant")), "force_fire": tell(0, "tanks", "force_fire", toCell(23, 3)),
		"attack_move": tell(0, "tanks", "attack_move", toCell(18, 3)),
	} {
		t.Run(name, func(t *testing.T) {
			demo{
				ticks: 300, tune: sturdy("power_plant"), land: []patch{{'~', 20, 0, 22, 21}},
				cast: []entry{put("tanks", us, "heavy_tank", 8, 2, gridOf(2, 2)), put("plant", them, "power_plant", 23, 3), order},
				shows: func(s *tale) bool {
					return s.hit("plant") && s.every("tanks", func(e *sim.Entity) bool { return e.FiredAt > 0 && westOfTheCliff(e) })
				},
			}.holds(t)
		})
	}
}

func TestAnAttackerGoesRoundThoughItLosesSightOnTheWay(t *testing.T) {
	demo{
		ticks: 300, land: longCliff(),
		cast:  []entry{put("crawler", us, "crawler", 16, 3), passive("foe", them, "base_truck", 23, 3), tell(0, "crawler", "attack", atTag("foe"))},
		shows: func(s *tale) bool { return s.hit("foe") },
	}.holds(t)
}

func TestAnAttackOnWhatCannotBeReachedIsGivenUpAloud(t *testing.T) {
	demo{
		ticks: 200, land: []patch{{'~', 20, 0, 28, 23}},
		cast: []entry{
			put("tanks", us, "light_tank", 12, 3, gridOf(1, 3)), put("plant", them, "power_plant", 30, 3),
			tell(0, "tanks", "attack", atTag("plant")), tell(0, "tanks", "move", toCell(12, 4), queued),
		},
		drops: []sim.Refusal{sim.Unreachable},
		shows: func(s *tale) bool {
			return s.every("tanks", func(e *sim.Entity) bool { return standsBy(*e, 12, 4, 3) })
		},
	}.holds(t)
}

func TestTheLeashIsMeasuredOnFoot(t *testing.T) {
	for _, order := range []entry{"", tell(0, "unit", "guard", toCell(18, 14))} {
		demo{
			ticks: 200, land: longCliff(),
			cast:  []entry{put("unit", us, "crawler", 18, 14), passive("foe", them, "harvester", 22, 14), order},
			shows: func(s *tale) bool { return s.walked("unit") == 0 },
		}.holds(t)
	}
	demo{
		ticks: 100, land: longCliff(), tune: func(r *rules.Rules) { r.Heights.CliffsStopFire = false },
		cast:  []entry{put("unit", us, "light_tank", 17, 14), passive("foe", them, "harvester", 23, 14)},
		shows: func(s *tale) bool { return s.hit("foe") && s.walked("unit") < fixed.Int(3) },
	}.holds(t)
}

func TestScatterStaysOnItsOwnSideOfACliff(t *testing.T) {
	demo{
		ticks: 100, land: longCliff(),
		cast: []entry{put("squad", us, "rifleman", 17, 3, gridOf(3, 3)), tell(0, "squad", "scatter")},
		shows: func(s *tale) bool {
			return s.every("squad", westOfTheCliff) && s.walked("squad") < fixed.Int(6) && s.strays("squad") > fixed.Int(2)
		},
	}.holds(t)
}

func TestAClickOnARiverMeansTheNearBank(t *testing.T) {
	for _, size := range []int32{1, 3} {
		demo{
			ticks: 200, land: []patch{{'~', 20, 0, 22, 21}},
			cast:  []entry{put("tanks", us, "light_tank", 8, 3, gridOf(size, size)), tell(0, "tanks", "move", toCell(22, 4))},
			shows: func(s *tale) bool { return s.every("tanks", westOfTheCliff) && standsBy(s.end("tanks"), 19, 4, 4) },
		}.holds(t)
	}
}

func TestTheBackRowsOfALineStayOnItsSideOfACliff(t *testing.T) {
	demo{
		ticks: 500, land: longCliff(),
		cast:  []entry{put("tanks", us, "light_tank", 24, 12, gridOf(3, 3)), tell(0, "tanks", "move", "from = [19, 2]", toCell(19, 4))},
		shows: func(s *tale) bool { return s.every("tanks", westOfTheCliff) },
	}.holds(t)
}

func TestAHarvesterChoosesItsDockOnFoot(t *testing.T) {
	demo{
		ticks: 560, land: append(longCliff(), patch{'o', 16, 2, 18, 4}),
		cast:  []entry{put("truck", us, "harvester", 17, 3), put("near", us, "refinery", 4, 2), put("over", us, "refinery", 22, 2)},
		shows: func(s *tale) bool { return s.first(sim.Delivered, "near").Amount > 0 },
	}.holds(t)
}

func TestAHarvesterChoosesItsOreOnFoot(t *testing.T) {
	demo{
		ticks: 160, land: append(longCliff(), patch{'o', 21, 2, 23, 4}, patch{'o', 6, 2, 8, 4}),
		cast:  []entry{put("truck", us, "harvester", 18, 3)},
		shows: func(s *tale) bool { return s.end("truck").Load > 0 && s.every("truck", westOfTheCliff) },
	}.holds(t)
}

// inTheCliff is longCliff with room for a building of 3×3 in it, which has a side on either hand.
func inTheCliff() []patch { return []patch{{'#', 19, 0, 21, 2}, {'#', 19, 6, 21, 21}} }

func TestADoorIsChosenOnFoot(t *testing.T) {
	// The engineer is nearer to the west side in a straight line, and to the east side on foot.
	land := []patch{{'#', 10, 6, 21, 6}, {'#', 10, 0, 21, 2}, {'#', 2, 6, 10, 6}}
	demo{
		ticks: 130, land: land,
		cast:  []entry{put("engineer", us, "engineer", 16, 8), put("prize", them, "refinery", 19, 3), tell(0, "engineer", "capture", atTag("prize"))},
		shows: func(s *tale) bool { return s.end("prize").Owner == us },
	}.holds(t)
}

func TestAFactoryLetsUnitsOutOnTheSideOfItsRallyPoint(t *testing.T) {
	for _, x := range []int32{14, 26} {
		demo{
			ticks: 230, land: inTheCliff(),
			cast: []entry{
				powered(us), put("factory", us, "factory", 19, 3), tell(0, "factory", "rally", toCell(x, 4)), tell(0, "factory", "produce", ofKind("light_tank")),
			},
			shows: func(s *tale) bool {
				return len(s.made("light_tank")) == 1 && standsBy(s.made("light_tank")[0], x, 4, 1)
			},
		}.holds(t)
	}
}

func TestANewUnitDoesNotRollOutRoundACliff(t *testing.T) {
	demo{
		ticks: 230, land: []patch{{'#', 2, 7, 44, 7}},
		cast: []entry{powered(us), put("factory", us, "factory", 19, 3), tell(0, "factory", "produce", ofKind("light_tank"))},
		shows: func(s *tale) bool {
			return len(s.made("light_tank")) == 1 && standsBy(s.made("light_tank")[0], 20, 5, 4)
		},
	}.holds(t)
}

// pass splits the field at column 20, but for a pass of one cell in row 4.
func pass() []patch { return []patch{{'#', 20, 0, 21, 3}, {'#', 20, 5, 21, 23}} }

func TestEveryOrderThatFightsBreaksThroughAPluggedPass(t *testing.T) {
	for _, plug := range []string{"wall", "base_truck"} {
		for _, order := range [][]string{
			{"attack_move", toCell(30, 16)}, {"patrol", toCell(30, 16)}, {"guard", toCell(30, 16)},
			{"attack", atTag("plant")}, {"force_fire", toCell(32, 16)},
		} {
			t.Run(plug+" "+order[0], func(t *testing.T) {
				demo{
					ticks: 420, land: pass(),
					cast: []entry{
						put("tanks", us, "light_tank", 12, 14, gridOf(2, 1)), passive("plug", them, plug, 20, 4, withHP(50)),
						put("plant", them, "power_plant", 32, 16), tell(0, "tanks", order[0], order[1:]...),
					},
					shows: func(s *tale) bool { return !s.alive("plug") && s.hit("plant") },
				}.holds(t)
			})
		}
	}
}

func TestABreachTakesOneCellOfEachWallInTheWay(t *testing.T) {
	demo{
		ticks: 400,
		cast: []entry{
			put("tanks", us, "heavy_tank", 8, 10, gridOf(2, 2)), put("walls", them, "wall", 16, 0, gridOf(1, 24), withHP(100)),
			put("walls", them, "wall", 22, 0, gridOf(1, 24), withHP(100)), tell(0, "tanks", "attack_move", toCell(30, 11)),
		},
		shows: func(s *tale) bool { return standsBy(s.end("tanks"), 30, 11, 3) && s.count(sim.Died, "walls") == 2 },
	}.holds(t)
}

func TestNoWallIsBrokenWhileThereIsAWayRound(t *testing.T) {
	demo{
		ticks: 400,
		cast:  []entry{put("tank", us, "light_tank", 14, 3), put("walls", them, "wall", 20, 0, gridOf(1, 22)), tell(0, "tank", "attack_move", toCell(26, 3))},
		shows: func(s *tale) bool { return standsBy(s.end("tank"), 26, 3, 1) && !s.hit("walls") },
	}.holds(t)
}

func TestACrowdCannotSqueezePastEnemiesInAPass(t *testing.T) {
	for _, c := range []struct {
		crowd, plug, stay string
		width             int32
	}{
		{"flak_truck", "heavy_tank", "hold", 1}, {"crawler", "rifleman", "stop", 1}, {"juggernaut", "flak_truck", "stop", 1},
		{"rifleman", "heavy_tank", "hold", 2}, {"crawler", "light_tank", "stop", 3}, {"heavy_tank", "crawler", "hold", 2},
	} {
		t.Run(c.crowd+" "+c.plug, func(t *testing.T) {
			d := demo{
				ticks: 600, land: []patch{{'#', 20, 0, 21, 3}, {'#', 20, 4 + c.width, 21, 23}},
				cast: []entry{
					put("crowd", us, c.crowd, 12, 1, gridOf(5, 6)), put("plug", them, c.plug, 20, 4, gridOf(1, c.width)),
					holdsFire("crowd"), holdsFire("plug"), tell(0, "plug", c.stay), tell(0, "crowd", "move", toCell(28, 4)),
				},
			}
			s := d.play(t, nil, nil, 0)
			held := s.every("crowd", func(e *sim.Entity) bool { return e.Pos.X < s.at(0, "plug").Pos.X }) && s.walked("plug") == 0
			if !held || s.first(sim.Refused, "crowd").Reason != sim.Unreachable {
				t.Errorf("the pass did not hold, or nobody said so:\n%s", s)
			}
			if restored := d.play(t, nil, nil, 1); restored.World.Hash() != s.World.Hash() {
				t.Errorf("a restored world differs: %s", sim.Diff(s.World, restored.World))
			}
		})
	}
}

func TestAUnitOnHoldIsNotPushedAsideByFriendsInAFight(t *testing.T) {
	demo{
		ticks: 200, tune: sturdy("power_plant"), land: pass(),
		cast: []entry{
			passive("holder", us, "light_tank", 20, 4), put("tanks", us, "heavy_tank", 14, 3, gridOf(3, 3)), put("plant", them, "power_plant", 26, 4),
			tell(0, "tanks", "attack", atTag("plant")),
		},
		shows: func(s *tale) bool { return s.hit("plant") && s.walked("holder") == 0 },
	}.holds(t)
}

func TestAnEngineerTriesAnotherDoor(t *testing.T) {
	demo{
		ticks: 260, land: []patch{{'#', 17, 9, 19, 9}, {'#', 17, 11, 19, 11}},
		cast: []entry{
			put("engineer", us, "engineer", 14, 10), put("prize", them, "refinery", 20, 9), passive("truck", them, "harvester", 19, 10),
			tell(0, "engineer", "capture", atTag("prize")),
		},
		shows: func(s *tale) bool { return s.end("prize").Owner == us },
	}.holds(t)
}

// warpTo returns a gate that sends the units round [10, 10] to a cell at tick 41.
func warpTo(x, y int32, units ...entry) []entry {
	return append(units, powered(us), put("gate", us, "warp_gate", 1, 1), tell(41, "gate", "superweapon", "from = [10, 10]", toCell(x, y)))
}

func TestAWarpSealsNobodyIntoANook(t *testing.T) {
	for _, x := range []int32{30, 31} { // right into the nook, and into the trees beside it
		demo{
			ticks: 200, tune: quickCharge, land: []patch{{'T', 28, 8, 33, 12}, {'.', 30, 10, 30, 10}},
			cast: warpTo(x, 10, put("tanks", us, "light_tank", 9, 9, gridOf(3, 3)), tell(45, "tanks", "move", toCell(38, 10))),
			shows: func(s *tale) bool {
				return s.every("tanks", func(e *sim.Entity) bool { return standsBy(*e, 38, 10, 5) })
			},
		}.holds(t)
	}
}

func TestAWarpLandsAGroupOnOneSideOfACliff(t *testing.T) {
	demo{
		ticks: 45, tune: quickCharge, land: longCliff(),
		cast: warpTo(19, 4, put("tanks", us, "light_tank", 8, 9, gridOf(5, 2))),
		shows: func(s *tale) bool {
			return s.every("tanks", func(e *sim.Entity) bool { return westOfTheCliff(e) && standsBy(*e, 19, 4, 4) })
		},
	}.holds(t)
}

func TestAWarpCanLandInsideWalls(t *testing.T) {
	demo{
		ticks: 45, tune: quickCharge, land: []patch{{'#', 28, 7, 34, 13}, {'.', 29, 8, 33, 12}},
		cast: warpTo(31, 10, put("tanks", us, "light_tank", 9, 9, gridOf(2, 2))),
		shows: func(s *tale) bool {
			return s.every("tanks", func(e *sim.Entity) bool { return standsBy(*e, 31, 10, 2) })
		},
	}.holds(t)
}

func TestAWarpedHarvesterStaysAsIfItHadBeenSent(t *testing.T) {
	for order, stays := range map[entry]rules.Tick{tell(0, "truck", "stop"): 300, tell(0, "truck", "hold"): 300, "": 240} {
		demo{
			ticks: 300, tune: quickCharge, land: []patch{{'o', 10, 10, 11, 11}},
			cast: warpTo(30, 10, put("truck", us, "harvester", 10, 10), order),
			shows: func(s *tale) bool {
				return standsBy(s.at(stays, "truck"), 30, 10, 1) && standsBy(s.end("truck"), 30, 10, 1) == (stays == s.Ticks)
			},
		}.holds(t)
	}
}

func TestAMoveEndsExactlyUnlessAnotherMoveFollows(t *testing.T) {
	for _, next := range []string{"hold", "stop", "deploy"} {
		demo{
			ticks: 200,
			cast:  []entry{put("truck", us, "base_truck", 4, 10), tell(0, "truck", "move", toCell(14, 10)), tell(0, "truck", next, queued)},
			shows: func(s *tale) bool { return s.World.Entities()[0].Pos == pointAt(14, 10) },
		}.holds(t)
	}
}

func TestAQueuedDeployKeepsItsPlaceThoughAFriendStandsThere(t *testing.T) {
	demo{
		ticks: 220,
		cast: []entry{
			put("truck", us, "base_truck", 4, 10), put("tank", us, "light_tank", 14, 10),
			tell(0, "truck", "move", toCell(14, 10)), tell(0, "truck", "deploy", queued),
		},
		shows: func(s *tale) bool { return len(s.made("hq")) == 1 && s.made("hq")[0].Pos == pointAt(14, 10) },
	}.holds(t)
}

func TestOrdersWithNoEndGiveWayToAQueuedOne(t *testing.T) {
	for _, endless := range []entry{tell(0, "tank", "hold", queued), tell(0, "tank", "guard", atTag("ward"), queued)} {
		demo{
			ticks: 250,
			cast: []entry{
				put("tank", us, "light_tank", 4, 4), put("ward", us, "power_plant", 14, 4),
				tell(0, "tank", "move", toCell(10, 4)), endless, tell(0, "tank", "move", toCell(10, 16), queued),
			},
			shows: func(s *tale) bool { return standsBy(s.end("tank"), 10, 16, 1) },
		}.holds(t)
	}
}

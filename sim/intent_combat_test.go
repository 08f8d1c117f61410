package sim_test

import (
	"slices"
	"testing"

	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

func TestAnAttackFindsItsTargetUnderFog(t *testing.T) {
	for _, kind := range []string{"ghost_tank", "rocketeer", "artillery", "airship", "crawler"} {
		for _, stance := range []string{"hold_fire", "defensive"} {
			t.Run(kind+" "+stance, func(t *testing.T) {
				demo{
					ticks: 420,
					cast: []entry{
						put("unit", us, kind, 4, 10), put("plant", them, "power_plant", 26, 10, withHP(5)), put("decoy", them, "refinery", 16, 14),
						tell(0, "unit", "stance", inStance(stance)), tell(0, "unit", "attack", atTag("plant")),
					},
					shows: func(s *tale) bool { return s.first(sim.Died, "plant").tick < s.first(sim.Hit, "decoy").tick },
				}.holds(t)
			})
		}
	}
}

func TestAnAttackUnderFogAnswersWhatFiresOnTheWay(t *testing.T) {
	demo{
		ticks: 400,
		cast: []entry{
			put("tank", us, "heavy_tank", 4, 10), put("plant", them, "power_plant", 30, 10, withHP(5)), put("picket", them, "rocketeer", 16, 13, withHP(5)),
			tell(0, "tank", "attack", atTag("plant")),
		},
		shows: func(s *tale) bool {
			return s.first(sim.Died, "picket").tick < s.first(sim.Died, "plant").tick && !s.alive("plant")
		},
	}.holds(t)
}

func TestAnAttackOutlastsAMomentOutOfSight(t *testing.T) {
	demo{
		ticks: 200, tune: sturdy("light_tank"),
		cast: []entry{
			put("gun", us, "artillery", 10, 10), put("foe", them, "light_tank", 20, 10), holdsFire("gun"), holdsFire("foe"),
			tell(0, "gun", "attack", atTag("foe")), tell(0, "foe", "move", toCell(22, 10)), tell(40, "foe", "move", toCell(18, 10)),
		},
		shows: func(s *tale) bool { return s.at(30, "gun").Target == 0 && s.end("gun").FiredAt > 100 },
	}.holds(t)
}

func TestAnAttackerLearnsNothingOfWhatHappensUnderFog(t *testing.T) {
	cast := []entry{put("tank", us, "light_tank", 2, 10), put("plant", them, "power_plant", 40, 10), tell(0, "tank", "attack", atTag("plant"))}
	standing := demo{ticks: 100, cast: cast}.play(t, nil, nil, 0)
	demo{
		ticks: 100, cast: append(cast, tell(20, "plant", "sell")),
		shows: func(s *tale) bool { return s.end("tank") == standing.end("tank") },
	}.holds(t)
}

func TestAnAttackEndsWhereItsTargetWasSeenToFall(t *testing.T) {
	for _, kind := range []string{"artillery", "beam_tank"} {
		demo{
			ticks: 350,
			cast: []entry{
				put("gun", us, kind, 4, 10), put("scout", us, "engineer", 25, 12), put("plant", them, "refinery", 20, 9, withHP(5)),
				put("shed", them, "barracks", 24, 15), tell(0, "gun", "attack", atTag("plant")), tell(0, "gun", "attack", atTag("shed"), queued),
				tell(10, "shed", "sell"),
			},
			shows: func(s *tale) bool {
				return !s.alive("plant") && s.end("gun").Pos == s.at(s.first(sim.Fired, "gun").tick, "gun").Pos
			},
		}.holds(t)
	}
}

func TestArtilleryGetsOutOfItsMinimumRangeWithACliffBehindIt(t *testing.T) {
	for name, order := range map[string]entry{
		"attack":     holdsFire("gun") + tell(0, "gun", "attack", atTag("foe")),
		"force_fire": tell(0, "gun", "force_fire", toCell(8, 10)),
		"idle":       "",
	} {
		for _, foe := range []string{"harvester", "power_plant"} {
			t.Run(name+" "+foe, func(t *testing.T) {
				demo{
					ticks: 150, land: []patch{{'#', 0, 0, 5, 23}},
					cast:  []entry{put("gun", us, "artillery", 6, 10), passive("foe", them, foe, 8, 10), order},
					shows: func(s *tale) bool { return s.hit("foe") && s.walked("gun") < fixed.Int(5) },
				}.holds(t)
			})
		}
	}
}

func TestAnIdleUnitFiresAtWhateverItsTeamSeesInRange(t *testing.T) {
	demo{
		ticks: 100,
		cast:  []entry{put("gun", us, "artillery", 4, 10), passive("foe", them, "heavy_tank", 15, 10)},
		key:   []entry{put("scout", ally, "engineer", 15, 15)},
		shows: func(s *tale) bool { return s.hit("foe") && s.strays("gun") == 0 },
	}.prove(t)
}

func TestNeighboursHelpAVictimThatIsAlreadyFighting(t *testing.T) {
	for _, victim := range []string{"heavy_tank", "gun_turret", "harvester"} {
		demo{
			ticks: 120,
			cast: []entry{
				put("victim", us, victim, 12, 10), put("friends", us, "heavy_tank", 9, 9, gridOf(1, 3)), put("foe", them, "heavy_tank", 17, 10),
			},
			shows: func(s *tale) bool { return s.every("friends", func(e *sim.Entity) bool { return e.FiredAt > 0 }) },
		}.holds(t)
	}
}

func TestAColumnTurnsOnAGunThatShellsItsFlank(t *testing.T) {
	demo{
		ticks: 100, tune: sturdy("beam_tank"),
		cast: []entry{
			put("column", us, "heavy_tank", 10, 12, gridOf(3, 2)), put("gun", them, "beam_tank", 14, 20), put("scout", us, "wall", 13, 21),
			tell(0, "gun", "hold"), tell(0, "column", "attack_move", toCell(44, 12)),
		},
		shows: func(s *tale) bool {
			return s.every("column", func(e *sim.Entity) bool { return e.Target == s.IDs("gun")[0] })
		},
	}.holds(t)
}

func TestNeighboursThatArriveLateHearOfAnUnbrokenAttack(t *testing.T) {
	demo{
		ticks: 200, tune: sturdy("base_truck"),
		cast: []entry{
			put("victim", us, "base_truck", 20, 10), put("foe", them, "eraser", 25, 10), put("friend", us, "rifleman", 10, 10),
			tell(0, "friend", "move", toCell(17, 10)),
		},
		shows: func(s *tale) bool { return s.hit("foe") },
	}.holds(t)
}

func TestADefensiveUnitAnswersAGunThatOutrangesItsLeash(t *testing.T) {
	demo{
		ticks: 450, tune: sturdy("rocketeer"),
		cast:  []entry{put("unit", us, "rocketeer", 10, 10), put("gun", them, "artillery", 21, 10, withHP(5)), put("their scout", them, "wall", 11, 11)},
		key:   []entry{put("scout", us, "wall", 21, 12)},
		shows: func(s *tale) bool { return !s.alive("gun") && standsBy(s.end("unit"), 10, 10, 1) },
	}.prove(t)
}

func TestAHarmlessTargetIsLeftForOneThatFiresBack(t *testing.T) {
	for _, ours := range []string{"gun_turret", "arc_tower", "light_tank"} {
		for _, harmless := range []string{"harvester", "power_plant", "flak_tower"} {
			demo{
				ticks: 130, tune: sturdy(harmless, "heavy_tank"),
				cast: []entry{
					powered(us), put("ours", us, ours, 10, 10), passive("harmless", them, harmless, 10, 12), put("foe", them, "heavy_tank", 20, 10),
					tell(0, "foe", "attack", atTag("ours")),
				},
				shows: func(s *tale) bool { return s.hit("harmless") && s.hit("foe") },
			}.holds(t)
		}
	}
}

func TestAShieldedTargetIsLeftForOneThatIsNot(t *testing.T) {
	for _, ours := range []string{"gun_turret", "light_tank"} {
		demo{
			ticks: 100, tune: quickCharge,
			cast: []entry{
				powered(them), put("dome", them, "shield_dome", 40, 1), put("ours", us, ours, 10, 10),
				passive("near", them, "heavy_tank", 13, 10), passive("far", them, "base_truck", 6, 10),
			},
			key:   []entry{tell(41, "dome", "superweapon", toCell(14, 10))},
			shows: func(s *tale) bool { return s.hit("far") },
		}.prove(t)
	}
}

func TestEscortsSpareWhatAnEngineerIsSentToCapture(t *testing.T) {
	for name, escort := range map[string]entry{
		"idle":        put("escort", us, "heavy_tank", 13, 8, gridOf(1, 4)),
		"ally":        put("escort", ally, "heavy_tank", 13, 8, gridOf(1, 4)),
		"tower":       put("escort", us, "gun_turret", 13, 6, gridOf(3, 1)),
		"attack_move": put("escort", us, "heavy_tank", 8, 8, gridOf(1, 4)) + tell(0, "escort", "attack_move", toCell(24, 14)),
	} {
		t.Run(name, func(t *testing.T) {
			demo{
				ticks: 260,
				cast: []entry{
					put("engineer", us, "engineer", 4, 4), put("lab", them, "tech_lab", 18, 9), escort,
					tell(0, "engineer", "move", toCell(8, 4)), tell(0, "engineer", "capture", atTag("lab"), queued),
				},
				shows: func(s *tale) bool { return !s.hit("lab") && s.end("lab").Owner == us },
			}.holds(t)
		})
	}
}

func TestAnOrderToAttackAPrizeIsStillObeyed(t *testing.T) {
	demo{
		ticks: 40,
		cast: []entry{
			put("engineer", us, "engineer", 4, 4), put("lab", them, "tech_lab", 18, 9), put("tank", us, "heavy_tank", 14, 9),
			tell(0, "engineer", "capture", atTag("lab")),
		},
		key:   []entry{tell(0, "tank", "attack", atTag("lab"))},
		shows: func(s *tale) bool { return s.hit("lab") },
	}.prove(t)
}

func TestBaitCannotLeadAUnitFarFromItsWay(t *testing.T) {
	for _, do := range []string{"attack_move", "patrol"} {
		demo{
			ticks: 650, tune: sturdy("base_truck"),
			cast: []entry{
				put("unit", us, "rifleman", 36, 10), put("bait", them, "base_truck", 32, 10),
				tell(0, "unit", do, toCell(44, 10)), tell(0, "bait", "move", toCell(1, 10)),
			},
			shows: func(s *tale) bool {
				return s.hit("bait") && s.visits(0, "unit", 23, 10) == never && s.visits(0, "unit", 44, 10) < never
			},
		}.holds(t)
	}
}

func TestAGuardLeavesAHarmlessTargetToKeepUpWithItsWard(t *testing.T) {
	demo{
		ticks: 450, tune: sturdy("power_plant"),
		cast: []entry{
			put("guard", us, "light_tank", 4, 10), put("ward", us, "harvester", 6, 10), put("plant", them, "power_plant", 10, 13),
			tell(0, "guard", "guard", atTag("ward")), tell(0, "ward", "move", toCell(40, 10)),
		},
		shows: func(s *tale) bool { return s.hit("plant") && standsBy(s.end("guard"), 40, 10, 4) },
	}.holds(t)
}

// twoTargets returns a tower of the given kind between two enemies that it can hit, and its orders for them.
func twoTargets(tower, foe string, orders ...entry) []entry {
	return append([]entry{
		powered(us), put("tower", us, tower, 10, 10), passive("first", them, foe, 15, 10, withHP(200)), passive("second", them, foe, 10, 5),
		passive("nearest", them, foe, 7, 10), tell(0, "tower", "attack", atTag("first")),
	}, orders...)
}

func TestATowerTakesQueuedTargetsInTurn(t *testing.T) {
	for tower, foe := range map[string]string{"gun_turret": "harvester", "beam_tower": "heavy_tank", "flak_tower": "airship"} {
		demo{
			ticks: 150, cast: twoTargets(tower, foe),
			key:     []entry{tell(1, "tower", "attack", atTag("second"), queued)},
			instead: []entry{tell(1, "tower", "attack", atTag("second"))},
			shows: func(s *tale) bool {
				return s.first(sim.Died, "first").tick < s.first(sim.Hit, "second").tick && s.hit("second") && !s.hit("nearest")
			},
		}.prove(t)
	}
}

func TestStopDropsATowersTargetsUnlessItIsQueued(t *testing.T) {
	demo{
		ticks: 150, cast: twoTargets("gun_turret", "harvester", holdsFire("tower")),
		key:     []entry{tell(1, "tower", "stop", queued)},
		instead: []entry{tell(1, "tower", "stop")},
		shows:   func(s *tale) bool { return !s.alive("first") },
	}.prove(t)
}

func TestATowerSaysThatABuildingIsOutOfItsRange(t *testing.T) {
	demo{
		ticks: 40, drops: []sim.Refusal{sim.Unreachable},
		cast:  twoTargets("gun_turret", "harvester", put("far", them, "power_plant", 18, 10), tell(1, "tower", "attack", atTag("far"))),
		shows: func(s *tale) bool { return s.hit("nearest") },
	}.holds(t)
}

func TestATowerKeepsItsTargetThroughAPowerCut(t *testing.T) {
	demo{
		ticks: 260,
		cast: []entry{
			put("tower", us, "beam_tower", 10, 10), put("plant", us, "power_plant", 30, 10), passive("foe", them, "harvester", 15, 10),
			put("eraser", them, "eraser", 34, 10), holdsFire("tower"), tell(0, "tower", "attack", atTag("foe")), tell(40, "eraser", "stance", inStance("hold_fire")),
		},
		shows: func(s *tale) bool {
			shots := s.all(sim.Fired, "tower")
			return len(shots) > 2 && !slices.ContainsFunc(shots, func(e dated) bool { return e.tick > 20 && e.tick < 55 })
		},
	}.holds(t)
}

func TestForceFireFiresOnceWhateverWasFiredBefore(t *testing.T) {
	for tick := rules.Tick(1); tick < 30; tick++ {
		d := demo{
			ticks: 80,
			cast: []entry{
				put("tank", us, "light_tank", 10, 10), put("plant", them, "refinery", 13, 9), put("mark", sim.Neutral, "oil_derrick", 10, 13),
				tell(tick, "tank", "force_fire", toCell(10, 13)), tell(tick, "tank", "move", toCell(2, 2), queued),
			},
			shows: func(s *tale) bool { return s.count(sim.Hit, "mark") == 1 },
		}
		if story := d.play(t, nil, nil, 0); !d.shows(story) || story.first(sim.Fired, "tank").tick == tick {
			d.holds(t)
		}
	}
}

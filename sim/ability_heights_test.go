package sim_test

import (
	"testing"

	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// plateau is high ground from column 20 east, with a ramp at its southern end.
func plateau() []patch { return []patch{{'^', 20, 0, 47, 23}, {'/', 19, 21, 19, 22}} }

// levelled is the control that takes the high ground away.
func (d demo) levelled(t *testing.T) {
	t.Helper()
	d.holds(t)
	if d.land = nil; d.shows(d.play(t, d.key, nil, 0)) {
		t.Error("it holds on flat ground too")
	}
}

func onTop(e *sim.Entity) bool { return e.Pos.Cell().X >= 20 }

func TestTheWayUpIsByTheRamp(t *testing.T) {
	demo{
		ticks: 500, land: plateau(),
		cast:  []entry{put("tanks", us, "light_tank", 15, 4, gridOf(3, 3)), tell(0, "tanks", "move", toCell(21, 5))},
		shows: func(s *tale) bool { return s.every("tanks", onTop) && s.walked("tanks") > fixed.Int(30) },
	}.levelled(t)
}

func TestNoFormationScatterOrWarpSpillsOverALedge(t *testing.T) {
	below := func(e *sim.Entity) bool { return !onTop(e) }
	for _, order := range []entry{
		tell(0, "squad", "move", toCell(19, 6)),
		tell(0, "squad", "scatter"),
		tell(30, "gate", "superweapon", "from = [17, 12]", toCell(19, 5)),
	} {
		demo{
			ticks: 200, land: plateau(), tune: func(r *rules.Rules) { r.Kind("warp_gate").Super.ChargeTicks = 20 },
			cast:  []entry{powered(us), put("gate", us, "warp_gate", 2, 2), put("squad", us, "light_tank", 15, 10, gridOf(5, 5)), order},
			shows: func(s *tale) bool { return s.every("squad", below) },
		}.levelled(t)
	}
}

func TestNobodyIsPushedOrCrushedAcrossALedge(t *testing.T) {
	demo{
		ticks: 200, land: plateau(),
		cast: []entry{
			put("above", us, "juggernaut", 20, 8), put("below", us, "juggernaut", 19, 2), tell(0, "below", "move", toCell(19, 16)),
		},
		shows: func(s *tale) bool { return s.walked("above") == 0 && standsBy(s.end("below"), 19, 16, 1) },
	}.levelled(t)
}

func TestDoorsAndDocksOpenOnlyOnTheirOwnLevel(t *testing.T) {
	ledge := []patch{{'^', 0, 0, 47, 7}, {'/', 20, 8, 21, 8}}
	t.Run("exit", func(t *testing.T) {
		demo{
			ticks: 200, land: ledge, cast: workshop(),
			shows: func(s *tale) bool { return len(s.made("light_tank")) == 1 && s.made("light_tank")[0].Pos.Cell().Y <= 7 },
		}.levelled(t)
	})
	t.Run("capture", func(t *testing.T) {
		demo{
			ticks: 600, land: ledge,
			cast:  []entry{put("plant", them, "power_plant", 5, 6), put("spy", us, "engineer", 5, 8), tell(0, "spy", "capture", atTag("plant"))},
			shows: func(s *tale) bool { return s.end("plant").Owner == us && s.walked("spy") > fixed.Int(25) },
		}.levelled(t)
	})
	t.Run("dock", func(t *testing.T) {
		demo{
			ticks: 600, land: append(ledge, patch{'o', 6, 9, 6, 9}), tune: func(r *rules.Rules) { r.Kind("harvester").Capacity = 20 },
			cast: []entry{put("dock", us, "refinery", 5, 5), put("truck", us, "harvester", 6, 9)},
			shows: func(s *tale) bool {
				return s.gained() > 0 && s.at(s.first(sim.Delivered, "").tick, "truck").Pos.Cell().Y <= 7
			},
		}.holds(t)
	})
}

func TestABuildingStandsOnOneLevel(t *testing.T) {
	place := func(tick rules.Tick, x, y int32) entry {
		return tell(tick, "hq", "place", ofKind("power_plant"), toCell(x, y))
	}
	demo{
		ticks: 20, land: plateau(), tune: func(r *rules.Rules) { r.Kind("power_plant").BuildTicks = 1 },
		cast:  []entry{put("hq", us, "hq", 14, 17), tell(0, "hq", "produce", ofKind("power_plant")), place(5, 19, 17), place(6, 18, 21), place(7, 20, 17)},
		drops: []sim.Refusal{sim.Obstructed, sim.Obstructed},
		shows: func(s *tale) bool {
			return len(s.made("power_plant")) == 1 && s.made("power_plant")[0].Pos.X == fixed.Int(21)
		},
	}.levelled(t)
}

func TestHighGroundIsHitFromBelowOnlyWithASpotter(t *testing.T) {
	for _, spotter := range []entry{
		passive("eye", us, "airship", 16, 6), put("eye", us, "radar", 10, 6), passive("eye", us, "engineer", 25, 10),
	} {
		demo{
			ticks: 100, land: plateau(),
			cast:  []entry{put("tank", us, "light_tank", 18, 10), passive("foe", them, "base_truck", 21, 10)},
			key:   []entry{spotter},
			shows: func(s *tale) bool { return s.hit("foe") },
		}.prove(t)
	}
}

func TestAircraftOverHighGroundAreSeenFromBelow(t *testing.T) {
	demo{
		ticks: 60, land: plateau(),
		cast:  []entry{put("flak", us, "flak_truck", 18, 10), passive("foe", them, "airship", 22, 10)},
		shows: func(s *tale) bool { return s.hit("foe") },
	}.holds(t)
}

func TestHighGroundSeesAndShootsFurther(t *testing.T) {
	demo{
		ticks: 1, land: plateau(),
		cast:    []entry{put("tank", us, "light_tank", 20, 10), put("foe", them, "base_truck", 10, 10)},
		disable: func(r *rules.Rules) { r.Heights.Sight = 0 },
		shows:   func(s *tale) bool { return s.World.Sees(us, s.Living("foe")[0]) },
	}.prove(t)
	demo{
		ticks: 100, land: plateau(),
		cast: []entry{
			put("tank", us, "light_tank", 22, 10), tell(0, "tank", "hold"),
			passive("below", them, "base_truck", 16, 10, withHP(1)), passive("level", them, "base_truck", 28, 10),
		},
		disable: func(r *rules.Rules) { r.Heights.Range = 0 },
		shows:   func(s *tale) bool { return s.hit("below") && !s.hit("level") },
	}.prove(t)
}

// From the foot of the cliff it would be in range, and could not see.
func TestAnAttackerClimbsToWhatItCannotSeeAndStaysUp(t *testing.T) {
	for _, order := range []entry{tell(0, "tank", "attack", atTag("foe")), tell(0, "tank", "attack_move", toCell(23, 14))} {
		demo{
			ticks: 400, land: plateau(),
			cast: []entry{put("tank", us, "light_tank", 12, 14), passive("foe", them, "base_truck", 20, 15, withHP(100)), order},
			shows: func(s *tale) bool {
				return !s.alive("foe") && s.walked("tank") < fixed.Int(20) && s.first(sim.Fired, "tank").At.X > fixed.Int(19)
			},
		}.levelled(t)
	}
}

func TestClawsDoNotReachUpALedge(t *testing.T) {
	demo{
		ticks: 250, land: plateau(),
		cast: []entry{
			put("crawler", us, "crawler", 19, 8), passive("eye", us, "airship", 16, 6),
			passive("foe", them, "base_truck", 20, 8), tell(0, "crawler", "attack", atTag("foe")),
		},
		shows: func(s *tale) bool { return s.hit("foe") && s.first(sim.Hit, "foe").tick > 60 },
	}.levelled(t)
}

func TestAUnitShotFromUnseenHighGroundDoesNotJustStand(t *testing.T) {
	ambush := []entry{put("tank", us, "heavy_tank", 17, 16), put("foe", them, "light_tank", 21, 16), tell(0, "foe", "hold")}
	t.Run("it falls back", func(t *testing.T) {
		demo{
			ticks: 600, land: plateau(), cast: ambush,
			instead: []entry{tell(0, "tank", "hold")},
			shows:   func(s *tale) bool { return s.alive("tank") && s.count(sim.Hit, "tank") <= 4 && !s.hit("foe") },
		}.prove(t)
	})
	t.Run("an aggressive one storms the height", func(t *testing.T) {
		demo{
			ticks: 600, land: plateau(), cast: ambush,
			key:   []entry{tell(0, "tank", "stance", inStance("aggressive"))},
			shows: func(s *tale) bool { return !s.alive("foe") },
		}.prove(t)
	})
}

func TestCliffsStopDirectFire(t *testing.T) {
	for _, rock := range []byte{'#', '^'} {
		for kind, over := range map[string]bool{"light_tank": false, "rocketeer": false, "gun_turret": false, "artillery": true, "gunship": true} {
			d := demo{
				ticks: 120, land: []patch{{rock, 20, 0, 20, 23}},
				cast:    []entry{put("ours", us, kind, 18, 10), passive("foe", them, "base_truck", 22, 10)},
				disable: func(r *rules.Rules) { r.Heights.CliffsStopFire = false },
				shows:   func(s *tale) bool { return s.hit("foe") == over && s.count(sim.Fired, "ours") > 0 == over },
			}
			if over {
				d.holds(t)
			} else {
				d.prove(t)
			}
		}
	}
	demo{
		ticks: 60, land: []patch{{'#', 20, 0, 20, 23}},
		cast:  []entry{put("flak", us, "flak_truck", 18, 10), passive("foe", them, "airship", 22, 10)},
		shows: func(s *tale) bool { return s.hit("foe") },
	}.holds(t)
}

func TestABlockedAttackerWalksToWhereItCanFire(t *testing.T) {
	for _, order := range []entry{tell(0, "tanks", "attack", atTag("foe")), tell(0, "tanks", "force_fire", toCell(22, 10)), ""} {
		demo{
			ticks: 300, land: []patch{{'#', 20, 8, 20, 12}}, tune: sturdy("base_truck"),
			cast:    []entry{put("tanks", us, "light_tank", 18, 9, gridOf(1, 3)), passive("foe", them, "base_truck", 22, 10), order},
			disable: func(r *rules.Rules) { r.Heights.CliffsStopFire = false },
			shows: func(s *tale) bool {
				for _, shot := range s.all(sim.Fired, "tanks") {
					if !clearOfCliffs(s.World.Map(), shot.At, shot.To) {
						return false
					}
				}
				return s.every("tanks", func(e *sim.Entity) bool { return e.FiredAt > s.Ticks-50 })
			},
		}.prove(t)
	}
}

func clearOfCliffs(m *rules.Map, from, to fixed.Vec) bool {
	for from != to && m.At(from.Cell()) != rules.Cliff {
		from = from.Toward(to, fixed.One/8)
	}
	return from == to
}

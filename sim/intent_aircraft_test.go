package sim_test

import (
	"slices"
	"testing"

	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// airbase returns an airfield and a jet, with a sturdy building for it to bomb that a scout keeps in sight.
func airbase(more ...entry) []entry {
	return slices.Concat(sortie(), []entry{put("field", us, "airfield", 3, 9)}, more)
}

// quickRearm shortens the wait, and keeps the jet's target standing.
func quickRearm(r *rules.Rules) {
	sturdy("power_plant")(r)
	r.Kind("strike_jet").RearmTicks = 120
}

func TestNoOrderDelaysAReload(t *testing.T) {
	loadedAt := func(s *tale) rules.Tick {
		empty := s.first(sim.Fired, "jet").tick
		return empty + rules.Tick(slices.IndexFunc(s.moments[empty:], func(m moment) bool { return m.entities[0].Load > 0 }))
	}
	undisturbed := loadedAt(demo{ticks: 260, tune: quickRearm, cast: airbase()}.play(t, nil, nil, 0))
	for _, order := range [][]string{
		{"attack", atTag("plant")}, {"attack_move", toCell(20, 3)}, {"force_fire", toCell(20, 3)}, {"patrol", toCell(20, 3)},
		{"guard", atTag("scout")}, {"stop"}, {"hold"},
	} {
		t.Run(order[0], func(t *testing.T) {
			demo{
				ticks: 260, tune: quickRearm,
				cast:  airbase(tell(130, "jet", order[0], order[1:]...), tell(170, "jet", order[0], order[1:]...)),
				shows: func(s *tale) bool { return s.at(130, "jet").Altitude == 0 && loadedAt(s) == undisturbed },
			}.holds(t)
		})
	}
}

func TestAMoveOnlyPausesAReload(t *testing.T) {
	demo{
		ticks: 290, tune: quickRearm, cast: airbase(tell(190, "jet", "move", toCell(7, 10))),
		shows: func(s *tale) bool {
			return s.at(190, "jet").Load == 0 && s.visits(190, "jet", 7, 10) < never && s.end("jet").Load == 1
		},
	}.holds(t)
}

func TestAJetForceFiresOnceBeforeAQueuedOrder(t *testing.T) {
	demo{
		ticks: 450, tune: quickRearm,
		cast: airbase(tell(0, "jet", "force_fire", toCell(24, 10))),
		key:  []entry{tell(0, "jet", "move", toCell(12, 20), queued)},
		shows: func(s *tale) bool {
			return s.count(sim.Fired, "jet") == 1 && s.visits(0, "jet", 12, 20) < 120 && s.end("jet").Load == 1
		},
	}.prove(t)
}

func TestAJetWithNoAirfieldGoesOnToItsNextOrder(t *testing.T) {
	for _, first := range []entry{
		tell(0, "jet", "attack", atTag("plant")), tell(0, "jet", "attack_move", toCell(30, 10)), tell(0, "jet", "patrol", toCell(30, 10)),
	} {
		demo{
			ticks: 220, tune: quickRearm, cast: append(sortie(), first, tell(0, "jet", "move", toCell(3, 3), queued)),
			shows: func(s *tale) bool { return s.hit("plant") && standsBy(s.end("jet"), 3, 3, 1) },
		}.holds(t)
	}
}

func TestAnEmptyJetWithNoAirfieldSaysWhyItCannotAttack(t *testing.T) {
	demo{
		ticks: 110, tune: quickRearm, cast: append(sortie(), tell(100, "jet", "attack", atTag("plant"))),
		drops: []sim.Refusal{sim.NoAmmo},
		shows: func(s *tale) bool { return s.World.Idle(s.Living("jet")[0]) },
	}.holds(t)
}

func TestAJetOnHoldComesBackFromRearming(t *testing.T) {
	demo{
		ticks: 330, tune: quickRearm,
		cast: []entry{
			put("jet", us, "strike_jet", 20, 10), put("field", us, "airfield", 3, 9), put("plant", them, "power_plant", 22, 10, withHP(1)),
			tell(0, "jet", "hold"),
		},
		shows: func(s *tale) bool { return s.strays("jet") > fixed.Int(10) && standsBy(s.end("jet"), 20, 10, 1) },
	}.holds(t)
}

func TestAJetReturnsThroughFogToItsOwnTarget(t *testing.T) {
	demo{
		ticks: 420, tune: quickRearm,
		cast: []entry{
			put("jet", us, "strike_jet", 33, 10), put("field", us, "airfield", 1, 9), put("lab", them, "tech_lab", 40, 10),
			put("decoy", them, "refinery", 20, 12), tell(0, "jet", "attack", atTag("lab")),
		},
		shows: func(s *tale) bool { return !s.alive("lab") && !s.hit("decoy") },
	}.holds(t)
}

func TestJetsSpendOneBombOnWhatOneKills(t *testing.T) {
	guns := []entry{
		passive("guns", them, "artillery", 24, 10), put("guns", them, "artillery", 27, 7), put("guns", them, "artillery", 27, 13),
		put("jets", us, "strike_jet", 4, 10, gridOf(2, 2)), put("scout", us, "engineer", 24, 14),
	}
	demo{
		ticks: 150, cast: append(guns, tell(0, "jets", "attack_move", toCell(36, 10))),
		shows: func(s *tale) bool { return !s.alive("guns") && s.count(sim.Fired, "jets") == 3 },
	}.holds(t)
	demo{
		ticks: 60, cast: slices.Concat(guns[:1], guns[3:], []entry{tell(0, "jets", "attack", atTag("guns"))}),
		shows: func(s *tale) bool { return !s.alive("guns") && s.count(sim.Fired, "jets") == 1 },
	}.holds(t)
}

func TestAJetKeepsItsBombWhileItsTargetIsShielded(t *testing.T) {
	demo{
		ticks: 220, tune: func(r *rules.Rules) { quickCharge(r); r.Kind("shield_dome").Super.Ticks = 120 },
		cast: []entry{
			powered(them), put("dome", them, "shield_dome", 40, 1), passive("tank", them, "heavy_tank", 16, 10), put("jet", us, "strike_jet", 4, 10),
			tell(41, "dome", "superweapon", toCell(16, 10)), tell(42, "jet", "attack", atTag("tank")),
		},
		shows: func(s *tale) bool { return s.hit("tank") },
	}.holds(t)
}

package sim_test

import (
	"testing"

	"ironstep/sim"
	"ironstep/sim/fixed"
)

// lure returns a tank of ours, and an enemy truck that drives off from within its range.
func lure() []entry {
	return []entry{put("tank", us, "light_tank", 5, 10), put("truck", them, "base_truck", 8, 10), tell(40, "truck", "move", toCell(38, 10))}
}

func TestOrderHoldFiresWithoutChasing(t *testing.T) {
	demo{
		ticks: 300, tune: sturdy("base_truck"), cast: lure(),
		key:   []entry{tell(0, "tank", "hold")},
		shows: func(s *tale) bool { return s.hit("truck") && s.strays("tank") == 0 },
	}.prove(t)
}

func TestStanceDefensiveChasesALittleAndGoesBack(t *testing.T) {
	demo{
		ticks: 600, tune: sturdy("base_truck"),
		cast: append(lure(), tell(0, "tank", "stance", inStance("aggressive"))),
		key:  []entry{tell(1, "tank", "stance", inStance("defensive"))},
		shows: func(s *tale) bool {
			return s.strays("tank") > fixed.One && s.strays("tank") < fixed.Int(10) && standsBy(s.end("tank"), 5, 10, 1)
		},
	}.prove(t)
}

func TestStanceAggressiveChasesToTheEnd(t *testing.T) {
	demo{
		ticks: 700, tune: sturdy("base_truck"), cast: lure(),
		key:   []entry{tell(0, "tank", "stance", inStance("aggressive"))},
		shows: func(s *tale) bool { return standsBy(s.end("tank"), 38, 10, 8) },
	}.prove(t)
}

func TestStanceHoldFireWaitsForAnOrder(t *testing.T) {
	for _, kind := range []string{"light_tank", "gun_turret"} {
		demo{
			ticks: 200, tune: sturdy(kind, "rifleman"),
			cast: []entry{put("ours", us, kind, 5, 10), put("foe", them, "rifleman", 8, 10), tell(120, "ours", "attack", atTag("foe"))},
			key:  []entry{holdsFire("ours")},
			shows: func(s *tale) bool {
				return s.first(sim.Hit, "ours").tick < 120 && s.first(sim.Fired, "ours").tick > 120 && s.hit("foe")
			},
		}.prove(t)
	}
}

func TestOrderGuardFollowsAndDefendsAFriend(t *testing.T) {
	demo{
		ticks: 600,
		cast: []entry{
			put("tank", us, "light_tank", 2, 4), put("truck", ally, "base_truck", 4, 4), put("foe", them, "rifleman", 30, 16),
			tell(0, "truck", "move", toCell(27, 16)),
		},
		key:   []entry{tell(0, "tank", "guard", atTag("truck"))},
		shows: func(s *tale) bool { return s.hit("foe") && standsBy(s.end("tank"), 27, 16, 5) },
	}.prove(t)
}

func TestOrderGuardReturnsToItsPlace(t *testing.T) {
	demo{
		ticks: 700, tune: sturdy("base_truck"),
		cast:    append(lure(), tell(0, "tank", "stance", inStance("aggressive"))),
		key:     []entry{tell(0, "tank", "guard", toCell(6, 12))},
		instead: []entry{tell(0, "tank", "move", toCell(6, 12))},
		shows:   func(s *tale) bool { return s.hit("truck") && standsBy(s.end("tank"), 6, 12, 1) },
	}.prove(t)
}

func TestOrderGuardGivesWayToAQueuedOrder(t *testing.T) {
	demo{
		ticks: 300,
		cast:  []entry{put("tank", us, "light_tank", 5, 4), tell(0, "tank", "guard", toCell(5, 12))},
		key:   []entry{tell(1, "tank", "move", toCell(16, 12), "queued = true")},
		shows: func(s *tale) bool { return s.visits(s.visits(0, "tank", 5, 12), "tank", 16, 12) < never },
	}.prove(t)
}

func TestOrderPatrolGoesToAndFroAndFights(t *testing.T) {
	demo{
		ticks:   700,
		cast:    []entry{put("tank", us, "light_tank", 3, 10), put("plant", them, "power_plant", 14, 13, "hp = 1")},
		key:     []entry{tell(0, "tank", "patrol", toCell(16, 10))},
		instead: []entry{tell(0, "tank", "attack_move", toCell(16, 10))},
		shows: func(s *tale) bool {
			back := s.visits(s.visits(0, "tank", 16, 10), "tank", 3, 10)
			return !s.alive("plant") && s.visits(back, "tank", 16, 10) < never
		},
	}.prove(t)
}

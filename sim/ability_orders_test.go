package sim_test

import (
	"slices"
	"testing"

	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

func TestOrderMove(t *testing.T) {
	demo{
		ticks: 300,
		cast:  []entry{put("tank", us, "light_tank", 2, 2)},
		key:   []entry{tell(0, "tank", "move", toCell(20, 12))},
		shows: func(s *tale) bool { return standsBy(s.end("tank"), 20, 12, 1) && s.World.Idle(s.Living("tank")[0]) },
	}.prove(t)
}

func TestOrderMoveSpreadsAlongALine(t *testing.T) {
	demo{
		ticks:   400,
		cast:    []entry{put("tanks", us, "light_tank", 2, 10, gridOf(2, 3))},
		key:     []entry{tell(0, "tanks", "move", "from = [20, 4]", toCell(20, 19))},
		instead: []entry{tell(0, "tanks", "move", toCell(20, 19))},
		shows: func(s *tale) bool {
			for y := int32(4); y <= 19; y += 3 {
				if !slices.ContainsFunc(s.Living("tanks"), func(e *sim.Entity) bool { return standsBy(*e, 20, y, 1) }) {
					return false
				}
			}
			return true
		},
	}.prove(t)
}

func TestOrderMoveKeepsFastAndSlowTogether(t *testing.T) {
	demo{
		ticks: 500,
		key: []entry{
			put("group", us, "flak_truck", 3, 9), put("group", us, "heavy_tank", 3, 11), tell(0, "group", "move", toCell(35, 10)),
		},
		instead: []entry{
			put("fast", us, "flak_truck", 3, 9), put("slow", us, "heavy_tank", 3, 11),
			tell(0, "fast", "move", toCell(35, 9)), tell(0, "slow", "move", toCell(35, 11)),
		},
		shows: func(s *tale) bool {
			apart := func(m moment) bool { return !m.entities[0].Pos.Within(m.entities[1].Pos, fixed.Int(4)) }
			return !slices.ContainsFunc(s.moments, apart) && standsBy(s.World.Entities()[1], 35, 10, 2)
		},
	}.prove(t)
}

func TestOrderAttackTakesTheChosenTarget(t *testing.T) {
	demo{
		ticks: 150,
		tune:  sturdy("base_truck"),
		cast:  []entry{put("tank", us, "light_tank", 10, 10), put("near", them, "base_truck", 12, 10), put("far", them, "base_truck", 10, 16)},
		key:   []entry{tell(0, "tank", "attack", atTag("far"))},
		shows: func(s *tale) bool { return s.hit("far") && !s.hit("near") },
	}.prove(t)
}

func TestOrderAttackFansIntoAnArc(t *testing.T) {
	reach := demoRules(t).Kind("light_tank").Weapons[0].Range
	demo{
		ticks: 500,
		tune:  sturdy("base_truck"),
		cast: []entry{
			put("tanks", us, "light_tank", 3, 11, gridOf(6, 2)), put("truck", them, "base_truck", 26, 12),
			put("scout", us, "engineer", 29, 12),
		},
		key:     []entry{tell(0, "tanks", "attack", atTag("truck"))},
		instead: []entry{tell(0, "tanks", "move", toCell(23, 12))},
		shows: func(s *tale) bool {
			return !slices.ContainsFunc(s.Living("tanks"), func(e *sim.Entity) bool {
				return e.FiredAt < s.Ticks-100 || e.Pos.Within(s.end("truck").Pos, reach/2)
			})
		},
	}.prove(t)
}

func TestOrderAttackOnTheUnseenGoesToWhereItWasSeen(t *testing.T) {
	demo{
		ticks: 500,
		cast: []entry{
			put("tank", us, "light_tank", 2, 3), put("truck", them, "base_truck", 40, 20),
			tell(0, "tank", "attack", atTag("truck"), toCell(30, 3)),
		},
		instead: []entry{put("scout", us, "engineer", 42, 20)},
		shows:   func(s *tale) bool { return standsBy(s.end("tank"), 30, 3, 1) && !s.hit("truck") },
	}.prove(t)
}

func TestAlliesShareSight(t *testing.T) {
	demo{
		ticks: 400,
		cast: []entry{
			put("tank", us, "light_tank", 12, 3), put("truck", them, "base_truck", 30, 20),
			tell(0, "tank", "attack", atTag("truck"), toCell(14, 3)),
		},
		key:   []entry{put("scout", ally, "engineer", 33, 20)},
		shows: func(s *tale) bool { return s.hit("truck") },
	}.prove(t)
}

func TestOrderAttackMoveFightsAndGoesOn(t *testing.T) {
	demo{
		ticks:   1200,
		cast:    []entry{put("tank", us, "light_tank", 2, 10), put("plant", them, "power_plant", 16, 13, "hp = 250")},
		key:     []entry{tell(0, "tank", "attack_move", toCell(36, 10))},
		instead: []entry{tell(0, "tank", "move", toCell(36, 10))},
		shows:   func(s *tale) bool { return !s.alive("plant") && standsBy(s.end("tank"), 36, 10, 1) },
	}.prove(t)
}

func TestOrderAttackMoveBringsThoseBehindIntoTheFight(t *testing.T) {
	for _, kind := range []string{"artillery", "juggernaut"} {
		demo{
			ticks: 700,
			tune:  func(r *rules.Rules) { sturdy("factory")(r); weaponOf(r, kind).Damage = 1 },
			cast:  []entry{put("group", us, kind, 5, 10, gridOf(4, 3)), put("factory", them, "factory", 26, 12)},
			key:   []entry{tell(0, "group", "attack_move", toCell(30, 12))},
			shows: func(s *tale) bool {
				return !slices.ContainsFunc(s.Living("group"), func(e *sim.Entity) bool { return e.FiredAt == 0 })
			},
		}.prove(t)
	}
}

func TestOrderAttackMoveBreaksThroughWalls(t *testing.T) {
	demo{
		ticks:   500,
		land:    []patch{{'#', 14, 0, 14, 9}, {'#', 14, 12, 14, 23}},
		cast:    []entry{put("tank", us, "heavy_tank", 8, 10), put("walls", them, "wall", 14, 10, gridOf(1, 2), "hp = 100")},
		key:     []entry{tell(0, "tank", "attack_move", toCell(20, 10))},
		instead: []entry{tell(0, "tank", "move", toCell(20, 10))},
		shows:   func(s *tale) bool { return standsBy(s.end("tank"), 20, 10, 1) },
	}.prove(t)
}

func TestOrderForceFireHitsWhatNobodySees(t *testing.T) {
	demo{
		ticks: 300,
		cast:  []entry{put("gun", us, "artillery", 5, 10), put("ghost", them, "ghost_tank", 13, 10), holdsFire("ghost")},
		key:   []entry{tell(0, "gun", "force_fire", toCell(13, 10))},
		shows: func(s *tale) bool { return s.hit("ghost") && s.count(sim.Fired, "gun") > 1 },
	}.prove(t)
}

func TestOrderStopDropsEveryTask(t *testing.T) {
	demo{
		ticks: 200,
		cast: []entry{
			put("tank", us, "light_tank", 2, 2), tell(0, "tank", "move", toCell(30, 2)), tell(0, "tank", "move", toCell(30, 20), "queued = true"),
		},
		key: []entry{tell(40, "tank", "stop")},
		shows: func(s *tale) bool {
			return s.strays("tank") > 0 && s.end("tank").Pos.Within(s.at(40, "tank").Pos, fixed.Half)
		},
	}.prove(t)
}

func TestOrderScatter(t *testing.T) {
	demo{
		ticks: 100,
		cast:  []entry{put("squad", us, "rifleman", 20, 10, gridOf(2, 2))},
		key:   []entry{tell(0, "squad", "scatter")},
		shows: func(s *tale) bool {
			middle := fixed.Cell{X: 21, Y: 11}.Corner()
			return !slices.ContainsFunc(s.Living("squad"), func(e *sim.Entity) bool { return e.Pos.Within(middle, fixed.Int(2)) })
		},
	}.prove(t)
}

func TestOrderHarvestPicksTheField(t *testing.T) {
	demo{
		ticks: 400,
		land:  []patch{{'o', 6, 9, 8, 11}, {'o', 18, 9, 20, 11}},
		cast:  []entry{put("dock", us, "refinery", 1, 1), put("harvester", us, "harvester", 5, 6)},
		key:   []entry{tell(0, "harvester", "harvest", toCell(19, 10))},
		shows: func(s *tale) bool { return s.end("harvester").Load > 0 && standsBy(s.end("harvester"), 19, 10, 2) },
	}.prove(t)
}

func TestOrderHarvestPicksTheDock(t *testing.T) {
	demo{
		ticks: 800,
		land:  []patch{{'o', 6, 9, 8, 11}},
		cast:  []entry{put("near", us, "refinery", 2, 5), put("far", us, "refinery", 18, 9), put("harvester", us, "harvester", 7, 10)},
		key:   []entry{tell(60, "harvester", "harvest", atTag("far"))},
		shows: func(s *tale) bool { return s.first(sim.Delivered, "far").Amount > 0 },
	}.prove(t)
}

// Each order is given behind a move to a waypoint, which its control therefore never reaches.
func TestAnyOrderCanBeQueued(t *testing.T) {
	hits := func(s *tale) bool {
		return s.first(sim.Hit, "plant").tick > s.visits(0, "unit", 3, 16) && s.hit("plant")
	}
	arrives := func(s *tale) bool { return s.visits(s.visits(0, "unit", 3, 16), "unit", 16, 4) < never }
	doing := func(v sim.Verb) func(*tale) bool {
		return func(s *tale) bool { return s.end("unit").Task.Verb == v && standsBy(s.end("unit"), 3, 16, 1) }
	}
	for _, c := range []struct {
		do, kind, with string
		done           func(*tale) bool
	}{
		{"move", "light_tank", toCell(16, 4), arrives},
		{"attack_move", "light_tank", toCell(16, 4), arrives},
		{"patrol", "light_tank", toCell(16, 4), arrives},
		{"guard", "light_tank", toCell(16, 4), arrives},
		{"attack", "light_tank", atTag("plant"), hits},
		{"force_fire", "light_tank", toCell(22, 16), hits},
		{"stop", "light_tank", "", doing(sim.NoVerb)},
		{"hold", "light_tank", "", doing(sim.Hold)},
		{"scatter", "light_tank", "", func(s *tale) bool { return !standsBy(s.end("unit"), 3, 16, 1) }},
		{"harvest", "harvester", toCell(12, 21), func(s *tale) bool { return s.end("unit").Load > 0 }},
		{"capture", "engineer", atTag("plant"), func(s *tale) bool { return s.end("plant").Owner == us }},
		{"deploy", "base_truck", "", func(s *tale) bool { return len(s.made("hq")) == 1 }},
	} {
		t.Run(c.do, func(t *testing.T) {
			demo{
				ticks: 550, tune: sturdy("power_plant"),
				land: []patch{{'o', 12, 21, 13, 22}},
				cast: []entry{
					put("unit", us, c.kind, 3, 6), put("plant", them, "power_plant", 22, 16), put("scout", us, "engineer", 26, 17),
					tell(0, "unit", "move", toCell(3, 16)),
				},
				key:     []entry{tell(1, "unit", c.do, c.with, "queued = true")},
				instead: []entry{tell(1, "unit", c.do, c.with)},
				shows:   func(s *tale) bool { return s.visits(0, "unit", 3, 16) < never && c.done(s) },
			}.prove(t)
		})
	}
}

func TestOrdersForAnothersUnitsAreDropped(t *testing.T) {
	demo{
		ticks:   40,
		cast:    []entry{put("tank", us, "light_tank", 2, 2)},
		key:     []entry{tell(0, "tank", "move", toCell(20, 2), "player = 2")},
		instead: []entry{tell(0, "tank", "move", toCell(20, 2), "player = 0")},
		drops:   []sim.Refusal{sim.NotYours},
		shows:   func(s *tale) bool { return s.strays("tank") == 0 },
	}.prove(t)
}

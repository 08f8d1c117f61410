package sim_test

import (
	"slices"
	"testing"

	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

func (s *tale) status(tag string) sim.Status { return s.World.Status(s.Living(tag)[0]) }

// firedIn counts a tag's shots in a span of ticks.
func (s *tale) firedIn(tag string, from, to rules.Tick) int {
	return len(slices.DeleteFunc(s.all(sim.Fired, tag), func(e dated) bool { return e.tick < from || e.tick > to }))
}

func TestDiggingInTakesTimeAndThenProtects(t *testing.T) {
	setUp := stockRules().Kind("rifleman").Ability.Ticks
	demo{
		ticks: 150, tune: sturdy("rifleman", "light_tank"),
		cast: []entry{put("man", us, "rifleman", 10, 10), put("tank", them, "light_tank", 14, 10), tell(0, "tank", "hold")},
		key:  []entry{tell(0, "man", "ability")},
		shows: func(s *tale) bool {
			hits := s.all(sim.Hit, "man")
			return hits[0].Amount == 16 && hits[len(hits)-1].Amount == 9 &&
				s.firedIn("man", 0, setUp) == 0 && s.firedIn("man", setUp, s.Ticks) > 0
		},
	}.prove(t)
}

func TestABracedUnitReachesFurtherAndNeverChases(t *testing.T) {
	demo{
		ticks: 200, tune: sturdy("base_truck"),
		cast: []entry{
			put("tanks", us, "beam_tank", 10, 9, gridOf(1, 3)), passive("eye", us, "engineer", 17, 12), passive("truck", them, "base_truck", 19, 10),
			holdsFire("tanks"), tell(60, "tanks", "attack", atTag("truck")),
		},
		key:   []entry{tell(0, "tanks", "ability")},
		shows: func(s *tale) bool { return s.count(sim.Hit, "truck") >= 6 && s.walked("tanks") < fixed.Half },
	}.prove(t)
}

func TestAnEntrenchedUnitGetsUpWhenToldAndThenMustWait(t *testing.T) {
	for name, order := range map[string]entry{"move": tell(60, "man", "move", toCell(12, 10)), "again": tell(60, "man", "ability")} {
		t.Run(name, func(t *testing.T) {
			demo{
				ticks: 120, key: []entry{order, tell(70, "man", "ability")}, drops: []sim.Refusal{sim.NotReady},
				cast:  []entry{put("man", us, "rifleman", 10, 10), tell(0, "man", "ability")},
				shows: func(s *tale) bool { return !s.status("man").Active && s.status("man").AbilityLeft > 0 },
			}.prove(t)
		})
	}
}

func TestABoostKeepsTheUnitsOrdersAndRunsOut(t *testing.T) {
	demo{
		ticks: 140,
		cast:  []entry{put("drone", them, "crawler", 2, 10), tell(0, "drone", "move", toCell(45, 10))},
		key:   []entry{tell(1, "drone", "ability"), tell(130, "drone", "ability")},
		drops: []sim.Refusal{sim.NotReady},
		shows: func(s *tale) bool { return s.visits(0, "drone", 45, 10) < 120 && !s.status("drone").Active },
	}.prove(t)
}

func TestABlinkCrossesWaterButNeverLandsInIt(t *testing.T) {
	demo{
		ticks: 5, land: []patch{{'~', 12, 0, 14, 23}, {'~', 17, 12, 24, 23}},
		cast: []entry{put("group", us, "eraser", 10, 4, gridOf(1, 3)), put("short", us, "eraser", 11, 18)},
		key:  []entry{tell(0, "group", "ability", toCell(40, 5)), tell(0, "short", "ability", toCell(40, 18))},
		shows: func(s *tale) bool {
			return s.every("group", func(e *sim.Entity) bool { return e.Pos.Cell().X == 17 }) && s.end("short").Pos.Cell().X == 16 &&
				s.Living("group")[0].Pos.Dist(s.Living("group")[2].Pos) > fixed.One
		},
	}.prove(t)
}

func TestAQueuedAbilityWaitsForItsTurnAndItsCooldown(t *testing.T) {
	cooldown := stockRules().Kind("eraser").Ability.Cooldown
	demo{
		ticks: cooldown + 60,
		cast:  []entry{put("man", us, "eraser", 10, 10), tell(0, "man", "ability", toCell(16, 10)), tell(0, "man", "move", toCell(18, 10), queued)},
		key:   []entry{tell(0, "man", "ability", toCell(24, 10), queued), tell(0, "man", "move", toCell(24, 13), queued)},
		shows: func(s *tale) bool {
			uses := s.all(sim.AbilityUsed, "man")
			return len(uses) == 2 && uses[1].tick-uses[0].tick == cooldown && uses[1].At.Cell().X == 18 && standsBy(s.end("man"), 24, 13, 1)
		},
	}.prove(t)
}

func TestSmokeHidesUnitsUntilTheyFireOrItClears(t *testing.T) {
	lasts := stockRules().Kind("juggernaut").Ability.Ticks
	d := demo{
		ticks: lasts + 60, tune: sturdy("heavy_tank", "light_tank"),
		cast: []entry{passive("big", them, "juggernaut", 26, 10), passive("tank", them, "heavy_tank", 20, 10), put("gun", us, "light_tank", 16, 10), tell(0, "gun", "hold")},
		key:  []entry{tell(20, "big", "ability", atTag("tank"))},
		shows: func(s *tale) bool {
			return s.firedIn("gun", 0, 21) > 0 && s.firedIn("gun", 23, 20+lasts) == 0 && s.firedIn("gun", 20+lasts, s.Ticks) > 0
		},
	}
	d.prove(t)
	d.cast, d.key = append(d.cast, d.key...), []entry{tell(100, "tank", "stance", inStance("defensive"))}
	d.shows = func(s *tale) bool { return s.firedIn("gun", 100, lasts) > 0 }
	d.prove(t)
}

func TestAPulseStopsEnemyVehiclesForAWhile(t *testing.T) {
	lasts := stockRules().Kind("arc_tank").Ability.Ticks
	demo{
		ticks: lasts + 50, tune: sturdy("arc_tank"),
		cast: []entry{
			passive("arc", them, "arc_tank", 20, 10), put("tank", us, "light_tank", 16, 10), put("man", us, "rifleman", 16, 11),
			passive("friend", them, "base_truck", 15, 9), tell(0, "tank", "attack", atTag("arc")),
		},
		key: []entry{tell(0, "arc", "ability", toCell(16, 10))},
		shows: func(s *tale) bool {
			return s.count(sim.Disabled, "") == 1 && s.firedIn("tank", 2, lasts) == 0 && s.firedIn("tank", lasts, s.Ticks) > 0 &&
				s.firedIn("man", 2, lasts) > 0
		},
	}.prove(t)
}

func TestABlackoutCutsAPlantsPower(t *testing.T) {
	demo{
		ticks: 100,
		cast:  []entry{put("plant", them, "power_plant", 24, 10), put("radar", them, "radar", 40, 2), passive("ghost", us, "ghost_tank", 10, 10)},
		key:   []entry{tell(0, "ghost", "ability", toCell(24, 10))},
		shows: func(s *tale) bool { return s.status("radar").Unpowered && standsBy(s.end("ghost"), 18, 10, 1) },
	}.prove(t)
}

func TestAGroupThrowsOneAtATimeTheNearestFirst(t *testing.T) {
	demo{
		ticks: 10,
		cast:  []entry{passive("arcs", them, "arc_tank", 20, 10, gridOf(4, 1))},
		key:   []entry{tell(1, "arcs", "ability", toCell(24, 10)), tell(1, "arcs", "ability", toCell(25, 10))},
		shows: func(s *tale) bool {
			uses := s.all(sim.AbilityUsed, "")
			return len(uses) == 2 && uses[0].Entity == s.IDs("arcs")[2] && uses[1].Entity == s.IDs("arcs")[3]
		},
	}.prove(t)
}

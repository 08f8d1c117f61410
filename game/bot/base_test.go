package bot_test

import (
	"slices"
	"testing"

	"ironstep/game/bot"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// settled returns a fixture on which seat 0 has a working base, and seat 1 a lone hq.
func settled(t *testing.T, faction string, credits rules.Credits) *fixture {
	s := newFixture(t, faction)
	s.Seats[0].Credits = credits
	s.put(0, 11, 31, "hq", "factory")
	s.put(0, 7, 30, "refinery")
	s.put(0, 12, 19, "power_plant", "power_plant", "barracks")
	s.put(0, 6, 34, "harvester", "harvester")
	s.put(1, 83, 31, "hq")
	return s
}

func TestKeepsPowerUpAndLanesOpenWhileItGrows(t *testing.T) {
	s := newFixture(t, "foundry")
	s.Seats[0].Credits = 40_000
	s.put(0, 11, 31, "hq")
	s.begin(bot.Brutal)
	s.expect("a superweapon", 10*minute, func() bool {
		if s.happens(sim.LowPower)() {
			t.Fatalf("power ran short at tick %d", s.World.Tick())
		}
		return s.owns(0, "shield_dome")()
	})
	entities := s.view(0).Entities
	for i, a := range entities {
		for _, b := range entities[:i] {
			if sim.ExtendsBase(a.Kind) && sim.ExtendsBase(b.Kind) && a.Footprint().Grow(1).Overlaps(b.Footprint()) {
				t.Errorf("%s at %v touches %s at %v", a.Kind.ID, a.Pos.Cell(), b.Kind.ID, b.Pos.Cell())
			}
		}
	}
}

func TestExpandsToANewField(t *testing.T) {
	for name, x := range map[string]int32{"by a chain of buildings": 30, "by truck": 48} {
		t.Run(name, func(t *testing.T) {
			s := settled(t, "meridian", 12_000)
			s.paint(rules.Ore, x, 44, 7, 7)
			s.begin(bot.Hard)
			heart := fixed.Cell{X: x + 3, Y: 47}.Centre()
			s.expect("a refinery at the far field", 8*minute, func() bool {
				return slices.ContainsFunc(s.all(0, "refinery"), func(e sim.Entity) bool { return e.Pos.Within(heart, 11*fixed.One) })
			})
		})
	}
}

func TestCapturesADerrickThatOnlyTheMapShows(t *testing.T) {
	s := settled(t, "meridian", 6000)
	s.Map.Neutrals = []rules.Neutral{{Kind: "oil_derrick", At: fixed.Cell{X: 30, Y: 55}}}
	s.begin(bot.Hard).expect("a captured derrick", 5*minute, s.owns(0, "oil_derrick"))
}

func TestRebuildsFromATruck(t *testing.T) {
	s := newFixture(t, "foundry")
	s.Seats[0].Credits = 5000
	s.put(0, 12, 32, "base_truck")
	s.begin(bot.Normal).expect("a harvester", 2*minute, s.owns(0, "harvester"))
}

func TestSellsABuildingToAffordAHarvester(t *testing.T) {
	s := newFixture(t, "foundry")
	s.put(0, 11, 31, "hq", "factory")
	s.put(0, 7, 30, "refinery")
	s.put(0, 16, 19, "power_plant", "power_plant", "radar", "tech_lab")
	s.begin(bot.Hard).expect("a harvester", 2*minute, s.owns(0, "harvester"))
}

func TestGivesUpOnlyWithNoWayBack(t *testing.T) {
	for kind, want := range map[string]bool{"harvester": true, "engineer": false, "rifleman": false, "barracks": false} {
		s := newFixture(t, "foundry")
		s.put(0, 11, 31, "refinery", kind)
		s.begin(bot.Hard).play(5 * second)
		if got := slices.ContainsFunc(s.orders, func(o sim.Order) bool { return o.Verb == sim.Surrender }); got != want {
			t.Errorf("with a refinery and a %s, surrenders = %v", kind, got)
		}
	}
}

func TestRepairs(t *testing.T) {
	s := settled(t, "foundry", 3000)
	s.Spawns[0].HP = 1000
	s.begin(bot.Hard).expect("a mended hq", minute, func() bool { return s.World.Entity(1).HP > 1300 })
}

func TestUndoesWhatAHumanLeft(t *testing.T) {
	s := settled(t, "meridian", 4000)
	tank := s.put(0, 20, 32, "light_tank")
	kind := func(id string) rules.KindID { return s.Rules.Kind(id).Index }
	s.begin(bot.Hard).inject(
		sim.Order{Verb: sim.Produce, Kind: kind("engineer"), Count: 200},
		sim.Order{Verb: sim.Produce, Kind: kind("heavy_tank"), Count: 1},
		sim.Order{Verb: sim.Repeat, Kind: kind("heavy_tank"), Count: 1},
		sim.Order{Verb: sim.Pause, Kind: kind("heavy_tank")},
		sim.Order{Verb: sim.SetStance, Units: []sim.ID{tank}, Stance: sim.HoldFire},
	)
	s.play(15 * second)
	queue := s.World.Players()[0].Queues[rules.VehicleQueue]
	if queue.Paused() || queue.Repeats() || s.World.Entity(tank).Stance == sim.HoldFire || s.owns(0, "engineer")() {
		t.Errorf("paused %v, repeats %v, stance %v, %d engineers",
			queue.Paused(), queue.Repeats(), s.World.Entity(tank).Stance, len(s.all(0, "engineer")))
	}
}

func TestCountersWhatItHasSeen(t *testing.T) {
	// An enemy on an island in plain sight: it can be seen, and neither side can fight.
	share := func(enemy string, n int, counters ...string) (percent int) {
		s := settled(t, "meridian", 30_000)
		s.Rules.Kind("interceptor").Queue, s.Rules.Kind("shipyard").Queue = rules.NoQueue, rules.NoQueue
		s.put(0, 30, 4, "radar")
		s.paint(rules.Water, 32, 0, 22, 20)
		s.paint(rules.Ground, 43, 0, 1, 10)
		s.put(1, 43, 0, many(n, enemy)...)
		s.begin(bot.Hard).play(4 * minute)
		var all, chosen int
		for _, o := range s.orders {
			if k := &s.Rules.Kinds[o.Kind]; o.Verb == sim.Produce && k.Class != rules.Building && len(k.Weapons) > 0 {
				cost := int(k.Cost) * int(o.Count)
				if all += cost; slices.Contains(counters, k.ID) {
					chosen += cost
				}
			}
		}
		return 100 * chosen / all
	}
	if air, tanks := share("airship", 6, "flak_truck"), share("heavy_tank", 10, "flak_truck"); air < tanks+20 {
		t.Errorf("flak trucks are %d%% of the army against airships, and %d%% against tanks", air, tanks)
	}
}

func TestSellsWhatItHasTwiceOnceTheOreIsSpent(t *testing.T) {
	for _, spent := range []bool{true, false} {
		s := newFixture(t, "meridian")
		if spent {
			s.Map.Terrain = make([]rules.Terrain, len(s.Map.Terrain))
		}
		s.forbid(func(k *rules.Kind) bool { return k.ID != "rifleman" })
		s.put(0, 7, 30, "refinery")
		s.put(0, 16, 19, "power_plant", "barracks", "barracks")
		s.put(0, 8, 28, "harvester")
		s.put(1, 83, 22, "hq")
		s.paint(rules.Water, 40, 0, 8, 64)
		s.begin(bot.Hard).play(8*minute + 10*second)
		if n := len(s.all(0, "barracks")); (n == 1) != spent || n == 0 {
			t.Errorf("spent = %v: it has %d of 2 barracks", spent, n)
		}
	}
}

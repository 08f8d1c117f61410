package bot_test

import (
	"slices"
	"testing"

	"ironstep/game/bot"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// camped returns a fixture on which seat 0 has a base that builds nothing, and a harvester.
func camped(t *testing.T, faction string) *fixture {
	s := newFixture(t, faction)
	s.put(0, 7, 30, "refinery")
	s.put(0, 11, 27, "power_plant", "power_plant")
	s.put(0, 6, 34, "harvester")
	return s
}

func TestHuntsDownTheLastBuildingWithoutAimingAtWhatItCannotSee(t *testing.T) {
	s := camped(t, "foundry")
	s.put(0, 18, 26, many(12, "light_tank")...)
	hidden := s.put(1, 70, 61, "power_plant")
	s.begin(bot.Hard)
	s.expect("the hidden building is found", 6*minute, func() bool { return s.view(0).Entity(hidden) != nil })
	if slices.ContainsFunc(s.orders, func(o sim.Order) bool { return o.Target == hidden }) {
		t.Error("an order named the building before it was seen")
	}
	s.expect("the hidden building falls", 2*minute, s.gone(hidden))
}

func TestDefendsItsOwnBaseAndItsAllys(t *testing.T) {
	for name, at := range map[string]fixed.Cell{"own": {X: 8, Y: 20}, "ally's": {X: 48, Y: 14}} {
		t.Run(name, func(t *testing.T) {
			s := camped(t, "foundry")
			s.Seats = append(s.Seats, sim.SeatSetup{Team: 1, Start: 2})
			s.put(2, 47, 7, "hq")
			s.put(0, 7, 23, "barracks")
			s.put(0, 18, 32, many(3, "light_tank")...)
			raider := s.put(1, at.X, at.Y, "flak_truck")
			s.begin(bot.Normal).expect("the raider dies", 40*second, s.gone(raider))
		})
	}
}

func TestFastUnitsWaitForSlowOnes(t *testing.T) {
	s := camped(t, "foundry")
	s.put(0, 18, 26, many(8, "crawler")...)
	s.put(0, 16, 26, many(8, "heavy_tank")...)
	s.put(1, 83, 31, "hq")
	s.begin(bot.Normal)
	past := func(kind string, x int32) (n int) {
		for _, e := range s.all(0, kind) {
			if e.Pos.X > fixed.Int(x) {
				n++
			}
		}
		return n
	}
	s.expect("the attack arrives", 7*minute, func() bool { return past("crawler", 74) >= 4 })
	if n := past("heavy_tank", 60); n < 6 {
		t.Errorf("only %d of 8 heavy tanks were near when the crawlers arrived", n)
	}
}

func TestRetreatsFromALostFight(t *testing.T) {
	s := camped(t, "foundry")
	s.put(0, 18, 26, many(12, "light_tank")...)
	s.put(1, 72, 31, "hq")
	s.put(1, 76, 24, many(16, "juggernaut")...)
	s.begin(bot.Brutal)
	east := func() bool {
		return len(slices.DeleteFunc(s.all(0, "light_tank"), func(e sim.Entity) bool { return e.Pos.X < fixed.Int(55) })) > 3
	}
	s.expect("the attack sets out", 3*minute, east)
	s.expect("the attack turns back", minute, func() bool { return !east() })
	if n := len(s.all(0, "light_tank")); n < 7 {
		t.Errorf("%d of 12 tanks got away", n)
	}
}

func TestFocusedFireWinsAnEvenFight(t *testing.T) {
	s := camped(t, "foundry")
	s.put(0, 18, 27, many(10, "heavy_tank")...)
	s.put(1, 22, 27, many(10, "heavy_tank")...)
	s.begin(bot.Brutal).expect("a result", minute, func() bool { return !s.owns(0, "heavy_tank")() || !s.owns(1, "heavy_tank")() })
	if n := len(s.all(0, "heavy_tank")); n < 2 {
		t.Errorf("%d of 10 tanks are left", n)
	}
}

func TestRaidsAHarvesterWhileTheArmyStaysHome(t *testing.T) {
	s := camped(t, "meridian")
	s.put(0, 18, 30, many(4, "ghost_tank")...)
	s.put(0, 60, 50, "radar")
	s.paint(rules.Ore, 74, 54, 6, 6)
	s.put(1, 73, 50, "refinery")
	prey := s.put(1, 76, 56, "harvester")
	s.put(1, 83, 20, "hq")
	s.begin(bot.Hard).expect("the harvester dies", 2*minute, s.gone(prey))
}

func TestAircraftAvoidFlak(t *testing.T) {
	s := camped(t, "meridian")
	s.put(0, 16, 36, "airfield")
	s.put(0, 18, 30, many(2, "strike_jet")...)
	s.put(0, 46, 31, "radar")
	s.put(1, 56, 22, "power_plant")
	s.put(1, 54, 19, many(3, "flak_tower")...)
	open := s.put(1, 56, 40, "power_plant")
	s.begin(bot.Hard).expect("the open plant falls", minute, s.gone(open))
	if n := len(s.all(0, "strike_jet")); n != 2 {
		t.Errorf("%d of 2 jets are left", n)
	}
}

func TestTakesToTheAirAgainstAnIsland(t *testing.T) {
	for _, faction := range []string{"meridian", "foundry"} {
		s := newFixture(t, faction)
		s.Seats[0].Credits = 40_000
		s.put(0, 11, 31, "hq")
		s.paint(rules.Water, 60, 0, 12, 64)
		target := s.put(1, 83, 31, "hq")
		s.begin(bot.Hard).expect(faction+" destroys the hq", 15*minute, s.gone(target))
	}
}

func TestTanksRunOverInfantry(t *testing.T) {
	s := camped(t, "foundry")
	s.put(0, 18, 30, many(4, "light_tank")...)
	s.put(1, 24, 29, many(6, "rifleman")...)
	s.begin(bot.Brutal).expect("a crushed rifleman", 10*second, s.happens(sim.Crushed))
}

func TestFiresItsSuperweaponWhenAttacked(t *testing.T) {
	for _, c := range []struct {
		faction, building string
		event             sim.EventType
		x, y              int32
	}{{"foundry", "shield_dome", sim.Shielded, 26, 30}, {"meridian", "warp_gate", sim.WarpIn, 50, 56}} {
		t.Run(c.building, func(t *testing.T) {
			s := camped(t, c.faction)
			s.Rules.Kind(c.building).Super.ChargeTicks = second
			s.put(0, 11, 38, c.building)
			s.put(0, 18, 30, many(5, "heavy_tank")...)
			s.put(0, 44, 56, "barracks")
			s.put(1, c.x, c.y, many(3, "heavy_tank")...)
			s.begin(bot.Hard).expect("the superweapon fires", 10*second, s.happens(c.event))
		})
	}
}

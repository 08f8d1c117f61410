package bot_test

import (
	"testing"

	"ironstep/game/bot"
	"ironstep/net/catalog"
	"ironstep/sim/rules"
)

// crept returns a fixture with seat 1's turrets twelve cells from seat 0's home, and in sight of a radar.
func crept(t *testing.T, turrets int) *fixture {
	s := newFixture(t, "meridian")
	s.forbid(func(*rules.Kind) bool { return true })
	s.put(0, 11, 31, "hq")
	s.put(0, 14, 27, "radar")
	s.put(0, 8, 22, "power_plant")
	s.put(0, 3, 32, "harvester")
	s.put(1, 83, 31, "hq")
	s.put(1, 25, 28, many(turrets, "gun_turret")...)
	return s
}

func TestShellsTowersByItsBaseAndFeedsThemNothing(t *testing.T) {
	s := crept(t, 4)
	s.put(0, 9, 36, "artillery", "light_tank")
	s.begin(bot.Hard).expect("the turrets fall", 3*minute, func() bool { return len(s.all(1, "gun_turret")) == 0 })
	if lost := s.World.Players()[0].Stats.Lost; lost > 0 {
		t.Errorf("it lost %d credits' worth", lost)
	}
}

func TestStormsALoneTowerByItsBaseWithoutWaitingForAWave(t *testing.T) {
	s := crept(t, 1)
	s.put(0, 9, 36, many(6, "light_tank")...)
	s.begin(bot.Hard).expect("the turret falls", minute, func() bool { return len(s.all(1, "gun_turret")) == 0 })
}

func TestJetsAtItsPowerDoNotStopItSpending(t *testing.T) {
	setup := skirmish(t, catalog.Standard(), "random", 2, 2)
	setup.Seats[1].Faction = setup.Seats[0].Faction
	a := arena(t, setup, bot.New(bot.Brutal, 0, 5), bot.NewTrick(bot.AirOnly, 1, 5))
	var most rules.Credits
	for a.World.Tick() < 6*minute && !a.World.Outcome().Over {
		a.Step()
		most = max(most, a.World.Players()[0].Credits)
	}
	if most > 10_000 {
		t.Errorf("it sat on %d credits", most)
	}
}

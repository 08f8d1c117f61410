package bot_test

import (
	"slices"
	"testing"

	"ironstep/game/bot"
	"ironstep/sim"
	"ironstep/sim/rules"
)

func TestLandsOnAnIsland(t *testing.T) {
	for _, carrier := range []string{"landing_craft", "lifter"} {
		t.Run(carrier, func(t *testing.T) {
			s := settled(t, "foundry", 30_000)
			s.paint(rules.Water, 28, 0, 30, 64)
			// Only tanks can do harm, and only one carrier can take them across.
			for i := range s.Rules.Kinds {
				k := &s.Rules.Kinds[i]
				if (len(k.Weapons) > 0 || k.Cargo.Slots > 0 || k.Super.Effect != rules.NoEffect) && k.ID != carrier && k.ID != "heavy_tank" {
					k.Queue = rules.NoQueue
				}
			}
			if carrier == "lifter" {
				s.Rules.Kind("shipyard").Queue = rules.NoQueue
			}
			s.begin(bot.Hard).expect("the hq falls", 8*minute, s.gone(s.all(1, "hq")[0].ID))
		})
	}
}

func TestDrivesInfantryToTheFront(t *testing.T) {
	s := camped(t, "foundry")
	s.Seats[0].Credits = 5000
	s.put(0, 14, 38, "barracks")
	s.put(0, 18, 26, append(many(10, "heavy_tank"), "troop_carrier")...)
	s.put(1, 83, 10, many(6, "hq")...)
	s.begin(bot.Hard).expect("a passenger gets out far from home", 2*minute, func() bool {
		return slices.ContainsFunc(s.World.Events(), func(e sim.Event) bool { return e.Type == sim.Exited && e.At.X.Floor() > 40 })
	})
}

func TestMansItsBunkerAndAHouseByItsRallyPoint(t *testing.T) {
	for shelter, owner := range map[string]sim.Seat{"bunker": 0, "house": sim.Neutral} {
		t.Run(shelter, func(t *testing.T) {
			s := camped(t, "foundry")
			s.put(owner, 17, 27, shelter)
			s.put(0, 15, 33, many(4, "rifleman")...)
			s.put(1, 83, 31, "hq")
			s.begin(bot.Hard).expect("a rifleman goes in", 20*second, s.happens(sim.Entered))
		})
	}
}

func TestSendsABatteredTankToTheDepot(t *testing.T) {
	s := camped(t, "foundry")
	s.Seats[0].Credits = 2000
	s.put(0, 12, 38, "repair_depot")
	tank := s.put(0, 18, 32, "heavy_tank")
	s.Spawns[tank-1].HP = 100
	s.put(0, 18, 33, many(3, "rifleman")...) // to go scouting in its place
	s.put(1, 83, 31, "hq")
	s.begin(bot.Hard).expect("the tank is whole", 30*second, func() bool { return s.World.Entity(tank).HP == s.Rules.Kind("heavy_tank").HP })
}

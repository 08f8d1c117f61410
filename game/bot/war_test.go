package bot_test

import (
	"slices"
	"testing"

	"ironstep/game/bot"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

func TestPlansWithoutWhatTheOptionsForbid(t *testing.T) {
	for _, options := range []sim.Options{{MaxTier: 1}, {NoSuperweapons: true}} {
		s := settled(t, "foundry", 30_000)
		s.Options = options
		s.Arena = arena(t, s.Setup, bot.NewTrick(bot.Turtle, 0, 1))
		s.expect("the turtle attacks without a superweapon to wait for", 6*minute, s.gone(s.all(1, "hq")[0].ID))
	}
}

func TestBuildsAStrikerAndAimsItAtTheThickOfWhatItKnows(t *testing.T) {
	for faction, striker := range map[string]string{"meridian": "sun_lance", "foundry": "siege_missile"} {
		t.Run(striker, func(t *testing.T) {
			s := settled(t, faction, 60_000)
			s.Options.Fog = sim.NoFog
			s.Rules.Kind(striker).Super.ChargeTicks = 15 * second
			for i := range s.Rules.Kinds {
				if k := &s.Rules.Kinds[i]; len(k.Weapons) > 0 {
					k.Queue = rules.NoQueue
				}
			}
			s.put(1, 80, 5, "power_plant")
			dear := s.put(1, 80, 50, "tech_lab")
			s.put(1, 82, 50, "radar")
			s.begin(bot.Hard).expect("the lab falls", 13*minute, s.gone(dear))
			if !s.owns(1, "power_plant")() {
				t.Error("the cheaper building fell first")
			}
		})
	}
}

func TestMovesOutOfAWarnedStrike(t *testing.T) {
	at := fixed.Cell{X: 18, Y: 32}.Centre()
	for striker, from := range map[string]fixed.Vec{"siege_missile": {}, "sun_lance": at.Add(fixed.Vec{Y: -3 * fixed.One})} {
		t.Run(striker, func(t *testing.T) {
			s := camped(t, "foundry")
			k := s.Rules.Kind(striker)
			k.Super.ChargeTicks = second
			s.put(0, 18, 30, many(4, "heavy_tank")...)
			s.put(1, 80, 20, striker, "power_plant", "power_plant")
			s.begin(bot.Hard).play(4 * second)
			s.inject(sim.Order{Seat: 1, Verb: sim.Superweapon, Kind: k.Index, From: from, To: at})
			s.expect("the strike lands", 10*second, s.happens(sim.StrikeLanded))
			s.play(k.Super.Ticks + 1)
			whole := slices.DeleteFunc(s.all(0, "heavy_tank"), func(e sim.Entity) bool { return e.HP < s.Rules.Kinds[e.Kind].HP })
			if len(whole) < 3 {
				t.Errorf("%d of 4 tanks are unharmed", len(whole))
			}
		})
	}
}

func TestResearchesWhatItsUnitsWear(t *testing.T) {
	s := camped(t, "foundry")
	s.Seats[0].Credits = 20_000
	s.put(0, 14, 38, "barracks", "radar", "factory")
	s.put(0, 18, 26, many(8, "rocketeer")...)
	s.begin(bot.Normal).expect("an upgrade", minute, s.happens(sim.Researched))
	if got, want := s.World.Players()[0].Upgrades, s.Rules.Upgrade("flak_vests").Index.Set(); got != want {
		t.Errorf("upgrades = %b, want %b", got, want)
	}
}

func TestUsesEachAbility(t *testing.T) {
	for user, foe := range map[string]string{
		"rifleman": "", "beam_tank": "", "crawler": "light_tank", "eraser": "rifleman",
		"arc_tank": "heavy_tank", "ghost_tank": "gun_turret", "juggernaut": "juggernaut",
	} {
		t.Run(user, func(t *testing.T) {
			s := camped(t, "foundry")
			s.put(0, 18, 31, many(3, user)...)
			s.put(1, 83, 31, "hq")
			if foe != "" {
				s.put(1, 22, 31, many(3, foe)...)
			}
			s.begin(bot.Hard).expect("the ability is used", 30*second, s.happens(sim.AbilityUsed))
		})
	}
}

func TestMendsTheBridgeThatCutsItOff(t *testing.T) {
	s := settled(t, "foundry", 8000)
	s.paint(rules.Water, 40, 0, 4, 64)
	s.Map.Bridges = []rules.Span{{Cells: fixed.Rect{Min: fixed.Cell{X: 40, Y: 31}, Max: fixed.Cell{X: 44, Y: 34}}, EastWest: true}}
	s.Rules.BridgeKind().HP = 1
	s.put(1, 46, 32, "light_tank")
	s.begin(bot.Normal)
	s.inject(sim.Order{Seat: 1, Verb: sim.ForceFire, Units: []sim.ID{s.all(1, "light_tank")[0].ID}, To: fixed.Cell{X: 43, Y: 32}.Centre()})
	s.expect("the bridge falls", 10*second, s.happens(sim.BridgeFell))
	s.inject(sim.Order{Seat: 1, Verb: sim.Move, Units: []sim.ID{s.all(1, "light_tank")[0].ID}, To: fixed.Cell{X: 80, Y: 40}.Centre()})
	s.expect("the bridge is mended", 6*minute, s.happens(sim.BridgeRebuilt))
	s.expect("the hq falls", 6*minute, func() bool { return !s.owns(1, "hq")() })
}

func TestInterceptsTheAircraftThatItSees(t *testing.T) {
	s := camped(t, "meridian")
	s.Seats[0].Credits, s.Options.Fog = 2000, sim.NoFog
	s.put(0, 14, 38, "airfield")
	airship := s.put(1, 50, 50, "airship")
	s.begin(bot.Hard).expect("the airship falls", 90*second, s.gone(airship))
}

func TestCreepsToTheSeaAndPutsAFleetOnIt(t *testing.T) {
	s := settled(t, "foundry", 40_000)
	s.paint(rules.Water, 28, 0, 44, 64)
	for i := range s.Rules.Kinds {
		if k := &s.Rules.Kinds[i]; k.Class == rules.Aircraft || k.Super.Effect != rules.NoEffect {
			k.Queue = rules.NoQueue
		}
	}
	ship, inland := s.put(1, 66, 32, "gunboat"), s.put(1, 80, 24, "power_plant")
	s.begin(bot.Hard).expect("a shipyard", 4*minute, s.owns(0, "shipyard"))
	s.expect("the ship sinks", 4*minute, s.gone(ship))
	s.expect("the plant is shelled", 4*minute, s.gone(inland))
}

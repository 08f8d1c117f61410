package bot_test

import (
	"slices"
	"testing"

	"ironstep/game/bot"
	"ironstep/net/catalog"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// near returns how many of seat 0's entities of a kind are within so many cells of (x,y).
func (s *fixture) near(kind string, x, y, cells int32) (n int) {
	for _, e := range s.all(0, kind) {
		if e.Pos.Within(fixed.Cell{X: x, Y: y}.Centre(), fixed.Int(cells)) {
			n++
		}
	}
	return n
}

// command gives an order to all of seat 1's units of a kind.
func (s *fixture) command(kind string, verb sim.Verb, x, y int32) {
	o := sim.Order{Seat: 1, Verb: verb, To: fixed.Cell{X: x, Y: y}.Centre()}
	for _, e := range s.all(1, kind) {
		o.Units = append(o.Units, e.ID)
	}
	s.inject(o)
}

// forbid takes the kinds that pass a test out of the rules' queues.
func (s *fixture) forbid(test func(*rules.Kind) bool) {
	for i := range s.Rules.Kinds {
		if k := &s.Rules.Kinds[i]; test(k) {
			k.Queue = rules.NoQueue
		}
	}
}

// outlying returns a fixture on which seat 0 has a second mine far to the south, round (8,56), and seat 1 two raiders to the east of that.
func outlying(t *testing.T, credits rules.Credits) *fixture {
	s := newFixture(t, "meridian")
	s.Seats[0].Credits = credits
	s.paint(rules.Ore, 3, 54, 6, 6)
	s.put(0, 11, 24, "hq")
	s.put(0, 16, 19, "power_plant", "power_plant")
	s.put(0, 10, 53, "refinery")
	s.put(0, 8, 56, "harvester", "harvester")
	s.put(1, 83, 22, "hq")
	s.put(1, 34, 58, "light_tank", "light_tank")
	return s
}

// raid has the raiders of an outlying fixture hit the mine once, and leave.
func (s *fixture) raid() {
	s.command("light_tank", sim.AttackMove, 8, 57)
	s.expect("the raiders fire", 30*second, s.happens(sim.Hit))
	s.play(2 * second)
	s.command("light_tank", sim.Move, 90, 60)
}

func TestGuardsWhereItWasHurt(t *testing.T) {
	for _, raided := range []bool{true, false} {
		s := outlying(t, 0)
		s.forbid(func(*rules.Kind) bool { return true })
		s.put(0, 21, 20, many(5, "heavy_tank")...)
		s.put(0, 22, 20, many(3, "rifleman")...)
		s.begin(bot.Hard).play(2 * second)
		if raided {
			s.raid()
		}
		s.play(50 * second)
		if n := s.near("heavy_tank", 9, 56, 9); (n > 0) != raided || n > 3 {
			t.Errorf("raided = %v: %d of 5 tanks stand at the mine", raided, n)
		}
	}
}

func TestPostsNoGuardsWhileItFacesAnArmy(t *testing.T) {
	s := outlying(t, 0)
	s.forbid(func(*rules.Kind) bool { return true })
	s.put(0, 21, 20, many(5, "heavy_tank")...)
	s.put(0, 66, 8, "lifter") // which sees the army
	s.put(1, 70, 4, many(8, "heavy_tank")...)
	s.begin(bot.Hard).play(2 * second)
	s.raid()
	if s.play(40 * second); s.near("heavy_tank", 9, 56, 9) > 0 || len(s.all(0, "heavy_tank")) < 5 {
		t.Errorf("%d of %d tanks stand at the mine", s.near("heavy_tank", 9, 56, 9), len(s.all(0, "heavy_tank")))
	}
}

func TestBuildsTowersWhereItWasHurt(t *testing.T) {
	for _, raided := range []bool{true, false} {
		s := outlying(t, 5000)
		s.forbid(func(k *rules.Kind) bool { return k.ID != "gun_turret" })
		s.begin(bot.Hard).play(2 * second)
		if raided {
			s.raid()
		}
		s.play(20 * second)
		if n := s.near("gun_turret", 8, 56, 9); (n > 0) != raided {
			t.Errorf("raided = %v: %d towers at the mine", raided, n)
		}
	}
}

func TestPullsHarvestersAwayFromARaid(t *testing.T) {
	for level, want := range map[bot.Level]bool{bot.Hard: true, bot.Normal: false} {
		s := outlying(t, 0)
		s.forbid(func(*rules.Kind) bool { return true })
		s.put(0, 6, 38, many(3, "gun_turret")...)
		s.put(1, 35, 58, "light_tank")
		s.begin(level).command("light_tank", sim.AttackMove, 6, 57)
		s.play(40 * second)
		if n := len(s.all(0, "harvester")); (n == 2) != want {
			t.Errorf("%v has %d of 2 harvesters left", level, n)
		}
	}
}

func TestMeetsTwoRaidsAtOnce(t *testing.T) {
	for level, want := range map[bot.Level]bool{bot.Hard: true, bot.Normal: false} {
		s := camped(t, "foundry")
		s.put(0, 18, 6, "radar")
		s.put(0, 18, 56, "radar")
		s.put(0, 18, 28, many(8, "light_tank")...)
		s.put(1, 83, 31, "hq")
		s.put(1, 22, 4, "flak_truck")
		s.put(1, 22, 59, "flak_truck")
		s.begin(level).play(7 * second)
		north, south := s.near("light_tank", 20, 6, 18), s.near("light_tank", 20, 58, 18)
		if (north > 1 && south > 1) != want {
			t.Errorf("%v sent %d tanks north and %d south", level, north, south)
		}
	}
}

func TestWallsUpAGapThatRaidersUsedAndNothingElse(t *testing.T) {
	for _, c := range []struct {
		name          string
		ridge, byRoad bool
		walls         int
	}{{"a gap on the flank", true, true, 5}, {"open ground", false, true, 0}, {"the only way out", true, false, 0}} {
		t.Run(c.name, func(t *testing.T) {
			s := outlying(t, 5000)
			s.forbid(func(k *rules.Kind) bool { return !k.IsWall() })
			if c.ridge {
				s.paint(rules.Cliff, 16, 30, 1, 24)
				s.paint(rules.Cliff, 16, 59, 1, 5)
			}
			if !c.byRoad {
				s.paint(rules.Cliff, 16, 30, 8, 1)
				s.paint(rules.Cliff, 24, 0, 1, 31)
			}
			s.begin(bot.Hard).play(2 * second)
			s.raid()
			s.play(30 * second)
			if n := len(s.all(0, "wall")); n != c.walls || s.near("wall", 16, 56, 3) != n {
				t.Errorf("%d walls, of which %d in the gap; want %d", n, s.near("wall", 16, 56, 3), c.walls)
			}
		})
	}
}

func TestSettlesRichOreBeforeNearerPlainOreOnceItCanHoldIt(t *testing.T) {
	for _, c := range []struct {
		far   rules.Terrain
		tanks int
		want  bool
	}{{rules.RichOre, 16, true}, {rules.Ore, 16, false}, {rules.RichOre, 0, false}} {
		s := settled(t, "meridian", 12_000)
		s.paint(rules.Ore, 20, 8, 6, 6)
		s.paint(c.far, 22, 55, 6, 6)
		s.put(0, 18, 24, many(c.tanks, "heavy_tank")...)
		s.begin(bot.Hard).expect("a second mine", 5*minute, func() bool { return s.near("refinery", 23, 11, 11)+s.near("refinery", 25, 58, 11) > 0 })
		if got := s.near("refinery", 25, 58, 11) > 0; got != c.want {
			t.Errorf("%+v: settles the far field first = %v", c, got)
		}
	}
}

func TestAttacksTheMineOnRichOreFirst(t *testing.T) {
	for far, want := range map[rules.Terrain]bool{rules.RichOre: true, rules.Ore: false} {
		s := camped(t, "foundry")
		s.Options.Fog = sim.NoFog
		s.paint(rules.Ore, 58, 10, 5, 5)
		s.paint(far, 68, 52, 5, 5)
		s.put(0, 18, 28, many(8, "heavy_tank")...)
		nearer, further := s.put(1, 54, 12, "refinery"), s.put(1, 64, 50, "refinery")
		s.begin(bot.Hard).expect("a dock falls", 3*minute, func() bool { return s.gone(nearer)() || s.gone(further)() })
		if got := s.gone(further)(); got != want {
			t.Errorf("with the far field %v, its dock falls first = %v", far, got)
		}
	}
}

func TestGoesRoundTowersOnTheRoad(t *testing.T) {
	for level, want := range map[bot.Level]bool{bot.Hard: true, bot.Normal: false} {
		s := camped(t, "foundry")
		s.Options.Fog = sim.NoFog
		s.put(0, 18, 26, many(9, "heavy_tank")...)
		s.put(0, 19, 26, many(2, "heavy_tank")...)
		s.put(1, 54, 30, many(3, "gun_turret")...)
		s.put(1, 56, 30, many(3, "gun_turret")...)
		s.put(1, 90, 2, "power_plant")
		dock := s.put(1, 80, 31, "refinery")
		s.begin(level)
		fought := false
		s.expect("the dock is hit, or a tower", 7*minute, func() bool {
			fought = slices.ContainsFunc(s.all(1, "gun_turret"), func(e sim.Entity) bool { return e.HitAt > 0 })
			return fought || s.World.Entity(dock).HitAt > 0
		})
		if fought == want {
			t.Errorf("%v: fought the towers first = %v", level, fought)
		}
	}
}

func TestStrikesInTwoPlacesAtOnce(t *testing.T) {
	for level, want := range map[bot.Level]bool{bot.Hard: true, bot.Normal: false} {
		s := camped(t, "foundry")
		s.Options.Fog = sim.NoFog
		s.put(0, 18, 26, many(12, "heavy_tank")...)
		s.put(0, 19, 26, many(8, "light_tank")...)
		docks := [...]sim.ID{s.put(1, 70, 8, "refinery"), s.put(1, 72, 54, "refinery")}
		var hitAt [2]rules.Tick
		s.begin(level).expect("both docks are hit", 7*minute, func() bool {
			for i, id := range docks {
				if hitAt[i] == 0 && (s.gone(id)() || s.World.Entity(id).HitAt > 0) {
					hitAt[i] = s.World.Tick()
				}
			}
			return hitAt[0] > 0 && hitAt[1] > 0
		})
		if apart := max(hitAt[0]-hitAt[1], hitAt[1]-hitAt[0]); apart < 12*second != want {
			t.Errorf("%v hit the docks %d ticks apart", level, apart)
		}
	}
}

func TestSendsReliefOnlyInGroups(t *testing.T) {
	s := settled(t, "foundry", 30_000)
	s.forbid(func(k *rules.Kind) bool { return k.ID != "heavy_tank" })
	s.Rules.Kind("hq").HP = 60_000
	s.put(0, 20, 28, many(8, "heavy_tank")...)
	s.put(0, 21, 28, many(6, "rifleman")...) // to go scouting
	s.begin(bot.Hard)
	midway := 0
	for s.World.Tick() < 150*second {
		s.play(second)
		n := s.near("heavy_tank", 50, 32, 20)
		if s.near("heavy_tank", 50, 32, 4) > 0 && n < 3 {
			t.Fatalf("at tick %d, %d tanks cross the middle alone", s.World.Tick(), n)
		}
		midway += n
	}
	if n := s.near("heavy_tank", 83, 32, 15); n < 11 || midway == 0 {
		t.Errorf("only %d tanks reached the enemy, where 8 set out first", n)
	}
}

func TestCountsBunkersInItsOdds(t *testing.T) {
	attacks := func(shelter string) bool {
		s := camped(t, "foundry")
		s.Options.Fog = sim.NoFog
		s.put(0, 18, 28, many(7, "heavy_tank")...)
		s.put(1, 80, 26, many(4, shelter)...)
		s.put(1, 77, 28, many(3, shelter)...)
		s.put(1, 84, 28, "hq", "barracks")
		s.begin(bot.Hard).play(40 * second)
		return s.near("heavy_tank", 18, 32, 15) < 4
	}
	if plants, bunkers := attacks("power_plant"), attacks("bunker"); !plants || bunkers {
		t.Errorf("attacks seven plants = %v, and seven bunkers = %v", plants, bunkers)
	}
}

func TestGoesWhereAnAllyPings(t *testing.T) {
	for level := range bot.Levels {
		for _, pinged := range []bool{true, false} {
			s := camped(t, "foundry")
			s.Seats = append(s.Seats, sim.SeatSetup{Team: 1, Start: 2})
			s.put(2, 47, 7, "hq")
			s.put(1, 83, 31, "hq")
			s.put(0, 18, 30, many(3, "heavy_tank")...)
			s.put(0, 19, 30, "rifleman")
			player := bot.New(level, 0, 1)
			s.Arena = arena(t, s.Setup, player)
			if s.play(5 * second); pinged {
				player.Beacon(fixed.Cell{X: 50, Y: 58})
			}
			s.play(45 * second)
			if n := s.near("heavy_tank", 50, 58, 8); (n == 3) != pinged {
				t.Errorf("%v, pinged = %v: %d of 3 tanks are there", level, pinged, n)
			}
			s.expect("the tanks are home", 2*minute, func() bool { return s.near("heavy_tank", 14, 32, 16) >= 2 })
		}
	}
}

func TestWithNoBaseItAttacksAtOnceOrKeepsWithItsAlly(t *testing.T) {
	s := newFixture(t, "foundry")
	s.put(0, 18, 30, many(4, "heavy_tank")...)
	s.put(1, 83, 31, "hq")
	s.begin(bot.Easy).expect("the hq falls", 2*minute, s.gone(s.all(1, "hq")[0].ID))

	s = newFixture(t, "foundry")
	s.Seats = append(s.Seats, sim.SeatSetup{Team: 1, Start: 2})
	s.put(1, 83, 31, "hq")
	s.put(0, 20, 56, many(2, "heavy_tank")...)
	s.put(2, 48, 8, many(3, "light_tank")...)
	s.Arena = arena(t, s.Setup, nil, nil, bot.New(bot.Hard, 2, 1))
	s.play(minute)
	for _, e := range s.all(2, "light_tank") {
		if !e.Pos.Within(fixed.Cell{X: 20, Y: 56}.Centre(), 8*fixed.One) {
			t.Errorf("the partner's tank is at %v, away from its ally", e.Pos.Cell())
		}
	}
}

func TestCrawlersAtTheHarvestersDownOneFlankFail(t *testing.T) {
	r := catalog.Standard()
	foundry, _ := r.Faction("foundry")
	for _, route := range []string{"left", "right"} {
		raider, err := bot.ParseScript("main=crawler:tactic=raid:target=harvesters:wave=1600:route=" + route)
		if err != nil {
			t.Fatal(err)
		}
		for level, fails := range map[bot.Level]bool{bot.Brutal: true, bot.Hard: true, bot.Normal: false} {
			setup := skirmish(t, r, "crossing", 2, 1)
			setup.Seats[1].Faction = foundry
			a := arena(t, setup, bot.New(level, 0, 1), raider.New(1, 1))
			finish(a, 4*minute)
			ours, theirs := a.World.Players()[0].Stats, a.World.Players()[1].Stats
			if failed := ours.Lost < theirs.Lost && ours.Earned > theirs.Earned; failed != fails {
				t.Errorf("%v, by the %s: the bot has %+v, and the raider %+v", level, route, ours, theirs)
			}
		}
	}
}

package bot_test

import (
	"slices"
	"strings"
	"testing"

	"ironstep/game/bot"
	"ironstep/net/catalog"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

func parseScript(t testing.TB, text string) bot.Script {
	t.Helper()
	script, err := bot.ParseScript(text)
	if err != nil {
		t.Fatal(err)
	}
	return script
}

// besieged returns a position in which a script has a base and money, and its enemy a base that does nothing:
// a headquarters, a power plant behind it, and a harvester at work beside it.
func besieged(t *testing.T, script string) (s *fixture, hq, plant, harvester sim.ID) {
	s = newFixture(t, "foundry")
	s.Seats[0].Credits = 20_000
	s.Map.Starts = s.Map.Starts[:2]
	s.paint(rules.Ore, 82, 42, 6, 6)
	s.put(0, 11, 31, "hq")
	hq, plant, harvester = s.put(1, 83, 31, "hq"), s.put(1, 90, 28, "power_plant"), s.put(1, 84, 44, "harvester")
	s.Arena = arena(t, s.Setup, parseScript(t, script).New(0, 1))
	return s, hq, plant, harvester
}

func TestAScriptGoesForItsTargetFirst(t *testing.T) {
	for i, target := range []string{"headquarters", "power", "harvesters"} {
		for _, tactic := range []string{"raid", "drop"} {
			t.Run(target+" by "+tactic, func(t *testing.T) {
				s, hq, plant, harvester := besieged(t, "main=rocketeer:wave=3600:tactic="+tactic+":target="+target)
				victims := []sim.ID{hq, plant, harvester}
				s.expect("something falls", 5*minute, func() bool {
					return slices.ContainsFunc(victims, func(id sim.ID) bool { return s.gone(id)() })
				})
				if !s.gone(victims[i])() {
					t.Error("something else fell first")
				}
				if rode := slices.ContainsFunc(s.orders, func(o sim.Order) bool { return o.Verb == sim.Unload }); rode != (tactic == "drop") {
					t.Errorf("a carrier was unloaded: %v", rode)
				}
			})
		}
	}
}

func TestAScriptTakesItsRoute(t *testing.T) {
	// It looks east, so its left is north.
	for route, rows := range map[string][2]int32{"left": {0, 22}, "middle": {26, 38}, "right": {42, 63}} {
		s, _, _, _ := besieged(t, "main=crawler:tactic=raid:route="+route)
		var at fixed.Cell
		s.expect("a crawler is halfway", 3*minute, func() bool {
			return slices.ContainsFunc(s.all(0, "crawler"), func(e sim.Entity) bool { at = e.Pos.Cell(); return at.X == 48 })
		})
		if at.Y < rows[0] || at.Y > rows[1] {
			t.Errorf("on the %s it crosses at %v", route, at)
		}
	}
}

func TestAScriptCapturesWithWhatCan(t *testing.T) {
	s, hq, _, _ := besieged(t, "main=engineer:wave=1000:tactic=drop:target=headquarters")
	s.expect("the headquarters changes hands", 3*minute, func() bool { return s.World.Entity(hq).Owner == 0 })
}

func TestAScriptFliesOverTheSea(t *testing.T) {
	s, hq, _, _ := besieged(t, "")
	s.paint(rules.Water, 40, 0, 10, 64)
	s.Arena = arena(t, s.Setup, bot.NewTrick(bot.TankRush, 0, 1))
	s.expect("the headquarters falls", 7*minute, s.gone(hq))
}

func TestAScriptKeepsToItsMixAndItsTime(t *testing.T) {
	const mix = "main=light_tank:support=rifleman:share=25:producers=4:start=600"
	s, _, _, _ := besieged(t, mix)
	s.Seats[0].Credits = 5000
	s.Arena = arena(t, s.Setup, parseScript(t, mix).New(0, 1))
	s.play(5 * minute)
	tanks := len(s.all(0, "light_tank")) * int(s.Rules.Kind("light_tank").Cost)
	rifles := len(s.all(0, "rifleman")) * int(s.Rules.Kind("rifleman").Cost)
	if share := 100 * rifles / (tanks + rifles + 1); share < 15 || share > 40 {
		t.Errorf("%d credits of tanks and %d of riflemen", tanks, rifles)
	}
	if slices.ContainsFunc(s.orders, func(o sim.Order) bool { return o.To.Cell().X > 48 }) {
		t.Error("it attacked before its time")
	}
}

func TestAnyScriptGivesValidOrdersAtMostSixtyAMinute(t *testing.T) {
	r, rand := catalog.Standard(), fixed.NewRand(1)
	for seed := range uint64(4) {
		script := bot.TankRush.Script().Vary(99, r, 0, &rand)
		a := arena(t, skirmish(t, r, "random", 2, seed), script.New(0, seed), bot.New(bot.Normal, 1, seed))
		var given []rules.Tick
		refused := 0
		for a.World.Tick() < 6*minute {
			for _, o := range a.Step() {
				if o.Seat == 0 {
					given = append(given, a.World.Tick())
				}
			}
			for _, e := range a.World.Events() {
				if e.Type == sim.Refused && e.Seat == 0 {
					refused++
				}
			}
		}
		for i := 60; i < len(given); i++ {
			if given[i]-given[i-60] < minute {
				t.Fatalf("%v: 61 orders by tick %d", script, given[i])
			}
		}
		if len(given) < 20 || refused*10 > len(given) {
			t.Errorf("%v: %d orders, of which %d were refused", script, len(given), refused)
		}
	}
}

func TestBadScriptsNameTheirFault(t *testing.T) {
	for text, want := range map[string]string{
		"speed=3": "unknown parameter", "wave=-1": "0 to 100000", "wave": "whole number", "route=under": "middle, left", "main=": "needs",
		"main=dragon": "dragon", "late=factory": "id of a unit",
	} {
		script, err := bot.ParseScript(text)
		if err == nil {
			err = script.Check(catalog.Standard())
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: error = %v, want %q", text, err, want)
		}
	}
}

func FuzzParseScript(f *testing.F) {
	for trick := range bot.Tricks {
		f.Add(trick.Script().String())
	}
	f.Add(" Main = Crawler ::WAVE=0")
	f.Fuzz(func(t *testing.T, text string) {
		if script, err := bot.ParseScript(text); err == nil && parseScript(t, script.String()) != script {
			t.Errorf("%q comes back changed from %q", text, script)
		}
	})
}

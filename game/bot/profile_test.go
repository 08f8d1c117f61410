package bot_test

import (
	"strings"
	"testing"

	"ironstep/game/bot"
	"ironstep/net/catalog"
)

func allProfiles() (all []bot.Profile) {
	for level := range bot.Levels {
		for style := range bot.Styles {
			all = append(all, bot.Profile{Level: level, Style: style})
		}
	}
	for below := range bot.Rungs {
		all = append(all, (below + 1).Profile())
	}
	return all
}

func TestEveryProfileIsReadBackFromItsName(t *testing.T) {
	for _, want := range allProfiles() {
		if got, err := bot.Parse(" " + strings.ToUpper(want.String()) + "\r\n"); got != want || err != nil {
			t.Errorf("%v: got %+v, %v", want, got, err)
		}
		if want.Rung != 0 {
			if _, ok := catalog.Standard().Faction(want.Rung.Faction()); !ok {
				t.Errorf("%v plays the unknown faction %q", want, want.Rung.Faction())
			}
		}
	}
}

func TestABadNameIsAnsweredWithTheChoices(t *testing.T) {
	for name, hint := range map[string]string{"": "brutal", "godlike": "sovereign", "hard-": "rush", "hard-lazy": "drops", "tally-rush": "easy"} {
		if _, err := bot.Parse(name); err == nil || !strings.Contains(err.Error(), hint) {
			t.Errorf("%q: error = %v, want one that names %s", name, err, hint)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, name := range []string{"hard", "Easy-Mixed", "brutal-air", "jackal", "-"} {
		f.Add(name)
	}
	f.Fuzz(func(t *testing.T, name string) {
		if p, err := bot.Parse(name); err == nil {
			p.New(0, 1)
			if again, err := bot.Parse(p.String()); again != p || err != nil {
				t.Errorf("%q reads as %+v, and its name as %+v, %v", name, p, again, err)
			}
		}
	})
}

func TestTheFirstRungIsGentleAndLetsPartOfItsIncomeLie(t *testing.T) {
	a := arena(t, skirmish(t, catalog.Standard(), "crossing", 2, 1), nil, bot.Rung(1).Profile().New(1, 1))
	finish(a, 6*minute)
	idle, first := a.World.Players()[0], a.World.Players()[1]
	if idle.Stats.Lost > 0 || first.Credits < first.Stats.Earned/4 {
		t.Errorf("after six minutes the idle player has %+v, and the bot %d credits and %+v", idle.Stats, first.Credits, first.Stats)
	}
	if outcome := finish(a, 25*minute); outcome.Winner != 2 {
		t.Errorf("after %d ticks, outcome = %+v", a.World.Tick(), outcome)
	}
}

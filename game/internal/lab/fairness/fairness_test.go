package fairness_test

import (
	"slices"
	"strings"
	"testing"

	"ironstep/assets"
	"ironstep/game/internal/lab/fairness"
	"ironstep/net/catalog"
	"ironstep/sim/rules"
)

func measure(t *testing.T, rows, more string) fairness.Report {
	t.Helper()
	d, _, err := rules.ParseDraft([]byte("[map]\nterrain = '''\n" + strings.Join(strings.Fields(rows), "\n") + "'''\n" + more))
	if err != nil {
		t.Fatal(err)
	}
	return fairness.Measure(&d.Map, catalog.Standard())
}

func TestDistancesAreWalked(t *testing.T) {
	cell := rules.Credits(catalog.Standard().Economy.OrePerCell)
	for rows, want := range map[string]fairness.Start{
		"1..o...*2":               {Room: 7, FirstOre: 3, HomeOre: 3 * cell, NearOre: 3 * cell, OwnOre: cell / 2, Enemy: 8},
		"1.... ..... ..... ...2.": {Room: 20, FirstOre: fairness.NoWay, Enemy: 4},
		"1#2 .#. ...":             {Room: 7, FirstOre: fairness.NoWay, Enemy: 6},
		"1^2 .^. ...":             {Room: 7, FirstOre: fairness.NoWay, Enemy: 6},
		"1/^/2":                   {Room: 3, FirstOre: fairness.NoWay, Enemy: 4},
		"1++2":                    {Room: 2, FirstOre: fairness.NoWay, Enemy: 3},
		"1~~2o":                   {Room: 1, FirstOre: fairness.NoWay, Enemy: 3, BySea: true},
		"1TT2":                    {Room: 1, FirstOre: fairness.NoWay, Enemy: fairness.NoWay},
	} {
		if got := measure(t, rows, "").Starts[0]; got != want {
			t.Errorf("%s: got %+v, want %+v", rows, got, want)
		}
	}
	if got := measure(t, "1..2 .... ....", "neutral = [{kind = 'house', at = [1, 0]}]").Starts[0].Enemy; got != 7 {
		t.Errorf("the way round a house is %d cells", got)
	}
}

func TestGroundThatNoStartCanReachIsToldOncePerPatch(t *testing.T) {
	var got [][2]int32
	for _, w := range measure(t, "o1..2o~.T..#. TTTTTTTTT..T^", "").Warnings {
		got = append(got, *w.Cell)
	}
	if want := [][2]int32{{9, 0}, {12, 0}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestEachShortfallIsToldOfItsStart(t *testing.T) {
	dots := func(n int) string { return strings.Repeat(".", n) }
	wide := strings.Repeat(dots(20)+strings.Repeat("T", 23)+" ", 3)
	for want, c := range map[string]struct{ rows, more string }{
		"":                                  {rows: "o1" + dots(40) + "2o"},
		"no_ore 1, no_ore 2":                {rows: "1...2"},
		"no_ore 2":                          {rows: "o1~~~2"},
		"room 2":                            {rows: "o1" + dots(39) + "2o " + wide},
		"first_ore 1":                       {rows: "o" + dots(8) + "1" + dots(60) + "2o" + dots(8)},
		"home_ore 1, near_ore 1, own_ore 1": {rows: "o1" + dots(60) + "2*"},
		"own_ore 2":                         {rows: "ooo" + dots(60) + "o1" + dots(60) + "2o" + dots(20)},
		"enemy 1, enemy 2":                  {rows: "o1" + dots(50) + "2o" + dots(80) + "o3"},
		"units 1":                           {rows: "o1" + dots(40) + "2o", more: "unit = [{kind = 'light_tank', at = [9, 0], start = 2}]"},
	} {
		var got []string
		report := measure(t, c.rows, c.more)
		for _, w := range report.Warnings {
			got = append(got, w.Code+" "+w.Subject)
			if at := report.Starts[w.Subject[0]-'1'].At; *w.Cell != [2]int32{at.X, at.Y} {
				t.Errorf("%q leads to %v", w.Cause, *w.Cell)
			}
		}
		if strings.Join(got, ", ") != want {
			t.Errorf("got %v, want %s", got, want)
		}
	}
}

func TestTheGamesMapsAreFairUntilAHalfLosesItsOre(t *testing.T) {
	r := catalog.Standard()
	for i, name := range slices.Concat(assets.MapNames(), slices.Repeat(catalog.RandomNames(), 3)) {
		match := catalog.Match{Rules: r, Players: 2, Seed: uint64(i)}
		if strings.HasPrefix(name, catalog.Random) {
			match.Players = 2 << (i % 3)
		}
		m, err := match.Map(name)
		if err != nil {
			t.Fatal(err)
		}
		if got := fairness.Measure(m, r).Warnings; got != nil {
			t.Errorf("%s, seed %d: %v", name, i, got)
		}
		for c := range m.Bounds().Cells {
			if west := m.Starts[0].X < m.Size.X/2; m.At(c).IsOre() && c.X < m.Size.X/2 == west {
				m.Terrain[m.Index(c)] = rules.Ground
			}
		}
		if fairness.Measure(m, r).Warnings == nil {
			t.Errorf("%s, seed %d, is fair with no ore in one half", name, i)
		}
	}
}

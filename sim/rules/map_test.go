package rules_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

func parseMap(t testing.TB, text string) *rules.Map {
	t.Helper()
	m, err := rules.ParseMap([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestAMapFileIsRead(t *testing.T) {
	m := parseMap(t, sample(t, "map"))
	if m.Name != `Two "Banks"` || m.Theme != rules.Snow || m.Size != (fixed.Cell{X: 16, Y: 7}) ||
		!slices.Equal(m.Starts, []fixed.Cell{{X: 2, Y: 2}, {X: 13, Y: 4}}) ||
		m.Neutrals[1] != (rules.Neutral{Kind: "lab", At: fixed.Cell{X: 4, Y: 5}}) {
		t.Errorf("got %+v", m)
	}
	for c, want := range map[fixed.Cell]rules.Terrain{
		{X: 0, Y: 0}: rules.Forest, {X: 7, Y: 0}: rules.Water, {X: 15, Y: 0}: rules.Cliff, {X: 14, Y: 1}: rules.Ore,
		{X: 15, Y: 1}: rules.RichOre, {X: 2, Y: 2}: rules.Ground, {X: 6, Y: 3}: rules.Road, {X: 7, Y: 3}: rules.Bridge,
	} {
		if m.At(c) != want {
			t.Errorf("%v is %d, want %d", c, m.At(c), want)
		}
	}
	if err := m.Check(parse(t, sample(t, "rules"))); err != nil {
		t.Error(err)
	}
}

func TestOnlyARoadThatSpansWaterIsABridge(t *testing.T) {
	for _, drawing := range []string{ // b is a road that must become a bridge
		".~~. =bb= .~~.",
		".=.. ~b~~ .=..",
		"=bb= .~~.",
		"~~~~ ==== ....",
		"~=========~ ...........",
	} {
		rows := strings.Fields(drawing)
		m := parseMap(t, "[map]\nterrain = '''\n  "+strings.ReplaceAll(strings.Join(rows, "\n  "), "b", "=")+"'''")
		for c := range m.Bounds().Cells {
			if (m.At(c) == rules.Bridge) != (rows[c.Y][c.X] == 'b') {
				t.Errorf("%s: %v is %d", drawing, c, m.At(c))
			}
		}
	}
}

func TestEachMistakeInAMapHasItsLineAndCause(t *testing.T) {
	r, sound := parse(t, sample(t, "rules")), sample(t, "map")
	for _, m := range []mistake{
		{"format = 1", "format = 7", "newer Ironstep", ""},
		{`"snow"`, `"lava"`, "not one of temperate, desert, snow", ""},
		{"theme", "them", `did you mean "theme"`, ""},
		{"theme", "size = [9, 9]\ntheme", "not both", "[map]"},
		{"..1....", "..1...", "this row has 15 cells, and the first has 16", ""},
		{"..1....", "..1..é.", "'é' at [5, 2]", ""},
		{"..1....", "..1..9.", "'9' at [5, 2]", ""},
		{"..2..", "..1..", "marked twice", ""},
		{"..2..", "..3..", "no start 2", ""},
		{"..2..", ".....", "at least two starts", "TT."},
		{"..2..", "....2", "the base of start 2 does not fit", ""},
		{"..1....", ".o1....", "[1, 2] is not open ground", ""},
		{"======.....\n.....======", "==~~==.....\n.....==~~==", "no way over land joins start 2", "..2"},
		{"TT.", strings.Repeat("T", 244), "from 1 to 256", "terrain"},
		{"[4, 5]", "[7, 5]", "not open ground", ""},
		{"[4, 5]", "[40, 5]", "not open ground", ""},
		{"[4, 5]", "[11, 1]", "the neutral lab does not fit", "[[map.neutral]]\nkind = \"lab\"\nat = [11"},
		{"[4, 5]", "[5, 3]", "cut start 2 off", "..2"},
		{`"lab"`, `"tank"`, `no building "tank"`, "[[map"},
	} {
		m.check(t, sound, func(data []byte) error {
			m, err := rules.ParseMap(data)
			if err != nil {
				return err
			}
			return m.Check(r)
		})
	}
}

func FuzzParseMap(f *testing.F) {
	r := parse(f, sample(f, "rules"))
	f.Add([]byte(sample(f, "map")))
	f.Add([]byte(sample(f, "highlands")))
	f.Add([]byte("map.size = [3, 4]"))
	f.Add([]byte(`map = { terrain = "1.\n.2" }`))
	f.Fuzz(func(t *testing.T, data []byte) {
		m, err := rules.ParseMap(data)
		if err != nil {
			checkProblems(t, data, err)
			return
		}
		_ = m.Check(r) // it must not panic
		again := parseMap(t, m.Text())
		_ = m.Warnings()
		if again.Author != m.Author || again.Description != m.Description || !slices.Equal(again.Levels, m.Levels) ||
			!slices.Equal(again.Bridges, m.Bridges) || again.Name != m.Name || again.Theme != m.Theme || again.Size != m.Size || !slices.Equal(again.Terrain, m.Terrain) ||
			!slices.Equal(again.Starts, m.Starts) || !slices.Equal(again.Neutrals, m.Neutrals) {
			t.Fatal("Text parses to another map")
		}
		if !reflect.DeepEqual(m, parseMap(t, m.Source)) {
			t.Fatal("Source parses to another map")
		}
	})
}

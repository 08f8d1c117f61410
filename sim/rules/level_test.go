package rules_test

import (
	"slices"
	"strings"
	"testing"

	"ironstep/assets"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

func drawn(rows string) string {
	return "[map]\nterrain = '''\n" + strings.Join(strings.Fields(rows), "\n") + "'''"
}

func at(x, y int32) fixed.Cell { return fixed.Cell{X: x, Y: y} }

func TestLevelsBridgesAndCreditsAreRead(t *testing.T) {
	m := parseMap(t, sample(t, "highlands"))
	if m.Author != `A. "Surveyor"` || m.Description != "A plateau, and a bridge." {
		t.Errorf("by %q: %q", m.Author, m.Description)
	}
	for _, want := range []struct {
		at      fixed.Cell
		terrain rules.Terrain
		level   rules.Level
	}{
		{at(0, 0), rules.Ground, rules.High}, {at(5, 0), rules.Ore, rules.High}, {at(2, 2), rules.Ground, rules.High},
		{at(5, 4), rules.Road, rules.High}, {at(0, 5), rules.Forest, rules.High}, {at(6, 0), rules.Ground, rules.Low},
		{at(5, 2), rules.Ramp, rules.Low}, {at(9, 2), rules.Water, rules.Low}, {at(-1, 0), rules.Cliff, rules.Low},
	} {
		if m.At(want.at) != want.terrain || m.Level(want.at) != want.level {
			t.Errorf("got terrain %d on level %d, want %v", m.At(want.at), m.Level(want.at), want)
		}
	}
	want := []rules.Span{{Cells: fixed.Rect{Min: at(9, 2), Max: at(12, 4)}, EastWest: true}, {Cells: fixed.Rect{Min: at(14, 5), Max: at(15, 6)}}}
	if !slices.Equal(m.Bridges, want) || m.BridgeAt(at(14, 5)) != 1 || !m.Walkable(at(9, 2)) || m.Walkable(at(9, 1)) {
		t.Errorf("the bridges are %v", m.Bridges)
	}
	if ends := want[0].Ends(); ends != [2]fixed.Rect{{Min: at(8, 2), Max: at(9, 4)}, {Min: at(12, 2), Max: at(13, 4)}} {
		t.Errorf("the first bridge ends at %v", ends)
	}
	if err := m.Check(parse(t, sample(t, "rules"))); err != nil || m.Warnings() != nil || m.Islands() {
		t.Errorf("the lint gives %v and %v, and Islands %v", err, m.Warnings(), m.Islands())
	}
	if flat := parseMap(t, sample(t, "map")); flat.Levels != nil || flat.Bridges != nil {
		t.Error("a map that asks for neither has levels or bridges")
	}
}

func TestOnlyARampJoinsTheLevels(t *testing.T) {
	m := parseMap(t, drawn("^^.. ^//. ^//. ^^.."))
	for _, step := range []struct {
		from, to fixed.Cell
		want     bool
	}{
		{at(0, 0), at(1, 0), true}, {at(2, 0), at(3, 0), true}, {at(1, 0), at(2, 0), false},
		{at(0, 1), at(1, 1), true}, {at(1, 0), at(1, 1), true}, {at(2, 1), at(3, 1), true},
		{at(0, 1), at(1, 2), true}, {at(0, 0), at(1, 1), true},
		{at(1, 0), at(2, 1), false}, {at(2, 0), at(1, 1), false}, // past the end of the cliff
	} {
		if m.CanStep(step.from, step.to) != step.want || m.CanStep(step.to, step.from) != step.want {
			t.Errorf("want %v", step)
		}
	}
}

func TestEachMistakeInLevelsAndBridgesHasItsLineAndCause(t *testing.T) {
	r, sound := parse(t, sample(t, "rules")), sample(t, "highlands")
	for _, m := range []mistake{
		{"A. ", strings.Repeat("A", 80), "at most 80 printable", ""},
		{"A plateau", `A \u0007`, "at most 500 printable", "description"},
		{"^^^^^^^.....", "^^^^^^^....^", "'^' at [11, 2] raises water", ""},
		{"^^^^^^^.", "^^^^^^^1", "is neither", ""},
		{"^^^^^^^.", "^^^^^^^", "this row has 18 cells", ""},
		{"...................\n", "", "is 19 by 6 cells, and the map is 19 by 7", "heights"},
		{"^^^^^^^.", "^^.^^^^.", "no way over land joins start 2", "^^1"},
		{"//..+++...2...\n^^^^^//", "^^..+++...2...\n^^^^^^^", "no way over land joins start 2", "^^1"},
		{"...2...", "...2^..", "not all on one level", ""},
		{"+++...2", "++~...2", "is no rectangle", ""},
		{"+++...2", "+++T..2", "needs low, open land", ""},
		{"+++...2", "+++^..2", "needs low, open land", ""},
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

func TestBridgesAreLimitedInStoredMapsToo(t *testing.T) {
	for rows, cause := range map[string]string{
		"." + strings.Repeat("+", 33) + ".": "33 cells long",
		strings.Repeat(".+. ", 9):           "9 wide",
		strings.Repeat(".+", 65) + ".":      "limit of 64",
	} {
		if _, err := rules.ParseStoredMap([]byte(drawn(rows))); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s gives %v", rows, err)
		}
	}
}

func TestIslandsNeedHarboursOnOneSea(t *testing.T) {
	for rows, sound := range map[string]bool{
		"..~~~.. 1.~~~.2 ..~~~..":                     true,
		"..~~.. 1.~~.2 ..~~..":                        false, // no room for a shipyard
		".^~~~.. 1^~~~.2 .^~~~..":                     false, // no low shore
		".T~~~.. 1T~~~.2 .T~~~..":                     false,
		".~~~.~~~. 1~~~.~~~2 .~~~.~~~.":               false, // two seas
		".~~~.~~~. 1~~~=~~~2 .~~~.~~~.":               true,  // joined under a bridge
		".~~~.~~~. 1~~~+~~~2 .~~~.~~~.":               true,
		"..~~~.. 1.~~~.2 ..~~~.. ####### ...3...":     false,
		"~~~T1.~~~. ~~~T..~~~2 ~~~...~~~. ~~~...####": true,
		"~~~#~~~.. ~~~1~~~.2 ~~~#~~~..":               true, // one shore on two seas
		"..~~~#~~~ 2.~~~1~~~ ..~~~#~~~":               true,
	} {
		m, err := rules.ParseMap([]byte(drawn(rows)))
		if (err == nil) != sound || sound && !m.Islands() {
			t.Errorf("%s gives %v", rows, err)
		}
	}
}

func TestIslandsNeedRulesWithShips(t *testing.T) {
	m := parseMap(t, drawn(".....~~~..... ..1..~~~..2.. .....~~~..... .....~~~....."))
	if err := m.Check(parse(t, sample(t, "rules"))); err == nil || !strings.Contains(err.Error(), "nothing that sails") {
		t.Errorf("rules without ships give %v", err)
	}
	if err := m.Check(parse(t, string(assets.Rules()))); err != nil {
		t.Error(err)
	}
}

func TestSlipsInLevelsAreWarnedOfWithTheirCell(t *testing.T) {
	for rows, want := range map[string]string{
		"... ./. ...": "the ramp at [1, 1] leads up to no high ground",
		"^^^ ^/^ ^T^": "the ramp at [1, 1] leads down to no low ground",
		"... .^^ .^^": "no ramp leads to the high ground at [1, 1]",
	} {
		got := parseMap(t, drawn(rows)).Warnings()
		if len(got) != 1 || got[0].Cause != want || got[0].Line != 4 || *got[0].Cell != [2]int32{1, 1} {
			t.Errorf("%s gives %+v", rows, got)
		}
	}
}

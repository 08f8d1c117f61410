package rules_test

import (
	"slices"
	"strings"
	"testing"

	"ironstep/sim/rules"
)

func TestStoredRulesAreCheckedForSafetyAndNotLinted(t *testing.T) {
	sound := sample(t, "rules")
	const unit = "\n[kind.extra]\nclass = \"vehicle\"\ncost = 1\nhp = 1\narmour = \"heavy\"\nsight = 5\nradius = 20\nspeed = 100\nturn = 90\n"
	for keys, safe := range map[string]bool{
		"a_key_of_another_release = 1":                 true,
		`weapons = ["gun", "gun"]`:                     true,
		"queue = \"aircraft\"":                         true,
		`deploys_to = "extra"`:                         false,
		"weapons = [\"gun\"]\nauto_target = 900":       false,
		"harvest = { capacity = 1000000000, dig = 1 }": false,
	} {
		text := []byte(sound + unit + keys)
		if _, err := rules.Parse(text); err == nil {
			t.Errorf("%s passes the lint", keys)
		}
		if _, err := rules.ParseStored(text); (err == nil) != safe {
			t.Errorf("stored rules with %s give %v", keys, err)
		}
	}
}

func TestAStoredMapIsCheckedForSafetyAndNotLinted(t *testing.T) {
	for keys, safe := range map[string]bool{
		`terrain = "1.~.2"`:                                           true,
		"size = [4, 4]\na_key_of_another_release = 1":                 true,
		"terrain = \".~\"\nneutral = [{kind = \"lab\", at = [1, 0]}]": true,
		"terrain = \".~\"\nneutral = [{kind = \"lab\", at = [2, 0]}]": false,
		`terrain = "1.?.2"`:                                           false,
		"size = [4, 400]":                                             false,
	} {
		text := []byte("[map]\n" + keys)
		if _, err := rules.ParseMap(text); err == nil {
			t.Errorf("%s passes the lint", keys)
		}
		if _, err := rules.ParseStoredMap(text); (err == nil) != safe {
			t.Errorf("a stored map with %s gives %v", keys, err)
		}
	}
}

func TestTerrainKeepsItsNumbersAndMarks(t *testing.T) {
	const row = ".=.o*~#T~=~"
	m := parseMap(t, "[map]\nterrain = \""+row+"\"")
	if want := []rules.Terrain{0, 1, 0, 3, 4, 5, 6, 7, 5, 2, 5}; !slices.Equal(m.Terrain, want) || !strings.Contains(m.Text(), row) {
		t.Errorf("%s reads as %v, and is written as %s", row, m.Terrain, m.Text())
	}
}

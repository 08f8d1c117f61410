package tournament

import (
	"strings"
	"testing"
)

func TestEntrantsTakeAFactionAndParameters(t *testing.T) {
	for text, want := range map[string][2]string{
		"Hard : Meridian":                     {"hard:meridian", "meridian"},
		"turtle:foundry":                      {"turtle:foundry", "foundry"},
		"script":                              {"script", ""},
		"script:wave=900:main=crawler":        {"script:main=crawler:wave=900", ""},
		"tank_rush:foundry:route=left":        {"script:foundry:harvesters=5:growth=40:route=left", "foundry"},
		"tank_rush:harvesters=6:target=power": {"script:growth=40:target=power", ""},
	} {
		if e, err := ParseEntrant(text); err != nil || [2]string{e.Name, e.Faction} != want {
			t.Errorf("%q = %q as %q, %v; want %q", text, e.Name, e.Faction, err, want)
		}
	}
	if _, err := ParseEntrant("hard:wave=900"); err == nil || !strings.Contains(err.Error(), "takes no parameters") {
		t.Errorf("error = %v", err)
	}
}

package rules_test

import (
	"fmt"
	"strings"
	"testing"

	"ironstep/sim/rules"
)

func repeated(format string, n int) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, format, i)
	}
	return text.String()
}

// Allocations stand for work here, since the parser makes several for each key.
func TestAFileOfCountlessKeysIsCheapToRefuse(t *testing.T) {
	for _, text := range []string{
		repeated("%x.a.a.a.a.a.a=1\n", 13_000),
		"a = {" + repeated("%x.a.a.a.a.a.a=1,", 13_000) + "z=1}",
	} {
		var asMap, asRules error
		allocations := testing.AllocsPerRun(1, func() {
			_, asMap = rules.ParseMap([]byte(text))
			_, asRules = rules.ParseStored([]byte(text))
		})
		if !strings.Contains(asMap.Error(), "more than 3000 keys") || !strings.Contains(asRules.Error(), "more than 24000 keys") || allocations > 50_000 {
			t.Errorf("%.20q gives %q and %q, after %v allocations", text, asMap, asRules, allocations)
		}
	}
}

func TestTheFullestFilesAreWithinTheLimits(t *testing.T) {
	parseMap(t, "[map]\nsize = [256, 1]\nneutral = ["+repeated(`{kind = "lab", at = [%d, 0]},`, 256)+"]")

	const weapon = `
[weapon.w%d]
delivery = "shell"
damage = 1
reload = 1
range = 500
min_range = 100
speed = 100
splash = 10
crit_percent = 1
versus = {infantry = 1, light = 1, heavy = 1, building = 1, air = 1}
chain = {jumps = 1, reach = 1, percent = 1}`
	const kind = `
[kind.k%d]
name = "K"
model = "m"
class = "vehicle"
faction = "red"
queue = "vehicles"
cost = 1
build_ticks = 1
limit = 1
hp = 1
armour = "heavy"
sight = 5
radius = 20
speed = 100
turn = 90
turret_turn = 90
auto_target = 100
needs = ["base", "base", "base", "base", "base", "base", "base", "base"]
weapons = ["w0", "w1", "w2", "w3"]
cloak = {reveal_ticks = 1, detect = 1}
harvest = {capacity = 2, dig = 1}
deploys_to = "base"
captures = true
crushes = true
crushable = false`
	if _, err := rules.ParseStored([]byte(sample(t, "rules") + repeated(weapon, 250) + repeated(kind, 250))); err != nil {
		t.Error(err)
	}
}

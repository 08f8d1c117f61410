package rules_test

import (
	"errors"
	"os"
	"reflect"
	"strings"
	"testing"

	"ironstep/assets"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// sample returns a file of format 1, which every later build must read.
func sample(t testing.TB, name string) string {
	t.Helper()
	text, err := os.ReadFile("testdata/" + name + "-format1.toml")
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func parse(t testing.TB, text string) *rules.Rules {
	t.Helper()
	r, err := rules.Parse([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// mistake is an edit to a sound file. The error must name the cause on the line that holds at, or else the edit.
type mistake struct{ old, edit, cause, at string }

func (m mistake) check(t *testing.T, sound string, parse func([]byte) error) {
	t.Helper()
	text := strings.Replace(sound, m.old, m.edit, 1)
	offset := strings.Index(sound, m.old)
	if m.at != "" {
		offset = strings.Index(text, m.at)
	}
	if offset < 0 || text == sound {
		t.Fatalf("the sample has no %q or %q", m.old, m.at)
	}
	line := 1 + strings.Count(text[:offset], "\n")
	problems, _ := errors.AsType[rules.Problems](parse([]byte(text)))
	for _, p := range problems {
		if p.Line == line && strings.Contains(p.Cause, m.cause) {
			return
		}
	}
	t.Errorf("with %q: want %q on line %d, got %#v", m.edit, m.cause, line, problems)
}

func TestNumbersTakeTheUnitsOfTheSimulation(t *testing.T) {
	r := parse(t, sample(t, "rules"))
	tank, gun := r.Kind("tank"), &r.Weapons[0]
	want := rules.Kind{
		Index: 2, ID: "tank", Name: "Tank", Model: "light_tank", Class: rules.Vehicle, Faction: 1,
		Queue: rules.VehicleQueue, Cost: 500, BuildTicks: 120, Needs: []rules.KindID{1}, Tier: 1,
		HP: 400, Armour: rules.HeavyArmour, Sight: 8, Radius: fixed.Half, Speed: fixed.One / 4, Turn: fixed.QuarterTurn / 4,
		Weapons: []*rules.Weapon{gun}, TurretTurn: fixed.QuarterTurn, AutoTarget: 13 * fixed.Half,
		Gift: rules.NoKind, DeploysTo: rules.NoKind, Crushes: true, Bulk: 4,
	}
	if !reflect.DeepEqual(*tank, want) || tank.Weapons[0] != gun {
		t.Errorf("got  %+v\nwant %+v", *tank, want)
	}
	wantGun := rules.Weapon{ID: "gun", Delivery: rules.Shell, Damage: 40, Versus: [rules.Armours]int32{0, 0, 100, 70, 0}, Reload: 25, Range: 5 * fixed.One, Speed: fixed.One}
	if *gun != wantGun {
		t.Errorf("got  %+v\nwant %+v", *gun, wantGun)
	}
}

func TestEachMistakeInRulesHasItsLineAndCause(t *testing.T) {
	sound := sample(t, "rules")
	for _, m := range []mistake{
		{"format = 1", "format = 2", "newer Ironstep", ""},
		{"damage = 40", "damage = = 40", "expected", ""},
		{"damage = 40", "damage = 40.5", "weapon.gun.damage: must be a whole number", ""},
		{"damage = 40", "damage = 4294967336", "is 4294967336", ""},
		{"damage = 40", `damage = "40"`, "is text in quotes", ""},
		{"damage = 40", "damgae = 40", `unknown key; did you mean "damage"?`, ""},
		{"damage = 40", "", "damage: is missing", "[weapon.gun]"},
		{"reload = 25", "reload = 0", "from 1 to", ""},
		{"reload = 25", "min_range = 450\nreload = 25", "less than range", ""},
		{"reload = 25", "scatter = 10\nreload = 25", "only a lob or a bomb", ""},
		{`"shell"`, `"laser"`, "not one of bullet, beam", ""},
		{`"shell"`, `"beam"`, "arrives at once", "speed = 2000"},
		{`"shell"`, `"lob"`, "needs a splash", "[weapon.gun]"},
		{"heavy = 100, building = 70", "heavy = 0", "can harm", ""},
		{"building = 70", "buildings = 70", "versus.buildings: unknown key", ""},
		{"regrow_ticks = 80", "regrow_ticks = 0", "regrow_ticks: is 0", ""},
		{"[150, 400]", "[400, 150]", "second rank", ""},
		{"[150, 400]", "[150]", "two whole numbers", ""},
		{"[veterans]", "[veteran]", `did you mean "veterans"`, ""},
		{"[kind.lab]", "[kind.Lab]", "lower-case", ""},
		{"[kind.lab]", "[kind.base]", "already been defined", ""},
		{`name = "Tank"`, `name = "T\u001bank"`, "printable", ""},
		{`building = "base"`, `building = "tank"`, "must be a building", ""},
		{`units = ["tank"]`, `units = ["lab"]`, "must be a unit", ""},
		{`faction = "blue"`, `faction = "green"`, "not one of red, blue", ""},
		{`armour = "heavy"`, `armour = "air"`, "only aircraft", ""},
		{`queue = "vehicles"`, `queue = "defences"`, "only buildings", ""},
		{`queue = "vehicles"`, `queue = "infantry"`, "no building that can be had makes infantry", ""},
		{`needs = ["lab"]`, `needs = ["tank"]`, "must be a building", ""},
		{`needs = ["base"]`, `needs = ["lab"]`, "lab can never be built", ""},
		{`needs = ["base"]`, `faction = "red"`, "tank can never be built", `needs = ["lab"]`},
		{"auto_target = 650", "auto_target = 651", "at most 650", ""},
		{`weapons = ["gun"]`, `weapons = ["gun", "gun"]`, "never fire", ""},
		{`weapons = ["gun"]`, "", "no weapons", "auto_target"},
		{"radius = 50", "radius = 76", "from 10 to 75", ""},
		{"speed = 500", "speed = 0", "speed: is 0", ""},
		{"size = [2, 2]", "size = [5, 2]", "from 1 to 4", ""},
		{"size = [2, 2]", "size = [2, 2]\nwall_span = 3", "a wall must be", ""},
		{"size = [2, 2]", "crushes = true\nsize = [2, 2]", "only a unit", ""},
		{`"shell"`, `"erase"`, "wears off", "reload"},
		{"crushes = true", "radar = true", "only a building", ""},
		{"crushes = true", "ammo = 2", "only an aircraft", ""},
		{"crushes = true", "crushes = 1", "true or false", ""},
		{"crushes = true", "harvest = { capacity = 9, dig = 1 }", "no building unloads", ""},
		{"crushes = true", `deploys_to = "tank"`, "must be a building", ""},
	} {
		m.check(t, sound, func(data []byte) error { _, err := rules.Parse(data); return err })
	}
}

func TestSeveralMistakesAreReportedTogether(t *testing.T) {
	text := strings.NewReplacer("hp = 400", "hp = 0", "reload = 25", `reload = "fast"`).Replace(sample(t, "rules"))
	_, err := rules.Parse([]byte(text))
	if problems, _ := errors.AsType[rules.Problems](err); len(problems) != 2 || !strings.Contains(err.Error(), "reload") {
		t.Errorf("got %+v", problems)
	}
}

// resaved returns a text as other editors would save it.
func resaved(text string) []string {
	crlf, spaced := strings.ReplaceAll(text, "\n", "\r\n"), strings.ReplaceAll(text, "\n", " \t\n")
	return []string{crlf, spaced, "\ufeff" + text, "\ufeff" + strings.ReplaceAll(text, "\n", "  \r\n")}
}

func TestHowAFileWasSavedChangesNothing(t *testing.T) {
	for i, text := range resaved(string(assets.Rules())) {
		if !reflect.DeepEqual(parse(t, text), parse(t, string(assets.Rules()))) {
			t.Errorf("rules, variant %d: another result", i)
		}
	}
	for i, text := range resaved(sample(t, "map")) {
		if !reflect.DeepEqual(parseMap(t, text), parseMap(t, sample(t, "map"))) {
			t.Errorf("map, variant %d: another result", i)
		}
	}
}

func checkProblems(t *testing.T, data []byte, err error) {
	t.Helper()
	problems, _ := errors.AsType[rules.Problems](err)
	if len(problems) == 0 {
		t.Fatalf("%v is no list of problems", err)
	}
	for _, p := range problems {
		if p.Line < 1 || p.Line > 2+strings.Count(string(data), "\n") || p.Cause == "" || strings.ContainsAny(p.Cause, "\n\x1b") {
			t.Fatalf("bad problem %+v", p)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(sample(f, "rules")))
	f.Add(assets.Rules())
	f.Fuzz(func(t *testing.T, data []byte) {
		r, err := rules.Parse(data)
		if err != nil {
			checkProblems(t, data, err)
		} else if !reflect.DeepEqual(r, parse(t, r.Source)) {
			t.Fatal("Source parses to other rules")
		}
	})
}

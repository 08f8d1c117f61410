package rules_test

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"ironstep/assets"
	"ironstep/sim/rules"
)

// patchBase stands in for the standard rules, whose numbers change.
func patchBase(t testing.TB) string {
	return sample(t, "rules") + `
[upgrade.plates]
cost = 300
ticks = 100
at = "lab"
kinds = ["tank"]
choice = "tank"
armour_percent = 10

[upgrade.optics]
cost = 300
ticks = 100
at = "base"
kinds = ["tank", "base"]
choice = "tank"
extra_sight = 1
`
}

const extends = "extends = \"standard\"\n"

func patched(t testing.TB, patch string) *rules.Rules {
	t.Helper()
	r, err := rules.ParseOver([]byte(extends+patch), []byte(patchBase(t)))
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func differences(base, r *rules.Rules) (lines []string) {
	for _, d := range rules.Compare(base, r) {
		place := strings.TrimSuffix(d.Group+"."+d.ID, ".")
		switch {
		case d.Added:
			lines = append(lines, "+"+place)
		case d.Removed:
			lines = append(lines, "-"+place)
		default:
			for _, c := range d.Changes {
				lines = append(lines, fmt.Sprintf("%s.%s %v>%v", place, c.Key, c.Old, c.New))
			}
		}
	}
	return lines
}

func TestAPatchChangesWhatItNamesAndNoMore(t *testing.T) {
	base := parse(t, patchBase(t))
	for patch, want := range map[string]string{
		"":                                            "",
		"[kind.tank]\ncost = 450":                     "kind.tank.cost [500]>[450]",
		"kind.tank.cost = 450":                        "kind.tank.cost [500]>[450]",
		"kind = { tank = { cost = 450 } }":            "kind.tank.cost [500]>[450]",
		"[kind.tank]\ncost = 500\nremove=false":       "",
		"[start]\nunits = ['tank', 'tank']":           "start.units [tank]>[tank tank]",
		"[terrain]\nhigh_sight = 3":                   "terrain.high_sight []>[3]",
		"[weapon.gun]\nversus = { light = 5 }":        "weapon.gun.versus.light []>[5]",
		"[weapon.gun.versus]\nheavy = 5":              "weapon.gun.versus.heavy [100]>[5]",
		"[weapon.gun]\nwithout = ['versus.building']": "weapon.gun.versus.building [70]>[]",
		"[weapon.gun]\nwithout = ['versus']\nversus = { heavy = 100 }": "weapon.gun.versus.building [70]>[]",
		"[kind.tank]\nwithout = ['needs', 'crushes']":                  "kind.tank.needs [lab]>[]; kind.tank.crushes [true]>[]",
		"[upgrade.plates]\nticks = 7":                                  "upgrade.plates.ticks [100]>[7]",
		"[weapon.big]\nfrom = 'gun'\n[kind.tank]\nweapons = ['big']":   "kind.tank.weapons [gun]>[big]; +weapon.big",
		"[upgrade.more]\nfrom = 'plates'":                              "+upgrade.more",
		"[faction.green]":                                              "+faction.green",
		"[upgrade.plates]\nremove = true":                              "upgrade.optics.choice [tank]>[]; -upgrade.plates",
		"[kind.lab]\nremove = true":                                    "kind.tank.needs [lab]>[]; -kind.lab; upgrade.optics.choice [tank]>[]; -upgrade.plates",
		"[faction.blue]\nremove = true\n[weapon.gun]\nremove = true":   "start.units [tank]>[]; -faction.blue; -kind.tank; -weapon.gun; upgrade.optics.kinds [tank base]>[base]; upgrade.optics.choice [tank]>[]; -upgrade.plates",
	} {
		r := patched(t, patch)
		if got := strings.Join(differences(base, r), "; "); got != want {
			t.Errorf("%q changes\n%s\nwant\n%s", patch, got, want)
		}
		if whole := parse(t, r.Source); !reflect.DeepEqual(whole.Kinds, r.Kinds) || r.Written() != extends+patch {
			t.Errorf("%q does not keep both its texts", patch)
		}
	}
}

func TestAnEmptyPatchPlaysAsTheStandardRules(t *testing.T) {
	want := parse(t, string(assets.Rules()))
	got, err := rules.ParseOver([]byte(extends+`name = "Standard"`), assets.Rules())
	if err != nil {
		t.Fatal(err)
	}
	if got.Source, got.Original, got.Models = want.Source, "", want.Models; !reflect.DeepEqual(got, want) {
		t.Error("they differ")
	}
}

func TestACopyTakesTheLooksAndTheChangesSoFarButNotTheName(t *testing.T) {
	r := patched(t, "[kind.tank]\nhp = 77\n[kind.twin]\nfrom = 'Tank'\ncost = 9\n[kind.annex]\nfrom = 'lab'\n[kind.third]\nfrom = 'twin'")
	twin, tank := r.Kind("third"), r.Kind("tank")
	if twin.HP != 77 || twin.Cost != 9 || tank.Cost != 500 || twin.Name != "third" || twin.Model != "light_tank" || r.Kind("annex").Model != "lab" {
		t.Errorf("the copy is %+v", twin)
	}
	if tank.Index != 2 || twin.Index != 5 {
		t.Errorf("the kinds stand at %d and %d; want the standard ones first", tank.Index, twin.Index)
	}
}

func TestTextsAndModelsComeThroughAPatch(t *testing.T) {
	r := patched(t, `author = "Ann"
zh.name = "模组"
[kind.tank]
description = 'Says "boom" \ twice.'
zh = { name = "坦克" }
model = "mine"
[models]
text = """
version 1 # a "quote", and a \\ too
model mine"""`)
	name, about := r.Kind("tank").Texts.In("zh")
	if title, _ := r.Texts.In("zh"); r.Author != "Ann" || title != "模组" || name != "坦克" || about != `Says "boom" \ twice.` {
		t.Errorf("the texts are %q, %q, %q and %q", r.Author, title, name, about)
	}
	if name, _ := r.Kind("tank").Texts.In("en"); name != "" {
		t.Errorf("the English name is %q", name)
	}
	m := r.Models
	if m.Text != "version 1 # a \"quote\", and a \\ too\nmodel mine" || m.Line != 10 || m.LineOf(r.Kind("tank")) != 7 || m.LineOf(r.Kind("lab")) != 0 {
		t.Errorf("the models are %+v", m)
	}
}

// In each patch the line that is to be named ends in a comment.
func TestAPatchsMistakesNameItsOwnLine(t *testing.T) {
	const other = "[economy]\nregrow_ore = 1\n[kind.base]\nhp = 5\n"
	for patch, cause := range map[string]string{
		"[kind.tank]\nhp = 1\ncost = 0 #":                           "kind.tank.cost: is 0",
		"[kind.tank]\ncost = 1.5 #":                                 "must be a whole number",
		"[kind.tank]\nprice = 5 #":                                  "unknown key",
		"[kind.tnak] #\ncost = 5":                                   `did you mean "tank"`,
		"[kind.tnak]\nremove = true #":                              `did you mean "tank"`,
		"[kind.tank]\nremove = true\ncost = 5 #":                    "has no other keys",
		"[kind.tank]\nremove = 'yes' #":                             "true or false",
		"[kind.new]\nfrom = 'old' #":                                "is not one of",
		"[kind.new] #\nclass = 'vehicle'":                           "is missing",
		"[kind.New] #\nfrom = 'tank'":                               "an id is",
		"[kind.tank]\nwithout = ['need'] #":                         `did you mean "needs"`,
		"[kind.tank] #\nwithout = ['hp']":                           "kind.tank.hp: is missing",
		"[kind.tank] #\nsight = 2":                                  "kind.tank.auto_target",
		"[kind.tank]\ncost = 5\n[weapon.gun] #\nremove = true":      `kind.tank.weapons: "gun"`,
		"[kind.lab]\nremove = true\n[kind.tank]\nneeds = ['lab'] #": `"lab" is not one of`,
		"[weapon.gun.versus]\nlight = 1\nheavy = -1 #":              "weapon.gun.versus.heavy",
		"[kind.lab]\nneeds = ['lab'] #":                             "can never be built",
		"[kind.tank] #\nwithout = ['weapons']":                      "has no weapons",
		"[unit.tank] #\ncost = 5":                                   "unit: unknown key",
		"[start]\ncredits = -1 #":                                   "start.credits",
		"[kind]\ntank = 5 #":                                        "must be a table",
		"[kind.tank]\ncost = #":                                     "expected value",
	} {
		text := extends + other + patch
		before, _, _ := strings.Cut(text, "#")
		line := 1 + strings.Count(before, "\n")
		_, err := rules.ParseOver([]byte(text), []byte(patchBase(t)))
		problems, _ := errors.AsType[rules.Problems](err)
		if !slices.ContainsFunc(problems, func(p rules.Problem) bool { return p.Line == line && strings.Contains(p.Cause, cause) }) {
			t.Errorf("%q gives %+v; want %q on line %d", patch, []rules.Problem(problems), cause, line)
		}
	}
	if _, err := rules.ParseOver([]byte("\nextends = 'other'"), assets.Rules()); err == nil || !strings.HasPrefix(err.Error(), "line 2: extends") {
		t.Errorf("another base gives %v", err)
	}
}

func TestCopiesCannotBlowAPatchUp(t *testing.T) {
	patch := extends + "[kind.fat]\nfrom = 'tank'\njunk = '" + strings.Repeat("x", 100<<10) + "'\n"
	for i := range 400 {
		patch += fmt.Sprintf("[kind.k%d]\nfrom = 'fat'\n", i)
	}
	_, err := rules.ParseOver([]byte(patch), []byte(patchBase(t)))
	if err == nil || !strings.Contains(err.Error(), "line 10: kind.k2.from: the copies come to more") {
		t.Error(err)
	}
}

func FuzzParseOver(f *testing.F) {
	base := patchBase(f)
	standard := parse(f, base)
	f.Add(extends + "name = 'Cheap'\n[kind.tank]\ncost = 5\nwithout = ['needs']\nzh.name = 'x'")
	f.Add(extends + "[faction.blue]\nremove = true\n[weapon.b]\nfrom = 'gun'\n[weapon.b.versus]\nair = 3")
	f.Add(extends + "[[upgrade.plates.swap]]\nold = 'gun'\nnew = 'gun'\n[models]\ntext = '''\nversion 1\n'''")
	f.Add(extends + "start = 1\nkind = [1]\nmodels = { text = { a = 1 } }\n[weapon]\ngun = 3")
	f.Fuzz(func(t *testing.T, patch string) {
		r, err := rules.ParseOver([]byte(patch), []byte(base))
		if err != nil {
			checkProblems(t, []byte(patch), err)
			return
		}
		stored, err := rules.ParseStored([]byte(r.Source))
		if err != nil || !reflect.DeepEqual(stored.Kinds, r.Kinds) || stored.Models.Text != r.Models.Text {
			t.Fatalf("Source parses to other rules: %v", err)
		}
		rules.Compare(standard, r)
	})
}

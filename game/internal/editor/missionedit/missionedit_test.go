package missionedit

import (
	"reflect"
	"strings"
	"testing"

	"ironstep/assets"
	"ironstep/net/catalog"
	"ironstep/sim/fixed"
	"ironstep/sim/mission"
	"ironstep/sim/rules"
)

var standard = catalog.Standard()

const sample = `
[mission]
[seat.you]
human = true
faction = "meridian"
[seat.foe]
faction = "foundry"
[area.ford]
at = [4, 4]
size = [4, 4]
[force.scouts]
seat = "you"
at = "ford"
has = [{ kind = "rifleman", count = 3 }]
[force.fort]
seat = "foe"
has = [{ kind = "wall", at = [20, 2], to = [20, 5] }, { kind = "light_tank", at = [25, 25] }]
[objective.raze]
done = { dead = "fort" }
[trigger.hello]
do = [{ say = "hi" }, { camera = [12, 12] }]
[text]
raze = { en = "Raze it." }
hi = { en = "Hi.", zh = "你好。" }
[map]
size = [32, 32]
`

func parsed(t *testing.T, text []byte) *mission.Document {
	t.Helper()
	d, err := mission.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func table(d *mission.Document, s mission.Section, id string) Path { return Named(d, s, id).Path }

func TestRenamingEveryTableChangesNothingThatIsPlayed(t *testing.T) {
	files := [][]byte{[]byte(sample)}
	for _, id := range assets.MissionIDs() {
		files = append(files, assets.Mission(id))
	}
	for _, file := range files {
		d := parsed(t, file)
		text := d.Text()
		renamed := Changed(d, func(d *mission.Document) {
			for s := range mission.Sections {
				for i := range d.Sections[s] {
					Rename(d, Path{Section: s, Index: i}, freeID(d, "other"))
				}
			}
		})
		terms := mission.Terms{Difficulty: mission.Hard}
		before, err := catalog.Compile(d, terms)
		after, renamedErr := catalog.Compile(renamed, terms)
		if err != nil || renamedErr != nil || !reflect.DeepEqual(before.Script, after.Script) || d.Text() != text || renamed.Text() == text {
			t.Errorf("%s: the original has changed, or the renamed one plays otherwise: %v, %v", d.Head.Word("id"), err, renamedErr)
		}
	}
}

func TestEditsWriteWhatTheyShould(t *testing.T) {
	cell := func(x, y int32) fixed.Cell { return fixed.Cell{X: x, Y: y} }
	for name, c := range map[string]struct {
		edit       func(*mission.Document)
		has, lacks string
	}{
		"a removed form takes its text": {func(d *mission.Document) { Remove(d, table(d, mission.Triggers, "hello").Into("do", 0)) }, "do = { camera", "Hi."},
		"a copy has a text of its own": {func(d *mission.Document) {
			Write(d, Duplicate(d, table(d, mission.Objectives, "raze")), "text", 0, "en", " Again  now. ")
		}, "raze = { en = \"Raze it.\" }\nhi = { en = \"Hi.\", zh = \"你好。\" }\nraze2 = { en = \"Again now.\" }", "raze3"},
		"a text outlasts one language": {func(d *mission.Document) {
			Write(d, table(d, mission.Triggers, "hello").Into("do", 0), "say", 0, "en", "")
		}, `hi = { zh =`, "Hi."},
		"an emptied text goes":  {func(d *mission.Document) { Write(d, table(d, mission.Objectives, "raze"), "text", 0, "en", "") }, "[objective.raze]\ndone", "raze = {"},
		"a unit joins its like": {func(d *mission.Document) { AddPiece(d, 1, standard.Kind("light_tank"), cell(25, 25)) }, `count = 2, at = [25, 25]`, "[25, 25] },\n  {"},
		"a row is written out":  {func(d *mission.Document) { RemovePieces(d, Pieces(d, standard)[2:3]) }, "at = [[20, 2], [20, 4], [20, 5]] }", "to ="},
		"a unit leaves its force's place": {
			func(d *mission.Document) { MovePiece(d, Pieces(d, standard)[0], cell(9, 9)) }, `count = 3, at = [9, 9]`, "count = 3 }",
		},
		"a smaller map": {
			func(d *mission.Document) { Shift(d, standard, cell(-5, -3), fixed.Rect{Max: cell(16, 16)}) }, "at = [0, 1]\nsize = [3, 4]", "light_tank",
		},
	} {
		if text := Changed(parsed(t, []byte(sample)), c.edit).Text(); !strings.Contains(text, c.has) || strings.Contains(text, c.lacks) {
			t.Errorf("%s: want %q and no %q in\n%s", name, c.has, c.lacks, text)
		}
	}
}

func TestAProblemLeadsToItsFormAndKey(t *testing.T) {
	d := Changed(parsed(t, []byte(sample)), func(d *mission.Document) { Remove(d, table(d, mission.Forces, "fort")) })
	problems, _ := Check(d, d.Map, standard)
	if len(problems) == 0 {
		t.Fatal("the objective's force is not missed")
	}
	if n, key := Locate(d, problems[0]); !reflect.DeepEqual(n.Path, table(d, mission.Objectives, "raze").Into("done", 0)) || key != "dead" {
		t.Errorf("%v leads to %v, %s", problems[0], n.Path, key)
	}
}

func TestEveryBuiltInMapBecomesAMissionThatCanBePlayed(t *testing.T) {
	for _, name := range assets.MapNames() {
		m, err := rules.ParseMap(assets.Map(name))
		if err != nil {
			t.Fatal(err)
		}
		if problems, warnings := Check(FromMap(m, standard, "Win.", "en"), m, standard); len(problems)+len(warnings) > 0 {
			t.Error(name, problems, warnings)
		}
	}
}

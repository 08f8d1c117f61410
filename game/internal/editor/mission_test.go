//go:build !js

package editor

import (
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/assets"
	"ironstep/game/internal/editor/missionedit"
	"ironstep/game/internal/kit/i18n"
	"ironstep/game/internal/kit/input"
	"ironstep/game/internal/kit/platform"
	"ironstep/sim"
	"ironstep/sim/mission"
)

// newMission returns a desktop's window on a mission with two empty forces.
func (d device) newMission(t *testing.T, tab platform.Memory) *window {
	w := d.open(t, tab, 1280, 720, i18n.English)
	w.Click("open.blank.mission", "open.blank.start")
	return w
}

// fill replaces what stands in a field of the panel.
func (w *window) fill(id, text string) {
	w.Helper()
	w.seek(id)
	w.Key(ebiten.KeyA, input.Ctrl)
	w.Type(text)
	w.Key(ebiten.KeyEnter, 0)
}

func TestAMissionIsMadeInFormsAndCanBeWon(t *testing.T) {
	d, tab := newDevice(), platform.Memory{}
	w := d.newMission(t, tab)
	w.seek("editor.tab.things", "editor.member.light_tank")
	w.drag(cell(10, 40))
	w.drag(cell(10, 40))
	w.seek("editor.things.force", "editor.things.force.enemy_force", "editor.member.power_plant")
	w.drag(cell(70, 10))
	w.seek("editor.things.force", "editor.things.force.+player", "editor.member.rifleman")
	w.drag(cell(12, 60))
	w.seek("editor.things.open", "mission.reserve", "mission.do", "mission.do.move", "mission.to", "mission.to.+new")
	w.drag(cell(20, 56), cell(27, 63))
	w.seek("mission.back", "mission.add_trigger", "mission.do.add", "mission.do.add.reinforce", "mission.back", "mission.do.add", "mission.do.add.say")
	w.fill("mission.say", `Walk to  the "ford".`)
	w.seek("mission.back", "mission.back", "mission.objective.objective1", "mission.done", "mission.delete", "mission.done.add", "mission.done.add.arrived")
	w.seek("mission.arrived", "mission.arrived.force1", "mission.back", "mission.back", "mission.area.area1")
	w.fill("mission.called", "The Ford")

	w = d.open(t, tab, 1280, 720, i18n.English)
	for _, want := range []string{`to = "the_ford"`, `{ arrived = "force1", in = "the_ford" }`, `"light_tank", count = 2`, `en = "Walk to the \"ford\"."`} {
		if !strings.Contains(w.s.doc.Text(), want) {
			t.Errorf("after a reload it lacks %s", want)
		}
	}
	if w.Click("editor.play"); len(w.played) != 1 {
		t.Fatalf("%v in\n%s", w.s.checker.Errors, w.s.doc.Mission().Text())
	}
	world, err := sim.New(sim.MissionSetup(w.played[0].Mission, 1))
	if err != nil {
		t.Fatal(err)
	}
	for world.Tick() < 1000 && !world.Outcome().Over {
		world.Step(nil)
	}
	if got := world.Outcome(); got.Winner != 1 || world.Tick() < 40 {
		t.Errorf("at tick %d the outcome is %+v", world.Tick(), got)
	}
}

func TestAMissionsErrorLeadsToItsFormInThePlayersLanguage(t *testing.T) {
	w := newDevice().open(t, platform.Memory{}, 1280, 720, i18n.Chinese)
	w.Click("open.blank.mission", "open.blank.start", "editor.tab.checks")
	if w.settle(); !strings.HasSuffix(w.Widget("editor.checks.1").Label, "enemy_force › 成员：此项必填。") {
		t.Error(w.Widget("editor.checks.1").Label)
	}
	if w.Click("editor.checks.1"); w.Widget("mission.called").Label != "enemy_force" || w.Has("editor.undo") {
		t.Error("it leads elsewhere")
	}
}

func TestAMapBecomesAMissionInAFileOfItsOwn(t *testing.T) {
	w := newWindow(t)
	w.s.Import(assets.Map("crossing"))
	w.Frame()
	w.drag(cell(44, 44))
	text := w.s.doc.Text()
	w.Click("editor.tab.mission", "editor.mission.make", "editor.play")
	if items := w.s.env.Files.Items(); len(items) != 2 || items[1].Text != text || len(w.played) != 1 || w.played[0].Mission.Seats[1].Role != mission.Bot {
		t.Errorf("%d files are kept, and %d matches played", len(items), len(w.played))
	}
}

func TestPiecesAndAreasMoveWithASelectionAndByThemselves(t *testing.T) {
	w := newDevice().newMission(t, platform.Memory{})
	w.Key(ebiten.KeyZ, 0)
	w.drag(cell(10, 10), cell(19, 19))
	w.drag(cell(19, 19), cell(21, 17))
	w.seek("editor.tab.things", "editor.member.wall", "editor.tool.line")
	w.drag(cell(12, 12), cell(16, 12))
	w.Key(ebiten.KeyM, 0)
	w.drag(cell(8, 8), cell(25, 25))
	w.drag(cell(20, 20), cell(50, 40))
	w.Key(ebiten.KeyEscape, 0)
	w.drag(cell(46, 32), cell(46, 35))
	for _, want := range []string{"at = [40, 30]\nsize = [12, 8]", "[44, 32], [45, 32], [46, 35]]"} {
		if !strings.Contains(w.s.doc.Text(), want) {
			t.Errorf("no %s in\n%s", want, w.s.doc.Mission().Text())
		}
	}
	if w.drag(cell(44, 32)); w.Widget("mission.kind").Label != "Wall" {
		t.Error("a click on a piece does not open its page")
	}
}

func TestAnUndoCallsOffWhatAFormHasAskedFor(t *testing.T) {
	w := newDevice().newMission(t, platform.Memory{})
	w.seek("mission.add_force", "mission.to", "mission.to.+pick")
	w.Key(ebiten.KeyZ, input.Ctrl)
	if w.drag(cell(5, 5)); w.s.doc.CanUndo() || !w.Has("mission.head") {
		t.Error("the cell is taken for a force that has gone")
	}
}

func TestEveryBuiltInMissionPassesThroughUnchanged(t *testing.T) {
	w := newDevice().open(t, platform.Memory{}, 1280, 720, i18n.English)
	for _, id := range assets.MissionIDs() {
		file, err := mission.Parse(assets.Mission(id))
		if err != nil {
			t.Fatal(id, err)
		}
		w.s.Import(assets.Mission(id))
		w.settle()
		seen := map[string]bool{}
		for n := range missionedit.Nodes(w.s.doc.Mission()) {
			shape := n.Schema.Name
			for _, v := range n.Values {
				shape += " " + v.Key
			}
			if !seen[shape] { // a page only shows, and one of each shape is enough for that
				seen[shape] = true
				w.s.openForm(n.Path)
				w.Frame()
			}
		}
		if w.s.doc.Text() != file.Text() || w.s.doc.CanUndo() || len(w.s.checker.Errors) > 0 || w.Has("message.ok") {
			t.Errorf("%s opens changed, or with the errors %v", id, w.s.checker.Errors)
		}
		w.s.edit(w.s.doc.Select(w.s.doc.Bounds()).Delete)
		if w.Click("editor.undo"); w.s.doc.Text() != file.Text() {
			t.Errorf("%s does not come back", id)
		}
	}
}

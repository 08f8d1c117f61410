//go:build !js

package editor

import (
	"bytes"
	"errors"
	"image"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/assets"
	"ironstep/game/internal/editor/document"
	"ironstep/game/internal/kit/i18n"
	"ironstep/game/internal/kit/input"
	"ironstep/game/internal/kit/platform"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/lab/fairness"
	"ironstep/game/internal/profile/library"
	"ironstep/game/internal/profile/mine"
	"ironstep/net/catalog"
	"ironstep/render"
	"ironstep/render/rendertest"
	"ironstep/sim/rules"
)

func TestEachToolIsOneStep(t *testing.T) {
	for tool, want := range map[string]int{"brush": 120, "line": 0, "rectangle": 11 * 11, "ellipse": 97, "fill": 88 * 88} {
		w := newWindow(t)
		w.Click("editor.tool." + tool)
		w.drag(cell(20, 20), cell(30, 20), cell(30, 30))
		got, corner := w.count(rules.Water), w.s.doc.Draft().At(cell(30, 20)) == rules.Water
		if got == 0 || want != 0 && got != want || corner != (tool != "line" && tool != "ellipse") {
			t.Errorf("the %s paints %d cells, and the corner: %v", tool, got, corner)
		}
		if w.Key(ebiten.KeyZ, input.Ctrl); w.count(rules.Water) != 0 {
			t.Errorf("undoing the %s leaves water", tool)
		}
		if w.Click("editor.redo"); w.count(rules.Water) != got {
			t.Errorf("redoing the %s gives %d cells", tool, w.count(rules.Water))
		}
	}
}

func TestAStrokeLooksLikeAWholeFrame(t *testing.T) {
	const width, height = 900, 560
	w := newDevice().open(t, platform.Memory{}, width, height, i18n.English)
	w.Click("open.close", "editor.material.forest")
	w.useRenderer().SetOptions(render.Options{Still: true})
	shoot := func() *image.RGBA {
		w.s.now = 0
		return rendertest.Capture(t, width, height, w.s.paint)
	}
	w.Frame(input.Event{Kind: input.MouseDown, Pos: w.over(cell(20, 20))})
	first := shoot()
	w.Frame(input.Event{Kind: input.MouseMove, Pos: w.over(cell(28, 24))})
	patched := shoot()
	w.Frame(input.Event{Kind: input.MouseUp, Pos: w.over(cell(28, 24))})
	w.useRenderer().SetOptions(render.Options{Still: true})
	whole := shoot()
	differ := func(a, b *image.RGBA) (pixels int) {
		for i := 1; i < len(a.Pix); i += 4 { // green
			if max(a.Pix[i], b.Pix[i])-min(a.Pix[i], b.Pix[i]) > 24 {
				pixels++
			}
		}
		return pixels
	}
	if wrong, painted := differ(patched, whole), differ(first, whole); painted < 1000 || wrong > painted/100 {
		t.Errorf("the stroke changes %d pixels, and %d are unlike a whole frame's", painted, wrong)
	}
}

func TestEachMaterialKeepsItsBrush(t *testing.T) {
	w := newWindow(t)
	w.Click("editor.material.road", "editor.smaller", "editor.material.forest")
	w.drag(cell(20, 20))
	w.Click("editor.material.road")
	if w.drag(cell(40, 40)); w.count(rules.Forest) != 21 || w.count(rules.Road) != 1 {
		t.Errorf("%d cells are forest, and %d road", w.count(rules.Forest), w.count(rules.Road))
	}
}

func TestThingsArePlacedMovedPickedAndErased(t *testing.T) {
	w := newWindow(t)
	m := w.s.doc.Draft()
	w.Click("editor.tab.things", "editor.thing.start")
	w.drag(cell(20, 20))
	w.drag(cell(21, 21), cell(31, 21))
	w.Click("editor.thing.house", "editor.tool.line")
	w.drag(cell(10, 40), cell(17, 40))
	w.Click("editor.thing.rifleman")
	w.drag(cell(40, 40))
	if len(m.Starts) != 1 || m.Starts[0] != cell(30, 20) || len(m.Neutrals) != 4 || len(m.Units) != 1 {
		t.Fatal(m.Starts, m.Neutrals, m.Units)
	}
	at := w.over(cell(10, 40))
	w.Frame(input.Event{Kind: input.MouseDown, Button: input.Right, Pos: at}, input.Event{Kind: input.MouseUp, Button: input.Right, Pos: at})
	if w.drag(cell(29, 18)); !w.Shows(w.s.env.T("editor.refusal.taken")) || w.s.hand.thing.Kind != "house" {
		t.Errorf("%v is in hand, and nothing says why it is not placed", w.s.hand.thing)
	}
	w.Key(ebiten.KeyE, 0)
	if w.drag(cell(5, 40), cell(45, 40)); len(m.Neutrals)+len(m.Units) != 0 || len(m.Starts) != 1 {
		t.Error(m.Starts, m.Neutrals, m.Units)
	}
}

func TestASelectionIsMovedTurnedAndCopied(t *testing.T) {
	w := newWindow(t)
	w.Key(ebiten.KeyR, 0)
	w.drag(cell(20, 20), cell(24, 20))
	w.Key(ebiten.KeyM, 0)
	w.drag(cell(20, 20), cell(24, 20))
	w.drag(cell(22, 20), cell(30, 30), cell(42, 40))
	w.Click("editor.turn", "editor.copy")
	w.Frame(input.Event{Kind: input.MouseMove, Pos: w.over(cell(60, 60))})
	w.Key(ebiten.KeyV, input.Ctrl)
	if m := w.s.doc.Draft(); w.count(rules.Water) != 10 || m.At(cell(42, 38)) != rules.Water || m.At(cell(60, 62)) != rules.Water {
		t.Errorf("%d cells are water, or the wrong ones", w.count(rules.Water))
	}
	if w.Click("editor.undo", "editor.undo"); w.count(rules.Water) != 5 || w.s.doc.Draft().At(cell(20, 20)) != rules.Water {
		t.Error("two steps back is not before the move")
	}
}

func TestOneFingerPaintsAndTwoMoveTheView(t *testing.T) {
	w := newDevice().open(t, platform.Memory{}, 390, 844, i18n.English)
	w.Click("open.close")
	finger := func(kind input.Kind, id int, at ui.Point) { w.Frame(input.Event{Kind: kind, Finger: id, Pos: at}) }
	a, b, pose := w.over(cell(20, 60)), w.over(cell(50, 60)), w.s.rig.Pose()
	finger(input.FingerDown, 1, a)
	finger(input.FingerMove, 1, b)
	finger(input.FingerUp, 1, b)
	text := w.s.doc.Text()
	if w.count(rules.Water) < 2*30*5 || w.s.rig.Pose() != pose {
		t.Fatalf("one finger paints %d cells, and leaves the view at %v", w.count(rules.Water), w.s.rig.Pose())
	}
	a, b = w.over(cell(40, 44)), w.over(cell(50, 44))
	finger(input.FingerDown, 1, a)
	finger(input.FingerDown, 2, b)
	finger(input.FingerMove, 2, b.Add(ui.Point{X: 90}))
	finger(input.FingerUp, 2, b.Add(ui.Point{X: 90}))
	finger(input.FingerUp, 1, a)
	if w.s.doc.Text() != text || w.s.rig.Zoom() < 2*pose.Zoom {
		t.Errorf("a pinch has painted, or zooms from %v to %v", pose.Zoom, w.s.rig.Zoom())
	}
}

func TestTheKeysAloneDraw(t *testing.T) {
	w := newWindow(t)
	w.Key(ebiten.KeyDigit3, 0)
	w.Key(ebiten.KeyR, 0)
	w.Frame(input.Event{Kind: input.KeyDown, Key: ebiten.KeySpace})
	for _, key := range []ebiten.Key{ebiten.KeyD, ebiten.KeyD, ebiten.KeyS} {
		w.Key(key, 0)
	}
	if w.Frame(input.Event{Kind: input.KeyUp, Key: ebiten.KeySpace}); w.count(rules.Forest) != 6 || !w.s.doc.CanUndo() {
		t.Errorf("%d cells are forest", w.count(rules.Forest))
	}
}

func TestEscapeTakesAStrokeBack(t *testing.T) {
	w := newWindow(t)
	w.Frame(input.Event{Kind: input.MouseDown, Pos: w.over(cell(20, 20))})
	if w.Key(ebiten.KeyEscape, 0); w.count(rules.Water) != 0 || w.s.doc.CanUndo() {
		t.Error("it stays")
	}
}

func TestATextIsOneStepAndResizingKeepsTheMiddle(t *testing.T) {
	w := newWindow(t)
	w.drag(cell(44, 44))
	w.Click("editor.tab.map", "editor.map.author")
	w.Type("Ann \"B\"")
	w.Click("editor.resize", "resize.width")
	w.Key(ebiten.KeyBackspace, 0)
	w.Type("0")
	w.Click("resize.apply")
	if m := w.s.doc.Draft(); m.Size != cell(80, 88) || m.At(cell(38, 44)) != rules.Water || m.Author != `Ann "B"` {
		t.Fatal(m.Size, m.Author)
	}
	if w.Click("editor.undo", "editor.undo"); w.s.doc.About().Author != "" || w.count(rules.Water) == 0 {
		t.Error(w.s.doc.About())
	}
}

func TestAMapWithErrorsLeadsToThemAndIsNotPlayed(t *testing.T) {
	w := newWindow(t)
	w.s.Import(assets.Map("crossing"))
	w.Click("editor.material.bridge", "editor.tool.rectangle")
	w.drag(cell(20, 50), cell(60, 50))
	w.Click("editor.play")
	if w.settle(); w.played != nil || !w.Has("editor.checks.0") {
		t.Fatal("it is played, or the error is not listed")
	}
	w.Click("editor.whole", "editor.checks.0")
	if under := w.s.rig.Under(w.s.world.Center()).Cell(); under != cellOf(w.s.checker.Errors[0]) {
		t.Errorf("%v leads to %v", w.s.checker.Errors[0], under)
	}
	if w.Click("editor.undo", "editor.play"); len(w.played) != 1 || w.played[0].Map.Source != string(assets.Map("crossing")) {
		t.Error("the mended map is not played")
	}
}

func TestEveryProblemAndRefusalIsTranslated(t *testing.T) {
	source, err := os.ReadFile("../../../sim/rules/map_fault.go")
	refusals, refusalsErr := os.ReadFile("document/things.go")
	if err := errors.Join(err, refusalsErr); err != nil {
		t.Fatal(err)
	}
	keys := []string{"editor.problem.no_ore", "editor.problem.sealed"}
	for _, found := range regexp.MustCompile(`(fault|Refusal) = "(\w+)"`).FindAllStringSubmatch(string(source)+string(refusals), -1) {
		keys = append(keys, map[string]string{"fault": "editor.problem.", "Refusal": "editor.refusal."}[found[1]]+found[2])
	}
	for _, f := range fairness.Figures() {
		keys = append(keys, "editor.problem."+f.Code, "editor.figure."+f.Code)
	}
	for m := range document.Materials {
		keys = append(keys, "editor.material_note."+m.String())
	}
	zh := i18n.Load(i18n.Chinese)
	if keys = slices.DeleteFunc(keys, func(key string) bool { return zh.Or(key, "") != "" }); len(keys) > 0 {
		t.Error(keys)
	}
}

func TestAnInvalidMapOutlastsAReloadInEachOfTwoTabs(t *testing.T) {
	d := newDevice()
	reload := func(tab platform.Memory) *window { return d.open(t, tab, 1280, 720, i18n.English) }
	first := reload(platform.Memory{})
	first.Click("open.close", "editor.symmetry", "symmetry.top_bottom")
	first.drag(cell(10, 10))
	second := reload(platform.Memory{})
	if second.s.doc.Text() != first.s.doc.Text() || second.s.doc.Symmetry() != document.TopBottom {
		t.Fatal("a new tab does not open the last map as it was")
	}
	first.drag(cell(20, 20))
	second.drag(cell(30, 30))
	first.drag(cell(40, 20))
	second.Frame()
	for i, w := range []*window{first, second} {
		if again := reload(w.tab); again.s.doc.Text() != w.s.doc.Text() || len(again.s.env.Files.Items()) != 2 {
			t.Errorf("tab %d comes back to another map, among %d", i+1, len(again.s.env.Files.Items()))
		}
	}
}

func TestTheFirstVersionOfTheNoteOpens(t *testing.T) {
	d := newDevice()
	first := d.open(t, platform.Memory{}, 1280, 720, i18n.English)
	first.Click("open.close")
	first.drag(cell(10, 10))
	sample, err := os.ReadFile("testdata/editor-1.json")
	if err != nil {
		t.Fatal(err)
	}
	tab := platform.Memory{noteKey: bytes.Replace(sample, []byte("KEY"), []byte(first.s.file.Key()), 1)}
	if w := d.open(t, tab, 1280, 720, i18n.English); w.count(rules.Water) == 0 || w.s.doc.Symmetry() != document.EightWays || w.s.rig.Zoom() != 20 {
		t.Errorf("it opens with %v, at the zoom %v", w.s.doc.Symmetry(), w.s.rig.Zoom())
	}
}

// fullShelf refuses to write while it is full.
type fullShelf struct {
	library.Shelf
	full bool
}

func (s *fullShelf) Write(files ...library.File) error {
	if s.full {
		return errors.New("the disk is full")
	}
	return s.Shelf.Write(files...)
}

func TestAFailedSaveIsToldAndTriedAgain(t *testing.T) {
	shelf := &fullShelf{Shelf: new(library.MemoryShelf), full: true}
	w := device{platform.Memory{}, shelf}.open(t, platform.Memory{}, 1280, 720, i18n.English)
	w.Click("open.close")
	w.drag(cell(10, 10))
	if w.Frame(); !w.Shows("the disk is full") || !w.Has("offer.accept") {
		t.Fatal("nothing says so")
	}
	shelf.full = false
	for range 30 {
		w.Frame()
	}
	if items := w.s.env.Files.Items(); len(items) != 1 || items[0].Text != w.s.doc.Text() || !w.Shows("Saved") {
		t.Error("it is not saved once there is room")
	}
}

func TestAFileWithMistakesOpensAsACopy(t *testing.T) {
	w := newWindow(t)
	text := "# mine\r\n[map]\r\nterrain = '''\r\n" + strings.Repeat("....................\r\n", 20) + "..?3\r\n'''"
	file, _ := catalog.Identify([]byte(text))
	w.s.env.Files.Keep(file, func(item mine.Item, _ error) { w.s.Edit(item) })
	if w.Frame(); !w.Shows("Line 24") {
		t.Fatal("its mistake is not named")
	}
	w.Click("message.ok")
	w.drag(cell(10, 10))
	w.Frame()
	if items := w.s.env.Files.Items(); len(items) != 2 || items[1].Text != file.Text || len(w.s.doc.Draft().Starts) != 1 {
		t.Errorf("%d files are kept", len(items))
	}
}

func TestBotsPlayWhileTheMapIsEdited(t *testing.T) {
	w := newWindow(t)
	w.s.Import(assets.Map("crossing"))
	w.Click("editor.tab.trial", "editor.trial.run")
	w.drag(cell(40, 40))
	for len(w.s.trial.Lengths) == 0 {
		w.Frame()
	}
	w.Click("editor.trial.stop")
	if got := w.s.trial; !got.Done() || got.Wins[0]+got.Wins[1]+got.Undecided != len(got.Lengths) || len(got.Losses) < 5 || !w.Shows("The map has changed") {
		t.Errorf("wins %v of %v, with losses in %d patches", got.Wins, got.Lengths, len(got.Losses))
	}
}

func TestWhateverIsPressedNothingIsLost(t *testing.T) {
	for seed := range uint64(4) {
		w, dice := newWindow(t), rand.New(rand.NewPCG(seed, 0))
		if seed%2 == 1 {
			w.s.Import([]byte(assets.RaidMission))
			w.Frame()
		}
		for range 500 {
			at := ui.Point{X: w.s.world.X + dice.Float64()*w.s.world.W, Y: w.s.world.Y + dice.Float64()*w.s.world.H}
			switch widgets := w.UI.Widgets(); dice.IntN(4 + 12*int(seed%2)) {
			default: // a mission has far more to press
				if id := widgets[dice.IntN(len(widgets))].ID; w.Has(id) && strings.HasPrefix(id, "mission.") {
					if w.Click(id); w.UI.Focused(id) {
						w.Type(string([]rune("7 a\"é")[dice.IntN(5)]))
					}
				} else if !w.UI.Busy() {
					w.s.showPanel("mission")
					w.Frame()
				}
			case 0:
				if id := widgets[dice.IntN(len(widgets))].ID; w.Has(id) && id != "editor.trial.run" {
					w.Click(id)
				}
			case 1:
				w.Key(ebiten.Key(dice.IntN(int(ebiten.KeyMax))), input.Mods(dice.IntN(2)))
			case 2, 3:
				w.Frame(input.Event{Kind: []input.Kind{input.MouseDown, input.MouseMove, input.MouseUp}[dice.IntN(3)], Pos: at})
			}
			w.s.scene.look(w.s.doc, w.s.force)
			w.s.marks()
		}
		w.s.Close()
		w.s.env.Files.Wait()
		if item, _ := w.s.env.Files.Find(w.s.file.Key()); w.s.kept && item.Text != w.s.doc.Text() {
			t.Errorf("seed %d: what is kept is not what was shown", seed)
		}
		if again, mended, err := w.s.read(w.s.doc.Text()); err != nil || mended != nil || again.Text() != w.s.doc.Text() {
			t.Errorf("seed %d: it opens otherwise: %v, %v", seed, err, mended)
		}
	}
}

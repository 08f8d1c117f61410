//go:build !js

package editor

import (
	"strings"
	"testing"
	"time"

	"ironstep/assets"
	"ironstep/game/internal/kit/i18n"
	"ironstep/game/internal/kit/input"
	"ironstep/game/internal/kit/platform"
	"ironstep/game/internal/kit/textedit"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/kit/ui/uitest"
	"ironstep/game/internal/profile/library"
	"ironstep/game/internal/profile/mine"
	"ironstep/game/internal/screen"
	"ironstep/render"
	"ironstep/render/rendertest"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

func TestMain(m *testing.M) { rendertest.Main(m) }

// device is what the windows of one player share.
type device struct {
	storage platform.Memory
	shelf   library.Shelf
}

func newDevice() device { return device{platform.Memory{}, new(library.MemoryShelf)} }

// window is an editor in the hands of a player.
type window struct {
	*uitest.Driver
	s      *Screen
	tab    platform.Memory
	played []Match
}

func (d device) open(t testing.TB, tab platform.Memory, width, height float64, language i18n.Language) *window {
	u := ui.New(textedit.Plain{})
	if err := u.SetChinese(assets.ChineseFont()); err != nil {
		t.Fatal(err)
	}
	w, env := &window{tab: tab}, screen.NewEnv(u, d.storage, language)
	env.Files = mine.New(d.shelf)
	env.Files.Refresh()
	w.s = New(env, Config{Tab: tab, Play: func(m Match) { w.played = append(w.played, m) }, Leave: func() {}})
	w.s.Resume()
	advance := func(now time.Duration) {
		w.s.Advance(now)
		env.Files.Wait()
	}
	w.Driver = uitest.NewLoop(t, u, width, height, advance, w.s.Update)
	return w
}

// newWindow returns a desktop's, on open ground with no symmetry.
func newWindow(t testing.TB) *window {
	w := newDevice().open(t, platform.Memory{}, 1280, 720, i18n.English)
	w.Click("open.close", "editor.symmetry", "symmetry.none")
	return w
}

func (w *window) useRenderer() *render.Renderer {
	r := render.New()
	w.Cleanup(r.Dispose)
	w.s.config.Renderer = r
	return r
}

func cell(x, y int32) fixed.Cell { return fixed.Cell{X: x, Y: y} }

func (w *window) over(c fixed.Cell) ui.Point { return w.s.rig.OnScreen(c.Centre()) }

// drag presses the left button on the first cell, and lets go on the last.
func (w *window) drag(cells ...fixed.Cell) {
	w.Frame(input.Event{Kind: input.MouseDown, Pos: w.over(cells[0])})
	for _, c := range cells[1:] {
		w.Frame(input.Event{Kind: input.MouseMove, Pos: w.over(c)})
	}
	w.Frame(input.Event{Kind: input.MouseUp, Pos: w.over(cells[len(cells)-1])})
	w.Frame()
}

func (w *window) count(t rules.Terrain) (n int) {
	for _, here := range w.s.doc.Draft().Terrain {
		if here == t {
			n++
		}
	}
	return n
}

// settle waits for the checks.
func (w *window) settle() {
	for w.Frame(); !w.s.checker.Fresh(w.s.doc); {
		w.Frame()
	}
	w.Frame()
}

// show opens a panel, if it is not open.
func (w *window) show(panel string) {
	if !w.s.showsPanel(panel) {
		w.Click("editor.tab." + panel)
	}
}

// seek clicks each widget in turn, after scrolling it into sight: in the list that is open, or else in the panel.
func (w *window) seek(ids ...string) {
	w.Helper()
	const furthest = 30 // notches
	for _, id := range ids {
		for i := 0; i < 3*furthest && (!w.Has(id) || w.Widget(id).H < 20); i++ {
			at, way := w.s.layout().panel.Center(), -1.0
			for _, list := range w.UI.Widgets() {
				if w.UI.Busy() && strings.HasSuffix(list.ID, ".list") {
					at = w.At(list.ID)
				}
			}
			if i >= furthest {
				way = 1
			}
			w.Frame(input.Event{Kind: input.Wheel, Pos: at, Delta: ui.Point{Y: way}})
			w.Frame()
		}
		w.Click(id)
	}
}

//go:build !js

package editor

import (
	"errors"
	"flag"
	"fmt"
	"image/png"
	"os"
	"path/filepath"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/assets"
	"ironstep/game/internal/editor/document"
	"ironstep/game/internal/editor/missionedit"
	"ironstep/game/internal/kit/i18n"
	"ironstep/game/internal/kit/input"
	"ironstep/game/internal/kit/platform"
	"ironstep/render"
	"ironstep/render/rendertest"
	"ironstep/sim/mission"
)

var shots = flag.String("shots", "", "save a picture of every state of the editor in this `folder`")

func states() map[string]func(*window) {
	on := func(name string, then func(*window)) func(*window) {
		return func(w *window) {
			w.s.Import(assets.Map(name))
			w.settle()
			then(w)
		}
	}
	raid := func(section mission.Section, steps ...missionedit.Step) func(*window) {
		return func(w *window) {
			w.s.Import([]byte(assets.RaidMission))
			w.settle()
			w.s.openForm(missionedit.Path{Section: section, Steps: steps})
		}
	}
	return map[string]func(*window){
		"mission":   func(w *window) { raid(missionedit.Head)(w); w.Frame(); w.Click("mission.back") },
		"forces":    func(w *window) { raid(missionedit.Head)(w); w.show("things") },
		"head":      raid(missionedit.Head),
		"seat":      raid(mission.Seats),
		"force":     raid(mission.Forces),
		"member":    raid(mission.Forces, missionedit.Step{Key: "has"}),
		"objective": raid(mission.Objectives),
		"condition": raid(mission.Objectives, missionedit.Step{Key: "done"}),
		"trigger":   raid(mission.Triggers),
		"new":       func(*window) {},
		"built-in":  func(w *window) { w.Click("open.tab.built_in") },
		"random":    func(w *window) { w.Click("open.tab.random") },
		"own": on("crossing", func(w *window) {
			w.drag(cell(40, 40))
			w.Click("editor.open", "open.tab.own")
		}),
		"terrain": on("high-table", func(w *window) { w.Frame(input.Event{Kind: input.MouseMove, Pos: w.over(cell(30, 50))}) }),
		"things": on("drawbridge", func(w *window) {
			w.show("things")
			w.Click("editor.thing.house", "editor.view")
			w.Frame(input.Event{Kind: input.Wheel, Pos: w.over(cell(40, 40)), Delta: input.Point{Y: 9}})
			w.settle()
			w.Frame(input.Event{Kind: input.MouseMove, Pos: w.s.world.Center()})
		}),
		"select": on("market-town", func(w *window) {
			w.Click("editor.tool.select", "editor.grid")
			w.drag(cell(14, 30), cell(40, 52))
		}),
		"map": on("crossing", func(w *window) { w.show("map") }),
		"checks": on("eyries", func(w *window) {
			w.Click("editor.symmetry", "symmetry.none", "editor.tool.rectangle")
			w.drag(cell(2, 52), cell(52, 36))
			w.s.takeMaterial(document.Span)
			w.drag(cell(20, 44), cell(23, 45))
			w.show("checks")
			w.settle()
		}),
		"eight": on("crown", func(w *window) { w.show("checks") }),
		"trial": on("crossing", func(w *window) {
			w.show("trial")
			w.Click("editor.trial.run")
			for *shots != "" && len(w.s.trial.Lengths) < 2 {
				w.Frame()
			}
		}),
		"symmetry": on("drawbridge", func(w *window) { w.Click("editor.symmetry") }),
		"resize":   on("crossing", func(w *window) { w.show("map"); w.seek("editor.resize") }),
		"help":     on("crossing", func(w *window) { w.Key(ebiten.KeyF1, 0) }),
	}
}

// Run with -shots DIR to look at them too.
func TestEveryStateFitsEveryScreen(t *testing.T) {
	for _, size := range [][2]int{{360, 640}, {390, 844}, {640, 360}, {844, 390}, {768, 1024}, {1280, 720}} {
		for _, language := range []i18n.Language{i18n.English, i18n.Chinese} {
			for name, reach := range states() {
				name = fmt.Sprintf("%vx%v-%s-%s", size[0], size[1], language, name)
				t.Run(name, func(t *testing.T) {
					w := newDevice().open(t, platform.Memory{}, float64(size[0]), float64(size[1]), language)
					reach(w)
					w.Frame()
					for _, fault := range w.Faults() {
						t.Error(fault)
					}
					if *shots != "" {
						w.shoot(filepath.Join(*shots, name+".png"), size[0], size[1])
					}
				})
			}
		}
	}
}

func (w *window) shoot(path string, width, height int) {
	w.useRenderer().SetOptions(render.Options{Still: true})
	picture := rendertest.Capture(w.TB, width, height, func(dst *ebiten.Image) {
		w.s.paint(dst)
		for w.Frame(); w.s.shell.Pictures.Waiting(); w.Frame() {
			w.s.shell.Pictures.Work()
		}
		w.UI.Draw(dst)
	})
	file, err := os.Create(path)
	if err == nil {
		err = errors.Join(png.Encode(file, picture), file.Close())
	}
	if err != nil {
		w.Fatal(err)
	}
}

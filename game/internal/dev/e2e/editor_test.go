//go:build !js

package e2e_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"ironstep/game/internal/dev/e2e"
	"ironstep/game/internal/kit/probe"
	"ironstep/net/catalog"
)

// easel finds a map's cells in the editor's flat view, for as long as that is not moved.
type easel struct {
	*e2e.Browser
	corner e2e.Point
	cell   float64
}

func newEasel(b *e2e.Browser, side int) easel {
	b.Settle()
	corners := b.AwaitLayout("the map", func(r probe.Report) bool { return r.Facts["size"] == fmt.Sprint(side, "x", side) }).Things
	return easel{b, e2e.At(corners[0]), (corners[1].X - corners[0].X) / float64(side)}
}

func (e easel) over(x, y float64) e2e.Point { return e.corner.Add((x+0.5)*e.cell, (y+0.5)*e.cell) }

// stroke drags along some cells, each given by its column and its row.
func (e easel) stroke(cells ...float64) {
	var path []e2e.Point
	for cell := range slices.Chunk(cells, 2) {
		path = append(path, e.over(cell[0], cell[1]))
	}
	e.Drag(e2e.Left, path[0], path[1:]...)
	e.Settle()
}

// awaitFacts waits until the editor has saved and checked its map, and gives some more facts, each a name and its value.
func awaitFacts(c *e2e.Client, more ...string) map[string]string {
	return c.AwaitLayout(fmt.Sprint("a saved and checked map, with ", more), func(r probe.Report) bool {
		for fact := range slices.Chunk(more, 2) {
			if r.Facts[fact[0]] != fact[1] {
				return false
			}
		}
		return r.Facts["saved"] == "true" && r.Facts["errors"] != ""
	}).Facts
}

func TestAMapIsDrawnKeptPlayedSharedAndHosted(t *testing.T) {
	server := e2e.StartServer(t)
	ann := e2e.OpenBrowser(t, "mapper", server.URL+"/?name=Ann", e2e.Window{Width: 1000, Height: 640, Scale: 0.5})
	pressAll(ann.Client, "title.files", "files.new", "open.blank.start", "editor.tab.things", "editor.thing.start")
	draw := newEasel(ann, 88)
	draw.stroke(14, 72)
	awaitFacts(ann.Client, "errors", "0", "warnings", "2") // neither start has ore
	pressAll(ann.Client, "editor.tab.terrain", "editor.material.ore", "editor.tool.ellipse")
	draw.stroke(21, 66, 28, 75)
	pressAll(ann.Client, "editor.material.forest", "editor.tool.brush")
	draw.stroke(20, 30, 34, 40, 40, 60)
	fair := awaitFacts(ann.Client, "errors", "0", "warnings", "0")["map"]

	// Ore for one side alone is unfair, until it is undone.
	pressAll(ann.Client, "editor.symmetry", "symmetry.none", "editor.material.rich_ore", "editor.tool.rectangle")
	draw.stroke(4, 58, 12, 66)
	unfair := awaitFacts(ann.Client)
	if unfair["warnings"] == "0" {
		t.Error("the unfair map has no warning")
	}
	ann.Key("Control", "z")
	awaitFacts(ann.Client, "map", fair)
	ann.Press("editor.redo")
	awaitFacts(ann.Client, "map", unfair["map"])
	pressAll(ann.Client, "editor.undo", "editor.tab.map", "editor.map.name")
	ann.Key("Control", "a")
	ann.Type("Ann's <Glade>")
	ann.Key("Enter")
	awaitText(ann.Client, "Ann's <Glade>")
	ann.Settle()
	named := awaitFacts(ann.Client, "warnings", "0")["map"]

	ann.Reload()
	awaitFacts(ann.Client, "map", named)
	ann.Press("editor.play")
	ann.Owned(0, "hq")
	ann.AwaitStatus("the match to run", func(s e2e.Status) bool { return s.Tick > 10 })
	pressAll(ann.Client, "do.menu", "pause.leave")
	awaitFacts(ann.Client, "map", named)
	exported, err := os.ReadFile(ann.Download(".toml", func() { ann.Press("editor.export") }))
	check(t, err)
	ann.Press("editor.share")
	var link probe.Widget
	ann.AwaitLayout("the link", func(r probe.Report) (shown bool) { link, shown = r.Widget("share.link"); return shown })

	bob := e2e.OpenBrowser(t, "host", link.Label, smallWindow)
	awaitText(bob.Client, "Ann's <Glade>")
	bob.Press("file.host")
	code := bob.AwaitScreen("lobby").Room
	ann.Visit(server.URL + "/r/" + code)
	ann.Press("lobby.ready")
	bob.Press("lobby.start")
	bob.Owned(0, "hq")
	ann.Owned(1, "hq")
	if played := server.Record(code).Setup.Map.Source; played != string(exported) {
		t.Errorf("the room plays\n%s\nand the editor had\n%s", played, exported)
	}
}

// BenchmarkBrowserStroke traces whole frames of the editor in a 1920×1080 window, while a brush of 5 cells is dragged over a map of
// 256×256 with a half turn, about a cell a frame. Frames are a sixtieth of a second apart. It runs once.
func BenchmarkBrowserStroke(b *testing.B) {
	const side, frames = 256, 60 // of each stroke
	server, path := e2e.StartNamedServer(b), filepath.Join(b.TempDir(), "large.toml")
	large, err := catalog.Match{Rules: catalog.Standard(), Players: 8, Seed: 1}.Map("random-256")
	check(b, err)
	check(b, os.WriteFile(path, []byte(large.Source), 0o600))
	for _, view := range []struct {
		name    string
		notches int
	}{{"whole", 0}, {"close", -14}} {
		b.Run(view.name, func(b *testing.B) {
			bare := bareTick(b, 2000)
			browser := e2e.OpenBrowser(b, "bench", "about:blank", fullHD)
			browser.Inject(noPixels + steadyFrames(time.Second/60))
			browser.Visit(server.URL)
			browser.Widget("title.files")
			browser.Drop(path)
			browser.Press("file.edit")
			browser.Move(newEasel(browser, side).over(100, 110))
			browser.Wheel(view.notches)
			for range 8 { // the zoom glides
				browser.Settle()
			}
			draw, before := newEasel(browser, side), browser.Layout().Facts["map"]
			browser.AwaitLayout("the checks", func(r probe.Report) bool { return r.Facts["errors"] != "" })
			idle := browser.TraceFrames(func() {
				time.Sleep(frames * time.Second / 60)
			})
			paint := func(material string, row float64, watch func(stroke func())) {
				browser.Press("editor.material." + material)
				browser.Move(draw.over(85, row))
				browser.Down(e2e.Left)
				watch(func() {
					for n := range frames {
						browser.Move(draw.over(85+float64(min(n, frames-n)), row+float64(n/20)*3))
					}
				})
				browser.Up(e2e.Left)
			}
			var painting []time.Duration
			for i, material := range []string{"water", "forest", "high", "cliff"} {
				paint(material, float64(98+6*i), func(stroke func()) { painting = append(painting, browser.TraceFrames(stroke)...) })
			}
			paint("water", 110, func(stroke func()) { printProfile(browser.Profile(stroke)) })
			if awaitFacts(browser.Client, "drawn", "true")["map"] == before {
				b.Fatal("nothing was painted")
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(percentile(idle, 50), "idle-ms")
			b.ReportMetric(percentile(painting, 50), "median-ms")
			b.ReportMetric(bare, "floor-ms")
			b.ReportMetric(percentile(painting, 50)/bare, "median-×floor")
			b.ReportMetric(percentile(painting, 95), "p95-ms")
			b.ReportMetric(float64(len(painting)), "frames")
		})
	}
}

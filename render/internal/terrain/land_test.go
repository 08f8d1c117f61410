package terrain

import (
	"image"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"ironstep/render/camera"
	"ironstep/render/internal/paint"
	"ironstep/render/internal/pixels"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

func anyMap(t *rapid.T) *rules.Map {
	size := fixed.Cell{X: rapid.Int32Range(1, 12).Draw(t, "width"), Y: rapid.Int32Range(1, 12).Draw(t, "height")}
	// Few kinds at a time give broad regions as well as specks.
	kinds := rapid.SliceOfN(rapid.Uint8Max(uint8(rules.Ramp)), 1, 4).Draw(t, "kinds")
	m := &rules.Map{Size: size, Theme: rules.Theme(rapid.Uint8Max(uint8(rules.Snow)).Draw(t, "theme"))}
	for range size.X * size.Y {
		m.Terrain = append(m.Terrain, rules.Terrain(rapid.SampledFrom(kinds).Draw(t, "cell")))
	}
	if rapid.Bool().Draw(t, "raised") {
		for _, terrain := range m.Terrain {
			level := rules.Level(rapid.Uint8Max(uint8(rules.High)).Draw(t, "level"))
			if terrain.Sailable() || terrain == rules.Ramp {
				level = rules.Low
			}
			m.Levels = append(m.Levels, level)
		}
	}
	return m
}

func TestOutlinesAgreeWithWhereUnitsCanGo(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := anyMap(t)
		l := New(m)
		for c := range m.Bounds().Cells {
			at, terrain := paint.At(c.Centre()), m.At(c)
			if wet := l.water.at(at.X, at.Y) > 0; wet != (terrain == rules.Water || terrain == rules.Bridge) {
				t.Fatalf("terrain %d at %v is wet: %v", terrain, c, wet)
			}
			if high := l.cliffCorner(int(c.X), int(c.Y)).depth > 0; high != (terrain == rules.Cliff) {
				t.Fatalf("terrain %d at %v is raised: %v", terrain, c, high)
			}
		}
	})
}

func TestOutlinesHaveNoStairSteps(t *testing.T) {
	// A shore that gains a cell in every three is drawn straight, to an eighth of a cell.
	m := &rules.Map{Size: fixed.Cell{X: 48, Y: 24}, Terrain: make([]rules.Terrain, 48*24)}
	for c := range m.Bounds().Cells {
		if c.Y >= 4+c.X/3 {
			m.Terrain[m.Index(c)] = rules.Water
		}
	}
	water := New(m).water
	for x := 8.0; x < 40; x += 0.25 {
		if depth := water.at(x, 3.5+x/3); math.Abs(depth) > 0.125 {
			t.Errorf("at x = %v the shore is %.2f cells off its line", x, depth)
		}
	}
}

func TestTheTopsOfCliffsDoNotFoldOver(t *testing.T) {
	m := &rules.Map{Size: fixed.Cell{X: 40, Y: 40}, Terrain: make([]rules.Terrain, 40*40)}
	for c := range m.Bounds().Cells {
		if x, y := c.X-20, c.Y-20; x*x+2*y*y < 300 {
			m.Terrain[m.Index(c)] = rules.Cliff
		}
	}
	for _, f := range New(m).faces {
		if f.turfed && f.normal.Z <= 0 {
			t.Errorf("the top at %v faces down, and leaves a crack", f.corners[0])
		}
	}
}

func TestSceneryIsPlainerFromAfar(t *testing.T) {
	m := &rules.Map{Size: fixed.Cell{X: 24, Y: 12}, Terrain: make([]rules.Terrain, 24*12)}
	for c := range (fixed.Rect{Max: fixed.Cell{X: 12, Y: 12}}).Grow(-2).Cells {
		m.Terrain[m.Index(c)], m.Terrain[m.Index(c)+12] = rules.Forest, rules.Cliff
	}
	l := New(m)
	count := func(zoom float64) (trees, vertices int) {
		c := camera.Tilted(image.Rect(0, 0, 800, 600), camera.Vec{X: 12, Y: 6})
		c.Zoom = zoom
		s := paint.NewStage(c, paint.Spot{X: 1})
		l.Props(&s, func(props []Prop) {
			trees += len(slices.DeleteFunc(slices.Clone(props), func(p Prop) bool { return p.Trifle }))
		})
		var solids, shadows paint.Batch
		for _, b := range all(&l.blocks) {
			l.AddBlock(&s, &b, &solids, &shadows)
		}
		return trees, len(solids.Vertices)
	}
	trees, vertices := count(farZoom)
	if fewTrees, fewVertices := count(farZoom - 1); fewTrees < 32 || fewTrees*3 > trees*2 || fewVertices == 0 || fewVertices*2 > vertices {
		t.Errorf("%d trees and %d vertices of cliff become %d and %d", trees, vertices, fewTrees, fewVertices)
	}
}

func TestSceneryShowsWhenOnlyItsShadowIsInView(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		l := New(anyMap(t))
		c := camera.Tilted(image.Rect(0, 0, 100, 100), camera.Vec{X: 6, Y: 6})
		c.Yaw, c.Pitch = rapid.Float64Range(0, 2*math.Pi).Draw(t, "yaw"), rapid.Float64Range(0, math.Pi/3).Draw(t, "pitch")
		s := paint.NewStage(c, paint.Spot{X: 1.65, Y: -0.55})
		var shown []Prop
		l.Props(&s, func(props []Prop) { shown = append(shown, props...) })
		for _, p := range all(&l.props) {
			if tip := p.At.Up(-p.At.Z).Add(s.Shadow.Scale(maxHeight)); s.Shows(s.Project(tip), 0) && !slices.Contains(shown, p) {
				t.Fatalf("the prop at %v is left out", p.At)
			}
		}
	})
}

func TestAnyMapGivesSoundTrianglesAndAllOfThemShow(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := anyMap(t)
		l := New(m)
		s := paint.NewStage(camera.Camera{
			Viewport: image.Rect(0, 0, 200, 100), Center: camera.Vec{X: 6, Y: 6}, Zoom: rapid.Float64Range(10, camera.MaxZoom).Draw(t, "zoom"),
			Pitch: rapid.Float64Range(0, math.Pi/3).Draw(t, "pitch"), Yaw: rapid.Float64Range(0, 2*math.Pi).Draw(t, "yaw"),
		}, paint.Spot{X: 1})
		shown := map[paint.Spot]bool{}
		l.Blocks(&s, func(blocks []Block) {
			for _, b := range blocks {
				shown[b.At] = true
			}
		})
		for _, b := range all(&l.blocks) {
			var solids, shadows paint.Batch
			l.AddBlock(&s, &b, &solids, &shadows)
			for _, v := range append(solids.Vertices, shadows.Vertices...) {
				if sum := float64(v.DstX + v.DstY + v.ColorR + v.Custom0 + v.Custom1 + v.Custom2); math.IsNaN(sum) || math.IsInf(sum, 0) {
					t.Fatalf("the block at %v has the vertex %+v", b.At, v)
				}
				if !shown[b.At] && s.Shows(camera.Point{X: float64(v.DstX), Y: float64(v.DstY)}, 0) {
					t.Fatalf("the block at %v reaches the viewport, but is left out", b.At)
				}
			}
		}
		if got := Chart(m, 2).Rect.Size(); got != l.Size.Mul(2) {
			t.Fatalf("the chart is %v", got)
		}
	})
}

func TestNothingInTheBorderLooksOpenToUnits(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := anyMap(t)
		l := New(m)
		for c := range m.Bounds().Grow(margin).Cells {
			if got := l.terrain(int(c.X), int(c.Y)); m.Bounds().Has(c) && got != m.At(c) || !m.Bounds().Has(c) && got.Passable() {
				t.Fatalf("%v is drawn as terrain %d", c, got)
			}
		}
	})
}

func TestAChartShowsEachFeatureWhereItLies(t *testing.T) {
	const scale, bare = 4, "................"
	chart := func(row, keys string) *image.RGBA {
		text := "[map]\nterrain = '''\n" + strings.Repeat(row+"\n", 4) + "'''\n" + keys
		m, err := rules.ParseMap([]byte(text))
		if err != nil {
			t.Fatal(err)
		}
		return Chart(m, scale)
	}
	for name, pair := range map[string][2]*image.RGBA{
		"high ground": {chart("^^^^^...........", ""), chart(bare, "")},
		"a ramp":      {chart("^///............", ""), chart("^...............", "")},
		"a bridge":    {chart(".+++............", ""), chart(".~~~............", "")},
		"a house":     {chart(bare, "neutral = [{kind = 'house', at = [2, 1]}]"), chart(bare, "")},
	} {
		cell := func(x int) image.Rectangle { return image.Rect(x*scale, scale, (x+1)*scale, 2*scale) }
		if here, away := pixels.Differ(pair[0], pair[1], cell(2), 12), pixels.Differ(pair[0], pair[1], cell(14), 0); here < scale*scale || away > 0 {
			t.Errorf("%s changes %d pixels of its cell, and %d far away", name, here, away)
		}
	}
}

package terrain

import (
	"image"
	"math"
	"testing"

	"pgregory.net/rapid"

	"ironstep/render/camera"
	"ironstep/render/internal/paint"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

func anyMap(t *rapid.T) *rules.Map {
	size := fixed.Cell{X: rapid.Int32Range(1, 12).Draw(t, "width"), Y: rapid.Int32Range(1, 12).Draw(t, "height")}
	// Few kinds at a time give broad regions as well as specks.
	kinds := rapid.SliceOfN(rapid.Uint8Max(uint8(rules.Forest)), 1, 4).Draw(t, "kinds")
	m := &rules.Map{Size: size, Theme: rules.Theme(rapid.Uint8Max(uint8(rules.Snow)).Draw(t, "theme"))}
	for range size.X * size.Y {
		m.Terrain = append(m.Terrain, rules.Terrain(rapid.SampledFrom(kinds).Draw(t, "cell")))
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
		for _, b := range l.blocks.things {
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
		if got := Chart(m, 2, true).Rect.Size(); got != l.Size.Mul(2) {
			t.Fatalf("the chart is %v", got)
		}
	})
}

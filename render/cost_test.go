package render

import (
	"fmt"
	"image"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/render/internal/pixels"
	"ironstep/sim/rules"
)

// steadyBattle returns a frame that shows so many fighting units, all selected, whose pictures are made.
func steadyBattle(t testing.TB, units int32, width, height int) (*set, Frame) {
	s := clash(t, "temperate", units/2)
	f := s.frame(width, height, 48, 48, float64(width)/80)
	for _, e := range s.view.Entities {
		f.Marks.Selected = append(f.Marks.Selected, e.ID)
	}
	s.renderer.Arrange(f)
	s.renderer.compose(&f, High.level())
	s.renderer.SetOptions(Options{Quality: High})
	return s, f
}

func TestCostDoesNotGrowWithUnits(t *testing.T) {
	measure := func(units int32) (calls int, allocations float64) {
		s, f := steadyBattle(t, units, 800, 480)
		shown := len(s.renderer.PickBox(nil, f.Camera.Viewport))
		if shown < int(units)/2 {
			t.Fatalf("only %d of %d units show", shown, units)
		}
		allocations = testing.AllocsPerRun(5, func() {
			s.renderer.Observe(&s.view)
			s.renderer.Arrange(f)
			s.renderer.compose(&f, High.level())
		})
		s.shoot(f)
		return drawCalls(s.renderer, func() { s.shoot(f) }), allocations
	}
	fewCalls, fewAllocations := measure(20)
	manyCalls, manyAllocations := measure(2000)
	t.Logf("draw calls: %d and %d; allocations: %v and %v", fewCalls, manyCalls, fewAllocations, manyAllocations)
	if fewCalls < 5 || manyCalls > fewCalls {
		t.Errorf("20 units take %d draw calls, and 2,000 take %d", fewCalls, manyCalls)
	}
	if manyAllocations > 3 {
		t.Errorf("20 units make %v allocations a frame, and 2,000 make %v", fewAllocations, manyAllocations)
	}
}

// The ground is kept from frame to frame, and scrolled.
func TestPanningShowsWhatAJumpShows(t *testing.T) {
	s := newSet(t, diorama, "temperate")
	s.play(1)
	f := s.frame(shotWidth, shotHeight, 27, 12, 24)
	f.Camera.Viewport.Min = image.Pt(13, 7)
	for _, step := range [][2]float64{{0, 0}, {31.3, 0}, {-7, 22.6}, {40, 41}, {0.2, -19}} {
		f.Camera.Pan(step[0], step[1])
		s.shoot(f)
	}
	panned, turned := s.shoot(f), f
	turned.Camera.Rotate(1)
	s.shoot(turned)
	// Rounding may put a few pixels on the other side of an edge.
	if n := pixels.Differ(panned, s.shoot(f), panned.Rect, 4); n > 20 {
		t.Errorf("%d pixels differ", n)
	}
	if panned.RGBAAt(12, 100).A != 0 || panned.RGBAAt(100, 6).A != 0 || panned.RGBAAt(13, 7).A != 255 {
		t.Error("the frame does not keep to its viewport")
	}
}

// BenchmarkFrame measures the CPU's share of a frame of fighting units, up to
// the triangles that it hands over. It needs no display.
func BenchmarkFrame(b *testing.B) {
	for _, units := range []int32{200, 2000} {
		b.Run(fmt.Sprint(units), func(b *testing.B) {
			s, f := steadyBattle(b, units, 1920, 1080)
			f.Marks = Marks{}
			b.ReportAllocs()
			for b.Loop() {
				s.renderer.Arrange(f)
				s.renderer.compose(&f, High.level())
			}
			b.ReportMetric(float64(len(s.renderer.PickBox(nil, f.Camera.Viewport))), "shown")
			b.ReportMetric(float64(s.renderer.canvas.Shapes()), "shapes")
		})
	}
}

// BenchmarkFirstFrame measures the CPU's work to show the largest map, less the making of pictures.
func BenchmarkFirstFrame(b *testing.B) {
	s := largestMap(b)
	f := s.frame(1920, 1080, 128, 128, 48)
	for b.Loop() {
		s.renderer.match = nil
		s.renderer.Arrange(f)
		s.renderer.compose(&f, High.level())
		Preview(s.view.Map)
	}
}

// BenchmarkScenery measures a frame of the largest map from as far as the match screen goes with no backdrop, a tick after the last.
func BenchmarkScenery(b *testing.B) {
	const nearestSymbols = 16
	s := largestMap(b)
	f := s.frame(1920, 1080, 128, 128, nearestSymbols)
	for b.Loop() {
		s.view.Tick++
		s.renderer.Arrange(f)
		s.renderer.compose(&f, High.level())
	}
	b.ReportMetric(float64(len(s.renderer.solids.bodies.Vertices)), "vertices")
}

// largestMap tiles the diorama.
func largestMap(t testing.TB) *set {
	rows := strings.Fields(diorama)
	var terrain strings.Builder
	for y := range rules.MaxMapSide {
		terrain.WriteString(strings.Repeat(rows[y%len(rows)], 5)[:rules.MaxMapSide] + "\n")
	}
	s := newSet(t, terrain.String(), "temperate")
	s.play(1)
	return s
}

// BenchmarkPixels measures whole frames of the diorama, shaders included.
func BenchmarkPixels(b *testing.B) {
	s := newSet(b, diorama, "temperate")
	buildBase(s, foundry)
	s.play(1)
	dst := ebiten.NewImage(galleryWidth, galleryHeight)
	for name, move := range map[string]func(f *Frame, way float64){
		"still":   func(*Frame, float64) {},
		"panning": func(f *Frame, way float64) { f.Camera.Pan(12*way, 5*way) },
		"turning": func(f *Frame, way float64) { f.Camera.Rotate(0.01 * way) },
	} {
		b.Run(name, func(b *testing.B) {
			f, way := s.frame(galleryWidth, galleryHeight, 26, 17, 48), 1.0
			s.shoot(f)
			for b.Loop() {
				move(&f, way)
				way = -way
				s.renderer.Draw(dst, f)
				dst.At(0, 0)
			}
		})
	}
}

package render

import (
	"image"
	"testing"

	"ironstep/fog"
	"ironstep/render/internal/paint"
	"ironstep/render/internal/pixels"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// afar returns a frame with a backdrop that shows most of a set, in a viewport that has no corner at zero.
func (s *set) afar() Frame {
	s.play(1)
	f := s.frame(shotWidth, shotHeight, float64(s.view.Map.Size.X)/2, float64(s.view.Map.Size.Y)/2, 14)
	f.Backdrop, f.Camera.Viewport.Min = true, image.Pt(13, 7)
	return f
}

// afresh shoots a frame with nothing kept from the last.
func (s *set) afresh(f Frame) *image.RGBA {
	turned := f
	turned.Camera.Rotate(1)
	s.shoot(turned)
	return s.shoot(f)
}

func eachLand(t *testing.T, test func(t *testing.T, s *set)) {
	t.Run("flat", func(t *testing.T) { test(t, newSet(t, diorama, "temperate")) })
	t.Run("raised", func(t *testing.T) { test(t, newHighlands(t, "desert")) })
}

func TestABackdropLooksLikeTheSceneryThatItStandsFor(t *testing.T) {
	eachLand(t, func(t *testing.T, s *set) {
		f := s.afar()
		f.View, f.Camera.Zoom = s.everything(), 16
		kept := s.shoot(f)
		f.Backdrop = false
		drawn := s.shoot(f)
		// Clouds shade the trees of a backdrop, and no others.
		if n := pixels.Differ(kept, drawn, kept.Rect, 32); n > len(kept.Pix)/4/500 {
			t.Errorf("%d pixels differ", n)
		}
	})
}

func TestAPannedBackdropShowsWhatAJumpShows(t *testing.T) {
	eachLand(t, func(t *testing.T, s *set) {
		f := s.afar()
		f.View = s.everything()
		for _, step := range [][2]float64{{0, 0}, {31.3, 0}, {-7, 22.6}, {40, 41}, {0.2, -19}, {-55, -60}, {1, 1}} {
			f.Camera.Pan(step[0], step[1])
			s.shoot(f)
		}
		// Rounding may put a few pixels on the other side of an edge.
		if panned := s.shoot(f); pixels.Differ(panned, s.afresh(f), panned.Rect, 6) > 40 {
			t.Errorf("%d pixels differ", pixels.Differ(panned, s.afresh(f), panned.Rect, 6))
		}
	})
}

func TestABackdropFollowsItsOre(t *testing.T) {
	s := newSet(t, diorama, "temperate")
	f := s.afar()
	f.View, f.Camera.Zoom = s.everything(), 5
	full, mined := s.shoot(f), f.View.Ore[:3]
	for i := range mined {
		mined[i].Amount = 0
	}
	f.View.Ore = f.View.Ore[:len(f.View.Ore)-3]
	now := s.shoot(f)
	if wrong, changed := pixels.Differ(now, s.afresh(f), now.Rect, 3), pixels.Differ(now, full, now.Rect, 24); wrong > 4 || changed < 30 {
		t.Errorf("%d pixels have changed, and %d are wrong", changed, wrong)
	}
}

func TestOnlyWhatHasChangedInABackdropIsPaintedAgain(t *testing.T) {
	s := largestMap(t)
	f := s.frame(2*shotWidth, 2*shotHeight, 128, 128, 2.5)
	f.Backdrop, f.View = true, &fog.View{Rules: s.view.Rules, Map: s.view.Map, Seat: fog.Everything, Tick: 1}
	gathered := &s.renderer.scenery.solids.bodies
	vertices := func() int {
		*gathered = paint.Batch{}
		s.shoot(f)
		return len(gathered.Vertices)
	}
	whole, still := vertices(), vertices()
	f.View.Map.Terrain[f.View.Map.Index(fixed.Cell{X: 130, Y: 130})] = rules.Cliff
	f.Revision++
	if dab := vertices(); still != 0 || dab == 0 || dab > whole/20 {
		t.Errorf("the backdrop takes %d vertices, a still frame %d, and a changed cell %d", whole, still, dab)
	}
}

func TestOreStaysBrightFromAfar(t *testing.T) {
	s := newSet(t, diorama, "temperate")
	f := s.afar()
	f.View = s.everything()
	ore := f.View.Ore[len(f.View.Ore)/4].Cell
	f.Camera.Center, f.Camera.Zoom = paint.At(ore.Centre()).Ground(), 8
	field, kept := around(f, float64(ore.X), float64(ore.Y), 0, 1.5), s.shoot(f)
	f.Backdrop = false
	if far, near := brightness(kept, field), brightness(s.shoot(f), field); far < 0.95*near {
		t.Errorf("ore has a brightness of %v in the backdrop, and %v without", far, near)
	}
}

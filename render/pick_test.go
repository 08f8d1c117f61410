package render

import (
	"image"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"ironstep/render/camera"
	"ironstep/render/internal/paint"
	"ironstep/sim"
	"ironstep/sim/fixed"
)

func anyAngle(t *rapid.T, f *Frame) {
	f.Camera.Pitch = rapid.Float64Range(0, steepest).Draw(t, "pitch")
	f.Camera.Yaw = rapid.Float64Range(0, 2*math.Pi).Draw(t, "yaw")
	f.Camera.Zoom = rapid.Float64Range(furthest, 90).Draw(t, "zoom")
	f.Fraction = rapid.Float64Range(0, 1).Draw(t, "fraction")
}

func TestPickingIsRightAtEveryAngle(t *testing.T) {
	s := newSet(t, openGround(48), "snow")
	tank, jet := s.spawn(meridian, "light_tank", 14, 28), s.spawn(meridian, "airship", 24, 14)
	s.spawn(meridian, "factory", 22, 22)
	s.spawn(meridian, "rifleman", 25, 23)
	s.spawn(meridian, "wall", 30, 30)
	s.play(60, command(meridian, sim.Move, 20, 34, tank), command(meridian, sim.Move, 40, 14, jet))
	r := s.renderer
	rapid.Check(t, func(t *rapid.T) {
		f := s.frame(3000, 3000, 24, 24, 0)
		anyAngle(t, &f)
		r.Arrange(f)
		for _, e := range s.view.Entities {
			at := paint.At(e.Prev.Pos).Mix(paint.At(e.Pos), f.Fraction)
			p := f.Camera.ToScreen(at.Ground(), paint.Cells(e.Altitude)+0.1)
			pixel := image.Pt(int(p.X), int(p.Y))
			if got := r.Pick(p); got != e.ID {
				t.Errorf("picked %d on the %s", got, e.Kind.ID)
			}
			if place, _ := r.Place(e.ID); place != at.Ground() {
				t.Errorf("the %s is at %v, want %v", e.Kind.ID, place, at)
			}
			bounds, ok := r.Bounds(e.ID)
			if !ok || !pixel.In(bounds) || !slices.Contains(r.PickBox(nil, bounds), e.ID) {
				t.Errorf("the %s at %v has the bounds %v, which hold %v", e.Kind.ID, pixel, bounds, r.PickBox(nil, bounds))
			}
		}
		bare := f.Camera.ToScreen(camera.Vec{X: 33, Y: 23}, 0)
		if got := r.Pick(bare); got != 0 {
			t.Errorf("picked %d on bare ground", got)
		}
		if got := r.PickBox(nil, image.Rect(-9, -9, 9, 9).Add(image.Pt(int(bare.X), int(bare.Y)))); got != nil {
			t.Errorf("boxed %v on bare ground", got)
		}
	})
}

// Whatever stands by a wall of a building is drawn after it if, and only if, that wall faces the viewer.
func TestWhatStandsByABuildingIsOnTheRightSideOfIt(t *testing.T) {
	m := newSet(t, openGround(32), "snow").setup.Map
	site := fixed.Rect{Min: fixed.Cell{X: 10, Y: 10}, Max: fixed.Cell{X: 14, Y: 14}}
	rapid.Check(t, func(t *rapid.T) {
		f := Frame{}
		anyAngle(t, &f)
		stage := paint.NewStage(f.Camera, paint.Spot{})
		outward := paint.Heading(float64(rapid.IntRange(0, 3).Draw(t, "wall"))*math.Pi/2, 1)
		along := paint.Spot{X: outward.Y, Y: outward.X}.Scale(rapid.Float64Range(-1.95, 1.95).Draw(t, "along"))
		facing := outward.Dot(stage.Near)
		if math.Abs(facing) < 0.02 {
			t.Skip("edge on")
		}
		var o order
		o.begin(&stage, m)
		o.addBuilding(site, 0, fromActors, 0)
		o.add(paint.At(site.Centre()).Add(outward.Scale(2.3)).Add(along), 0, fromExtras, 0)
		if after := o.sorted()[1].from == fromExtras; after != (facing > 0) {
			t.Fatalf("drawn after the building: %v", after)
		}
	})
}

package render

import (
	"image"
	"math"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"ironstep/render/camera"
	"ironstep/render/internal/pixels"
	"ironstep/render/internal/relief"
	"ironstep/sim"
	"ironstep/sim/fixed"
)

// terrace is 32 cells square. With the mark ^ its southern half is high, and a ramp leads up in the east.
func terrace(mark string) string {
	low, high := strings.Repeat(".", 32)+"\n", strings.Repeat(mark, 32)+"\n"
	ramp := strings.Repeat(".", 24) + strings.Repeat(strings.Replace(mark, "^", "/", 1), 4) + "....\n"
	return strings.Repeat(low, 14) + strings.Repeat(ramp, 2) + strings.Repeat(high, 16)
}

func TestHighGroundPairs(t *testing.T) {
	for _, theme := range []string{"temperate", "desert", "snow"} {
		raised := newSet(t, terrace("^"), theme)
		flat := newSetOn(t, raised.renderer, terrace("."), theme)
		raised.play(1)
		flat.play(1)
		for _, pitch := range []float64{0, camera.TiltedPitch} {
			on, off := raised.frame(shotWidth, shotHeight, 20, 14, 16), flat.frame(shotWidth, shotHeight, 20, 14, 16)
			on.Camera.Pitch, on.Camera.Yaw = pitch, math.Pi
			off.Camera = on.Camera
			with, without := raised.shoot(on), flat.shoot(off)
			pair(t, raised.shooter(on), flat.shooter(off), around(on, 15, 19, 0, 1), around(on, 15, 8, 0, 0.5))
			for name, at := range map[string]image.Rectangle{"top": around(on, 15, 19, 0, 1), "wall": around(on, 15, 16, 0.4, 0.2), "ramp": around(on, 26, 15, 0.4, 0.4)} {
				if n := pixels.Differ(with, without, at, 8); n < at.Dx()*at.Dy()/2 {
					t.Errorf("%s, pitch %.1f: only %d pixels of the %s differ from flat ground", theme, pitch, n, name)
				}
			}
		}
	}
}

// Each thing is drawn as much higher on high ground as the ground is.
func TestWhatStandsOnHighGroundRisesWithIt(t *testing.T) {
	renderer, site := newRenderer(t), fixed.Cell{X: 16, Y: 24}
	at := camera.Vec{X: 16.5, Y: 24.5}
	for name, stage := range map[string]func(*set, *Frame){
		"unit":     func(s *set, _ *Frame) { s.spawn(foundry, "heavy_tank", site.X, site.Y) },
		"building": func(s *set, _ *Frame) { s.spawn(foundry, "gun_turret", site.X, site.Y) },
		"aircraft": func(s *set, _ *Frame) { s.spawn(foundry, "airship", site.X, site.Y) },
		"ghost": func(s *set, f *Frame) {
			f.Marks.Ghosts = []Ghost{{Kind: s.kind("gun_turret"), At: site, Refused: true}}
		},
		"tile":  func(_ *set, f *Frame) { f.Marks.Tiles = []Tile{{At: site, Refused: true}} },
		"ring":  func(_ *set, f *Frame) { f.Marks.Rings = []Ring{{Center: at, Radius: 1, Color: TeamColor(1)}} },
		"pulse": func(_ *set, f *Frame) { f.Marks.Pulses = []Pulse{{At: at, Age: 0.4, Color: TeamColor(1)}} },
		"blast": func(s *set, _ *Frame) {
			s.play(1)
			s.view.Events = []sim.Event{{Type: sim.Died, Kind: s.kind("light_tank").Index, At: site.Centre()}}
			s.renderer.Observe(&s.view)
			s.play(4)
		},
	} {
		middle := func(mark string) camera.Point {
			s := newSetOn(t, renderer, terrace(mark), "snow")
			f := s.frame(shotWidth, shotHeight, at.X, at.Y-1, 32)
			stage(s, &f)
			s.play(1)
			with := s.shoot(f)
			s.renderer.Reset()
			s.view.Entities, f.Marks = nil, Marks{}
			return middleOf(with, s.shoot(f))
		}
		low, high := middle("."), middle("^")
		if rise, want := low.Y-high.Y, relief.Rise*math.Sin(camera.TiltedPitch)*32; !(math.Abs(rise-want) < 3) {
			t.Errorf("the %s rises by %.1f pixels, want %.1f", name, rise, want)
		}
	}
}

func TestHighGroundHidesTheFootOfWhatStandsBehindIt(t *testing.T) {
	s := newSet(t, terrace("^"), "snow")
	s.spawn(foundry, "power_plant", 10, 14)
	s.play(1)
	with, nobody := s.frame(shotWidth, shotHeight, 11, 15, 64), s.view
	with.Camera.Yaw, nobody.Entities = 0, nil
	without := with
	without.View = &nobody
	pair(t, s.shooter(with), s.shooter(without), around(with, 11, 15, 0.8, 0.2), around(with, 11, 15.8, 0, 0.08))
}

func TestAUnitBehindHighGroundShowsThroughIt(t *testing.T) {
	s := newSet(t, terrace("^"), "snow")
	s.spawn(foundry, "light_tank", 11, 15)
	s.play(1)
	with, nobody := s.frame(shotWidth, shotHeight, 11, 15, 64), s.view
	with.Camera.Pitch, with.Camera.Yaw, nobody.Entities = steepest, 0, nil
	without := with
	without.View = &nobody
	pair(t, s.shooter(with), s.shooter(without), around(with, 11.5, 15.5, 0.1, 0.1), around(with, 9, 15.5, 0, 0.2))
}

func TestPickingFollowsTheHeights(t *testing.T) {
	s := newHighlands(t, "snow")
	s.spawn(meridian, "factory", 14, 11)
	s.spawn(meridian, "rifleman", 23, 12)
	s.spawn(meridian, "light_tank", 17, 18) // on a ramp
	s.spawn(meridian, "rifleman", 8, 23)
	s.play(1)
	ground := NewRelief(s.view.Map)
	rapid.Check(t, func(t *rapid.T) {
		f := s.frame(3000, 3000, 18, 16, 0)
		anyAngle(t, &f)
		s.renderer.Arrange(f)
		for _, e := range s.view.Entities {
			at, _ := s.renderer.Place(e.ID)
			p := ground.ToScreen(f.Camera, at)
			bounds, _ := s.renderer.Bounds(e.ID)
			foot := image.Rectangle{Min: image.Pt(-1, -int(f.Camera.Zoom*0.7)), Max: image.Pt(2, 2)}.Add(image.Pt(int(p.X), int(p.Y)))
			if got, boxed := s.renderer.Pick(p), s.renderer.PickBox(nil, foot); got != e.ID || len(boxed) != 1 || !foot.Max.Sub(image.Pt(2, 2)).In(bounds) {
				t.Fatalf("on the %s at %v: picked %d, boxed %v, with the bounds %v", e.Kind.ID, p, got, boxed, bounds)
			}
		}
	})
}

func TestTheWorldGoesOnBeyondTheMapAndFades(t *testing.T) {
	s := newSet(t, strings.Repeat(strings.Repeat("~", 12)+strings.Repeat(".", 12)+"\n", 24), "temperate")
	s.play(1)
	f := s.frame(640, shotHeight, 12, 12, 12)
	f.Camera.Pitch, f.Camera.Yaw = 0, 0
	picture := s.shoot(f)
	light := func(x float64) float64 { return brightness(picture, around(f, x, 12, 0, 0.5)) }
	if inside, border, far := light(2), light(-2), light(-13); border > 0.95*inside || border < 0.6*inside || far > 0.5*inside {
		t.Errorf("the sea is %.0f bright on the map, %.0f just beyond it, and %.0f far out", inside, border, far)
	}
	if sea := around(f, -2, 12, 0, 0).Min; picture.RGBAAt(sea.X, sea.Y).B < 2*picture.RGBAAt(sea.X, sea.Y).R {
		t.Error("the sea does not go on beyond the map")
	}
}

package render

import (
	"image"
	"math"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/render/camera"
	"ironstep/render/internal/pixels"
	"ironstep/render/rendertest"
	"ironstep/sim"
	"ironstep/sim/fixed"
)

const shotWidth, shotHeight = 320, 240

// pair checks a visual feature. Drawn twice, it gives the same pixels. With it
// and without it, the pixels differ in acts, and are the same in spares.
func pair(t *testing.T, with, without func() *image.RGBA, acts, spares image.Rectangle) {
	t.Helper()
	on, off, again := with(), without(), with()
	if n := pixels.Differ(on, again, on.Rect, 0); n > 0 {
		t.Errorf("%d pixels differ when it is drawn again", n)
	}
	if n := pixels.Differ(on, off, acts, 8); n < 8 {
		t.Errorf("only %d pixels differ in %v, where it should act", n, acts)
	}
	if spares.Intersect(on.Rect).Empty() {
		t.Errorf("%v is outside the picture", spares)
	}
	if n := pixels.Differ(on, off, spares, 0); n > 0 {
		t.Errorf("%d pixels differ in %v, where it should not act", n, spares)
	}
}

// around returns the pixels within so many cells of where a point is drawn.
func around(f Frame, x, y, z, cells float64) image.Rectangle {
	p := f.Camera.ToScreen(camera.Vec{X: x, Y: y}, z)
	return image.Rectangle{}.Inset(-int(cells * f.Camera.Zoom)).Add(image.Pt(int(p.X), int(p.Y)))
}

// subtest lends the set to a subtest, so that it is the subtest that skips or fails when nothing can be drawn.
func (s *set) subtest(t *testing.T, name string, test func(*testing.T)) {
	defer func() { s.t = t }()
	t.Run(name, func(t *testing.T) {
		s.t = t
		test(t)
	})
}

func (s *set) shooter(f Frame) func() *image.RGBA { return func() *image.RGBA { return s.shoot(f) } }

func TestShadowsPair(t *testing.T) {
	s := newSet(t, "................\n.###............\n.###............\n.###............\n"+openGround(16)[:17*12], "temperate")
	s.spawn(foundry, "arc_tower", 2, 7)
	s.play(1)
	f := s.frame(shotWidth, shotHeight, 3.5, 5, 32)
	f.Camera.Yaw = 0
	shadowless := func() *image.RGBA {
		return rendertest.Capture(s.t, shotWidth, shotHeight, func(dst *ebiten.Image) {
			r := s.renderer
			r.Arrange(f)
			r.compose(&f, High.level())
			r.solids.shadows.Reset()
			r.paint(dst, &f, High.level())
		})
	}
	// Shadows fall to the right and a little away.
	for name, at := range map[string]camera.Vec{"figure": {X: 3.5, Y: 7.15}, "cliff": {X: 4.6, Y: 2.3}} {
		s.subtest(t, name, func(t *testing.T) {
			place := around(f, at.X, at.Y, 0, 0.2)
			pair(t, s.shooter(f), shadowless, place, around(f, 7.5, 5.5, 0, 0.3))
			if shaded, sunlit := brightness(s.shoot(f), place), brightness(shadowless(), place); shaded > 0.9*sunlit {
				t.Errorf("the shadow is %.0f bright, and the ground without it %.0f", shaded, sunlit)
			}
		})
	}
}

func brightness(picture *image.RGBA, area image.Rectangle) float64 {
	sum := 0.0
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			c := picture.RGBAAt(x, y)
			sum += (float64(c.R) + float64(c.G) + float64(c.B)) / 3
		}
	}
	return sum / float64(area.Dx()*area.Dy())
}

// scouted returns a set in which a tank has driven west from (26, 20) to (12, 20).
func scouted(t *testing.T) *set {
	s := newSet(t, openGround(48), "temperate")
	s.seat = meridian
	s.play(140, command(meridian, sim.Move, 12, 20, s.spawn(meridian, "light_tank", 26, 20)))
	s.renderer.Reset() // no tracks
	return s
}

func TestFogPair(t *testing.T) {
	s := scouted(t)
	f := s.frame(shotWidth, shotHeight, 25, 20.5, 10)
	f.Camera.Yaw = 0
	everything := f
	everything.View = s.everything()
	visible, explored, unexplored := around(f, 14, 20.5, 0, 1), around(f, 27, 20.5, 0, 1), around(f, 39.5, 20.5, 0, 1)
	pair(t, s.shooter(f), s.shooter(everything), explored, visible)
	pair(t, s.shooter(f), s.shooter(everything), unexplored, visible)

	fogged, clear := s.shoot(f), s.shoot(everything)
	share := func(area image.Rectangle) float64 { return brightness(fogged, area) / brightness(clear, area) }
	if dim, dark := share(explored), share(unexplored); dim < 0.45 || dim > 0.75 || dark > 0.4 {
		t.Errorf("explored ground keeps %.2f of its light, and unexplored %.2f", dim, dark)
	}
	// From the tank out into the dark, the light never drops by a step.
	last := 1.0
	for x := visible.Min.X; x < unexplored.Max.X; x++ {
		now := share(image.Rect(x, visible.Min.Y, x+1, visible.Max.Y))
		if math.Abs(now-last) > 0.08 {
			t.Errorf("the light goes from %.2f to %.2f at x = %d", last, now, x)
		}
		last = now
	}
}

func TestFogMovesBetweenTicks(t *testing.T) {
	s := scouted(t)
	drive := command(meridian, sim.Move, 12, 40, 1)
	for range 30 {
		s.play(1, drive)
		s.renderer.match.softFog.Follow(&s.view)
	}
	f := s.frame(shotWidth, shotHeight, 12, 30, 16)
	last := 0.0
	for _, f.Fraction = range []float64{0, 0.5, 1} {
		now := brightness(s.shoot(f), around(f, 12, 32, 0, 3))
		if now <= last {
			t.Errorf("the ground ahead is %.2f bright at %v of the tick, after %.2f", now, f.Fraction, last)
		}
		last = now
	}
}

// middleOf returns the centre of the pixels at which two pictures differ.
func middleOf(a, b *image.RGBA) camera.Point {
	var sum camera.Point
	count := 0.0
	for y := range a.Rect.Dy() {
		for x := range a.Rect.Dx() {
			if pixels.Differ(a, b, image.Rect(x, y, x+1, y+1), 24) > 0 {
				sum.X, sum.Y, count = sum.X+float64(x), sum.Y+float64(y), count+1
			}
		}
	}
	return camera.Point{X: sum.X / count, Y: sum.Y / count}
}

func TestFramesBetweenTicksShowPlacesBetween(t *testing.T) {
	s := newSet(t, openGround(24), "desert")
	s.play(30, command(meridian, sim.Move, 22, 12, s.spawn(meridian, "light_tank", 6, 12)))
	s.renderer.Reset() // no tracks or dust
	tank := s.view.Entities[0]
	f := s.frame(shotWidth, shotHeight, float64(tank.Pos.X)/float64(fixed.One), 12.5, 100)
	f.Camera.Yaw = 0
	at := func(fraction float64) func() *image.RGBA {
		f.Fraction = fraction
		return s.shooter(f)
	}
	pair(t, at(0.5), at(0), around(f, f.Camera.Center.X, 12.5, 0, 0.6), image.Rect(0, 200, shotWidth, shotHeight))

	empty, nobody := f, s.view
	empty.View, nobody.Entities = &nobody, nil
	ground := s.shoot(empty)
	start, step := middleOf(at(0)(), ground).X, float64(tank.Pos.X-tank.Prev.Pos.X)/float64(fixed.One)*f.Camera.Zoom
	if step < 10 {
		t.Fatalf("the tank moves only %.1f pixels a tick", step)
	}
	for _, fraction := range []float64{0.25, 0.5, 0.75, 1} {
		if got, want := middleOf(at(fraction)(), ground).X-start, step*fraction; math.Abs(got-want) > 1 {
			t.Errorf("at %v of the tick it has moved %.1f pixels, want %.1f", fraction, got, want)
		}
	}
}

// A tower is drawn wherever the camera says that it is, and its top rises only when the camera is pitched.
func TestPitchAndRotationPairs(t *testing.T) {
	s := newSet(t, openGround(32), "temperate")
	s.spawn(foundry, "arc_tower", 19, 16)
	s.play(1)
	nobody := s.view
	nobody.Entities = nil
	posed := func(pitch, yaw float64) (with, without Frame) {
		with = s.frame(shotWidth, shotHeight, 16.5, 16.5, 28)
		with.Camera.Pitch, with.Camera.Yaw = pitch, yaw
		without = with
		without.View = &nobody
		return with, without
	}
	for _, yaw := range []float64{0, math.Pi / 2, 2.5, 3 * math.Pi / 2} {
		with, without := posed(camera.TiltedPitch, yaw)
		pair(t, s.shooter(with), s.shooter(without), around(with, 19.5, 16.5, 0, 0.3), around(with, 13.5, 16.5, 0, 1))
	}
	pitched, pitchedBare := posed(steepest, 0)
	flat, flatBare := posed(0, 0)
	top := around(pitched, 19.5, 16.5, 1.15, 0.12)
	pair(t, s.shooter(pitched), s.shooter(pitchedBare), top, around(pitched, 13.5, 16.5, 0, 1))
	if n := pixels.Differ(s.shoot(flat), s.shoot(flatBare), top, 60); n > 0 {
		t.Errorf("seen from above, the tower still rises over %d pixels", n)
	}
}

func TestWaterMovesAndLandDoesNot(t *testing.T) {
	s := newSet(t, diorama, "desert")
	s.play(1)
	f := s.frame(shotWidth, shotHeight, 29, 12, 24)
	later := f
	later.Seconds += 0.4
	now, then := s.shoot(f), s.shoot(later)
	water, land := pixels.Differ(now, then, around(f, 33, 12, 0, 1), 6), pixels.Differ(now, then, around(f, 26, 13, 0, 1), 6)
	if water < 100 || land > 0 {
		t.Errorf("%d pixels of water have changed, and %d of land", water, land)
	}
}

func TestOreThinsAsItIsMined(t *testing.T) {
	s := newSet(t, diorama, "temperate")
	s.play(1)
	f, full := s.frame(shotWidth, shotHeight, 6.5, 25.5, 30), s.view.Ore[0].Amount
	left := func(percent int32) *image.RGBA {
		for i := range s.view.Ore {
			s.view.Ore[i].Amount = full * percent / 100
		}
		return s.shoot(f)
	}
	bare, last := left(0), 0
	for _, percent := range []int32{10, 50, 100} {
		covered := pixels.Differ(left(percent), bare, bare.Rect, 50)
		if covered <= last*5/4 {
			t.Errorf("%d%% of the ore covers %d pixels, and less covered %d", percent, covered, last)
		}
		last = covered
	}
}

func TestMarksPairs(t *testing.T) {
	s := newSet(t, openGround(32), "snow")
	s.seat = meridian
	tank := s.spawn(meridian, "light_tank", 16, 16)
	s.play(1)
	plain, site, red := s.frame(shotWidth, shotHeight, 16.5, 16.5, 32), fixed.Cell{X: 18, Y: 16}, TeamColor(1)
	at := camera.Vec{X: 18.5, Y: 16.5}
	for name, marks := range map[string]Marks{
		"selected": {Selected: []sim.ID{tank, 999}},
		"hover":    {Hover: tank},
		"ghost":    {Ghosts: []Ghost{{Kind: s.kind("gun_turret"), At: site}}},
		"tile":     {Tiles: []Tile{{At: site, Refused: true}}},
		"ring":     {Rings: []Ring{{Center: camera.Vec{X: 20.5, Y: 16.5}, Radius: 2, Color: red}}},
		"line":     {Lines: []Line{{From: camera.Vec{X: 16.5, Y: 16.5}, To: at, Color: red}}},
		"pulse":    {Pulses: []Pulse{{At: at, Age: 0.4, Color: red}}},
	} {
		s.subtest(t, name, func(t *testing.T) {
			marked, acts := plain, around(plain, at.X, at.Y, 0, 0.6)
			if marked.Marks = marks; marks.Hover != 0 || marks.Selected != nil {
				acts = around(plain, 16.5, 16.5, 0, 0.9)
			}
			pair(t, s.shooter(marked), s.shooter(plain), acts, around(plain, 13.5, 16.5, 0, 1))
		})
	}
}

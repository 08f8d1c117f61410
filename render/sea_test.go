package render

import (
	"image"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/fog"
	"ironstep/render/camera"
	"ironstep/render/internal/pixels"
	"ironstep/render/rendertest"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// overhead returns the present moment in the flat view.
func (s *set) overhead(x, y, zoom float64) Frame {
	f := s.frame(shotWidth, shotHeight, x, y, zoom)
	f.Camera.Pitch, f.Camera.Yaw = 0, 0
	return f
}

func TestShipsPassUnderBridgesAndTanksOver(t *testing.T) {
	s := newSet(t, strait(), "temperate")
	s.spawn(meridian, "gunboat", 30, 14)
	s.spawn(meridian, "heavy_tank", 30, 4)
	s.play(1)
	for name, x := range map[string]int32{"stone": 16, "timber": 20} {
		s.subtest(t, name, func(t *testing.T) {
			f := s.overhead(float64(x), 14, 40)
			deck := []image.Rectangle{around(f, float64(x), 14, 0, 0.45)}
			// shows returns how much of a unit shows with its middle at x, for how much does in open water.
			shows := func(i int, fallen bool) float64 {
				e, was := &s.view.Entities[i], s.view.Entities[i]
				defer func() { *e, s.bridge().Fallen = was, false }()
				e.Pos, e.Facing, e.Aim, s.bridge().Fallen = fixed.Cell{X: 34, Y: 14}.Corner(), 0, 0, fallen
				e.Prev = e.Pose
				open := teamSignal(s, s.overhead(34, 14, 40), nil, 0, deck)[0]
				e.Pos.X = fixed.Int(x)
				e.Prev = e.Pose
				return teamSignal(s, f, nil, 0, deck)[0] / open
			}
			if ship, tank := shows(0, false), shows(1, false); ship < 0.1 || ship > 0.3 || tank < 0.9 {
				t.Errorf("%.2f of a ship shows through the deck, and %.2f of a tank on it", ship, tank)
			}
			if ship := shows(0, true); ship > 0.8 != (name == "timber") {
				t.Errorf("with the timber bridge down, %.2f of the ship shows", ship)
			}
		})
	}
}

func TestADeckTakesShadowsMarksAndFog(t *testing.T) {
	s := newSet(t, strait(), "temperate")
	tank := s.spawn(meridian, "beam_tank", 19, 14)
	s.play(1)
	f := s.overhead(20.5, 14.5, 48)
	selected := f
	selected.Marks.Selected = []sim.ID{tank}
	pair(t, s.shooter(selected), s.shooter(f), around(f, 19.8, 15, 0, 0.15), edge())
	pair(t, s.shooter(f), s.altered(f, func(v *fog.View) { v.Entities = v.Entities[1:] }), around(f, 20.3, 14.2, 0, 0.15), edge())

	hidden := newSetOn(t, s.renderer, strait(), "temperate")
	hidden.seat = meridian
	hidden.spawn(meridian, "rifleman", 1, 1)
	hidden.play(1)
	f = hidden.overhead(20.5, 14.5, 48)
	if deck, water := brightness(hidden.shoot(f), around(f, 20.5, 14.5, 0, 1)), brightness(hidden.shoot(f), around(f, 23, 14.5, 0, 0.5)); deck > water+6 {
		t.Errorf("unexplored, the deck is %.0f bright, and the water beside it %.0f", deck, water)
	}
}

func TestAllOfABridgeCanBeClicked(t *testing.T) {
	s := newSet(t, strait(), "temperate")
	s.play(1)
	f := s.frame(galleryWidth, galleryHeight, 20, 14, 48)
	s.renderer.Arrange(f)
	for c := range s.bridge().Span.Cells.Grow(1).Cells {
		picked := s.renderer.Pick(f.Camera.ToScreen(camera.Vec{X: float64(c.X) + 0.5, Y: float64(c.Y) + 0.5}, 0))
		if (picked == s.bridge().ID) != s.bridge().Span.Cells.Has(c) {
			t.Errorf("a click on %v picks %d", c, picked)
		}
	}
}

func TestTheMinimapShowsAFallenBridge(t *testing.T) {
	s := newSet(t, strait(), "temperate")
	s.play(1)
	chart := func(fallen bool) func() *image.RGBA {
		return func() *image.RGBA {
			s.bridge().Fallen = fallen
			return rendertest.Capture(t, 176, 116, func(dst *ebiten.Image) { s.renderer.DrawMinimap(dst, dst.Bounds(), Frame{View: &s.view}) })
		}
	}
	pair(t, chart(true), chart(false), image.Rect(78, 38, 86, 44), image.Rect(56, 30, 72, 90))
}

func TestSeaPairs(t *testing.T) {
	s := newSet(t, strait(), "temperate")
	ship := s.spawn(meridian, "gunboat", 26, 14)
	s.spawn(meridian, "submarine", 30, 17)
	s.play(30, command(meridian, sim.Move, 40, 14, ship))
	f := s.overhead(29, 15, 32)
	wake := s.shoot(f)
	s.renderer.Reset()
	if n := pixels.Differ(wake, s.shoot(f), around(f, 28, 14.5, 0, 0.7), 8); n < 100 || brightness(wake, around(f, 28, 14.5, 0, 0.7)) < brightness(s.shoot(f), around(f, 28, 14.5, 0, 0.7)) {
		t.Errorf("a ship's wake has %d pixels, or is darker than the water", n)
	}
	dive := func(under bool) func() *image.RGBA {
		return s.altered(f, func(v *fog.View) { v.Entities[1].Cloaked = under })
	}
	pair(t, dive(true), dive(false), around(f, 30.5, 17.5, 0, 0.3), edge())

	at := fixed.Cell{X: 27, Y: 12}.Centre()
	wreck, died := around(f, 27.5, 12.5, 0, 1.3), sim.Event{Type: sim.Died, Seat: foundry, Kind: s.kind("cruiser").Index, At: at}
	hull := func(age rules.Tick) float64 {
		return teamSignal(s, f, []sim.Event{died}, age, []image.Rectangle{wreck})[0]
	}
	if early, late, gone := hull(30), hull(62), hull(80); !(early > late && late > 0 && gone == 0) {
		t.Errorf("a sinking ship shows %.0f, then %.0f, then %.0f", early, late, gone)
	}
	pair(t, s.aged(f, 200, died), s.aged(f, 200), wreck, edge()) // its oil

	torpedo := s.altered(f, func(v *fog.View) {
		v.Shots = []fog.Shot{{Weapon: s.kind("submarine").Weapons[0], Pos: at, Prev: at.Sub(fixed.Vec{X: fixed.Half}), Flown: fixed.Int(2), Left: fixed.Int(2)}}
	})
	pair(t, torpedo, s.shooter(f), around(f, 27.2, 12.5, 0, 0.2), edge())
}

func TestRotorsTurn(t *testing.T) {
	s := newSet(t, openGround(32), "temperate")
	s.spawn(foundry, "gunship", 16, 16)
	s.play(40)
	f := s.overhead(16.5, 16.5, 64)
	later := f
	later.Fraction += 0.5
	pair(t, s.shooter(f), s.shooter(later), around(f, 16.5, 16.9, 0, 0.3), edge())
}

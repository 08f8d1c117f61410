package render

import (
	"image"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/render/internal/pixels"
	"ironstep/render/rendertest"
	"ironstep/sim"
)

// In both worlds a scout sees the east, drives home, and the rest is under fog.
// In one, the enemy then mines, sells, shoots and dies there.
func TestWorldsThatDifferUnderFogGiveTheSamePixels(t *testing.T) {
	r := newRenderer(t)
	film := func(busy, spectate bool) (pictures []*image.RGBA) {
		s := newSetOn(t, r, diorama, "temperate")
		s.seat = meridian
		s.spawn(meridian, "hq", 8, 12)
		s.spawn(meridian, "radar", 12, 12)
		s.spawn(meridian, "power_plant", 5, 12)
		scout, plant := s.spawn(meridian, "engineer", 44, 10), s.spawn(foundry, "power_plant", 46, 12)
		s.spawn(foundry, "refinery", 48, 23)
		harvester, guns := s.spawn(foundry, "harvester", 52, 21), s.army(foundry, 44, 21, 2, 2, "artillery")
		s.play(700, command(meridian, sim.Move, 14, 17, scout))
		var hidden []sim.Order
		if busy {
			hidden = []sim.Order{
				command(foundry, sim.Harvest, 46, 6, harvester), command(foundry, sim.Sell, 0, 0, plant),
				command(foundry, sim.ForceFire, 42, 17, guns...),
			}
		}
		for range 4 {
			s.play(97, hidden...)
			hidden = nil
			f := s.frame(shotWidth*2, shotHeight, 28, 16, 12)
			f.Symbols = len(pictures) < 2
			if spectate {
				f.View = s.everything()
			}
			pictures = append(pictures, s.shootWithMinimap(f))
		}
		return pictures
	}
	givesNothingAway(t, film(false, false), film(true, false))
	if calm, busy := film(false, true), film(true, true); pixels.Differ(calm[3], busy[3], calm[3].Rect, 8) < 200 {
		t.Error("the worlds look alike even with no fog")
	}
}

// In both worlds a scout sees the strait and drives off. In one, the enemy then fells the bridge, sails, digs in,
// and lays smoke there, and a submarine passes close by the player's shore.
func TestAWarUnderFogGivesTheSamePixels(t *testing.T) {
	r := newRenderer(t)
	film := func(busy bool) (pictures []*image.RGBA, truth *image.RGBA) {
		s := newSetOn(t, r, strait(), "temperate")
		s.kind("bridge").HP = 100
		s.setup.Rules.Derive()
		s.seat = meridian
		scout, guns := s.spawn(meridian, "engineer", 22, 6), s.spawn(foundry, "juggernaut", 24, 22)
		ship, submarine, soldier := s.spawn(foundry, "cruiser", 34, 17), s.spawn(foundry, "submarine", 12, 17), s.spawn(foundry, "rifleman", 30, 24)
		s.play(400, command(meridian, sim.Move, 2, 7, scout), holdFire(foundry, guns, ship, submarine))
		var hidden []sim.Order
		if busy {
			attack := command(foundry, sim.Attack, 20, 14, guns)
			attack.Target, attack.Queued = s.bridge().ID, true
			hidden = []sim.Order{
				command(foundry, sim.UseAbility, 27, 22, guns), attack, command(foundry, sim.UseAbility, 30, 24, soldier),
				command(foundry, sim.Move, 24, 12, ship), command(foundry, sim.Move, 2, 10, submarine),
			}
		}
		f := s.frame(shotWidth*2, shotHeight, 18, 14, 14)
		for range 4 {
			s.play(37, hidden...)
			hidden = nil
			pictures = append(pictures, s.shootWithMinimap(f))
		}
		if f.View = s.everything(); f.View.Entity(s.bridge().ID).Fallen != busy {
			t.Fatalf("busy: %v, but the bridge is as it would be otherwise", busy)
		}
		return pictures, s.shoot(f)
	}
	calm, calmTruth := film(false)
	busy, busyTruth := film(true)
	givesNothingAway(t, calm, busy)
	if pixels.Differ(calmTruth, busyTruth, calmTruth.Rect, 8) < 200 {
		t.Error("the worlds look alike even with no fog")
	}
}

func (s *set) shootWithMinimap(f Frame) *image.RGBA {
	return rendertest.Capture(s.t, f.Camera.Viewport.Dx(), f.Camera.Viewport.Dy(), func(dst *ebiten.Image) {
		s.renderer.Draw(dst, f)
		s.renderer.DrawMinimap(dst, image.Rect(0, 0, 112, 72), f)
	})
}

func givesNothingAway(t *testing.T, calm, busy []*image.RGBA) {
	t.Helper()
	for i := range calm {
		if n := pixels.Differ(calm[i], busy[i], calm[i].Rect, 0); n > 0 {
			t.Errorf("picture %d gives away %d pixels", i, n)
		}
	}
}

func TestMinimapShowsHostileUnitsOnlyWithRadar(t *testing.T) {
	s := newSet(t, openGround(32), "desert")
	s.seat = meridian
	s.spawn(meridian, "hq", 8, 8)
	s.spawn(foundry, "engineer", 13, 9)
	s.play(1)
	for _, radar := range []bool{false, true} {
		s.view.Players[meridian].Radar = radar
		picture := rendertest.Capture(t, 340, 340, func(dst *ebiten.Image) {
			s.renderer.DrawMinimap(dst, image.Rect(20, 20, 340, 340), Frame{View: &s.view, Colors: []int{2, 5}})
		})
		if got := picture.RGBAAt(115, 115); got != TeamColor(2) {
			t.Errorf("the base is %v", got)
		}
		if shown := picture.RGBAAt(155, 115) == TeamColor(5); shown != radar {
			t.Errorf("with radar %v, the enemy shows: %v", radar, shown)
		}
	}
}

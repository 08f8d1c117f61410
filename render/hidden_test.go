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
			if spectate {
				f.View = s.everything()
			}
			pictures = append(pictures, rendertest.Capture(t, shotWidth*2, shotHeight, func(dst *ebiten.Image) {
				r.Draw(dst, f)
				r.DrawMinimap(dst, image.Rect(0, 0, 112, 72), f)
			}))
		}
		return pictures
	}
	calm, busy := film(false, false), film(true, false)
	for i := range calm {
		if n := pixels.Differ(calm[i], busy[i], calm[i].Rect, 0); n > 0 {
			t.Errorf("picture %d gives away %d pixels", i, n)
		}
	}
	if calm, busy := film(false, true), film(true, true); pixels.Differ(calm[3], busy[3], calm[3].Rect, 8) < 200 {
		t.Error("the worlds look alike even with no fog")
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

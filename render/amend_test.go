package render

import (
	"image"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/assets"
	"ironstep/fog"
	"ironstep/render/camera"
	"ironstep/render/internal/pixels"
	"ironstep/render/rendertest"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

func TestARevisedMapLooksAsIfItWereNew(t *testing.T) {
	standard, err := rules.Parse(assets.Rules())
	if err != nil {
		t.Fatal(err)
	}
	d, area := rules.NewDraft(fixed.Cell{X: 60, Y: 30}), image.Rect(0, 0, 640, 240)
	f := Frame{View: &fog.View{Rules: standard, Map: &d.Map, Seat: fog.Everything, Tick: 1}, Camera: camera.Tilted(area, camera.Vec{X: 16, Y: 8})}
	f.Camera.Zoom = 16
	shoot := func(r *Renderer) *image.RGBA {
		r.SetOptions(Options{Still: true})
		return rendertest.Capture(t, area.Dx(), area.Dy(), func(dst *ebiten.Image) {
			for range 2 { // the minimap follows a frame later
				r.Draw(dst, f)
				r.DrawMinimap(dst, image.Rect(0, 0, 120, 60), f)
			}
		})
	}
	editing := newRenderer(t)
	last := shoot(editing)
	for i, stroke := range []struct {
		x, y, w, h int32
		tile       rules.Tile
	}{
		{10, 0, 3, 12, rules.Tile{Terrain: rules.Water}}, {8, 3, 7, 2, rules.Tile{Terrain: rules.Road}},
		{10, 8, 3, 2, rules.Tile{Terrain: rules.Water, Span: true}}, {18, 4, 5, 5, rules.Tile{Level: rules.High}},
		{19, 8, 3, 2, rules.Tile{Terrain: rules.Ramp}}, {24, 0, 3, 3, rules.Tile{Terrain: rules.Cliff}}, {8, 0, 8, 6, rules.Tile{Terrain: rules.Forest}},
	} {
		corner := fixed.Cell{X: stroke.x, Y: stroke.y}
		for c := range (fixed.Rect{Min: corner, Max: corner.Add(fixed.Cell{X: stroke.w, Y: stroke.h})}).Cells {
			d.Paint(c, stroke.tile)
		}
		d.Settle()
		f.Revision++
		now, minimap := shoot(editing), image.Rect(0, 0, 120, 60)
		fresh, world := shoot(newRenderer(t)), image.Rect(minimap.Max.X, 0, area.Max.X, area.Max.Y)
		if wrong := pixels.Differ(now, fresh, world, 3) + pixels.Differ(now, fresh, minimap, 12); wrong > 8 || pixels.Differ(now, last, world, 12) < 200 {
			t.Errorf("after stroke %d, %d pixels are unlike a new renderer's, and %d have changed", i, wrong, pixels.Differ(now, last, world, 12))
		}
		last = now
	}
}

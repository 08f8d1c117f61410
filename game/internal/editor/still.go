package editor

import (
	"image"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/game/internal/battle/rig"
	"ironstep/render"
	"ironstep/render/camera"
	"ironstep/sim/fixed"
)

// still is the picture of the map while terrain is painted. Time stops for it, so that a frame need draw only the
// patches that the stroke has touched, whatever else is in view.
type still struct {
	image   *ebiten.Image // or nil
	camera  camera.Camera
	seconds float64
	due     []fixed.Rect // cells that the picture may not show yet
}

// draw puts a frame on dst. touched holds all the cells that have changed since the last.
func (s *still) draw(dst *ebiten.Image, r *render.Renderer, f render.Frame, touched []fixed.Rect) {
	s.due = append(s.due, touched...)
	if s.image == nil || s.camera != f.Camera {
		if s.image == nil || s.camera.Viewport != f.Camera.Viewport {
			s.free()
			s.image = ebiten.NewImageWithOptions(f.Camera.Viewport, &ebiten.NewImageOptions{Unmanaged: true})
		}
		s.camera, s.seconds = f.Camera, f.Seconds
		r.Draw(s.image, f)
	} else {
		f.Seconds = s.seconds
		for _, patch := range patches(s.camera, s.due) {
			middle := camera.Point{X: float64(patch.Min.X+patch.Max.X) / 2, Y: float64(patch.Min.Y+patch.Max.Y) / 2}
			f.Camera.Viewport, f.Camera.Center = patch, s.camera.ToGround(middle)
			r.Draw(s.image, f)
		}
	}
	if !r.Behind() {
		s.due = s.due[:0]
	}
	place := ebiten.DrawImageOptions{Blend: ebiten.BlendCopy}
	place.GeoM.Translate(float64(s.camera.Viewport.Min.X), float64(s.camera.Viewport.Min.Y))
	dst.DrawImage(s.image, &place)
}

func (s *still) free() {
	if s.image != nil {
		s.image.Deallocate()
	}
	s.image = nil
}

// patches returns a few rectangles of pixels that hold all whose look depends on some cells.
func patches(c camera.Camera, areas []fixed.Rect) (all []image.Rectangle) {
	const (
		reach, tallest = 4, 3 // cells
		step           = 64   // pixels. With few sizes, the renderer seldom needs new buffers.
	)
	for _, area := range areas {
		area = area.Grow(reach)
		var patch image.Rectangle
		for _, corner := range [...]fixed.Cell{area.Min, {X: area.Max.X, Y: area.Min.Y}, {X: area.Min.X, Y: area.Max.Y}, area.Max} {
			for _, height := range [...]float64{0, tallest} {
				at := c.ToScreen(rig.Ground(corner.Corner()), height)
				patch = patch.Union(image.Rect(int(at.X), int(at.Y), int(at.X)+1, int(at.Y)+1))
			}
		}
		for i := slices.IndexFunc(all, patch.Overlaps); i >= 0; i = slices.IndexFunc(all, patch.Overlaps) {
			patch, all = patch.Union(all[i]), slices.Delete(all, i, i+1)
		}
		all = append(all, patch)
	}
	for i, patch := range all {
		patch.Max = patch.Min.Add(patch.Size().Add(image.Pt(step-1, step-1)).Div(step).Mul(step))
		all[i] = patch.Intersect(c.Viewport)
	}
	return slices.DeleteFunc(all, image.Rectangle.Empty)
}

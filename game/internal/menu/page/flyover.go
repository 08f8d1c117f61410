package page

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/fog"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/screen/story"
	"ironstep/render"
	"ironstep/render/camera"
	"ironstep/sim/fixed"
	"ironstep/sim/mission"
)

const (
	flyoverCells = 34 // across the picture
	flyoverRate  = 3  // a second: how quickly the camera closes on its subject
)

// Survey is a frame that a page wants drawn into a picture of its own, in place of the battle behind the menus.
type Survey struct {
	Picture *ebiten.Image
	Frame   render.Frame
}

// flyover is a camera that glides over a mission's ground.
type flyover struct {
	survey Survey
	relief render.Relief
	camera camera.Camera
}

func cells(v fixed.Vec) camera.Vec {
	return camera.Vec{X: float64(v.X) / float64(fixed.One), Y: float64(v.Y) / float64(fixed.One)}
}

// place shows the view in r, with its objectives marked, and moves toward a subject.
func (f *flyover) place(shell *Shell, r ui.Rect, m *mission.Mission, view *fog.View, subject fixed.Vec) {
	u, to := shell.Env.UI, cells(subject)
	pixels := image.Rect(0, 0, max(int(r.W*u.Scale), 1), max(int(r.H*u.Scale), 1))
	if f.survey.Picture == nil {
		f.camera = camera.Tilted(pixels, to)
	}
	if f.survey.Picture == nil || f.survey.Picture.Bounds() != pixels {
		f.survey.Picture = ebiten.NewImageWithOptions(pixels, &ebiten.NewImageOptions{Unmanaged: true})
	}
	if f.survey.Frame.View != view {
		f.relief, f.survey.Frame = render.NewRelief(m.Map), render.Frame{View: view, Fraction: 1}
		for _, seat := range m.Seats {
			f.survey.Frame.Colors = append(f.survey.Frame.Colors, seat.Colour)
		}
	}
	c, part := &f.camera, 1-math.Exp(-flyoverRate*u.In.Dt)
	c.Center = camera.Vec{X: c.Center.X + (to.X-c.Center.X)*part, Y: c.Center.Y + (to.Y-c.Center.Y)*part}
	c.Viewport, c.Zoom = pixels, max(r.W/flyoverCells, 16)*u.Scale
	f.survey.Frame.Camera, f.survey.Frame.Seconds = *c, u.In.Now.Seconds()
	shell.Survey = &f.survey

	u.Image(f.survey.Picture, r, ui.White)
	u.Clip(r, func() {
		for _, goal := range story.Goals(view) {
			for _, marker := range goal.Markers {
				at := ui.Point(f.relief.ToScreen(*c, cells(marker.At))).Mul(1 / u.Scale)
				goal.Pin(u, at.Add(ui.Point{X: r.X, Y: r.Y}), c.Zoom/u.Scale)
			}
		}
	})
	u.Outline(r, 0, 1, ui.Edge)
}

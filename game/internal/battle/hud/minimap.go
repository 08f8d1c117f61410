package hud

import (
	"math"

	"ironstep/game/internal/battle/alert"
	"ironstep/game/internal/battle/rig"
	"ironstep/game/internal/kit/input"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/screen/story"
	"ironstep/render/camera"
	"ironstep/sim"
	"ironstep/sim/fixed"
)

// minimap shows the whole map, north up. A click or drag moves the view. A right-click, a finger
// held still, or a click with a tool in hand gives an order.
func (h *HUD) minimap(frame ui.Rect) {
	u, size := h.u, h.view.Map.Size
	u.Block(frame)
	u.Fill(frame, ui.Night)
	scale := min((frame.W-4)/float64(size.X), (frame.H-4)/float64(size.Y))
	r := frame.Centered(scale*float64(size.X), scale*float64(size.Y))
	u.Image(h.frame.Minimap.Image(rig.PixelRect(r, u.Scale).Size()), r, ui.White)
	u.Outline(frame, 0, 1, ui.Edge.Mix(ui.Ink, 0.1))
	h.workMinimap(r, rig.Place(camera.Vec(u.In.Pos.Sub(ui.Point{X: r.X, Y: r.Y}).Mul(1/scale))))

	onMap := func(v camera.Vec) ui.Point { return ui.Point{X: r.X + v.X*scale, Y: r.Y + v.Y*scale} }
	u.Clip(frame.Inset(1), func() {
		var corners [4]ui.Point
		for i, v := range h.frame.Camera.Footprint() {
			corners[i] = onMap(v)
		}
		u.Polyline(corners[:], true, 1, ui.White.Alpha(0.8))
		u.Line(corners[0], corners[1], 2, ui.White) // the far edge shows which way the camera faces
		for _, dot := range h.frame.Dots {
			story.Diamond(u, onMap(rig.Ground(dot.At)), 4+Pulse(u.In.Now/2), dot.Color)
		}
		for _, a := range h.frame.Alerts {
			if a.Placed && a.Topic.Tone() != alert.Good {
				_, phase := math.Modf((u.In.Now - a.Since).Seconds() * 1.2)
				at, color := onMap(rig.Ground(a.At)), h.alertColor(a)
				u.Circle(at, 3+16*(1-phase), 2, color.Alpha(phase+0.2))
				u.Disc(at, 2.5, color)
			}
		}
	})
}

func (h *HUD) workMinimap(r ui.Rect, at fixed.Vec) {
	in := h.u.In
	response := h.u.Drag("minimap", r)
	resting := len(in.Fingers) == 1 && !in.Fingers[0].Moved
	tool := h.frame.Tool.Verb
	aiming := h.frame.Pinging || in.Mods&input.Alt != 0 || tool != sim.NoVerb && tool != sim.Place && tool != sim.Sell && tool != sim.Repair
	switch {
	case response.RightClicked && tool != sim.NoVerb:
		h.ask(PutDown{})
	case response.RightClicked, aiming && response.Clicked:
		h.ask(PointAt{at})
	case aiming:
	case response.Clicked && resting && h.rested() && h.frame.Selection.Commands() && tool == sim.NoVerb:
		h.ask(PointAt{at})
	case response.Clicked, response.Held && (!resting || !h.frame.Selection.Commands()):
		h.ask(Look{at})
	}
}

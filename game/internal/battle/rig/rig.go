// Package rig moves the camera of a match: by keys, the screen's edges, drags, the wheel and
// jumps. It works in UI units and the simulation's coordinates, and draws nothing.
package rig

import (
	"image"
	"math"

	"ironstep/game/internal/battle/gesture"
	"ironstep/game/internal/kit/keys"
	"ironstep/game/internal/kit/ui"
	"ironstep/render"
	"ironstep/render/camera"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

const (
	zoomPerNotch = 0.16 // natural logarithm of the magnification
	easeRate     = 14   // a second: how quickly a zoom, or a change of view, completes

	minZoom, maxZoom = 12, 128 // UI units a cell
)

// Pose is a camera's place, in a form that suits any window.
type Pose struct {
	X     float64 `json:"x"`
	Y     float64 `json:"y"`
	Zoom  float64 `json:"zoom"` // UI units a cell; 0 in a bookmark that is not set
	Pitch float64 `json:"pitch"`
	Yaw   float64 `json:"yaw"`
}

// Rig owns the camera.
type Rig struct {
	Camera    camera.Camera
	Bookmarks [keys.Bookmarks]Pose
	MinZoom   float64 // UI units a cell

	size     fixed.Cell
	relief   render.Relief
	scale    float64 // device pixels in a UI unit
	restZoom float64

	// What is still to be eased in.
	zoomDue, pitchDue, yawDue float64
	zoomPivot                 ui.Point

	steer steering
}

// New returns a rig over a map that looks at a place. zoom is in UI units a cell.
func New(m *rules.Map, at fixed.Vec, zoom float64, flat bool) *Rig {
	r := &Rig{Camera: camera.Tilted(image.Rectangle{}, Ground(at)), size: m.Size, relief: render.NewRelief(m), scale: 1, restZoom: zoom, MinZoom: minZoom}
	if flat {
		r.Camera = camera.Flat(image.Rectangle{}, Ground(at))
	}
	r.Camera.Zoom = zoom
	return r
}

// Survey lets the camera go out until the whole map fits an area of the window, and starts it there.
func (r *Rig) Survey(area ui.Rect) {
	const furthest, turned = 1.5, 0.9 // the 3D view turns the map, which takes more room
	r.MinZoom = min(max(min(area.W/float64(r.size.X), area.H/float64(r.size.Y))*turned, furthest), minZoom)
	r.Camera.Zoom, r.Camera.Center = r.MinZoom, Ground(r.size.Corner().Mul(fixed.Half))
}

// Follow takes the shape and the size of a map that changes.
func (r *Rig) Follow(relief render.Relief, size fixed.Cell) { r.relief, r.size = relief, size }

// Ground converts a place in the simulation to one for the camera.
func Ground(v fixed.Vec) camera.Vec { return camera.Vec{X: Cells(v.X), Y: Cells(v.Y)} }

// Cells converts a length in the simulation to cells.
func Cells(n fixed.Num) float64 { return float64(n) / float64(fixed.One) }

// Place converts a place for the camera to one in the simulation.
func Place(v camera.Vec) fixed.Vec {
	return fixed.Vec{X: fixed.Num(v.X * float64(fixed.One)), Y: fixed.Num(v.Y * float64(fixed.One))}
}

// Fit makes area the part of the window that shows the world.
func (r *Rig) Fit(area ui.Rect, scale float64) {
	r.Camera.Zoom *= scale / r.scale
	r.scale = scale
	r.Camera.Viewport = r.PixelRect(area)
}

// Pixels converts a point in UI units to the camera's pixels.
func (r *Rig) Pixels(p ui.Point) camera.Point { return camera.Point(p.Mul(r.scale)) }

// PixelRect converts a rectangle in UI units to the camera's pixels.
func (r *Rig) PixelRect(a ui.Rect) image.Rectangle { return PixelRect(a, r.scale) }

// PixelRect converts a rectangle in UI units to pixels, of which a unit has scale.
func PixelRect(a ui.Rect, scale float64) image.Rectangle {
	at := func(v float64) int { return int(math.Round(v * scale)) }
	return image.Rect(at(a.X), at(a.Y), at(a.Right()), at(a.Bottom()))
}

// Under returns the ground under a point of the window.
func (r *Rig) Under(p ui.Point) fixed.Vec { return Place(r.relief.ToGround(r.Camera, r.Pixels(p))) }

// OnScreen returns the point of the window at which a place on the ground is drawn.
func (r *Rig) OnScreen(at fixed.Vec) ui.Point {
	return ui.Point(r.relief.ToScreen(r.Camera, Ground(at))).Mul(1 / r.scale)
}

// Carry returns the point of the window to which a point has moved with the ground, since the camera was before.
func (r *Rig) Carry(before camera.Camera, p ui.Point) ui.Point {
	return ui.Point(r.Camera.ToScreen(before.ToGround(r.Pixels(p)), 0)).Mul(1 / r.scale)
}

// Zoom returns the UI units across a cell.
func (r *Rig) Zoom() float64 { return r.Camera.Zoom / r.scale }

// Flat reports whether the camera looks straight down, or soon will.
func (r *Rig) Flat() bool { return r.Camera.Pitch+r.pitchDue < 0.05 }

// Jump centres the view on a place.
func (r *Rig) Jump(at fixed.Vec) {
	r.Camera.Center, r.zoomDue = Ground(at), 0
	r.confine()
}

// Bring moves the view until a place is drawn at a point of the window.
func (r *Rig) Bring(at fixed.Vec, to ui.Point) {
	r.Jump(at)
	r.Push(gesture.Motion{Drag: to.Sub(r.OnScreen(at))})
}

// Pose returns where the camera is.
func (r *Rig) Pose() Pose {
	c := r.Camera
	return Pose{X: c.Center.X, Y: c.Center.Y, Zoom: r.Zoom(), Pitch: c.Pitch, Yaw: c.Yaw}
}

// SetPose puts the camera at p, or as near as it can go.
func (r *Rig) SetPose(p Pose) {
	c := &r.Camera
	c.Center, c.Pitch, c.Yaw = camera.Vec{X: p.X, Y: p.Y}, 0, 0
	c.Zoom = min(max(p.Zoom, r.MinZoom), maxZoom) * r.scale
	c.Tilt(p.Pitch)
	c.Rotate(p.Yaw)
	r.zoomDue, r.pitchDue, r.yawDue = 0, 0, 0
	r.confine()
}

// ToggleView swings between the flat view, with north up, and the 3D view.
func (r *Rig) ToggleView() { r.swing(!r.Flat()) }

// Reset swings back to the zoom and the angles at which the present view starts.
func (r *Rig) Reset() {
	r.swing(r.Flat())
	r.zoomDue, r.zoomPivot = math.Log(r.restZoom/r.Zoom()), r.middle()
}

func (r *Rig) swing(flat bool) {
	pitch, yaw := camera.TiltedPitch, camera.TiltedYaw
	if flat {
		pitch, yaw = 0, 0
	}
	r.pitchDue, r.yawDue = pitch-r.Camera.Pitch, math.Remainder(yaw-r.Camera.Yaw, 2*math.Pi)
}

// Push applies one pass's drag, pinch, twist and wheel.
func (r *Rig) Push(m gesture.Motion) {
	if m.Drag != (ui.Point{}) {
		r.Camera.Pan(-m.Drag.X*r.scale, -m.Drag.Y*r.scale)
	}
	if m.Spread != 0 {
		r.zoom(m.Pivot, m.Spread)
	}
	if m.Notches != 0 {
		r.zoomDue, r.zoomPivot = r.zoomDue+m.Notches*zoomPerNotch, m.Pivot
	}
	if m.Twist != 0 && m.Spread != 0 {
		r.Camera.RotateAt(r.Pixels(m.Pivot), -m.Twist)
	} else if m.Twist != 0 {
		r.Camera.Rotate(-m.Twist)
	}
	r.Camera.Tilt(m.Tilt)
	r.confine()
}

func (r *Rig) zoom(pivot ui.Point, logFactor float64) {
	zoom := min(max(r.Zoom()*math.Exp(logFactor), r.MinZoom), maxZoom)
	r.Camera.MinZoom = r.MinZoom * r.scale
	r.Camera.ZoomAt(r.Pixels(pivot), zoom/r.Zoom())
}

// ease plays out what is due, and reports whether the angles are still changing.
func (r *Rig) ease(seconds float64) (turning bool) {
	take := func(due *float64) float64 {
		part := *due * min(1, seconds*easeRate)
		if math.Abs(*due) < 0.002 {
			part = *due
		}
		*due -= part
		return part
	}
	if r.zoomDue != 0 {
		r.zoom(r.zoomPivot, take(&r.zoomDue))
	}
	turning = r.pitchDue != 0 || r.yawDue != 0
	if turning {
		r.Camera.Tilt(take(&r.pitchDue))
		r.Camera.Rotate(take(&r.yawDue))
	}
	return turning
}

func (r *Rig) confine() { r.Camera.Confine(int(r.size.X), int(r.size.Y)) }

func (r *Rig) middle() ui.Point {
	sum := r.Camera.Viewport.Min.Add(r.Camera.Viewport.Max)
	return ui.Point{X: float64(sum.X), Y: float64(sum.Y)}.Mul(0.5 / r.scale)
}

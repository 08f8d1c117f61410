package rig

import (
	"slices"
	"time"

	"ironstep/game/internal/kit/input"
	"ironstep/game/internal/kit/keys"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/screen"
)

const (
	panSpeed  = 900 // UI units a second
	zoomSpeed = 1.6 // natural logarithm a second
	turnSpeed = 1.8 // radians a second
	edgeWidth = 7   // UI units; the HUD keeps its widgets further in than this

	longestStep = 250 * time.Millisecond // so that the view does not leap after a stall
)

// steering is what was held at the previous pass. It acts for the time until this one, so a key
// moves the view by how long it was down, whatever the frame rate.
type steering struct {
	at               time.Duration
	pan              ui.Point
	zoom, turn, tilt float64
}

// Steer moves the camera by held keys and the screen's edges, once a pass. gripped says that a
// gesture is moving the view.
func (r *Rig) Steer(env *screen.Env, gripped bool) {
	in, s := env.UI.In, r.steer
	seconds := min(in.Now-s.at, longestStep).Seconds()
	r.steer = steering{at: in.Now}
	if !env.UI.Busy() {
		r.steer.read(env, gripped)
	}
	if s.pan != (ui.Point{}) {
		step := s.pan.Mul(panSpeed * env.Settings.ScrollSpeed * seconds * r.scale / s.pan.Len())
		r.Camera.Pan(step.X, step.Y)
	}
	if s.zoom != 0 {
		r.zoom(r.middle(), s.zoom*zoomSpeed*seconds)
	}
	turning := r.ease(seconds)
	if s.turn != 0 || s.tilt != 0 {
		r.Camera.Rotate(s.turn * turnSpeed * seconds)
		r.Camera.Tilt(s.tilt * turnSpeed / 2 * seconds)
	} else if !turning && !gripped {
		r.Camera.Settle(seconds)
	}
	r.confine()
}

// Steered reports whether a key or the screen's edge is moving the view.
func (r *Rig) Steered() bool { return r.steer != steering{at: r.steer.at} }

func (s *steering) read(env *screen.Env, gripped bool) {
	in := env.UI.In
	held := func(a keys.Action) bool {
		return slices.ContainsFunc(env.Keys.Chords(a), func(c keys.Chord) bool {
			does, _ := env.Keys.Action(screen.Chord(input.Event{Key: c.Key, Mods: in.Mods}))
			return in.KeyHeld(c.Key) && does == a
		})
	}
	s.pan = ui.Point{X: axis(held(keys.PanLeft), held(keys.PanRight)), Y: axis(held(keys.PanUp), held(keys.PanDown))}
	s.zoom = axis(held(keys.ZoomOut), held(keys.ZoomIn))
	s.turn = axis(held(keys.RotateLeft), held(keys.RotateRight))
	s.tilt = axis(held(keys.TiltDown), held(keys.TiltUp))
	if s.pan == (ui.Point{}) && env.Settings.EdgeScroll && in.Inside && !in.Touch && !gripped {
		inner := env.UI.Screen.Inset(edgeWidth)
		s.pan = ui.Point{X: axis(in.Pos.X < inner.X, in.Pos.X >= inner.Right()), Y: axis(in.Pos.Y < inner.Y, in.Pos.Y >= inner.Bottom())}
	}
}

func axis(less, more bool) float64 {
	switch {
	case less == more:
		return 0
	case less:
		return -1
	}
	return 1
}

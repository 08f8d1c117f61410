// Package gesture reads the mouse and fingers over the battlefield as clicks, boxes, lines and
// camera movements. It imports only input, and knows nothing of the game.
package gesture

import (
	"math"
	"time"

	"ironstep/game/internal/kit/input"
)

// Kind is what the player did with a pointer.
type Kind uint8

const (
	None       Kind = iota
	Click           // the left button, at From
	RightClick      // at From
	Tap             // a finger, at From
	Box             // a left drag, or a finger held and then dragged, between From and To
	Line            // a right drag, between From and To
)

// Gesture is a finished gesture, or one in progress.
type Gesture struct {
	Kind     Kind
	From, To input.Point
	Double   bool // the second click or tap in quick succession
}

// Motion is how the player has pushed the view in one pass.
type Motion struct {
	Drag   input.Point // the ground should move this far on screen
	Origin input.Point // where that drag began
	Pivot  input.Point // what Spread, Notches and Twist keep in place
	Spread float64     // the natural logarithm of a pinch's magnification
	// Notches of the wheel; positive zooms in.
	Notches     float64
	Twist, Tilt float64 // radians: the ground turns clockwise, and the camera toward the horizon
}

const (
	// A hurried right-click slides a little, so a line must be drawn slowly or be long.
	lineSlop, lineLong = 24, 120
	lineTime           = 150 * time.Millisecond

	radiansPerUnit = 0.006
	spreadPerNotch = 0.12
)

// Reader follows one pointer's gestures from pass to pass. The zero value is ready.
type Reader struct {
	// RightPans makes a right drag move the view, for when there are no units to line up.
	RightPans bool

	press
	touch touch
}

// press is a mouse button that went down on the battlefield.
type press struct {
	held     bool
	button   input.Button
	orbits   bool
	dragged  bool
	double   bool
	from, to input.Point
	since    time.Duration
}

// Read takes one pass of input. covered says where something lies over the battlefield: a
// gesture cannot begin there, but one that has begun carries on.
func (r *Reader) Read(in *input.State, covered func(input.Point) bool) (g Gesture, m Motion) {
	if in.Cancelled {
		r.Cancel()
		return g, m
	}
	if in.Touch {
		r.held = false
		return r.touch.read(in, covered)
	}
	if in.Inside && !covered(in.Pos) {
		m.Pivot, m.Notches, m.Spread = in.Pos, in.Wheel.Y, in.Pinch*spreadPerNotch
	}
	if in.Event.Kind == input.MouseDown {
		b := in.Event.Button
		// A second button calls off what the first began.
		fresh := !r.held || !r.dragged
		r.press = press{
			held: fresh && !covered(in.Pos), button: b, from: in.Pos, to: in.Pos, since: in.Now, double: in.Clicks == 2,
			orbits: in.Mods&input.Alt != 0 || b == input.Middle && in.Mods&input.Ctrl != 0,
		}
	}
	if !r.held {
		return g, m
	}
	r.follow(in, &m)
	if !in.Down(r.button) {
		g = r.finish()
		r.held = false
	}
	return g, m
}

func (r *Reader) pans() bool {
	return r.button == input.Middle || r.button == input.Right && r.RightPans
}

func (r *Reader) follow(in *input.State, m *Motion) {
	step, far := in.Pos.Sub(r.to), in.Pos.Sub(r.from).Len()
	r.to = in.Pos
	if !r.dragged {
		step = in.Pos.Sub(r.from)
		if r.button == input.Right && !r.pans() && !r.orbits {
			r.dragged = far > lineLong || far > lineSlop && in.Now-r.since > lineTime
		} else {
			r.dragged = far > input.Slop
		}
	}
	switch {
	case !r.dragged:
	case r.orbits:
		m.Twist, m.Tilt = -step.X*radiansPerUnit, -step.Y*radiansPerUnit
	case r.pans():
		m.Drag, m.Origin = step, r.from
	}
}

func (r *Reader) finish() Gesture {
	g := Gesture{From: r.from, To: r.to, Double: r.double}
	switch {
	case r.dragged:
		return r.Drawing()
	case r.button == input.Left:
		g.Kind = Click
	case r.button == input.Right:
		g.Kind = RightClick
	}
	return g
}

// Drawing returns the box or line that is being drawn, if there is one.
func (r *Reader) Drawing() Gesture {
	switch {
	case r.touch.boxing:
		return Gesture{Kind: Box, From: r.touch.from, To: r.touch.to}
	case !r.held || !r.dragged || r.orbits || r.pans():
		return Gesture{}
	case r.button == input.Right:
		return Gesture{Kind: Line, From: r.from, To: r.to}
	}
	return Gesture{Kind: Box, From: r.from, To: r.to}
}

// Steering reports whether a button or fingers are turning or moving the view.
func (r *Reader) Steering() bool {
	return r.held && r.dragged && (r.orbits || r.pans()) || r.touch.pair.active
}

// Reanchor moves the start of the box or line that is being drawn, so that it stays on its ground
// while the view scrolls.
func (r *Reader) Reanchor(move func(input.Point) input.Point) {
	if !r.touch.boxing && r.Drawing().Kind != None {
		r.from = move(r.from)
	}
}

// Cancel ends whatever is in progress, with no effect.
func (r *Reader) Cancel() { r.press, r.touch = press{}, touch{} }

func angleOf(p input.Point) float64 { return math.Atan2(p.Y, p.X) }

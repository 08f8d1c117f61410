// Package input turns the mouse, wheel, keyboard and fingers into one ordered
// queue of events, and replays that queue in passes. A pass holds at most one
// press or release, at its own position and time, so that code which reads a
// [State] behaves alike at 5 and at 240 frames a second.
//
// It imports Ebitengine, purego and nothing of ours.
package input

import (
	"math"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
)

// Point is a position or an offset on screen; y grows downwards.
type Point struct{ X, Y float64 }

// Add returns p+q.
func (p Point) Add(q Point) Point { return Point{p.X + q.X, p.Y + q.Y} }

// Sub returns p-q.
func (p Point) Sub(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }

// Mul returns p scaled by k.
func (p Point) Mul(k float64) Point { return Point{p.X * k, p.Y * k} }

// Len returns p's distance from the origin.
func (p Point) Len() float64 { return math.Sqrt(p.X*p.X + p.Y*p.Y) }

// Button is a mouse button. A lone finger also counts as Left.
type Button uint8

const (
	Left Button = iota
	Middle
	Right
	buttonCount
)

// Mods is a set of held modifier keys. Command on a Mac counts as Ctrl.
type Mods uint8

const (
	Ctrl Mods = 1 << iota
	Alt
	Shift
)

// ModOf returns the modifier that key is, or 0.
func ModOf(key ebiten.Key) Mods {
	switch key {
	case ebiten.KeyControl, ebiten.KeyControlLeft, ebiten.KeyControlRight,
		ebiten.KeyMeta, ebiten.KeyMetaLeft, ebiten.KeyMetaRight:
		return Ctrl
	case ebiten.KeyAlt, ebiten.KeyAltLeft, ebiten.KeyAltRight:
		return Alt
	case ebiten.KeyShift, ebiten.KeyShiftLeft, ebiten.KeyShiftRight:
		return Shift
	}
	return 0
}

// Kind says what an Event reports.
type Kind uint8

const (
	None Kind = iota
	MouseMove
	MouseLeave
	FingerMove
	Wheel
	Pinch // a trackpad's pinch, which browsers report as a wheel with Ctrl
	MouseDown
	MouseUp
	FingerDown
	FingerUp
	KeyDown
	KeyRepeat
	KeyUp
	LeftFullscreen // a page has; the browser keeps to itself the Escape that does it
	Blur           // the window lost focus, or the system took over a touch
)

// continuous reports whether neighbouring events of this kind may share a pass.
func (k Kind) continuous() bool { return k <= Pinch }

// Event is one thing that the player did.
type Event struct {
	Kind   Kind
	Time   time.Duration // on the source's clock
	Pos    Point         // in window pixels, before the device's scale
	Delta  Point         // Wheel and Pinch: notches; positive is up or left
	Button Button
	Finger int
	Key    ebiten.Key
	Text   string // what a key typed, unless the system's text editor took it
	Mods   Mods
}

// Legend is what a key types with no modifier, on the player's keyboard.
type Legend struct {
	Key  ebiten.Key
	Text string
}

// Browsers measure the wheel in pixels, lines or pages.
const (
	pixelsPerNotch = 100
	linesPerNotch  = 3
	maxNotches     = 3 // for one event, against accelerated wheels
)

// notches converts a WheelEvent's delta in the given deltaMode.
func notches(delta float64, mode int) float64 {
	switch mode {
	case 0:
		delta /= pixelsPerNotch
	case 1:
		delta /= linesPerNotch
	}
	return max(-maxNotches, min(maxNotches, -delta))
}

// Package ui is the client's widget set. It is immediate: in every input pass a
// screen calls the widgets that it wants, and each call both answers the input
// and records its drawing. The last pass of a frame is the one shown.
//
// Lengths are UI units: about a CSS pixel, more on a large screen. A widget's
// id is unique on its screen; tests find it by that id.
//
// It imports input, textedit, probe and assets, and knows nothing of the game.
package ui

import (
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/game/internal/kit/input"
	"ironstep/game/internal/kit/textedit"
)

// UI holds what widgets remember between passes. It belongs to the game loop.
type UI struct {
	canvas

	// In is this pass's input.
	In *input.State
	// Screen is the whole window, and Safe its part that no notch or bar hides.
	Screen, Safe Rect
	// Cursor is the shape of the system's cursor; every pass starts with the arrow.
	Cursor ebiten.CursorShapeType
	// OnClick, if set, is called when a widget is clicked: the place for a sound.
	OnClick func()

	fonts    *fonts
	keyboard textedit.Keyboard

	regions, shown []region // of this pass, and of the previous one
	texts          []Label
	top            int // the previous pass's highest modal layer
	nextTop        int

	hot      region // under the pointer
	hotSince time.Duration
	grab     grab
	memory   map[string]*memory
	pass     int

	editing editing
	opened  string // the Choice whose list is open
	toasts  []toast
	offer   offer

	ring       ring
	keysWanted bool
}

// region is an area that takes the pointer. Panels have no id.
type region struct {
	id, label          string
	rect               Rect
	layer              int
	disabled, selected bool
	field              bool
	stop               bool // Tab goes to it
}

// memory is what one widget keeps while it stays on screen.
type memory struct {
	pass                     int
	glow                     float64
	offset, velocity, extent float64 // of a scrolling area
	scrolledBack             bool    // a log is not at its end
}

// New returns a UI whose text fields type with keyboard.
func New(keyboard textedit.Keyboard) *UI {
	return &UI{
		canvas: canvas{atlas: &atlas{stale: true}, Scale: 1},
		In:     &input.State{}, fonts: newFonts(), keyboard: keyboard, memory: map[string]*memory{},
	}
}

// Begin starts a pass.
func (u *UI) Begin(in *input.State, v Viewport) {
	u.In, u.Screen, u.Safe, u.Cursor = in, v.Screen, v.Safe, ebiten.CursorShapeDefault
	u.reset(v.Screen, v.Scale)
	u.regions, u.shown, u.texts = u.shown[:0], u.regions, u.texts[:0]
	u.top, u.nextTop = u.nextTop, 0
	u.pass++
	u.trackPointer()
	u.takeKeys()
	u.takeRingKey()
	u.keysWanted = false
}

// End finishes a pass.
func (u *UI) End() {
	u.drawNotices()
	u.finishRing()
	u.finishEditing()
	for id, m := range u.memory {
		if m.pass != u.pass {
			delete(u.memory, id)
		}
	}
	if u.memory[u.opened] == nil {
		u.opened = ""
	}
	if !u.In.Down(u.grab.button) {
		u.grab = grab{}
	}
}

// Compact reports whether the screen is a phone's, either way up.
func (u *UI) Compact() bool { return u.Screen.W < 700 || u.Screen.H < 520 }

// Portrait reports whether the screen is taller than wide.
func (u *UI) Portrait() bool { return u.Screen.H > u.Screen.W }

// RowHeight returns the height for a button or a field: a thumb's on a phone.
func (u *UI) RowHeight() float64 {
	if u.Compact() {
		return 42
	}
	return 38
}

// Busy reports whether a text field, an open list or a dialog has the keyboard.
func (u *UI) Busy() bool { return u.editing.id != "" || u.top > 0 }

func (u *UI) remember(id string) *memory {
	m := u.memory[id]
	if m == nil {
		m = &memory{}
		u.memory[id] = m
	}
	m.pass = u.pass
	return m
}

// ease moves value towards target within about a tenth of a second.
func (u *UI) ease(value *float64, target float64) float64 {
	*value += (target - *value) * min(1, u.In.Dt*16)
	return *value
}

// raise runs body on another layer, free of the present clip.
func (u *UI) raise(layer int, body func()) {
	outer, clip := u.layer, u.clip
	u.layer, u.clip = min(layer, maxLayers-1), u.Screen
	body()
	u.layer, u.clip = outer, clip
}

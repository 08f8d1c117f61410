package ui

import (
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/game/internal/kit/input"
)

const (
	tipDelay  = 300 * time.Millisecond
	longPress = 450 * time.Millisecond
)

// grab is the press in progress. It belongs to the widget where it began.
type grab struct {
	held     bool
	id       string
	layer    int
	button   input.Button
	start    Point
	last     Point
	since    time.Duration
	captured bool // its widget follows drags, so no list may scroll by it
}

// Response is what the pointer did to a widget in this pass.
type Response struct {
	Hover        bool
	Pressed      bool // the left button or a finger came down on it
	Held         bool // and is still down, wherever it is now
	Clicked      bool // and came up on it; or Enter, with the ring on it
	RightClicked bool
	LongPressed  bool    // a finger has rested on it; lifting it will still click
	Tip          bool    // it is time for its tooltip
	Glow         float64 // Hover, eased from 0 to 1
}

// regionAt returns the topmost region that the previous pass had at p.
func (u *UI) regionAt(p Point) (top region, found bool) {
	for _, r := range u.shown {
		if r.rect.Contains(p) && r.layer >= top.layer {
			top, found = r, true
		}
	}
	return top, found
}

func (u *UI) trackPointer() {
	in := u.In
	var hot region
	if in.Inside {
		hot, _ = u.regionAt(in.Pos)
	}
	if hot.id != u.hot.id {
		u.hotSince = in.Now
	}
	u.hot = hot
	for _, b := range [...]input.Button{input.Left, input.Right} {
		if in.Pressed(b) {
			u.grab = grab{held: true, id: hot.id, layer: hot.layer, button: b, start: in.Pos, last: in.Pos, since: in.Now}
		}
	}
	if !in.Down(u.grab.button) && !in.Released(u.grab.button) {
		u.grab = grab{}
	}
}

// Covers reports whether a widget, panel or dialog lies at p, so that a click
// there is not meant for what is behind.
func (u *UI) Covers(p Point) bool {
	_, found := u.regionAt(p)
	return found
}

// Block makes r take the pointer from whatever was placed there before.
func (u *UI) Block(r Rect) { u.add(region{rect: r}) }

// Hit makes r a widget that the caller draws. A later one lies on top.
func (u *UI) Hit(id string, r Rect) Response { return u.interact(region{id: id, rect: r}) }

// Drag is Hit for a widget that follows drags, even inside a scrolling area.
func (u *UI) Drag(id string, r Rect) Response {
	response := u.Hit(id, r)
	u.regions[len(u.regions)-1].stop = false
	u.grab.captured = u.grab.captured || response.Held
	return response
}

// Dragging reports whether a slider, a list or the like is following the pointer.
func (u *UI) Dragging() bool { return u.grab.captured }

// Describe tells scripts about the widget placed last.
func (u *UI) Describe(label string, disabled, selected bool) {
	r := &u.regions[len(u.regions)-1]
	r.label, r.disabled, r.selected = label, disabled, selected
}

// Find returns where a widget was in the previous pass, if it was in sight.
func (u *UI) Find(id string) (Rect, bool) {
	for _, r := range u.shown {
		if r.id == id && !r.rect.Empty() {
			return r.rect, true
		}
	}
	return Rect{}, false
}

func (u *UI) add(r region) {
	r.rect, r.layer = r.rect.Intersect(u.clip), u.layer
	u.regions = append(u.regions, r)
}

func (u *UI) interact(w region) (r Response) {
	w.stop = true
	u.add(w)
	ringed := u.Ringed() == w.id
	if ringed {
		u.ring.at = w.rect
	}
	in, mine := u.In, u.grab.held && u.grab.id == w.id
	over := u.hot.id == w.id && (mine || !u.grab.held)
	r.LongPressed = over && mine && in.Touch && in.Now-u.grab.since > longPress
	r.Tip = r.LongPressed || ringed || over && !in.Touch && in.Now-u.hotSince > tipDelay
	m := u.remember(w.id)
	if w.disabled {
		m.glow = 0
		return r
	}
	r.Hover = over
	r.Pressed = mine && in.Pressed(input.Left)
	r.Held = mine && in.Down(input.Left)
	r.Clicked = mine && over && u.grab.button == input.Left && in.Released(input.Left) ||
		u.ringKey(w.id, ebiten.KeyEnter, ebiten.KeyNumpadEnter, ebiten.KeySpace)
	r.RightClicked = mine && over && u.grab.button == input.Right && in.Released(input.Right)
	if over {
		m.glow, u.Cursor = 1, ebiten.CursorShapePointer
	}
	r.Glow = u.ease(&m.glow, fraction(over || ringed))
	if (r.Clicked || r.RightClicked) && u.OnClick != nil {
		u.OnClick()
	}
	return r
}

func fraction(on bool) float64 {
	if on {
		return 1
	}
	return 0
}

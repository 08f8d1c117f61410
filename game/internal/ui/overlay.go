package ui

import (
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/game/internal/input"
)

const (
	panelCorner = 12
	maxToasts   = 3
)

// Panel draws a surface for widgets, which keeps the pointer from what is behind.
func (u *UI) Panel(r Rect) {
	u.Block(r)
	u.Plate(r, panelCorner, Surface.Mix(Raised, 0.25), Surface)
	u.Outline(r, panelCorner, 1, Edge)
}

// Sunken draws the ground of a list or a field.
func (u *UI) Sunken(r Rect) {
	u.Plate(r, Corner, Well, Well)
	u.Outline(r, Corner, 1, Edge.Alpha(0.7))
}

// Modal runs body above everything placed so far and after, which takes no input
// meanwhile. It reports whether Escape was pressed and nothing in body took it.
func (u *UI) Modal(body func()) (dismissed bool) {
	u.raise(u.layer+1, func() {
		u.nextTop = max(u.nextTop, u.layer)
		u.Block(u.Screen)
		body()
		dismissed = u.top == u.layer && u.In.TakeKey(ebiten.KeyEscape)
	})
	return dismissed
}

// DialogChrome is the height that a Dialog adds to its content.
const DialogChrome = 52 + 16

// Dialog is a Modal with a dimmed ground and a titled panel of at most w by h,
// whose inside it passes to body. It reports whether the player closed it, by
// Escape or by its button, id.close.
func (u *UI) Dialog(id, title string, w, h float64, body func(Rect)) (closed bool) {
	dismissed := u.Modal(func() {
		u.Fill(u.Screen, Night.Alpha(0.7))
		r := u.Safe.Inset(Gap).Centered(w, h)
		u.Glow(r.Inset(-4), 24, Black.Alpha(0.5))
		u.Plate(r, panelCorner, Night, Night)
		u.Panel(r)
		u.Fill(Rect{r.X + panelCorner, r.Y, 72, 2}, Accent)
		head := r.CutTop(52)
		closed = u.Button(id+".close", head.CutRight(52).Inset(5), Button{Icon: IconClose, Look: Ghost})
		head.CutLeft(16)
		u.Text(head, title, Style{Size: 17, Bold: true, Caps: true})
		r.CutBottom(16)
		body(r.Pad(16, 0))
	})
	return closed || dismissed
}

// Tooltip shows a short text beside anchor.
func (u *UI) Tooltip(anchor Rect, text string) {
	s := Style{Size: 13}
	w := min(u.Measure(text, s)+1, 260)
	u.Card(anchor, w, u.ParagraphHeight(w, text, s), func(r Rect) { u.Paragraph(r, text, s) })
}

// Card is a tooltip whose inside, w by h, body draws. It lies above anchor where
// there is room, and always on screen.
func (u *UI) Card(anchor Rect, w, h float64, body func(Rect)) {
	const padX, padY = 10, 7
	r := Rect{W: w + 2*padX, H: h + 2*padY}
	r.X, r.Y = anchor.Center().X-r.W/2, anchor.Y-r.H-6
	if r.Y < u.Safe.Y {
		r.Y = anchor.Bottom() + 6
	}
	r = u.onScreen(r)
	u.raise(maxLayers-1, func() {
		u.floating(r)
		body(r.Pad(padX, padY))
	})
}

func (u *UI) onScreen(r Rect) Rect {
	room := u.Safe.Inset(4)
	r.X, r.Y = clamp(r.X, room.X, room.Right()-r.W), clamp(r.Y, room.Y, room.Bottom()-r.H)
	return r
}

// floating draws the opaque ground of something that hovers above the screen.
func (u *UI) floating(r Rect) {
	u.Glow(r, 10, Black.Alpha(0.5))
	u.Plate(r, Corner, Night.Mix(Raised, 0.55), Night.Mix(Raised, 0.35))
	u.Outline(r, Corner, 1, Edge.Mix(Ink, 0.15))
}

type toast struct {
	text  string
	color Color
	age   float64 // seconds on screen, so that none expires unseen
}

// Notify shows a notice at the top of the screen, for longer the longer it is.
// The colour is that of its stripe: Good, Bad or Info.
func (u *UI) Notify(text string, color Color) {
	u.toasts = slices.DeleteFunc(u.toasts, func(t toast) bool { return t.text == text })
	u.toasts = append(u.toasts[max(0, len(u.toasts)-maxToasts+1):], toast{text: text, color: color})
}

func (t toast) life() float64 {
	return min(2*time.Second+time.Duration(len(t.text))*70*time.Millisecond, 15*time.Second).Seconds()
}

func (u *UI) drawToasts() {
	u.toasts = slices.DeleteFunc(u.toasts, func(t toast) bool { return t.age > t.life() })
	y := u.Safe.Y + 12
	for i := range u.toasts {
		t := &u.toasts[i]
		t.age += u.In.Dt
		if u.In.Pressed(input.Left) && t.age > 1 {
			t.age = max(t.age, t.life()-1) // the player has moved on
		}
		w := min(u.Measure(t.text, Style{})+1, 480, u.Safe.W-56)
		r := Rect{u.Safe.Center().X - w/2 - 18, y, w + 36, u.ParagraphHeight(w, t.text, Style{}) + 20}
		y = r.Bottom() + Gap
		u.raise(maxLayers-1, func() {
			u.Fade(5*min(t.age, t.life()-t.age), func() {
				u.floating(r)
				u.Fill(Rect{r.X, r.Y + Corner, 3, r.H - Corner}, t.color)
				u.Paragraph(r.Pad(18, 10), t.text, Style{})
			})
		})
	}
}

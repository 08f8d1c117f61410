package ui

import (
	"slices"
	"time"

	"ironstep/game/internal/kit/input"
)

const maxToasts = 3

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

// offer is a notice with a button. Its text is empty if there is none.
type offer struct {
	text, label string
	accept      func()
}

// Offer shows a notice, in place of any earlier offer, until the player presses its button,
// offer.accept, or closes it. The screen stays usable meanwhile.
func (u *UI) Offer(text, label string, accept func()) { u.offer = offer{text, label, accept} }

// drawOffer leaves a screen's top row free, and returns where other notices may begin.
func (u *UI) drawOffer() float64 {
	o, style, row := u.offer, Style{Size: 13}, u.RowHeight()
	if o.text == "" {
		return 0
	}
	button := Button{Label: o.label, Size: 13}
	w := min(480, u.Safe.W-2*Gap)
	textWidth := w - 3*Gap - u.ButtonWidth(button) - row - 10
	textHeight := u.ParagraphHeight(textWidth, o.text, style)
	r := Rect{u.Safe.Center().X - w/2, u.Safe.Y + 60, w, max(row, textHeight) + 2*Gap}
	u.raise(maxLayers-1, func() {
		u.Block(r)
		u.floating(r)
		u.Paragraph(Rect{r.X + Gap + 10, r.Center().Y - textHeight/2, textWidth, textHeight}, o.text, style)
		buttons := r.Centered(r.W-2*Gap, row)
		closed := u.Button("offer.close", buttons.CutRight(row), Button{Icon: IconClose, Look: Ghost})
		accepted := u.Button("offer.accept", buttons.CutRight(u.ButtonWidth(button)), button)
		if closed || accepted {
			u.offer = offer{}
		}
		if accepted {
			o.accept()
		}
	})
	return r.Bottom() + Gap
}

func (u *UI) drawNotices() {
	u.toasts = slices.DeleteFunc(u.toasts, func(t toast) bool { return t.age > t.life() })
	y := max(u.Safe.Y+12, u.drawOffer())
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

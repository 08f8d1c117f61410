package ui

import "github.com/hajimehoshi/ebiten/v2"

const panelCorner = 12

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

// Question is a dialog that has the player confirm something that cannot be undone.
type Question struct{ Title, Text, Back string }

// Ask places a question, with the buttons id.back and id.confirm; the second bears the title. It
// reports whether the player has agreed, and whether they have answered at all.
func (u *UI) Ask(id string, q Question) (yes, answered bool) {
	w, back := min(360, u.Safe.W-2*Gap), false
	closed := u.Dialog(id, q.Title, w, DialogChrome+u.ParagraphHeight(w-32, q.Text, Style{})+16+u.RowHeight(), func(r Rect) {
		buttons := r.CutBottom(u.RowHeight())
		u.Paragraph(r, q.Text, Style{})
		back = u.Button(id+".back", buttons.Column(0, 2, Gap), Button{Label: q.Back})
		yes = u.Button(id+".confirm", buttons.Column(1, 2, Gap), Button{Label: q.Title, Look: Danger})
	})
	return yes, yes || back || closed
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

package menu

import (
	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/game/internal/kit/ui"
)

// The most room that a page takes on a large screen.
const (
	pageWidth  = 1160
	pageHeight = 700
)

// frame is the layout that every page but the title shares.
type frame struct {
	header ui.Rect // what the title leaves of the top row
	body   ui.Rect
	action ui.Rect // for the button that leads on; empty if there is none
	footer ui.Rect // what that button leaves of its row
	back   bool    // the player wants to go back
}

// frame places a page's title and back button. On a phone held sideways the
// action sits in the top row, to leave the body its height.
func (m *Menu) frame(backID, title string, hasAction bool) (f frame) {
	u := m.env.UI
	u.Gradient(u.Screen, ui.Night.Alpha(0.8), ui.Night.Alpha(0.6))
	r, row, size := u.Safe.Inset(24).Centered(pageWidth, pageHeight), 48.0, 24.0
	if u.Compact() {
		r, row, size = u.Safe.Inset(ui.Gap), 44, 18
	}
	f.header = r.CutTop(row)
	r.CutTop(m.gap())
	switch {
	case !hasAction:
	case u.Compact() && !u.Portrait():
		f.action = f.header.CutRight(170)
		f.header.CutRight(ui.Gap)
	default:
		f.footer = r.CutBottom(row + 4)
		r.CutBottom(m.gap())
		if f.action = f.footer; !u.Compact() {
			f.action = f.footer.CutRight(sideWidth)
		} else {
			f.footer = ui.Rect{}
		}
	}
	f.body = r
	u.Plate(f.action, ui.Corner, ui.Surface, ui.Surface) // a disabled button is too faint for the backdrop
	f.back = u.Button(backID, f.header.CutLeft(row), ui.Button{Icon: ui.IconBack, Tip: m.env.T("menu.back")}) ||
		!u.Busy() && u.In.TakeKey(ebiten.KeyEscape)
	f.header.CutLeft(14)
	f.header.CutLeft(u.Text(f.header, title, ui.Style{Size: size, Bold: true, Caps: true}) + 14)
	return f
}

// gap is the space between panels, and inside their edges.
func (m *Menu) gap() float64 {
	if m.env.UI.Compact() {
		return ui.Gap
	}
	return 14
}

// panel draws a panel, with a heading unless that is empty, and returns its inside.
func (m *Menu) panel(r ui.Rect, heading string) ui.Rect {
	m.env.UI.Panel(r)
	r = r.Inset(m.gap() + 2)
	if heading != "" {
		m.env.UI.Heading(r.CutTop(16), heading)
		r.CutTop(10)
	}
	return r
}

// placeholder fills an area that has nothing else to show with an icon and a text.
func (m *Menu) placeholder(r ui.Rect, icon ui.Icon, text string) {
	u, style := m.env.UI, ui.Style{Color: ui.Dim, Align: ui.Center}
	w := min(r.W-16, 340)
	r = r.Centered(w, 48+u.ParagraphHeight(w, text, style))
	u.Icon(icon, r.CutTop(36), ui.Faint)
	r.CutTop(12)
	u.Paragraph(r, text, style)
}

// Tell shows a message until the player closes it.
func (m *Menu) Tell(title, text string) {
	m.dialog = func() bool { return m.showMessage(title, text) }
}

func (m *Menu) showMessage(title, text string) (closed bool) {
	u := m.env.UI
	w := min(520, u.Safe.W-2*ui.Gap)
	height := u.ParagraphHeight(w-44, text, ui.Style{})
	return u.Dialog("message", title, w, ui.DialogChrome+height+16+u.RowHeight(), func(r ui.Rect) {
		buttons := r.CutBottom(u.RowHeight())
		r.CutBottom(15)
		closed = u.Button("message.ok", buttons.CutRight(120), ui.Button{Label: m.env.T("menu.ok"), Look: ui.Primary}) ||
			u.In.TakeKey(ebiten.KeyEnter)
		u.Scroll("message.text", r, height, func(r ui.Rect) { u.Paragraph(r, text, ui.Style{}) })
	}) || closed
}

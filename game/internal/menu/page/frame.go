package page

import (
	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/game/internal/kit/ui"
	"ironstep/render"
)

// SideWidth is the width of a page's right-hand column.
const SideWidth = 400

// IconFilm stands for a record.
const IconFilm ui.Icon = "p 3 5 21 5 21 19 3 19; f 10 8.5 16 12 10 15.5"

// TeamColor returns a seat's colour by its number.
func TeamColor(i int) ui.Color { return ui.ColorOf(render.TeamColor(i)) }

// The most room that a page takes on a large screen.
const (
	pageWidth  = 1160
	pageHeight = 700
)

// Frame is the layout that every page but the title shares.
type Frame struct {
	Header  ui.Rect // what the title leaves of the top row
	Body    ui.Rect
	Action  ui.Rect // for the button that leads on; empty if there is none
	Footer  ui.Rect // what that button leaves of its row
	Back    bool    // the player wants to go back
	Escaped bool    // and has said so with the key
}

// Frame places a page's title and back button. On a phone held sideways the
// action sits in the top row, to leave the body its height.
func (s *Shell) Frame(backID, title string, hasAction bool) (f Frame) {
	u := s.Env.UI
	u.Gradient(u.Screen, ui.Night.Alpha(0.8), ui.Night.Alpha(0.6))
	r, row, size := u.Safe.Inset(24).Centered(pageWidth, pageHeight), 48.0, 24.0
	if u.Compact() {
		r, row, size = u.Safe.Inset(ui.Gap), 44, 18
	}
	f.Header = r.CutTop(row)
	r.CutTop(s.Gap())
	switch {
	case !hasAction:
	case u.Compact() && !u.Portrait():
		f.Action = f.Header.CutRight(170)
		f.Header.CutRight(ui.Gap)
	default:
		f.Footer = r.CutBottom(row + 4)
		r.CutBottom(s.Gap())
		if f.Action = f.Footer; !u.Compact() {
			f.Action = f.Footer.CutRight(SideWidth)
		} else {
			f.Footer = ui.Rect{}
		}
	}
	f.Body = r
	u.Plate(f.Action, ui.Corner, ui.Surface, ui.Surface) // a disabled button is too faint for the backdrop
	f.Escaped = !u.Busy() && u.In.TakeKey(ebiten.KeyEscape)
	f.Back = u.Button(backID, f.Header.CutLeft(row), ui.Button{Icon: ui.IconBack, Tip: s.Env.T("menu.back")}) || f.Escaped
	f.Header.CutLeft(14)
	f.Header.CutLeft(u.Text(f.Header, title, ui.Style{Size: size, Bold: true, Caps: true}) + 14)
	return f
}

// Gap is the space between panels, and inside their edges.
func (s *Shell) Gap() float64 {
	if s.Env.UI.Compact() {
		return ui.Gap
	}
	return 14
}

// Panel draws a panel, with a heading unless that is empty, and returns its inside.
func (s *Shell) Panel(r ui.Rect, heading string) ui.Rect {
	s.Env.UI.Panel(r)
	r = r.Inset(s.Gap() + 2)
	if heading != "" {
		s.Env.UI.Heading(r.CutTop(16), heading)
		r.CutTop(10)
	}
	return r
}

// Placeholder fills an area that has nothing else to show with an icon and a text.
func (s *Shell) Placeholder(r ui.Rect, icon ui.Icon, text string) {
	u, style := s.Env.UI, ui.Style{Color: ui.Dim, Align: ui.Center}
	w := min(r.W-16, 340)
	r = r.Centered(w, 48+u.ParagraphHeight(w, text, style))
	u.Icon(icon, r.CutTop(36), ui.Faint)
	r.CutTop(12)
	u.Paragraph(r, text, style)
}

package editor

import (
	"strconv"
	"strings"

	"ironstep/game/internal/editor/document"
	"ironstep/game/internal/kit/ui"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// ask shows a dialog of at most a size, with a form in it, until it is closed or place reports that it is done.
// The ids of the form's rows begin with id.
func (s *Screen) ask(id, title string, width, height float64, place func(f *ui.Form) (done bool)) {
	s.endStroke()
	s.shell.Dialog = func() (done bool) {
		closed := s.u.Dialog(id, title, width, height, func(r ui.Rect) { s.u.Form(id, r, func(f *ui.Form) { done = place(f) }) })
		return closed || done
	}
}

func (s *Screen) askSymmetry() {
	const abreast, height = 3, 70
	env, u := s.env, s.u
	s.ask("symmetry", env.T("editor.command.symmetry"), 460, 440, func(f *ui.Form) (done bool) {
		placeTiles(f, int(document.Symmetries), abreast, height, func(i int, r ui.Rect) {
			symmetry := document.Symmetry(i)
			t := tile{
				id: "symmetry." + symmetry.String(), name: env.T("editor.symmetry." + symmetry.String()),
				selected: symmetry == s.doc.Symmetry(), disabled: !symmetry.Suits(s.doc.Bounds().Max),
				picture: func(r ui.Rect, ink ui.Color) { u.Icon(symmetryIcons[symmetry], r.Inset(5), ink) },
			}
			if s.placeTile(r, t) {
				s.doc.SetSymmetry(symmetry)
				s.selection, done = nil, true
				s.remember()
			}
		})
		f.Note(env.T("editor.symmetry.note"))
		even := ui.Button{Label: env.T("editor.symmetry.apply"), Disabled: s.doc.Symmetry() == document.NoSymmetry}
		if u.Button("symmetry.apply", f.Space(u.RowHeight()), even) {
			s.edit(s.doc.Symmetrize)
			done = true
		}
		return done
	})
}

// sizeFields is a map's size as it is typed.
type sizeFields struct{ width, height string }

func newSizeFields(size fixed.Cell) sizeFields {
	return sizeFields{strconv.Itoa(int(size.X)), strconv.Itoa(int(size.Y))}
}

// placeSize places the fields id.width and id.height, and returns their size if a map can have it.
func (s *Screen) placeSize(f *ui.Form, id string, fields *sizeFields) (size fixed.Cell, ok bool) {
	ok = true
	side := func(name string, text *string) int32 {
		s.u.Field(id+"."+name, f.Row(s.env.T("editor.size."+name)), text, ui.Field{Limit: 3, Digits: true})
		cells, _ := strconv.Atoi(*text) // an empty field is too small
		ok = ok && cells >= document.MinSide && cells <= rules.MaxMapSide
		return int32(cells)
	}
	size = fixed.Cell{X: side("width", &fields.width), Y: side("height", &fields.height)}
	f.Note(s.env.T("editor.size.note", document.MinSide, rules.MaxMapSide))
	return size, ok
}

func (s *Screen) askSize() {
	const anchors = 3 // along each side
	env, u, old := s.env, s.u, s.doc.Bounds().Max
	fields, anchor := newSizeFields(old), fixed.Cell{X: 1, Y: 1}
	s.ask("resize", env.T("editor.command.resize"), 420, 390, func(f *ui.Form) bool {
		size, ok := s.placeSize(f, "resize", &fields)
		row := f.Space(anchors * 36)
		grid := row.CutRight(row.H * 4 / 3)
		u.Paragraph(row.Pad(0, ui.Gap), env.T("editor.size.anchor"), ui.Style{})
		for c := range (fixed.Rect{Max: fixed.Cell{X: anchors, Y: anchors}}).Cells {
			b := ui.Button{Selected: c == anchor}
			if b.Selected {
				b.Icon = iconSquare
			}
			if u.Button("resize.anchor"+strconv.Itoa(int(c.Y*anchors+c.X)), grid.Row(int(c.Y), anchors, buttonGap).Column(int(c.X), anchors, buttonGap), b) {
				anchor = c
			}
		}
		if !u.Button("resize.apply", f.Space(u.RowHeight()), ui.Button{Label: env.T("editor.command.resize"), Look: ui.Primary, Disabled: !ok}) {
			return false
		}
		gain := size.Sub(old)
		s.edit(func() {
			s.doc.Resize(size, fixed.Cell{X: gain.X * anchor.X / (anchors - 1), Y: gain.Y * anchor.Y / (anchors - 1)})
		})
		s.framed = false
		return true
	})
}

func (s *Screen) showHelp() {
	env := s.env
	s.ask("help", env.T("editor.command.help"), 560, 640, func(f *ui.Form) bool {
		f.Heading(env.T("editor.help.pointer"))
		for _, topic := range [...]string{"left", "shift", "right", "wheel", "orbit", "fingers", "arrows", "cursor", "digits", "escape", "tab"} {
			f.Term(env.T("editor.help."+topic), env.T("editor.help."+topic+"_does"))
		}
		f.Heading(env.T("editor.help.keys"))
		for _, t := range s.tools() {
			f.Term(t.key, env.T("editor.tool."+t.id))
		}
		for _, c := range s.pass {
			if c.keys != "" {
				f.Term(strings.Join(strings.Fields(c.keys), " / "), env.T("editor.command."+c.id))
			}
		}
		return false
	})
}

package ui

import "strconv"

const formGap = 6

// Form lays labelled controls out in rows, in a scrolling area.
type Form struct {
	u    *UI
	id   string
	rest Rect
	view Rect
	top  float64

	columns, column int
	line            Rect // the row whose columns are being filled
}

// Form runs body to fill r with rows. Their ids are id.NAME. The height to scroll
// through is the one that the previous pass found.
func (u *UI) Form(id string, r Rect, body func(*Form)) {
	m := u.remember(id + ".form")
	u.Scroll(id, r, m.extent, func(content Rect) {
		f := Form{u: u, id: id + ".", rest: content, view: r, top: content.Y, columns: 1}
		body(&f)
		m.extent = f.rest.Y - f.top - formGap
	})
}

// Space takes the next h of the form's height, and a gap after it.
func (f *Form) Space(h float64) Rect {
	if f.column == 0 {
		f.line = f.rest.CutTop(h)
		f.rest.CutTop(formGap)
	}
	r := f.line.Column(f.column, f.columns, 28)
	f.column = (f.column + 1) % f.columns
	return r
}

// Spare returns the height that the rows so far leave unused.
func (f *Form) Spare() float64 { return f.view.H - (f.rest.Y - f.top) }

// Width returns the width of a whole row.
func (f *Form) Width() float64 { return f.rest.W }

// InView reports whether any of a row is scrolled into view.
func (f *Form) InView(row Rect) bool { return !row.Intersect(f.view).Empty() }

// Columns puts the rows that follow, which must be of one height, n abreast.
func (f *Form) Columns(n int) { f.columns, f.column = n, 0 }

// Row takes a row with a label at its left, and returns the room for a control.
func (f *Form) Row(label string) Rect {
	row := f.Space(f.u.RowHeight())
	control := row.CutRight(min(260, row.W*0.56))
	row.CutRight(Gap)
	f.u.label(row, label)
	return control
}

// Heading takes a row that names the rows below it.
func (f *Form) Heading(text string) { f.u.Heading(f.Space(26), text) }

// Note takes room for a paragraph of lesser text.
func (f *Form) Note(text string) { f.Paragraph(text, Style{Size: 13, Color: Dim}) }

// Paragraph takes room for a paragraph.
func (f *Form) Paragraph(text string, s Style) {
	f.u.Paragraph(f.Space(f.u.ParagraphHeight(f.rest.W, text, s)), text, s)
}

// Term takes room for a term, with what it means beside it.
func (f *Form) Term(term, meaning string) {
	left, right, w := Style{Bold: true}, Style{Color: Dim}, f.rest.W*0.4
	r := f.Space(max(f.u.ParagraphHeight(w-Gap, term, left), f.u.ParagraphHeight(f.rest.W-w, meaning, right)) + 2)
	f.u.Paragraph(r.CutLeft(w-Gap), term, left)
	r.CutLeft(Gap)
	f.u.Paragraph(r, meaning, right)
}

// Toggle takes a row with a switch, and reports a change.
func (f *Form) Toggle(name, label string, on *bool) bool {
	return f.u.Toggle(f.id+name, f.Space(f.u.RowHeight()), label, on)
}

// Choice takes a row with a drop-down list, and reports a change.
func (f *Form) Choice(name, label string, options []Option, current *int, locked bool) bool {
	return f.u.Choice(f.id+name, f.Row(label), options, current, locked)
}

// Percent takes a row with a slider for a factor from lo to hi, in steps of 5%,
// and reports a change.
func (f *Form) Percent(name, label string, value *float64, lo, hi float64) bool {
	r, old := f.Row(label), *value
	f.u.Text(r.CutRight(48), strconv.Itoa(int(*value*100+0.5))+"%", Style{Color: Dim, Align: Right, Tabular: true})
	if at := (*value - lo) / (hi - lo); f.u.Slider(f.id+name, r, &at) {
		*value = float64(int((lo+at*(hi-lo))*20+0.5)) / 20
	}
	return *value != old
}

// Heading draws the name of a section, with a rule to its right.
func (u *UI) Heading(r Rect, text string) {
	r.CutLeft(u.Text(r, text, Style{Size: 12, Color: Accent, Bold: true, Caps: true}) + 10)
	u.Fill(r.Centered(r.W, 1), Edge)
}

// label draws the name of a control, on two lines if it needs them.
func (u *UI) label(r Rect, text string) {
	if s := (Style{Size: 12}); u.Measure(text, s) > r.W {
		u.Paragraph(r.Centered(r.W, u.ParagraphHeight(r.W, text, s)), text, s)
	} else {
		u.Text(r, text, Style{})
	}
}

package ui

import (
	"image"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/game/internal/kit/input"
	"ironstep/game/internal/kit/textedit"
)

// Field describes a one-line text field.
type Field struct {
	Hint   string // shown while it is empty
	Limit  int    // characters
	Digits bool   // and nothing else
	Tabs   bool   // Tab is reported, and does not move on, unless Tab has led here
	Wraps  bool   // while it lacks the keyboard, its text takes several lines: see FieldHeight
}

// Edit is what happened to a field in this pass.
type Edit struct {
	Changed   bool
	Submitted bool // Enter; the field keeps the keyboard
	Cancelled bool // Escape; it gives the keyboard up
	Tabbed    bool
}

// editing is the state of the field that has the keyboard.
type editing struct {
	id     string
	line   textedit.Line
	open   bool        // the system's keyboard has been told
	key    input.Event // this pass's key, which nobody else sees
	fresh  bool        // it got the keyboard in this pass
	placed bool        // the field was in this pass
	scroll float64
	since  time.Duration // the caret's last move
	fields []image.Rectangle
}

// Focus gives the keyboard to the field id, or takes it back if id is empty.
func (u *UI) Focus(id string) {
	if u.editing.id == id {
		return
	}
	if u.editing.open {
		u.keyboard.Close()
	}
	u.editing = editing{id: id, fresh: true, fields: u.editing.fields}
}

// Focused reports whether the field id has the keyboard.
func (u *UI) Focused(id string) bool { return u.editing.id == id }

// takeKeys hides keys from the screen while a field is being edited.
func (u *UI) takeKeys() {
	e, in := &u.editing, u.In
	e.key, e.placed, e.fresh = input.Event{}, false, false
	if e.id != "" && (in.Event.Kind == input.KeyDown || in.Event.Kind == input.KeyRepeat) {
		e.key, in.Event = in.Event, input.Event{}
	}
}

func (u *UI) finishEditing() {
	e := &u.editing
	if e.id != "" && !e.fresh && (!e.placed || u.In.Released(input.Left) && u.grab.held && u.grab.id != e.id) {
		u.Focus("")
	}
	e.fields = e.fields[:0]
	for _, r := range u.regions {
		if r.field && r.layer >= u.nextTop {
			e.fields = append(e.fields, u.pixels(r.rect))
		}
	}
	u.keyboard.Offer(e.fields)
}

// Field places a text field for *text, with selection, the clipboard and the
// system's input method.
func (u *UI) Field(id string, r Rect, text *string, f Field) (edit Edit) {
	response := u.interact(region{id: id, label: *text, rect: r, field: true, selected: u.Focused(id)})
	if response.Hover {
		u.Cursor = ebiten.CursorShapeText
	}
	if response.Clicked || response.Pressed && !u.In.Touch {
		u.Focus(id)
	}
	u.Sunken(r)
	inside := r.Pad(fieldPadding, 0)
	if u.Focused(id) {
		edit = u.edit(inside, text, f, response)
	}
	if *text == "" && (!u.Focused(id) || u.editing.line.Preedit == "") {
		u.Text(inside, f.Hint, Style{Color: Faint})
	}
	if !u.Focused(id) {
		u.Outline(r, Corner, 1, Edge.Alpha(response.Glow))
		if f.Wraps {
			u.Paragraph(inside.Centered(inside.W, u.ParagraphHeight(inside.W, *text, Style{})), *text, Style{})
		} else {
			u.Text(inside, *text, Style{})
		}
		return edit
	}
	u.Outline(r, Corner, 1, Accent)
	u.Clip(inside.Pad(-2, 0), func() { u.drawEdited(inside) })
	return edit
}

const fieldPadding = 10

// FieldHeight returns the height at which a field of some width that Wraps shows all of a text.
func (u *UI) FieldHeight(width float64, text string) float64 {
	return max(u.RowHeight(), u.ParagraphHeight(width-2*fieldPadding, text, Style{})+2*Gap)
}

func (u *UI) edit(r Rect, text *string, f Field, response Response) (edit Edit) {
	e := &u.editing
	line, before := &e.line, e.line
	e.placed = true
	if !e.open || line.Text != *text {
		*line = textedit.Line{Text: *text, Caret: len(*text), Anchor: len(*text), Limit: f.Limit, Digits: f.Digits}
	}
	switch at := u.offsetAt(line.Text, u.In.Pos.X-r.X+e.scroll, Style{}); {
	case u.In.Touch:
	case response.Held && u.In.Clicks > 1:
		line.Anchor, line.Caret = 0, len(line.Text)
	case response.Pressed:
		line.Anchor, line.Caret = at, at
	case response.Held:
		line.Caret = at
	}
	caret := Rect{r.X + u.Measure(line.Text[:line.Caret], Style{}) - e.scroll, r.Center().Y - 9, 1, 18}
	e.open = true
	if u.keyboard.Type(line, e.key, u.pixels(caret)) {
		e.key = input.Event{}
	}
	if *line != before {
		e.since = u.In.Now
	}
	edit.Changed, *text = line.Text != *text, line.Text
	if e.key.Kind == input.KeyDown {
		edit.Submitted = e.key.Key == ebiten.KeyEnter || e.key.Key == ebiten.KeyNumpadEnter
		if edit.Tabbed = f.Tabs && e.key.Key == ebiten.KeyTab && u.Ringed() != e.id; edit.Tabbed {
			e.key = input.Event{}
		}
		if edit.Cancelled = e.key.Key == ebiten.KeyEscape; edit.Cancelled {
			u.Focus("")
		}
	}
	return edit
}

// offsetAt returns the byte offset of the gap between characters nearest to x.
func (u *UI) offsetAt(text string, x float64, s Style) int {
	pen := u.pen(s)
	for i, r := range text {
		if p := pen.place(r); x < (p.x+p.end)/2 {
			return i
		}
	}
	return len(text)
}

func (u *UI) drawEdited(r Rect) {
	e := &u.editing
	line := e.line
	shown := line.Text[:line.Caret] + line.Preedit + line.Text[line.Caret:]
	xOf := func(offset int) float64 { return u.Measure(shown[:offset], Style{}) }
	start, caret := xOf(line.Caret), xOf(line.Caret+len(line.Preedit))
	e.scroll = clamp(clamp(e.scroll, caret-r.W, caret), 0, max(0, xOf(len(shown))-r.W))
	r.X -= e.scroll
	y := r.Center().Y - 9
	if line.Preedit == "" {
		anchor := xOf(line.Anchor)
		u.Fill(Rect{r.X + min(anchor, caret), y, max(anchor, caret) - min(anchor, caret), 18}, Accent.Alpha(0.35))
	}
	u.Fill(Rect{r.X + start, y + 17, caret - start, 1}, Ink)
	u.write(r, shown, Style{})
	if u.caretLit() {
		u.Fill(Rect{r.X + caret, y, 1.5, 18}, Accent)
	}
}

func (u *UI) caretLit() bool { return (u.In.Now-u.editing.since)%time.Second < 600*time.Millisecond }

package ui

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/game/internal/kit/input"
	"ironstep/game/internal/kit/textedit"
)

const (
	areaGutter = 40 // for the lines' numbers
	// Changes less than undoPause apart are undone as one, up to maxUndos times.
	undoPause = time.Second
	maxUndos  = 100
)

var areaStyle = Style{Size: 14, Tabular: true}

// TextArea edits a text of many lines, which it numbers and wraps. It keeps its state from pass to pass.
type TextArea struct {
	Text  string
	Limit int           // characters
	Marks map[int]Color // by the number of a line, from 1

	rows     []textRow
	laidOut  string // the text and the width that rows are for
	width    float64
	line     textedit.Line // as it was when it last had the keyboard
	moveTo   int           // the line that GoTo has asked for
	undo     []textedit.Line
	redo     []textedit.Line
	lastEdit time.Duration
}

// textRow is what one row shows of a line.
type textRow struct {
	start, end int // byte offsets
	number     int
}

// GoTo gives the area the keyboard when it is next placed, with the caret at the end of a line.
func (a *TextArea) GoTo(number int) { a.moveTo = number }

func (a *TextArea) layOut(u *UI, width float64) {
	if a.rows != nil && a.laidOut == a.Text && a.width == width {
		return
	}
	a.rows, a.laidOut, a.width = a.rows[:0], a.Text, width
	start := 0
	for i, line := range strings.Split(a.Text, "\n") {
		for first := true; first || line != ""; first = false {
			n := u.lineEnd(width, line, areaStyle)
			a.rows = append(a.rows, textRow{start, start + n, i + 1})
			start, line = start+n, line[n:]
		}
		start++
	}
}

func (a *TextArea) rowOf(offset int) int {
	i, atStart := slices.BinarySearchFunc(a.rows, offset, func(r textRow, offset int) int { return cmp.Compare(r.start, offset) })
	if !atStart {
		i--
	}
	return i
}

func (a *TextArea) shown(r textRow) string {
	return strings.ReplaceAll(a.Text[r.start:r.end], "\t", " ")
}

// Place puts the area in r, and reports a change of its Text.
func (a *TextArea) Place(u *UI, id string, r Rect) (changed bool) {
	u.Sunken(r)
	view, step := r.Inset(4), areaStyle.LineHeight()
	width := view.W - areaGutter - barGutter - 4
	a.layOut(u, width)
	seen := view.H // of it, above any keyboard on the screen
	if u.In.Touch && u.Focused(id) {
		seen = clamp(u.Screen.H*0.45-view.Y, 2*step, view.H)
	}
	moved := false
	u.Scroll(id+".scroll", view, float64(len(a.rows)+1)*step+view.H-seen, func(content Rect) {
		response := u.interact(region{id: id, rect: Rect{view.X, view.Y, content.W, view.H}, field: true, selected: u.Focused(id)})
		if response.Hover {
			u.Cursor = ebiten.CursorShapeText
		}
		if response.Clicked || response.Pressed && !u.In.Touch || a.moveTo > 0 {
			u.Focus(id)
			u.editing.fresh = true // the click that has led to GoTo does not take the keyboard away
		}
		if u.Focused(id) {
			before := a.line
			changed = a.edit(u, content, response)
			moved = a.line != before
			a.layOut(u, width)
		}
		a.draw(u, content, view, u.Focused(id))
	})
	if m := u.remember(id + ".scroll"); moved {
		y := float64(a.rowOf(a.line.Caret)) * step
		m.offset = clamp(m.offset, y+2*step-seen, max(y-step, 0))
	}
	if u.Focused(id) {
		u.Outline(r, Corner, 1, Accent)
	}
	return changed
}

// offsetAt returns the gap between characters that is nearest to a point.
func (a *TextArea) offsetAt(u *UI, content Rect, p Point) int {
	row := a.rows[int(clamp((p.Y-content.Y)/areaStyle.LineHeight(), 0, float64(len(a.rows)-1)))]
	return row.start + u.offsetAt(a.shown(row), p.X-content.X-areaGutter, areaStyle)
}

func (a *TextArea) placeOf(u *UI, content Rect, offset int) Rect {
	i, step := a.rowOf(offset), areaStyle.LineHeight()
	x := u.Measure(a.shown(textRow{start: a.rows[i].start, end: offset}), areaStyle)
	return Rect{content.X + areaGutter + x, content.Y + float64(i)*step, 1.5, step}
}

func (a *TextArea) edit(u *UI, content Rect, response Response) (changed bool) {
	e := &u.editing
	line := &e.line
	if !e.open || line.Text != a.Text {
		if *line = a.line; line.Text != a.Text {
			*line = textedit.Line{Text: a.Text}
		}
		line.Limit, line.Multiline = a.Limit, true
	}
	e.placed, e.open = true, true
	a.point(u, line, a.offsetAt(u, content, u.In.Pos), response)
	before := *line
	if !a.stepHistory(line, e.key) {
		if u.keyboard.Type(line, e.key, u.pixels(a.placeOf(u, content, line.Caret))) {
			e.key = input.Event{}
		}
		a.note(before, *line, u.In.Now)
	}
	if *line != a.line {
		e.since = u.In.Now
	}
	changed, a.Text, a.line = line.Text != a.Text, line.Text, *line
	if e.key.Kind == input.KeyDown && e.key.Key == ebiten.KeyEscape {
		u.Focus("")
	}
	return changed
}

// point moves the caret to where the pointer is, or GoTo has said.
func (a *TextArea) point(u *UI, line *textedit.Line, at int, response Response) {
	const separators = " \t\n=,.[]{}\""
	switch in := u.In; {
	case a.moveTo > 0:
		for _, row := range a.rows {
			if row.number <= a.moveTo {
				line.Anchor, line.Caret = row.end, row.end
			}
		}
		a.moveTo, a.line.Caret = 0, -1 // so that it is scrolled to, though the caret may be there already
	case in.Touch && response.Clicked && in.Released(input.Left):
		line.Anchor, line.Caret = at, at
	case in.Touch:
	case response.Held && in.Clicks > 1:
		line.Anchor, line.Caret = strings.LastIndexAny(a.Text[:at], separators)+1, at+strings.IndexAny(a.Text[at:]+" ", separators)
	case response.Pressed && in.Mods&input.Shift == 0:
		line.Anchor, line.Caret = at, at
	case response.Held:
		line.Caret = at
	}
	u.grab.captured = u.grab.captured || response.Held && !u.In.Touch // a mouse selects, and a finger scrolls
}

// stepHistory undoes or redoes if the key says so. A browser keeps those keys, and does that itself.
func (a *TextArea) stepHistory(line *textedit.Line, key input.Event) bool {
	from, to := &a.undo, &a.redo
	switch {
	case key.Key == ebiten.KeyZ && key.Mods == input.Ctrl:
	case key.Key == ebiten.KeyZ && key.Mods == input.Ctrl|input.Shift, key.Key == ebiten.KeyY && key.Mods == input.Ctrl:
		from, to = to, from
	default:
		return false
	}
	if last := len(*from) - 1; last >= 0 {
		*to, *line, *from = append(*to, *line), (*from)[last], (*from)[:last]
	}
	a.lastEdit = 0
	return true
}

func (a *TextArea) note(before, after textedit.Line, now time.Duration) {
	if after.Text == before.Text {
		return
	}
	if a.lastEdit == 0 || now-a.lastEdit > undoPause {
		a.undo = append(a.undo[max(len(a.undo)+1-maxUndos, 0):], before)
	}
	a.redo, a.lastEdit = nil, now
}

func (a *TextArea) draw(u *UI, content, view Rect, focused bool) {
	step := areaStyle.LineHeight()
	from, to := min(a.line.Caret, a.line.Anchor), max(a.line.Caret, a.line.Anchor)
	for i := max(int((view.Y-content.Y)/step), 0); i < len(a.rows) && content.Y+float64(i)*step < view.Bottom(); i++ {
		row, r := a.rows[i], Rect{content.X, content.Y + float64(i)*step, content.W, step}
		mark, style := a.Marks[row.number], areaStyle
		u.Fill(r, mark.Alpha(0.2))
		if gutter := r.CutLeft(areaGutter); i == 0 || a.rows[i-1].number != row.number {
			number, lesser := strconv.Itoa(row.number), Style{Size: 11, Tabular: true, Color: cmp.Or(mark, Faint)}
			gutter.CutLeft(areaGutter - Gap - u.Measure(number, lesser))
			u.write(gutter, number, lesser)
		}
		if focused && from < to && from <= row.end && to > row.start {
			left := u.Measure(a.shown(textRow{start: row.start, end: max(from, row.start)}), style)
			right := u.Measure(a.shown(textRow{start: row.start, end: min(to, row.end)}), style)
			u.Fill(Rect{r.X + left, r.Y, max(right-left, 3), step}, Accent.Alpha(0.35))
		}
		text := a.shown(row)
		if strings.HasPrefix(text, "[") {
			style.Color = Info
		} else if strings.HasPrefix(text, "#") {
			style.Color = Dim
		}
		u.write(r, text, style)
	}
	if focused {
		a.drawCaret(u, a.placeOf(u, content, a.line.Caret))
	}
}

func (a *TextArea) drawCaret(u *UI, caret Rect) {
	if preedit := a.line.Preedit; preedit != "" {
		caret.W = u.Measure(preedit, areaStyle)
		u.Fill(caret, Raised)
		u.write(caret, preedit, areaStyle)
	} else if u.caretLit() {
		u.Fill(caret, Accent)
	}
}

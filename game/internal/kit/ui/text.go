package ui

import (
	"cmp"
	"image"
	"iter"
	"math"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Align places text across its rectangle.
type Align uint8

const (
	Left Align = iota
	Center
	Right
)

// Style describes text. The zero value is the body text: 14 units, in Ink.
// Text is never markup: every character shows as typed.
type Style struct {
	Size    float64
	Color   Color
	Align   Align
	Bold    bool
	Caps    bool // spaced capitals, for headings
	Tabular bool // digits of one width, for counters
	Shadow  bool // for text over the battlefield
}

const (
	ellipsis   = "…"
	digitWidth = 0.62 // ems
	phases     = 3    // positions of a small glyph within a pixel
)

func (s Style) size() float64 { return cmp.Or(s.Size, 14) }

// LineHeight returns the distance between two lines of a paragraph.
func (s Style) LineHeight() float64 { return math.Ceil(s.size() * 1.4) }

func (s Style) face() face {
	if s.Bold {
		return bold
	}
	return regular
}

// placed is a glyph on a line, with positions in UI units.
type placed struct {
	r      rune
	glyph  glyph
	x, end float64
}

// pen lays out a line of text. It is no iterator, since those allocate where they are not inlined.
type pen struct {
	fonts    *fonts
	style    Style
	x        float64 // in ems
	previous glyph
}

// place puts the next character on the line.
func (p *pen) place(r rune) placed {
	s, spacing := &p.style, 0.0
	if s.Caps {
		r, spacing = unicode.ToUpper(r), 0.07
	}
	g := p.fonts.glyph(s.face(), r)
	advance, inset := g.advance, 0.0
	if s.Tabular && r >= '0' && r <= '9' {
		advance, inset = digitWidth, (digitWidth-g.advance)/2
	} else if !s.Tabular {
		p.x += p.fonts.kern(s.face(), p.previous, g)
	}
	at := placed{r, g, (p.x + inset) * s.Size, (p.x + advance) * s.Size}
	p.x, p.previous = p.x+advance+spacing, g
	return at
}

func (u *UI) pen(s Style) pen {
	s.Size = s.size()
	return pen{fonts: u.fonts, style: s}
}

// Measure returns the width of text on one line.
func (u *UI) Measure(text string, s Style) (width float64) {
	pen := u.pen(s)
	for _, r := range text {
		width = pen.place(r).end
	}
	return width
}

// Text draws one line, centred from top to bottom of r, and returns its width.
// A line that is too long shrinks a little, and then ends in an ellipsis.
func (u *UI) Text(r Rect, text string, s Style) float64 {
	if text == "" {
		return 0
	}
	width, whole := u.Measure(text, s), text
	for least := max(10, s.size()*0.8); width > r.W+0.5 && s.size()-1 >= least; {
		s.Size = s.size() - 1
		width = u.Measure(text, s)
	}
	if width > r.W+0.5 {
		room, pen := r.W-u.Measure(ellipsis, s), u.pen(s)
		for i, letter := range text {
			if pen.place(letter).end > room {
				text = text[:i] + ellipsis
				break
			}
		}
		width = u.Measure(text, s)
	}
	r.X, r.W = r.X+(r.W-width)*float64(s.Align)/2, width
	u.texts = append(u.texts, Label{whole, r.Centered(r.W, s.size()).Intersect(u.clip), u.layer, text != whole})
	u.write(r, text, s)
	return width
}

// Numeral centres a few characters on a point, as part of a sign. They are not among the Labels, since signs may overlap.
func (u *UI) Numeral(at Point, text string, s Style) {
	u.write(Rect{X: at.X - u.Measure(text, s)/2, Y: at.Y}, text, s)
}

// write draws text from the left of r, whatever its length.
func (u *UI) write(r Rect, text string, s Style) {
	if r.Y > u.clip.Bottom()+s.size() || r.Bottom() < u.clip.Y-s.size() {
		return
	}
	if s.Shadow {
		under := s
		under.Shadow, under.Color = false, Black.Alpha(0.8*float64(cmp.Or(s.Color, Ink)&0xff)/255)
		u.write(Rect{r.X + 0.5, r.Y + 1, r.W, r.H}, text, under)
	}
	quarters := math.Round(s.size() * u.Scale * 4)
	size := quarters / 4
	baseline := int(math.Round((r.Y+r.H/2)*u.Scale + math.Round(size*capHeight)/2))
	pen, color := u.pen(s), cmp.Or(s.Color, Ink)
	for _, letter := range text {
		p, steps := pen.place(letter), float64(phases)
		if size > 24 || wide(p.r) {
			steps = 1
		}
		x := math.Floor((r.X+p.x)*u.Scale*steps+0.5) / steps
		shift := x - math.Floor(x)
		key := letterAt(p.r, s.face(), uint16(quarters), uint8(shift*phases+0.5))
		m := maskOf(u.atlas, u.atlas.letters, key, func() *image.Alpha { return u.fonts.rasterize(p.glyph, s.face(), size, shift) })
		u.stamp(m, image.Pt(int(math.Floor(x)), baseline), color)
	}
}

// Paragraph wraps text from the top of r, and returns the height that it took.
func (u *UI) Paragraph(r Rect, text string, s Style) float64 {
	top := r.Y
	for line := range u.Lines(r.W, text, s) {
		u.Text(r.CutTop(s.LineHeight()), line, s)
	}
	return r.Y - top
}

// ParagraphHeight returns what Paragraph would, and draws nothing.
func (u *UI) ParagraphHeight(width float64, text string, s Style) (height float64) {
	for range u.Lines(width, text, s) {
		height += s.LineHeight()
	}
	return height
}

// Lines breaks text to fit width: at newlines, at spaces, between Chinese
// characters but not before their punctuation, and anywhere in an overlong word.
func (u *UI) Lines(width float64, text string, s Style) iter.Seq[string] {
	return func(yield func(string) bool) {
		for rest := text; rest != ""; {
			n := u.lineEnd(width, rest, s)
			if !yield(strings.TrimRight(rest[:n], " \n")) {
				return
			}
			rest = rest[n:]
		}
	}
}

func (u *UI) lineEnd(width float64, text string, s Style) int {
	soft, previous, pen := 0, rune(0), u.pen(s)
	for i, r := range text {
		p := pen.place(r)
		if p.r == '\n' {
			return i + 1
		}
		if (previous == ' ' || wide(previous) || wide(p.r)) && p.r != ' ' &&
			!strings.ContainsRune("，。、：；！？）》”,.:;!?)", p.r) && !strings.ContainsRune("（《“(", previous) {
			soft = i
		}
		if p.end > width && p.r != ' ' {
			_, first := utf8.DecodeRuneInString(text)
			return cmp.Or(soft, i, first)
		}
		previous = p.r
	}
	return len(text)
}

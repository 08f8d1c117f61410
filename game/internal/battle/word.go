package battle

import (
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/screen"
)

// Word is a few lines beside a portrait, which the result shows above its table. The zero Word is none.
type Word struct {
	Portrait      string // in the words of package face
	Heading, Text string
}

const wordHeading = 20 // its height

// measure returns the side of the word's portrait and the style of its text, and its height with the gap below.
func (w Word) measure(u *ui.UI, width float64) (side float64, style ui.Style, height float64) {
	if w == (Word{}) {
		return 0, style, 0
	}
	side, style = 88, ui.Style{Size: 14}
	if u.Compact() {
		side, style.Size = 56, 12
	}
	text := u.ParagraphHeight(width-side-3*ui.Gap-4, w.Text, style)
	return side, style, max(side, wordHeading+text) + 3*ui.Gap
}

// place draws the word at the top of r, and takes that room from r.
func (w Word) place(env *screen.Env, r *ui.Rect) {
	u := env.UI
	side, style, height := w.measure(u, r.W)
	if height == 0 {
		return
	}
	at := r.CutTop(height)
	at.CutBottom(ui.Gap)
	u.Fill(at, ui.Accent.Alpha(0.08))
	at = at.Inset(ui.Gap)
	env.Portrait(at.CutLeft(side), w.Portrait)
	at.CutLeft(ui.Gap + 4)
	at = at.Centered(at.W, wordHeading+u.ParagraphHeight(at.W, w.Text, style))
	u.Text(at.CutTop(wordHeading), w.Heading, ui.Style{Size: style.Size + 1, Bold: true, Color: ui.Accent})
	u.Paragraph(at, w.Text, style)
}

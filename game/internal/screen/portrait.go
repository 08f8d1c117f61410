package screen

import (
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/game/internal/kit/face"
	"ironstep/game/internal/kit/ui"
)

const (
	keptPortraits = 64
	// In device pixels: portraits are drawn at multiples of portraitStep, and a larger one is stretched.
	portraitStep = 8
	maxPortrait  = 512
)

type portraitKey struct {
	words string
	side  int
}

// Portrait shows a person, described in the words of package face, in the largest square that fits the middle of r.
func (e *Env) Portrait(r ui.Rect, words string) {
	side := min(r.W, r.H)
	if side <= 0 {
		return
	}
	key := portraitKey{words, min(maxPortrait, portraitStep*int(math.Ceil(side*e.UI.Scale/portraitStep)))}
	picture := e.portraits[key]
	if picture == nil {
		if e.portraits == nil || len(e.portraits) == keptPortraits {
			e.portraits = map[portraitKey]*ebiten.Image{}
		}
		person, _ := face.Parse(words) // a word that only a later version knows is left out
		picture = ebiten.NewImageFromImage(person.Draw(key.side))
		e.portraits[key] = picture
	}
	r = r.Centered(side, side)
	e.UI.Image(picture, r, ui.White)
	e.UI.Outline(r, 0, 1, ui.Edge.Mix(ui.Ink, 0.15))
}

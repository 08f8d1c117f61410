// Package story draws what a mission's briefing, its match and its debriefing have in common: what people say,
// objectives and medals. It imports screen, profile, kit, fog and sim.
package story

import (
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/screen"
	"ironstep/sim/mission"
)

// Say returns one of a mission's texts in the player's language, or "" for nil.
func Say(env *screen.Env, t *mission.Text) string { return t.In(string(env.Lang.Language)) }

// Speech is something that is said. One with no Portrait is narration.
type Speech struct {
	Name, Portrait, Words string
}

// Spoken returns a text as a speech, with n for its number.
func Spoken(env *screen.Env, t *mission.Text, n int32) Speech {
	s := Speech{Words: t.With(string(env.Lang.Language), n)}
	if t.By != nil {
		s.Name, s.Portrait = Say(env, t.By.Name), t.By.Portrait
	}
	return s
}

// Size is how large a speech is drawn.
type Size struct{ Portrait, Text float64 }

// Large is the size of a speech that has the stage to itself.
func Large(u *ui.UI) Size {
	if u.Compact() {
		return Size{56, 13}
	}
	return Size{96, 16}
}

// Small is the size of a speech in a list.
func Small() Size { return Size{48, 13} }

func (z Size) indent() float64     { return z.Portrait + z.Text*0.8 }
func (z Size) nameHeight() float64 { return z.Text * 1.4 }

// Height returns what a speech needs at a width.
func (s Speech) Height(u *ui.UI, width float64, z Size) float64 {
	style := ui.Style{Size: z.Text}
	if s.Portrait == "" {
		return u.ParagraphHeight(width, s.Words, style)
	}
	return max(z.Portrait, z.nameHeight()+u.ParagraphHeight(width-z.indent(), s.Words, style))
}

// Draw puts the speaker at the top left of r, and the words beside them.
func (s Speech) Draw(env *screen.Env, r ui.Rect, z Size) {
	if s.Portrait != "" {
		env.Portrait(ui.Rect{X: r.X, Y: r.Y, W: z.Portrait, H: z.Portrait}, s.Portrait)
		r.CutLeft(z.indent())
		env.UI.Text(r.CutTop(z.nameHeight()), s.Name, ui.Style{Size: z.Text - 3, Bold: true, Caps: true, Color: ui.Accent})
	}
	env.UI.Paragraph(r, s.Words, ui.Style{Size: z.Text})
}

// List adds a speech to a form.
func (s Speech) List(env *screen.Env, f *ui.Form) {
	s.Draw(env, f.Space(s.Height(env.UI, f.Width(), Small())), Small())
}

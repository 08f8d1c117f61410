package story

import (
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/profile"
	"ironstep/game/internal/screen"
	"ironstep/sim/mission"
)

const (
	iconRibbon ui.Icon = "f 5 0 10 0 14 9 10 10; f 19 0 14 0 10 9 14 10"
	iconBlank  ui.Icon = "d 12 15 8.8"
	iconFace   ui.Icon = "d 12 15 7.6"
	iconStar   ui.Icon = "f 12 9.4 13.5 13.1 17.4 13.3 14.4 15.8 15.3 19.6 12 17.5 8.7 19.6 9.6 15.8 6.6 13.3 10.5 13.1"
)

// MetalColor returns the colour of a medal's face.
func MetalColor(metal profile.Metal) ui.Color {
	return [...]ui.Color{profile.NoMedal: ui.Raised, profile.Bronze: 0xd08a4eff, profile.Silver: 0xd3dde8ff, profile.Gold: 0xffcb3dff}[metal]
}

// Medal draws a medal, or the empty place for one, in the middle of r.
func Medal(u *ui.UI, r ui.Rect, metal profile.Metal) {
	face, ribbon := MetalColor(metal), ui.Color(0xc8402eff)
	if metal == profile.NoMedal {
		ribbon = ui.Raised
	}
	u.Icon(iconRibbon, r, ribbon)
	u.Icon(iconBlank, r, face.Mix(ui.Night, 0.6))
	u.Icon(iconFace, r, face)
	u.Icon(iconStar, r, face.Mix(ui.Night, 0.42))
}

// Medals adds to a form each medal that a mission has, in the metal that awards give it.
func Medals(env *screen.Env, f *ui.Form, m *mission.Mission, awards profile.Awards) {
	row := func(text string, metal profile.Metal) {
		const side = 24
		style := ui.Style{Size: 13}
		if metal == profile.NoMedal {
			style.Color = ui.Dim
		}
		Medal(env.UI, beside(env.UI, f, side, text, style), metal)
	}
	f.Heading(env.T("mission.medals"))
	row(env.T("mission.victory"), awards.Victory)
	for i := range m.Medals {
		row(Say(env, m.Medals[i].Text), awards.Medals[m.Medals[i].ID])
	}
}

// beside adds a paragraph to a form, and returns the square that it has left for a sign at its left.
func beside(u *ui.UI, f *ui.Form, side float64, text string, style ui.Style) ui.Rect {
	height := u.ParagraphHeight(f.Width()-side-ui.Gap, text, style)
	r := f.Space(max(side, height))
	sign := r.CutLeft(side).Centered(side, side)
	r.CutLeft(ui.Gap)
	u.Paragraph(r.Centered(r.W, height), text, style)
	return sign
}

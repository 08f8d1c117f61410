package page

import (
	"strconv"

	"ironstep/game/internal/kit/ui"
	"ironstep/sim/rules"
)

// Overview fills r with all that a player wants to know of a file before playing it: a map with its starts,
// or a mod's models and how it differs from the standard rules.
func (s *Shell) Overview(id string, r ui.Rect, study *Study) {
	env, u := s.Env, s.Env.UI
	const stageHeight = 200
	if study.Map != nil {
		var picture ui.Rect
		if r.W > r.H*1.3 {
			picture = r.CutLeft(min(r.H, r.W*0.6))
			r.CutLeft(s.Gap())
		} else {
			picture = r.CutTop(min(r.W, r.H*0.62))
			r.CutTop(ui.Gap)
		}
		s.mapWithStarts(picture, study.Map)
	}
	u.Form(id, r, func(f *ui.Form) {
		u.Text(f.Space(24), s.Title(study), ui.Style{Size: 18, Bold: true})
		u.Text(f.Space(18), s.Facts(study), ui.Style{Size: 13, Color: ui.Accent})
		if credit := s.Credit(study); credit != "" {
			f.Note(credit)
		}
		for _, p := range study.Errors {
			f.Note(env.T("mine.on_line", p.Line, p.Cause))
		}
		if study.Rules != nil && study.Rules.Models.Text != "" {
			s.Turntable(id+".model", f.Space(stageHeight), study.Rules)
		}
		if study.Differences != nil {
			s.Differences(f, study.Differences)
		}
	})
}

// StartMark returns the box of a start's mark, on a map whose picture lies at r.
func StartMark(r ui.Rect, m *rules.Map, i int) ui.Rect {
	start := m.Starts[i]
	at := ui.Rect{X: r.X + r.W*(float64(start.X)+0.5)/float64(m.Size.X), Y: r.Y + r.H*(float64(start.Y)+0.5)/float64(m.Size.Y)}
	return at.Inset(-min(13, r.W/18))
}

// DrawStart draws the mark of the start at an index.
func DrawStart(u *ui.UI, box ui.Rect, i int, ring, fill, ink ui.Color) {
	radius := box.W / 2
	u.Disc(box.Center(), radius+2, ring)
	u.Disc(box.Center(), radius, fill)
	u.Text(box, strconv.Itoa(i+1), ui.Style{Size: max(11, radius+1), Bold: true, Color: ink, Align: ui.Center})
}

func (s *Shell) mapWithStarts(r ui.Rect, m *rules.Map) {
	u := s.Env.UI
	u.Sunken(r)
	r = s.Pictures.Map(u, r.Inset(4), m)
	for i := range m.Starts {
		DrawStart(u, StartMark(r, m, i), i, ui.Night, TeamColor(i), TeamColor(i).Contrast())
	}
}

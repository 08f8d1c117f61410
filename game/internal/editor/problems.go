package editor

import (
	"slices"
	"strconv"

	"ironstep/game/internal/editor/document"
	"ironstep/game/internal/editor/missionedit"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/lab/fairness"
	"ironstep/game/internal/menu/page"
	"ironstep/sim/rules"
)

// explain words a problem in the player's language.
func (s *Screen) explain(p rules.Problem) string {
	if s.formOf(p).Form != nil {
		return s.forms.Explain(p, true)
	}
	key := "editor.problem." + p.Code
	if s.env.Lang.Or(key, "") == "" {
		return p.Cause
	}
	return s.env.T(key, s.kindName(p.Subject))
}

// formOf returns the one of the mission's that a problem is about. Its Form is nil if there is none.
func (s *Screen) formOf(p rules.Problem) (n missionedit.Node) {
	if s.isMission() {
		n, _ = missionedit.Locate(s.doc.Mission(), p)
	}
	return n
}

// placeChecks is the panel of the errors, the warnings and the fairness.
func (s *Screen) placeChecks(f *ui.Form) {
	const mostListed = 40
	env, c := s.env, &s.checker
	f.Heading(env.T("editor.panel.checks"))
	problems := slices.Concat(c.Errors, c.Warnings)
	for i, p := range problems[:min(len(problems), mostListed)] {
		color := ui.Accent
		if i < len(c.Errors) {
			color = ui.Bad
		}
		s.placeProblem(f, "editor.checks."+strconv.Itoa(i), p, color)
	}
	switch {
	case len(problems) > mostListed:
		f.Note(env.T("editor.checks.more", len(problems)-mostListed))
	case len(problems) == 0 && (c.Starts != nil || s.isMission() && c.Fresh(s.doc)):
		verdict := "editor.checks.none"
		if s.isMission() {
			verdict = "editor.checks.ready"
		}
		r := f.Space(s.u.RowHeight())
		s.u.Icon(ui.IconCheck, r.CutLeft(r.H).Inset(ui.Gap), ui.Good)
		s.u.Text(r, env.T(verdict), ui.Style{Color: ui.Good, Bold: true})
	}
	if len(c.Starts) > 0 {
		f.Heading(env.T("editor.checks.fairness"))
		s.placeFairness(f, c.Starts)
	}
}

func (s *Screen) placeProblem(f *ui.Form, id string, p rules.Problem, color ui.Color) {
	const iconWidth = 26
	u, text, style := s.u, s.explain(p), ui.Style{Size: 13}
	r := f.Space(max(u.RowHeight(), u.ParagraphHeight(f.Width()-iconWidth-2*ui.Gap, text, style)+2*ui.Gap))
	response := u.Hit(id, r)
	u.Describe(text, false, false)
	u.Face(r, ui.Button{}, response)
	r = r.Pad(ui.Gap, 0)
	u.Icon(ui.IconWarning, r.CutLeft(iconWidth).Centered(iconWidth, 18).Pad(4, 0), color)
	u.Paragraph(r.Centered(r.W, u.ParagraphHeight(r.W, text, style)), text, style)
	if response.Clicked && p.Cell == nil && p.Code == "few_starts" {
		s.showPanel("things")
		s.takeThing(document.Start, "")
	} else if response.Clicked {
		s.leadTo(p)
	}
}

// placeFairness places a table with a row for each start, and what its columns mean.
func (s *Screen) placeFairness(f *ui.Form, starts []fairness.Start) {
	const badgeWidth, rowHeight = 24, 24
	u, figures := s.u, fairness.Figures()
	figures = slices.DeleteFunc(figures, func(figure fairness.Figure) bool {
		return figure.Code == "units" && len(s.doc.Draft().Units) == 0
	})
	head := f.Space(16)
	head.CutLeft(badgeWidth)
	for i, figure := range figures {
		u.Text(head.Column(i, len(figures), 2), s.env.T("editor.figure."+figure.Code), ui.Style{Size: 11, Color: ui.Dim, Align: ui.Right})
	}
	for n, start := range starts {
		row := f.Space(rowHeight)
		response := u.Hit("editor.checks.start"+strconv.Itoa(n+1), row)
		u.Fill(row, ui.White.Alpha(0.04+0.08*response.Glow))
		s.placeBadge(row.CutLeft(badgeWidth).Center(), n+1, page.TeamColor(n))
		for i, figure := range figures {
			style := ui.Style{Size: 12, Align: ui.Right}
			if figure.Lags(starts, n) {
				style.Color, style.Bold = ui.Bad, true
			}
			u.Text(row.Column(i, len(figures), 2), figureText(figure.Of(start)), style)
		}
		if response.Clicked {
			s.leadTo(rules.Problem{Cell: &[2]int32{start.At.X, start.At.Y}})
		}
	}
	if slices.ContainsFunc(starts, func(start fairness.Start) bool { return start.BySea }) {
		f.Note(s.env.T("editor.checks.by_sea"))
	}
	f.Note(s.env.T("editor.checks.legend", fairness.BaseReach, fairness.HomeReach, fairness.NearReach))
}

func figureText(n int) string {
	const thousand, mostInFull = 1000, 9999
	switch {
	case n == fairness.NoWay:
		return "–"
	case n > mostInFull:
		return strconv.Itoa((n+thousand/2)/thousand) + "k"
	}
	return strconv.Itoa(n)
}

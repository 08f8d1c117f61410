package battle

import (
	"strconv"

	"ironstep/game/internal/battle/hud"
	"ironstep/game/internal/kit/ui"
	"ironstep/sim"
	"ironstep/sim/rules"
)

// placeScores lists what each player has done, as far as the view knows.
func placeScores(s *state, r ui.Rect, rowHeight float64) {
	u := s.u
	columns := 4
	if r.W > 520 {
		columns = 6
	}
	row := func(r ui.Rect, name string, cells [6]string, style ui.Style) {
		r = r.Pad(ui.Gap, 0)
		u.Text(r.CutLeft(r.W*0.32), name, style)
		style.Align, style.Tabular, style.Bold = ui.Right, true, false
		for i, text := range cells[:columns] {
			u.Text(r.Column(i, columns, 2), text, style)
		}
	}
	headings := [...]string{s.T("result.earned"), s.T("result.built"), s.T("result.kills"), s.T("result.losses"), s.T("result.destroyed"), s.T("column.actions")}
	row(r.CutTop(rowHeight), s.T("result.player"), headings, ui.Style{Size: 12, Color: ui.Dim})
	for i := range s.view.Players {
		p, at := &s.view.Players[i], r.CutTop(rowHeight).Pad(0, 1)
		u.Fill(at, ui.Well)
		u.Fill(ui.Rect{X: at.X, Y: at.Y, W: 3, H: at.H}, s.seats.Color(sim.Seat(i)))
		cells, style := [...]string{"–", "–", "–", "–", "–", "–"}, ui.Style{Size: 13, Bold: true}
		if stats := p.Stats; p.Friendly || s.view.Outcome.Over {
			actions := int64(stats.Orders) * 60 * rules.TicksPerSecond / int64(max(s.view.Tick, 1))
			cells = [...]string{
				hud.Amount(stats.Earned), strconv.Itoa(int(stats.Built)), strconv.Itoa(int(stats.Kills)), strconv.Itoa(int(stats.Losses)),
				hud.Amount(stats.Destroyed), strconv.FormatInt(actions, 10),
			}
		}
		if s.view.Outcome.Winner != p.Team && p.Defeated {
			style.Color = ui.Dim
		}
		row(at, s.seats.Name(sim.Seat(i)), cells, style)
	}
}

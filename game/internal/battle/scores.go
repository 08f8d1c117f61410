package battle

import (
	"strconv"

	"ironstep/fog"
	"ironstep/game/internal/battle/hud"
	"ironstep/game/internal/battle/watch"
	"ironstep/game/internal/kit/ui"
	"ironstep/sim"
	"ironstep/sim/rules"
)

// scores is the result's table. It keeps when each player fell, since their figures stop there.
type scores struct {
	*state
	viewer *watch.Viewer
	// fell is the earliest tick at which a seat has been seen defeated, or 0.
	fell [sim.MaxSeats]rules.Tick
}

// observe is given every view that is shown.
func (s *scores) observe(v *fog.View) {
	for i := range v.Players {
		if v.Players[i].Defeated && (s.fell[i] == 0 || v.Tick < s.fell[i]) {
			s.fell[i] = v.Tick
		}
	}
}

// played returns for how long a seat has been in the match.
func (s *scores) played(seat sim.Seat) rules.Tick {
	if !s.view.Players[seat].Defeated {
		return s.view.Tick
	}
	// The timeline also knows of a fall that a reload or a seek has passed over.
	if marked, ok := s.viewer.DefeatTick(seat); ok {
		return min(marked, s.fell[seat])
	}
	return s.fell[seat]
}

// place lists what each player has done, as far as the view knows.
func (s *scores) place(r ui.Rect, rowHeight float64) {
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
	timed := s.view.Options.TimeLimit > 0
	if timed {
		headings[0] = s.T("result.score")
	}
	row(r.CutTop(rowHeight), s.T("result.player"), headings, ui.Style{Size: 12, Color: ui.Dim})
	for i := range s.view.Players {
		p, at := &s.view.Players[i], r.CutTop(rowHeight).Pad(0, 1)
		u.Fill(at, ui.Well)
		u.Fill(ui.Rect{X: at.X, Y: at.Y, W: 3, H: at.H}, s.seats.Color(sim.Seat(i)))
		cells, style := [...]string{"–", "–", "–", "–", "–", "–"}, ui.Style{Size: 13, Bold: true}
		if stats := p.Stats; p.Friendly || s.view.Outcome.Over {
			actions := int64(stats.Orders) * 60 * rules.TicksPerSecond / int64(max(s.played(sim.Seat(i)), 1))
			cells = [...]string{
				hud.Amount(stats.Earned), strconv.Itoa(int(stats.Built)), strconv.Itoa(int(stats.Kills)), strconv.Itoa(int(stats.Losses)),
				hud.Amount(stats.Destroyed), strconv.FormatInt(actions, 10),
			}
			if timed {
				cells[0] = hud.Amount(p.Score)
			}
		}
		if s.view.Outcome.Winner != p.Team && p.Defeated {
			style.Color = ui.Dim
		}
		row(at, s.seats.Name(sim.Seat(i)), cells, style)
	}
}

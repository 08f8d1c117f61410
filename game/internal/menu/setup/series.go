package setup

import (
	"fmt"
	"time"

	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/screen"
	"ironstep/net/wire"
	"ironstep/sim/rules"
)

// arranged reports that the server has set the room up, so that a player chooses only a faction and a colour.
func (p *panels) arranged() bool { return p.room.Arranged.Tag != "" }

// announceSeries takes a strip for a cup's title, the score so far, and the time that is left to be ready.
func (p *Lobby) announceSeries(r *ui.Rect) {
	const height, urgent = 52, time.Minute
	env, u, series := p.Env, p.Env.UI, p.room.Arranged.Series
	if series == (wire.Series{}) {
		return
	}
	strip := r.CutTop(height)
	r.CutTop(p.Gap())
	u.Panel(strip)
	strip = strip.Pad(14, 6)
	top := strip.CutTop(22)
	first := p.room.Seats[0].Team - 1 // the score reads as the seats do
	score := fmt.Sprintf("%d : %d", series.Score[first%2], series.Score[1-first%2])
	top.CutRight(u.Text(top, score, ui.Style{Size: 17, Bold: true, Color: ui.Accent, Align: ui.Right, Tabular: true}) + ui.Gap)
	u.Text(top, series.Title, ui.Style{Size: 15, Bold: true})
	left, style := max(time.Until(time.Unix(p.room.Deadline, 0)), 0), ui.Style{Size: 12, Color: ui.Dim, Align: ui.Right, Tabular: true}
	if left < urgent {
		style.Color = ui.Bad
	}
	strip.CutRight(u.Text(strip, env.T("cup.time_left", screen.Clock(rules.Tick(left/wire.TickTime))), style) + ui.Gap)
	u.Text(strip, env.T("cup.lobby_game", series.Game(), series.BestOf), ui.Style{Size: 12, Color: ui.Dim})
}

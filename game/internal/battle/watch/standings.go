package watch

import (
	"strconv"

	"ironstep/fog"
	"ironstep/game/internal/battle/hud"
	"ironstep/game/internal/battle/rig"
	"ironstep/game/internal/kit/keys"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/session"
	"ironstep/sim"
	"ironstep/sim/rules"
)

// A row has a line for the name and one for the figures. A tall one has a third for production,
// which a short one fits in beside the name.
const (
	headingsHeight    = 16
	shortRow, tallRow = 44, 88
	columns           = 5
)

// figure is a cell of the table.
type figure struct {
	text  string
	color ui.Color
}

// standings returns the table's rows. A player whose team fights on knows only what its view holds.
func (v *Viewer) standings() []session.Standing {
	rows := v.match.Standings()
	for i := len(rows); i < len(v.view.Players); i++ {
		rows = append(rows, session.Standing{Player: v.view.Players[i]})
	}
	return rows
}

func (v *Viewer) allButtonHeight() float64 {
	if hud.Phone(v.u) {
		return 44
	}
	return 30
}

func (v *Viewer) standingsHeight() float64 {
	n, row := len(v.view.Players), float64(shortRow)
	if n <= 2 {
		row = tallRow
	}
	return v.allButtonHeight() + gap + headingsHeight + float64(n)*(row+2)
}

// placeStandings lists the players. A click on a row looks through that player's fog. Room that is left
// over shows how the armies have grown.
func (v *Viewer) placeStandings(r ui.Rect) {
	u, rows := v.u, v.standings()
	all := ui.Button{Label: v.T("hud.everything"), Icon: ui.IconEye, Size: 13, Selected: v.view.Seat == fog.Everything, Disabled: !v.rewinds}
	top := r.CutTop(v.allButtonHeight())
	if v.Tool(top.CutRight(hud.TransportRow), hud.Tool{Action: keys.HideHUD, Name: "hide_hud", Icon: ui.IconExpand, Disabled: !v.rewinds}) {
		v.doCast(keys.HideHUD)
	}
	if top.CutRight(gap); u.Button("watch.all", top, all) {
		v.seeAs(fog.Everything)
	}
	r.CutTop(gap)
	head, row := r.CutTop(headingsHeight), float64(shortRow)
	if float64(len(rows))*(tallRow+2) <= r.H+0.5 {
		row = tallRow
	}
	height := float64(len(rows)) * (row + 2)
	u.Scroll("watch.table", r.CutTop(min(r.H, height)), height, func(list ui.Rect) {
		head.W = list.W
		for i := range rows {
			v.row(list.CutTop(row), sim.Seat(i), &rows[i])
			list.CutTop(2)
		}
	})
	for i, name := range [columns]string{"credits", "income", "power", "army", "actions"} {
		at := figureCell(head, i)
		u.Text(at, v.T("column."+name), ui.Style{Size: 10, Color: ui.Dim, Align: ui.Right})
		if !u.In.Touch && u.Hit("column."+name, at).Tip {
			u.Tooltip(at, v.T("column_tip."+name))
		}
	}
	v.Armies(r)
}

func figureCell(row ui.Rect, i int) ui.Rect {
	row = row.Pad(6, 0)
	last := row.CutRight(row.W * 0.15)
	if i == columns-1 {
		return last
	}
	return row.Column(i, columns-1, 1)
}

func (v *Viewer) row(r ui.Rect, seat sim.Seat, p *session.Standing) {
	u, name, color := v.u, v.Seats.Name(seat), v.Seats.Color(seat)
	response := u.Hit("watch."+strconv.Itoa(int(seat)), r)
	u.Describe(v.T("hud.see_as", name), !v.rewinds, v.view.Seat == seat)
	u.GradientX(r, ui.Raised.Mix(color, 0.2+0.15*response.Glow).Alpha(0.75), ui.Raised.Alpha(0.4))
	u.Fill(ui.Rect{X: r.X, Y: r.Y, W: 3, H: r.H}, color)
	if v.view.Seat == seat {
		u.Outline(r, 0, 1, ui.Accent)
	}
	if response.Clicked && v.rewinds {
		v.seeAs(seat)
	}
	tall, whole := r.H >= tallRow, r
	r = r.Pad(0, 2)
	top, figures := r.CutTop(22).Pad(8, 0), r.CutTop(18)
	ink, small := ui.Ink, ui.Style{Size: 11, Color: ui.Dim, Align: ui.Right}
	var making string
	switch {
	case p.Defeated:
		ink, small.Color = ui.Dim, ui.Bad
		top.CutRight(u.Text(top, v.T("hud.defeated"), small) + gap)
	case tall:
		faction := v.view.Rules.Factions[p.Faction]
		top.CutRight(u.Text(top, v.FactionName(faction), small) + gap)
		making = v.production(r.Pad(8, 3), seat, p)
	default:
		making = v.production(top.CutRight(rules.Queues*22-2).Pad(0, 1), seat, p)
	}
	if v.teamed() {
		team := top.CutLeft(14).Centered(14, 14)
		top.CutLeft(gap)
		u.Plate(team, 3, ui.Night.Alpha(0.7), ui.Night.Alpha(0.7))
		u.Text(team, strconv.Itoa(int(p.Team)), ui.Style{Size: 10, Bold: true, Color: ui.Dim, Align: ui.Center})
	}
	v.name(top, name, ui.Style{Size: 13, Bold: true, Color: ink})
	for i, f := range v.figures(p) {
		u.Text(figureCell(figures, i), f.text, ui.Style{Size: 12, Bold: true, Color: f.color, Align: ui.Right, Tabular: true})
	}
	if response.Tip {
		v.rowTip(whole, seat, p, making)
	}
}

// name writes a player's name, or as much of it as fits.
func (v *Viewer) name(r ui.Rect, name string, style ui.Style) {
	for runes := []rune(name); len(runes) > 1 && v.u.Measure(name, style) > r.W*1.1; {
		runes = runes[:len(runes)-1]
		name = string(runes) + "…"
	}
	v.u.Text(r, name, style)
}

// teamed reports whether any two players are allies.
func (v *Viewer) teamed() bool {
	var seen [sim.MaxSeats + 1]bool
	for i := range v.view.Players {
		team := v.view.Players[i].Team
		if seen[team] {
			return true
		}
		seen[team] = true
	}
	return false
}

func (v *Viewer) figures(p *session.Standing) [columns]figure {
	unknown := figure{"–", ui.Faint}
	cells := [columns]figure{unknown, unknown, unknown, unknown, unknown}
	if !p.Friendly || p.Defeated {
		return cells
	}
	cells[0] = figure{brief(p.Credits), ui.Accent}
	cells[2] = figure{"+" + strconv.Itoa(int(p.PowerMade-p.PowerUsed)), ui.Good}
	if p.PowerUsed > p.PowerMade {
		cells[2] = figure{"−" + strconv.Itoa(int(p.PowerUsed-p.PowerMade)), ui.Bad}
	}
	if v.rewinds {
		cells[1], cells[3], cells[4] = figure{brief(p.Income), ui.Ink}, figure{brief(p.Army), ui.Ink}, figure{strconv.Itoa(p.Actions), ui.Dim}
	}
	return cells
}

// brief writes a sum in at most six characters, up to a hundred million.
func brief(c rules.Credits) string {
	if c >= 100_000 {
		return strconv.Itoa(int(c/1000)) + "k"
	}
	return hud.Amount(max(c, 0))
}

// production has a slot for each queue, with what it is making. It returns the name of the one under the pointer.
func (v *Viewer) production(r ui.Rect, seat sim.Seat, p *session.Standing) (pointed string) {
	u := v.u
	for q, queue := range p.Queues {
		slot := r.Column(q, rules.Queues, min(gap, r.H/10))
		if len(queue.Jobs) == 0 {
			u.Fill(slot, ui.Well.Alpha(0.5))
			continue
		}
		kind, count := &v.view.Rules.Kinds[queue.Jobs[0].Kind], 0
		for _, job := range queue.Jobs {
			count += int(job.Count)
		}
		u.Gradient(slot, 0x4a5868ff, 0x2c3440ff)
		v.Seats.Portrait(u, slot, v.view, kind, seat, ui.White)
		color := ui.Accent
		if queue.Paused() {
			color = ui.Dim
		}
		hud.Meter(u, ui.Rect{X: slot.X, Y: slot.Bottom() - 2, W: slot.W, H: 2}, rig.Cells(queue.Progress), color)
		if count > 1 && slot.H > 30 {
			u.Text(ui.Rect{X: slot.X + 2, Y: slot.Y, W: slot.W - 4, H: 13}, strconv.Itoa(count), ui.Style{Size: 10, Bold: true, Shadow: true})
		}
		if slot.Contains(u.In.Pos) {
			pointed = v.T("watch.making", v.Kind(kind), int(100*rig.Cells(queue.Progress)), count)
		}
	}
	return pointed
}

func (v *Viewer) rowTip(r ui.Rect, seat sim.Seat, p *session.Standing, making string) {
	text := making
	if making == "" {
		text = v.Seats.Name(seat) + " · " + v.T("hud.team", p.Team)
		if p.Friendly && !p.Defeated {
			text += "\n" + v.T("hud.power", p.PowerUsed, p.PowerMade)
		}
		if v.rewinds {
			text += "\n" + v.T("watch.row_tip")
		}
	}
	if !hud.Phone(v.u) { // beside the sidebar, so that it hides no other row
		r = ui.Rect{X: r.X - 140, Y: r.Bottom() + gap}
	}
	v.u.Tooltip(r, text)
}

package watch

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"ironstep/game/internal/battle/hud"
	"ironstep/game/internal/kit/input"
	"ironstep/game/internal/kit/keys"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/screen"
	"ironstep/game/internal/session"
	"ironstep/sim"
)

const (
	// castToolsTime is how long the way back stays in sight after the pointer has last stirred.
	castToolsTime = 2 * time.Second
	// The parts of a player's card.
	cardName, cardPad         = 24, 6
	cardUnit, leastCardUnit   = 40, 26
	widestCard, narrowestCard = 470, 290
)

// cast is the view for an audience: the battlefield alone, or under the overlay.
type cast struct {
	on, bare bool
	pointer  ui.Point
	stirred  time.Duration
}

// Casting reports that the HUD is hidden, and that PlaceCast takes its place.
func (v *Viewer) Casting() bool { return v.cast.on && v.rewinds }

func (v *Viewer) doCast(a keys.Action) bool {
	switch c := &v.cast; {
	case a == keys.HideHUD, a == keys.Menu && c.on:
		c.on, c.stirred = !c.on, v.u.In.Now
	case a == keys.Overlay:
		c.on, c.bare = true, c.on && !c.bare
	default:
		return false
	}
	return true
}

// PlaceCast places the overlay and, while the pointer stirs, the buttons that do what their keys do.
func (v *Viewer) PlaceCast() {
	u, c, free := v.u, &v.cast, v.u.Safe.Inset(ui.Gap)
	if rows := v.match.Standings(); !c.bare && rows != nil {
		v.scoreboard(free, rows)
		v.cards(free, rows)
	}
	if u.In.Pos != c.pointer || u.In.Pressed(input.Left) {
		c.pointer, c.stirred = u.In.Pos, u.In.Now
	}
	if u.In.Now-c.stirred > castToolsTime {
		return
	}
	free.CutTop(scoreboardHeight + ui.Gap)
	column := free.CutRight(hud.TransportRow)
	for _, tool := range []hud.Tool{
		{Action: keys.HideHUD, Name: "hide_hud", Icon: ui.IconClose},
		{Action: keys.Overlay, Name: "overlay", Icon: ui.IconPeople, Selected: !c.bare},
	} {
		if v.Tool(column.CutTop(hud.TransportRow), tool) {
			v.doCast(tool.Action)
		}
		column.CutTop(gap)
	}
}

// byTeam returns the seats, each team's together.
func byTeam(rows []session.Standing) (teams [][]sim.Seat) {
	for team := range sim.Team(sim.MaxSeats + 1) {
		var seats []sim.Seat
		for i := range rows {
			if rows[i].Team == team {
				seats = append(seats, sim.Seat(i))
			}
		}
		if seats != nil {
			teams = append(teams, seats)
		}
	}
	return teams
}

const scoreboardHeight = 62

// scoreboard has the clock and, between two teams, their names and the score of their series.
func (v *Viewer) scoreboard(free ui.Rect, rows []session.Standing) {
	const middle, side, height = 96, 270, 42
	u, teams, series := v.u, byTeam(rows), v.match.Header().Arranged.Series
	bar := free.CutTop(height)
	if len(teams) != 2 {
		bar = bar.Centered(middle, height)
	} else {
		bar = bar.Centered(middle+2*side, height)
	}
	u.Plate(bar, ui.Corner, ui.Night.Alpha(0.92), ui.Night.Alpha(0.85))
	u.Text(bar, screen.Clock(v.view.Tick), ui.Style{Size: 19, Bold: true, Tabular: true, Align: ui.Center})
	caption, small := cmp.Or(series.Title, v.Lang.MapName(v.view.Map.Name)), ui.Style{Size: 11, Bold: true, Color: ui.Dim, Align: ui.Center}
	if series.BestOf > 1 {
		caption += " · " + v.T("watch.best_of", series.BestOf)
	}
	under := free.CutTop(scoreboardHeight-height).Centered(u.Measure(caption, small)+24, scoreboardHeight-height)
	u.Fill(under, ui.Night.Alpha(0.75))
	u.Text(under, caption, small)
	if len(teams) != 2 {
		return
	}
	width := (bar.W - middle) / 2
	for i, half := range []ui.Rect{bar.CutLeft(width), bar.CutRight(width)} {
		color, names := v.Seats.Color(teams[i][0]), []string{}
		for _, seat := range teams[i] {
			names = append(names, v.Seats.Name(seat))
		}
		u.Gradient(half, color.Alpha(0.1), color.Alpha(0.4))
		u.Fill(ui.Rect{X: half.X, Y: half.Bottom() - 3, W: half.W, H: 3}, color)
		if series.Score != [2]int{} || series.BestOf > 1 {
			box := [...]func(float64) ui.Rect{half.CutRight, half.CutLeft}[i](36)
			u.Fill(box, color)
			u.Text(box, strconv.Itoa(series.Score[i]), ui.Style{Size: 24, Bold: true, Color: color.Contrast(), Align: ui.Center})
		}
		style := ui.Style{Size: min(19, half.W/8), Bold: true, Align: ui.Center}
		v.name(half.Pad(ui.Gap, 0), strings.Join(names, ", "), style)
	}
}

// cards puts each player's figures along the foot of the screen, the first team's at the left.
func (v *Viewer) cards(free ui.Rect, rows []session.Standing) {
	seats := slices.Concat(byTeam(rows)...)
	columns := min(len(seats), max(int(free.W/narrowestCard), 1))
	if columns > 2 {
		columns -= columns % 2
	}
	lines, height := (len(seats)+columns-1)/columns, float64(cardName+cardUnit+2*cardPad)
	if float64(lines)*height > free.H*0.4 { // the armies would cover the battle
		height = cardName + cardPad
	}
	area := free.CutBottom(float64(lines)*(height+gap) - gap)
	for i, seat := range seats {
		r := area.Row(i%lines, lines, gap).Column(i/lines, columns, gap)
		if 2*(i/lines) < columns {
			r = r.CutLeft(min(r.W, widestCard))
		} else {
			r = r.CutRight(min(r.W, widestCard))
		}
		v.card(r, seat, &rows[seat])
	}
}

func (v *Viewer) card(r ui.Rect, seat sim.Seat, p *session.Standing) {
	u, color := v.u, v.Seats.Color(seat)
	u.Fill(r, ui.Night.Alpha(0.85))
	u.GradientX(r, color.Alpha(0.25), color.Alpha(0.03))
	u.Fill(r.CutLeft(3), color)
	r = r.Pad(cardPad, cardPad/2)
	top, name := r.CutTop(cardName), ui.Style{Size: 14, Bold: true}
	figure := func(label, value string) {
		top.CutRight(u.Text(top, value, ui.Style{Size: 13, Bold: true, Tabular: true, Align: ui.Right}) + gap)
		top.CutRight(u.Text(top, label, ui.Style{Size: 10, Color: ui.Dim, Align: ui.Right}) + ui.Gap)
	}
	if p.Defeated {
		name.Color = ui.Dim
		figure("", v.T("hud.defeated"))
	} else {
		figure(v.T("watch.harvesters"), strconv.Itoa(p.Harvesters))
		if top.W > 250 {
			figure(v.T("column.army"), brief(p.Army))
		}
		figure(v.T("result.score"), brief(p.Score))
	}
	v.name(top, v.Seats.Name(seat), name)
	if r.H < cardUnit {
		return
	}
	side := min(max(r.W/float64(len(p.Troops))-2, leastCardUnit), cardUnit)
	r = r.Centered(r.W, side)
	for i, troop := range p.Troops {
		slot, count := r.CutLeft(side), ui.Style{Size: 12, Bold: true, Shadow: true, Align: ui.Right}
		if r.CutLeft(2); r.W < side-1 && i < len(p.Troops)-1 {
			u.Text(slot, "…", ui.Style{Color: ui.Dim, Align: ui.Center})
			return
		}
		u.Gradient(slot, 0x4a5868ff, 0x2c3440ff)
		v.Seats.Portrait(u, slot, v.view, troop.Kind, seat, ui.White)
		u.Text(slot.CutBottom(15).Pad(2, 0), strconv.Itoa(troop.Count), count)
	}
}

package watch

import (
	"cmp"
	"slices"
	"strconv"

	"ironstep/fog"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/screen"
	"ironstep/game/internal/session"
	"ironstep/net/wire"
	"ironstep/sim"
	"ironstep/sim/rules"
)

const (
	ledgerRow, ledgerGap = 26, 14
	notedHeight          = 220 // of a ledger that has room for its note
	// The least widths of a player's column: of a build order, of one with pictures, and of tallies.
	stepsWidth, picturedWidth, talliesWidth = 140, 190, 290
	figureWidth                             = 46
)

// ledger is a tab that lists something for each player, side by side.
type ledger struct {
	id       string
	width    float64
	headings []string // of the figures at the right of each row
	note     string   // under the list, where there is room
	rows     func(p *fog.Player) int
	// row draws one of a seat's rows.
	row func(r ui.Rect, seat sim.Seat, i int)
}

// builds shows the build orders.
func (v *Viewer) builds(r ui.Rect) {
	players := v.standings()
	v.placeLedger(r, players, ledger{
		id: "builds", width: stepsWidth,
		rows: func(p *fog.Player) int { return len(p.BuildOrder) },
		row:  func(r ui.Rect, seat sim.Seat, i int) { v.buildStep(r, players[seat].BuildOrder[i]) },
	})
}

func (v *Viewer) buildStep(r ui.Rect, step sim.BuildStep) {
	u, set := v.u, v.view.Rules
	var picture ui.Rect
	pictured := r.W >= picturedWidth
	u.Text(r.CutLeft(34), screen.Clock(step.Tick), ui.Style{Size: 11, Color: ui.Dim, Tabular: true})
	if pictured {
		picture = r.CutLeft(r.H)
		r.CutLeft(gap)
	}
	if step.Count > 1 {
		r.CutRight(u.Text(r, "×"+strconv.Itoa(int(step.Count)), ui.Style{Size: 12, Color: ui.Dim, Tabular: true, Align: ui.Right}) + 2)
	}
	if step.Kind == rules.NoKind {
		upgrade := &set.Upgrades[step.Upgrade]
		if v.name(r, v.Upgrade(upgrade), ui.Style{Size: 12, Color: ui.Info}); pictured {
			v.Seats.UpgradePortrait(u, picture, v.view, upgrade, step.Seat, ui.White)
		}
		return
	}
	k := &set.Kinds[step.Kind]
	if v.name(r, v.Kind(k), ui.Style{Size: 12, Bold: k.Class == rules.Building}); pictured {
		v.Seats.Portrait(u, picture, v.view, k, step.Seat, ui.White)
	}
}

// units shows what each player has built, lost and killed of each kind. Those on which the most was staked come first.
func (v *Viewer) units(r ui.Rect) {
	players := v.standings()
	stake := func(t sim.Tally) int64 { return int64(v.view.Rules.Kinds[t.Kind].Cost) * int64(t.Lost+t.Killed) }
	sorted := make([][]sim.Tally, len(players))
	for seat := range players {
		sorted[seat] = slices.SortedStableFunc(slices.Values(players[seat].Tallies), func(a, b sim.Tally) int {
			return cmp.Or(cmp.Compare(stake(b), stake(a)), cmp.Compare(b.Built, a.Built))
		})
	}
	v.placeLedger(r, players, ledger{
		id: "units", width: talliesWidth, headings: []string{v.T("result.built"), v.T("result.losses"), v.T("ledger.killed")},
		note: v.T("ledger.killed_note"),
		rows: func(p *fog.Player) int { return len(p.Tallies) },
		row:  func(r ui.Rect, seat sim.Seat, i int) { v.tally(r, players, sorted[seat][i]) },
	})
}

func (v *Viewer) tally(r ui.Rect, players []session.Standing, t sim.Tally) {
	u, k, owner := v.u, &v.view.Rules.Kinds[t.Kind], t.Seat
	// A kind that the player has only ever killed is shown in the colours of one who lost it.
	if loser := slices.IndexFunc(players, func(p session.Standing) bool {
		return slices.ContainsFunc(p.Tallies, func(other sim.Tally) bool { return other.Kind == t.Kind && other.Lost > 0 })
	}); t.Built == 0 && t.Lost == 0 && loser >= 0 {
		owner = sim.Seat(loser)
	}
	v.Seats.Portrait(u, r.CutLeft(r.H), v.view, k, owner, ui.White)
	r.CutLeft(gap)
	figures := r.CutRight(3 * figureWidth)
	v.name(r, v.Kind(k), ui.Style{Size: 12})
	colors := [...]ui.Color{ui.Ink, ui.Bad.Mix(ui.Ink, 0.3), ui.Good}
	for i, n := range [...]int32{t.Built, t.Lost, t.Killed} {
		text, style := strconv.Itoa(int(n)), ui.Style{Size: 13, Tabular: true, Align: ui.Right, Color: colors[i]}
		if n == 0 {
			text, style.Color = "·", ui.Faint
		}
		u.Text(figures.Column(i, len(colors), 0), text, style)
	}
}

// counted reports whether a player's tallies go back to the start of the match. The first release kept none.
func counted(p *fog.Player) bool {
	var built, lost int32
	for _, t := range p.Tallies {
		built, lost = built+t.Built, lost+t.Lost
	}
	return built == p.Stats.Built && lost == p.Stats.Losses
}

// placeLedger gives as many players a column as fit.
func (v *Viewer) placeLedger(r ui.Rect, players []session.Standing, l ledger) {
	u := v.u
	note := ui.Style{Size: 12, Color: ui.Dim, Align: ui.Center}
	text, whole := v.T("graph.too_soon"), !slices.ContainsFunc(players, func(p session.Standing) bool { return !counted(&p.Player) })
	if !whole {
		text = v.T("ledger.not_kept")
	}
	if !slices.ContainsFunc(players, func(p session.Standing) bool { return l.rows(&p.Player) > 0 }) {
		u.Sunken(r)
		u.Paragraph(r.Centered(r.W-2*ui.Gap, u.ParagraphHeight(r.W-2*ui.Gap, text, note)), text, note)
		return
	}
	if !whole {
		u.Text(r.CutBottom(20), v.T("ledger.partial"), note)
	} else if l.note != "" && r.H >= notedHeight {
		u.Text(r.CutBottom(20), l.note, note)
	}
	seats := v.comparedSeats(len(players))[:min(max(int(r.W/l.width), 1), len(players))]
	head := r.CutTop(min(u.RowHeight(), r.H/4))
	r.CutTop(2)
	rows := 0
	for _, seat := range seats {
		rows = max(rows, l.rows(&players[seat].Player))
	}
	width := r.W
	u.Scroll("graph."+l.id+".list", r, float64(rows)*ledgerRow, func(list ui.Rect) {
		width = list.W
		for column, seat := range seats {
			at := list.Column(column, len(seats), ledgerGap)
			for i := range l.rows(&players[seat].Player) {
				// Pictures are made on first use, so rows out of sight are left out.
				if row := at.CutTop(ledgerRow).Pad(0, 1); !row.Intersect(r).Empty() {
					u.Fill(row, ui.Well)
					l.row(row.Pad(4, 0), seat, i)
				}
			}
		}
	})
	head.W = width
	for column := range seats {
		v.ledgerHead(head.Column(column, len(seats), ledgerGap), l, column, len(seats) < len(players))
	}
}

// comparedSeats returns the seats in the order of a ledger's columns. At first that is the player's own, and then the enemies'.
func (v *Viewer) comparedSeats(n int) []sim.Seat {
	if v.compared == nil {
		mine := v.match.Status().Seat
		if mine == wire.NoSeat {
			mine = 0
		}
		rank := func(seat sim.Seat) int {
			switch players := v.view.Players; {
			case int(seat) == mine:
				return 0
			case players[seat].Team != players[mine].Team:
				return 1
			}
			return 2
		}
		for seat := range sim.Seat(n) {
			v.compared = append(v.compared, seat)
		}
		slices.SortStableFunc(v.compared, func(a, b sim.Seat) int { return rank(a) - rank(b) })
	}
	return v.compared
}

// ledgerHead names a column's player and its figures. Where not all players fit, it is a list to choose from.
func (v *Viewer) ledgerHead(r ui.Rect, l ledger, column int, choose bool) {
	u, seat := v.u, v.compared[column]
	if len(l.headings) > 0 {
		figures := r.CutRight(float64(len(l.headings))*figureWidth + 4)
		figures.CutRight(4)
		for i, heading := range l.headings {
			u.Text(figures.Column(i, len(l.headings), 0), heading, ui.Style{Size: 11, Color: ui.Dim, Align: ui.Right})
		}
	}
	u.Fill(r.CutLeft(3).Pad(0, 5), v.Seats.Color(seat))
	r.CutLeft(gap)
	if !choose {
		v.name(r, v.Seats.Name(seat), ui.Style{Size: 13, Bold: true})
		return
	}
	options := make([]ui.Option, len(v.compared))
	for i := range options {
		options[i].Label = v.Seats.Name(sim.Seat(i))
	}
	if chosen := int(seat); u.Choice("graph."+l.id+".player"+strconv.Itoa(column), r, options, &chosen, false) {
		other := slices.Index(v.compared, sim.Seat(chosen))
		v.compared[column], v.compared[other] = v.compared[other], v.compared[column]
	}
}

package watch

import (
	"slices"
	"strconv"

	"ironstep/fog"
	"ironstep/game/bot"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/screen"
	"ironstep/game/internal/session"
	"ironstep/sim"
)

// takeover is what has been chosen in the dialog that leads into a seat.
type takeover struct {
	*Viewer
	seat  sim.Seat
	level int
}

func (v *Viewer) mayTakeControl() bool {
	return v.rewinds && v.ways.Play != nil && !v.view.Outcome.Over
}

// offerSeats opens the dialog, on the seat that is being looked through or else the first in play.
func (v *Viewer) offerSeats() {
	if !v.mayTakeControl() {
		return
	}
	t := &takeover{Viewer: v, seat: v.view.Seat, level: int(bot.Normal)}
	if t.seat == fog.Everything || v.view.Players[t.seat].Defeated {
		t.seat = sim.Seat(slices.IndexFunc(v.view.Players, func(p fog.Player) bool { return !p.Defeated }))
	}
	v.dialog = t.update
}

func (t *takeover) update() (closed bool) {
	const width = 460
	u, row := t.u, t.u.RowHeight()
	note, style := t.T("control.note", screen.Clock(t.view.Tick)), ui.Style{Size: 13, Color: ui.Dim}
	if t.match.Kind() == session.Live {
		note += t.T("control.leaves")
	}
	noteHeight := u.ParagraphHeight(min(width, u.Safe.W-2*ui.Gap)-32, note, style)
	seatsHeight := float64((len(t.view.Players)+1)/2)*(row+gap) - gap
	height := ui.DialogChrome + noteHeight + seatsHeight + 2*row + 4*ui.Gap
	return u.Dialog("control", t.T("key.take_control"), width, height, func(r ui.Rect) {
		u.Paragraph(r.CutTop(noteHeight+ui.Gap), note, style)
		closed = t.buttons(r.CutBottom(row))
		r.CutBottom(2 * ui.Gap)
		t.levels(r.CutBottom(row))
		r.CutBottom(ui.Gap)
		u.Scroll("control.seats", r, seatsHeight, t.seats)
	}) || closed || t.view.Outcome.Over
}

func (t *takeover) seats(r ui.Rect) {
	u := t.u
	for i, p := range t.standings() {
		seat := sim.Seat(i)
		at := ui.Rect{X: r.X, Y: r.Y + float64(i/2)*(u.RowHeight()+gap), W: r.W, H: u.RowHeight()}.Column(i%2, 2, gap)
		look := ui.Button{Selected: seat == t.seat, Disabled: p.Defeated}
		response := u.Hit("control.seat"+strconv.Itoa(i), at)
		u.Describe(t.Seats.Name(seat), look.Disabled, look.Selected)
		ink := u.Face(at, look, response)
		at = at.Pad(ui.Gap, 0)
		u.Fill(at.CutLeft(4).Pad(0, 8), t.Seats.Color(seat))
		at.CutLeft(ui.Gap)
		if faction := t.view.Rules.Factions[p.Faction]; at.W > 150 {
			at.CutRight(u.Text(at, t.FactionName(faction), ui.Style{Size: 11, Color: ui.Dim, Align: ui.Right}) + gap)
		}
		t.name(at, t.Seats.Name(seat), ui.Style{Bold: true, Color: ink})
		if response.Clicked && !p.Defeated {
			t.seat = seat
		}
	}
}

func (t *takeover) levels(r ui.Rect) {
	var options []ui.Option
	for level := range bot.Levels {
		options = append(options, ui.Option{ID: level.String(), Label: t.BotName(level.String()), Icon: ui.IconBot})
	}
	t.u.Text(r.Column(0, 2, gap), t.T("control.others"), ui.Style{})
	t.u.Choice("control.level", r.Column(1, 2, gap), options, &t.level, false)
}

func (t *takeover) buttons(r ui.Rect) (chosen bool) {
	u, waiting := t.u, t.line.Seeking
	if t.ways.Host != nil {
		if chosen = u.Button("control.host", r.Column(0, 2, gap), ui.Button{Label: t.T("control.host"), Icon: ui.IconPeople, Disabled: waiting}); chosen {
			t.ways.Host(int(t.seat), bot.Level(t.level).String())
		}
		r = r.Column(1, 2, gap)
	}
	if u.Button("control.play", r, ui.Button{Label: t.T("control.play"), Icon: ui.IconPlay, Look: ui.Primary, Disabled: waiting}) {
		t.ways.Play(int(t.seat), bot.Level(t.level).String())
		return true
	}
	return chosen
}

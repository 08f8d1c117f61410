package battle

import (
	"strconv"

	"ironstep/game/internal/battle/command"
	"ironstep/game/internal/battle/hud"
	"ironstep/game/internal/kit/ui"
	"ironstep/sim"
	"ironstep/sim/rules"
)

const giftsWidth = 420

// giftDialog gives an ally credits, or the selected units.
type giftDialog struct {
	*state
	cmd     *command.Commander
	notices *notices
}

// allies returns the others of the player's team that are still in the match.
func (d *giftDialog) allies() (seats []sim.Seat) {
	for i := range d.view.Players {
		if seat := sim.Seat(i); d.playing() && seat != d.seat && !d.view.Hostile(seat) && !d.view.Players[i].Defeated {
			seats = append(seats, seat)
		}
	}
	return seats
}

// update places the dialog, and reports whether it has closed, and whether a gift closed it.
func (d *giftDialog) update() (closed, gave bool) {
	const headingHeight, rowGap = 26, 6
	u, allies := d.u, d.allies()
	height := ui.DialogChrome + float64(len(allies))*(headingHeight+u.RowHeight()+2*rowGap)
	closed = u.Dialog("gifts", d.T("gifts.title"), giftsWidth, height, func(r ui.Rect) {
		u.Form("gifts", r, func(f *ui.Form) {
			for _, ally := range allies {
				u.Text(f.Space(headingHeight), d.seats.Name(ally), ui.Style{Bold: true, Color: d.seats.Color(ally)})
				gave = d.placeGifts(f.Space(u.RowHeight()), ally) || gave
			}
		})
	})
	return closed || gave || len(allies) == 0, gave
}

func (d *giftDialog) placeGifts(r ui.Rect, ally sim.Seat) (gave bool) {
	id, name := "gifts."+strconv.Itoa(int(ally))+".", d.seats.Name(ally)
	units := d.cmd.Order(sim.GiveUnits)
	units.Ally = ally
	if d.u.Button(id+"units", r.CutRight(r.W/2), ui.Button{Label: d.T("gifts.units", len(units.Units)), Disabled: units.Units == nil}) {
		d.cmd.Out.Send(units)
		d.notices.tell(d.T("gifts.gave_units", name))
		gave = true
	}
	r.CutRight(ui.Gap)
	sums := [...]rules.Credits{500, 2000}
	for i, sum := range sums {
		button := ui.Button{Label: hud.Amount(sum), Tip: d.T("hud.credits"), Disabled: d.view.Players[d.seat].Credits < sum}
		if d.u.Button(id+strconv.Itoa(int(sum)), r.Column(i, len(sums), ui.Gap), button) {
			d.cmd.Out.Send(sim.Order{Seat: d.seat, Verb: sim.GiveCredits, Ally: ally, Count: int32(sum)})
			d.notices.tell(d.T("gifts.gave_credits", name, hud.Amount(sum)))
			gave = true
		}
	}
	return gave
}

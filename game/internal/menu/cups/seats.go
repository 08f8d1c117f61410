package cups

import (
	"strconv"

	"ironstep/game/internal/kit/ui"
	"ironstep/net/ws"
)

// entrants lists those who have signed up for a knockout, and the places that are left.
func (p *cupPage) entrants(f *ui.Form) {
	const columnWidth = 280
	env, u, c := p.Env, p.Env.UI, p.cup
	f.Heading(env.T("cup.signed_up", c.Taken(), c.Players))
	if p.organiser() && c.State == ws.CupGathering {
		f.Note(env.T("cup.share_note"))
	}
	f.Columns(max(int(f.Width()/columnWidth), 1))
	for i := range c.Players {
		r := f.Space(u.RowHeight())
		u.Text(r.CutLeft(26), strconv.Itoa(i+1), ui.Style{Bold: true, Color: ui.Dim})
		if i < len(c.Seats) {
			p.holder(r, i)
		} else {
			u.Outline(r, 0, 1, ui.Edge)
		}
	}
}

// holder shows a seat's player, whom the organiser can remove.
func (p *cupPage) holder(r ui.Rect, number int) {
	env, u, seat := p.Env, p.Env.UI, p.cup.Seats[number]
	u.Fill(r, ui.Raised.Alpha(0.6))
	remove := ui.Button{Icon: ui.IconClose, Tip: env.T("cup.remove"), Look: ui.Ghost}
	if p.organiser() && !p.cup.Over() && seat.ID != p.me && u.Button("cup.seat"+strconv.Itoa(number)+".remove", r.CutRight(r.H), remove) {
		question := env.T("cup.remove_ask", seat.Name)
		if p.cup.Kind == ws.Series {
			question = env.T("cup.replace_ask", seat.Name)
		}
		p.confirm(remove.Tip, question, ws.CupOrder{Verb: ws.CupRemove, Player: seat.ID})
	}
	name, style := seat.Name, ui.Style{Bold: true}
	if reserved := p.cup.Reservation(number); reserved != "" && reserved != name {
		name = env.T("cup.seated_as", name, reserved)
	}
	if seat.ID == p.me {
		style.Color = ui.Accent
	}
	u.Text(r.Pad(12, 0), name, style)
}

// reservations lists a series' seats by team. The organiser has each free one's invitation.
func (p *cupPage) reservations(f *ui.Form) {
	env, u, c := p.Env, p.Env.UI, p.cup
	for i, seat := range c.Seats {
		if 2*i%len(c.Seats) == 0 {
			f.Heading(env.T("table.team", 1+2*i/len(c.Seats)))
		}
		r := f.Space(u.RowHeight())
		if seat.ID != "" {
			p.holder(r, i)
			continue
		}
		if p.organiser() && sameHolders(p.invited, c.Seats) {
			p.invite(&r, i)
		}
		label := env.T("cup.free_seat")
		if reserved := c.Reservation(i); reserved != "" {
			label = env.T("cup.kept_for", reserved)
		}
		u.Outline(r, 0, 1, ui.Edge)
		u.Text(r.Pad(12, 0), label, ui.Style{Color: ui.Dim})
	}
	if p.organiser() && c.Taken() < c.Players {
		f.Note(env.T("cup.invite_note"))
	}
}

// invite takes room from a free seat's row for the organiser's buttons.
func (p *cupPage) invite(r *ui.Rect, number int) {
	const labelsFrom = 480
	env, u, id := p.Env, p.Env.UI, "cup.seat"+strconv.Itoa(number)
	invitation := p.invited[number].Invitation
	offers := []offer{{id + ".invite", ui.Button{Label: env.T("cup.copy_invitation"), Icon: ui.IconCopy}, func() { p.copy(invitation) }}}
	if seatOf(p.cup.Cup, p.me) < 0 {
		offers = append(offers, offer{id + ".sit", ui.Button{Label: env.T("table.sit"), Icon: ui.IconPerson}, func() { p.join(invitation) }})
	}
	labelled := r.W >= labelsFrom
	for _, o := range offers {
		width := u.ButtonWidth(o.Button)
		if !labelled {
			o.Label, o.Tip, width = "", o.Label, r.H
		}
		if u.Button(o.id, r.CutRight(width), o.Button) {
			o.do()
		}
		r.CutRight(6)
	}
}

package cups

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"ironstep/game/internal/kit/ui"
	"ironstep/net/ws"
)

// This file says how a cup stands, in the player's language.

func (d *Desk) format(c *ws.Cup) string {
	switch {
	case c.Kind == ws.Series:
		return d.Env.T("cup.series_format", c.Players/2, c.BestOf)
	case c.FinalBestOf != 0 && c.FinalBestOf != c.BestOf:
		return d.Env.T("cup.knockout_final_format", c.BestOf, c.FinalBestOf)
	}
	return d.Env.T("cup.knockout_format", c.BestOf)
}

func (d *Desk) day(at time.Time) string { return at.Format(d.Env.T("cup.day_layout")) }

func (d *Desk) moment(unix int64) string {
	at := time.Unix(unix, 0)
	return d.day(at) + " " + at.Format("15:04")
}

func (d *Desk) countdown(seconds int64) string {
	const minute, hour, day = 60, 60 * 60, 24 * 60 * 60
	switch {
	case seconds >= day:
		return d.Env.T("cup.days", seconds/day, seconds%day/hour)
	case seconds >= hour:
		return d.Env.T("cup.hours", seconds/hour, seconds%hour/minute)
	}
	return fmt.Sprintf("%d:%02d", seconds/minute, seconds%minute)
}

// state returns how far a cup has come, and a colour for that.
func (d *Desk) state(s snapshot) (string, ui.Color) {
	env := d.Env
	switch left := s.secondsTo(s.Starts); {
	case s.State == ws.CupRunning:
		return env.T("cup.running"), ui.Accent
	case s.State == ws.CupCancelled:
		return env.T("cup.cancelled"), ui.Dim
	case len(s.Winners) > 0:
		return env.T("cup.won_by", d.names(s.Cup, s.Winners)), ui.Info
	case s.State == ws.CupFinished:
		return env.T("cup.no_winner"), ui.Dim
	case left > 0:
		return env.T("cup.starts_at", d.moment(s.Starts), d.countdown(left)), ui.Good
	case s.Starts != 0 && s.Kind == ws.Knockout:
		return env.T("cup.starts_enough", ws.MinCupPlayers), ui.Good
	}
	return env.T("cup.starts_full"), ui.Good
}

func (d *Desk) names(c *ws.Cup, seats []int) string {
	empty := d.Env.T("cup.deleted")
	if c.Kind == ws.Series && !c.Over() {
		empty = d.Env.T("cup.free_seat")
	}
	all := make([]string, len(seats))
	for i, number := range seats {
		all[i] = cmp.Or(c.Seats[number].Name, c.Reservation(number), empty)
	}
	return strings.Join(all, d.Env.T("cup.and"))
}

func (d *Desk) sideName(c *ws.Cup, s ws.Side) string {
	switch {
	case s.Pending:
		return "…"
	case len(s.Seats) == 0:
		return d.Env.T("cup.bye")
	}
	return d.names(c, s.Seats)
}

func (d *Desk) roundName(c *ws.Cup, index int) string {
	named := []string{d.Env.T("cup.final"), d.Env.T("cup.semi_finals"), d.Env.T("cup.quarter_finals")}
	if left := len(c.Rounds) - 1 - index; left < len(named) {
		return named[left]
	}
	return d.Env.T("cup.round_of", 2*len(c.Rounds[index]))
}

// prospect tells a player who is in a cup that is not over what comes next for them.
func (d *Desk) prospect(c *ws.Cup) string {
	env := d.Env
	p, side := latestPairing(c, d.me)
	switch {
	case seatOf(c, d.me) < 0 || c.Over():
		return ""
	case c.State == ws.CupGathering:
		return env.T("cup.you_are_in")
	case p.Sides[side].Forfeit || p.Sides[1-side].Won:
		return env.T("cup.you_are_out")
	case p.Sides[1-side].Pending || c.Kind == ws.Series && c.Taken() < c.Players:
		return env.T("cup.you_wait")
	}
	return env.T("cup.you_play", d.sideName(c, p.Sides[1-side]))
}

func met(p *ws.Pairing) bool { return len(p.Sides[0].Seats) > 0 && len(p.Sides[1].Seats) > 0 }

func gameNumber(p *ws.Pairing) int { return p.Sides[0].Score + p.Sides[1].Score + 1 }

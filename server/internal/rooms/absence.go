//go:build !js

package rooms

import (
	"ironstep/net/wire"
	"ironstep/sim/rules"
)

// forfeitTicks is the absence that loses a match with Forfeits. Counting turns leaves out pauses, and the time
// for which a server was down or waited for its players.
const forfeitTicks rules.Tick = 2 * 60 * rules.TicksPerSecond

// absences is how long each player has been away from a match with Forfeits.
type absences struct {
	// present is the absence under way. earlier adds up those that have come to a stand-in, so that nobody can
	// have a bot play for them by looking in now and then.
	present, earlier [wire.MaxSeats]rules.Tick
	gone             [wire.MaxSeats]bool // a stand-in has come, and no outage is to blame
	excused          [wire.MaxSeats]bool // cut off by an outage, and not back since
}

// afterOutage excuses all but those who were gone before it.
func (a *absences) afterOutage(gone [wire.MaxSeats]bool) {
	a.gone = gone
	for i := range gone {
		a.excused[i] = !gone[i]
	}
}

// count notes who has played a seat for one turn, and reports whether its player's time is up.
func (a *absences) count(seat int, by wire.Controller) (expired bool) {
	if by == wire.ByHuman {
		if a.gone[seat] {
			a.earlier[seat] += a.present[seat]
		}
		a.present[seat], a.gone[seat], a.excused[seat] = 0, false, false
		return false
	}
	a.present[seat]++
	a.gone[seat] = a.gone[seat] || by == wire.ByStandIn && !a.excused[seat]
	return a.present[seat]+a.earlier[seat] >= forfeitTicks
}

// judgeAbsences runs after each turn. It forfeits for those who have been away too long, and reports false if
// the match cannot fairly go on, because one of them was only cut off by the server.
func (r *room) judgeAbsences() bool {
	host, a := r.match.host, &r.match.absences
	if !host.Header().Arranged.Forfeits {
		return true
	}
	gone, players := a.gone, host.State().World.Players()
	for seat, s := range host.Status().Seats {
		switch {
		case s.Controller == wire.ByBot || players[seat].Defeated() || !a.count(seat, s.Controller):
		case a.excused[seat]:
			return false
		default:
			r.log.Info("a player forfeits", "seat", seat, "tick", host.Tick())
			host.Forfeit(seat)
		}
	}
	if a.gone != gone {
		r.save()
	}
	return true
}

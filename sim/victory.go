package sim

import "ironstep/sim/rules"

// judge defeats the players who have nothing left to build from, and ends the match when one team stands.
func (w *World) judge() {
	c := &w.counters[0]
	if c.sandbox.on() || c.over.on() {
		return
	}
	var standing teamSet
	var last Team
	fell := false
	for seat := range w.players {
		switch p := &w.players[seat]; {
		case p.Defeated():
		case w.holdings[seat].alive:
			standing, last = standing|only(p.Team), p.Team
		default:
			w.defeat(Seat(seat))
			fell = true
		}
	}
	if fell {
		w.bury()
	}
	if standing&^only(last) == 0 {
		c.over, c.winner = flagOf(true), last
	}
}

// defeat takes a player out of the match, with all that it owns.
func (w *World) defeat(seat Seat) {
	w.players[seat].defeated = flagOf(true)
	w.emit(Event{Type: Defeated, Seat: seat, Kind: rules.NoKind})
	for i := range w.entities {
		if e := &w.entities[i]; e.Owner == seat && e.HP > 0 {
			w.remove(e, Died)
		}
	}
	for i := range w.jobs {
		if w.jobs[i].Seat == seat {
			w.jobs[i].Count = 0
		}
	}
}

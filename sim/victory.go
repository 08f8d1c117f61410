package sim

import (
	"slices"

	"ironstep/sim/rules"
)

// judge defeats the players who have nothing left to build from, and ends the match when one team stands or time is up.
func (w *World) judge() {
	c := &w.counters[0]
	if c.sandbox.on() || c.over.on() || w.scripted() {
		return
	}
	var standing teamSet
	var last Team
	fell := false
	for seat := range w.players {
		switch p := &w.players[seat]; {
		case p.Defeated():
		case w.holdings[seat].alive && !w.routed(Seat(seat)):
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
	} else if limit := c.options.timeLimit; limit > 0 && c.tick >= limit {
		c.over, c.winner = flagOf(true), w.leader(standing)
	}
}

// leader returns the one of some teams whose players have the highest score together, or 0 if two share it.
func (w *World) leader(teams teamSet) (leader Team) {
	var scores [MaxSeats + 1]int64
	for i := range w.players {
		p := &w.players[i]
		scores[p.Team] += int64(p.Stats.Score())
	}
	best := int64(-1)
	for team := Team(1); team <= MaxSeats; team++ {
		switch score := scores[team]; {
		case teams&only(team) == 0:
		case score > best:
			best, leader = score, team
		case score == best:
			leader = 0
		}
	}
	return leader
}

// defeat takes a player out of the match, with all that it owns. Its houses stand empty again.
func (w *World) defeat(seat Seat) {
	w.players[seat].defeated = flagOf(true)
	w.emit(Event{Type: Defeated, Seat: seat, Kind: rules.NoKind})
	for i := range w.entities {
		switch e := &w.entities[i]; {
		case e.Owner != seat || e.HP <= 0:
		case w.kind(e).House:
			w.handOver(e, Neutral)
		default:
			w.remove(e, Died)
		}
	}
	for i := range w.passengers {
		if p := &w.passengers[i]; p.Owner == seat {
			p.HP = 0
		}
	}
	for i := range w.jobs {
		if w.jobs[i].Seat == seat {
			w.jobs[i].Count = 0
		}
	}
	w.projects = slices.DeleteFunc(w.projects, func(p Project) bool { return p.Seat == seat })
}

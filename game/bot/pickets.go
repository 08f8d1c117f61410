package bot

import (
	"slices"
)

// postPickets keeps units where the bot was hurt: with the towers there, enough to beat the same raid again.
// Pickets defend as the reserve does, but never leave with a strike.
func postPickets(s *situation) {
	const share = 2 // pickets take at most one part in so many of the army
	free := slices.Concat(s.squads[guarding], s.squads[inReserve])
	veterans := len(s.squads[guarding])
	budget := s.armyWorth / share
	if s.facesArmy() {
		budget = 0 // it would take them one post at a time
	}
	var posted []*unit
	for i := range s.hurts {
		h := &s.hurts[i]
		// What is too large for a picket is no raid, and the whole reserve's business.
		if h.raiders.Cost > budget*3/2 || h.pos.Within(s.land.rally, skirmish/2) || !h.worthGuarding(s) {
			continue
		}
		sortByDistance(free[:veterans], h.pos)
		sortByDistance(free[veterans:], h.pos)
		guard, first := s.coverAt(h.pos), len(posted)
		for _, u := range free {
			if h.stoppedBy(s, guard) || u.Kind.Cost > budget {
				break
			}
			if u.hits(h.air) && !slices.Contains(posted, u) && s.maySweep() {
				s.addTo(&guard, u.Entity)
				posted, budget = append(posted, u), budget-u.Kind.Cost
			}
		}
		if post := h.pos.Toward(h.from, skirmish/4); s.land.reachable(post) {
			s.send(attackMove(post), posted[first:]...)
		} else {
			s.send(attackMove(h.pos), posted[first:]...)
		}
	}
	for _, u := range free {
		u.duty = inReserve
	}
	for _, u := range posted {
		u.duty = guarding
	}
	s.regroup()
}

package bot

import (
	"ironstep/fog"
	"ironstep/sim"
	"ironstep/sim/fixed"
)

// prize is what a captor goes for: a building that pays its owner, or a fallen bridge. Until it has been seen it has no id.
type prize struct {
	id  sim.ID
	pos fixed.Vec
}

// nextPrize returns the prize nearest to p, of those that are unguarded and on the bot's side of the map.
// A bridge that cuts the bot off comes before all others.
func nextPrize(s *situation, p fixed.Vec) (best prize, found bool) {
	if ruin := s.land.ruin; ruin.id != 0 && s.dangerNear(ruin.pos, skirmish/2).Cost == 0 {
		return ruin, true
	}
	consider := func(c prize) {
		if (!found || c.pos.DistSq(p) < best.pos.DistSq(p)) && s.land.reachable(c.pos) &&
			c.pos.Dist(s.home) <= c.pos.Dist(s.land.enemy)*5/4 && s.maySweep() && s.dangerNear(c.pos, skirmish).Cost == 0 {
			best, found = c, true
		}
	}
	for _, e := range s.prizes {
		consider(prize{e.ID, e.Pos})
	}
	// The map shows where neutral buildings stood at the start.
	for _, n := range s.v.Map.Neutrals {
		if s.v.State(n.At) == fog.Unexplored && s.maySweep() {
			if k := s.v.Rules.Kind(n.Kind); k != nil && k.Income > 0 && k.Capturable {
				consider(prize{pos: k.FootprintAt(n.At).Centre()})
			}
		}
	}
	return best, found
}

// wantsCaptor reports whether a prize is waiting, and nobody is there to take it.
func wantsCaptor(s *situation) bool {
	if !s.skill.captures && s.land.ruin.id == 0 || s.kit.Captor == nil || s.count(s.kit.Captor) > 0 {
		return false
	}
	_, found := nextPrize(s, s.home)
	return found
}

// capture sends each captor to a prize, or into an enemy building that stands unguarded nearby.
func capture(s *situation) {
	for _, u := range s.squads[capturing] {
		if !s.maySweep() {
			return
		}
		p, found := nextPrize(s, u.Pos)
		open := nearest(s.targets, u.Pos, func(e *fog.Entity) bool { return e.Kind.Capturable && e.Pos.Within(u.Pos, 2*skirmish) })
		if !found && open != nil && s.dangerNear(open.Pos, skirmish).Cost == 0 {
			p, found = prize{open.ID, open.Pos}, true
		}
		switch {
		case !found:
			s.send(move(s.land.rally), u)
		case p.id == 0:
			s.send(move(p.pos), u)
		default:
			s.send(errand{verb: sim.Capture, target: p.id, to: p.pos}, u)
		}
	}
}

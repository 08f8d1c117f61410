package solver

import (
	"slices"

	"ironstep/fog"
	"ironstep/sim"
	"ironstep/sim/rules"
)

// room returns how many of a carrier's slots are free.
func room(carrier *fog.Entity) int32 {
	free := carrier.Fitted().Cargo.Slots
	for _, p := range carrier.Passengers {
		free -= p.Kind.Bulk
	}
	return free
}

// board sends as many of a group as have room into some carriers, each to the first that has, and returns how many it has sent.
func (p *Play) board(g, carriers Group) (sent int) {
	for _, carrier := range carriers {
		var party Group
		free := room(carrier)
		for _, e := range p.Free(g.Except(carriers)) {
			if carrier.Kind.Carries(e.Kind) && e.Kind.Bulk <= free {
				party, free = append(party, e), free-e.Kind.Bulk
			}
		}
		p.Order(party, sim.Enter, Group{carrier}.Spot())
		sent += len(party)
	}
	return sent
}

// Load puts a group into carriers, and reports whether they have passengers and nobody is left for whom there is room.
// Then it leaves the carriers to the next step.
func (p *Play) Load(g, carriers Group) bool {
	if p.board(g, carriers) == 0 {
		return carriers.Passengers() > 0
	}
	p.claim(carriers)
	return false
}

// Unload has carriers set their passengers down at a spot, and reports whether all are empty.
func (p *Play) Unload(carriers Group, at Spot) bool {
	laden := carriers.Where(func(e *fog.Entity) bool { return len(e.Passengers) > 0 })
	p.Order(laden, sim.Unload, Spot{At: at.At})
	return len(carriers) > 0 && len(laden) == 0
}

// Ferry takes a group to a spot in as many trips as it needs, and reports whether all are there. The group
// should be only those who have yet to cross, such as those In an area.
func (p *Play) Ferry(g, carriers Group, to Spot) bool {
	underWay := carriers.Where(func(e *fog.Entity) bool { return len(e.Passengers) > 0 && p.errands[e.ID].verb == sim.Unload })
	p.Unload(underWay, to)
	waiting := carriers.Except(underWay)
	for _, e := range waiting {
		delete(p.errands, e.ID)
	}
	if p.Load(g, waiting) {
		p.Unload(waiting, to)
	}
	return len(p.claim(g.Except(carriers))) == 0 && len(g.Except(carriers)) == 0 && carriers.Passengers() == 0
}

// Garrison puts a group's infantry into the empty or own houses and bunkers within so many cells of a spot, the nearest first.
func (p *Play) Garrison(g Group, at Spot, cells int32) {
	shelters := slices.Concat(p.Own(), p.Neutrals()).Near(at, cells).Where(func(e *fog.Entity) bool {
		return e.Kind.Class == rules.Building && e.Kind.Cargo.Fires
	})
	p.board(g, shelters.ByDistance(at))
}

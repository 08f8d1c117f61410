package solver

import (
	"ironstep/fog"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

const (
	// retryTicks is how long a unit that has gone idle waits before it is told again.
	retryTicks = 2 * rules.TicksPerSecond
	// drift is how far a goal may move before those who go there are told again.
	drift = 3 * fixed.One
)

// errand is the last order that a step has given a unit.
type errand struct {
	verb  sim.Verb
	goal  Spot
	given rules.Tick
}

// claim returns those of a group that are free, and takes them.
func (p *Play) claim(g Group) Group {
	g = p.Free(g)
	for _, e := range g {
		p.claimed[e.ID] = true
	}
	return g
}

// untold returns those who have not been given an order, or have gone idle further than some way from its goal.
func (p *Play) untold(g Group, verb sim.Verb, goal Spot, near fixed.Num) Group {
	g = g.Where(func(e *fog.Entity) bool {
		last := p.errands[e.ID]
		same := last.verb == verb && last.goal.Entity == goal.Entity && (goal.Entity != 0 || last.goal.At.Within(goal.At, drift))
		return !same || len(e.Tasks) == 0 && e.Idle && !e.Pos.Within(goal.At, near) && p.Tick-last.given >= retryTicks
	})
	for _, e := range g {
		p.errands[e.ID] = errand{verb, goal, p.Tick}
	}
	return g
}

// Order claims those of a group that can take an order, and keeps them at it. It reports whether there were any.
func (p *Play) Order(g Group, verb sim.Verb, goal Spot) bool {
	if goal.Nowhere() {
		return false
	}
	g = p.claim(g.able(verb))
	if untold := p.untold(g, verb, goal, 0); len(untold) > 0 {
		p.Send(sim.Order{Verb: verb, Units: untold.ids(), To: goal.At, Target: goal.Entity})
	}
	return len(g) > 0
}

// travel sends a group along a way, from the place of it that is nearest, and reports whether most have come to its end.
func (p *Play) travel(g Group, verb sim.Verb, way []Spot) bool {
	if len(way) == 0 || way[len(way)-1].Nowhere() {
		return false
	}
	g = p.claim(g.able(verb))
	goal, room := Spot{At: way[len(way)-1].At}, roomFor(g)
	untold := p.untold(g, verb, goal, fixed.Int(room))
	for i, s := range rest(way, untold.Centre()) {
		if len(untold) > 0 && !s.Nowhere() {
			p.Send(sim.Order{Verb: verb, Units: untold.ids(), To: s.At, Queued: i > 0})
		}
	}
	return len(g) > 0 && 4*len(g.Near(goal, room+1)) >= 3*len(g)
}

// roomFor returns the radius in cells that a group takes up.
func roomFor(g Group) int32 { return 1 + int32(fixed.Sqrt(int64(len(g)))) }

// rest leaves out the places of a way that lie behind a spot.
func rest(way []Spot, from Spot) []Spot {
	next := 0
	for i, s := range way {
		if s.At.DistSq(from.At) < way[next].At.DistSq(from.At) {
			next = i
		}
	}
	if next+1 < len(way) && from.At.DistSq(way[next+1].At) < way[next].At.DistSq(way[next+1].At) && from.At.Within(way[next].At, 2*drift) {
		next++
	}
	return way[next:]
}

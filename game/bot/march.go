package bot

import (
	"slices"

	"ironstep/game/bot/internal/arsenal"
	"ironstep/game/bot/internal/survey"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

const (
	legCells = 14
	legTicks = 14 * second // it waits no longer for one leg
)

// march takes a squad along a route in legs, so that fast units wait for slow ones and the squad meets the enemy as one.
type march struct {
	route []fixed.Cell
	leg   int32 // the index in route that it is marching to
	legAt rules.Tick
}

// left returns how many cells of the route lie beyond the current leg.
func (m *march) left() int32 { return int32(len(m.route)) - 1 - m.leg }

// waypoint returns the end of the current leg, and starts the next once the squad has closed up.
func (m *march) waypoint(s *situation, squad []*unit, core fixed.Vec) fixed.Vec {
	last := int32(len(m.route)) - 1
	closedUp := worthNear(squad, m.route[m.leg].Centre(), spread(squad)+2*fixed.One)*10 >= worth(squad)*7
	if closedUp || s.v.Tick-m.legAt > legTicks {
		m.leg, m.legAt = min(m.leg+legCells, last), s.v.Tick
	}
	// A fight or a warp may have carried the squad further on.
	for i := last; i > m.leg; i-- {
		if m.route[i].Centre().Within(core, 4*fixed.One) {
			m.leg = min(i+legCells/2, last)
		}
	}
	return m.route[m.leg].Centre()
}

// The detours, in cells, that a strike and a small squad take so as not to meet their match.
const wariness, stealth = 40, 90

// navigator chooses routes for all of a bot's squads.
type navigator struct {
	out, back survey.Walk // from the squad, and from its goal
	trial     []fixed.Cell
	// setback is where a squad was last beaten.
	setback   fixed.Vec
	setbackAt rules.Tick
}

// direct sets m on the shortest route.
func (n *navigator) direct(s *situation, m *march, from, goal fixed.Vec) {
	m.route = append(n.out.Route(m.route[:0], s.land.chart, from.Cell(), goal.Cell()), goal.Cell())
	m.leg, m.legAt = 0, s.v.Tick
}

// approach sets m on the route that costs a squad least, in length and in the risk that it runs before it
// gets there: the shortest, or one round either flank. dread is the detour, in cells, that is worth not meeting its match.
func (n *navigator) approach(s *situation, m *march, from, goal fixed.Vec, squad arsenal.Force, dread int32) {
	const lottery = 8 // cells that chance may add, so that attacks differ
	n.direct(s, m, from, goal)
	shortest := int32(len(m.route))
	if dread == 0 || shortest < 2*legCells {
		return
	}
	n.out.Measure(s.land.chart, from.Cell())
	n.back.Measure(s.land.chart, goal.Cell())
	// An army that is out of sight most likely waits outside its base, on the road.
	camp := s.land.enemy
	if road := s.land.road; len(road) > 2*legCells {
		camp = road[len(road)-legCells].Centre()
	}
	cost := func(route []fixed.Cell) int32 {
		return int32(len(route)) + dread*n.risk(s, route, camp, squad)/int32(arsenal.Even) + s.rand.Below(lottery)
	}
	least := cost(m.route)
	ahead := goal.Sub(from)
	for _, width := range [...]int32{-16, 16, -26, 26, -38, 38} {
		for _, along := range [...]fixed.Num{fixed.Half, fixed.Ratio(9, 10)} {
			via := s.onMap(from.Add(ahead.Mul(along)).Add(ahead.Right().Resized(fixed.Int(width))))
			via = nearestOn(&n.out, via)
			length := n.out.To(via.Cell()) + n.back.To(via.Cell())
			if length >= min(least, 2*shortest) {
				continue
			}
			n.trial = n.out.Back(n.trial[:0], via.Cell())
			slices.Reverse(n.trial)
			n.trial = n.back.Back(n.trial[:len(n.trial)-1], via.Cell())
			if c := cost(n.trial); c < least {
				least, m.route, n.trial = c, n.trial, m.route
			}
		}
	}
}

// risk returns the worst odds, up to Even, that the enemy has against a squad on a route, short of its last leg.
func (n *navigator) risk(s *situation, route []fixed.Cell, camp fixed.Vec, squad arsenal.Force) int32 {
	const stride, reach = 5, skirmish
	var worst arsenal.Odds
	army := s.intel.strongestEnemy().Plus(s.intel.unseen)
	for i := stride; i < len(route)-legCells/2 && worst < arsenal.Even; i += stride {
		if !s.maySweep() {
			return int32(arsenal.Even)
		}
		p := route[i].Centre()
		danger := s.towersNear(p, reach).Plus(s.fightersNear(p, reach, minute))
		if p.Within(camp, reach) && danger.Cost < army.Cost {
			danger = army
		}
		if n.setbackAt > 0 && s.v.Tick-n.setbackAt < grudge && p.Within(n.setback, reach) {
			worst = arsenal.Even
		} else if danger.Cost > 0 {
			worst = max(worst, danger.Against(squad))
		}
	}
	return int32(min(worst, arsenal.Even))
}

// nearestOn returns a point near p that a walk reaches, or p if there is none.
func nearestOn(walk *survey.Walk, p fixed.Vec) fixed.Vec {
	const search = 6
	for ring := range int32(search) {
		for _, d := range [...]fixed.Cell{{X: ring}, {X: -ring}, {Y: ring}, {Y: -ring}, {X: ring, Y: ring}, {X: -ring, Y: -ring}, {X: ring, Y: -ring}, {X: -ring, Y: ring}} {
			if c := p.Cell().Add(d); walk.Reaches(c) {
				return c.Centre()
			}
		}
	}
	return p
}

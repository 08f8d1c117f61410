package sim

import (
	"ironstep/sim/fixed"
	"ironstep/sim/internal/path"
)

// Every choice of a place on the ground goes by the walk to it, which this
// file measures. Each question has a limit, and each tick a budget.
const (
	// shortWalk is how far on foot a place can be, and still count as close by.
	shortWalk = 12 * fixed.One
	// longWalk is the limit where any distance will do.
	longWalk = path.MaxLength
	// walkWork is what orders and tasks may spend on walks in a tick, in the units
	// of path.Grid.Work. A unit that finds it spent asks again later, or does without.
	walkWork = 240_000
	// maxLookups bounds the searches for ore, docks and airfields in a tick. They
	// have this budget to themselves, so that no battle can starve the economy.
	maxLookups = 16
	// lookupWork is how much walking counts as one more lookup.
	lookupWork = walkWork / maxLookups
	// nearMiss is how far from a blocked goal the bank that the player meant can be.
	nearMiss = 6 * fixed.One
	// bankSlack is how much further from the goal that bank can be than the nearest.
	bankSlack = 3 * fixed.One
)

func (w *World) mayWalk() bool { return w.effort.Work() < walkWork }

// walkFrom starts a walk at a point of open ground. It lasts until the next one starts.
func (g surface) walkFrom(p fixed.Vec) *path.Walk {
	g.walk.Begin(g.Grid, p)
	return g.walk
}

// withinWalk reports whether it is at most limit on foot from the open point a to b.
func (g surface) withinWalk(a, b fixed.Vec, limit fixed.Num) bool {
	g.walk.BeginToward(g.Grid, a, b, 0)
	_, ok := g.walk.To(b, limit)
	return ok
}

func (g surface) connected(a, b fixed.Cell) bool { return g.Region(a) == g.Region(b) }

// canStand reports whether e can get to p, units aside.
func (w *World) canStand(e *Entity, p fixed.Vec) bool {
	if !onGround(w.kind(e)) {
		return p == w.onMap(p)
	}
	return w.under(e).connected(p.Cell(), e.Pos.Cell())
}

// stepOut returns from+step if the way there is nearly straight. Otherwise it
// returns the most alike place that is about as far from the open point from.
func (g surface) stepOut(from, step fixed.Vec) fixed.Vec {
	const lengthWeight = 4 // going far enough matters more than going the right way
	want, length, walk := from.Add(step), step.Len(), g.walkFrom(from)
	if _, ok := walk.To(want, length+fixed.One); ok {
		return want
	}
	best, bestCost := from, far
	for c, walked := range walk.Cells(length + fixed.One) {
		if cost := c.Centre().Dist(want) + lengthWeight*(walked-length).Abs(); cost < bestCost {
			best, bestCost = c.Centre(), cost
		}
	}
	return best
}

// closestTo returns the cell that is nearest to p, of those a short walk from the start of walk.
func closestTo(walk *path.Walk, p fixed.Vec) (best fixed.Cell) {
	least := far.Sq()
	for c := range walk.Cells(shortWalk) {
		if distSq := c.Centre().DistSq(p); distSq < least {
			best, least = c, distSq
		}
	}
	return best
}

// bank returns where a unit at from should go in place of a goal that it cannot
// reach. That is nearest, the closest cell that it can reach, unless that lies
// the long way round and another is nearly as close, as on the two banks of a river.
func (g surface) bank(from, goal fixed.Vec, nearest fixed.Cell) fixed.Cell {
	miss := nearest.Centre().Dist(goal)
	if miss > nearMiss || g.Clear(from, nearest.Centre()) {
		return nearest
	}
	g.walk.BeginToward(g.Grid, from, goal, miss+bankSlack)
	first, _, ok := g.walk.First(longWalk, func(c fixed.Cell) bool { return c.Centre().Within(goal, miss+bankSlack) })
	if !ok {
		return nearest
	}
	walk := g.walkFrom(first.Centre())
	if _, ok := walk.To(nearest.Centre(), shortWalk); ok {
		return nearest
	}
	return closestTo(walk, goal)
}

// adjoins reports whether no ledge parts a building's site from the cell c beside it.
func (g surface) adjoins(site fixed.Rect, c fixed.Cell) bool { return g.terrain.Joins(site.Min, c) }

// doorstep returns the open cell beside site that suits, and is nearest to p in a straight line.
func (g surface) doorstep(site fixed.Rect, p fixed.Vec, suits func(fixed.Cell) bool) (best fixed.Cell, ok bool) {
	for c := range site.Grow(1).Cells {
		if g.Open(c) && (!ok || c.Centre().DistSq(p) < best.Centre().DistSq(p)) && g.adjoins(site, c) && suits(c) {
			best, ok = c, true
		}
	}
	return best, ok
}

// wayIn returns the cell beside site that is nearest on foot to the open point from, and how far it is, if that is within limit.
func (g surface) wayIn(site fixed.Rect, from fixed.Vec, limit fixed.Num) (fixed.Cell, fixed.Num, bool) {
	door, ok := g.doorstep(site, from, func(c fixed.Cell) bool { return g.connected(c, from.Cell()) })
	if line := from.Dist(door.Centre()); !ok || line > limit || g.Clear(from, door.Centre()) {
		return door, line, ok && line <= limit
	}
	beside := site.Grow(1)
	g.walk.BeginToward(g.Grid, from, site.Centre(), beside.Min.Centre().Dist(site.Centre()))
	return g.walk.First(limit, func(c fixed.Cell) bool { return beside.Has(c) && g.adjoins(site, c) })
}

// doorNear returns the cell beside site that is nearest to p, of those that are just round the building from the cell side.
func (g surface) doorNear(site fixed.Rect, side fixed.Cell, p fixed.Vec) fixed.Cell {
	walk := g.walkFrom(side.Centre())
	door, _ := g.doorstep(site, p, func(c fixed.Cell) bool {
		_, near := walk.To(c.Centre(), shortWalk)
		return near
	})
	return door
}

// touching is how close to a building a unit on any of the cells beside it can get.
const touching = fixed.One * 9 / 10

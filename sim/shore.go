package sim

import (
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// This file says where a unit and a carrier can touch, when they do not get about in the same way.

const (
	// gangwayLength is the widest gap between a carrier and a unit that gets in or out.
	gangwayLength = fixed.One
	// gangwaySteps is into how many parts that gap is cut to look for a wall. Each is less than a cell.
	gangwaySteps = 4
	// berthPeriod is the ticks between a carrier's checks that its berth is still free.
	berthPeriod = 8
)

// gangway reports whether a unit of kind k at p could step into a carrier, or out of it to there.
func (w *World) gangway(carrier *Entity, k *rules.Kind, p fixed.Vec) bool {
	kind := w.kind(carrier)
	switch {
	case isBuilding(kind):
		return w.inZone(w.contactZone(carrier), carrier.Pos, p)
	case !p.Within(carrier.Pos, kind.Radius+k.Radius+gangwayLength):
		return false
	case !onGround(kind):
		return true
	}
	for step := range fixed.Num(gangwaySteps) {
		c := p.Add(carrier.Pos.Sub(p).Mul(step * fixed.One / gangwaySteps)).Cell()
		if !w.surfaceOf(k).Open(c) && !w.surfaceOf(kind).Open(c) {
			return false
		}
	}
	return w.terrain.Joins(p.Cell(), carrier.Pos.Cell())
}

// shoreOf returns the cell beside a carrier's berth from which one can walk over g to inland. If
// inland is itself blocked, any ground will do that is no pocket. A bridge is no shore.
func (w *World) shoreOf(carrier *Entity, berth fixed.Cell, g surface, inland fixed.Cell) (fixed.Cell, bool) {
	for _, side := range [...]fixed.Cell{{Y: -1}, {X: -1}, {X: 1}, {Y: 1}} {
		c := berth.Add(side)
		if g.Open(c) && !w.under(carrier).Open(c) && w.terrain.Joins(berth, c) && (g.connected(c, inland) || !g.Open(inland) && !g.Pocket(c)) {
			return c, true
		}
	}
	return berth, false
}

// berthed reports whether a carrier lies in the cell of its berth.
func berthed(e *Entity) bool { return e.Pos.Within(e.chore.anchor, fixed.Half) }

// putIn takes a carrier to the free berth that is nearest to a point, of those with a shore that leads
// to inland. It keeps the berth in its chore's anchor, and reports whether it is there, and whether there is any.
func (w *World) putIn(e *Entity, near fixed.Vec, g surface, inland fixed.Cell) (there, possible bool) {
	own, berth := w.under(e), &e.chore.anchor
	serves := func(c fixed.Cell) bool {
		_, ok := w.shoreOf(e, c, g, inland)
		return ok && own.connected(c, e.Pos.Cell())
	}
	free := func(c fixed.Cell) bool { return serves(c) && (!w.affords(placing) || !w.taken(e, c.Centre())) }
	if *berth == (fixed.Vec{}) || !serves(berth.Cell()) || e.drive.moving() && w.due(e, berthPeriod) && !free(berth.Cell()) {
		if !w.mayWalk() {
			return false, true
		}
		c, ok := own.NearestFunc(near.Cell(), e.Pos.Cell(), free)
		if !ok {
			c, ok = own.NearestFunc(near.Cell(), e.Pos.Cell(), serves)
		}
		if !ok {
			return false, false
		}
		*berth = c.Centre()
	}
	if there = w.goTo(e, *berth, fixed.Vec{}); there && !berthed(e) {
		// It has been crowded out. Friends will make way in the end, and enemies will not.
		possible, *berth = e.drive.setbacks == 0, fixed.Vec{}
		if serves(e.Pos.Cell()) {
			possible, *berth = true, e.Pos.Cell().Centre()
		}
		e.drive.park()
		return false, possible
	}
	return there, true
}

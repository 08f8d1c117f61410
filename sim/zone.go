package sim

import (
	"ironstep/sim/fixed"
	"ironstep/sim/internal/path"
	"ironstep/sim/rules"
)

// zone is the ground round a goal from which a unit can do its job: fire, see,
// capture or guard. A unit drives to the nearest part of it on foot, and not to
// the goal. The zero zone is the goal alone.
type zone struct {
	half   fixed.Vec `temp:"1"` // from the centre of a building to its corner; zero round a point
	inner  fixed.Num `temp:"2"` // the least distance from that box
	radius fixed.Num `temp:"3"` // the most
	loose  flag      `temp:"4"` // in a crowd, a place short of it will do
	bonus  fixed.Num `temp:"5"` // added to the radius on high ground, if the goal lies low
	line   line      `temp:"6"`
	upland flag      `temp:"7"` // only ground from which high ground is seen will do
}

// is reports whether two zones are equal. In wasm, == on so large a struct compares it a byte at a time.
func (z *zone) is(other zone) bool {
	return z.radius == other.radius && z.half == other.half && z.inner == other.inner && z.loose == other.loose &&
		z.bonus == other.bonus && z.line == other.line && z.upland == other.upland
}

// line says what can come between a place and the goal of a zone.
type line int32

const (
	overhead line = iota // nothing
	direct               // a cliff, if both lie on one level
	touch                // the step between two levels
	byCells              // nothing, but distance is measured from the centre of the place's cell, as sight is
)

// zoneRound returns the ground within radius of an entity.
func (w *World) zoneRound(e *Entity, radius fixed.Num) zone {
	return zone{half: w.halfOf(w.kind(e), e.Pos), radius: radius}
}

// contactZone is zoneRound for a unit that must walk right up to the entity, and cannot over a ledge.
func (w *World) contactZone(e *Entity) zone {
	z := w.zoneRound(e, touching)
	z.line = touch
	return z
}

// beside reports whether e touches a building.
func (w *World) beside(e, building *Entity) bool {
	return w.inZone(w.contactZone(building), building.Pos, e.Pos)
}

// sightZone returns the ground from which a unit of kind k sees a cell, in whose centre the goal lies.
func (w *World) sightZone(k *rules.Kind, c fixed.Cell) zone {
	return zone{radius: fixed.Int(k.Sight), line: byCells, upland: flagOf(w.terrain.Level(c) == rules.High && !k.SeesUp())}
}

// mark returns the point from which the distance of p is measured.
func (z zone) mark(goal, p fixed.Vec) fixed.Vec { return p.Clamp(goal.Sub(z.half), goal.Add(z.half)) }

// inZone reports whether p lies in the zone round a goal on the map.
func (w *World) inZone(z zone, goal, p fixed.Vec) bool {
	if z.line == byCells {
		p = p.Cell().Centre()
	}
	distSq := p.DistSq(z.mark(goal, p))
	if distSq < z.inner.Sq() || distSq > (z.radius+z.bonus).Sq() {
		return false
	}
	if w.featureless() {
		return true
	}
	here, there := w.terrain.Level(p.Cell()), w.terrain.Level(goal.Cell())
	switch {
	case distSq > z.radius.Sq() && here <= there, z.upland.on() && !w.terrain.Upland(p.Cell()):
		return false
	case z.line == touch:
		return w.terrain.Joins(p.Cell(), goal.Cell())
	case z.line == direct && here == there:
		// A point on a building's very edge may lie in the cell next to it.
		return !w.covered(here, w.onMap(p), w.onMap(z.mark(goal, p).Toward(goal, fixed.One/64)))
	}
	return true
}

// cellInZone is inZone for a cell that a search has come to. It counts any line of fire that it follows as the search's work.
func (w *World) cellInZone(z zone, goal fixed.Vec, c fixed.Cell) bool {
	before := w.spent[scanning]
	in := w.inZone(z, goal, c.Centre())
	w.effort.Spend(int32(w.spent[scanning] - before))
	w.spent[scanning] = before
	return in
}

func (z zone) tooClose(goal, p fixed.Vec) bool { return p.DistSq(z.mark(goal, p)) < z.inner.Sq() }

// span returns how far from the goal the zone extends.
func (z zone) span() fixed.Num { return z.radius + z.bonus + z.half.Len() }

// edge returns a distance just inside the zone's radius, which leaves the goal room to shift.
func (z zone) edge() fixed.Num { return z.radius - (z.radius-z.inner)/8 }

// arc returns a good distance from the goal for a group to stand at.
func (z zone) arc() fixed.Num { return z.edge() + min(z.half.X, z.half.Y) }

// entry returns the point a little inside the zone that lies straight toward the goal from p, or straight away from it.
func (z zone) entry(goal, p fixed.Vec) fixed.Vec {
	mark, dist := z.mark(goal, p), z.edge()
	if z.tooClose(goal, p) {
		dist = z.inner + min((z.radius-z.inner)/2, fixed.One)
	}
	return mark.Add(p.Sub(mark).Angle().Vec(dist))
}

// straightInto returns a place in the zone that a ground unit at from can drive straight to.
func (w *World) straightInto(g surface, z zone, goal, from fixed.Vec) (fixed.Vec, bool) {
	if w.inZone(z, goal, from) {
		return from, true
	}
	entry := z.entry(goal, from)
	if !g.Clear(from, entry) {
		return from, false
	}
	entry = g.Nudge(entry, path.MaxClearance)
	return entry, w.inZone(z, goal, entry)
}

// walkInto returns the place in the zone that is nearest on foot to the open point from, if that is within limit.
func (w *World) walkInto(g surface, z zone, goal, from fixed.Vec, limit fixed.Num) (fixed.Vec, bool) {
	w.walk.BeginToward(g.Grid, from, goal, z.span())
	c, _, ok := w.walk.First(limit, func(c fixed.Cell) bool { return w.cellInZone(z, goal, c) })
	return c.Centre(), ok
}

// touches reports whether any cell of the zone is connected to from. It spares a long walk that could only fail.
func (w *World) touches(g surface, z zone, goal fixed.Vec, from fixed.Cell) bool {
	lo, hi := w.index.box(goal, z.span())
	w.effort.Spend((hi.X - lo.X + 1) * (hi.Y - lo.Y + 1))
	for c := range (fixed.Rect{Min: lo, Max: hi.Add(fixed.Cell{X: 1, Y: 1})}).Cells {
		if g.connected(c, from) && w.cellInZone(z, goal, c) {
			return true
		}
	}
	return false
}

// endInZone sets where the drive of the ground unit e into its zone ends.
func (w *World) endInZone(e *Entity) {
	g := w.under(e)
	d := &e.drive
	tooClose := d.zone.tooClose(d.goal, e.Pos)
	if !tooClose && g.Clear(e.Pos, d.goal) {
		// Its task stops it in time, and a goal that flees is followed without a halt.
		d.end, d.cutOff = g.Nudge(d.goal, clearance(w.kind(e))), 0
		return
	}
	end, ok := w.straightInto(g, d.zone, d.goal, e.Pos)
	if !ok && w.touches(g, d.zone, d.goal, e.Pos.Cell()) {
		end, ok = w.walkInto(g, d.zone, d.goal, e.Pos, longWalk)
	}
	switch {
	case ok:
		d.end, d.cutOff = end, 0
	case tooClose:
		d.end, d.cutOff = e.Pos, flagOf(true)
	default:
		d.end = w.reachable(e, d.goal)
		d.cutOff = flagOf(d.end.Cell() != d.goal.Cell() || d.zone.inner > 0)
	}
}

// endInAir returns where the drive of an aircraft ends: over its goal, unless it is too close to that.
func (w *World) endInAir(e *Entity) fixed.Vec {
	z, goal := e.drive.zone, e.drive.goal
	if !z.tooClose(goal, e.Pos) {
		return goal
	}
	if back := z.entry(goal, e.Pos); back == w.onMap(back) {
		return back
	}
	return w.terrain.Bounds().Centre()
}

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
}

// zoneRound returns the ground within radius of an entity.
func (w *World) zoneRound(e *Entity, radius fixed.Num) zone {
	return zone{half: w.kind(e).Size.Corner().Mul(fixed.Half), radius: radius}
}

// weaponZone returns the ground from which weapon reaches a point.
func weaponZone(weapon *rules.Weapon) zone { return zone{inner: weapon.MinRange, radius: weapon.Range} }

// firingZone returns the ground from which one kind hits another. With no weapon for that, it is the zero zone.
func firingZone(k, target *rules.Kind) (z zone) {
	if weapon := k.WeaponAgainst(target.Armour); weapon != nil {
		z = weaponZone(weapon)
		z.half = target.Size.Corner().Mul(fixed.Half)
	}
	return z
}

// sightZone returns the ground from which a unit of kind k sees the cell in whose centre the goal lies.
func sightZone(k *rules.Kind) zone { return zone{radius: max(fixed.Int(k.Sight), touching)} }

// mark returns the point from which the distance of p is measured.
func (z zone) mark(goal, p fixed.Vec) fixed.Vec { return p.Clamp(goal.Sub(z.half), goal.Add(z.half)) }

func (z zone) has(goal, p fixed.Vec) bool {
	distSq := p.DistSq(z.mark(goal, p))
	return distSq >= z.inner.Sq() && distSq <= z.radius.Sq()
}

func (z zone) tooClose(goal, p fixed.Vec) bool { return p.DistSq(z.mark(goal, p)) < z.inner.Sq() }

// span returns how far from the goal the zone extends.
func (z zone) span() fixed.Num { return z.radius + z.half.Len() }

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
func (w *World) straightInto(z zone, goal, from fixed.Vec) (fixed.Vec, bool) {
	if z.has(goal, from) {
		return from, true
	}
	entry := z.entry(goal, from)
	if !w.grid.Clear(from, entry) {
		return from, false
	}
	entry = w.grid.Nudge(entry, path.MaxClearance)
	return entry, z.has(goal, entry)
}

// walkInto returns the place in the zone that is nearest on foot to the open point from, if that is within limit.
func (w *World) walkInto(z zone, goal, from fixed.Vec, limit fixed.Num) (fixed.Vec, bool) {
	w.walk.BeginToward(w.grid, from, goal, z.span())
	c, _, ok := w.walk.First(limit, func(c fixed.Cell) bool { return z.has(goal, c.Centre()) })
	return c.Centre(), ok
}

// touches reports whether any cell of the zone is connected to from. It spares a long walk that could only fail.
func (w *World) touches(z zone, goal fixed.Vec, from fixed.Cell) bool {
	lo, hi := w.index.box(goal, z.span())
	w.grid.Spend((hi.X - lo.X + 1) * (hi.Y - lo.Y + 1))
	for c := range (fixed.Rect{Min: lo, Max: hi.Add(fixed.Cell{X: 1, Y: 1})}).Cells {
		if z.has(goal, c.Centre()) && w.connected(c, from) {
			return true
		}
	}
	return false
}

// endInZone sets where the drive of the ground unit e into its zone ends.
func (w *World) endInZone(e *Entity) {
	d := &e.drive
	tooClose := d.zone.tooClose(d.goal, e.Pos)
	if !tooClose && w.grid.Clear(e.Pos, d.goal) {
		// Its task stops it in time, and a goal that flees is followed without a halt.
		d.end, d.cutOff = w.grid.Nudge(d.goal, clearance(w.kind(e))), 0
		return
	}
	end, ok := w.straightInto(d.zone, d.goal, e.Pos)
	if !ok && w.touches(d.zone, d.goal, e.Pos.Cell()) {
		end, ok = w.walkInto(d.zone, d.goal, e.Pos, longWalk)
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

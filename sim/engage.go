package sim

import (
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

const (
	// blockedTicks is how long an attacker stalls before it looks for another place to fire from.
	blockedTicks = 6
	// postsTried is how many places it tries on each of two arcs round its target.
	postsTried = 20
	// breakOffTicks is how long a unit that has given up a chase starts no other.
	breakOffTicks = 4 * second
)

// skirmish lets e fight what it meets within s, or else what bars its way, and reports whether it is doing so.
func (w *World) skirmish(e *Entity, k *rules.Kind, s scope) bool {
	target := w.chooseTarget(e, k, s)
	if target == nil && w.breach(e, k) {
		return true
	}
	if e.aimAt(target); target == nil {
		return false
	}
	s = w.widen(s, e, target)
	// The way was short when it chose the target, but a detour may have made it long.
	if d := &e.drive; !w.engage(e, k, target.Pos, w.zoneToHit(e, k, target), s) || d.corner != 0 && w.routes.Length(e.Pos, d.corner) > 2*s.walkTo(target) {
		w.breakOff(e)
	}
	return true
}

func (w *World) breakOff(e *Entity) {
	e.aimAt(nil)
	e.chore.until = w.Tick() + breakOffTicks
	e.drive.park()
}

// engage brings e into the zone from which it can fire at a target, whose centre is at. It reports false if it cannot get there.
func (w *World) engage(e *Entity, k *rules.Kind, at fixed.Vec, z zone, s scope) bool {
	d, c, inRange := &e.drive, &e.chore, w.inZone(z, at, e.Pos)
	if c.post != (fixed.Vec{}) {
		post := at.Add(c.post)
		done := inRange && (k.TurretTurn == 0 || d.stall > blockedTicks || d.corner != 0 || e.Pos.Within(post, fixed.Half))
		// A post moves with its target, and so can come to lie behind a cliff.
		astray := !w.canStand(e, post) || !w.featureless() && !w.inZone(z, at, post) || d.zone.is(zone{}) && w.routes.Length(e.Pos, d.corner) > shortWalk
		if !done && !astray && !w.approach(e, post, zone{}) {
			return true
		}
		c.post = fixed.Vec{}
		d.park()
	}
	if inRange {
		d.park()
		return true
	}
	// Friends may be in its way, or keep nudging it off a place at the very edge of its range.
	if d.stall >= blockedTicks && w.due(e, scanPeriod) || d.mode == arrived && d.goal == at && !d.cutOff.on() {
		c.post = w.findPost(e, k, at, z, s)
	}
	return w.enter(e, at, z)
}

// findPost returns a free place to fire from that is a short walk away, relative to at, or zero.
// It looks on two arcs at the edge of the range, and where the ground is awkward, anywhere in the zone.
func (w *World) findPost(e *Entity, k *rules.Kind, at fixed.Vec, z zone, s scope) fixed.Vec {
	g := w.under(e)
	if !w.mayWalk() || !w.affords(placing) {
		return fixed.Vec{}
	}
	walk := g.walkFrom(e.Pos)
	free := func(spot fixed.Vec) bool {
		return spot.Within(s.anchor, s.reach) && w.canStand(e, spot) && !w.taken(e, spot)
	}
	handy := func(spot fixed.Vec) bool {
		if !onGround(k) || g.Clear(e.Pos, spot) {
			return true
		}
		_, ok := walk.To(spot, shortWalk)
		return ok
	}
	if !z.tooClose(at, e.Pos) {
		for post := range arcPosts(e, k, at, z) {
			if w.inZone(z, at, at.Add(post)) && free(at.Add(post)) && handy(at.Add(post)) {
				return post
			}
		}
	}
	if !onGround(k) || e.drive.end.Cell() == e.drive.goal.Cell() {
		return fixed.Vec{}
	}
	if c, _, ok := walk.First(shortWalk, func(c fixed.Cell) bool { return w.cellInZone(z, at, c) && free(c.Centre()) }); ok {
		return c.Centre().Sub(at)
	}
	return fixed.Vec{}
}

// arcPosts yields places along the edge of a zone, to each side of e in turn, and then a row closer in. They are relative to at.
func arcPosts(e *Entity, k *rules.Kind, at fixed.Vec, z zone) func(yield func(fixed.Vec) bool) {
	return func(yield func(fixed.Vec) bool) {
		spacing, bearing := 2*k.Radius+elbowRoom, e.Pos.Sub(at).Angle()
		for _, radius := range [2]fixed.Num{z.arc(), max(z.arc()-spacing, z.inner+elbowRoom)} {
			step := arcOf(spacing, radius)
			if e.ID&1 == 0 {
				step = -step
			}
			for n := fixed.Angle(1); n <= postsTried; n++ {
				if !yield((bearing + step*(n/2)*(1-n%2*2)).Vec(radius)) {
					return
				}
			}
		}
	}
}

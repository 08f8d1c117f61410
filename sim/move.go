package sim

import (
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// motion is a body's part in one tick's movement.
type motion struct {
	role    role
	eager   bool // looking for a fight, so it waits behind friends who have one
	stall   rules.Tick
	reach   fixed.Num // the range of its first weapon, or 0
	heading fixed.Vec // of length One, while it drives
	push    fixed.Vec
	// barriers are the last two standing enemies that it was found to touch, by their place from 1.
	barriers [2]uint16
}

func (b *body) flies() bool { return b.layer == layer(rules.Air) }

// role decides who gives way to whom.
type role uint8

const (
	absent   role = iota // a building, a landed aircraft, or dead
	resting              // makes way for friends
	anchored             // stands its ground
	fighting             // stands its ground, and has a target
	mover
)

// climbRate is how far an aircraft rises or sinks in a tick.
const climbRate = fixed.One / 10

// move takes every unit's step. Each is first steered alone, then pushed by its
// neighbours as they all would stand, and last kept out of the terrain.
func (w *World) move() {
	bodies := w.index.bodies
	for i := range bodies {
		w.prepare(&w.entities[i], &bodies[i])
	}
	w.collide()
	for i := range bodies {
		e, b := &w.entities[i], &bodies[i]
		if b.role == absent {
			continue
		}
		if limit := pushLimit(w.kind(e), b); !b.push.Within(fixed.Vec{}, limit) {
			b.push = b.push.Resized(limit)
		}
		switch to := b.pos.Add(b.push); {
		case to == e.Pos:
		case b.flies():
			e.Pos = w.onMap(to)
		default:
			e.Pos = w.slide(e, b, to.Sub(e.Pos))
		}
	}
}

// slide returns where a step takes a ground unit: along any wall in its way, and
// round but never further into a standing enemy, however hard its friends push.
func (w *World) slide(e *Entity, b *body, step fixed.Vec) fixed.Vec {
	g := w.under(e)
	room := clearance(w.kind(e))
	to := g.Slide(e.Pos, step, room)
	barrier := w.pressedBy(b, e.Pos, to)
	if barrier == nil {
		return to
	}
	across := barrier.pos.Sub(e.Pos).Right().Resized(fixed.One)
	to = g.Slide(e.Pos, across.Mul(fixed.Num(step.Dot(across)/int64(fixed.One))), room)
	if w.pressedBy(b, e.Pos, to) != nil {
		return e.Pos
	}
	return to
}

// pressedBy returns the barrier into which b would sink by going from one point to another, or nil.
func (w *World) pressedBy(b *body, from, to fixed.Vec) *body {
	for _, i := range b.barriers {
		if i == 0 {
			break
		}
		barrier := &w.index.bodies[i-1]
		// A unit that drives alone is pushed out to where it just touches, give or take rounding.
		contact := (b.radius + barrier.radius) * 15 / 16
		if distSq := to.DistSq(barrier.pos); distSq < contact.Sq() && distSq < from.DistSq(barrier.pos) {
			return barrier
		}
	}
	return nil
}

// pushLimit returns the furthest that others move a unit in a tick. It is enough to stop a mover.
func pushLimit(k *rules.Kind, b *body) fixed.Num {
	if b.role == mover {
		return k.Speed * 3 / 2
	}
	return fixed.One / 6
}

func (w *World) prepare(e *Entity, b *body) {
	k := w.kind(e)
	if k.Class == rules.Building || e.HP <= 0 {
		return
	}
	if b.flies() {
		if e.berth.landed.on() {
			e.Altitude = max(e.Altitude-climbRate, 0)
			return
		}
		if hovers(e) {
			e.Altitude = max(e.Altitude-climbRate, min(e.Altitude, hoverAltitude))
		} else {
			e.Altitude = min(e.Altitude+climbRate, CruiseAltitude)
		}
	}
	if b.pos, b.role = e.Pos, resting; len(k.Weapons) > 0 {
		b.reach = k.Weapons[0].Range
	}
	switch verb := e.Task.Verb; {
	case e.drive.moving():
		b.eager = verb != Move && len(k.Weapons) > 0 && e.chore.post == fixed.Vec{}
		step, heading := w.steer(e, k)
		if d := &e.drive; b.eager && d.stall >= blockedTicks && d.queuedAt > 0 && w.Tick()-d.queuedAt < 2*second {
			// Waiting in line behind a fight is no jam. It only leans on those in front.
			d.stall, step = blockedTicks, step.Mul(fixed.One/4)
		}
		b.pos, b.heading, b.stall = e.Pos.Add(step), heading, e.drive.stall
		if e.drive.moving() {
			b.role = mover
		} else if e.Target != 0 {
			b.role = fighting // so that those behind do not push it off its place as it gets there
		}
	case verb == Hold || w.entrenched(e) || verb == ForceFire || e.chore.phase == digging || e.chore.phase == unloading || e.chore.phase == mending:
		b.role = anchored
	case e.Target != 0:
		b.role = fighting
	}
}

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
	heading fixed.Vec // of length One, while it drives
	push    fixed.Vec
}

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
		case b.air:
			e.Pos = w.onMap(to)
		default:
			e.Pos = w.grid.Slide(e.Pos, to.Sub(e.Pos), clearance(w.kind(e)))
		}
	}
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
	if b.air {
		if e.chore.phase == landed {
			e.Altitude = max(e.Altitude-climbRate, 0)
			return
		}
		e.Altitude = min(e.Altitude+climbRate, CruiseAltitude)
	}
	b.pos, b.role = e.Pos, resting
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
		}
	case verb == Hold || verb == ForceFire || e.chore.phase == digging || e.chore.phase == unloading:
		b.role = anchored
	case e.Target != 0:
		b.role = fighting
	}
}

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

const (
	maxPush   = fixed.One / 5  // the furthest that others move a unit in a tick
	climbRate = fixed.One / 10 // of an aircraft, a tick
)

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
		if !b.push.Within(fixed.Vec{}, maxPush) {
			b.push = b.push.Resized(maxPush)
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
		step, heading := w.steer(e, k)
		b.pos, b.heading, b.stall = e.Pos.Add(step), heading, e.drive.stall
		b.eager = verb != Move && len(k.Weapons) > 0 && e.chore.post == fixed.Vec{}
		if e.drive.moving() {
			b.role = mover
		}
	case verb == Hold || e.chore.phase == digging || e.chore.phase == unloading:
		b.role = anchored
	case e.Target != 0 || verb == ForceFire:
		b.role = fighting
	}
}

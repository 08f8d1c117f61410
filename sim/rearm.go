package sim

import (
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// berth is an aircraft's stay at an airfield. It is no part of a task, so no order disturbs a reload.
type berth struct {
	airfield ID         `temp:"1"`
	landed   flag       `temp:"2"`
	reloaded rules.Tick `temp:"3"` // how long it has been reloading, over all its landings since it ran out
}

func outOfAmmo(e *Entity, k *rules.Kind) bool { return k.Ammo > 0 && e.Load == 0 }

// sortie runs an aircraft whose ammunition is limited. With none left it rearms before it goes on with a task
// that could need some. With no airfield either, it does what it can of the task.
func (w *World) sortie(e *Entity, k *rules.Kind) {
	b := &e.berth
	airfield := w.Entity(b.airfield)
	if !w.isAirfield(e.Owner, airfield) {
		airfield, b.airfield, b.landed = nil, 0, 0
	}
	if b.landed.on() && e.Load == 0 && !airfield.frozen() {
		if b.reloaded++; b.reloaded >= k.RearmTicks {
			e.Load, b.reloaded = k.Ammo, 0
		}
	}
	verb := e.Task.Verb
	if e.Load == 0 && w.holdings[e.Owner].rearms && verb != Move && verb != Scatter && verb != Stop && !w.firedOnce(e) {
		w.rearm(e, airfield)
		return
	}
	w.work(e, k)
	if e.drive.moving() || e.Load > 0 && (e.Target != 0 || e.Task.Verb != NoVerb) {
		b.airfield, b.landed = 0, 0
	}
}

// rearm lands e at its airfield, or finds it one.
func (w *World) rearm(e, airfield *Entity) {
	if e.aimAt(nil); e.Task.Verb == Attack {
		if target := w.track(e); target != nil && w.spared(e, target) {
			w.finish(e)
		}
	}
	switch {
	case e.berth.landed.on():
	case airfield == nil:
		e.drive.park()
		if w.lookups < maxLookups {
			w.lookups++
			e.berth.airfield = w.nearestAirfield(e)
		}
	case w.goTo(e, w.padOf(e, airfield), fixed.Vec{}):
		e.berth.landed = flagOf(true)
		e.drive.park()
	}
	if e.Task.Verb == NoVerb {
		e.Task.To = e.Pos
	}
}

// padOf returns where e lands. Pads lie in a ring, and the golden angle spreads any run of ids evenly round it.
func (w *World) padOf(e, airfield *Entity) fixed.Vec {
	const goldenAngle = 25033
	return airfield.Pos.Add(fixed.Angle(e.ID * goldenAngle).Vec(fixed.Int(w.kind(airfield).Size.X) * 3 / 10))
}

// runDry ends a task that needs a shot, for an aircraft that has none and nowhere to rearm.
func (w *World) runDry(e *Entity) {
	if e.chore.fired.on() {
		w.finish(e)
	} else {
		w.giveUp(e, NoAmmo)
	}
}

func (w *World) isAirfield(owner Seat, e *Entity) bool {
	return e != nil && e.HP > 0 && e.Owner == owner && w.kind(e).Rearms && w.risen(e)
}

func (w *World) nearestAirfield(e *Entity) ID {
	var best *Entity
	for i := range w.entities {
		if other := &w.entities[i]; w.isAirfield(e.Owner, other) && (best == nil || e.Pos.DistSq(other.Pos) < e.Pos.DistSq(best.Pos)) {
			best = other
		}
	}
	if best == nil {
		return 0
	}
	return best.ID
}

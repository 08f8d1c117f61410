package sim

import (
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

const (
	// leash is how far a defensive unit goes from its place to fight.
	leash = 5 * fixed.One
	// escortGap is how close a guard keeps to its ward.
	escortGap = 2 * fixed.One
)

// standBy is what a unit does with no task: defend its place, or look for ore.
func (w *World) standBy(e *Entity, k *rules.Kind) {
	if k.Capacity > 0 && !e.halted.on() && w.Tick() >= e.chore.until {
		w.lookForWork(e, k)
		return
	}
	reach := leash
	if e.Stance == Aggressive {
		reach = far
	}
	switch {
	case w.skirmish(e, k, e.Task.To, reach):
		e.chore.phase = strayed
	case e.chore.phase == landed:
	case e.chore.phase != strayed || e.Stance == Aggressive || e.Pos.Within(e.Task.To, fixed.Half) || w.march(e, k):
		e.chore.phase, e.Task.To = starting, e.Pos
		e.drive.park()
	}
}

func (w *World) guard(e *Entity, k *rules.Kind) {
	ward := w.Entity(e.Task.Target)
	if e.Task.Target != 0 {
		if ward == nil || ward == e || !w.allied(e.Owner, ward.Owner) {
			w.finish(e)
			return
		}
		e.Task.To = ward.Pos
	}
	switch {
	case w.skirmish(e, k, e.Task.To, leash):
	case ward == nil:
		if w.march(e, k) && len(w.queueOf(e)) > 0 {
			w.finish(e)
		}
	case w.near(e.Pos, ward, escortGap) || !ward.drive.moving() && w.near(e.Pos, ward, 2*escortGap) && !e.drive.moving() ||
		w.near(e.Pos, ward, 2*escortGap) && w.taken(e, e.Pos.Toward(ward.Pos, 2*k.Radius)):
		e.drive.park()
	default:
		w.pursue(e, w.nearestPoint(ward, e.Pos))
	}
}

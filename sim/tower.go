package sim

import "ironstep/sim/rules"

// runTower aims an armed building: at the first target that it was given, or
// else at one of its own choosing. All of a building's orders wait in the task
// queue, since its own task is its rally point.
func (w *World) runTower(e *Entity, k *rules.Kind) {
	if len(k.Weapons) == 0 {
		return
	}
	queue := w.queueOf(e)
	for i := range queue {
		order := &queue[i].task
		target := w.Entity(order.Target)
		lost := target == nil || w.spared(e, target) || w.cloaked(target) || w.due(e, trackPeriod) && !w.watches(e, target)
		if !lost && w.inRange(e, k, target) {
			order.To = target.Pos
			e.aimAt(target)
			return
		}
		if !lost && isBuilding(w.kind(target)) {
			w.complain(e, Attack, Unreachable)
		} else if !lost && i == len(queue)-1 {
			break // it may yet come into range, and no other order is kept waiting
		}
		if order.Verb = NoVerb; e.Target == order.Target {
			e.aimAt(nil)
		}
	}
	w.lookOut(e, k)
}

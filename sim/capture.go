package sim

import "ironstep/sim/rules"

func (w *World) capturable(by Seat, target *Entity) bool {
	return target != nil && w.kind(target).Capturable && !w.allied(by, target.Owner)
}

// capture walks to a building, and takes it at the cost of the unit. A bridge it rebuilds.
func (w *World) capture(e *Entity, k *rules.Kind) {
	target := w.Entity(e.Task.Target)
	switch {
	case target != nil && w.allied(e.Owner, target.Owner):
		w.finish(e)
	case target != nil && w.kind(target).Bridge:
		w.mendBridge(e, target)
	case !w.capturable(e.Owner, target):
		// It learns that there is nothing to take only when it can see the place.
		if w.seesPlace(e, e.Task.To) || w.approach(e, e.Task.To.Cell().Centre(), w.sightZone(k, e.Task.To.Cell())) {
			w.giveUp(e, BadTarget)
		}
	case w.beside(e, target):
		w.seize(e, target)
	case !w.enter(e, target.Pos, w.contactZone(target)):
		w.giveUp(e, Unreachable)
	}
}

func (w *World) seize(e, target *Entity) {
	captured := about(Captured, target)
	captured.Seat, captured.Amount = e.Owner, int32(target.Owner)
	w.emit(captured)
	w.handOver(target, e.Owner)
	w.vanish(e)
}

package sim

func (w *World) capturable(by Seat, target *Entity) bool {
	return target != nil && w.kind(target).Capturable && !w.allied(by, target.Owner)
}

// capture walks to a building, and takes it at the cost of the unit.
func (w *World) capture(e *Entity) {
	target := w.Entity(e.Task.Target)
	if !w.capturable(e.Owner, target) {
		// It learns that the building has gone only when it can see the place.
		if w.inSight(e, w.kind(e).Footprint(e.Task.To)) || w.goTo(e, e.Task.To, e.Task.hub) {
			w.finish(e)
		}
		return
	}
	if !w.near(e.Pos, target, touching) {
		if !e.drive.moving() || w.due(e, 32) {
			door, ok := w.wayIn(e, target, e.Pos)
			if !ok {
				door = target.Pos.Cell()
			}
			if w.goTo(e, door.Centre(), e.Task.hub) {
				w.finish(e)
			}
		}
		return
	}
	captured := about(Captured, target)
	captured.Seat, captured.Amount = e.Owner, int32(target.Owner)
	w.emit(captured)
	target.Owner, target.Stance, target.repairing = e.Owner, Defensive, 0
	w.begin(target, Task{To: target.Pos})
	e.HP = 0
}

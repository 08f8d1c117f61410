package sim

import (
	"slices"

	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// A depot mends one vehicle at a time, which is the partner of its chore. The others wait round it,
// and are served in the order in which they came.

// lineGap is how far from a depot its line waits.
const lineGap = 3 * fixed.One

func (w *World) isDepot(owner Seat, e *Entity) bool {
	return e != nil && e.Owner == owner && w.kind(e).MendsVehicles > 0
}

// keepDamaged narrows w.members to those that need mending, and reports whether any are left.
func (w *World) keepDamaged() bool {
	w.members = slices.DeleteFunc(w.members, func(m member) bool { return m.HP == m.kind.HP })
	return len(w.members) > 0
}

// patient returns the vehicle that a depot is mending or has called, or nil.
func (w *World) patient(depot *Entity) *Entity {
	if e := w.Entity(depot.chore.partner); e != nil && e.Task.Verb == Mend && e.Task.Target == depot.ID && e.chore.phase != starting {
		return e
	}
	return nil
}

// visitDepot takes e to the depot of its task, through the line, and out of the way once it is whole.
func (w *World) visitDepot(e *Entity, k *rules.Kind) {
	depot := w.Entity(e.Task.Target)
	w.fireOnTheMove(e, k)
	switch {
	case !w.isDepot(e.Owner, depot):
		w.giveUp(e, BadTarget)
	case e.HP == k.HP && (w.hasNext(e) || !onGround(k) || !w.beside(e, depot) || !w.mayWalk()):
		w.finish(e)
	case e.HP == k.HP:
		w.begin(e, Task{Verb: Move, To: w.under(e).stepOut(e.Pos, e.Pos.Sub(depot.Pos).Resized(lineGap+fixed.One))})
	case e.chore.phase == starting:
		z := w.zoneRound(depot, lineGap)
		z.loose = flagOf(true)
		if w.near(e.Pos, depot, lineGap) || w.approach(e, depot.Pos, z) {
			e.chore.enter(inLine, w.Tick())
			w.joinLine(e, depot)
		}
	case w.patient(depot) != e:
		e.chore.phase = inLine
		w.joinLine(e, depot)
	case w.beside(e, depot):
		e.chore.phase = mending
		e.drive.park()
	case w.enter(e, depot.Pos, w.contactZone(depot)):
		e.chore.phase = called
	default:
		w.giveUp(e, Unreachable)
	}
}

// joinLine has e wait, and takes the next turn unless another has waited longer. Who
// has it still when all have acted is called.
func (w *World) joinLine(e, depot *Entity) {
	next := w.patient(depot)
	if next == nil || next.frozen() || next.chore.phase == inLine && e.chore.since < next.chore.since {
		depot.chore.partner = e.ID
	} else {
		e.drive.park()
	}
}

// mendVehicle gives the vehicle at a depot a second's worth of repair, if its owner can pay.
func (w *World) mendVehicle(depot *Entity) {
	if e := w.patient(depot); e != nil && e.chore.phase == mending && !e.frozen() && w.beside(e, depot) && w.repair(e, w.kind(depot).MendsVehicles) {
		e.mendedAt = w.Tick()
	}
}

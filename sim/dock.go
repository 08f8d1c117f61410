package sim

import (
	"math"

	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// queueDistance is how far from a dock harvesters wait for their turn.
const queueDistance = 3 * fixed.One

func (w *World) isDock(owner Seat, e *Entity) bool {
	return e != nil && e.HP > 0 && e.Owner == owner && w.kind(e).Unload > 0
}

// chooseDock sends a harvester to the dock that it was told to use, or else to
// the one where it will be done soonest, and reports whether it can reach any.
func (w *World) chooseDock(e *Entity, k *rules.Kind) bool {
	var best *Entity
	bestTicks := int64(math.MaxInt64)
	for i := range w.entities {
		dock := &w.entities[i]
		if !w.isDock(e.Owner, dock) {
			continue
		}
		if _, ok := w.wayIn(e, dock, e.Pos); !ok {
			continue
		}
		turn := int64(k.Capacity/w.kind(dock).Unload) + int64(second)
		ticks := 2*int64(e.Pos.Dist(dock.Pos)/k.Speed) + turn
		switch {
		case dock.ID == e.Task.Target:
			ticks = 0
		case dock.ID == e.chore.partner:
			ticks += 30 * int64(second) // it is only here if that dock failed it
		case ticks < bestTicks:
			ticks += turn * w.boundFor(dock) / 2
		}
		if ticks < bestTicks {
			best, bestTicks = dock, ticks
		}
	}
	e.Task.Target = 0
	if best == nil {
		return false
	}
	// After a failure it tries a side of the dock at random.
	from := e.Pos
	if best.ID == e.chore.partner {
		from = best.Pos.Add(w.random().InDisc(fixed.Int(3)))
	}
	door, _ := w.wayIn(e, best, from)
	e.chore = chore{partner: best.ID, post: door.Centre().Sub(best.Pos)}
	e.chore.enter(toDock, w.Tick())
	return true
}

// boundFor counts the harvesters that are on their way to a dock, or at it.
func (w *World) boundFor(dock *Entity) (count int64) {
	for i := range w.entities {
		if c := &w.entities[i].chore; c.partner == dock.ID && c.phase >= toDock && c.phase <= unloading {
			count++
		}
	}
	return count
}

// deliver takes a harvester to its dock, through the queue there, and unloads it.
func (w *World) deliver(e *Entity) {
	c := &e.chore
	dock := w.Entity(c.partner)
	if !w.isDock(e.Owner, dock) {
		c.phase = starting
		return
	}
	switch c.phase {
	case queueing:
		w.admit(dock)
	case unloading:
		w.unload(e, dock)
	default:
		door := dock.Pos.Add(c.post)
		there := w.goTo(e, door, fixed.Vec{})
		switch {
		case c.phase == toDock && e.drive.corner == 0 && e.drive.need == nothing && e.Pos.Within(door, queueDistance):
			c.enter(queueing, w.Tick())
			if w.admit(dock); c.phase == queueing {
				e.drive.park()
			}
		case c.phase == docking && w.near(e.Pos, dock, touching):
			c.enter(unloading, w.Tick())
			e.drive.park()
		case there || e.drive.stall > stuckTicks:
			c.phase = starting
		}
	}
}

// admit gives a free dock to the harvester that has waited longest.
func (w *World) admit(dock *Entity) {
	holder := w.Entity(dock.chore.partner)
	if !w.risen(dock) || holder != nil && holder.chore.partner == dock.ID && (holder.chore.phase == docking || holder.chore.phase == unloading) {
		return
	}
	var first *Entity
	for i := range w.entities {
		e := &w.entities[i]
		if c := &e.chore; e.HP > 0 && c.phase == queueing && c.partner == dock.ID && (first == nil || c.since < first.chore.since) {
			first = e
		}
	}
	first.chore.enter(docking, w.Tick())
	dock.chore.partner = first.ID
}

func (w *World) unload(e, dock *Entity) {
	amount := min(w.kind(dock).Unload, rules.Credits(e.Load))
	w.players[e.Owner].earn(amount)
	e.Load -= int32(amount)
	e.chore.unloaded += amount
	if e.Load > 0 {
		return
	}
	delivered := about(Delivered, dock)
	delivered.Amount = int32(e.chore.unloaded)
	w.emit(delivered)
	e.chore = chore{}
	if len(w.queueOf(e)) > 0 {
		w.finish(e)
	}
}

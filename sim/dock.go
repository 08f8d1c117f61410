package sim

import (
	"math"
	"slices"

	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

const (
	// queueDistance is how far from a dock harvesters wait for their turn.
	queueDistance = 3 * fixed.One
	// maxDockChoices is how many of the nearest docks a harvester compares on foot.
	maxDockChoices = 12
	// failedDockTicks counts against a dock that a harvester could not get to, so that it tries another.
	failedDockTicks = 30 * second
)

func (w *World) isDock(owner Seat, e *Entity) bool {
	return e != nil && e.HP > 0 && e.Owner == owner && w.kind(e).Unload > 0
}

// dockChoice is a dock that a harvester considers.
type dockChoice struct {
	dock  *Entity
	bound int64 // the harvesters that are on their way to it, or at it
}

// nearDocks fills a list, up to its capacity, with docks that e can reach: the
// one that it was told to use, and then the nearest in a straight line.
func (w *World) nearDocks(e *Entity, list []dockChoice) []dockChoice {
	order := func(dock *Entity) int64 {
		if dock.ID == e.Task.Target {
			return -1
		}
		return dock.Pos.DistSq(e.Pos)
	}
	for i := range w.entities {
		dock := &w.entities[i]
		if !w.isDock(e.Owner, dock) {
			continue
		}
		at := len(list)
		for at > 0 && order(dock) < order(list[at-1].dock) {
			at--
		}
		if at == cap(list) {
			continue
		}
		if _, ok := w.under(e).doorstep(w.footprint(dock), e.Pos, func(c fixed.Cell) bool { return w.canStand(e, c.Centre()) }); ok {
			list = list[:min(len(list)+1, cap(list))]
			copy(list[at+1:], list[at:])
			list[at] = dockChoice{dock: dock}
		}
	}
	for i := range w.entities {
		if c := &w.entities[i].chore; c.phase >= toDock && c.phase <= unloading {
			if at := slices.IndexFunc(list, func(d dockChoice) bool { return d.dock.ID == c.partner }); at >= 0 {
				list[at].bound++
			}
		}
	}
	return list
}

// chooseDock sends a harvester to the dock that it was told to use, or else to
// the one where it will be done soonest, and reports whether it can reach any.
func (w *World) chooseDock(e *Entity, k *rules.Kind) bool {
	g := w.under(e)
	var choices [maxDockChoices]dockChoice
	var best *Entity
	var door fixed.Cell
	bestTicks := int64(math.MaxInt32)
	for _, choice := range w.nearDocks(e, choices[:0]) {
		dock := choice.dock
		turn := int64(k.Capacity/w.kind(dock).Unload) + int64(second)
		wait := turn + turn*choice.bound/2
		if dock.ID == e.chore.partner {
			wait += int64(failedDockTicks) // it is only here if that dock failed it
		}
		if wait >= bestTicks {
			continue
		}
		// It drives there and back, so only a dock within this can be better than the best.
		limit := fixed.Num(min((bestTicks-wait)*int64(k.Speed)/2, int64(longWalk)))
		if cell, dist, ok := g.wayIn(w.footprint(dock), e.Pos, limit); ok {
			best, door, bestTicks = dock, cell, wait+2*int64(dist/k.Speed)
		}
		if best != nil && best.ID == e.Task.Target {
			break
		}
	}
	if told := w.Entity(e.Task.Target); told != best && w.isDock(e.Owner, told) && !w.hiddenRuin(e.Owner) {
		w.complain(e, Harvest, Unreachable)
	}
	e.Task.Target = 0
	if best == nil {
		return false
	}
	if best.ID == e.chore.partner {
		door = g.doorNear(w.footprint(best), door, best.Pos.Add(w.random().InDisc(queueDistance))) // any side but the same, with luck
	}
	e.chore = chore{partner: best.ID, post: door.Centre().Sub(best.Pos)}
	e.chore.enter(toDock, w.Tick())
	return true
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
		w.admit(e, dock)
	case unloading:
		if !dock.frozen() {
			w.unload(e, dock)
		}
	default:
		door := dock.Pos.Add(c.post)
		there := w.goTo(e, door, fixed.Vec{})
		switch {
		case c.phase == toDock && e.drive.corner == 0 && e.drive.need == nothing && e.Pos.Within(door, queueDistance):
			c.enter(queueing, w.Tick())
			if w.admit(e, dock); c.phase == queueing {
				e.drive.park()
			}
		case c.phase == docking && w.beside(e, dock):
			c.enter(unloading, w.Tick())
			e.drive.park()
		case there || e.drive.stall > stuckTicks:
			w.tryAgain(e)
		}
	}
}

// admit gives a free dock to the harvester that has waited longest, or beyond the tick's budget to the
// one that asks.
func (w *World) admit(asker, dock *Entity) {
	holder := w.Entity(dock.chore.partner)
	if !w.risen(dock) || holder != nil && holder.chore.partner == dock.ID && (holder.chore.phase == docking || holder.chore.phase == unloading) {
		return
	}
	first := asker
	if w.affords(sweeping) {
		first = w.firstInLine(dock)
	}
	first.chore.enter(docking, w.Tick())
	dock.chore.partner = first.ID
}

func (w *World) firstInLine(dock *Entity) (first *Entity) {
	w.spend(sweeping, len(w.entities))
	for i := range w.entities {
		e := &w.entities[i]
		if c := &e.chore; e.HP > 0 && c.phase == queueing && c.partner == dock.ID && (first == nil || c.since < first.chore.since) {
			first = e
		}
	}
	return first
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
	if w.hasNext(e) {
		w.finish(e)
	}
}

package sim

import (
	"math"

	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

const (
	// harvesterBreak is how long a harvester stays where it was sent, before it goes back to work.
	harvesterBreak = 10 * second
	// harvesterNap is how long one with nothing to do waits between looks.
	harvesterNap = 3 * second
	// stuckTicks is how long one stalls before it tries another cell or dock.
	stuckTicks = 3 * second
	// maxOreLookups bounds the searches for ore and docks in one tick. The rest wait their turn.
	maxOreLookups = 16
)

// lookForWork sets an idle harvester going, if there is anything to fetch or deliver.
func (w *World) lookForWork(e *Entity, k *rules.Kind) {
	if w.oreLookups < maxOreLookups {
		w.begin(e, Task{Verb: Harvest, To: e.Pos})
		w.harvest(e, k)
	}
}

// harvest runs a harvester's round. Task.To follows the place where it last dug.
func (w *World) harvest(e *Entity, k *rules.Kind) {
	switch c := &e.chore; {
	case k.Capacity == 0:
		w.finish(e)
	case (c.phase == toOre || c.phase == digging) && c.ore != 0:
		w.dig(e, k, &w.ore[c.ore-1])
	case c.phase >= toDock && c.phase <= unloading:
		w.deliver(e)
	case w.oreLookups < maxOreLookups:
		w.oreLookups++
		w.nextErrand(e, k)
	}
}

// nextErrand sends a harvester to dig or to unload. With neither to do, it goes idle for a while.
func (w *World) nextErrand(e *Entity, k *rules.Kind) {
	e.drive.park()
	ore := -1
	if e.Load < int32(k.Capacity) && e.Task.Target == 0 {
		ore = w.findOre(e)
	}
	// A good half load is not worth carrying to another field.
	worthMore := ore >= 0 && (e.Load < int32(k.Capacity)/2 || e.Pos.Within(w.ore[ore].Cell.Centre(), fixed.Int(10)))
	switch {
	case !worthMore && (e.Load > 0 || e.Task.Target != 0) && w.chooseDock(e, k):
	case ore >= 0:
		w.ore[ore].digger, e.chore.ore, e.Task.To = e.ID, int32(ore+1), w.ore[ore].Cell.Centre()
		e.chore.enter(toOre, w.Tick())
	default:
		if w.finish(e); e.Task.Verb == NoVerb {
			e.chore.until = w.Tick() + harvesterNap
		}
	}
}

// findOre returns the best place in the ore table for e to dig at, or -1. It
// shuns cells that others have claimed, and scraps that are not right beside it.
func (w *World) findOre(e *Entity) int {
	best, bestCost := -1, fixed.Num(math.MaxInt32)
	region, scraps := w.grid.Region(e.Pos.Cell()), w.rules.Economy.OrePerCell/5
	for i := range w.ore {
		o := &w.ore[i]
		centre := o.Cell.Centre()
		if o.Amount == 0 || !centre.Within(e.Task.To, min(bestCost/2, far)) || w.grid.Region(o.Cell) != region {
			continue
		}
		cost := 2*centre.Dist(e.Task.To) + centre.Dist(e.Pos)
		if o.Amount < scraps && !centre.Within(e.Pos, fixed.Int(2)) {
			cost += far
		}
		if digger := w.Entity(o.digger); digger != nil && int(digger.chore.ore) == i+1 {
			cost += fixed.Int(60) // its own last claim too: it is only here if that cell failed it
		}
		if cost < bestCost {
			best, bestCost = i, cost
		}
	}
	return best
}

func (w *World) dig(e *Entity, k *rules.Kind, o *OreCell) {
	c := &e.chore
	worth := int32(1)
	if w.terrain.At(o.Cell) == rules.RichOre {
		worth = 2
	}
	switch {
	case o.Amount == 0 || e.Load >= int32(k.Capacity):
		c.phase, c.ore = starting, 0
	case c.phase == digging:
		dug := min(k.Dig, o.Amount, (int32(k.Capacity)-e.Load+worth-1)/worth)
		o.Amount -= dug
		e.Load = min(e.Load+dug*worth, int32(k.Capacity))
	default:
		there := w.goTo(e, o.Cell.Centre(), fixed.Vec{})
		if e.Pos.Within(o.Cell.Centre(), fixed.Half) || (there || e.drive.stall > second/2) && e.Pos.Within(o.Cell.Centre(), fixed.One*3/2) {
			c.enter(digging, w.Tick())
			e.drive.park()
		} else if there || e.drive.stall > stuckTicks {
			c.phase = starting
		}
	}
}

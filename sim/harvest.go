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
	// topUpWalk is how far a harvester with half a load goes for more.
	topUpWalk = 10 * fixed.One
	// claimedCost counts against a cell that another harvester has claimed, as if it were 20 cells further off.
	claimedCost = 60 * fixed.One
)

// takeBreak keeps a harvester where it is for a while.
func (w *World) takeBreak(e *Entity) {
	if w.kind(e).Capacity > 0 {
		e.chore.until = w.Tick() + harvesterBreak
	}
}

// lookForWork sets an idle harvester going, if there is anything to fetch or deliver.
func (w *World) lookForWork(e *Entity, k *rules.Kind) {
	if w.lookups < maxLookups {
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
	case w.lookups < maxLookups:
		before := w.effort.Work()
		w.nextErrand(e, k)
		w.lookups += 1 + (w.effort.Work()-before)/lookupWork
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
	worthMore := ore >= 0 && (e.Load < int32(k.Capacity)/2 || w.under(e).withinWalk(e.Pos, w.ore[ore].Cell.Centre(), topUpWalk))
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
	if !w.canStand(e, e.Task.To) {
		if w.terrain.At(e.Task.To.Cell()).IsOre() && !w.hiddenRuin(e.Owner) {
			w.complain(e, Harvest, Unreachable)
		}
		e.Task.To = w.reachable(e, e.Task.To)
	}
	// The best by straight line is mostly the best on foot, and once it is measured few others can beat it.
	line := func(p fixed.Vec, _ fixed.Num) (fixed.Num, bool) { return p.Dist(e.Task.To), true }
	guess := w.cheapestOre(e, -1, math.MaxInt64, line)
	if guess < 0 {
		return -1
	}
	walk := w.under(e).walkFrom(e.Task.To)
	dist, _ := walk.To(w.ore[guess].Cell.Centre(), longWalk)
	return w.cheapestOre(e, guess, 2*int64(dist)+w.oreSurcharge(e, guess), walk.To)
}

// cheapestOre returns the place in the ore table that costs e least, which may be the best so far.
// measure tells how far a point is from where e last dug, if that is within a limit.
func (w *World) cheapestOre(e *Entity, best int, bestCost int64, measure func(fixed.Vec, fixed.Num) (fixed.Num, bool)) int {
	for i := range w.ore {
		centre := w.ore[i].Cell.Centre()
		if w.ore[i].Amount == 0 || !centre.Within(e.Task.To, fixed.Num(min(bestCost/2, int64(far)))) || !w.canStand(e, centre) {
			continue
		}
		surcharge := w.oreSurcharge(e, i)
		if dist, ok := measure(centre, fixed.Num(min((bestCost-surcharge)/2, int64(longWalk)))); ok && 2*int64(dist)+surcharge < bestCost {
			best, bestCost = i, 2*int64(dist)+surcharge
		}
	}
	return best
}

// oreSurcharge returns what counts against a place in the ore table, besides twice its distance from where e last dug.
func (w *World) oreSurcharge(e *Entity, i int) int64 {
	o := &w.ore[i]
	cost := o.Cell.Centre().Dist(e.Pos)
	if o.Amount < w.rules.Economy.OrePerCell/5 && cost > 2*fixed.One {
		cost += far
	}
	if digger := w.Entity(o.digger); digger != nil && int(digger.chore.ore) == i+1 {
		cost += claimedCost // its own last claim too: it is only here if that cell failed it
	}
	return int64(cost)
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
		if e.Pos.Within(o.Cell.Centre(), fixed.Half) || (there || e.drive.stall > second/2) && w.inZone(zone{radius: fixed.One * 3 / 2, line: touch}, o.Cell.Centre(), e.Pos) {
			c.enter(digging, w.Tick())
			e.drive.park()
		} else if there || e.drive.stall > stuckTicks {
			w.tryAgain(e)
		}
	}
}

// tryAgain has a harvester that is stuck choose another cell or dock. If enemies
// bar the way there, and it has another order waiting, it goes on to that.
func (w *World) tryAgain(e *Entity) {
	if d := &e.drive; d.setbacks > 0 && !e.Pos.Within(d.end, fixed.One*3/2) && w.hasNext(e) {
		w.giveUp(e, Unreachable)
		return
	}
	e.chore.phase = starting
}

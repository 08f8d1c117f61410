package sim

import (
	"ironstep/sim/fixed"
	"ironstep/sim/internal/path"
	"ironstep/sim/rules"
)

// A unit whose order is to fight, and which has no way round what the enemy has
// put in its way, destroys that obstacle. The route planner names it.

// breaksThrough reports whether e would now fire at an obstacle. It never does to get at a target of its own choosing.
func (w *World) breaksThrough(e *Entity) bool {
	return len(w.kind(e).Weapons) > 0 && e.chore.obstacle == 0 && w.Tick() >= e.chore.until &&
		(e.Target == 0 || e.Target == e.Task.Target) && fightsItsWay(e)
}

func fightsItsWay(e *Entity) bool {
	switch e.Task.Verb {
	case Attack, ForceFire:
		return true
	case AttackMove, Patrol, Guard:
		return e.Stance != HoldFire
	}
	return false
}

// breakable reports whether e may and can destroy other to get past it.
func (w *World) breakable(e, other *Entity) bool {
	return other.HP > 0 && w.hostile(e.Owner, other.Owner) && !other.drive.moving() && !w.cloaked(other) &&
		!w.prizeOf(e, other) && w.kind(e).WeaponFor(w.kind(other)) != nil
}

// wantsBreach reports whether e's drive, whose end is known, calls for a search for an obstacle.
func (w *World) wantsBreach(e *Entity) bool {
	return e.drive.cutOff.on() && !e.drive.sealed.on() && w.breaksThrough(e)
}

// planBreach looks for the enemy building that cuts e off, and reports whether
// it found one. Those that wait to go the same way share the answer.
func (w *World) planBreach(e *Entity) bool {
	g := w.under(e)
	hub, z, goal := e.drive.hub, e.drive.zone, e.drive.goal
	if z == (zone{}) {
		// A goal on blocked ground is never reached, and stands for the open cell beside it.
		beside, _ := g.Nearest(goal.Cell(), path.NoRegion, e.Pos.Cell())
		if g.connected(beside, e.Pos.Cell()) || !g.Open(goal.Cell()) && e.drive.end.Within(goal, beside.Centre().Dist(goal)+bankSlack) {
			return false
		}
		z, goal = zone{radius: fixed.Half}, beside.Centre()
	}
	obstacle, asked := w.findObstacle(e, z, goal), e.drive.zone
	w.effort.Spend(int32(len(w.pending)))
	spent := w.effort.Work() + planWork
	for _, i := range w.pending {
		mate := &w.entities[i]
		d := &mate.drive
		if mate != e && (d.need != newRoute || d.hub != hub || d.zone != asked || !w.breaksThrough(mate) || w.effort.Work() > spent) {
			continue
		}
		switch {
		case obstacle == nil && (mate == e || mate.Kind == e.Kind && g.connected(mate.Pos.Cell(), e.Pos.Cell())):
			d.sealed = flagOf(true)
		case obstacle != nil && (mate == e || w.breakable(mate, obstacle) && !w.canStand(mate, d.goal) && w.together(e, mate)):
			mate.chore.obstacle = obstacle.ID
			d.park()
		}
	}
	return obstacle != nil
}

// inWayOf reports whether other is a building that closes cells to e.
func (w *World) inWayOf(e, other *Entity) bool {
	k := w.kind(other)
	return isBuilding(k) && !k.Bridge && bars(k, w.kind(e).Locomotor)
}

// findObstacle returns the first building on the easiest way through the enemy's into a zone, or nil.
func (w *World) findObstacle(e *Entity, z zone, goal fixed.Vec) *Entity {
	w.walk.BeginToward(w.under(e).Grid, e.Pos, goal, z.span())
	w.effort.Spend(int32(len(w.entities)))
	weakened := false
	for i := range w.entities {
		if other := &w.entities[i]; w.inWayOf(e, other) && other.ID != e.Task.Target && w.breakable(e, other) {
			w.walk.Weaken(w.footprint(other))
			weakened = true
		}
	}
	if !weakened {
		return nil
	}
	cell, ok := w.walk.Breach(func(c fixed.Cell) bool { return w.cellInZone(z, goal, c) })
	for i := 0; ok && i < len(w.entities); i++ {
		if other := &w.entities[i]; w.inWayOf(e, other) && w.footprint(other).Has(cell) {
			return other
		}
	}
	return nil
}

// breach has e destroy its obstacle, and reports whether it has one.
func (w *World) breach(e *Entity, k *rules.Kind) bool {
	c := &e.chore
	obstacle := w.Entity(c.obstacle)
	if obstacle == nil || !fightsItsWay(e) || !w.breakable(e, obstacle) {
		c.obstacle = 0
		return false
	}
	cell := w.footprint(obstacle).Nearest(obstacle.Pos.Cell())
	if e.Target != obstacle.ID && !w.inSight(e, obstacle) && !w.approach(e, cell.Centre(), w.sightZone(k, cell)) {
		e.aimAt(nil)
		return true
	}
	if e.aimAt(obstacle); !w.engage(e, k, obstacle.Pos, w.zoneToHit(e, k, obstacle), anywhere(e)) {
		c.obstacle = 0
		w.breakOff(e)
	}
	return true
}

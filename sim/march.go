package sim

import (
	"ironstep/sim/fixed"
	"ironstep/sim/internal/path"
	"ironstep/sim/rules"
)

const (
	// lookAhead is the distance from which a unit checks that its place is free.
	lookAhead = 8 * fixed.One
	// freeSpotRings is how far out it looks for another, in places.
	freeSpotRings = 12
	// roamReach is how far a unit that fights its way somewhere goes off that way after an enemy.
	roamReach = 10 * fixed.One
	// scatterStep is how far a unit scatters, and scatterWobble how far from straight outward, for each cell.
	scatterStep, scatterWobble = 3 * fixed.One, fixed.One * 3 / 4
)

// march takes e to its task's place, or a free one close by, and reports whether it is there.
func (w *World) march(e *Entity, k *rules.Kind) bool {
	d := &e.drive
	if w.goTo(e, e.Task.To, e.Task.hub) {
		return true
	}
	if !w.due(e, 4) || d.need != nothing || d.corner != 0 || !e.Pos.Within(d.end, lookAhead) {
		return false
	}
	switch next := w.next(e); {
	case next == Deploy:
		return false // the building will move off whoever has taken the place
	case (next == Move || next == AttackMove) && e.Pos.Within(d.end, fixed.One):
		return true // a waypoint need only be passed
	}
	if w.affords(placing) && w.taken(e, d.end) {
		spot, ok := w.freeSpot(e, k, d.end)
		if !ok {
			return e.Pos.Within(d.end, lookAhead/2)
		}
		e.Task.To, e.Task.hub = spot, fixed.Vec{}
	}
	return false
}

// freeSpot returns a place near p where e would overlap no standing unit.
func (w *World) freeSpot(e *Entity, k *rules.Kind, p fixed.Vec) (best fixed.Vec, ok bool) {
	g := w.under(e)
	cost := func(spot fixed.Vec) fixed.Num { return 2*spot.Dist(p) + spot.Dist(e.Pos) }
	for ring := int32(1); ring <= freeSpotRings && !ok; ring++ {
		for c := range path.Ring(fixed.Cell{}, ring) {
			w.spend(placing, 1)
			spot := p.Add(c.Corner().Mul(2*k.Radius + elbowRoom))
			if w.canStand(e, spot) && (!ok || cost(spot) < cost(best)) && !w.taken(e, spot) &&
				(!onGround(k) || g.Clear(p, spot) || g.Clear(e.Pos, spot)) {
				best, ok = spot, true
			}
		}
	}
	return best, ok
}

// fireOnTheMove lets a turret fire on the way, unless that would cost a cloak, the cover of smoke or the only bomb.
func (w *World) fireOnTheMove(e *Entity, k *rules.Kind) {
	if k.TurretTurn > 0 && w.cloakOf(e, k).RevealTicks == 0 && k.Ammo == 0 {
		w.lookOut(e, k)
	} else {
		e.aimAt(nil)
	}
}

// arrive ends a march, and tells the owner if enemies have kept e well short of its place.
func (w *World) arrive(e *Entity) {
	if d := &e.drive; d.setbacks > 0 && e.Pos.Within(d.heldAt, 2*fixed.One) && !e.Pos.Within(d.end, 2*fixed.One) {
		w.complain(e, e.Task.Verb, Unreachable)
	}
	w.finish(e)
}

func (w *World) moveTo(e *Entity, k *rules.Kind) {
	if w.fireOnTheMove(e, k); w.march(e, k) {
		w.arrive(e)
	}
}

// skirmishOnTheWay is skirmish for a unit that is bound for its task's place. It keeps
// within roamReach of where it left its way, so that no bait can lead it off step by step.
func (w *World) skirmishOnTheWay(e *Entity, k *rules.Kind, least priority) bool {
	c := &e.chore
	// It is on its way again once it has gained on its goal, or has marched for long enough to be back.
	if c.anchor == (fixed.Vec{}) || e.Pos.DistSq(e.Task.To) < c.anchor.DistSq(e.Task.To) ||
		w.Tick()-c.since > rules.Tick(2*roamReach/k.Speed) {
		c.anchor = e.Pos
	}
	fights := w.skirmish(e, k, scope{anchor: c.anchor, reach: roamReach, least: least})
	switch {
	case e.Target != 0 && e.Target != c.obstacle:
		c.since = w.Tick()
	case c.anchor == e.Pos:
		c.anchor = fixed.Vec{}
	}
	return fights
}

func (w *World) attackMove(e *Entity, k *rules.Kind) {
	if !w.skirmishOnTheWay(e, k, futile) && w.march(e, k) {
		w.arrive(e)
	}
}

func (w *World) patrol(e *Entity, k *rules.Kind) {
	if w.skirmishOnTheWay(e, k, futile) || !w.march(e, k) {
		return
	}
	if w.hasNext(e) {
		w.finish(e)
		return
	}
	e.Task.To, e.Task.From, e.Task.hub = e.Task.From, e.Task.To, fixed.Vec{}
	e.chore.anchor = fixed.Vec{}
}

// scatter turns into a short move away from the group's centre, which the task holds in From.
func (w *World) scatter(e *Entity, k *rules.Kind) {
	if !w.mayWalk() {
		return
	}
	step := e.Pos.Sub(e.Task.From).Resized(fixed.One).Add(w.random().InDisc(scatterWobble)).Resized(scatterStep)
	to := e.Pos.Add(step)
	switch {
	case onGround(k):
		to = w.under(e).stepOut(e.Pos, step)
	case !e.Pos.Within(w.onMap(to), scatterStep/2):
		to = w.onMap(to)
	default:
		to = w.onMap(e.Pos.Sub(step)) // the map's edge leaves it no room that way
	}
	e.Task = Task{Verb: Move, To: to}
}

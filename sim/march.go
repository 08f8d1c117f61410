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
	if len(w.queueOf(e)) > 0 && e.Task.Verb != Patrol {
		return e.Pos.Within(d.end, fixed.One) // a waypoint need only be passed
	}
	if w.taken(e, d.end) {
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
	cost := func(spot fixed.Vec) fixed.Num { return 2*spot.Dist(p) + spot.Dist(e.Pos) }
	for ring := int32(1); ring <= freeSpotRings && !ok; ring++ {
		for c := range path.Ring(fixed.Cell{}, ring) {
			spot := p.Add(c.Corner().Mul(2*k.Radius + elbowRoom))
			if w.canStand(e, spot) && (!ok || cost(spot) < cost(best)) && !w.taken(e, spot) &&
				(!onGround(k) || w.grid.Clear(p, spot) || w.grid.Clear(e.Pos, spot)) {
				best, ok = spot, true
			}
		}
	}
	return best, ok
}

// canStand reports whether e can get to p, units aside.
func (w *World) canStand(e *Entity, p fixed.Vec) bool {
	if !onGround(w.kind(e)) {
		return p == w.onMap(p)
	}
	return w.grid.Region(p.Cell()) == w.grid.Region(e.Pos.Cell())
}

func (w *World) moveTo(e *Entity, k *rules.Kind) {
	// Turrets fire on the way, unless that would cost a cloak or the only bomb.
	if k.TurretTurn > 0 && k.Cloak.RevealTicks == 0 && k.Ammo == 0 {
		w.lookOut(e, k)
	}
	if w.march(e, k) {
		w.finish(e)
	}
}

func (w *World) attackMove(e *Entity, k *rules.Kind) {
	if w.skirmish(e, k, e.Pos, far) {
		return
	}
	if d := &e.drive; d.mode != parked && d.cutOff() && d.goal == e.Task.To && e.Stance != HoldFire && e.Pos.Within(d.end, lookAhead) {
		if wall := w.wallInTheWay(e, k); wall != nil {
			e.Target = wall.ID
			return
		}
	}
	if w.march(e, k) {
		w.finish(e)
	}
}

func (w *World) patrol(e *Entity, k *rules.Kind) {
	if w.skirmish(e, k, e.Pos, far) || !w.march(e, k) {
		return
	}
	if len(w.queueOf(e)) > 0 {
		w.finish(e)
		return
	}
	e.Task.To, e.Task.From, e.Task.hub = e.Task.From, e.Task.To, fixed.Vec{}
}

// scatter turns into a short move away from the group's centre, which the task holds in From.
func (w *World) scatter(e *Entity) {
	away := e.Pos.Sub(e.Task.From).Resized(fixed.One).Add(w.random().InDisc(fixed.One * 3 / 4))
	e.Task = Task{Verb: Move, To: w.onMap(e.Pos.Add(away.Resized(fixed.Int(3))))}
}

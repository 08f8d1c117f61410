package sim

import (
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// rearm takes an aircraft that is out of ammunition to an airfield and reloads
// it, and reports whether that keeps it busy. A plain move comes first.
func (w *World) rearm(e *Entity, k *rules.Kind) bool {
	c := &e.chore
	if k.Ammo == 0 {
		return false
	}
	if c.phase == landed && (!w.isAirfield(e.Owner, w.Entity(c.partner)) || e.Load > 0 && e.Task.Verb != NoVerb) {
		c.phase = starting
	}
	if e.Load > 0 || e.Task.Verb == Move {
		return false
	}
	e.Target = 0
	if c.phase == landed {
		if w.Tick()-c.since >= k.RearmTicks {
			e.Load = k.Ammo
		}
		return true
	}
	if e.Task.Verb == Attack && w.Entity(e.Task.Target) == nil {
		w.finish(e)
		return true
	}
	airfield := w.Entity(c.partner)
	if !w.isAirfield(e.Owner, airfield) {
		e.drive.park()
		if w.due(e, 8) {
			c.partner = w.nearestAirfield(e)
		}
		return true
	}
	// Pads lie in a ring, and the golden angle spreads any run of ids evenly round it.
	pad := airfield.Pos.Add(fixed.Angle(e.ID * 25033).Vec(fixed.Int(w.kind(airfield).Size.X) * 3 / 10))
	if w.goTo(e, pad, fixed.Vec{}) {
		c.enter(landed, w.Tick())
		e.drive.park()
		if e.Task.Verb == NoVerb {
			e.Task.To = e.Pos
		}
	}
	return true
}

func (w *World) isAirfield(owner Seat, e *Entity) bool {
	return e != nil && e.HP > 0 && e.Owner == owner && w.kind(e).Rearms && w.risen(e)
}

func (w *World) nearestAirfield(e *Entity) ID {
	var best *Entity
	for i := range w.entities {
		if other := &w.entities[i]; w.isAirfield(e.Owner, other) && (best == nil || e.Pos.DistSq(other.Pos) < e.Pos.DistSq(best.Pos)) {
			best = other
		}
	}
	if best == nil {
		return 0
	}
	return best.ID
}

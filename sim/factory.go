package sim

import (
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// rollOut is how far a new unit drives from its door when there is no rally point.
const rollOut = 5 * fixed.Half

func (w *World) setRally(o *Order) Refusal {
	if !w.keep(MakesUnits) {
		return NoUnits
	}
	for _, m := range w.members {
		m.Task = Task{Verb: Rally, To: o.To}
		for queue := range m.kind.Products {
			w.players[o.Seat].Queue(queue).primary = m.ID
		}
	}
	return Accepted
}

// MakesUnits reports whether a building of kind k produces units, and so takes a rally point.
func MakesUnits(k *rules.Kind) bool {
	return k.Makes[rules.InfantryQueue] || k.Makes[rules.VehicleQueue] || k.Makes[rules.AircraftQueue] || k.Produces(rules.ShipQueue)
}

// release lets a finished unit out of the producer that its order named, or
// else the primary one, or else any that has a way out.
func (w *World) release(j *Job, q *Queue, k *rules.Kind) {
	leaves := func(producer *Entity) bool {
		return producer != nil && producer.HP > 0 && producer.Owner == j.Seat && w.kind(producer).Produces(k.MadeIn()) &&
			w.risen(producer) && !producer.frozen() && w.train(k, producer)
	}
	out := leaves(w.Entity(j.producer)) || leaves(w.Entity(q.primary))
	for i := 0; !out && i < len(w.entities); i++ {
		out = leaves(&w.entities[i])
	}
	if !out {
		w.stall(j.Seat, q, k.Index, ExitBlocked)
		return
	}
	w.takeItem(j)
	if q.Repeats() {
		w.addJob(Job{Seat: j.Seat, Kind: j.Kind, Count: 1, producer: j.producer})
	}
}

// train makes a unit at a building's door, or on another side if the door is
// sealed, and reports whether there was a way out.
func (w *World) train(k *rules.Kind, producer *Entity) bool {
	if w.population() >= MaxEntities {
		return false
	}
	site, rally := w.footprint(producer), producer.Task
	pos, ok := producer.Pos, true
	if onGround(k) {
		pos, ok = w.surfaceOf(k).exit(site, rally, k.IsShip())
	}
	if !ok {
		return false
	}
	outward := fixed.QuarterTurn
	if onGround(k) {
		outward = pos.Sub(w.nearestPoint(producer, pos)).Angle()
	}
	e := w.spawn(k, producer.Owner, pos)
	e.Facing, e.Aim, e.Altitude = outward, outward, 0
	switch {
	case k.Capacity > 0 && rally.Verb == Rally && w.terrain.At(rally.To.Cell()).IsOre():
		w.begin(e, Task{Verb: Harvest, To: rally.To})
	case k.Capacity > 0 && len(w.ore) > 0:
		w.begin(e, Task{Verb: Harvest, To: pos})
	case rally.Verb == Rally:
		w.begin(e, Task{Verb: Move, To: rally.To})
	case onGround(k):
		w.begin(e, Task{Verb: Move, To: w.surfaceOf(k).stepOut(pos, outward.Vec(rollOut))})
	default:
		w.begin(e, Task{Verb: Move, To: w.onMap(pos.Add(outward.Vec(rollOut)))})
	}
	w.emit(about(Trained, e))
	return true
}

// exit returns the door, or the nearest cell to it that is no dead pocket. It takes
// another side if the rally point can be reached only from there, or is much nearer on foot.
func (g surface) exit(site fixed.Rect, rally Task, pondWillDo bool) (fixed.Vec, bool) {
	door := fixed.Vec{X: site.Centre().X, Y: fixed.Int(site.Max.Y) + fixed.Half}
	if rally.Verb == Rally && g.Open(rally.To.Cell()) {
		if side, _, ok := g.wayIn(site, rally.To, longWalk); ok {
			return g.doorNear(site, side, door).Centre(), true
		}
	}
	cell, ok := g.doorstep(site, door, func(c fixed.Cell) bool { return !g.Pocket(c) })
	if !ok && pondWillDo {
		cell, ok = g.doorstep(site, door, g.Open)
	}
	return cell.Centre(), ok
}

package sim

import (
	"slices"

	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

const (
	// exitPeriod is the ticks between two passengers who get out.
	exitPeriod = 4
	// exitReach is how far from the door, on foot, a passenger looks for a place to stand.
	exitReach = 6 * fixed.One
	// doorRings is how many cells from a carrier's own its gangway can end.
	doorRings = 2
	// hoverAltitude is the height to which an aircraft sinks to load and unload.
	hoverAltitude = fixed.Half
	// hoverReach is how far from the unit that it fetches it begins to sink.
	hoverReach = 4 * fixed.One
)

// orderUnload sends the carriers in w.members to let their passengers out. Buildings begin at once.
func (w *World) orderUnload(o *Order) Refusal {
	w.members = slices.DeleteFunc(w.members, func(m member) bool { return (!o.Queued || isBuilding(m.kind)) && !w.laden(m.Entity) })
	if len(w.members) == 0 {
		return NoUnits
	}
	here := o.To == fixed.Vec{}
	for i := range w.members {
		m := &w.members[i]
		if m.from = m.Pos; o.Queued && !isBuilding(m.kind) {
			m.from = w.lastStop(m)
		}
		if m.task = (Task{Verb: Unload, To: o.To}); here {
			m.task.To = m.from
		}
		if isBuilding(m.kind) {
			w.begin(m.Entity, m.task)
			m.chore.phase = unloading
		}
	}
	w.keep(func(k *rules.Kind) bool { return !isBuilding(k) })
	if !w.assign(w.members, o.Queued) {
		return QueueFull
	}
	return Accepted
}

// disembark takes a carrier to where it can let its passengers out, which carry then does.
func (w *World) disembark(e *Entity, k *rules.Kind) {
	if !w.laden(e) {
		w.finish(e)
		return
	}
	w.fireOnTheMove(e, k)
	there, possible, land := false, true, w.surface(rules.Land)
	switch {
	case e.chore.phase == unloading:
	case k.IsShip():
		there, possible = w.putIn(e, e.Task.To, land, e.Task.To.Cell())
	case onGround(k) || e.chore.phase == meeting:
		there = w.march(e, k)
	case w.mayWalk():
		if to := e.Task.To.Cell(); !land.Open(to) {
			e.Task.To = land.landing(e.Task.To, e.Pos, 0).Centre()
		}
		e.Task.To, e.chore.phase = w.onMap(e.Task.To), meeting
	}
	if !possible {
		w.giveUp(e, Unreachable)
	} else if there {
		e.chore.phase = unloading
		e.drive.park()
	}
}

// hovers reports whether an aircraft has come down for its passengers.
func hovers(e *Entity) bool {
	return e.chore.phase == unloading || e.Task.Verb == Fetch && e.Pos.Within(e.Task.To, hoverReach)
}

// letOneOut sets the first passenger down, and sends it on to the place of the carrier's task if that is further off.
func (w *World) letOneOut(carrier *Entity) {
	for p := range w.aboard(carrier) {
		to := carrier.Task.To
		door, ok := w.door(carrier, p, to)
		if ok {
			door, ok = w.standingRoom(p, door, 0)
		} else if w.kind(carrier).IsShip() && !berthed(carrier) {
			carrier.chore.phase = starting // it has been pushed off the shore, and puts in again
			return
		}
		if !ok {
			w.giveUp(carrier, NoExit)
			return
		}
		if w.alight(p, carrier, door); !w.near(to, carrier, doorRings*fixed.One) && w.canStand(&p.Entity, to) {
			p.Task = Task{Verb: Move, To: to}
		}
		break
	}
	if !w.laden(carrier) {
		w.finish(carrier)
	}
}

// evacuate sets all of a carrier's passengers down at once, in a crowd if need be. Those with no way out are lost.
func (w *World) evacuate(carrier *Entity) {
	out := 0
	for p := range w.aboard(carrier) {
		door, ok := w.door(carrier, p, carrier.Pos)
		if !ok && isBuilding(w.kind(carrier)) && carrier.HP <= 0 && w.kind(carrier).Locomotor == rules.Land {
			door, ok = carrier.Pos.Cell(), true // bury is about to open the site
		} else if ok && w.affords(placing) {
			door, _ = w.standingRoom(p, door, out)
		}
		if out++; ok {
			w.alight(p, carrier, door)
		} else {
			w.kill(&p.Entity, Died, p.Owner, 0)
		}
	}
}

// door returns the cell onto which a passenger steps: one from which it can walk to a point if there is any, and the nearest to that.
func (w *World) door(carrier *Entity, p *Passenger, to fixed.Vec) (best fixed.Cell, ok bool) {
	const astray, cramped = 1 << 60, 1 << 61 // above any distance
	k, rings := w.kind(&p.Entity), int32(doorRings)
	if isBuilding(w.kind(carrier)) {
		rings = 1
	}
	g, least := w.surfaceOf(k), int64(0)
	for c := range w.footprint(carrier).Grow(rings).Cells {
		if w.spend(placing, 1); !g.Open(c) || !w.gangway(carrier, k, c.Centre()) {
			continue
		}
		cost := c.Centre().DistSq(to)
		if !g.connected(c, to.Cell()) {
			if cost += astray; g.Pocket(c) {
				cost += cramped
			}
		}
		if !ok || cost < least {
			best, least, ok = c, cost, true
		}
	}
	return best, ok
}

// standingRoom returns the free cell that is nearest on foot to a door, after those that so many others have just
// taken. If there is none, it returns the door.
func (w *World) standingRoom(p *Passenger, door fixed.Cell, others int) (fixed.Cell, bool) {
	for c := range w.under(&p.Entity).walkFrom(door.Centre()).Cells(exitReach) {
		if !w.taken(&p.Entity, c.Centre()) {
			if others--; others < 0 {
				return c, true
			}
		}
	}
	return door, false
}

func (w *World) alight(p *Passenger, carrier *Entity, c fixed.Cell) {
	p.Pos, p.out, p.drive.stirredAt = c.Centre(), flagOf(true), w.Tick()
	p.Task, p.Target = Task{To: p.Pos}, 0
	p.Facing = p.Pos.Sub(carrier.Pos).Angle()
	p.Aim = p.Facing
	exited := about(Exited, carrier)
	exited.Target, exited.To = p.ID, p.Pos
	w.emit(exited)
}

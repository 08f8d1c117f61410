package sim

import (
	"slices"

	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

const (
	// convoyRadius is how far from the carrier that an order names another can be, and take those who do not fit.
	convoyRadius = 8 * fixed.One
	// maxConvoy is how many carriers one order fills.
	maxConvoy = 32
	// retryPeriod is the ticks between the tries of a unit that has got as near to its carrier as it could.
	retryPeriod = 16
	// shoreLean is the furthest that units walk along a shore toward the ship that fetches them.
	shoreLean = 4 * fixed.One
)

// Admits reports whether a seat's unit of kind k may board a carrier, if that has room: one of the seat's own, or an empty house.
func Admits(carrier *rules.Kind, owner Seat, k *rules.Kind, seat Seat) bool {
	return carrier.Carries(k) && (owner == seat || owner == Neutral && carrier.House)
}

func (w *World) admits(carrier *Entity, seat Seat, k *rules.Kind) bool {
	return carrier != nil && Admits(w.kind(carrier), carrier.Owner, k, seat)
}

// standsIn reports whether other is free to take a unit of kind k that does not fit into carrier.
func (w *World) standsIn(other, carrier *Entity, seat Seat, k *rules.Kind) bool {
	return other != carrier && other.Kind == carrier.Kind && (other.Task.Verb == NoVerb || other.Task.Verb == Fetch) &&
		w.admits(other, seat, k) && w.room(other) >= k.Bulk && w.Sees(seat, other)
}

// neighbours yields what stands near enough to a carrier to stand in for it.
func (w *World) neighbours(carrier *Entity, seat Seat) func(yield func(*Entity) bool) {
	return w.within(carrier.Pos, convoyRadius, only(0)|only(w.team(seat)))
}

// convoy is the carriers that one order fills, in turn.
type convoy struct {
	size     int
	carriers [maxConvoy]*Entity
	room     [maxConvoy]int32
}

func (c *convoy) add(carrier *Entity, room int32) {
	if c.size < maxConvoy && !slices.Contains(c.carriers[:c.size], carrier) {
		c.carriers[c.size], c.room[c.size] = carrier, room
		c.size++
	}
}

// book gives a member a place in the first carrier that has one, and reports whether any had.
func (w *World) book(c *convoy, m *member) bool {
	for i, carrier := range c.carriers[:c.size] {
		if c.room[i] >= m.kind.Bulk && w.kind(carrier).Carries(m.kind) {
			c.room[i] -= m.kind.Bulk
			m.task.Target, m.task.To = carrier.ID, carrier.Pos
			return true
		}
	}
	return false
}

// orderEnter shares w.members out among the target, the carriers that are among them, and those that stand by it.
func (w *World) orderEnter(o *Order) Refusal {
	target := w.seen(o.Seat, o.Target)
	var c convoy
	if target != nil {
		c.add(target, w.room(target))
		for _, m := range w.members {
			if m.kind.Cargo.Slots > 0 && !w.kind(target).Carries(m.kind) {
				c.add(m.Entity, w.room(m.Entity))
			}
		}
	}
	switch {
	case !w.keep(func(k *rules.Kind) bool { return Can(k, Enter) }):
		return NoUnits
	case o.Target == 0 || target != nil && !w.keep(func(k *rules.Kind) bool { return w.admits(target, o.Seat, k) }):
		return BadTarget
	}
	for i := range w.members {
		w.members[i].task = Task{Verb: Enter, Target: o.Target, To: o.To}
	}
	reason := Accepted
	if target != nil {
		reason = w.bookAll(&c, o)
	}
	switch {
	case len(w.members) == 0:
		return reason
	case !w.assign(w.members, o.Queued):
		return QueueFull
	}
	// The carriers set out at once, so that an order that is queued for them next waits for the passengers.
	for _, m := range w.members {
		if carrier := w.Entity(m.task.Target); !m.waits && w.admits(carrier, o.Seat, m.kind) {
			w.hail(m.Entity, carrier)
		}
	}
	return reason
}

// bookAll finds places for w.members, the nearest first, and drops those who get none, saying why. A
// queued order keeps them, since there may be room by then.
func (w *World) bookAll(c *convoy, o *Order) (reason Refusal) {
	target := c.carriers[0]
	for i := range w.members {
		w.members[i].key = w.members[i].Pos.DistSq(target.Pos)
	}
	sortMembers(w.members)
	for other := range w.neighbours(target, o.Seat) {
		if w.standsIn(other, target, o.Seat, w.members[0].kind) {
			c.add(other, w.room(other))
		}
	}
	booked := w.members[:0]
	for _, m := range w.members {
		switch {
		case !o.Queued && w.laden(m.Entity):
			reason = Laden
		case w.book(c, &m) || o.Queued:
			booked = append(booked, m)
		default:
			reason = NoRoom
		}
	}
	w.members = booked
	return reason
}

// embark takes e to the carrier of its task, and into it.
func (w *World) embark(e *Entity, k *rules.Kind) {
	carrier := w.Entity(e.Task.Target)
	switch {
	case carrier == e:
		w.finish(e)
	case !w.admits(carrier, e.Owner, k):
		w.findGone(e, k, carrier)
	case w.laden(e):
		w.giveUp(e, Laden)
	case w.room(carrier) < k.Bulk:
		w.changeCarrier(e, k, carrier)
	case w.gangway(carrier, k, e.Pos):
		w.hail(e, carrier)
		if e.drive.park(); w.working(carrier) && carrier.chore.phase != unloading && w.affords(sweeping) {
			w.board(e, carrier)
		}
	case !isBuilding(w.kind(carrier)):
		w.meet(e, k, carrier)
	case !w.enter(e, carrier.Pos, w.contactZone(carrier)):
		w.giveUp(e, Unreachable)
	}
}

// findGone ends the task of a unit whose carrier is gone or shut to it. Of a house it learns that only when it sees the place.
func (w *World) findGone(e *Entity, k *rules.Kind, carrier *Entity) {
	place := e.Task.To.Cell()
	if e.chore.phase == meeting || carrier != nil && w.allied(e.Owner, carrier.Owner) ||
		w.seesPlace(e, e.Task.To) || w.approach(e, place.Centre(), w.sightZone(k, place)) {
		w.giveUp(e, BadTarget)
	}
}

// changeCarrier sends a unit that finds its carrier full to the nearest one that can stand in.
func (w *World) changeCarrier(e *Entity, k *rules.Kind, full *Entity) {
	var best *Entity
	for other := range w.neighbours(full, e.Owner) {
		if w.standsIn(other, full, e.Owner, k) && (best == nil || e.Pos.DistSq(other.Pos) < e.Pos.DistSq(best.Pos)) {
			best = other
		}
	}
	if best == nil {
		w.giveUp(e, NoRoom)
		return
	}
	w.begin(e, Task{Verb: Enter, Target: best.ID, To: best.Pos})
}

// meet takes e toward a carrier that can move, or to the shore where that will put in.
func (w *World) meet(e *Entity, k *rules.Kind, carrier *Entity) {
	w.hail(e, carrier)
	e.chore.phase, e.Task.To = meeting, carrier.Pos
	fetches := carrier.Task.Verb == Fetch
	if berth := carrier.chore.anchor; fetches && berth != (fixed.Vec{}) {
		if shore, ok := w.shoreOf(carrier, berth.Cell(), w.surfaceOf(k), e.Pos.Cell()); ok {
			e.Task.To = shore.Centre()
		}
	}
	if !w.approach(e, e.Task.To, zone{}) {
		return
	}
	coming := carrier.drive.moving() || fetches && (carrier.Task.Target != e.ID || carrier.drive.mode != arrived)
	switch {
	case !coming && (e.drive.setbacks > 0 || !w.gangway(carrier, k, e.drive.end)):
		w.giveUp(e, Unreachable)
	case w.due(e, retryPeriod) && (!carrier.drive.moving() || !e.Pos.Within(e.drive.end, fixed.One)):
		e.drive.park()
	}
}

// hail calls a carrier to a unit that is bound for it. One that has orders of its own keeps them.
func (w *World) hail(e, carrier *Entity) {
	if carrier.Task.Verb == NoVerb && !isBuilding(w.kind(carrier)) {
		w.begin(carrier, Task{Verb: Fetch, Target: e.ID, To: e.Pos})
	}
	if carrier.Task.Verb != Fetch {
		return
	}
	carrier.chore.enter(meeting, w.Tick())
	if w.fare(carrier) == nil {
		carrier.Task.Target = e.ID
		carrier.drive.park()
	}
}

// fare returns the unit that a carrier is fetching, if that still wants to board it.
func (w *World) fare(carrier *Entity) *Entity {
	if e := w.Entity(carrier.Task.Target); e != nil && e.Owner == carrier.Owner && e.Task.Verb == Enter && e.Task.Target == carrier.ID {
		return e
	}
	return nil
}

// fetch takes a carrier to meet those who hail it, one after another, until none does.
func (w *World) fetch(e *Entity, k *rules.Kind) {
	if e.chore.phase == starting {
		e.chore.enter(meeting, w.Tick())
		if unit := w.Entity(e.Task.Target); unit != nil && unit != e && w.fare(e) == nil && w.admits(e, unit.Owner, w.kind(unit)) {
			w.replace(unit, Task{Verb: Enter, Target: e.ID, To: e.Pos})
		}
	}
	w.fireOnTheMove(e, k)
	switch unit := w.fare(e); {
	case unit == nil && w.Tick()-e.chore.since > 1:
		w.finish(e)
	case unit == nil:
	case w.canStand(e, unit.Pos) && (!k.IsShip() || w.kind(unit).Locomotor != rules.Land):
		e.Task.To, e.chore.anchor = unit.Pos, fixed.Vec{}
		w.approach(e, unit.Pos, zone{})
	default:
		near := unit.Pos.Toward(e.Pos, min(unit.Pos.Dist(e.Pos)/3, shoreLean))
		if _, possible := w.putIn(e, near, w.under(unit), unit.Pos.Cell()); !possible {
			w.giveUp(unit, Unreachable)
		} else if e.chore.anchor != (fixed.Vec{}) {
			e.Task.To = e.chore.anchor
		}
	}
}

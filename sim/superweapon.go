package sim

import (
	"slices"

	"ironstep/sim/rules"
)

// Super is one of a player's superweapons.
type Super struct {
	Kind *rules.Kind
	Left rules.Tick // of charging
}

// AppendSupers appends a player's superweapons to dst, the oldest first.
func (w *World) AppendSupers(dst []Super, seat Seat) []Super {
	for _, id := range w.holdings[seat].supers {
		if e := w.Entity(id); e != nil {
			dst = append(dst, Super{&w.rules.Kinds[e.Kind], w.chargeLeft(e)})
		}
	}
	return dst
}

func (w *World) shielded(e *Entity) bool { return w.Tick() < e.shieldedUntil }

func (w *World) chargeLeft(e *Entity) rules.Tick { return max(w.kind(e).Super.ChargeTicks-e.charge, 0) }

// findSuper returns the oldest of a player's superweapons that is as wanted, or nil.
func (w *World) findSuper(seat Seat, wanted func(*Entity) bool) *Entity {
	for _, id := range w.holdings[seat].supers {
		if e := w.Entity(id); e != nil && e.Owner == seat && wanted(e) {
			return e
		}
	}
	return nil
}

func (w *World) superOfKind(seat Seat, kind rules.KindID) *Entity {
	return w.findSuper(seat, func(e *Entity) bool { return e.Kind == kind })
}

// charge counts a player's superweapons down. The charge is the building's, and is lost with it.
func (w *World) charge(seat Seat) {
	w.players[seat].Charge = 0
	for i, id := range w.holdings[seat].supers {
		e := w.Entity(id)
		if e == nil {
			continue
		}
		if w.chargeLeft(e) > 0 && w.working(e) {
			if e.charge++; w.chargeLeft(e) == 0 {
				w.emit(Event{Type: Charged, Seat: seat, Kind: e.Kind})
			}
		}
		if i == 0 {
			w.players[seat].Charge = e.charge
		}
	}
}

// chosenSuper returns the building that an order fires: the one of its Kind, or else the one among its Units.
// An order that names neither fires the oldest that is charged.
func (w *World) chosenSuper(o *Order) *Entity {
	// Kind 0 is also what an order has that names no kind.
	if e := w.superOfKind(o.Seat, o.Kind); e != nil || o.Kind != 0 && w.isKind(o.Kind) && w.rules.Kinds[o.Kind].Super.Effect != rules.NoEffect {
		return e
	}
	if e := w.findSuper(o.Seat, func(e *Entity) bool { return slices.Contains(o.Units, e.ID) }); e != nil {
		return e
	}
	return w.findSuper(o.Seat, func(e *Entity) bool { return w.chargeLeft(e) == 0 })
}

func (w *World) fireSuperweapon(o *Order) (reason Refusal) {
	building := w.chosenSuper(o)
	switch {
	case building == nil || w.chargeLeft(building) > 0 || building.frozen():
		return NotReady
	case !w.working(building):
		return NoPower
	}
	if k := w.kind(building); k.Super.Effect.Strikes() {
		reason = w.warn(o, k)
	} else {
		reason = w.warpOrShield(o, k)
	}
	if reason == Accepted {
		building.charge = 0
	}
	return reason
}

// warpOrShield is refused, and so keeps the charge, if there is no unit for it to act on.
func (w *World) warpOrShield(o *Order, k *rules.Kind) Refusal {
	warps, area := k.Super.Effect == rules.Warp, o.To
	if warps {
		area = o.From
	}
	w.members = w.members[:0]
	for e := range w.allWithin(area, k.Super.Radius, only(w.team(o.Seat))) {
		if kind := w.kind(e); e.Owner == o.Seat && kind.Class != rules.Building && (!warps || onGround(kind) && !kind.IsShip()) {
			w.members = append(w.members, member{Entity: e, kind: kind})
		}
	}
	if len(w.members) == 0 {
		return NoUnits
	}
	if warps {
		w.warp(w.members, o.From, o.To)
		w.emit(Event{Type: WarpOut, Seat: o.Seat, Kind: k.Index, At: o.From})
		w.emit(Event{Type: WarpIn, Seat: o.Seat, Kind: k.Index, At: o.To})
		return Accepted
	}
	for _, m := range w.members {
		m.shieldedUntil, m.faded, m.disabledFor = w.Tick()+k.Super.Ticks, 0, 0
	}
	w.emit(Event{Type: Shielded, Seat: o.Seat, Kind: k.Index, At: o.To})
	return Accepted
}

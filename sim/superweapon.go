package sim

import "ironstep/sim/rules"

func (w *World) shielded(e *Entity) bool { return w.Tick() < e.shieldedUntil }

func (w *World) superPowered(seat Seat) bool {
	h := &w.holdings[seat]
	return h.Has(h.Super.Index) && !h.superFrozen && (!h.Super.NeedsPower || !h.LowPower())
}

// charge counts a player's superweapon down. Losing the building loses the charge.
func (w *World) charge(seat Seat) {
	p, k := &w.players[seat], w.holdings[seat].Super
	switch {
	case k == nil:
		p.Charge = 0
	case p.Charge < k.Super.ChargeTicks && w.superPowered(seat):
		if p.Charge++; p.Charge == k.Super.ChargeTicks {
			w.emit(Event{Type: Charged, Seat: seat, Kind: k.Index})
		}
	}
}

// fireSuperweapon keeps the charge if there is no unit for it to act on.
func (w *World) fireSuperweapon(o *Order) Refusal {
	p, k := &w.players[o.Seat], w.holdings[o.Seat].Super
	switch {
	case k == nil || p.Charge < k.Super.ChargeTicks || w.holdings[o.Seat].superFrozen:
		return NotReady
	case !w.superPowered(o.Seat):
		return NoPower
	}
	warps, area := k.Super.Effect == rules.Warp, o.To
	if warps {
		area = o.From
	}
	w.members = w.members[:0]
	for e := range w.within(area, k.Super.Radius, only(p.Team)) {
		if kind := w.kind(e); e.Owner == o.Seat && kind.Class != rules.Building && (!warps || onGround(kind)) {
			w.members = append(w.members, member{Entity: e, kind: kind})
		}
	}
	if len(w.members) == 0 {
		return NoUnits
	}
	p.Charge = 0
	if warps {
		w.warp(w.members, o.From, o.To)
		w.emit(Event{Type: WarpOut, Seat: o.Seat, Kind: k.Index, At: o.From})
		w.emit(Event{Type: WarpIn, Seat: o.Seat, Kind: k.Index, At: o.To})
		return Accepted
	}
	for _, m := range w.members {
		m.shieldedUntil, m.faded = w.Tick()+k.Super.Ticks, 0
	}
	w.emit(Event{Type: Shielded, Seat: o.Seat, Kind: k.Index, At: o.To})
	return Accepted
}

package sim

import (
	"ironstep/sim/fixed"
	"ironstep/sim/internal/path"
	"ironstep/sim/rules"
)

func (w *World) shielded(e *Entity) bool { return w.Tick() < e.shieldedUntil }

func (w *World) superPowered(seat Seat) bool {
	h := &w.holdings[seat]
	return h.Has(h.Super.Index) && (!h.Super.NeedsPower || !h.LowPower())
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
	case k == nil || p.Charge < k.Super.ChargeTicks:
		return NotReady
	case !w.superPowered(o.Seat):
		return NoPower
	}
	warps, area := k.Super.Effect == rules.Warp, o.To
	if warps {
		area = o.From
	}
	reason := NoUnits
	for e := range w.within(area, k.Super.Radius, only(p.Team)) {
		switch kind := w.kind(e); {
		case e.Owner != o.Seat || kind.Class == rules.Building || warps && !onGround(kind):
			continue
		case warps:
			w.warp(e, o.To, e.Pos.Sub(o.From))
		default:
			e.shieldedUntil, e.faded = w.Tick()+k.Super.Ticks, 0
		}
		reason = Accepted
	}
	if reason != Accepted {
		return reason
	}
	p.Charge = 0
	if warps {
		w.emit(Event{Type: WarpOut, Seat: o.Seat, Kind: k.Index, At: o.From})
		w.emit(Event{Type: WarpIn, Seat: o.Seat, Kind: k.Index, At: o.To})
		w.index.rebuild(w)
	} else {
		w.emit(Event{Type: Shielded, Seat: o.Seat, Kind: k.Index, At: o.To})
	}
	return Accepted
}

// warp sets e down at an offset from centre, on open ground that is connected to the rest of its group's.
func (w *World) warp(e *Entity, centre, offset fixed.Vec) {
	landing, _ := w.grid.Nearest(centre.Cell(), path.NoRegion, e.Pos.Cell())
	to, region := centre.Add(offset), w.grid.Region(landing)
	if w.grid.Region(to.Cell()) != region {
		cell, _ := w.grid.Nearest(to.Cell(), region, landing)
		to = cell.Centre()
	}
	e.Pos = w.grid.Nudge(to, clearance(w.kind(e)))
	e.drive.stirredAt = w.Tick()
	w.replace(e, Task{To: e.Pos})
}

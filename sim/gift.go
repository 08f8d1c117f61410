package sim

import "ironstep/sim/rules"

// mayGive reports whether an order's Ally is another player of the sender's team, and still in the match.
func (w *World) mayGive(o *Order) bool {
	return w.isSeat(o.Ally) && o.Ally != o.Seat && w.allied(o.Seat, o.Ally) && !w.players[o.Ally].Defeated()
}

// giveCredits gives as much of the sum as the sender has, and the ally can hold. It counts as neither earned nor spent.
func (w *World) giveCredits(o *Order) Refusal {
	switch {
	case o.Count < 1:
		return Malformed
	case !w.mayGive(o):
		return BadTarget
	}
	giver, ally := &w.players[o.Seat], &w.players[o.Ally]
	sum := min(rules.Credits(o.Count), giver.Credits, MaxCredits-ally.Credits)
	if sum == 0 {
		return NotReady
	}
	giver.Credits -= sum
	ally.Credits += sum
	w.emit(Event{Type: Gifted, Seat: o.Ally, Giver: o.Seat, Verb: o.Verb, Kind: rules.NoKind, Amount: int32(sum)})
	return Accepted
}

// giveUnits gives those of the units that the ally's limits have room for.
func (w *World) giveUnits(o *Order) Refusal {
	switch {
	case !w.mayGive(o):
		return BadTarget
	case !w.keep(func(k *rules.Kind) bool { return !isBuilding(k) }):
		return NoUnits
	}
	gifted := Event{Type: Gifted, Seat: o.Ally, Giver: o.Seat, Verb: o.Verb, Kind: rules.NoKind}
	for _, m := range w.members {
		if w.countIn(&w.holdings[o.Ally], m.Entity) {
			w.handOver(m.Entity, o.Ally)
			for p := range w.aboard(m.Entity) {
				w.handOver(&p.Entity, o.Ally)
			}
			gifted.Amount, gifted.At = gifted.Amount+1, m.Pos
		}
	}
	if gifted.Amount == 0 {
		return AtLimit
	}
	w.emit(gifted)
	return Accepted
}

// countIn adds e and its passengers to h if its limits have room for them all, and reports whether they had.
func (w *World) countIn(h *Holdings, e *Entity) bool {
	after, fits := *h, h.hasRoom(w.kind(e))
	after.count(w.kind(e))
	for p := range w.aboard(e) {
		fits = fits && after.hasRoom(w.kind(&p.Entity))
		after.count(w.kind(&p.Entity))
	}
	if fits {
		*h = after
	}
	return fits
}

// handOver gives e a new owner, whose upgrades it wears from now on. It drops its orders, and any charge.
func (w *World) handOver(e *Entity, to Seat) {
	e.Owner, e.Stance, e.repairing, e.charge = to, Defensive, 0, 0
	w.replace(e, Task{To: e.Pos})
	w.endErrand(e)
}

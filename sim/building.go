package sim

import (
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

func (w *World) risen(e *Entity) bool { return w.Tick() >= e.risesAt }

func (w *World) unpowered(e *Entity) bool {
	return w.kind(e).NeedsPower && e.Owner != Neutral && w.holdings[e.Owner].LowPower()
}

// frozen reports whether e is being erased or is disabled, and so can do nothing.
func (e *Entity) frozen() bool { return e.faded > 0 || e.disabledFor > 0 }

// working reports whether e can act: it has risen, has the power that it needs, and is not frozen.
func (w *World) working(e *Entity) bool { return w.risen(e) && !e.frozen() && !w.unpowered(e) }

// runBuildings does what buildings do by themselves: charge, pay, and mend.
func (w *World) runBuildings() {
	for seat := range w.players {
		p, low := &w.players[seat], w.holdings[seat].LowPower()
		if low && !p.lowPower.on() {
			w.emit(Event{Type: LowPower, Seat: Seat(seat), Kind: rules.NoKind})
		}
		p.lowPower = flagOf(low)
		w.charge(Seat(seat))
	}
	if w.Tick()%second != 0 {
		return
	}
	for i := range w.entities {
		e := &w.entities[i]
		if e.Owner == Neutral || e.HP <= 0 {
			continue
		}
		if income := w.kind(e).Income; income > 0 && w.working(e) {
			w.players[e.Owner].earn(income)
		}
		if e.repairing.on() && !e.frozen() {
			w.repair(e, w.rules.Economy.RepairPerSecond)
			e.repairing = flagOf(e.HP < w.kind(e).HP)
		}
		if w.kind(e).MendsShips > 0 && w.working(e) {
			w.mendShips(e)
		}
		if w.kind(e).MendsVehicles > 0 && w.working(e) {
			w.mendVehicle(e)
		}
	}
}

// repair mends e by up to so many hit points, and reports whether its owner could pay.
func (w *World) repair(e *Entity, most int32) bool {
	k, p, economy := w.kind(e), &w.players[e.Owner], &w.rules.Economy
	mended := min(most, k.HP-e.HP)
	whole := 100 * int64(k.HP)
	cost := (int64(k.Cost)*int64(economy.RepairPercent)*int64(mended) + whole - 1) / whole
	if cost > int64(p.Credits) {
		return false
	}
	p.spend(rules.Credits(cost))
	e.HP += mended
	return true
}

func (w *World) toggleRepair() Refusal {
	w.keep(isBuilding)
	damaged, start := false, false
	for _, m := range w.members {
		damaged = damaged || m.HP < m.kind.HP
		start = start || m.HP < m.kind.HP && !m.repairing.on()
	}
	if !damaged {
		return NoUnits
	}
	for _, m := range w.members {
		m.repairing = flagOf(start && m.HP < m.kind.HP)
	}
	return Accepted
}

// SaleValue returns what a building of kind k with hp hit points sells for.
// The unit that came with it is not bought back.
func SaleValue(r *rules.Rules, k *rules.Kind, hp int32) rules.Credits {
	value := k.Cost
	if k.Gift != rules.NoKind {
		value = max(value-r.Kinds[k.Gift].Cost, 0)
	}
	return rules.Credits(int64(value) * int64(r.Economy.SellPercent) * int64(hp) / (100 * int64(k.HP)))
}

// Unerased returns the hit points by which a building sells, when the share faded of it has been erased.
func Unerased(hp int32, faded fixed.Num) int32 {
	return int32(int64(hp) * int64(fixed.One-faded) / int64(fixed.One))
}

func (w *World) sell() Refusal {
	if !w.keep(func(k *rules.Kind) bool { return isBuilding(k) && !k.House }) {
		return NoUnits
	}
	for _, m := range w.members {
		sold := about(Sold, m.Entity)
		sold.Amount = int32(SaleValue(w.rules, m.kind, Unerased(m.HP, w.Status(m.Entity).Faded)))
		addCredits(&w.players[m.Owner].Credits, rules.Credits(sold.Amount))
		m.HP = 0
		w.emit(sold)
	}
	return Accepted
}

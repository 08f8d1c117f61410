package sim

import (
	"slices"

	"ironstep/sim/rules"
)

// owners counts the seats and Neutral.
const owners = MaxSeats + 1

// fittedIndex returns where World.fitted has a kind's form for an owner, with its ability active or not.
func fittedIndex(kind rules.KindID, owner Seat, active flag) int {
	return 2*(int(kind)*owners+int(owner-Neutral)) + int(active)
}

// fitKinds looks up the forms that each kind takes for each owner.
func (w *World) fitKinds() {
	size := 2 * owners * len(w.rules.Kinds)
	w.fitted = slices.Grow(w.fitted[:0], size)[:size]
	for owner := Neutral; int(owner) < len(w.players); owner++ {
		var upgrades rules.UpgradeSet
		if owner != Neutral {
			upgrades = w.players[owner].Upgrades
		}
		for id := range rules.KindID(len(w.rules.Kinds)) {
			k := w.rules.Kinds[id].With(upgrades)
			w.fitted[fittedIndex(id, owner, flagOf(false))] = k
			w.fitted[fittedIndex(id, owner, flagOf(true))] = k.Active()
		}
	}
}

// KindOf returns the kind of e as it is now: with its owner's upgrades, and with its ability if that is active.
func (w *World) KindOf(e *Entity) *rules.Kind { return w.kind(e) }

// kind is called in every inner loop, so it is one look-up with no branch.
func (w *World) kind(e *Entity) *rules.Kind { return w.fitted[fittedIndex(e.Kind, e.Owner, e.active)] }

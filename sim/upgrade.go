package sim

import "ironstep/sim/rules"

// An upgrade turns the core state of one simulation version into that of the next. Fields and tables
// that are new stand at zero, so it has work to do only where zero is wrong, or a meaning has changed.
// It runs before validate, and so must check any index that it follows.
type upgrade func(*World)

// upgrades lists the step from each earlier Version to the next. Raising Version adds one.
func upgrades() [Version]upgrade {
	return [...]upgrade{
		0: sameCore,
		1: func(w *World) { dateErasing(w); moveCharges(w) },
	}
}

// dateErasing fills in fadedAt. Version 1 counted the time since any hit.
func dateErasing(w *World) {
	for i := range w.entities {
		if e := &w.entities[i]; e.frozen() {
			e.fadedAt = e.HitAt
		}
	}
}

// sameCore is the upgrade to a version that plays the same state in another way.
func sameCore(*World) {}

// moveCharges gives each player's charge to its superweapon. Version 1 allowed a player only one.
func moveCharges(w *World) {
	var moved [MaxSeats]bool
	for i := range w.entities {
		e := &w.entities[i]
		if w.isSeat(e.Owner) && !moved[e.Owner] && w.isKind(e.Kind) && w.rules.Kinds[e.Kind].Super.Effect != rules.NoEffect {
			e.charge, moved[e.Owner] = w.players[e.Owner].Charge, true
		}
	}
}

// Package counters measures which kinds beat which: it plays two armies of equal cost against each other in the
// real simulation. The lab's table, docs/units.md and the unit book all come from it. It imports only sim.
package counters

import (
	"ironstep/sim/rules"
)

// Limits on a fight.
const (
	MaxBudget = 100_000
	// maxArmy is the most units on a side. A pair in which the budget would buy more fights for less.
	maxArmy = 200
)

// Terms are the conditions of a fight, the same for both sides.
type Terms struct {
	Budget  rules.Credits // of each side, from 1 to MaxBudget
	Ranks   int32         // the most rows in which an army stands; 0 for a square
	Spacing int32         // cells from one unit to the next
	Choke   bool          // the armies meet in a narrow pass
	Kiting  bool          // the side with the longer range backs away as it fires
	Seed    uint64
}

// Open returns the usual terms: two blocks that attack-move into each other on open ground.
func Open() Terms { return Terms{Budget: 12_000, Spacing: 1, Seed: 1} }

// Fighters returns the armed units that can be bought, in the order of the rules.
func Fighters(r *rules.Rules) (kinds []*rules.Kind) {
	for i := range r.Kinds {
		if k := &r.Kinds[i]; k.Class != rules.Building && len(k.Weapons) > 0 && k.Cost > 0 && k.MadeIn() != rules.NoQueue {
			kinds = append(kinds, k)
		}
	}
	return kinds
}

// armySizes returns how many of each kind come nearest to the budget. That is raised to buy one of the dearer kind,
// and lowered to buy no more than maxArmy of the cheaper.
func armySizes(kinds [2]*rules.Kind, budget rules.Credits) (sizes [2]int32) {
	a, b := int64(kinds[0].Cost), int64(kinds[1].Cost)
	credits := max(min(int64(budget), maxArmy*min(a, b)), a, b)
	for side, cost := range [2]int64{a, b} {
		sizes[side] = int32(min((credits+cost/2)/cost, maxArmy))
	}
	return sizes
}

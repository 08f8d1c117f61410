package book

import (
	"cmp"
	"slices"

	"ironstep/sim/rules"
)

// maxCounters is how many kinds a page lists on each side of a fight.
const maxCounters = 4

// oneSided ranks a fight in which one side cannot fire back below the clear counters, which are harder to guess.
const oneSided = 1.5

// advantage is how many times the strength of b a sum of credits buys of a, in a fight between them. By the
// square law a side's strength is its numbers squared, times what each deals a second, times its health.
// It leaves splash out, and range but for a building that is outranged.
// It is 0 if a cannot harm b, and oneSided if only a can harm the other.
func advantage(a, b *rules.Kind) float64 {
	strength := func(k, target *rules.Kind) float64 {
		w := k.WeaponFor(target)
		reply := target.WeaponFor(k)
		if w == nil || k.Class == rules.Building && reply != nil && reply.Range > w.Range {
			return 0
		}
		cost := float64(k.Cost)
		return float64(w.Damage) * float64(w.Versus[target.Armour]) / float64(max(w.Reload, 1)) * float64(k.HP) / (cost * cost)
	}
	switch ours, theirs := strength(a, b), strength(b, a); {
	case ours == 0:
		return 0
	case theirs == 0:
		return oneSided
	default:
		return ours / theirs
	}
}

func fights(k *rules.Kind) bool { return len(k.Weapons) > 0 && k.Cost > 0 }

// counters returns the fighters that k beats most clearly for their cost, and those that beat it. Ships meet only what
// sails or flies.
func counters(r *rules.Rules, k *rules.Kind) (beats, losesTo []*rules.Kind) {
	if !fights(k) {
		return nil, nil
	}
	best := func(score func(other *rules.Kind) float64) []*rules.Kind {
		kinds := kindsWhere(r, func(other *rules.Kind) bool {
			meet := k.IsShip() == other.IsShip() || k.Class == rules.Aircraft || other.Class == rules.Aircraft
			return fights(other) && meet && score(other) > 1
		})
		slices.SortStableFunc(kinds, func(a, b *rules.Kind) int { return cmp.Compare(score(b), score(a)) })
		return kinds[:min(len(kinds), maxCounters)]
	}
	return best(func(other *rules.Kind) float64 { return advantage(k, other) }), best(func(other *rules.Kind) float64 { return advantage(other, k) })
}

// needs returns the buildings that it takes to build k: the first that makes it, and those that it asks for.
func needs(r *rules.Rules, k *rules.Kind) []*rules.Kind {
	if k.MadeIn() == rules.NoQueue {
		return nil
	}
	maker := slices.IndexFunc(r.Kinds, func(m rules.Kind) bool { return m.Produces(k.MadeIn()) && shares(&m, k.Faction) })
	return kindsWhere(r, func(other *rules.Kind) bool {
		return int(other.Index) == maker || slices.Contains(k.Needs, other.Index)
	})
}

// unlocks returns what a faction needs k for.
func unlocks(r *rules.Rules, k *rules.Kind, faction rules.FactionID) []*rules.Kind {
	return kindsWhere(r, func(other *rules.Kind) bool { return shares(other, faction) && slices.Contains(needs(r, other), k) })
}

// shares reports whether a faction has k.
func shares(k *rules.Kind, faction rules.FactionID) bool {
	return k.Faction == rules.AnyFaction || faction == rules.AnyFaction || k.Faction == faction
}

func kindsWhere(r *rules.Rules, ok func(*rules.Kind) bool) (kinds []*rules.Kind) {
	for i := range r.Kinds {
		if ok(&r.Kinds[i]) {
			kinds = append(kinds, &r.Kinds[i])
		}
	}
	return kinds
}

package book

import (
	"slices"

	"ironstep/sim/rules"
)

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

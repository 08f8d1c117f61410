// Package muster makes the armies of a grand battle: what a player may pick, and where it stands.
// It imports only sim/fixed and sim/rules.
package muster

import (
	"cmp"
	"slices"

	"ironstep/sim/rules"
)

// Companies is the most that an army has. All in a match are of one size.
const Companies = 50

// Army counts the companies of each kind, in the order of its Roster. The zero Army stands for a balanced one.
type Army [12]int8

// budgetPercent is what a player may spend, against Companies of the mean price. So an army of the best
// kinds is a smaller one.
const budgetPercent = 80

// Roster is what one faction may field.
type Roster struct {
	Kinds []*rules.Kind // the cheapest first
	// Budget is the most that an army may cost, counting one unit of each company.
	Budget rules.Credits
}

// NewRoster lists the armed ground units that a faction could build, of those that a match allows.
func NewRoster(r *rules.Rules, faction rules.FactionID, allows func(*rules.Kind) bool) Roster {
	var roster Roster
	var prices, priced int64
	for i := range r.Kinds {
		k := &r.Kinds[i]
		if k.Class == rules.Building || k.Class == rules.Aircraft || k.IsShip() || len(k.Weapons) == 0 || k.Queue == rules.NoQueue || k.Limit > 0 || !allows(k) {
			continue
		}
		prices, priced = prices+int64(k.Cost), priced+1
		if (k.Faction == faction || k.Faction == rules.AnyFaction) && len(roster.Kinds) < len(Army{}) {
			roster.Kinds = append(roster.Kinds, k)
		}
	}
	slices.SortStableFunc(roster.Kinds, func(a, b *rules.Kind) int { return cmp.Compare(a.Cost, b.Cost) })
	roster.Budget = rules.Credits(prices * Companies * budgetPercent / 100 / max(priced, 1))
	return roster
}

// Spent returns an army's companies, and what one unit of each costs together.
func (r Roster) Spent(a Army) (companies int, cost rules.Credits) {
	for i, k := range r.Kinds {
		companies, cost = companies+int(a[i]), cost+rules.Credits(a[i])*k.Cost
	}
	return companies, cost
}

// Admits reports whether an army has room and credits for another company of the i-th kind.
func (r Roster) Admits(a Army, i int) bool {
	companies, cost := r.Spent(a)
	return companies < Companies && cost+r.Kinds[i].Cost <= r.Budget
}

// Pick returns as much of a wish as is allowed, taking a company of each kind in turn. If that is nothing, it returns a balanced army.
func (r Roster) Pick(wish Army) (a Army) {
	for range Companies {
		for i := range r.Kinds {
			if a[i] < wish[i] && r.Admits(a, i) {
				a[i]++
			}
		}
	}
	if a != (Army{}) {
		return a
	}
	for i := range wish {
		wish[i] = 1
	}
	return r.Fill(wish)
}

// Fill returns an army with every company, whose kinds are as near to some proportions as the budget allows.
func (r Roster) Fill(shares Army) (a Army) {
	for left := rules.Credits(Companies - 1); left >= 0; left-- {
		_, cost := r.Spent(a)
		best := -1
		for i, k := range r.Kinds {
			affordable := cost+k.Cost+left*r.Kinds[0].Cost <= r.Budget
			if affordable && (best < 0 || int(a[i]+1)*int(shares[best]) < int(a[best]+1)*int(shares[i])) {
				best = i
			}
		}
		if best >= 0 {
			a[best]++
		}
	}
	return a
}

// List returns the kind of each of an army's companies.
func (r Roster) List(a Army) (kinds []*rules.Kind) {
	for i, k := range r.Kinds {
		for range a[i] {
			kinds = append(kinds, k)
		}
	}
	return kinds
}

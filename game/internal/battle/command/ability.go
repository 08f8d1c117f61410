package command

import (
	"slices"

	"ironstep/sim"
	"ironstep/sim/rules"
)

// Readiness is how an ability stands among the selected units that have it.
type Readiness struct {
	Ability *rules.Ability
	Left    rules.Tick // until the first of them can use it
	Active  bool       // it is in effect on all of them
}

// Abilities returns those of the player's selected units, in the order of the rules.
func (s *Selection) Abilities() (list []Readiness) {
	for e := range s.Own() {
		if e.Kind.Ability == nil {
			continue
		}
		i := slices.IndexFunc(list, func(r Readiness) bool { return r.Ability == e.Kind.Ability })
		if i < 0 {
			list = append(list, Readiness{e.Kind.Ability, e.AbilityLeft, e.Active})
			continue
		}
		r := &list[i]
		r.Left, r.Active = min(r.Left, e.AbilityLeft), r.Active && e.Active
	}
	slices.SortFunc(list, func(a, b Readiness) int { return a.Ability.Index - b.Ability.Index })
	return list
}

// abilityOrder returns the order that has the selected units with an ability use it.
func (s *Selection) abilityOrder(a *rules.Ability) sim.Order {
	order := sim.Order{Seat: s.seat, Verb: sim.UseAbility}
	for e := range s.Own() {
		if e.Kind.Ability == a {
			order.Units = append(order.Units, e.ID)
		}
	}
	return order
}

// Special returns what the one key for deploying, unloading on the spot and abilities does to the selection.
// Of several abilities it takes the first that is ready.
func (s *Selection) Special() Tool {
	if s.laden() {
		return Tool{Verb: sim.Unload, Here: true}
	}
	abilities := s.Abilities()
	if s.Can(sim.Deploy) || len(abilities) == 0 {
		return Tool{Verb: sim.Deploy}
	}
	ready := slices.IndexFunc(abilities, func(r Readiness) bool { return r.Left == 0 })
	return Tool{Verb: sim.UseAbility, Ability: abilities[max(ready, 0)].Ability}
}

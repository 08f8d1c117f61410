package command

import (
	"ironstep/fog"
	"ironstep/sim"
	"ironstep/sim/rules"
)

func isUnit(k *rules.Kind) bool  { return k.Class != rules.Building }
func isArmed(k *rules.Kind) bool { return len(k.Weapons) > 0 }

// able reports whether an entity of kind k has any use for verb. It is stricter than the
// simulation, which would let a harvester patrol.
func able(k *rules.Kind, verb sim.Verb) bool {
	switch verb {
	case sim.AttackMove, sim.Guard, sim.Patrol:
		return isUnit(k) && isArmed(k)
	case sim.SetStance:
		return isArmed(k)
	case sim.Rally:
		return sim.MakesUnits(k)
	case sim.Sell:
		return !isUnit(k) && !k.House
	case sim.Repair:
		return !isUnit(k)
	}
	return sim.Can(k, verb)
}

// Can reports whether anything selected has a use for verb.
func (s *Selection) Can(verb sim.Verb) bool {
	switch verb {
	case sim.Unload:
		return s.laden()
	case sim.Mend:
		// The search for a depot goes through the whole view, so it comes last.
		return s.anyOwn(func(e *fog.Entity) bool { return able(e.Kind, verb) && e.HP < e.Kind.HP }) && s.depot() != nil
	}
	return s.any(func(k *rules.Kind) bool { return able(k, verb) })
}

// Order returns an order with verb for those selected that have a use for it.
func (s *Selection) Order(verb sim.Verb) sim.Order {
	order := sim.Order{Seat: s.seat, Verb: verb}
	for e := range s.Own() {
		if able(e.Kind, verb) {
			order.Units = append(order.Units, e.ID)
		}
	}
	return order
}

// Stance returns the stance of the armed entities selected, if they all have the same one.
func (s *Selection) Stance() (stance sim.Stance, ok bool) {
	for e := range s.Own() {
		switch {
		case !isArmed(e.Kind):
		case ok && e.Stance != stance:
			return 0, false
		default:
			stance, ok = e.Stance, true
		}
	}
	return stance, ok
}

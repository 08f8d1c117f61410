package bot

import (
	"slices"

	"ironstep/fog"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

const (
	// worthAPulse is the least worth of armed enemies that a pulse is spent on.
	worthAPulse = 600
	// entrenchEvery lets new arrivals dig in together, and the last order show in the View, since a second would undo it.
	entrenchEvery = 5 * second
)

// abilities has units use their abilities, with at most one order for each ability in a thought.
type abilities struct {
	nextAt [rules.MaxAbilities]rules.Tick
	ready  []*unit
}

func (ab *abilities) use(s *situation, a *army) {
	if !s.skill.activates {
		return
	}
	for i := range s.v.Rules.Abilities {
		ability := &s.v.Rules.Abilities[i]
		if s.v.Tick < ab.nextAt[i] || !s.maySweep() {
			continue
		}
		ab.ready = ab.ready[:0]
		for j := range s.units {
			if u := &s.units[j]; u.Kind.Ability == ability && u.AbilityLeft == 0 && !u.Active && !u.Disabled && !u.spokenFor {
				ab.ready = append(ab.ready, u)
			}
		}
		switch {
		case ability.Aimed() && aimAbility(s, ability, ab.ready):
			ab.nextAt[i] = s.v.Tick + inFlight
		case ability.Effect == rules.Boost && s.activate(ab.ready, s.closesIn):
			ab.nextAt[i] = s.v.Tick + inFlight
		case ability.Effect == rules.Entrench && !a.threat.active && s.activate(ab.ready, s.standsGuard):
			ab.nextAt[i] = s.v.Tick + entrenchEvery
		}
	}
}

// activate starts the lasting ability of those of units that pass the test, and reports whether
// there were any. They keep their errands.
func (s *situation) activate(units []*unit, test func(*unit) bool) bool {
	var ids []sim.ID
	for _, u := range units {
		if test(u) {
			ids = append(ids, u.id)
		}
	}
	return len(ids) > 0 && s.act(sim.Order{Verb: sim.UseAbility, Units: ids})
}

// closesIn reports whether u is nearly upon an enemy unit.
func (s *situation) closesIn(u *unit) bool {
	target := s.v.Entity(u.Target)
	return target != nil && target.Kind.Class != rules.Building && target.Pos.Within(u.Pos, skirmish/2)
}

// standsGuard reports whether u has taken its place at the rally point.
func (s *situation) standsGuard(u *unit) bool {
	return u.duty == inReserve && u.Idle && s.v.Tick-u.orderedAt >= nagTicks && u.Pos.Within(s.land.rally, spread(s.squads[inReserve]))
}

// aimAbility has the first of units that has a use for the ability use it, and reports whether there was one.
func aimAbility(s *situation, ability *rules.Ability, units []*unit) bool {
	for _, u := range units {
		losing := u.HitAt > 0 && s.v.Tick-u.HitAt <= second && u.HP*10 < u.Kind.HP*9
		to, helps := u.Pos, losing
		switch ability.Effect {
		case rules.Blink:
			to = u.Pos.Toward(s.home, ability.Range)
			helps = losing && !u.Pos.Within(to, fixed.One)
		case rules.Pulse:
			to, helps = pulseTarget(s, u, ability)
		}
		if helps {
			s.insist(errand{verb: sim.UseAbility, to: to}, inFlight, u)
			return true
		}
	}
	return false
}

// pulseTarget returns the place in u's range where a pulse would silence the most, if u is in a fight and that is enough.
func pulseTarget(s *situation, u *unit, pulse *rules.Ability) (best fixed.Vec, found bool) {
	if u.Target == 0 || !s.maySweep() {
		return best, false
	}
	var near []*fog.Entity
	for _, list := range [...][]*fog.Entity{s.foes, s.targets} {
		for _, e := range list {
			if e.Pos.Within(u.Pos, pulse.Range+pulse.Radius) && isArmed(e) && slices.Contains(pulse.Affects, e.Kind.Class) &&
				!e.Disabled && !e.Shielded && !e.Unpowered {
				near = append(near, e)
			}
		}
	}
	most := rules.Credits(worthAPulse - 1)
	for _, e := range near {
		if !s.maySweep() {
			break
		}
		at := u.Pos.Toward(e.Pos, pulse.Range-fixed.Half)
		var silenced rules.Credits
		for _, victim := range near {
			if victim.Pos.Within(at, pulse.Radius) {
				silenced += victim.Kind.Cost
			}
		}
		if silenced > most {
			best, most, found = at, silenced, true
		}
	}
	return best, found
}

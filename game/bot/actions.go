package bot

import (
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// burst is how many actions a bot can save up.
const burst = 6

// actionBudget limits how fast a bot acts. Each order is one action.
type actionBudget struct {
	orders     []sim.Order // of this thought
	energy     int32       // an action takes one minute's ticks of it
	refilledAt rules.Tick
}

// refill starts a thought. The burst comes out of the allowance, so that no
// minute holds more than apm actions.
func (b *actionBudget) refill(now rules.Tick, apm int32) {
	b.orders = nil
	idle := min(max(now-b.refilledAt, 0), minute)
	b.energy = min(b.energy+int32(idle)*(apm-burst), burst*int32(minute))
	b.refilledAt = now
}

// spares reports whether there are so many actions left.
func (b *actionBudget) spares(actions int) bool { return int(b.energy) >= actions*int(minute) }

// act gives an order, and reports whether there was an action left for it.
func (s *situation) act(o sim.Order) bool {
	if s.energy < int32(minute) {
		return false
	}
	s.energy -= int32(minute)
	o.Seat = s.seat
	o.To = s.onMap(o.To)
	s.orders = append(s.orders, o)
	return true
}

// onMap returns the point of the map that is nearest to p.
func (s *situation) onMap(p fixed.Vec) fixed.Vec {
	return p.Clamp(fixed.Vec{}, s.v.Map.Size.Corner().Sub(fixed.Vec{X: fixed.Half, Y: fixed.Half}))
}

// errand is an order as one unit remembers it.
type errand struct {
	verb   sim.Verb
	target sim.ID
	to     fixed.Vec
}

// Slack before an errand is given again.
const (
	sameGoal = 3 * fixed.One
	nagTicks = 4 * second
)

// send gives an errand, in one action, to those of units that are neither on it
// already nor have finished it. It skips those that this thought has spoken for.
func (s *situation) send(e errand, units ...*unit) {
	arrived := spread(units)
	needs := func(u *unit) bool {
		if u.spokenFor || e.verb == sim.AttackMove && s.engaged(u) {
			return false
		}
		if u.errand.verb != e.verb || u.errand.target != e.target || e.target == 0 && !u.errand.to.Within(e.to, sameGoal) {
			return true
		}
		roams := e.verb == sim.Move || e.verb == sim.AttackMove
		return u.Idle && s.v.Tick-u.orderedAt >= nagTicks && (!roams || !u.Pos.Within(e.to, arrived))
	}
	var ids []sim.ID
	for _, u := range units {
		if needs(u) {
			ids = append(ids, u.id)
		}
	}
	given := len(ids) > 0 && s.act(sim.Order{Verb: e.verb, Units: ids, Target: e.target, To: e.to})
	for _, u := range units {
		if given && needs(u) {
			u.errand, u.orderedAt = e, s.v.Tick
		}
		u.spokenFor = true
	}
}

// resend is send, whatever the units were last told.
func (s *situation) resend(e errand, units ...*unit) {
	for _, u := range units {
		u.errand = errand{}
	}
	s.send(e, units...)
}

// insist is resend, after which no part gives the units another order for a while.
func (s *situation) insist(e errand, ticks rules.Tick, units ...*unit) {
	s.resend(e, units...)
	for _, u := range units {
		if u.orderedAt == s.v.Tick {
			u.heldUntil = s.v.Tick + ticks
		}
	}
}

// engaged reports whether u is trading fire, which a new attack-move would only interrupt.
func (s *situation) engaged(u *unit) bool {
	if u.Target == 0 || u.errand.verb == sim.Move || s.v.Tick-u.FiredAt > 4*second {
		return false
	}
	target := s.v.Entity(u.Target)
	return target != nil && isArmed(target)
}

func move(to fixed.Vec) errand       { return errand{verb: sim.Move, to: to} }
func attackMove(to fixed.Vec) errand { return errand{verb: sim.AttackMove, to: to} }

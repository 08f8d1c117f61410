package sim

import (
	"slices"

	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// blinkSpread is the furthest from the others that a unit stays when its group blinks.
const blinkSpread = 3 * fixed.One

// orderAbility has each of w.members, which all have one, use its own ability.
func (w *World) orderAbility(o *Order) Refusal {
	to := o.To
	if target := w.seen(o.Seat, o.Target); target != nil {
		to = target.Pos
	}
	acted := !o.Queued && w.switchAbilities()
	w.members = slices.DeleteFunc(w.members, func(m member) bool { return !o.Queued && !w.abilityReady(m.Entity) })
	if len(w.members) == 0 {
		if acted {
			return Accepted
		}
		return NotReady
	}
	for i := range w.members {
		m := &w.members[i]
		if m.from = m.Pos; o.Queued {
			m.from = w.lastStop(m)
		}
	}
	w.pickThrowers(to)
	centre := centroid(w.members)
	for i := range w.members {
		m := &w.members[i]
		m.task = Task{Verb: UseAbility, To: to}
		if a := m.kind.Ability; !a.Aimed() {
			m.task.To = m.from
		} else if a.Effect == rules.Blink {
			m.task.To = w.onMap(to.Add(centre.Toward(m.from, blinkSpread).Sub(centre)))
		}
	}
	if !w.assign(w.members, o.Queued) {
		return QueueFull
	}
	return Accepted
}

// switchAbilities does the part of an order that leaves the members' tasks alone, and reports whether there
// was any. Boosts begin at once. Entrenched units get up, unless one of their fellows is ready to join them.
func (w *World) switchAbilities() (acted bool) {
	joining := slices.ContainsFunc(w.members, func(m member) bool {
		return m.kind.Ability.Effect == rules.Entrench && w.abilityReady(m.Entity)
	})
	for _, m := range w.members {
		switch {
		case m.kind.Ability.Effect == rules.Boost && w.abilityReady(m.Entity):
			w.activate(m.Entity, m.kind.Ability)
			acted = true
		case !joining && w.entrenched(m.Entity):
			w.leaveTrench(m.Entity)
			acted = true
		}
	}
	return acted
}

// pickThrowers keeps, of the members that share an ability with an area, only the best placed. So a group spends
// one at a time, and each further order goes to another unit.
func (w *World) pickThrowers(to fixed.Vec) {
	const busy, cooling = 1 << 60, 1 << 61 // above any distance
	for i := range w.members {
		m := &w.members[i]
		m.key = m.from.DistSq(to)
		if m.Task.Verb == UseAbility || slices.ContainsFunc(w.queueOf(m.Entity), func(q queuedTask) bool { return q.task.Verb == UseAbility }) {
			m.key += busy
		}
		if !w.abilityReady(m.Entity) {
			m.key += cooling
		}
	}
	sortMembers(w.members)
	var picked [rules.MaxAbilities]bool
	w.members = slices.DeleteFunc(w.members, func(m member) (spare bool) {
		a := m.kind.Ability
		spare, picked[a.Index] = picked[a.Index], a.Radius > 0
		return spare
	})
}

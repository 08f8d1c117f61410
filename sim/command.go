package sim

import (
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// Can reports whether an entity of kind k takes the unit order v.
func Can(k *rules.Kind, v Verb) bool {
	switch v {
	case Attack:
		return len(k.Weapons) > 0
	case Stop:
		return k.Class != rules.Building || len(k.Weapons) > 0
	case ForceFire:
		return k.Class != rules.Building && groundWeapon(k) != nil
	case Harvest:
		return k.Capacity > 0
	case Capture:
		return k.Captures
	case UseAbility:
		return k.Ability != nil
	case Deploy:
		return k.DeploysTo != rules.NoKind
	case Enter:
		return k.Bulk > 0
	case Unload:
		return k.Cargo.Slots > 0
	case Fetch:
		return k.Cargo.Slots > 0 && k.Class != rules.Building
	case Mend:
		return k.Class == rules.Vehicle && !k.IsShip()
	}
	return k.Class != rules.Building
}

// command turns an order for units into a task for each of them.
func (w *World) command(o *Order) Refusal {
	switch {
	case o.Verb == Enter:
		return w.orderEnter(o)
	case !w.keep(func(k *rules.Kind) bool { return Can(k, o.Verb) }), o.Verb == Mend && !o.Queued && !w.keepDamaged():
		return NoUnits
	case o.Verb == UseAbility:
		return w.orderAbility(o)
	case o.Verb == Unload:
		return w.orderUnload(o)
	}
	task := Task{Verb: o.Verb, To: o.To}
	if reason := w.aimTask(o, &task); reason != Accepted {
		return reason
	}
	for i := range w.members {
		m := &w.members[i]
		m.task, m.from = task, m.Pos
		if o.Queued {
			m.from = w.lastStop(m)
		}
	}
	switch task.Verb {
	case Move, AttackMove, Patrol, Guard:
		if task.Target == 0 {
			w.formUp(w.members, o)
		}
	case Attack:
		w.fanOut(w.members, task.To, w.seen(o.Seat, task.Target))
	case Scatter:
		centre := centroid(w.members)
		for i := range w.members {
			w.members[i].task.From, w.members[i].task.To = centre, w.members[i].from
		}
	case Stop, Hold, Deploy:
		for i := range w.members {
			w.members[i].task.To = w.members[i].from
		}
	}
	if !w.assign(w.members, o.Queued) {
		return QueueFull
	}
	return Accepted
}

// aimTask checks an order's target and puts it in the task. What it answers
// never depends on a target that the sender cannot see.
func (w *World) aimTask(o *Order, task *Task) Refusal {
	if o.Verb == ForceFire {
		if bridge := w.bridgeAt(o.To); bridge != nil && (!bridge.fallen.on() || !w.Sees(o.Seat, bridge)) {
			*task = Task{Verb: Attack, Target: bridge.ID, To: bridge.Pos}
		}
		return Accepted
	}
	target := w.seen(o.Seat, o.Target)
	switch {
	case o.Verb == Attack && target == nil:
		if task.Target = o.Target; o.Target == 0 {
			task.Verb = AttackMove
		}
		if !w.keep(func(k *rules.Kind) bool { return k.Class != rules.Building }) {
			return BadTarget
		}
		return Accepted
	case o.Verb == Attack:
		kind := w.kind(target)
		if w.allied(o.Seat, target.Owner) || target.fallen.on() || !w.keep(func(k *rules.Kind) bool { return k.WeaponFor(kind) != nil }) {
			return BadTarget
		}
	case o.Verb == Capture && target == nil && o.Target != 0:
		task.Target = o.Target
		return Accepted
	case o.Verb == Capture:
		if !w.capturable(o.Seat, target) && (target == nil || !target.fallen.on()) {
			return BadTarget
		}
	case o.Verb == Guard && o.Target != 0:
		if target == nil || !w.allied(o.Seat, target.Owner) {
			return BadTarget
		}
	case o.Verb == Harvest && o.Target != 0:
		if !w.isDock(o.Seat, target) {
			return BadTarget
		}
	case o.Verb == Fetch:
		if target == nil || target.Owner != o.Seat || !w.keep(func(k *rules.Kind) bool { return k.Carries(w.kind(target)) }) {
			return BadTarget
		}
	case o.Verb == Mend:
		if !w.isDepot(o.Seat, target) {
			return BadTarget
		}
	default:
		return Accepted
	}
	task.Target, task.To = target.ID, target.Pos
	return Accepted
}

// lastStop returns about where a member will stand when its present tasks are done.
func (w *World) lastStop(m *member) fixed.Vec {
	at := stopAfter(m.kind, &m.Task, m.Pos)
	for _, q := range w.queueOf(m.Entity) {
		at = stopAfter(m.kind, &q.task, at)
	}
	return at
}

// stopAfter returns about where a task leaves a unit of kind k that begins it at from.
func stopAfter(k *rules.Kind, t *Task, from fixed.Vec) fixed.Vec {
	switch {
	case t.Verb == NoVerb:
		return from
	case t.Verb == UseAbility && k.Ability != nil && k.Ability.Radius > 0:
		return t.To.Toward(from, k.Ability.Range)
	case t.Verb == UseAbility && k.Ability != nil:
		return from.Toward(t.To, k.Ability.Range)
	case (t.Verb == Attack || t.Verb == ForceFire) && len(k.Weapons) > 0:
		return t.To.Toward(from, k.Weapons[0].Range)
	}
	return t.To
}

package sim

import (
	"slices"

	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// maxThrows is how many smokes and pulses go off in one tick. The rest wait for the next.
const maxThrows = 4

func (w *World) abilityReady(e *Entity) bool {
	return w.Tick() >= e.abilityAt && !e.active.on() && !e.frozen() && e.chore.phase != entrenching
}

// useAbility is the task of a unit that was told to use its ability. If it was told in advance, it waits until that is ready.
func (w *World) useAbility(e *Entity, k *rules.Kind) {
	a := k.Ability
	switch {
	case a == nil || w.entrenched(e):
		w.finish(e)
	case a.Radius > 0 && !e.Pos.Within(e.Task.To, a.Range):
		if w.fireOnTheMove(e, k); !w.enter(e, e.Task.To, zone{radius: a.Range}) {
			w.giveUp(e, Unreachable)
		}
	case w.Tick() < e.abilityAt || a.Radius > 0 && w.throws >= maxThrows:
		e.drive.park()
		w.lookOut(e, k)
	case a.Effect == rules.Entrench:
		w.entrench(e, a)
	case a.Effect == rules.Blink:
		w.blink(e, k)
	default:
		w.activate(e, a)
		w.finish(e)
	}
}

// activate starts a boost, or throws a smoke or a pulse at the place of e's task.
func (w *World) activate(e *Entity, a *rules.Ability) {
	e.abilityAt = w.Tick() + a.Cooldown
	if a.Effect == rules.Boost {
		e.active, e.Task.pace = flagOf(true), 0
		w.announceAbility(e, e.Pos)
		return
	}
	w.throws++
	w.reveal(e)
	w.announceAbility(e, e.Task.To)
	if a.Effect == rules.Smoke {
		w.makeCloud(e.Owner, e.Task.To, a)
	} else {
		w.pulse(e.Owner, e.Task.To, a)
	}
}

func (w *World) announceAbility(e *Entity, to fixed.Vec) {
	used := about(AbilityUsed, e)
	used.To = to
	w.emit(used)
}

// entrench sets e up where it stands. It cannot fire meanwhile.
func (w *World) entrench(e *Entity, a *rules.Ability) {
	if e.chore.phase != entrenching {
		e.chore.enter(entrenching, w.Tick())
		e.aimAt(nil)
		w.announceAbility(e, e.Pos)
	}
	if w.Tick()-e.chore.since >= a.Ticks {
		e.active = flagOf(true)
		w.finish(e)
	}
}

func (w *World) entrenched(e *Entity) bool {
	return e.active.on() && w.kind(e).Ability.Effect == rules.Entrench
}

// leaveTrench ends e's entrenchment, if it has one, and starts the cooldown.
func (w *World) leaveTrench(e *Entity) {
	if w.entrenched(e) {
		e.active, e.abilityAt = 0, w.Tick()+w.kind(e).Ability.Cooldown
	}
}

// blink jumps e toward the place of its task, as far as its range goes and it can stand.
func (w *World) blink(e *Entity, k *rules.Kind) {
	g := w.surfaceOf(k)
	for reach := min(k.Ability.Range, e.Pos.Dist(e.Task.To)); reach >= fixed.Half; reach -= fixed.Half {
		spot := w.onMap(e.Pos.Toward(e.Task.To, reach))
		if !g.Open(spot.Cell()) || g.Pocket(spot.Cell()) {
			continue
		}
		spot = g.Nudge(spot, clearance(k))
		w.announceAbility(e, spot)
		e.Pos, e.abilityAt, e.drive.stirredAt = spot, w.Tick()+k.Ability.Cooldown, w.Tick()
		w.finish(e)
		return
	}
	w.giveUp(e, Obstructed)
}

// pulse disables the enemies round a point that the ability affects.
func (w *World) pulse(seat Seat, at fixed.Vec, a *rules.Ability) {
	for victim := range w.allWithin(at, a.Radius, enemiesOf(w.team(seat))) {
		if k := w.kind(victim); !slices.Contains(a.Affects, k.Class) || k.IsWall() || w.shielded(victim) || victim.disabledFor >= a.Ticks {
			continue
		}
		victim.disabledFor = a.Ticks
		w.reveal(victim)
		disabled := about(Disabled, victim)
		disabled.Amount = int32(a.Ticks)
		w.emit(disabled)
	}
}

// wearOff counts a pulse down, and ends an ability that has run its time or whose unit has set off.
func (w *World) wearOff(e *Entity) {
	e.disabledFor = max(e.disabledFor-1, 0)
	if !e.active.on() {
		return
	}
	if a := w.kind(e).Ability; a.Effect == rules.Boost && w.Tick()+1 >= e.abilityAt-a.Cooldown+a.Ticks {
		e.active = 0
	} else if e.drive.moving() {
		w.leaveTrench(e)
	}
}

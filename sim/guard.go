package sim

import (
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

const (
	// leash is how far a defensive unit goes from its place to fight.
	leash = 5 * fixed.One
	// escortGap is how close a guard keeps to its ward.
	escortGap = 2 * fixed.One
)

// standBy is what a unit does with no task: defend its place, or look for ore.
func (w *World) standBy(e *Entity, k *rules.Kind) {
	if w.entrenched(e) {
		w.lookOut(e, k)
		return
	}
	if k.Capacity > 0 && !e.halted.on() && w.Tick() >= e.chore.until {
		w.lookForWork(e, k)
		return
	}
	s := scope{anchor: e.Task.To, reach: leash, least: futile}
	if e.Stance == Aggressive {
		s = anywhere(e)
	}
	switch {
	case w.skirmish(e, k, s):
		e.chore.phase, e.chore.shotFrom = strayed, fixed.Vec{}
	case e.chore.shotFrom != fixed.Vec{} && w.due(e, scanPeriod) && w.mayWalk():
		w.answerAmbush(e, k)
	case e.chore.phase != strayed || e.Stance == Aggressive || e.Pos.Within(e.Task.To, fixed.Half) || w.march(e, k):
		e.chore.phase, e.Task.To = starting, e.Pos
		e.drive.park()
	}
}

// hold keeps e in its place until it is given something else to do.
func (w *World) hold(e *Entity, k *rules.Kind) {
	if w.hasNext(e) {
		w.finish(e)
		return
	}
	if k.Ammo > 0 && (e.berth.landed.on() || e.drive.moving()) && w.march(e, k) {
		e.drive.park() // back from rearming
	}
	w.lookOut(e, k)
}

// guard defends a place or a ward. Once it is there, it gives way to a queued order.
func (w *World) guard(e *Entity, k *rules.Kind) {
	var there bool
	if e.Task.Target == 0 {
		there = !w.skirmish(e, k, scope{anchor: e.Task.To, reach: leash, least: futile}) && w.march(e, k)
	} else if ward := w.Entity(e.Task.Target); ward != nil && ward != e && w.allied(e.Owner, ward.Owner) {
		there = w.escort(e, k, ward)
	} else {
		w.finish(e)
	}
	switch {
	case there && w.hasNext(e):
		w.arrive(e)
	case there && e.drive.setbacks > 0 && w.Tick() > e.drive.exactUntil:
		e.drive.park() // enemies stopped it short, and may have gone since
	}
}

// escort keeps e by its ward, and reports whether it is there with nothing to fight.
func (w *World) escort(e *Entity, k *rules.Kind, ward *Entity) bool {
	e.Task.To = ward.Pos
	s := scope{anchor: ward.Pos, reach: w.zoneRound(ward, leash).span(), least: futile}
	// Left behind, it stops only to defend itself, and not even for that while its ward moves on.
	behind := !e.Pos.Within(ward.Pos, s.reach+escortGap)
	if behind {
		s.least = threats
	}
	if behind && ward.drive.moving() && e.chore.obstacle == 0 {
		w.fireOnTheMove(e, k)
	} else if w.skirmish(e, k, s) {
		return false
	}
	if w.besideWard(e, k, ward) {
		e.drive.park()
		return true
	}
	z := w.zoneRound(ward, escortGap)
	z.loose = flagOf(true)
	return w.approach(e, ward.Pos, z)
}

// besideWard reports whether e is close to its ward, or fairly close and has no reason or no room to get closer.
func (w *World) besideWard(e *Entity, k *rules.Kind, ward *Entity) bool {
	return w.near(e.Pos, ward, escortGap) || w.near(e.Pos, ward, 2*escortGap) &&
		(!ward.drive.moving() && !e.drive.moving() || w.taken(e, e.Pos.Toward(ward.Pos, 2*k.Radius)))
}

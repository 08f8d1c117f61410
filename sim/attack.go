package sim

import (
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// trackPeriod is the ticks between an attacker's checks that its team still sees a target that it does not see itself.
const trackPeriod = 4

// attack closes on the target of e's task while the team sees it, and looks for it while it does not.
func (w *World) attack(e *Entity, k *rules.Kind) {
	fresh := e.chore.phase != chasing
	target := w.track(e)
	switch {
	case target != nil && w.spared(e, target):
		w.finish(e)
	case outOfAmmo(e, k):
		w.runDry(e)
	case target == nil:
		w.seek(e, k)
	case k.WeaponFor(w.kind(target)) == nil:
		w.giveUp(e, BadTarget)
	case !w.inRange(e, k, target) && w.breach(e, k):
	default:
		e.aimAt(target)
		e.chore.sighted = target.Kind + 1
		if e.Task.post != (fixed.Vec{}) && (fresh || w.due(e, scanPeriod)) {
			w.fanIn(e, k, target)
		}
		if !w.engage(e, k, target.Pos, w.zoneToHit(e, k, target), anywhere(e)) {
			w.giveUp(e, Unreachable)
		}
	}
}

// spared reports whether an attack on target has lost its point: it has become a friend's, or is a bridge that is down.
func (w *World) spared(e, target *Entity) bool {
	return w.allied(e.Owner, target.Owner) || target.fallen.on()
}

// track returns the target of e's attack if the team sees it, and notes in the task where it was last seen.
func (w *World) track(e *Entity) *Entity {
	c, target := &e.chore, w.Entity(e.Task.Target)
	switch {
	case target == nil || w.cloaked(target):
	case w.inSight(e, target) || (c.phase == starting || w.due(e, trackPeriod)) && w.Sees(e.Owner, target):
		c.phase, e.Task.To = chasing, target.Pos
		return target
	case c.phase == chasing && !w.due(e, trackPeriod):
		return target
	}
	if c.phase != seeking && c.phase != searching {
		c.phase = seeking
		e.aimAt(nil)
	}
	return nil
}

// fanIn sends e to its place in its group's arc, once it has a straight way there.
func (w *World) fanIn(e *Entity, k *rules.Kind, target *Entity) {
	switch {
	case w.entrenched(e):
		e.Task.post = fixed.Vec{}
	case w.under(e).Clear(e.Pos, target.Pos.Add(e.Task.post)) && w.inZone(w.zoneToHit(e, k, target), target.Pos, target.Pos.Add(e.Task.post)):
		e.chore.post, e.Task.post = e.Task.post, fixed.Vec{}
	case w.inRange(e, k, target):
		e.Task.post = fixed.Vec{}
	}
}

// seek takes e to where its target was last seen: first to where it sees the place, and then, if that is close by, to the
// place itself. On the way it fights only what could hurt it, and spends no shot that it would have to rearm for.
func (w *World) seek(e *Entity, k *rules.Kind) {
	if k.Ammo == 0 && w.skirmishOnTheWay(e, k, threats) {
		return
	}
	c, place := &e.chore, e.Task.To
	switch {
	case c.phase == searching:
		if w.march(e, k) {
			w.finish(e)
		}
	case !w.seesPlace(e, place) && c.sighted != 0:
		// The way into range may lead out of sight for a while, and is still the way.
		if z := w.zoneToHitAt(e, k, &w.rules.Kinds[c.sighted-1], place); w.inZone(z, place, e.Pos) || !w.enter(e, place, z) {
			c.sighted = 0
		}
	case !w.seesPlace(e, place):
		z := w.sightZone(k, place.Cell())
		if c.climbs = z.upland; !w.enter(e, place.Cell().Centre(), z) {
			w.giveUp(e, Unreachable)
		} else if e.drive.mode == parked && e.Pos.Within(place, 2*touching) {
			w.finish(e) // it has next to no sight
		}
	case k.Weapons[0].MinRange > 0:
		w.finish(e) // it would be helpless against whatever it found there
	case !w.mayWalk():
	case onGround(k) && !w.under(e).withinWalk(e.Pos, place, fixed.Int(k.Sight)+shortWalk/2):
		w.finish(e)
	default:
		c.phase = searching
	}
}

// forgetFallen ends every attack and capture, under way or queued, whose target the
// team has just seen go. One that went unseen is looked for like any other.
func (w *World) forgetFallen() {
	seenGoing := func(e *Entity, t *Task) bool {
		if t.Verb != Attack && t.Verb != Capture || e == nil || e.HP <= 0 {
			return false
		}
		target := w.find(t.Target)
		return target != nil && target.HP <= 0 && w.watches(e, target)
	}
	for i := range w.queued {
		if q := &w.queued[i]; q.task.Target != 0 && seenGoing(w.Entity(q.unit), &q.task) {
			q.task.Verb = NoVerb
		}
	}
	w.dropSpentTasks()
	for i := range w.entities {
		if e := &w.entities[i]; seenGoing(e, &e.Task) {
			w.finish(e)
		}
	}
}

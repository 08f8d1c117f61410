package sim

import (
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

const (
	// trackPeriod is the ticks between an attacker's checks that its team still sees a target that it does not see itself.
	trackPeriod = 4
	// lingerTicks is the least time for which it waits for a lost target to show again.
	lingerTicks = 3 * second
)

// attack closes on the target of e's task while the team sees it, and looks for it while it does not.
func (w *World) attack(e *Entity, k *rules.Kind) {
	fresh := e.chore.phase != chasing
	target := w.track(e)
	switch {
	case len(k.Weapons) == 0 || target != nil && w.spared(e, target):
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
		if !w.engage(e, k, target.Pos, w.zoneToHit(e, k, target), anywhere(e)) && !target.drive.moving() {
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
		c.phase, c.since = seeking, w.Tick()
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

// seek looks for a target that is out of sight. On the way e fights only what is
// a danger, and spends no shot that it would have to rearm for.
func (w *World) seek(e *Entity, k *rules.Kind) {
	if k.Ammo == 0 && w.skirmishOnTheWay(e, k, threats) {
		return
	}
	over, why := w.lookFor(e, k)
	switch {
	case !over:
	case w.Tick()-e.chore.since < lingerTicks || w.seen(e.Owner, e.Task.Target) != nil:
		e.drive.park()
	case why != Accepted:
		w.giveUp(e, why)
	default:
		w.finish(e)
	}
}

// lookFor takes e to where it sees the place at which its target was last seen, and then, if that is close
// by, to the place itself. It reports whether there is nowhere left to look, and why if it could not get there.
func (w *World) lookFor(e *Entity, k *rules.Kind) (over bool, why Refusal) {
	c, place := &e.chore, e.Task.To
	switch {
	case c.phase == searching:
		return w.march(e, k), Accepted
	case !w.seesPlace(e, place) && c.sighted != 0:
		// The way into range may lead out of sight for a while, and is still the way.
		if z := w.zoneToHitAt(e, k, &w.rules.Kinds[c.sighted-1], place); w.inZone(z, place, e.Pos) || !w.enter(e, place, z) {
			c.sighted = 0
		}
	case !w.seesPlace(e, place):
		z := w.sightZone(k, place.Cell())
		c.climbs = z.upland
		return !w.enter(e, place.Cell().Centre(), z), Unreachable
	case k.Weapons[0].MinRange > 0:
		return true, Accepted // it would be helpless against whatever it found there
	case !w.mayWalk():
	case onGround(k) && !w.under(e).withinWalk(e.Pos, place, fixed.Int(k.Sight)+shortWalk/2):
		return true, Accepted
	default:
		c.phase = searching
	}
	return false, Accepted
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

package sim

import (
	"math"

	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// scanPeriod is the ticks between an entity's looks for a target.
const scanPeriod = 8

// lookOut keeps e aimed at something in range, without moving it.
func (w *World) lookOut(e *Entity, k *rules.Kind) { w.pickTarget(e, k, e.Pos, 0) }

// pickTarget keeps or finds a target that e can fire at from within reach of anchor, and returns it.
func (w *World) pickTarget(e *Entity, k *rules.Kind, anchor fixed.Vec, reach fixed.Num) *Entity {
	if len(k.Weapons) == 0 || e.Stance == HoldFire && k.Class != rules.Building {
		e.Target = 0
		return nil
	}
	scan := w.due(e, scanPeriod)
	target := w.Entity(e.Target)
	if target != nil && (w.allied(e.Owner, target.Owner) || !w.engageable(e, k, target, anchor, reach) || scan && !w.watches(e, target)) {
		target = nil
	}
	// A tower keeps the target that it was given. A unit trades up from one that is harmless or out of range.
	settled := target != nil && (k.Class == rules.Building || len(w.kind(target).Weapons) > 0 && w.inRange(e, k, target))
	if (scan && !settled || target == nil && e.Target != 0) && e.Stance != HoldFire {
		if better := w.bestTarget(e, k, anchor, reach); better != nil {
			target = better
		}
	}
	switch {
	case target == nil && e.Target != 0:
		e.Target, e.chore.post = 0, fixed.Vec{}
	case target != nil && target.ID != e.Target:
		e.Target, e.chore.post = target.ID, fixed.Vec{}
	}
	return target
}

func (w *World) engageable(e *Entity, k *rules.Kind, target *Entity, anchor fixed.Vec, reach fixed.Num) bool {
	weapon := k.WeaponAgainst(w.kind(target).Armour)
	if weapon == nil || w.cloaked(target) {
		return false
	}
	return w.inRange(e, k, target) || reach > 0 && w.Tick() >= e.chore.until && w.near(anchor, target, reach+weapon.Range)
}

func (w *World) inRange(e *Entity, k *rules.Kind, target *Entity) bool {
	weapon := k.WeaponAgainst(w.kind(target).Armour)
	return weapon != nil && reaches(weapon, e.Pos, w.nearestPoint(target, e.Pos))
}

func reaches(weapon *rules.Weapon, from, to fixed.Vec) bool {
	distSq := from.DistSq(to)
	return distSq <= weapon.Range.Sq() && distSq >= weapon.MinRange.Sq()
}

// bestTarget prefers what is near, what can fight back, and what e's weapon harms most.
func (w *World) bestTarget(e *Entity, k *rules.Kind, anchor fixed.Vec, reach fixed.Num) (best *Entity) {
	bestCost := int64(math.MaxInt64)
	for other := range w.within(e.Pos, k.AutoTarget, enemiesOf(w.team(e.Owner))) {
		otherKind := w.kind(other)
		cost := e.Pos.DistSq(other.Pos) + fixed.Int(3).Sq()
		if cost >= bestCost || otherKind.IsWall() {
			continue
		}
		if len(otherKind.Weapons) == 0 {
			cost *= 4
			if otherKind.Class == rules.Building {
				cost *= 8
			}
		}
		if weapon := k.WeaponAgainst(otherKind.Armour); weapon != nil && weapon.Versus[otherKind.Armour] < 50 {
			cost *= 3
		}
		if w.shielded(other) {
			cost *= 64
		}
		if cost < bestCost && w.engageable(e, k, other, anchor, reach) {
			best, bestCost = other, cost
		}
	}
	return best
}

// wallInTheWay returns the enemy wall that ends e's drive short of its goal, if one does.
func (w *World) wallInTheWay(e *Entity, k *rules.Kind) (best *Entity) {
	cost := func(wall *Entity) fixed.Num { return wall.Pos.Dist(e.Pos) + 2*wall.Pos.Dist(e.drive.goal) }
	for other := range w.within(e.drive.end, fixed.Int(2), enemiesOf(w.team(e.Owner))) {
		if w.kind(other).IsWall() && w.engageable(e, k, other, e.Pos, far) && (best == nil || cost(other) < cost(best)) {
			best = other
		}
	}
	return best
}

// raiseAlarm turns the victim, and its unoccupied friends close by, on an attacker that their team can see.
func (w *World) raiseAlarm(victim, attacker *Entity) {
	if !w.hostile(victim.Owner, attacker.Owner) || victim.Target != 0 || !w.watches(victim, attacker) {
		return
	}
	for friend := range w.within(victim.Pos, fixed.Int(4), only(w.team(victim.Owner))) {
		k, verb := w.kind(friend), friend.Task.Verb
		if friend.Target == 0 && friend.Stance != HoldFire && k.Class != rules.Building &&
			(verb == NoVerb || verb == AttackMove || verb == Patrol || verb == Guard) && k.WeaponAgainst(w.kind(attacker).Armour) != nil {
			friend.Target = attacker.ID
		}
	}
}

// joinFight gives a unit that is held up behind a fighting friend that friend's target. It may
// stand too far back to pick one itself, and with none it would not look for a place to fire from.
func joinFight(e, friend *Entity) {
	if e.Target == 0 && e.Stance != HoldFire && (e.Task.Verb == AttackMove || e.Task.Verb == Patrol) {
		e.Target = friend.Target
	}
}

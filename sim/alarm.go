package sim

import (
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

const (
	// alarmRadius is how far from a victim its friends hear of the attacker.
	alarmRadius = 4 * fixed.One
	// maxAlarmed bounds how many do. It is more than stand there in a close formation.
	maxAlarmed = 128
	// alarmTicks is how long they keep the attacker in mind. It outlasts two reloads of a howitzer.
	alarmTicks = 8 * second
	// answerReach is how far a unit goes from its place to answer an attacker that stands off and fires.
	answerReach = 2 * leash
)

// alarm names an attacker, as a candidate for an entity's next look for a target, however far off it is.
type alarm struct {
	attacker ID         `temp:"1"`
	at       rules.Tick `temp:"2"`
}

// raiseAlarm tells the victim, and its friends close by, of an attacker that their team can see.
func (w *World) raiseAlarm(victim, attacker *Entity) {
	if !w.hostile(victim.Owner, attacker.Owner) || !w.watches(victim, attacker) {
		return
	}
	kind, told := w.kind(attacker), 0
	tell := func(friend *Entity) {
		if w.kind(friend).WeaponFor(kind) != nil {
			friend.alarm = alarm{attacker.ID, w.Tick()}
		}
	}
	tell(victim)
	for friend := range w.within(victim.Pos, w.zoneRound(victim, alarmRadius).span(), only(w.team(victim.Owner))) {
		// One that is under fire itself has its own attacker to think of.
		if (friend.HitAt == 0 || w.Tick()-friend.HitAt > alarmTicks/2) && !w.marchesOn(friend, attacker) {
			tell(friend)
		}
		if told++; told == maxAlarmed {
			return
		}
	}
}

// marchesOn reports whether e is on an attack-move straight toward an enemy. It will meet that soon
// enough, and the rear ranks of an army would only jam it if they all made for the same few.
func (w *World) marchesOn(e, enemy *Entity) bool {
	if e.Task.Verb != AttackMove || !e.drive.moving() || e.Target != 0 {
		return false
	}
	way, toEnemy := w.waypoint(&e.drive).Sub(e.Pos), enemy.Pos.Sub(e.Pos)
	return way.Dot(toEnemy) > max(way.Cross(toEnemy), -way.Cross(toEnemy))
}

// attackerOf returns what has lately hit e or a friend beside it, or nil.
func (w *World) attackerOf(e *Entity) *Entity {
	if w.Tick()-e.alarm.at > alarmTicks {
		return nil
	}
	return w.Entity(e.alarm.attacker)
}

// widen returns s with room to answer target, if that stands off and fires at e or its neighbours.
// One that is on the move gets no such room, so that it cannot lure e away.
func (w *World) widen(s scope, e, target *Entity) scope {
	if s.reach > 0 && target.ID == e.alarm.attacker && !target.drive.moving() && w.attackerOf(e) != nil {
		s.reach = max(s.reach, answerReach)
	}
	return s
}

// joinFight gives a unit that is held up behind a fighting friend that friend's target. It may
// stand too far back to pick one itself, and with none it would not look for a place to fire from.
func joinFight(e, friend *Entity) {
	if e.Target == 0 && e.Stance != HoldFire && (e.Task.Verb == AttackMove || e.Task.Verb == Patrol) {
		e.Target = friend.Target
	}
}

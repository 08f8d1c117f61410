package sim

import (
	"slices"

	"ironstep/sim/rules"
)

// claims is what is already on its way to an entity, so that others who choose
// a target can allow for it. It is counted afresh in each step, and cleared by recover.
type claims struct {
	damage  int32  `temp:"1"` // that the shots in flight will do, if it stays where it is
	captors uint32 `temp:"2"` // the teamSet of those who have ordered its capture
}

// countClaims notes on every entity the shots and the captors that are bound for it.
func (w *World) countClaims() {
	for i := range w.shots {
		w.claimHit(&w.shots[i])
	}
	if !slices.ContainsFunc(w.holdings[:len(w.players)], func(h Holdings) bool { return h.captures }) {
		return
	}
	for i := range w.entities {
		w.claimPrize(&w.entities[i], &w.entities[i].Task)
	}
	for i := range w.queued {
		if q := &w.queued[i]; q.task.Verb == Capture {
			w.claimPrize(w.Entity(q.unit), &q.task)
		}
	}
}

// claimHit counts a shot in flight against the entity that it was fired at.
func (w *World) claimHit(s *Shot) {
	victim, weapon := w.Entity(s.meant), &w.rules.Weapons[s.Weapon]
	if victim == nil {
		return
	}
	percent := int32(100)
	if s.target == 0 {
		if weapon.Splash == 0 || !w.near(s.To, victim, weapon.Splash) {
			return
		}
		percent = w.falloff(s.To, weapon.Splash, victim)
	}
	victim.claims.damage = min(victim.claims.damage+w.harm(victim, s, weapon, percent), victim.HP)
}

func (w *World) claimPrize(captor *Entity, t *Task) {
	if t.Verb != Capture || captor == nil || captor.HP <= 0 {
		return
	}
	if prize := w.Entity(t.Target); w.capturable(captor.Owner, prize) {
		prize.claims.captors |= uint32(only(w.team(captor.Owner)))
	}
}

// doomed reports whether the shots in flight will destroy e.
func (e *Entity) doomed() bool { return e.claims.damage >= e.HP }

// prizeOf reports whether e's team is out to capture target.
func (w *World) prizeOf(e, target *Entity) bool {
	return teamSet(target.claims.captors)&only(w.team(e.Owner)) != 0
}

// wasted reports whether an entity of kind k should keep its shot for now: target will be dead
// before the shot lands, or is invulnerable while shots are few.
func (w *World) wasted(k *rules.Kind, weapon *rules.Weapon, target *Entity) bool {
	return target.doomed() && (k.Ammo > 0 || weapon.Delivery.Travels()) || k.Ammo > 0 && w.shielded(target)
}

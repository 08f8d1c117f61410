package bot

import (
	"ironstep/fog"
	"ironstep/sim"
	"ironstep/sim/rules"
)

// fight steers the ground units that are in battle, if the bot has the skill and the actions to spare.
func fight(s *situation) {
	if !s.skill.duels || s.energy < burst/2*int32(minute) {
		return
	}
	var fighters []*unit
	for _, d := range [...]duty{inReserve, guarding, striking, flanking, relieving} {
		for _, u := range s.squads[d] {
			if u.Target != 0 {
				fighters = append(fighters, u)
			}
		}
	}
	manoeuvre(s, fighters)
	focusFire(s, fighters)
}

// focusFire has fighters shoot at the same few enemies, and no more of them at each than it takes.
func focusFire(s *situation, fighters []*unit) {
	for _, u := range fighters {
		if e := s.v.Entity(u.errand.target); e != nil && u.errand.verb == sim.Attack && isArmed(e) && hits(u, e) > 0 {
			u.spokenFor = true
		}
	}
	if volley(s, fighters) {
		volley(s, fighters)
	}
}

// volley turns some of units on the enemy that is dearest for the time it
// takes to kill, and reports whether there was one.
func volley(s *situation, units []*unit) bool {
	var best *fog.Entity
	var most int64
	for _, e := range s.foes {
		if !isArmed(e) || !s.maySweep() {
			continue
		}
		var damage int32
		for _, u := range units {
			if !u.spokenFor {
				damage += hits(u, e)
			}
		}
		if gain := int64(e.Kind.Cost) * int64(min(damage, e.HP)) / int64(e.HP); gain > most {
			best, most = e, gain
		}
	}
	if best == nil {
		return false
	}
	var shooters []*unit
	left := best.HP * 3 / 2
	for _, u := range units {
		if damage := hits(u, best); left > 0 && damage > 0 && !u.spokenFor {
			shooters, left = append(shooters, u), left-damage
		}
	}
	s.send(attack(best), shooters...)
	return true
}

// hits returns the damage of one shot from u at e, or 0 if e is out of range or a poor target for it.
func hits(u *unit, e *fog.Entity) int32 {
	const poor = 50 // percent
	w := u.Fitted().WeaponFor(e.Kind)
	if w == nil || !u.Pos.Within(e.Pos, w.Range) || w.Versus[e.Kind.Armour] < poor || e.Shielded || u.Pos.Within(e.Pos, w.MinRange) {
		return 0
	}
	return max(w.Damage*w.Versus[e.Kind.Armour]/100*int32(max(rules.Tick(1), second/w.Reload)), 1)
}

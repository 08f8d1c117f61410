package sim

import (
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

const (
	// maxDetour is the longest route that a unit takes to a target of its own choosing.
	maxDetour = 20 * fixed.One
	// blockedTicks is how long an attacker stalls before it looks for another place to fire from.
	blockedTicks = 6
)

// skirmish lets e fight what it meets within reach of anchor, and reports whether it is doing so.
func (w *World) skirmish(e *Entity, k *rules.Kind, anchor fixed.Vec, reach fixed.Num) bool {
	target := w.pickTarget(e, k, anchor, reach)
	if target == nil {
		return false
	}
	if !w.engage(e, k, target) || e.drive.need == nothing && w.routes.Length(e.Pos, e.drive.corner) > maxDetour {
		e.Target, e.chore.until = 0, w.Tick()+4*second
		e.drive.park()
	}
	return true
}

func (w *World) attack(e *Entity, k *rules.Kind) {
	target := w.Entity(e.Task.Target)
	if target != nil && !w.cloaked(target) && (!w.due(e, 4) || w.watches(e, target)) {
		if w.due(e, 4) {
			e.Task.To = target.Pos
		}
		e.Target = target.ID
		if w.allied(e.Owner, target.Owner) || k.WeaponAgainst(w.kind(target).Armour) == nil {
			w.finish(e)
		} else if !w.engage(e, k, target) {
			w.begin(e, Task{Verb: AttackMove, To: e.Task.To})
		}
		return
	}
	if target == nil && (len(w.queueOf(e)) > 0 || e.Pos.Within(e.Task.To, k.AutoTarget+indexSlack) || k.Ammo > 0) {
		w.finish(e)
		return
	}
	w.begin(e, Task{Verb: AttackMove, To: e.Task.To})
}

// engage brings e to where it can fire at target, and reports false if it cannot get there.
func (w *World) engage(e *Entity, k *rules.Kind, target *Entity) bool {
	weapon, d, c := k.WeaponAgainst(w.kind(target).Armour), &e.drive, &e.chore
	mark := w.nearestPoint(target, e.Pos)
	inRange := reaches(weapon, e.Pos, mark)
	if c.phase == landed {
		c.phase = starting
	}
	if c.post != (fixed.Vec{}) {
		post := target.Pos.Add(c.post)
		done := inRange && (k.TurretTurn == 0 || d.stall > blockedTicks || d.corner != 0 || e.Pos.Within(post, fixed.Half))
		if !done && w.canStand(e, post) && !w.pursue(e, post) {
			return true
		}
		c.post = fixed.Vec{}
		d.park()
	}
	switch {
	case inRange:
		d.park()
		return true
	case e.Pos.Within(mark, weapon.MinRange):
		return !w.pursue(e, mark.Add(e.Pos.Sub(mark).Angle().Vec(weapon.MinRange+fixed.One)))
	case d.stall >= blockedTicks && w.due(e, 8):
		c.post = w.findPost(e, k, weapon, target)
	}
	// Having arrived out of range, it is either cut off or crowded out; a crowd will thin.
	if w.pursue(e, mark) {
		cutOff := d.cutOff() && e.Pos.Within(d.end, fixed.One)
		d.park()
		return !cutOff
	}
	return true
}

// firingDistance returns a good distance from the centre of target to fire from.
func (w *World) firingDistance(weapon *rules.Weapon, target *Entity) fixed.Num {
	size := w.kind(target).Size
	return weapon.Range - (weapon.Range-weapon.MinRange)/8 + fixed.Int(min(size.X, size.Y))/2
}

// findPost returns a free place to fire from, relative to target, or zero. It
// looks along the edge of the range to both sides, and then closer in.
func (w *World) findPost(e *Entity, k *rules.Kind, weapon *rules.Weapon, target *Entity) fixed.Vec {
	spacing, bearing := 2*k.Radius+elbowRoom, e.Pos.Sub(target.Pos).Angle()
	outer := w.firingDistance(weapon, target)
	for _, radius := range [2]fixed.Num{outer, max(outer-spacing, weapon.MinRange+elbowRoom)} {
		step := arcOf(spacing, radius)
		if e.ID&1 == 0 {
			step = -step
		}
		for n := fixed.Angle(1); n <= 20; n++ {
			post := (bearing + step*(n/2)*(1-n%2*2)).Vec(radius)
			if spot := target.Pos.Add(post); w.canStand(e, spot) && !w.taken(e, spot) {
				return post
			}
		}
	}
	return fixed.Vec{}
}

// groundWeapon returns the weapon with which k can fire at the ground, or nil.
func groundWeapon(k *rules.Kind) *rules.Weapon {
	if weapon := k.WeaponAgainst(rules.BuildingArmour); weapon != nil && weapon.Delivery != rules.Erase && weapon.Delivery != rules.Melee {
		return weapon
	}
	return nil
}

// forceFire goes on until the unit is given something else to do.
func (w *World) forceFire(e *Entity, k *rules.Kind) {
	weapon, mark := groundWeapon(k), e.Task.To
	switch {
	case weapon == nil:
		w.finish(e)
	case reaches(weapon, e.Pos, mark):
		e.drive.park()
		if e.FiredAt == w.Tick()-1 && len(w.queueOf(e)) > 0 {
			w.finish(e)
		}
	default:
		if e.Pos.Within(mark, weapon.MinRange) {
			mark = mark.Add(e.Pos.Sub(mark).Angle().Vec(weapon.MinRange + fixed.One))
		}
		if w.pursue(e, mark) {
			w.finish(e)
		}
	}
}

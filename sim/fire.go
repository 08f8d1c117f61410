package sim

import (
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// onTarget is how far off a weapon may point, and still fire.
const onTarget = fixed.Turn / 64

// fire turns every weapon toward its target, and shoots those that are ready.
// An entity killed during this still gets its shot, so that its id gives no edge.
func (w *World) fire() {
	for i := range w.index.bodies {
		e := &w.entities[i]
		k := w.kind(e)
		if len(k.Weapons) == 0 || e.Owner == Neutral {
			continue
		}
		var weapon *rules.Weapon
		mark, target := e.Task.To, w.Entity(e.Target)
		if target != nil {
			weapon, mark = k.WeaponFor(w.kind(target)), w.nearestPoint(target, e.Pos)
		} else if e.Task.Verb == ForceFire && w.working(e) {
			weapon = groundWeapon(k)
		}
		if weapon == nil {
			if e.drive.moving() || k.TurretTurn == 0 {
				e.Aim = e.Aim.Toward(e.Facing, max(k.TurretTurn, k.Turn))
			}
			continue
		}
		if aim(e, k, mark) && w.Tick() >= e.readyAt && !outOfAmmo(e, k) && w.hasShot(e, k, weapon, target) {
			w.shoot(e, e, k, weapon, mark, target)
		}
	}
}

// hasShot reports whether e can usefully fire at target, or for nil at the place of its task.
func (w *World) hasShot(e *Entity, k *rules.Kind, weapon *rules.Weapon, target *Entity) bool {
	if target == nil {
		return w.reachesPlace(e, k, weapon, e.Task.To)
	}
	return w.inRange(e, k, target) && !w.wasted(k, weapon, target)
}

// aim turns e's turret, or its hull if it stands still, and reports whether it points at mark.
func aim(e *Entity, k *rules.Kind, mark fixed.Vec) bool {
	bearing := mark.Sub(e.Pos).Angle()
	switch {
	case k.TurretTurn > 0:
		e.Aim = e.Aim.Toward(bearing, k.TurretTurn)
	case k.Class == rules.Building:
		e.Aim = bearing
	case e.drive.moving():
		e.Aim = e.Facing
	default:
		e.Facing = e.Facing.Toward(bearing, k.Turn)
		e.Aim = e.Facing
	}
	return e.Aim.Apart(bearing) <= onTarget
}

// shoot fires a weapon of e. To everyone else the shot comes from source, which is e or the building that e is in.
func (w *World) shoot(e, source *Entity, k *rules.Kind, weapon *rules.Weapon, mark fixed.Vec, target *Entity) {
	e.FiredAt, e.readyAt = w.Tick(), w.Tick()+weapon.Reload
	source.FiredAt = w.Tick()
	if k.Ammo > 0 {
		e.Load--
	}
	if e.Target == e.Task.Target {
		e.chore.fired = flagOf(true)
	}
	w.reveal(e)
	shot := Shot{
		Weapon: weapon.Index, Owner: e.Owner, Pos: e.Pos, To: mark, shooter: source.ID,
		power: 100 + e.Rank*w.rules.Veterans.DamagePercent, fromAir: flagOf(k.Class == rules.Aircraft),
	}
	if target != nil {
		shot.target, shot.toAir = target.ID, flagOf(w.kind(target).Class == rules.Aircraft)
		shot.To = mark.Toward(target.Pos, fixed.Half)
	}
	if weapon.CritPercent > 0 && w.random().Below(100) < weapon.CritPercent {
		shot.power *= 2
	}
	shot.power = min(shot.power, maxPower)
	fired := about(Fired, source)
	fired.At = e.Pos
	fired.To, fired.Target, fired.Weapon, fired.Air = shot.To, shot.target, weapon.Index, shot.ToAir()
	w.emitFire(fired)
	if weapon.Delivery.Travels() {
		w.launch(shot, weapon)
	} else {
		w.strike(&shot, weapon)
	}
}

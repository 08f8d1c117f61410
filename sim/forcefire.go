package sim

import "ironstep/sim/rules"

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
	case weapon == nil || w.firedOnce(e):
		w.finish(e)
	case outOfAmmo(e, k):
		w.runDry(e)
	case !w.reachesPlace(e, k, weapon, mark) && w.breach(e, k):
	default:
		if e.aimAt(nil); !w.engage(e, k, mark, w.weaponZone(k, weapon, false), anywhere(e)) {
			w.giveUp(e, Unreachable)
		}
	}
}

// firedOnce reports whether e has fired at the ground as it was told, and has another order waiting.
func (w *World) firedOnce(e *Entity) bool {
	return e.Task.Verb == ForceFire && e.chore.fired.on() && w.hasNext(e)
}

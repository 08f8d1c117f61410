package sim

import (
	"ironstep/sim/fixed"
	"ironstep/sim/internal/path"
	"ironstep/sim/rules"
)

// This file says from where a weapon hits what: by distance, by level, and past which cliffs.

// cover holds, for each level, the cells that stop direct fire between two on it. It is nil where none do.
type cover [rules.High + 1]*path.Cover

func newCover(r *rules.Rules, m *rules.Map) (c cover) {
	if !r.Heights.CliffsStopFire {
		return c
	}
	for level := range rules.High + 1 {
		if level == rules.Low || m.Levels != nil {
			c[level] = path.NewCover(m.Size, func(at fixed.Cell) bool { return m.At(at) == rules.Cliff || m.Level(at) > level })
		}
	}
	return c
}

// covered reports whether cover stops direct fire between two points on a level.
func (w *World) covered(level rules.Level, a, b fixed.Vec) bool {
	if !w.cover[level].Near(a, b) {
		return false
	}
	w.spend(scanning, int(((a.X - b.X).Abs() + (a.Y - b.Y).Abs()).Floor()))
	return w.cover[level].Stops(a, b)
}

// featureless reports whether distance alone decides what a weapon reaches.
func (w *World) featureless() bool { return w.terrain.Levels == nil && w.cover[rules.Low] == nil }

// weaponZone returns the ground from which a weapon of kind k reaches a point, on the ground or in the air.
func (w *World) weaponZone(k *rules.Kind, weapon *rules.Weapon, toAir bool) zone {
	z := zone{inner: weapon.MinRange, radius: weapon.Range}
	switch {
	case toAir || k.Class == rules.Aircraft || w.featureless():
		return z
	case weapon.Delivery == rules.Melee:
		z.line = touch
		return z
	case weapon.Delivery.Direct():
		z.line = direct
	}
	if w.terrain.Levels != nil {
		z.bonus = w.rules.Heights.Range
	}
	return z
}

// firingZone returns the ground from which one kind hits another at a place. With no weapon for that, it is the zero zone.
func (w *World) firingZone(k, target *rules.Kind, at fixed.Vec) (z zone) {
	if weapon := k.WeaponFor(target); weapon != nil {
		z = w.weaponZone(k, weapon, target.Class == rules.Aircraft)
		z.half = w.halfOf(target, at)
		if target.Bridge && onGround(k) {
			z.inner = max(z.inner, offTheBridge)
		}
	}
	return z
}

// zoneToHit returns where e goes to fire at target. It does not climb down to fire at
// high ground, which it would then see no longer.
func (w *World) zoneToHit(e *Entity, k *rules.Kind, target *Entity) zone {
	kind := w.kind(target)
	if weapon := k.WeaponFor(kind); weapon != nil && !isBuilding(kind) && w.featureless() {
		return zone{inner: weapon.MinRange, radius: weapon.Range} // a short cut for the commonest case
	}
	return w.zoneToHitAt(e, k, kind, target.Pos)
}

// zoneToHitAt is zoneToHit for a target of which only the kind and the place are known.
func (w *World) zoneToHitAt(e *Entity, k, target *rules.Kind, at fixed.Vec) zone {
	z := w.firingZone(k, target, at)
	if w.terrain.Raised(target, at.Cell()) && !k.SeesUp() && !w.fogless() && !z.is(zone{}) {
		z.upland = flagOf(e.chore.climbs.on() || w.terrain.Upland(e.Pos.Cell()))
	}
	return z
}

// inRange reports whether e can hit target from where it stands.
func (w *World) inRange(e *Entity, k *rules.Kind, target *Entity) bool {
	kind := w.kind(target)
	weapon := k.WeaponFor(kind)
	switch {
	case weapon == nil:
		return false
	case kind.Bridge || !w.featureless():
		return w.inZone(w.firingZone(k, kind, target.Pos), target.Pos, e.Pos)
	}
	distSq := e.Pos.DistSq(w.nearestPoint(target, e.Pos))
	return distSq <= weapon.Range.Sq() && distSq >= weapon.MinRange.Sq()
}

// reachesPlace reports whether e can hit the ground at p from where it stands.
func (w *World) reachesPlace(e *Entity, k *rules.Kind, weapon *rules.Weapon, p fixed.Vec) bool {
	return w.inZone(w.weaponZone(k, weapon, false), p, e.Pos)
}

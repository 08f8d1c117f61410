package sim

import (
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// fireFromCover lets the passengers of bunkers and houses pick their targets and shoot.
func (w *World) fireFromCover() {
	for building := range w.carriers {
		if !w.kind(building).Cargo.Fires || building.HP <= 0 || !w.working(building) {
			continue
		}
		for p := range w.aboard(building) {
			e, k := &p.Entity, w.kind(&p.Entity)
			if len(k.Weapons) == 0 || e.Stance == HoldFire || e.Owner != building.Owner {
				continue
			}
			target := w.targetFromCover(e, k, building)
			if e.aimAt(target); target != nil && w.Tick() >= e.readyAt {
				e.Pos = w.window(building, target)
				if weapon := k.WeaponFor(w.kind(target)); !w.wasted(k, weapon, target) {
					w.shoot(e, building, k, weapon, w.nearestPoint(target, e.Pos), target)
				}
			}
			e.Pos = building.Pos
		}
	}
}

// window returns the point of a building from which its passengers fire at target. It is the one to which
// the target's range is measured, so that none outranges them with their own weapon.
func (w *World) window(building, target *Entity) fixed.Vec {
	edge := w.onMap(w.nearestPoint(building, target.Pos))
	if w.terrain.Level(edge.Cell()) != w.terrain.Level(building.Pos.Cell()) {
		return edge.Toward(building.Pos, fixed.One/64) // the very edge lies in the next cell, which is over a ledge
	}
	return edge
}

// targetFromCover returns what the passenger e keeps or finds to fire at, or nil. It moves e from window to window.
func (w *World) targetFromCover(e *Entity, k *rules.Kind, building *Entity) *Entity {
	inReach := func(target *Entity) bool {
		e.Pos = w.window(building, target)
		return w.eligible(e, k, target, inPlace(e)) && w.watches(building, target)
	}
	best := w.Entity(e.Target)
	if best != nil && !inReach(best) {
		best = nil
	}
	radius := w.lookRadius(e, k)
	if !w.due(e, scanPeriod) || radius == 0 || best != nil && w.settled(e, k, best) {
		return best
	}
	for other := range w.within(building.Pos, w.zoneRound(building, radius).span(), enemiesOf(w.team(e.Owner))) {
		if inReach(other) && (best == nil || w.targetCost(e, k, other) < w.targetCost(e, k, best)) {
			best = other
		}
	}
	return best
}

// manned reports whether fire has lately come from inside e. That is all that an enemy can know of its garrison.
func (w *World) manned(e *Entity, k *rules.Kind) bool {
	return k.Cargo.Fires && e.FiredAt > 0 && w.Tick()-e.FiredAt < calmTicks
}

// clearHouse deals everyone in a house the share of a hit that gets through to them.
func (w *World) clearHouse(house *Entity, s *Shot, weapon *rules.Weapon, percent int32) {
	held := w.laden(house)
	for p := range w.aboard(house) {
		w.spend(scanning, 1)
		if loss := w.harm(&p.Entity, s, weapon, percent*weapon.Clears/100); loss < p.HP {
			p.HP -= loss
		} else {
			w.kill(&p.Entity, Died, s.Owner, s.shooter)
		}
	}
	if held && !w.laden(house) {
		w.emit(about(Cleared, house))
	}
}

package sim

import (
	"slices"

	"ironstep/sim/rules"
)

// chain jumps from a struck entity to the nearest enemy that has not been struck yet, and so on.
func (w *World) chain(from *Entity, s *Shot, weapon *rules.Weapon) {
	if weapon.Jumps == 0 || w.kind(from).Bridge {
		return
	}
	struck := append(make([]ID, 0, 16), from.ID)
	for percent := int32(100); len(struck) <= int(weapon.Jumps); {
		var next *Entity
		for e := range w.within(from.Pos, weapon.JumpReach, enemiesOf(w.team(s.Owner))) {
			k := w.kind(e)
			if weapon.Versus[k.Armour] > 0 && !k.IsWall() && !slices.Contains(struck, e.ID) &&
				(next == nil || e.Pos.DistSq(from.Pos) < next.Pos.DistSq(from.Pos)) {
				next = e
			}
		}
		if next == nil {
			return
		}
		w.emitFire(Event{
			Type: Arced, Seat: s.Owner, Kind: rules.NoKind, At: from.Pos, To: next.Pos, Target: next.ID,
			Weapon: weapon.Index, Air: w.kind(next).Class == rules.Aircraft,
		})
		percent = percent * weapon.JumpPercent / 100
		w.damage(next, s, weapon, percent)
		from, struck = next, append(struck, next.ID)
	}
}

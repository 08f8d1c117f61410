package sim

import (
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// Sees reports whether the team of seat can see e: it is the team's own, or it
// is not cloaked and one of its cells lies within the sight of one of the
// team's entities, by the rule of rules.Rules.Eye. In a match with no fog, all cells are in sight, as are those that a mission reveals.
func (w *World) Sees(seat Seat, e *Entity) bool {
	if w.allied(seat, e.Owner) {
		return true
	}
	if w.cloaked(e) {
		return false
	}
	if w.fogless() {
		return true
	}
	cells, raised := w.outline(e)
	for i := range w.reveals {
		if r := &w.reveals[i]; r.Team == w.team(seat) && r.Cells.Overlaps(cells) {
			return true
		}
	}
	furthest := fixed.Int(w.maxSight) + 2*indexSlack
	if w.kind(e).Bridge {
		furthest += rules.MaxSpanLength * fixed.Half
	}
	if !w.affords(sighting) {
		return w.sightOf(w.team(seat), raised).touches(cells)
	}
	found := false
	// In a battle a watcher stands close by, and is found long before the whole area is searched.
	for _, radius := range [2]fixed.Num{fixed.Int(w.maxSight) / 2, furthest} {
		if !found {
			w.spend(sighting, w.scan(e.Pos, radius, only(w.team(seat)), func(watcher *Entity) bool {
				found = w.overlooks(watcher, cells, raised)
				return !found
			}))
		}
	}
	return found
}

// seen returns the living entity with the given id if the team of seat can see it, or nil.
func (w *World) seen(seat Seat, id ID) *Entity {
	if e := w.Entity(id); e != nil && w.Sees(seat, e) {
		return e
	}
	return nil
}

// seesPlace reports whether the cell of p lies within e's own sight.
func (w *World) seesPlace(e *Entity, p fixed.Vec) bool {
	return w.fogless() || w.overlooks(e, fixed.Rect{Min: p.Cell(), Max: p.Cell().Add(fixed.Cell{X: 1, Y: 1})}, w.terrain.Level(p.Cell()) == rules.High)
}

// inSight reports whether target, cloaked or not, lies within watcher's own sight.
func (w *World) inSight(watcher, target *Entity) bool {
	cells, raised := w.outline(target)
	return w.overlooks(watcher, cells, raised)
}

// outline returns the cells by which e is seen, and whether it is hidden from below.
func (w *World) outline(e *Entity) (cells fixed.Rect, raised bool) {
	k := w.kind(e)
	return w.terrain.Footprint(k, e.Pos), w.terrain.Raised(k, e.Pos.Cell())
}

func (w *World) overlooks(watcher *Entity, cells fixed.Rect, raised bool) bool {
	eye := watcher.Pos.Cell()
	sight, seesUp := w.rules.Eye(w.terrain, w.kind(watcher), eye)
	return eye.DistSq(cells.Nearest(eye)) <= sight*sight && (seesUp || !raised)
}

// watches is Sees for the owner of e, with a short cut for what e sees itself.
func (w *World) watches(e, target *Entity) bool {
	return !w.cloaked(target) && w.inSight(e, target) || w.Sees(e.Owner, target)
}

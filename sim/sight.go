package sim

import "ironstep/sim/fixed"

// Sees reports whether the team of seat can see e: it is the team's own, or it
// is not cloaked and one of its cells lies within the sight of one of the
// team's entities, measured from cell to cell. In a match with no fog, all cells are in sight.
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
	cells := w.footprint(e)
	if !w.affords(sighting) {
		return w.sightOf(w.team(seat)).touches(cells)
	}
	found := false
	// In a battle a watcher stands close by, and is found long before the whole area is searched.
	for _, radius := range [2]fixed.Num{fixed.Int(w.maxSight) / 2, fixed.Int(w.maxSight) + 2*indexSlack} {
		if !found {
			w.spend(sighting, w.scan(e.Pos, radius, only(w.team(seat)), func(watcher *Entity) bool {
				found = w.inSight(watcher, cells)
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
	return w.fogless() || w.inSight(e, fixed.Rect{Min: p.Cell(), Max: p.Cell().Add(fixed.Cell{X: 1, Y: 1})})
}

func (w *World) inSight(watcher *Entity, cells fixed.Rect) bool {
	eye, sight := watcher.Pos.Cell(), w.kind(watcher).Sight
	return eye.DistSq(cells.Nearest(eye)) <= sight*sight
}

// watches is Sees for the owner of e, with a short cut for what e sees itself.
func (w *World) watches(e, target *Entity) bool {
	return !w.cloaked(target) && w.inSight(e, w.footprint(target)) || w.Sees(e.Owner, target)
}

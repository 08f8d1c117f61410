package sim

import "ironstep/sim/fixed"

// Sees reports whether the team of seat can see e: it is the team's own, or it
// is not cloaked and one of its cells lies within the sight of one of the
// team's entities, measured from cell to cell.
func (w *World) Sees(seat Seat, e *Entity) bool {
	if w.allied(seat, e.Owner) {
		return true
	}
	if w.cloaked(e) {
		return false
	}
	cells := w.footprint(e)
	for watcher := range w.within(e.Pos, fixed.Int(w.maxSight)+2*indexSlack, only(w.team(seat))) {
		if w.inSight(watcher, cells) {
			return true
		}
	}
	return false
}

func (w *World) inSight(watcher *Entity, cells fixed.Rect) bool {
	eye, sight := watcher.Pos.Cell(), w.kind(watcher).Sight
	return eye.DistSq(cells.Nearest(eye)) <= sight*sight
}

// watches is Sees for the owner of e, with a short cut for what e sees itself.
func (w *World) watches(e, target *Entity) bool {
	return !w.cloaked(target) && w.inSight(e, w.footprint(target)) || w.Sees(e.Owner, target)
}

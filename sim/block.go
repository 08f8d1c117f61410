package sim

import (
	"ironstep/sim/fixed"
	"ironstep/sim/internal/path"
	"ironstep/sim/rules"
)

// block closes the cells of a new building. Units on them are moved off, and those whose way it bars plan again.
func (w *World) block(k *rules.Kind, site fixed.Rect) {
	w.grids.setCells(k, site, false)
	w.spend(sweeping, len(w.entities))
	var ways [rules.Air]refuge // by locomotor
	for i := range w.entities {
		e := &w.entities[i]
		if !onGround(w.kind(e)) || e.HP <= 0 || !bars(k, w.kind(e).Locomotor) {
			continue
		}
		if site.Has(e.Pos.Cell()) {
			w.evict(e, site, &ways[w.kind(e).Locomotor])
		}
		if e.drive.moving() && w.passes(e, site.Grow(1)) {
			e.drive.replan()
		}
	}
}

// spendOnRegions counts the work of finding the grid's regions again, after a change.
func (w *World) spendOnRegions() { w.spend(sweeping, len(w.terrain.Terrain)) }

// refuge is where the units on a site go if no cell beside it will do. One search serves them all.
type refuge struct {
	cell          fixed.Cell
	sought, found bool
}

// evict moves a unit off a building's site, to open ground that is no dead pocket if there is any.
func (w *World) evict(e *Entity, site fixed.Rect, way *refuge) {
	g := w.under(e)
	if !way.sought {
		way.cell, way.found = g.Nearest(e.Pos.Cell(), path.NoRegion, e.Pos.Cell())
		way.sought = true
		w.spendOnRegions()
	}
	cell, ok := g.doorstep(site, e.Pos, func(c fixed.Cell) bool { return !g.Pocket(c) })
	if !ok {
		cell, ok = way.cell, way.found
	}
	if !ok {
		w.remove(e, Crushed)
		return
	}
	e.Pos = cell.Centre()
	e.drive.stirredAt = w.Tick()
	e.drive.park()
}

// passes reports whether the box round any leg of e's route touches area. Beyond the tick's
// budget it takes that to be so.
func (w *World) passes(e *Entity, area fixed.Rect) bool {
	touches := func(a, b fixed.Cell) bool {
		lo, hi := fixed.Cell{X: min(a.X, b.X), Y: min(a.Y, b.Y)}, fixed.Cell{X: max(a.X, b.X) + 1, Y: max(a.Y, b.Y) + 1}
		return area.Overlaps(fixed.Rect{Min: lo, Max: hi})
	}
	at := e.Pos.Cell()
	for id := e.drive.corner; id != 0; id = w.routes.At(id).Next {
		next := w.routes.At(id).Cell
		if w.spend(sweeping, 1); touches(at, next) || !w.affords(sweeping) {
			return true
		}
		at = next
	}
	return touches(at, e.drive.end.Cell())
}

// unblockFallen opens the cells of the buildings that have just fallen. Units that might gain by that
// plan again. Beyond the tick's budget all do, once.
func (w *World) unblockFallen() {
	allTold := false
	for i := range w.entities {
		if e := &w.entities[i]; e.HP <= 0 && isBuilding(w.kind(e)) {
			if w.grids.setCells(w.kind(e), w.footprint(e), true); !allTold {
				allTold = !w.affords(sweeping)
				w.offerWay(w.footprint(e), allTold)
			}
		}
	}
}

// offerWay has units plan again that an opened site may help, or that were breaking through somewhere else.
func (w *World) offerWay(site fixed.Rect, toAll bool) {
	w.spend(sweeping, len(w.entities))
	for i := range w.entities {
		e := &w.entities[i]
		d := &e.drive
		e.chore.obstacle = 0
		if d.mode == parked || !onGround(w.kind(e)) {
			continue
		}
		through := e.Pos.Dist(site.Centre()) + site.Centre().Dist(d.end)
		if toAll || d.cutOff.on() || w.routes.Length(e.Pos, d.corner) > through {
			d.replan()
		}
	}
}

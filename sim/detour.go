package sim

import "ironstep/sim/fixed"

// Routes ignore units, so a unit that standing enemies hold up plans a detour
// of its own round them, and for a while cuts none of its corners.
const (
	heldUpTicks  = 16
	detourRadius = 10 * fixed.One
	detourTicks  = 8 * second
)

// holdUp notes that a standing enemy is in the way of the mover e.
func (w *World) holdUp(e *Entity) {
	d := &e.drive
	if d.stall >= heldUpTicks && d.need == nothing && w.Tick() >= d.exactUntil-detourTicks/2 && onGround(w.kind(e)) {
		d.need = detour
	}
}

func (w *World) planDetour(e *Entity) {
	d, here := &e.drive, e.Pos.Cell()
	d.need, d.exactUntil = nothing, w.Tick()+detourTicks
	for enemy := range w.within(e.Pos, detourRadius, enemiesOf(w.team(e.Owner))) {
		if c := enemy.Pos.Cell(); onGround(w.kind(enemy)) && !enemy.drive.moving() && c != here {
			w.grid.Bar(c)
		}
	}
	if w.grid.Open(d.end.Cell()) {
		w.search.Begin(w.grid, w.routes, w.routes.Add(d.end.Cell(), 0), here)
		if corner := w.search.From(here, &w.routes); corner != 0 {
			d.corner, d.hub, d.best, d.stall = corner, d.goal, 0, 0
		}
	}
	w.grid.Unbar()
}

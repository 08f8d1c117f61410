package sim

import (
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// Routes ignore units, so a unit that standing enemies hold up plans a detour
// of its own round them, and for a while cuts none of its corners.
const (
	heldUpTicks  = 16
	detourRadius = 10 * fixed.One
	detourTicks  = 8 * second
	// A detour is a setback, and another from the same spot counts as several. After a few
	// the unit fights its way through if it may. After many, some 15 s on one spot, it gives up.
	repeatSetbacks = 3
	fewSetbacks    = 4
	manySetbacks   = 12
)

// holdUp notes that a standing enemy is in the way of the mover e.
func (w *World) holdUp(e *Entity) {
	d := &e.drive
	if d.stall >= heldUpTicks && d.need == nothing && w.Tick() >= d.exactUntil-detourTicks/2 && onGround(w.kind(e)) {
		d.need = detour
	}
}

// planDetour routes e round the enemies that stand near it, to another part of its
// zone if that is nearer. With no way round, the nearest of them is its obstacle.
func (w *World) planDetour(e *Entity) {
	g := w.under(e)
	d := &e.drive
	d.need, d.exactUntil = nothing, w.Tick()+detourTicks
	if d.setbacks > 0 && e.Pos.Within(d.heldAt, 2*fixed.One) {
		d.setbacks += repeatSetbacks
	} else {
		d.setbacks++
	}
	d.heldAt = e.Pos
	start, nearest := e.Pos.Cell(), (*Entity)(nil)
	for enemy := range w.within(e.Pos, detourRadius, enemiesOf(w.team(e.Owner))) {
		if w.effort.Spend(1); !onGround(w.kind(enemy)) || !w.canTouch(e, enemy) || enemy.drive.moving() {
			continue
		}
		if g.Bar(enemy.Pos.Cell()); w.breakable(e, enemy) && (nearest == nil || enemy.Pos.DistSq(e.Pos) < nearest.Pos.DistSq(e.Pos)) {
			nearest = enemy
		}
	}
	if !g.Open(start) {
		start = w.wayOutOfCell(e)
	}
	found := g.Open(start) && w.routeRound(e, start)
	g.Unbar()
	switch {
	case (!found || d.setbacks >= fewSetbacks) && nearest != nil && nearest.Pos.Within(e.Pos, 3*rules.MaxRadius) && w.breaksThrough(e):
		e.chore.obstacle = nearest.ID
	case d.setbacks >= manySetbacks:
		d.mode, d.cutOff = arrived, flagOf(true)
	}
}

// wayOutOfCell returns the open cell beside its own that e is nearest to, or else its
// own. A unit that shares its cell with an enemy starts its detour by backing out to there.
func (w *World) wayOutOfCell(e *Entity) fixed.Cell {
	here := e.Pos.Cell()
	out, ok := w.under(e).doorstep(w.footprint(e), e.Pos, func(c fixed.Cell) bool { return c.X == here.X || c.Y == here.Y })
	if !ok {
		return here
	}
	return out
}

// routeRound gives e a route from start over the grid as it is now barred, and reports whether there is one.
func (w *World) routeRound(e *Entity, start fixed.Cell) bool {
	g := w.under(e)
	d, here := &e.drive, e.Pos.Cell()
	end, ok := d.end, g.Open(d.end.Cell())
	if d.zone != (zone{}) && !d.cutOff.on() {
		end, ok = w.walkInto(g, d.zone, d.goal, start.Centre(), longWalk)
	}
	if !ok {
		return false
	}
	w.search.Begin(g.Grid, w.routes, w.routes.Add(end.Cell(), 0), start)
	corner := w.search.From(start, &w.routes)
	if corner == 0 {
		return false
	}
	if start != here {
		corner = w.routes.Add(start, corner)
	}
	d.corner, d.end, d.hub, d.best, d.stall = corner, end, d.goal, 0, 0
	return true
}

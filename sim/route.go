package sim

import (
	"slices"

	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// Route planning starts no new job in a tick once it has done planWork, in the
// units of path.Grid.Work. A search that has found its first route goes on serving its group
// for shareWork, which in a browser is under half a frame.
const (
	planWork  = 120_000
	shareWork = 300_000
	// Units that start within this fraction of the way of each other make for the same part of a zone.
	shareOfWay = 4
)

// planRoutes serves the units that need a route, in turn, until the tick's work is spent.
func (w *World) planRoutes() {
	if w.Tick()%64 == 0 {
		w.compactRoutes()
	}
	w.pending = w.pending[:0]
	for i := range w.entities {
		if e := &w.entities[i]; e.drive.need != nothing && onGround(w.kind(e)) {
			w.pending = append(w.pending, int32(i))
		}
	}
	cursor := &w.counters[0].planCursor
	first, _ := slices.BinarySearch(w.pending, *cursor)
	*cursor = 0
	w.effort.ResetWork()
	for n := range w.pending {
		i := w.pending[(first+n)%len(w.pending)]
		if w.effort.Work() > planWork || !w.roomForRoute() {
			*cursor = i
			return
		}
		switch e := &w.entities[i]; e.drive.need {
		case wayBack:
			w.planWayBack(e)
		case detour:
			w.planDetour(e)
		case newRoute:
			w.planRoute(e)
		}
	}
}

// roomForRoute reports whether the longest possible route can still be stored.
func (w *World) roomForRoute() bool {
	return len(w.routes) < maxCorners-rules.MaxMapSide*rules.MaxMapSide-1
}

// planEnd finds where e's drive will end.
func (w *World) planEnd(e *Entity) {
	d := &e.drive
	if d.zone != (zone{}) {
		w.endInZone(e)
		return
	}
	d.end = w.reachable(e, d.goal)
	d.cutOff = flagOf(d.end.Cell() != d.goal.Cell())
}

// reachable returns the nearest place to p that the ground unit e can get to.
func (w *World) reachable(e *Entity, p fixed.Vec) fixed.Vec {
	g := w.under(e)
	if here := e.Pos.Cell(); !g.connected(p.Cell(), here) {
		nearest, _ := g.Nearest(p.Cell(), g.Region(here), here)
		return g.bank(e.Pos, p, nearest).Centre()
	}
	return g.Nudge(p, clearance(w.kind(e)))
}

// goesStraight ends e's wait for a route, and reports whether it needs none.
func (w *World) goesStraight(e *Entity) bool {
	e.drive.need, e.drive.corner = nothing, 0
	return w.under(e).Clear(e.Pos, e.drive.end)
}

// together reports whether two ground units stand so close that the same way suits both.
func (w *World) together(a, b *Entity) bool {
	return w.alike(a, b) && a.Pos.Within(b.Pos, shortWalk) && w.under(a).Clear(a.Pos, b.Pos)
}

// planRoute routes e, and with the same search all that wait to go to its hub.
func (w *World) planRoute(e *Entity) {
	g := w.under(e)
	if w.planEnd(e); w.wantsBreach(e) && w.planBreach(e) || w.goesStraight(e) {
		return
	}
	lead, here := &e.drive, e.Pos.Cell()
	root := lead.end
	if lead.hub != lead.goal {
		root = w.reachable(e, lead.hub)
	}
	w.search.Begin(g.Grid, w.routes, w.routes.Add(root.Cell(), 0), here)
	lead.corner = w.search.From(here, &w.routes)
	w.effort.Spend(int32(len(w.pending)))
	spent := w.effort.Work() + shareWork
	g.walkFrom(e.Pos)
	for _, i := range w.pending {
		if w.effort.Work() > spent || !w.roomForRoute() {
			return
		}
		if mate := &w.entities[i]; w.joins(mate, e) && !w.goesStraight(mate) {
			mate.drive.corner = w.search.From(mate.Pos.Cell(), &w.routes)
		}
	}
}

// joins reports whether mate can share the search that was made for e, and if so finds the end of its drive.
// For a drive into a zone, the latest walk must start at e.
func (w *World) joins(mate, e *Entity) bool {
	g := w.under(e)
	d, lead := &mate.drive, &e.drive
	if d.need != newRoute || d.hub != lead.hub || d.zone != lead.zone || !w.alike(mate, e) || !g.connected(mate.Pos.Cell(), e.Pos.Cell()) {
		return false
	}
	// An end that was chosen by the walk to it suits only those who start from about the same place.
	switch {
	case d.zone != zone{}:
		if _, near := g.walk.To(mate.Pos, max(shortWalk, w.routes.Length(e.Pos, lead.corner)/shareOfWay)); !near {
			return false
		}
		d.end, d.cutOff = lead.end, lead.cutOff
	case !g.Open(d.hub.Cell()) && !w.together(e, mate):
		return false
	default:
		w.planEnd(mate)
	}
	return !w.wantsBreach(mate)
}

// planWayBack joins e to its route again, which takes only a short search.
func (w *World) planWayBack(e *Entity) {
	g := w.under(e)
	d, here := &e.drive, e.Pos.Cell()
	if d.corner == 0 {
		d.hub = d.goal
	}
	if d.corner == 0 || g.Region(w.routes.At(d.corner).Cell) != g.Region(here) {
		w.planRoute(e)
		return
	}
	w.search.Begin(g.Grid, w.routes, d.corner, here)
	d.corner, d.need = w.search.From(here, &w.routes), nothing
	if !g.Clear(e.Pos, w.waypoint(d)) {
		d.corner = w.routes.Add(here, d.corner) // the route starts from the middle of its cell
	}
}

func (w *World) compactRoutes() {
	w.corners = slices.Grow(w.corners[:0], len(w.routes)+1)[:len(w.routes)+1]
	clear(w.corners)
	for i := range w.entities {
		w.corners[w.entities[i].drive.corner] = 1
	}
	w.routes.Compact(w.corners)
	for i := range w.entities {
		d := &w.entities[i].drive
		d.corner = w.corners[d.corner]
	}
}

// Package path knows where ground units can go: which cells are open, which
// are connected, whether a straight line is clear, how far a walk is, and the
// shortest route. It knows nothing of units, and every answer depends only on
// which cells are open. It imports only sim/fixed.
package path

import "ironstep/sim/fixed"

// The eight directions, clockwise from east. The even ones are straight.
var directions = [8]fixed.Cell{
	{X: 1}, {X: 1, Y: 1}, {Y: 1}, {X: -1, Y: 1}, {X: -1}, {X: -1, Y: -1}, {Y: -1}, {X: 1, Y: -1},
}

// Grid is the open and the blocked cells of a map. All beyond its edge is blocked.
type Grid struct {
	bounds  fixed.Rect
	open    []bool
	walls   []uint8 // for each cell, a bit for each direction whose neighbour is blocked
	regions regions
	barred  []fixed.Cell
	work    int32
}

// NewGrid returns a grid of the given size, open wherever open says so.
func NewGrid(size fixed.Cell, open func(fixed.Cell) bool) *Grid {
	cells := size.X * size.Y
	g := &Grid{bounds: fixed.Rect{Max: size}, open: make([]bool, cells), walls: make([]uint8, cells)}
	for c := range g.bounds.Cells {
		g.open[g.index(c)] = open(c)
	}
	g.changed(g.bounds)
	return g
}

// CopyFrom makes g equal to a grid of the same size.
func (g *Grid) CopyFrom(src *Grid) {
	copy(g.open, src.open)
	copy(g.walls, src.walls)
	g.regions.copyFrom(&src.regions)
}

// Set opens or blocks the cells of r, which must lie on the grid.
func (g *Grid) Set(r fixed.Rect, open bool) {
	for c := range r.Cells {
		g.open[g.index(c)] = open
	}
	g.regions.fresh = false
	g.changed(r.Grow(1))
}

// Bar blocks c for one search. Regions must not be asked for until Unbar.
func (g *Grid) Bar(c fixed.Cell) {
	if g.Open(c) {
		g.barred = append(g.barred, c)
		g.flip(c)
	}
}

// Unbar opens the cells that Bar has blocked.
func (g *Grid) Unbar() {
	for _, c := range g.barred {
		g.flip(c)
	}
	g.barred = g.barred[:0]
}

func (g *Grid) flip(c fixed.Cell) {
	g.open[g.index(c)] = !g.open[g.index(c)]
	g.work += 4 * workPerCell
	g.changed(fixed.Rect{Min: c, Max: c.Add(fixed.Cell{X: 1, Y: 1})}.Grow(1))
}

func (g *Grid) changed(r fixed.Rect) {
	for c := range r.Cells {
		if !g.bounds.Has(c) {
			continue
		}
		var walls uint8
		for d, step := range directions {
			if !g.Open(c.Add(step)) {
				walls |= 1 << d
			}
		}
		g.walls[g.index(c)] = walls
	}
}

// Open reports whether a ground unit can stand in c.
func (g *Grid) Open(c fixed.Cell) bool { return g.bounds.Has(c) && g.open[g.index(c)] }

// ByWall reports whether a blocked cell touches c, which must lie on the grid.
func (g *Grid) ByWall(c fixed.Cell) bool { return g.walls[g.index(c)] != 0 }

// Work returns the effort spent on lines and searches since ResetWork. One
// unit is about a cell of a line. It does not depend on anything cached.
func (g *Grid) Work() int32 { return g.work }

// Spend adds work that the caller did to Work.
func (g *Grid) Spend(work int32) { g.work += work }

// ResetWork starts the count of Work again.
func (g *Grid) ResetWork() { g.work = 0 }

func (g *Grid) index(c fixed.Cell) int32 { return c.Y*g.bounds.Max.X + c.X }

func (g *Grid) cell(i int32) fixed.Cell {
	return fixed.Cell{X: i % g.bounds.Max.X, Y: i / g.bounds.Max.X}
}

// offsets returns what each direction adds to a cell's index.
func (g *Grid) offsets() (out [8]int32) {
	for d, step := range directions {
		out[d] = g.index(step)
	}
	return out
}

// Package path knows where units can go over land or water: which cells are open,
// which are connected, whether a straight line is clear, how far a walk is, and the
// shortest route; and what stands in a line of fire. It knows nothing of units, and every
// answer depends only on which cells are open and where ledges lie. It imports only sim/fixed.
package path

import (
	"slices"

	"ironstep/sim/fixed"
)

// The eight directions, clockwise from east. The even ones are straight.
var directions = [8]fixed.Cell{
	{X: 1}, {X: 1, Y: 1}, {Y: 1}, {X: -1, Y: 1}, {X: -1}, {X: -1, Y: -1}, {Y: -1}, {X: 1, Y: -1},
}

// A direction's bit in a set of them.
const (
	east uint8 = 1 << iota
	southEast
	south
	southWest
	west
	northWest
	north
	northEast
	allRound = 1<<len(directions) - 1
)

// Grid is the open and the blocked cells of a map. All beyond its edge is blocked.
type Grid struct {
	*Meter  // grids may share one
	bounds  fixed.Rect
	open    []bool
	walls   []uint8 // for each cell, a bit for each direction whose neighbour is blocked, or lies over a ledge
	ledges  []uint8 // likewise for the ledges alone, which never change; nil if there are none
	edited  bool    // Set has been called
	regions regions
	barred  []fixed.Cell
}

// NewGrid returns a grid of the given size, open wherever open says so.
func NewGrid(size fixed.Cell, open func(fixed.Cell) bool) *Grid {
	cells := size.X * size.Y
	g := &Grid{Meter: new(Meter), bounds: fixed.Rect{Max: size}, open: make([]bool, cells), walls: make([]uint8, cells)}
	for c := range g.bounds.Cells {
		g.open[g.index(c)] = open(c)
	}
	if slices.Contains(g.open, true) {
		g.changed(g.bounds)
		return g
	}
	for i := range g.walls {
		g.walls[i] = allRound
	}
	return g
}

// AddLedges bars each step between two cells that canStep refuses. That must be symmetric,
// and refuse a diagonal step unless it allows both ways round the corner. It is asked only of
// steps from the brinks, which must include both ends of each that it refuses. It follows NewGrid.
func (g *Grid) AddLedges(brinks []fixed.Cell, canStep func(from, to fixed.Cell) bool) {
	g.ledges = make([]uint8, len(g.open))
	for _, c := range brinks {
		i := g.index(c)
		for d, step := range directions {
			if to := c.Add(step); g.bounds.Has(to) && !canStep(c, to) {
				g.ledges[i] |= 1 << d
			}
		}
		g.walls[i] |= g.ledges[i]
	}
}

func (g *Grid) ledgesOf(i int32) uint8 {
	if g.ledges == nil {
		return 0
	}
	return g.ledges[i]
}

// CopyFrom makes g equal to a grid that was made as g was.
func (g *Grid) CopyFrom(src *Grid) {
	if !g.edited && !src.edited {
		return
	}
	g.edited = src.edited
	copy(g.open, src.open)
	copy(g.walls, src.walls)
	g.regions.copyFrom(&src.regions)
}

// Set opens or blocks the cells of r, which must lie on the grid.
func (g *Grid) Set(r fixed.Rect, open bool) {
	for c := range r.Cells {
		g.open[g.index(c)] = open
	}
	g.regions.fresh, g.edited = false, true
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
	left, right := max(r.Min.X, 0), min(r.Max.X, g.bounds.Max.X)
	for y := max(r.Min.Y, 0); y < min(r.Max.Y, g.bounds.Max.Y); y++ {
		before, here := g.blockedColumn(left-1, y), g.blockedColumn(left, y)
		for x := left; x < right; x++ {
			after, i := g.blockedColumn(x+1, y), g.index(fixed.Cell{X: x, Y: y})
			g.walls[i] = g.ledgesOf(i) | before&(northWest|west|southWest) | here&(north|south) | after&(northEast|east|southEast)
			before, here = here, after
		}
	}
}

// blockedColumn looks at a cell and those above and below it. For each that is blocked it returns the directions
// in which that row lies.
func (g *Grid) blockedColumn(x, y int32) (rows uint8) {
	size := g.bounds.Max
	if x < 0 || x >= size.X {
		return allRound
	}
	i := y*size.X + x
	if y == 0 || !g.open[i-size.X] {
		rows |= northWest | north | northEast
	}
	if !g.open[i] {
		rows |= west | east
	}
	if y == size.Y-1 || !g.open[i+size.X] {
		rows |= southWest | south | southEast
	}
	return rows
}

// Open reports whether a unit can stand in c.
func (g *Grid) Open(c fixed.Cell) bool { return g.bounds.Has(c) && g.open[g.index(c)] }

// ByWall reports whether a blocked cell or a ledge touches c, which must lie on the grid.
func (g *Grid) ByWall(c fixed.Cell) bool { return g.walls[g.index(c)] != 0 }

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

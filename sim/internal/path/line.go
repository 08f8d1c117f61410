package path

import "ironstep/sim/fixed"

// A unit keeps its centre between MinClearance and MaxClearance from blocked
// cells, whatever its size, so that every unit fits a gap of one cell.
const (
	MinClearance = fixed.One * 30 / 100
	MaxClearance = fixed.One * 42 / 100
	// MaxStep is the longest move that Slide takes.
	MaxStep = fixed.One * 95 / 100

	halfLine = fixed.One * 28 / 100
)

// Clear reports whether a unit can drive straight from a to b.
func (g *Grid) Clear(a, b fixed.Vec) bool {
	if !g.Open(a.Cell()) || !g.Open(b.Cell()) {
		return false
	}
	// Walk along the longer axis, here called X, one column of cells at a time.
	along, across, rows := int32(1), g.bounds.Max.X, g.bounds.Max.Y
	forth, back, nextRow := east, west, south
	if (b.X - a.X).Abs() < (b.Y - a.Y).Abs() {
		a, b = fixed.Vec{X: a.Y, Y: a.X}, fixed.Vec{X: b.Y, Y: b.X}
		along, across, rows = across, along, g.bounds.Max.X
		forth, back, nextRow = south, north, east
	}
	if a.X == b.X {
		return true
	}
	slope := (b.Y - a.Y).Div((b.X - a.X).Abs())
	x, last, step, toEdge := a.X.Floor(), b.X.Floor(), int32(1), fixed.One-a.X%fixed.One
	if b.X < a.X {
		step, toEdge, forth = -1, a.X%fixed.One, back
	}
	for in, out := a.Y, a.Y+slope.Mul(toEdge); ; x, in, out = x+step, out, out+slope {
		g.work++
		if x == last {
			out = b.Y
		}
		top, bottom := max((min(in, out)-halfLine).Floor(), 0), min((max(in, out)+halfLine).Floor(), rows-1)
		for y := top; y <= bottom; y++ {
			if !g.open[x*along+y*across] {
				return false
			}
		}
		for y := top; g.ledges != nil && y <= bottom; y++ {
			leaves := x != last && y >= (out-halfLine).Floor() && y <= (out+halfLine).Floor()
			if ledges := g.ledges[x*along+y*across]; y < bottom && ledges&nextRow != 0 || leaves && ledges&forth != 0 {
				return false
			}
		}
		if x == last {
			return true
		}
	}
}

// Slide moves a unit from an open cell by step, at most MaxStep on each axis,
// along any wall in its way. The result lies in an open cell.
func (g *Grid) Slide(from, step fixed.Vec, clearance fixed.Num) fixed.Vec {
	to := from.Add(step.Clamp(fixed.Vec{X: -MaxStep, Y: -MaxStep}, fixed.Vec{X: MaxStep, Y: MaxStep}))
	if here := from.Cell(); g.ByWall(here) {
		if g.walls[g.index(here)]&crossing(here.X, to.X.Floor(), west, east) != 0 {
			to.X = from.X
		}
		if here.X = to.X.Floor(); g.walls[g.index(here)]&crossing(here.Y, to.Y.Floor(), north, south) != 0 {
			to.Y = from.Y
		}
	}
	return g.Nudge(to, clearance)
}

// crossing returns the direction, of two, that leads from one row or column to another, or none.
func crossing(from, to int32, down, up uint8) uint8 {
	switch {
	case to < from:
		return down
	case to > from:
		return up
	}
	return 0
}

// Nudge moves p, which must lie in an open cell, within that cell until it is
// clear of the blocked cells and the ledges round it.
func (g *Grid) Nudge(p fixed.Vec, clearance fixed.Num) fixed.Vec {
	cell := p.Cell()
	walls := g.walls[g.index(cell)]
	if walls == 0 {
		return p
	}
	centre := cell.Centre()
	for _, d := range [8]int{0, 2, 4, 6, 1, 3, 5, 7} {
		if walls&(1<<d) == 0 {
			continue
		}
		wall := cell.Add(directions[d]).Corner()
		touch := p.Clamp(wall, wall.Add(fixed.Vec{X: fixed.One, Y: fixed.One}))
		if p.DistSq(touch) >= clearance.Sq() {
			continue
		}
		// The lean toward the centre gives a point that touches the wall a way out.
		away := p.Sub(touch).Add(fixed.Vec{X: fixed.Num(-4 * directions[d].X), Y: fixed.Num(-4 * directions[d].Y)})
		p = touch.Add(away.Resized(clearance))
	}
	edge := fixed.Vec{X: fixed.Half - 1, Y: fixed.Half - 1}
	return p.Clamp(centre.Sub(edge), centre.Add(edge))
}

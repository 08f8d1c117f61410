// Package survey studies what every player knows of a map before the match:
// how far it is to walk from place to place, and where ore grows. It imports only sim.
package survey

import (
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// Unreachable is the distance to a cell that no ground unit can walk to.
const Unreachable = 1<<16 - 1

// Walk holds the walking distances from one cell, over a Chart. The zero
// value is ready for Measure, which reuses its memory.
type Walk struct {
	m      *rules.Map
	chart  *Chart
	origin fixed.Cell
	steps  []uint16
	queue  []uint16 // of indexes into steps
}

// The four sides, then the four corners.
var neighbours = [8]fixed.Cell{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}, {X: 1, Y: 1}, {X: -1, Y: -1}, {X: 1, Y: -1}, {X: -1, Y: 1}}

// Measure finds the distance of every cell from origin, which must lie on the map.
func (w *Walk) Measure(ch *Chart, origin fixed.Cell) { w.measure(ch, origin, -1) }

// measure stops early once it reaches the cell with the index until.
func (w *Walk) measure(ch *Chart, origin fixed.Cell, until int32) {
	m := ch.m
	if w.chart = ch; w.m != m {
		w.m, w.steps, w.queue = m, make([]uint16, len(m.Terrain)), make([]uint16, len(m.Terrain))
	}
	for i := range w.steps {
		w.steps[i] = Unreachable
	}
	width, open, steps, hilly := int(m.Size.X), ch.open, w.steps, m.Levels != nil
	queue, tail := w.queue, 0
	enter := func(from, i int, distance uint16) bool {
		if !open[i] || hilly && !ch.climbs(from, i) {
			return false
		}
		if steps[i] == Unreachable {
			steps[i], queue[tail] = distance, uint16(i)
			tail++
		}
		return true
	}
	w.origin = origin
	steps[m.Index(origin)], queue[0], tail = 0, uint16(m.Index(origin)), 1
	for head := 0; head < tail && int32(queue[head]) != until; head++ {
		i := int(queue[head])
		x, next := int(uint32(i)%uint32(width)), steps[i]+1
		east, west := x+1 < width && enter(i, i+1, next), x > 0 && enter(i, i-1, next)
		for _, row := range [2]int{i + width, i - width} {
			// Crossing corners on every other step makes the rings octagons, which is near enough to circles.
			if row < 0 || row >= len(steps) || !enter(i, row, next) || next&1 != 0 {
				continue
			}
			if east {
				enter(i, row+1, next)
			}
			if west {
				enter(i, row-1, next)
			}
		}
	}
}

// To returns the distance to c in cells, or Unreachable.
func (w *Walk) To(c fixed.Cell) int32 {
	if w.m == nil || !w.m.Bounds().Has(c) {
		return Unreachable
	}
	return int32(w.steps[w.m.Index(c)])
}

// Reaches reports whether a way leads to c. None does before the first Measure.
func (w *Walk) Reaches(c fixed.Cell) bool { return w.To(c) != Unreachable }

// Back appends the cells of a shortest walk from c to the origin, both
// included. It appends nothing if there is none. The chart may have changed since the walk was measured.
func (w *Walk) Back(route []fixed.Cell, c fixed.Cell) []fixed.Cell {
	if w.To(c) == Unreachable {
		return route
	}
	origin := w.origin
	for route = append(route, c); c != origin; route = append(route, c) {
		best := c
		for _, d := range neighbours {
			n := c.Add(d)
			if w.To(n) < w.To(c) && w.allows(c, d) && (best == c || n.DistSq(origin) < best.DistSq(origin)) {
				best = n
			}
		}
		c = best
	}
	return route
}

// allows reports whether the step d from c cut no corner and climbed no cliff when the walk was measured.
func (w *Walk) allows(c, d fixed.Cell) bool {
	return w.m.CanStep(c.Add(d), c) && w.Reaches(fixed.Cell{X: c.X + d.X, Y: c.Y}) && w.Reaches(fixed.Cell{X: c.X, Y: c.Y + d.Y})
}

// Route appends the cells of a shortest walk between two cells of the map, or
// nothing if there is none. It overwrites the distances that w held.
func (w *Walk) Route(route []fixed.Cell, ch *Chart, from, to fixed.Cell) []fixed.Cell {
	w.measure(ch, to, ch.m.Index(from))
	return w.Back(route, from)
}

// Edge returns the cells that can be reached and lie beside a closed one, and how many can be reached in all.
func (w *Walk) Edge() (edge []fixed.Cell, reached int) {
	for c := range w.m.Bounds().Cells {
		if w.To(c) == Unreachable {
			continue
		}
		reached++
		for _, d := range neighbours[:4] {
			if n := c.Add(d); w.m.Bounds().Has(n) && !w.chart.Open(n) {
				edge = append(edge, c)
				break
			}
		}
	}
	return edge, reached
}

package rules

import (
	"iter"
	"slices"

	"ironstep/sim/fixed"
)

// harbourSide is the side of the square of open water that a shipyard needs.
const harbourSide = 3

var sides = [...]fixed.Cell{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}}

// regions are the groups of cells that can reach each other.
type regions struct {
	m     *Map
	of    []int32        // for each cell, 1 more than an index into cells; 0 outside all regions
	cells [][]fixed.Cell // each begins with its first cell in reading order
}

// regions groups the cells for which inside holds. No region crosses a cliff's edge.
func (m *Map) regions(inside func(fixed.Cell) bool) regions {
	return m.regionsFrom(m.Bounds().Cells, inside)
}

// regionsFrom is regions for those that hold any of some cells.
func (m *Map) regionsFrom(seeds iter.Seq[fixed.Cell], inside func(fixed.Cell) bool) regions {
	r := regions{m: m, of: make([]int32, len(m.Terrain))}
	for first := range seeds {
		if r.at(first) != 0 || !inside(first) {
			continue
		}
		group, id := []fixed.Cell{first}, int32(len(r.cells)+1)
		r.of[m.Index(first)] = id
		for i := 0; i < len(group); i++ {
			for _, d := range sides {
				if c := group[i].Add(d); m.Bounds().Has(c) && r.at(c) == 0 && inside(c) && m.Joins(group[i], c) {
					r.of[m.Index(c)] = id
					group = append(group, c)
				}
			}
		}
		r.cells = append(r.cells, group)
	}
	return r
}

func (r regions) at(c fixed.Cell) int32 {
	if !r.m.Bounds().Has(c) {
		return 0
	}
	return r.of[r.m.Index(c)]
}

// apart returns the index of a start that lies in another region than the first, or -1.
func (r regions) apart() int {
	return slices.IndexFunc(r.m.Starts, func(c fixed.Cell) bool { return r.at(c) != r.at(r.m.Starts[0]) })
}

// Islands reports whether some start has no way over land to another, even while every bridge stands.
func (m *Map) Islands() bool { return m.regions(m.Walkable).apart() >= 0 }

// cutOffStart returns the index of a start that cannot reach the first, or -1. Starts reach each
// other if a walk over the open cells joins them all, or if they all have a harbour on one sea.
func (m *Map) cutOffStart(open func(fixed.Cell) bool) int {
	lands := m.regions(open)
	apart := lands.apart()
	if apart < 0 {
		return -1
	}
	seas := m.regions(func(c fixed.Cell) bool { return m.At(c).Sailable() })
	served := make([]uint8, len(seas.cells)+1) // for each sea, a bit for each start with a harbour on it
	for i, start := range m.Starts {
		if lands.at(start) == 0 {
			return apart
		}
		for _, shore := range lands.cells[lands.at(start)-1] {
			for _, d := range sides {
				if m.facesHarbour(shore, d) {
					served[seas.at(shore.Add(d))] |= 1 << i
				}
			}
		}
	}
	if slices.Contains(served, 1<<len(m.Starts)-1) {
		return -1
	}
	return apart
}

// facesHarbour reports whether a cell is a low shore with room for a shipyard on one of its sides.
func (m *Map) facesHarbour(shore, side fixed.Cell) bool {
	if !m.At(shore).Passable() || m.At(shore) == Bridge || m.Level(shore) != Low {
		return false
	}
	const reach = harbourSide / 2
	middle := shore.Add(fixed.Cell{X: side.X * (reach + 1), Y: side.Y * (reach + 1)})
	for c := range (fixed.Rect{Min: middle, Max: middle.Add(fixed.Cell{X: 1, Y: 1})}).Grow(reach).Cells {
		if !m.OpenWater(c) {
			return false
		}
	}
	return true
}

package path

import (
	"slices"

	"ironstep/sim/fixed"
)

// Flood gathers the open cells round a cell. It only holds buffers for reuse.
type Flood struct {
	seen  []bool
	cells []fixed.Cell
}

// Around returns up to n cells that are fewest steps from the open cell c, c first.
// The result lasts until the next call.
func (f *Flood) Around(g *Grid, c fixed.Cell, n int) []fixed.Cell {
	f.seen = slices.Grow(f.seen[:0], len(g.open))[:len(g.open)]
	f.cells = append(f.cells[:0], c)
	f.seen[g.index(c)] = true
	for next := 0; next < len(f.cells) && len(f.cells) < n; next++ {
		for d := 0; d < len(directions); d += 2 {
			if to := f.cells[next].Add(directions[d]); g.walls[g.index(f.cells[next])]&(1<<d) == 0 && !f.seen[g.index(to)] {
				f.seen[g.index(to)] = true
				f.cells = append(f.cells, to)
			}
		}
	}
	for _, cell := range f.cells {
		f.seen[g.index(cell)] = false
	}
	return f.cells[:min(n, len(f.cells))]
}

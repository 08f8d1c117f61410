package path

import "ironstep/sim/fixed"

// breachToll is what it costs to break through one cell: as much as a walk of eight.
const breachToll = 8 * straightCost

// Weaken lets Breach pass through the blocked cells of r. It follows a Begin.
func (w *Walk) Weaken(r fixed.Rect) {
	for c := range r.Cells {
		w.nodes[w.grid.index(c)] = node{cost: unlimited, epoch: w.epoch}
	}
}

// Breach finds the easiest way to a cell that suits, through weakened cells,
// and returns the one by which that way leaves the region of the walk's start.
// It fails if there is no such way, or if the way needs no breach.
func (w *Walk) Breach(suits func(fixed.Cell) bool) (fixed.Cell, bool) {
	g := w.grid
	for i, ok := w.advance(unlimited); ok; i, ok = w.advance(unlimited) {
		at := g.cell(i)
		if suits(at) {
			return w.wayOut(i)
		}
		cost := w.nodes[i].cost + straightCost + breachToll
		for d := 0; d < len(directions); d += 2 {
			next := at.Add(directions[d])
			if !g.bounds.Has(next) || g.Open(next) || g.ledgesOf(i)&(1<<d) != 0 {
				continue
			}
			// A blocked cell has a node only if it was weakened.
			if n := &w.nodes[g.index(next)]; n.epoch == w.epoch && cost < n.cost {
				w.offer(g.index(next), next, cost, d)
			}
		}
	}
	return fixed.Cell{}, false
}

// wayOut traces the way to a cell back into the region of the start, and returns the last cell outside it.
func (w *Walk) wayOut(i int32) (out fixed.Cell, ok bool) {
	g := w.grid
	for home := g.Region(w.from.Cell()); g.Region(g.cell(i)) != home; i -= w.offsets[w.nodes[i].from] {
		out, ok = g.cell(i), true
	}
	return out, ok
}

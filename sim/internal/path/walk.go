package path

import "ironstep/sim/fixed"

// Walk answers "how far on foot?" from one point. It searches outward only as
// far as each question needs and its limit allows, and a later question goes on
// where the last one stopped. It keeps nothing from one Begin to the next, and
// the grid must not change in between.
type Walk struct {
	frontier
	from    fixed.Vec
	reached []int32 // the closed cells, in order
}

// Begin starts a walk in all directions from a point in an open cell.
func (w *Walk) Begin(g *Grid, from fixed.Vec) { w.start(g, from, from.Cell(), unlimited) }

// BeginToward starts a walk that will be asked only about places within radius
// of aim, and so searches far less.
func (w *Walk) BeginToward(g *Grid, from, aim fixed.Vec, radius fixed.Num) {
	// Steps in eight directions are up to a twelfth longer than a straight line,
	// and aim may lie a diagonal step from the centre of its cell.
	w.start(g, from, aim.Cell(), costOf(radius+radius/12)+diagonalCost)
}

func (w *Walk) start(g *Grid, from fixed.Vec, aim fixed.Cell, slack int32) {
	w.begin(g, from.Cell(), aim, slack)
	w.from, w.reached = from, w.reached[:0]
}

func costOf(length fixed.Num) int32 { return int32(int64(length) * straightCost / int64(fixed.One)) }

func (w *Walk) length(i int32) fixed.Num {
	return fixed.Num(min(int64(w.nodes[i].cost)*int64(fixed.One)/straightCost, int64(MaxLength)))
}

func (w *Walk) step(limit fixed.Num) bool {
	i, ok := w.advance(costOf(limit))
	if ok {
		w.reached = append(w.reached, i)
	}
	return ok
}

// To returns how far it is to p, and whether that is within limit. A clear line
// is measured exactly, with no search, and any other way from cell to cell.
func (w *Walk) To(p fixed.Vec, limit fixed.Num) (fixed.Num, bool) {
	g, line := w.grid, w.from.Dist(p)
	if line > limit || g.Region(p.Cell()) != g.Region(w.from.Cell()) {
		return limit, false
	}
	if g.Clear(w.from, p) {
		return line, true
	}
	i := g.index(p.Cell())
	for !w.closed(i) && w.step(limit) {
	}
	if !w.closed(i) || w.length(i) > limit {
		return limit, false
	}
	return max(w.length(i), line), true
}

// Cells yields the cells within limit and how far each is, nearest first.
func (w *Walk) Cells(limit fixed.Num) func(yield func(fixed.Cell, fixed.Num) bool) {
	return func(yield func(fixed.Cell, fixed.Num) bool) {
		for n := 0; n < len(w.reached) || w.step(limit); n++ {
			if i := w.reached[n]; w.length(i) > limit || !yield(w.grid.cell(i), w.length(i)) {
				return
			}
		}
	}
}

// First returns the nearest cell within limit that suits, and how far it is.
func (w *Walk) First(limit fixed.Num, suits func(fixed.Cell) bool) (fixed.Cell, fixed.Num, bool) {
	for c, length := range w.Cells(limit) {
		if suits(c) {
			return c, length, true
		}
	}
	return fixed.Cell{}, limit, false
}

package path_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"ironstep/sim/fixed"
	"ironstep/sim/internal/path"
)

const hillsSide = 12

// hills is a random map of cells that are low (0), ramps (1) or high (2).
type hills [hillsSide][hillsSide]int32

func drawHills(t *rapid.T) (h *hills, random fixed.Rand) {
	h, random = new(hills), fixed.NewRand(rapid.Uint64().Draw(t, "seed"))
	for c := range h.bounds().Cells {
		h[c.Y][c.X] = [...]int32{0, 0, 0, 0, 1, 2, 2}[random.Below(7)]
	}
	return h, random
}

func (*hills) bounds() fixed.Rect { return fixed.Rect{Max: fixed.Cell{X: hillsSide, Y: hillsSide}} }

func (h *hills) joins(a, b fixed.Cell) bool {
	return max(h[a.Y][a.X]-h[b.Y][b.X], h[b.Y][b.X]-h[a.Y][a.X]) < 2
}

// ways counts the ways round the corner, of two, by which one cell can be reached from another that it touches.
func (h *hills) ways(from, to fixed.Cell) (n int) {
	for _, by := range [...]fixed.Cell{{X: from.X, Y: to.Y}, {X: to.X, Y: from.Y}} {
		if h.joins(from, by) && h.joins(by, to) {
			n++
		}
	}
	return n
}

func (h *hills) grid() *path.Grid {
	g := path.NewGrid(h.bounds().Max, func(fixed.Cell) bool { return true })
	g.AddLedges(slices.Collect(h.bounds().Cells), func(from, to fixed.Cell) bool { return h.ways(from, to) == 2 })
	return g
}

func anyPoint(random *fixed.Rand) fixed.Vec {
	return fixed.Vec{X: fixed.Num(random.Below(int32(hillsSide * fixed.One))), Y: fixed.Num(random.Below(int32(hillsSide * fixed.One)))}
}

func TestRegionsEndAtLedges(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		h, random := drawHills(t)
		g, start := h.grid(), anyPoint(&random).Cell()
		reached := map[fixed.Cell]bool{start: true}
		for queue := []fixed.Cell{start}; len(queue) > 0; queue = queue[1:] {
			for c := range path.Ring(queue[0], 1) {
				if h.bounds().Has(c) && !reached[c] && h.ways(queue[0], c) > 0 {
					reached[c], queue = true, append(queue, c)
				}
			}
		}
		var flood path.Flood
		if got := len(flood.Around(g, start, hillsSide*hillsSide)); got != len(reached) {
			t.Fatalf("a flood finds %d cells of %d", got, len(reached))
		}
		for c := range h.bounds().Cells {
			if (g.Region(c) == g.Region(start)) != reached[c] {
				t.Fatalf("%v is reached from %v: %v, but its region says otherwise", c, start, reached[c])
			}
		}
	})
}

func TestNoLineOrSlideCrossesALedge(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		h, random := drawHills(t)
		g := h.grid()
		for range 100 {
			from := g.Nudge(anyPoint(&random), path.MinClearance)
			step := random.InDisc(fixed.Int(2))
			if to := g.Slide(from, step, path.MinClearance); h.ways(from.Cell(), to.Cell()) == 0 {
				t.Fatalf("a slide from %v ends at %v", from, to)
			}
			for p, to := from, from.Add(step); p != to && g.Clear(from, to); {
				next := p.Toward(to, fixed.One/32)
				if h.ways(p.Cell(), next.Cell()) == 0 {
					t.Fatalf("the line from %v to %v is clear, over the ledge at %v", from, to, p)
				}
				p = next
			}
		}
	})
}

func TestCoverStopsTheLinesThatPassThroughIt(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		h, random := drawHills(t)
		rock := func(c fixed.Cell) bool { return h[c.Y][c.X] == 1 && c.X%2 == 0 }
		cover := path.NewCover(h.bounds().Max, rock)
		for range 50 {
			a, b := anyPoint(&random), anyPoint(&random)
			want := false
			for c := range h.bounds().Cells {
				want = want || rock(c) && c != a.Cell() && c != b.Cell() && crosses(a, b, c)
			}
			if cover.Stops(a, b) != want || cover.Stops(b, a) != want {
				t.Fatalf("between %v and %v, want %v", a, b, want)
			}
		}
	})
}

// crosses reports whether a line meets a cell: their boxes overlap, and the cell has corners on both of its sides.
func crosses(a, b fixed.Vec, c fixed.Cell) bool {
	var left, right bool
	for corner := range (fixed.Rect{Min: c, Max: c.Add(fixed.Cell{X: 2, Y: 2})}).Cells {
		side := b.Sub(a).Cross(corner.Corner().Sub(a))
		left, right = left || side < 0, right || side > 0
	}
	from, to := a.Cell(), b.Cell()
	return left && right && c.X >= min(from.X, to.X) && c.X <= max(from.X, to.X) && c.Y >= min(from.Y, to.Y) && c.Y <= max(from.Y, to.Y)
}

func TestCoverThatMeetsAtACornerLeavesNoGap(t *testing.T) {
	size, from, to := fixed.Cell{X: 2, Y: 2}, fixed.Cell{}.Centre(), fixed.Cell{X: 1, Y: 1}.Centre()
	both := path.NewCover(size, func(c fixed.Cell) bool { return c.X != c.Y })
	one := path.NewCover(size, func(c fixed.Cell) bool { return c.X > c.Y })
	if !both.Stops(from, to) || one.Stops(from, to) {
		t.Errorf("two cells stop the line: %v; one does: %v", both.Stops(from, to), one.Stops(from, to))
	}
}

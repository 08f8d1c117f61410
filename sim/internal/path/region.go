package path

import (
	"slices"

	"ironstep/sim/fixed"
)

// Region names a connected set of open cells, until the grid next changes.
type Region uint16

// NoRegion is the region of a blocked cell. To Nearest it means any region.
const NoRegion Region = 0

type regions struct {
	fresh  bool
	labels []Region
	sizes  []int32 // by Region
	most   int32   // the largest of them
	stack  []int32
}

func (r *regions) copyFrom(src *regions) {
	r.fresh, r.most = src.fresh, src.most
	r.labels = append(r.labels[:0], src.labels...)
	r.sizes = append(r.sizes[:0], src.sizes...)
}

// Region returns the region that holds c.
func (g *Grid) Region(c fixed.Cell) Region {
	if !g.bounds.Has(c) {
		return NoRegion
	}
	if !g.regions.fresh {
		g.label()
	}
	return g.regions.labels[g.index(c)]
}

// Room returns how many cells can be reached from c.
func (g *Grid) Room(c fixed.Cell) int32 {
	if region := g.Region(c); region != NoRegion {
		return g.regions.sizes[region]
	}
	return 0
}

// Pocket reports whether the open cell c lies in a region too small to be of
// use: under 60 cells, and under half the size of the largest.
func (g *Grid) Pocket(c fixed.Cell) bool {
	room := g.Room(c)
	return room < min(60, g.regions.most/2)
}

func (g *Grid) label() {
	r := &g.regions
	r.fresh = true
	r.labels = slices.Grow(r.labels[:0], len(g.open))[:len(g.open)]
	clear(r.labels)
	r.sizes = append(r.sizes[:0], 0)
	for i, open := range g.open {
		if open && r.labels[i] == NoRegion {
			r.sizes = append(r.sizes, g.fill(int32(i), Region(len(r.sizes))))
		}
	}
	r.most = slices.Max(r.sizes)
}

// fill labels the region round a cell, a run of a row at a time, and returns its size.
func (g *Grid) fill(seed int32, region Region) (size int32) {
	r, width := &g.regions, g.bounds.Max.X
	for r.stack = append(r.stack[:0], seed); len(r.stack) > 0; {
		i := r.stack[len(r.stack)-1]
		r.stack = r.stack[:len(r.stack)-1]
		if r.labels[i] != NoRegion {
			continue
		}
		for g.walls[i]&west == 0 {
			i--
		}
		for first := i; ; i++ {
			r.labels[i] = region
			size++
			// One seed serves each run of the rows above and below.
			walls := g.walls[i]
			if walls&north == 0 && (i == first || walls&northWest != 0) {
				r.stack = append(r.stack, i-width)
			}
			if walls&south == 0 && (i == first || walls&southWest != 0) {
				r.stack = append(r.stack, i+width)
			}
			if walls&east != 0 {
				break
			}
		}
	}
	return size
}

// Nearest returns the cell of a region that is nearest to c, and of equals the
// one nearest to from. It fails only if the region has no cell.
func (g *Grid) Nearest(c fixed.Cell, region Region, from fixed.Cell) (fixed.Cell, bool) {
	return g.NearestFunc(c, from, func(d fixed.Cell) bool { return region == NoRegion || g.Region(d) == region })
}

// NearestFunc is Nearest among the open cells that suit.
func (g *Grid) NearestFunc(c, from fixed.Cell, suits func(fixed.Cell) bool) (best fixed.Cell, ok bool) {
	c = g.bounds.Nearest(c)
	for ring := int32(0); ring < max(g.bounds.Max.X, g.bounds.Max.Y) && (!ok || ring*ring <= best.DistSq(c)); ring++ {
		g.work += 8 * ring
		for d := range Ring(c, ring) {
			if !g.Open(d) || !suits(d) {
				continue
			}
			if gain := best.DistSq(c) - d.DistSq(c); !ok || gain > 0 || gain == 0 && d.DistSq(from) < best.DistSq(from) {
				best, ok = d, true
			}
		}
	}
	return best, ok
}

// Ring yields the cells of the square outline that lies n cells out from c.
func Ring(c fixed.Cell, n int32) func(yield func(fixed.Cell) bool) {
	return func(yield func(fixed.Cell) bool) {
		for y := -n; y <= n; y++ {
			step := 2 * n
			if y == -n || y == n {
				step = 1
			}
			for x := -n; x <= n; x += step {
				if !yield(c.Add(fixed.Cell{X: x, Y: y})) {
					return
				}
			}
		}
	}
}

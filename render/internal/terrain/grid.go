package terrain

import (
	"image"
	"slices"

	"ironstep/render/internal/paint"
)

// grid holds things by cell. Some cells of a row are written by adding each one's things to
// things and calling endCell, and then calling commit.
type grid[T any] struct {
	bounds image.Rectangle
	rows   []row[T]

	things []T
	ends   []int32 // in things, of each cell since the last commit
}

type row[T any] struct {
	starts []int32 // in things, of each cell and of the row's end
	things []T
}

func newGrid[T any](bounds image.Rectangle) grid[T] {
	g := grid[T]{bounds: bounds, rows: make([]row[T], bounds.Dy())}
	for y := range g.rows {
		g.rows[y].starts = make([]int32, bounds.Dx()+1)
	}
	return g
}

func (g *grid[T]) endCell() { g.ends = append(g.ends, int32(len(g.things))) }

// commit puts the cells that have been ended in place of those of row y that begin at x.
func (g *grid[T]) commit(x, y int) {
	r := &g.rows[y-g.bounds.Min.Y]
	starts := r.starts[x-g.bounds.Min.X:]
	from, to := starts[0], starts[len(g.ends)]
	r.things = slices.Replace(r.things, int(from), int(to), g.things...)
	for i, end := range g.ends {
		starts[i+1] = from + end
	}
	if later, grown := starts[len(g.ends)+1:], from+int32(len(g.things))-to; grown != 0 {
		for i := range later {
			later[i] += grown
		}
	}
	g.things, g.ends = g.things[:0], g.ends[:0]
}

// fill writes the cells of an area.
func (g *grid[T]) fill(area image.Rectangle, add func(things []T, x, y int) []T) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			g.things = add(g.things, x, y)
			g.endCell()
		}
		g.commit(area.Min.X, y)
	}
}

// shown yields the things that may show on a stage, if they are at most so high.
func (g *grid[T]) shown(s *paint.Stage, height float64, yield func([]T)) {
	s.Rows(g.bounds, maxReach, height, func(y, from, to int) { yield(g.run(y, from, to)) })
}

// within returns the things in an area, a row at a time.
func (g *grid[T]) within(area image.Rectangle, yield func([]T)) {
	area = area.Intersect(g.bounds)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		yield(g.run(y, area.Min.X, area.Max.X))
	}
}

// run returns the things in some cells of a row.
func (g *grid[T]) run(y, from, to int) []T {
	r := &g.rows[y-g.bounds.Min.Y]
	return r.things[r.starts[from-g.bounds.Min.X]:r.starts[to-g.bounds.Min.X]]
}

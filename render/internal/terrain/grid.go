package terrain

import (
	"image"

	"ironstep/render/internal/paint"
)

// grid holds things by cell, in reading order.
type grid[T any] struct {
	bounds image.Rectangle
	starts []int32
	things []T
}

// newGrid returns a grid that waits for the things of its first cell.
func newGrid[T any](bounds image.Rectangle) grid[T] {
	return grid[T]{bounds: bounds, starts: make([]int32, 1, bounds.Dx()*bounds.Dy()+1)}
}

// endCell gives the things added since its last call to one cell, and moves on to the next.
func (g *grid[T]) endCell() { g.starts = append(g.starts, int32(len(g.things))) }

func (g *grid[T]) fill(bounds image.Rectangle, add func(things []T, x, y int) []T) {
	*g = newGrid[T](bounds)
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		for x := bounds.Min.X; x < bounds.Max.X; x++ {
			g.things = add(g.things, x, y)
			g.endCell()
		}
	}
}

// shown yields the things that may show on a stage, if they are at most so high.
func (g *grid[T]) shown(s *paint.Stage, height float64, yield func([]T)) {
	s.Rows(g.bounds, maxReach, height, func(y, from, to int) { yield(g.run(y, from, to)) })
}

// run returns the things in some cells of a row.
func (g *grid[T]) run(y, from, to int) []T {
	row := (y-g.bounds.Min.Y)*g.bounds.Dx() - g.bounds.Min.X
	return g.things[g.starts[row+from]:g.starts[row+to]]
}

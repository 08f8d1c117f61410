package fx

import (
	"math"
	"slices"

	"ironstep/render/camera"
	"ironstep/render/internal/paint"
)

// leastHazeStep is the fewest pixels between two points of a haze's grid.
const leastHazeStep = 24

// haze measures how much fire, smoke and glare lies over each part of the viewport, on a grid about a cell apart.
type haze struct {
	origin        camera.Point
	step          float64 // pixels
	columns, rows int
	cover         []float32 // empty until something is added
}

func (h *haze) begin(s *paint.Stage) {
	h.origin = camera.Point{X: float64(s.Viewport.Min.X), Y: float64(s.Viewport.Min.Y)}
	h.step = max(s.Zoom, leastHazeStep)
	h.columns, h.rows = int(float64(s.Viewport.Dx())/h.step)+2, int(float64(s.Viewport.Dy())/h.step)+2
	h.cover = h.cover[:0]
}

// add notes a disc whose radius is in pixels. It counts up to a step beyond its rim, since a unit that
// stands there may reach under it.
func (h *haze) add(middle camera.Point, radius float64, opacity float32) {
	if len(h.cover) == 0 {
		h.cover = slices.Grow(h.cover, h.columns*h.rows)[:h.columns*h.rows]
		clear(h.cover)
	}
	x, y, reach := (middle.X-h.origin.X)/h.step, (middle.Y-h.origin.Y)/h.step, radius/h.step+1
	for row := max(int(y-reach+1), 0); row < min(int(y+reach+1), h.rows); row++ {
		for column := max(int(x-reach+1), 0); column < min(int(x+reach+1), h.columns); column++ {
			dx, dy := float64(column)-x, float64(row)-y
			h.cover[row*h.columns+column] += opacity * float32(paint.Clamp(reach-math.Sqrt(dx*dx+dy*dy)))
		}
	}
}

// at returns the cover at a point of the screen, from 0 to 1. It changes smoothly from place to place.
func (h *haze) at(p camera.Point) float64 {
	if len(h.cover) == 0 {
		return 0
	}
	between := func(pixels float64, points int) (int, float64) {
		i := min(max(int(pixels/h.step), 0), points-2)
		return i, paint.Clamp(pixels/h.step - float64(i))
	}
	column, u := between(p.X-h.origin.X, h.columns)
	row, v := between(p.Y-h.origin.Y, h.rows)
	above, below := h.cover[row*h.columns+column:], h.cover[(row+1)*h.columns+column:]
	return paint.Clamp(paint.Lerp(paint.Lerp(float64(above[0]), float64(above[1]), u), paint.Lerp(float64(below[0]), float64(below[1]), u), v))
}

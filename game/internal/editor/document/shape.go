package document

import (
	"iter"

	"ironstep/sim/fixed"
)

// MaxBrush is the greatest Size of a Brush.
const MaxBrush = 24

// Brush is the cells that one touch paints.
type Brush struct {
	Size   int32 // cells across
	Square bool  // or else round
}

// Box returns the square that the brush fills, or fits, when it is held at c. An even one reaches further right and down.
func (b Brush) Box(c fixed.Cell) fixed.Rect {
	corner := c.Sub(fixed.Cell{X: (b.Size - 1) / 2, Y: (b.Size - 1) / 2})
	return fixed.Rect{Min: corner, Max: corner.Add(fixed.Cell{X: b.Size, Y: b.Size})}
}

// Covers reports whether the brush paints a cell when it is held at c.
func (b Brush) Covers(c, cell fixed.Cell) bool {
	return b.Box(c).Has(cell) && (b.Square || inEllipse(b.Box(c), cell))
}

// Line yields the cells that the brush paints on a straight way, some more than once. It never
// steps across a corner, so even the thinnest line is one that units can follow, or cannot cross.
func (b Brush) Line(from, to fixed.Cell) iter.Seq[fixed.Cell] {
	return func(yield func(fixed.Cell) bool) {
		way := to.Sub(from)
		across, down := max(way.X, -way.X), max(way.Y, -way.Y)
		for x, y := int32(0), int32(0); x <= across && y <= down; {
			at := from.Add(fixed.Cell{X: x * sign(way.X), Y: y * sign(way.Y)})
			for c := range b.Box(at).Cells {
				if b.Covers(at, c) && !yield(c) {
					return
				}
			}
			if (2*x+1)*down < (2*y+1)*across {
				x++
			} else {
				y++
			}
		}
	}
}

func sign(n int32) int32 { return min(max(n, -1), 1) }

// Between returns the rectangle that has two cells in opposite corners.
func Between(a, b fixed.Cell) fixed.Rect { return a.Rect().Union(b.Rect()) }

// Ellipse yields the cells of the one that fits r.
func Ellipse(r fixed.Rect) iter.Seq[fixed.Cell] {
	return func(yield func(fixed.Cell) bool) {
		for c := range r.Cells {
			if inEllipse(r, c) && !yield(c) {
				return
			}
		}
	}
}

func inEllipse(r fixed.Rect, c fixed.Cell) bool {
	// In half cells from the middle, where the radii are the rectangle's sides.
	x, y := int64(2*c.X+1-r.Min.X-r.Max.X), int64(2*c.Y+1-r.Min.Y-r.Max.Y)
	w, h := int64(r.Size().X), int64(r.Size().Y)
	return x*x*h*h+y*y*w*w <= w*w*h*h
}

package document

import (
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// LayBridge lays one that can fall over the water between two cells, from bank to bank, with a length of
// road at each end. It runs the way that the cells lie, or if they are the same, the shorter way across.
func (d *Document) LayBridge(from, to fixed.Cell, width int32) error {
	brush := Brush{Size: min(width, rules.MaxBridgeWidth)}
	east, south := fixed.Cell{X: 1}, fixed.Cell{Y: 1}
	span, along := d.crossing(brush, from, to.X-from.X, east), east
	other, way := d.crossing(brush, from, to.Y-from.Y, south), to.Sub(from)
	if from == to && other.Size().Y < span.Size().X || way.Y*way.Y > way.X*way.X {
		span, along = other, south
	}
	bridge := rules.Span{Cells: span, EastWest: along == east}
	ends := bridge.Ends()
	switch {
	case span.Empty():
		return NoWater
	case max(span.Size().X, span.Size().Y) > rules.MaxSpanLength:
		return TooLong
	case !within(ends[0].Union(ends[1]), d.Bounds()):
		return OffTheMap
	}
	for _, end := range ends {
		d.Paint(end.Cells, Low)
		d.Paint(end.Cells, Road)
	}
	d.Paint(span.Cells, Span)
	return nil
}

// crossing returns the strip, as wide as a brush, that spans the first water within so many cells of a place along an axis.
func (d *Document) crossing(brush Brush, from fixed.Cell, cells int32, along fixed.Cell) (strip fixed.Rect) {
	slice := func(n int32) fixed.Rect {
		at := from.Add(fixed.Cell{X: n * along.X, Y: n * along.Y})
		r := brush.Box(at)
		if along.X != 0 {
			r.Min.X, r.Max.X = at.X, at.X+1
		} else {
			r.Min.Y, r.Max.Y = at.Y, at.Y+1
		}
		return r
	}
	wet := func(n int32) bool {
		for c := range slice(n).Cells {
			if d.draft.At(c) == rules.Water {
				return true
			}
		}
		return false
	}
	first := int32(0)
	for ; !wet(first); first += sign(cells) {
		if first == cells {
			return strip
		}
	}
	for _, step := range [...]int32{1, -1} {
		for n := first; wet(n); n += step {
			strip = strip.Union(slice(n))
		}
	}
	return strip
}

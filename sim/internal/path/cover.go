package path

import (
	"math"
	"slices"

	"ironstep/sim/fixed"
)

// Cover is the cells of a map that stop a straight shot. It never changes.
type Cover struct {
	width int32
	// room is how many steps, in any of the eight directions, each cell lies from the nearest such cell.
	room []uint8
}

// NewCover returns the cover of a map of the given size, or nil if no cell stops a shot.
func NewCover(size fixed.Cell, stops func(fixed.Cell) bool) *Cover {
	bounds, c, found := fixed.Rect{Max: size}, &Cover{size.X, make([]uint8, size.X*size.Y)}, false
	for cell := range bounds.Cells {
		if stops(cell) {
			found = true
		} else {
			*c.at(cell) = math.MaxUint8 - 1
		}
	}
	if !found {
		return nil
	}
	// One sweep carries the distances down the map and another up, each from the neighbours that it has passed.
	for range 2 {
		c.sweep()
		slices.Reverse(c.room)
	}
	return c
}

func (c *Cover) at(cell fixed.Cell) *uint8 { return &c.room[cell.Y*c.width+cell.X] }

// sweep goes through the cells in reading order.
func (c *Cover) sweep() {
	var above []uint8
	for row := range slices.Chunk(c.room, int(c.width)) {
		nearest := uint8(math.MaxUint8 - 1)
		for x := range row {
			if above != nil {
				nearest = min(nearest, above[max(x-1, 0)], above[x], above[min(x+1, len(row)-1)])
			}
			nearest = min(row[x], nearest+1)
			row[x] = nearest
		}
		above = row
	}
}

// Near reports whether the line between two points of the map comes near enough to cover for Stops to have to follow it.
func (c *Cover) Near(a, b fixed.Vec) bool {
	at, end := a.Cell(), b.Cell()
	return c != nil && int32(*c.at(at))+int32(*c.at(end)) <= max(at.X-end.X, end.X-at.X, at.Y-end.Y, end.Y-at.Y)+1
}

// Stops reports whether the line between two points of the map passes through cover, or between two cells
// of it that meet at a corner. The cells of its ends do not count. A nil Cover stops nothing.
func (c *Cover) Stops(a, b fixed.Vec) bool {
	if !c.Near(a, b) {
		return false
	}
	at, end := a.Cell(), b.Cell()
	stepX, toX := firstEdge(a.X, b.X)
	stepY, toY := firstEdge(a.Y, b.Y)
	width, height := int64((b.X - a.X).Abs()), int64((b.Y - a.Y).Abs())
	for at != end {
		// The line next crosses the edge that it reaches in the smaller share of its length.
		switch lead := toX*height - toY*width; {
		case at.Y == end.Y || at.X != end.X && lead < 0:
			at.X, toX = at.X+stepX, toX+int64(fixed.One)
		case at.X == end.X || lead > 0:
			at.Y, toY = at.Y+stepY, toY+int64(fixed.One)
		case *c.at(at.Add(fixed.Cell{X: stepX})) == 0 && *c.at(at.Add(fixed.Cell{Y: stepY})) == 0:
			return true
		default:
			at, toX, toY = at.Add(fixed.Cell{X: stepX, Y: stepY}), toX+int64(fixed.One), toY+int64(fixed.One)
		}
		if at != end && *c.at(at) == 0 {
			return true
		}
	}
	return false
}

// firstEdge returns which way a line runs along one axis, and how far it is to the first edge of a cell.
func firstEdge(from, to fixed.Num) (step int32, dist int64) {
	if to < from {
		return -1, int64(from % fixed.One)
	}
	return 1, int64(fixed.One - from%fixed.One)
}

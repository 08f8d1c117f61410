package render

import (
	"math"
	"slices"

	"ironstep/render/internal/paint"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// Depths are sorted in steps of a 32nd of a cell, and stored in 16 bits: the
// top one marks what is in the air.
const (
	stepsPerCell = 32
	middleDepth  = 1 << 14
	aloft        = 1 << 15
)

// nearerUp is how much nearer a thing counts for each cell of height that it stands
// at, which puts it after the edge of the cliff under it.
const nearerUp = 0.7

// order sorts solids from back to front by the depth of their centres. That
// alone would put a soldier beside the far end of a building's visible wall
// behind the building. So each building bounds the depths of the cells round it.
type order struct {
	stage        *paint.Stage
	size         fixed.Cell
	plots        []plot  // by cell
	touched      []int32 // the plots that are not zero
	items, spare []item
}

// plot holds the bounds that buildings put on what stands in a cell.
type plot struct {
	after, before uint16 // 0 for none
	built         bool
}

type item struct {
	depth uint16
	from  uint8
	index int32
}

func (o *order) begin(stage *paint.Stage, m *rules.Map) {
	for _, i := range o.touched {
		o.plots[i] = plot{}
	}
	if len(o.plots) != len(m.Terrain) {
		o.plots = make([]plot, len(m.Terrain))
	}
	o.stage, o.size, o.touched, o.items = stage, m.Size, o.touched[:0], o.items[:0]
}

func (o *order) depth(at paint.Spot, bias float64) uint16 {
	return uint16(int(middleDepth + (o.stage.Depth(at)+at.Z*nearerUp+bias)*stepsPerCell))
}

func (o *order) plot(at paint.Spot) plot {
	if x, y := int32(at.X), int32(at.Y); at.X >= 0 && at.Y >= 0 && x < o.size.X && y < o.size.Y {
		return o.plots[y*o.size.X+x]
	}
	return plot{}
}

func (o *order) builtOn(at paint.Spot) bool { return o.plot(at).built }

// addBuilding must come before every add of the frame.
func (o *order) addBuilding(site fixed.Rect, floor float64, from uint8, index int) {
	depth := o.depth(paint.At(site.Centre()).Up(floor), 0)
	o.items = append(o.items, item{depth, from, int32(index)})
	for c := range site.Grow(1).Cells {
		if !(fixed.Rect{Max: o.size}).Has(c) {
			continue
		}
		i := c.Y*o.size.X + c.X
		o.touched = append(o.touched, i)
		nearest := site.Nearest(c)
		// How far the cell lies towards the viewer, past each pair of walls.
		x, y := float64(c.X-nearest.X)*o.stage.Near.X, float64(c.Y-nearest.Y)*o.stage.Near.Y
		switch p := &o.plots[i]; {
		case c == nearest:
			p.built, p.after, p.before = true, depth+1, 0
		case p.built || x*y < 0 || math.Abs(x+y) < 0.01: // beside a corner, or an edge-on wall
		case x+y > 0:
			p.after = max(p.after, depth+1)
		case p.before == 0 || depth <= p.before:
			p.before = depth - 1
		}
	}
}

// add adds what stands at a place, as though it were bias cells nearer.
func (o *order) add(at paint.Spot, bias float64, from uint8, index int) {
	o.items = append(o.items, item{o.plot(at).bound(o.depth(at, bias)), from, int32(index)})
}

// addWall adds a wall that holds up the ground of a cell, and so goes before any building on that.
func (o *order) addWall(at, holds paint.Spot, from uint8, index int) {
	p := o.plot(holds)
	if p.built {
		p = plot{before: p.after - 2}
	}
	o.items = append(o.items, item{p.bound(o.depth(at, 0)), from, int32(index)})
}

func (p plot) bound(depth uint16) uint16 {
	if p.before != 0 {
		depth = min(depth, p.before)
	}
	return max(depth, p.after)
}

// addAloft adds what is drawn over everything on the ground.
func (o *order) addAloft(at paint.Spot, from uint8, index int) {
	o.items = append(o.items, item{o.depth(paint.Spot{X: at.X, Y: at.Y}, 0) | aloft, from, int32(index)})
}

// sorted returns the items from back to front; equals stay as they were added.
func (o *order) sorted() []item {
	o.spare = slices.Grow(o.spare[:0], len(o.items))[:len(o.items)]
	for _, shift := range [...]int{0, 8} {
		var next [256]int32
		for _, it := range o.items {
			next[uint8(it.depth>>shift)]++
		}
		start := int32(0)
		for digit, count := range next {
			next[digit], start = start, start+count
		}
		for _, it := range o.items {
			o.spare[next[uint8(it.depth>>shift)]] = it
			next[uint8(it.depth>>shift)]++
		}
		o.items, o.spare = o.spare, o.items
	}
	return o.items
}

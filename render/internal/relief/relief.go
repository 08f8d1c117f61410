// Package relief says how high a map's ground is drawn at each place, and which place
// is drawn at a point of the screen. It imports sim/rules and render/camera.
package relief

import (
	"math"

	"ironstep/render/camera"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// Rise is how far high ground lies above low, in cells.
const Rise = 0.875

// Node is the ground at the centre of a cell.
type Node struct {
	Z      float64
	Sloped bool // the ground runs from it to each neighbour without a step
}

// Joins reports whether there is no cliff between two neighbours.
func (n Node) Joins(other Node) bool { return n.Sloped || other.Sloped || n.Z == other.Z }

// Relief is the shape of a map's ground. It has a step only where the map has a cliff between two
// levels, so whatever moves by the rules rises smoothly. The map's edge is repeated for ever.
type Relief struct {
	m     *rules.Map
	nodes []Node // nil if the map is flat
}

var sides = [...]fixed.Cell{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}}

// New works out the relief of a map.
func New(m *rules.Map) *Relief {
	r := &Relief{m: m}
	if m.Levels != nil {
		r.nodes = make([]Node, len(m.Terrain))
		r.Amend(m.Bounds())
	}
	return r
}

// Amend follows a change to some cells of the map, and returns an area that holds those and all whose nodes have changed.
func (r *Relief) Amend(cells fixed.Rect) fixed.Rect {
	if r.Flat() {
		return cells
	}
	m := r.m
	ramps := r.rampsAt(cells.Grow(1))
	down, up := r.stepsFrom(ramps, rules.Low), r.stepsFrom(ramps, rules.High)
	for _, c := range ramps {
		node := Node{Sloped: true}
		if up[c] > 0 && down[c] == 0 {
			node.Z = Rise
		} else if up[c] > 0 {
			node.Z = Rise * float64(down[c]) / float64(down[c]+up[c])
		}
		r.nodes[m.Index(c)] = node
		cells = cells.Union(c.Rect())
	}
	for c := range cells.Grow(1).Intersect(m.Bounds()).Cells {
		if was := &r.nodes[m.Index(c)]; m.At(c) != rules.Ramp && *was != r.offRamp(c) {
			*was, cells = r.offRamp(c), cells.Union(c.Rect())
		}
	}
	return cells
}

// rampsAt returns the cells of ramp in an area, and all that ramps join to those.
func (r *Relief) rampsAt(area fixed.Rect) (ramps []fixed.Cell) {
	found := map[fixed.Cell]bool{}
	add := func(c fixed.Cell) {
		if r.m.At(c) == rules.Ramp && !found[c] {
			found[c], ramps = true, append(ramps, c)
		}
	}
	for c := range area.Cells {
		add(c)
	}
	for i := 0; i < len(ramps); i++ {
		for _, d := range sides {
			add(ramps[i].Add(d))
		}
	}
	return ramps
}

// stepsFrom returns, for each cell of whole ramps, the steps over them to open ground of a level, or 0 if none leads there.
func (r *Relief) stepsFrom(ramps []fixed.Cell, level rules.Level) map[fixed.Cell]int32 {
	m, steps := r.m, map[fixed.Cell]int32{}
	var todo []fixed.Cell
	for _, c := range ramps {
		for _, d := range sides {
			if t := m.At(c.Add(d)); steps[c] == 0 && t != rules.Ramp && m.Level(c.Add(d)) == level && (t.Passable() || t == rules.Water) {
				steps[c], todo = 1, append(todo, c)
			}
		}
	}
	for ; len(todo) > 0; todo = todo[1:] {
		for _, d := range sides {
			if c := todo[0].Add(d); m.At(c) == rules.Ramp && steps[c] == 0 {
				steps[c], todo = steps[todo[0]]+1, append(todo, c)
			}
		}
	}
	return steps
}

// offRamp returns the node of a cell that is no ramp. The rocks and woods beside a ramp rise with it.
func (r *Relief) offRamp(c fixed.Cell) Node {
	var sum, ramps float64
	if t := r.m.At(c); t == rules.Cliff || t == rules.Forest {
		for _, d := range sides {
			if n := c.Add(d); r.m.At(n) == rules.Ramp {
				sum, ramps = sum+r.nodes[r.m.Index(n)].Z, ramps+1
			}
		}
	}
	if ramps > 0 {
		return Node{sum / ramps, true}
	}
	return Node{Z: Rise * float64(r.m.Level(c))}
}

// Flat reports whether all of the ground is low.
func (r *Relief) Flat() bool { return r.nodes == nil }

// Node returns the ground at the centre of a cell.
func (r *Relief) Node(x, y int) Node {
	if r.Flat() {
		return Node{}
	}
	return r.nodes[r.m.Index(r.m.Bounds().Nearest(fixed.Cell{X: int32(x), Y: int32(y)}))]
}

// Side returns the height of a cell at the middle of its side towards (dx, dy).
func (r *Relief) Side(x, y, dx, dy int) float64 {
	own, other := r.Node(x, y), r.Node(x+dx, y+dy)
	if own.Joins(other) {
		return (own.Z + other.Z) / 2
	}
	return own.Z
}

// Corner returns the height of a cell at its corner towards (dx, dy): the mean of
// those of the four cells round the corner that no cliff parts from it.
func (r *Relief) Corner(x, y, dx, dy int) float64 {
	ring := [4]Node{r.Node(x, y), r.Node(x+dx, y), r.Node(x+dx, y+dy), r.Node(x, y+dy)}
	sum, ahead, behind := ring[0].Z, 1, len(ring)-1
	for ; ahead <= behind && ring[ahead-1].Joins(ring[ahead]); ahead++ {
		sum += ring[ahead].Z
	}
	for ; behind >= ahead && ring[(behind+1)%len(ring)].Joins(ring[behind]); behind-- {
		sum += ring[behind].Z
	}
	return sum / float64(ahead+len(ring)-1-behind)
}

// Height returns how far the ground at a place lies above low ground, in cells.
func (r *Relief) Height(at camera.Vec) float64 {
	if r.Flat() {
		return 0
	}
	return r.height(at)
}

// height runs straight between a cell's centre, two of its sides and the corner between them.
func (r *Relief) height(at camera.Vec) float64 {
	quarter := func(v float64) (cell, way int, share float64) {
		whole := math.Floor(v)
		if share = 2*(v-whole) - 1; share < 0 {
			return int(whole), -1, -share
		}
		return int(whole), 1, share
	}
	x, dx, u := quarter(at.X)
	y, dy, v := quarter(at.Y)
	if size := r.m.Size; x > 0 && y > 0 && x < int(size.X)-1 && y < int(size.Y)-1 {
		i, across := y*int(size.X)+x, dy*int(size.X)
		if z := r.nodes[i].Z; r.nodes[i+dx].Z == z && r.nodes[i+across].Z == z && r.nodes[i+across+dx].Z == z {
			return z // most ground is level
		}
	}
	centre, side := r.Node(x, y).Z, r.Side(x, y, 0, dy)
	near, far := centre+(r.Side(x, y, dx, 0)-centre)*u, side+(r.Corner(x, y, dx, dy)-side)*u
	return near + (far-near)*v
}

// Overhead returns the height from which aircraft at a place count their altitude. It
// has no steps, and has risen by the time that they reach a straight cliff.
func (r *Relief) Overhead(at camera.Vec) float64 {
	if r.Flat() {
		return 0
	}
	const reach = 3 // cells
	var sum float64
	left, top := int(math.Floor(at.X-0.5))-reach+1, int(math.Floor(at.Y-0.5))-reach+1
	for y := top; y < top+2*reach; y++ {
		for x := left; x < left+2*reach; x++ {
			sum += r.Node(x, y).Z * (reach - math.Abs(float64(x)+0.5-at.X)) * (reach - math.Abs(float64(y)+0.5-at.Y))
		}
	}
	return min(2*sum/(reach*reach*reach*reach), Rise)
}

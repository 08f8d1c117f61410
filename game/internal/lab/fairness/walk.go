package fairness

import (
	"slices"

	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// The lengths of a step along a side and across a corner, whose ratio is about the root of 2.
const straight, diagonal = 5, 7

var steps = [...]fixed.Cell{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}, {X: 1, Y: 1}, {X: 1, Y: -1}, {X: -1, Y: 1}, {X: -1, Y: -1}}

// ground is the cells that are open to a locomotor, while every bridge and neutral building stands.
type ground struct {
	m    *rules.Map
	open []bool
}

func newGround(m *rules.Map, r *rules.Rules, l rules.Locomotor) ground {
	g := ground{m, make([]bool, len(m.Terrain))}
	for c := range m.Bounds().Cells {
		g.open[m.Index(c)] = m.Carries(l, c)
	}
	for _, n := range m.Neutrals {
		if k := r.Kind(n.Kind); k != nil {
			for c := range k.FootprintAt(n.At).Cells {
				g.open[m.Index(m.Bounds().Nearest(c))] = false
			}
		}
	}
	return g
}

func (g ground) isOpen(c fixed.Cell) bool { return g.m.Bounds().Has(c) && g.open[g.m.Index(c)] }

// walk holds the length of the shortest way to each cell, or NoWay.
type walk []int32

// cells returns the distance to the cell with an index, in whole cells.
func (w walk) cells(i int) int {
	if w[i] == NoWay {
		return NoWay
	}
	return int(w[i]+straight/2) / straight
}

// walkFrom searches outward with a ring of buckets, one for each length that a step can add.
func (g ground) walkFrom(start fixed.Cell) walk {
	w := slices.Repeat(walk{NoWay}, len(g.open))
	var buckets [diagonal + 1][]fixed.Cell
	w[g.m.Index(start)], buckets[0] = 0, []fixed.Cell{start}
	for length, waiting := int32(0), 1; waiting > 0; length++ {
		bucket := &buckets[int(length)%len(buckets)]
		for _, from := range *bucket {
			if w[g.m.Index(from)] < length {
				continue
			}
			for _, step := range steps {
				to, far := from.Add(step), length+straight
				if step.X != 0 && step.Y != 0 {
					far = length + diagonal
				}
				if g.isOpen(to) && (w[g.m.Index(to)] == NoWay || far < w[g.m.Index(to)]) && g.leads(from, to) {
					next := &buckets[int(far)%len(buckets)]
					w[g.m.Index(to)], *next = far, append(*next, to)
					waiting++
				}
			}
		}
		waiting, *bucket = waiting-len(*bucket), (*bucket)[:0]
	}
	return w
}

// leads reports whether a step between two open cells cuts no corner and no cliff.
func (g ground) leads(from, to fixed.Cell) bool {
	return g.isOpen(fixed.Cell{X: from.X, Y: to.Y}) && g.isOpen(fixed.Cell{X: to.X, Y: from.Y}) && g.m.CanStep(from, to)
}

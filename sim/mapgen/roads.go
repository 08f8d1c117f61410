package mapgen

import (
	"math"
	"slices"

	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// layRoads joins each base to its neighbours, and opens a way from it to every
// site near it. It reports whether all could be reached that cannot be sailed to.
func (c *canvas) layRoads() bool {
	s := surveyor{canvas: c, toll: c.noise(8)}
	for _, n := range c.Neutrals {
		for p := range square(n.At, 2).Cells {
			s.toll[c.Index(p)] += 8 * levels
		}
	}
	home := c.Starts[0]
	if c.style == Island {
		return s.join(home, c.sites[1].at, true)
	}
	for _, rival := range c.neighbours() {
		if !s.join(home, rival, true) {
			return false
		}
	}
	// A second way goes by the rich ore, so that no single choke seals a base.
	for _, site := range c.sites[1:] {
		images := c.images(site.at)
		ends := []fixed.Cell{nearest(images, home)}
		if site.ore == rules.RichOre {
			ends = append(ends, nearest(slices.DeleteFunc(images, func(p fixed.Cell) bool { return p == ends[0] }), home))
		}
		for _, end := range ends {
			if !s.join(home, end, site.ore == rules.RichOre) && !c.style.recipe().sailed {
				return false
			}
		}
	}
	return true
}

// neighbours returns the starts to which the first has a road. Symmetry lays the others.
func (c *canvas) neighbours() []fixed.Cell {
	home := c.Starts[0]
	switch len(c.group) {
	case 2:
		return c.Starts[1:]
	case 4:
		return c.Starts[2:]
	default:
		return []fixed.Cell{c.image(flipY, home), c.image(transpose, home)}
	}
}

func nearest(cells []fixed.Cell, to fixed.Cell) fixed.Cell {
	best := cells[0]
	for _, p := range cells {
		if p.DistSq(to) < best.DistSq(to) {
			best = p
		}
	}
	return best
}

// surveyor finds and clears cheap routes. They keep to open land and to earlier
// roads where they can, and cross water by straight bridges.
type surveyor struct {
	*canvas
	toll []int32 // makes roads wind, and keeps them off derricks
}

// join clears a way between two cells, and may pave it.
func (s *surveyor) join(from, to fixed.Cell, pave bool) bool {
	route := s.route(from, to)
	for i, p := range route {
		if i > 0 && p.DistSq(route[i-1]) > 2 {
			s.bridge(route[i-1], p)
		}
	}
	for _, p := range route {
		for q := range square(p, 2).Cells {
			if t := s.At(q); p.DistSq(q) <= 5 && (t == rules.Cliff || t == rules.Forest) {
				s.paint(q, rules.Ground)
			}
		}
		const yard = 6 // roads stop this short of a start
		for q := range square(p, 1).Cells {
			if pave && q.X >= p.X && q.Y >= p.Y && s.At(q) == rules.Ground && distance(q, nearest(s.Starts, q)) >= yard {
				s.paint(q, rules.Road)
			}
		}
	}
	return route != nil
}

// bridge lays three lanes between two banks, with a landing on each. Only Inland's never fall.
func (s *surveyor) bridge(a, b fixed.Cell) {
	span := spanning(a, b).Grow(1)
	for p := range span.Cells {
		if !s.At(p).IsOre() {
			s.paint(p, rules.Road)
		}
	}
	if s.style == Inland {
		return
	}
	const landing = 2
	along := fixed.Cell{X: landing}
	if a.X == b.X {
		along = fixed.Cell{Y: landing}
	}
	deck := fixed.Rect{Min: span.Min.Add(along), Max: span.Max.Add(fixed.Cell{X: -along.X, Y: -along.Y})}
	for _, g := range s.group {
		s.Bridges = append(s.Bridges, rules.Span{Cells: s.imageOf(g, deck)})
	}
}

// route returns the cheapest cells from one to the other, in either order, or
// nil. Cells that follow each other without touching are the ends of a bridge.
func (s *surveyor) route(from, to fixed.Cell) []fixed.Cell {
	cost, parent := make([]int32, len(s.Terrain)), make([]fixed.Cell, len(s.Terrain))
	for i := range cost {
		cost[i] = math.MaxInt32
	}
	cost[s.Index(from)] = 0
	buckets := [][]fixed.Cell{{from}} // by cost
	for spent := int32(0); int(spent) < len(buckets) && spent < cost[s.Index(to)]; spent++ {
		for _, p := range buckets[spent] {
			if cost[s.Index(p)] != spent {
				continue
			}
			for d := range square(fixed.Cell{}, 1).Cells {
				q, price := s.step(p, d)
				if price > 0 && spent+price < cost[s.Index(q)] {
					cost[s.Index(q)], parent[s.Index(q)] = spent+price, p
					buckets = append(buckets, make([][]fixed.Cell, max(int(spent+price)+1-len(buckets), 0))...)
					buckets[spent+price] = append(buckets[spent+price], q)
				}
			}
		}
	}
	if cost[s.Index(to)] == math.MaxInt32 {
		return nil
	}
	route := []fixed.Cell{to}
	for p := to; p != from; route = append(route, p) {
		p = parent[s.Index(p)]
	}
	return route
}

// step returns where a move from p along d ends, and its price, which is 0 if there is no such move.
func (s *surveyor) step(p, d fixed.Cell) (fixed.Cell, int32) {
	const maxSpan, bridgePrice, spanPrice = 10, 150, 40
	q, price := p.Add(d), int32(0)
	if d.X != 0 && d.Y != 0 && (s.At(fixed.Cell{X: q.X, Y: p.Y}) == rules.Water || s.At(fixed.Cell{X: p.X, Y: q.Y}) == rules.Water) {
		return q, 0
	}
	for span := 0; s.At(q) == rules.Water; span++ {
		if span == maxSpan || d.X != 0 && d.Y != 0 {
			return q, 0
		}
		q, price = q.Add(d), max(price, bridgePrice)+spanPrice
	}
	if !s.Bounds().Grow(-2).Has(q) || q == p || !s.CanStep(p, q) {
		return q, 0
	}
	percent := 110 + s.toll[s.Index(q)]/4
	for _, side := range sides { // keep a little off shores, cliffs, woods and ore
		if off := q.Add(side).Add(side); !s.At(off).Buildable() || s.Level(off) != s.Level(q) {
			percent += 70
		}
	}
	switch s.At(q) {
	case rules.Road:
		percent = 90
	case rules.Forest, rules.Ore, rules.RichOre:
		percent += 200
	case rules.Cliff:
		percent += 500
	}
	return q, price + stepLength(d)*percent/100
}

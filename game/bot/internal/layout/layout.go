// Package layout picks sites for buildings so that a base never walls itself
// in. It imports only sim and fog.
package layout

import (
	"slices"

	"ironstep/fog"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// lane is the width of the open ring that a building likes to keep round
// itself. Whatever walked across the site can then walk round it. A building of one cell needs only one.
const lane = 2

// One search for a site looks at no more cells and entities than this. Only a vast base or reach
// takes so many, and then gets the best site so far.
const maxVisits = 4_000_000

// Planner finds sites. The zero value is ready for use.
type Planner struct {
	anchors []fixed.Rect // of the buildings that extend the base
	taken   []fixed.Rect // by any building
	visits  int
}

// Site returns the top-left cell of the site for k that is nearest to focus,
// other than those in avoid. It narrows the lanes only if the base has no room otherwise.
func (p *Planner) Site(v *fog.View, k *rules.Kind, focus fixed.Vec, avoid []fixed.Cell) (fixed.Cell, bool) {
	p.anchors, p.taken, p.visits = p.anchors[:0], p.taken[:0], 0
	for i := range v.Entities {
		if e := &v.Entities[i]; e.Kind.Class == rules.Building {
			p.taken = append(p.taken, e.Footprint())
			if e.Owner == v.Seat && sim.ExtendsBase(e.Kind) {
				p.anchors = append(p.anchors, e.Footprint())
			}
		}
	}
	// Near anchors go first, so that most cells round the far ones fail the cheapest test.
	slices.SortStableFunc(p.anchors, func(a, b fixed.Rect) int {
		return int(a.Centre().Dist(focus) - b.Centre().Dist(focus))
	})
	for gap := min(lane, k.Size.X, k.Size.Y); gap > 0; gap-- {
		if c, ok := p.nearest(v, k, focus, avoid, gap); ok {
			return c, true
		}
	}
	return fixed.Cell{}, false
}

func (p *Planner) nearest(v *fog.View, k *rules.Kind, focus fixed.Vec, avoid []fixed.Cell, gap int32) (best fixed.Cell, found bool) {
	var least int64
	for _, anchor := range p.anchors {
		// The top-left cells of the sites that touch the anchor's reach.
		corners := sim.Reach(v.Rules, anchor)
		corners.Min = corners.Min.Add(fixed.Cell{X: 1 - k.Size.X, Y: 1 - k.Size.Y})
		for c := range corners.Cells {
			if p.visits++; p.visits > maxVisits {
				return best, found
			}
			site := k.FootprintAt(c)
			d := site.Centre().DistSq(focus)
			if (!found || d < least) && p.roomy(v.Map, k, site, gap) && !slices.Contains(avoid, c) && p.clear(v, k, site) {
				best, least, found = c, d, true
			}
		}
	}
	return best, found
}

func (p *Planner) clear(v *fog.View, k *rules.Kind, site fixed.Rect) bool {
	p.visits += len(v.Entities)
	return v.ClearFor(k, site)
}

// roomy reports whether site has an open ring round it, gap cells wide.
func (p *Planner) roomy(m *rules.Map, k *rules.Kind, site fixed.Rect, gap int32) bool {
	ring := site.Grow(gap)
	if i := slices.IndexFunc(p.taken, ring.Overlaps); i >= 0 {
		p.visits += i
		return false
	}
	p.visits += len(p.taken) + int((ring.Max.X-ring.Min.X)*(ring.Max.Y-ring.Min.Y))
	if k.Locomotor == rules.Sea {
		return m.Suits(rules.Sea, site.Grow(1)) // ships need no more, and the shore is seldom further from a base
	}
	for c := range ring.Cells {
		if t := m.At(c); !t.Passable() || site.Has(c) && !t.Buildable() {
			return false
		}
	}
	return m.OneLevel(ring)
}

package mapgen

import (
	"slices"

	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

const (
	// channel is the least water between two islands, and seaRoad between land and the map's edge.
	channel, seaRoad = 7, 4
	// leastSea is the fewest cells of water that are no pond.
	leastSea = 200
	// harbourReach is how far from its start a base finds the sea.
	harbourReach = baseRadius + 6
)

// shapeIslands gives each start an island with its expansion, and every other site one of its own.
func (c *canvas) shapeIslands() bool {
	const reach = 7
	if c.settle(seaRoad + 1); !c.adjoinExpansion() || !c.addOtherSites() {
		return false
	}
	land := c.domains(func(site) bool { return true }, reach, channel)
	for p := range c.Bounds().Cells {
		land[c.Index(p)] = land[c.Index(p)] && c.inset(p) >= seaRoad
	}
	c.drown(c.smoothed(land))
	return true
}

// shapeCoast lays a sea in the middle of a ring of land, or round a continent.
func (c *canvas) shapeCoast() bool {
	const ring, bays = 13, 16 // cells: the least width of the ring, and how much further the shore may lie
	within := c.rand.Below(2) == 0
	if within {
		c.settle(0)
	} else {
		c.settle(seaRoad + 1)
	}
	if !c.addExpansion() || !c.addOtherSites() {
		return false
	}
	clearance, shore, grain, land := c.clearance(), c.noise(20), c.noise(7), make([]bool, len(c.Terrain))
	for p := range c.Bounds().Cells {
		i, inset := c.Index(p), c.inset(p)
		// The shore bends in towards each base.
		near := max(harbourReach+ring-distance(p, nearest(c.Starts, p)), 0)
		if sway := shore[i] * bays / levels; within {
			land[i] = inset < ring+max(sway-near, 0)
		} else {
			land[i] = inset >= seaRoad+sway+near/2
		}
		land[i] = (land[i] || clearance[i] <= grain[i]*3/levels) && (within || inset >= seaRoad)
	}
	c.drown(c.smoothed(land))
	return true
}

// drown puts the sea wherever there is no land, but for ponds, and overgrows the rest.
func (c *canvas) drown(land []bool) {
	seen := slices.Clone(land)
	for p := range c.Bounds().Cells {
		water := c.flood(seen, p, func(_, _ fixed.Cell) bool { return true })
		for _, q := range water {
			if land[c.Index(q)] = len(water) < leastSea; !land[c.Index(q)] {
				c.Terrain[c.Index(q)] = rules.Water
			}
		}
	}
	c.overgrow(land)
}

// harbour returns the middle of the nearest open water, with room for a shipyard, that is within a base's reach.
func (c *canvas) harbour(start fixed.Cell) (fixed.Cell, bool) {
	var open []fixed.Cell
	for p := range square(start, harbourReach).Cells {
		if c.Bounds().Grow(-1).Has(p) && distance(p, start) <= harbourReach && c.census(p)[rules.Water] == 9 {
			open = append(open, p)
		}
	}
	if len(open) == 0 {
		return start, false
	}
	return nearest(open, start), true
}

// landings returns the shores to which the first start can sail. It reports whether that has a harbour, and all water is one sea.
func (c *canvas) landings() (shores []fixed.Cell, ok bool) {
	port, ok := c.harbour(c.Starts[0])
	if !ok {
		return nil, false
	}
	seen := make([]bool, len(c.Terrain))
	sea := c.flood(seen, port, func(_, p fixed.Cell) bool { return c.At(p) == rules.Water || c.BridgeAt(p) >= 0 })
	for _, p := range sea {
		for _, d := range sides {
			if q := p.Add(d); c.At(q).Passable() {
				shores = append(shores, q)
			}
		}
	}
	for i, t := range c.Terrain {
		if t == rules.Water && !seen[i] {
			return nil, false
		}
	}
	return shores, true
}

package mapgen

import (
	"slices"

	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// Style is the lie of the land.
type Style uint8

const (
	Inland  Style = iota // lakes, rivers, ridges and woods, all on one level
	Island               // an island for each start, and more between them
	Coast                // a way by land, and one by a sea within or round it
	Plateau              // high ground with ramps
	Town                 // streets and houses, and bridges that can fall
	Styles               // how many there are
)

// recipe is what tells one style from another.
type recipe struct {
	name string
	// grown is the cells that it adds to a side for two players, to make up for what cannot be built on.
	grown int32
	// moat is how much further apart than on dry land the sites keep, each.
	moat             int32
	cellsPerSite     int // of each start's share of the map
	leastOpenPercent int
	sailed           bool // it has one sea, with a harbour for every start
}

func (s Style) recipe() recipe {
	return [Styles]recipe{
		Inland:  {name: "inland", cellsPerSite: 900, leastOpenPercent: 62},
		Island:  {name: "island", grown: 24, moat: 4, cellsPerSite: 1100, leastOpenPercent: 5, sailed: true},
		Coast:   {name: "coast", grown: 16, cellsPerSite: 1200, leastOpenPercent: 40, sailed: true},
		Plateau: {name: "plateau", grown: 16, moat: 2, cellsPerSite: 1100, leastOpenPercent: 62},
		Town:    {name: "town", grown: 16, cellsPerSite: 1200, leastOpenPercent: 62},
	}[s]
}

// String returns the word for a style, such as "island".
func (s Style) String() string { return s.recipe().name }

// shape chooses the sites, and makes the land round them. It reports whether they found room.
func (c *canvas) shape() bool {
	switch c.style {
	case Island:
		return c.shapeIslands()
	case Coast:
		return c.shapeCoast()
	case Plateau:
		return c.shapePlateaus()
	case Town:
		return c.shapeTown()
	default:
		return c.shapeInland()
	}
}

func (c *canvas) shapeInland() bool {
	if c.settle(0); !c.addExpansion() || !c.addOtherSites() {
		return false
	}
	c.raiseLand()
	return true
}

// domains returns, for each cell, whether it belongs to one of the chosen sites: it lies in the site's open
// ground, or less than a varying reach beyond, and a gap is left to every other site. A site that adjoins the base is one with it.
func (c *canvas) domains(chosen func(site) bool, reach, gap int32) []bool {
	type disc struct {
		site
		owner int
	}
	var discs []disc
	for i, s := range c.sites {
		if s.adjoins {
			i = 0
		}
		for g, at := range c.images(s.at) {
			s.at = at
			discs = append(discs, disc{s, i*len(c.group) + g})
		}
	}
	bulge, inside := c.noise(13), make([]bool, len(c.Terrain))
	for p := range c.Bounds().Cells {
		if !c.first(p) {
			continue
		}
		beyond := func(d disc) int32 { return int32(fixed.Sqrt(int64(p.DistSq(d.at))*steps*steps)) - d.radius*steps }
		own := slices.MinFunc(discs, func(a, b disc) int { return int(beyond(a) - beyond(b)) })
		out := beyond(own)
		crowded := func(d disc) bool { return d.owner != own.owner && beyond(d) < out+gap*steps }
		if chosen(own.site) && (out <= 0 || out < steps+bulge[c.Index(p)]*reach*steps/levels && !slices.ContainsFunc(discs, crowded)) {
			for _, q := range c.images(p) {
				inside[c.Index(q)] = true
			}
		}
	}
	return c.smoothed(inside)
}

// smoothed gives each cell what most of the nine round it have, twice over.
func (c *canvas) smoothed(mask []bool) []bool {
	for range 2 {
		next := make([]bool, len(mask))
		for p := range c.Bounds().Cells {
			votes := 0
			for q := range square(p, 1).Cells {
				if mask[c.Index(c.Bounds().Nearest(q))] {
					votes++
				}
			}
			next[c.Index(p)] = votes > 4
		}
		mask = next
	}
	return mask
}

// outline returns each cell's distance from the edge of a mask, in steps.
func (c *canvas) outline(mask []bool) []int32 {
	field := make([]int32, len(mask))
	for i, in := range mask {
		if in {
			field[i] = 1
		}
	}
	return c.contour(field, 1)
}

// overgrow scatters woods and crags on bare ground, clear of the sites and of the edge of a mask.
func (c *canvas) overgrow(mask []bool) {
	const verge = 3 * steps
	clearance, edge, damp, folds := c.clearance(), c.outline(mask), c.noise(9), c.noise(11)
	woods, crags := c.between(150, 220), c.between(30, 60)
	if c.Theme == rules.Desert {
		woods, crags = woods/3, 2*crags
	}
	for p := range c.Bounds().Cells {
		switch i, rim := c.Index(p), max(5-c.inset(p), 0); {
		case c.Terrain[i] != rules.Ground || clearance[i] <= 0 || edge[i] < verge:
		case folds[i] < crags:
			c.Terrain[i] = rules.Cliff
		case damp[i] < woods+rim*70:
			c.Terrain[i] = rules.Forest
		}
	}
	c.erode()
}

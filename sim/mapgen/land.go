package mapgen

import (
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// raiseLand covers the map with lakes, rivers, ridges and woods. They thin out
// toward the sites, so that clearings have natural edges.
func (c *canvas) raiseLand() {
	clearance := c.clearance()
	height, folds, breaks, damp, grain := c.noise(30), c.noise(24), c.noise(14), c.noise(10), c.noise(9)
	lakes, woods, ridges := c.between(40, 130), c.between(170, 260), c.between(520, 720)
	switch c.Theme {
	case rules.Desert:
		lakes, woods, ridges = lakes/2, woods/3, ridges+150
	case rules.Snow:
		ridges += 60
	}
	river, ridge := c.contour(c.riverbed(height, clearance), 0), c.contour(folds, levels/2)
	hasRiver := c.rand.Below(3) > 0 || c.style == Town
	for p := range c.Bounds().Cells {
		i := c.Index(p)
		shy := max(4-clearance[i], 0)
		edge := max(5-c.inset(p), 0)
		switch rough := grain[i] * steps / levels; {
		case clearance[i] <= 0:
		case hasRiver && river[i] < steps+rough*3/2, height[i]+shy*shy*8 < lakes:
			c.Terrain[i] = rules.Water
		case hasRiver && river[i] < 4*steps, height[i] < lakes+25: // banks stay open
		case ridge[i] < steps+rough*3/2 && breaks[i]+shy*shy*15 < ridges:
			c.Terrain[i] = rules.Cliff
		case damp[i]+shy*shy*10+grain[i]/8 < woods+edge*70+levels/16:
			c.Terrain[i] = rules.Forest
		}
	}
	c.erode()
}

// clearance returns how many cells each cell lies beyond the nearest site's open ground, up to a few.
func (c *canvas) clearance() []int32 {
	const far = 12
	field := make([]int32, len(c.Terrain))
	for i := range field {
		field[i] = far
	}
	for _, s := range c.sites {
		for _, at := range c.images(s.at) {
			for p := range square(at, s.radius+far).Cells {
				if c.Bounds().Has(p) {
					field[c.Index(p)] = min(field[c.Index(p)], distance(p, at)-s.radius)
				}
			}
		}
	}
	return field
}

// riverbed returns a field whose level 0 winds between the sites: each site
// lifts or lowers the land round it, to whichever side of the river it lies on.
func (c *canvas) riverbed(height, clearance []int32) []int32 {
	const level, reach = levels * 2 / 5, 12
	bed := make([]int32, len(height))
	for _, s := range c.sites {
		lift := int32(levels / reach)
		if height[c.Index(s.at)] < level {
			lift = -lift
		}
		for _, at := range c.images(s.at) {
			for p := range square(at, s.radius+reach).Cells {
				if c.Bounds().Has(p) {
					bed[c.Index(p)] += lift * max(s.radius+reach-distance(p, at), 0)
				}
			}
		}
	}
	for i := range bed {
		bed[i] += (height[i] - level) * max(clearance[i], 0) / reach
	}
	return bed
}

// steps is the length of a cell's side in a distance field; its diagonal is diagonalSteps.
const steps, diagonalSteps = 10, 14

// contour returns each cell's distance from where field crosses level.
func (c *canvas) contour(field []int32, level int32) []int32 {
	dist := make([]int32, len(field))
	for p := range c.Bounds().Cells {
		dist[c.Index(p)] = steps * rules.MaxMapSide
		for _, d := range sides {
			if q := p.Add(d); c.Bounds().Has(q) && (field[c.Index(q)] < level) != (field[c.Index(p)] < level) {
				dist[c.Index(p)] = steps / 2
			}
		}
	}
	// A sweep down and a sweep up find every shortest path in the open.
	for _, g := range [...]isometry{0, flipX | flipY} {
		for cell := range c.Bounds().Cells {
			p := c.image(g, cell)
			for _, d := range [...]fixed.Cell{{X: -1}, {X: -1, Y: -1}, {Y: -1}, {X: 1, Y: -1}} {
				if q := cell.Add(d); c.Bounds().Has(q) {
					dist[c.Index(p)] = min(dist[c.Index(p)], dist[c.Index(c.image(g, q))]+stepLength(d))
				}
			}
		}
	}
	return dist
}

var sides = [...]fixed.Cell{{X: 1}, {Y: 1}, {X: -1}, {Y: -1}}

func stepLength(d fixed.Cell) int32 {
	if d.X != 0 && d.Y != 0 {
		return diagonalSteps
	}
	return steps
}

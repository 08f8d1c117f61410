package mapgen

import (
	"slices"

	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// census counts the terrains of a cell and its eight neighbours.
func (c *canvas) census(p fixed.Cell) (count [rules.Ramp + 1]int) {
	for q := range square(p, 1).Cells {
		count[c.At(c.Bounds().Nearest(q))]++
	}
	return count
}

// erode removes specks and spikes of obstacles.
func (c *canvas) erode() {
	for range 2 {
		next := slices.Clone(c.Terrain)
		for p := range c.Bounds().Cells {
			if t := c.At(p); !t.Passable() && c.census(p)[t] < 4 {
				next[c.Index(p)] = rules.Ground
			}
		}
		c.Terrain = next
	}
}

// closeCracks fills the bare ground that lies in no open square of 3×3 cells,
// so that every way across the map takes a column of tanks.
func (c *canvas) closeCracks() {
	crack := make([]bool, len(c.Terrain))
	for i, t := range c.Terrain {
		crack[i] = t == rules.Ground
	}
	for p := range c.Bounds().Grow(-1).Cells {
		if count := c.census(p); count[rules.Water]+count[rules.Cliff]+count[rules.Forest] == 0 {
			for q := range square(p, 1).Cells {
				crack[c.Index(q)] = false
			}
		}
	}
	next := slices.Clone(c.Terrain)
	for p := range c.Bounds().Cells {
		if !crack[c.Index(p)] {
			continue
		}
		count, most := c.census(p), rules.Forest
		for _, t := range [...]rules.Terrain{rules.Cliff, rules.Water} {
			if count[t] > count[most] {
				most = t
			}
		}
		if count[rules.Road] == 0 {
			next[c.Index(p)] = most
		}
	}
	c.Terrain = next
}

// fillPockets overgrows the land that cannot be walked or sailed to. It reports whether
// every site can be, and whether enough of the map is left open.
func (c *canvas) fillPockets() bool {
	origins := c.Starts[:1:1]
	if c.style.recipe().sailed {
		shores, ok := c.landings()
		if !ok {
			return false
		}
		origins = append(origins, shores...)
	}
	reached, open := make([]bool, len(c.Terrain)), 0
	for _, origin := range origins {
		open += len(c.flood(reached, origin, func(from, to fixed.Cell) bool { return c.At(to).Passable() && c.CanStep(from, to) }))
	}
	for _, s := range c.sites {
		if slices.ContainsFunc(c.images(s.at), func(p fixed.Cell) bool { return !reached[c.Index(p)] }) {
			return false
		}
	}
	for i, t := range c.Terrain {
		if t.Passable() && !reached[i] {
			c.Terrain[i] = rules.Forest
		}
	}
	return open*100 >= len(reached)*c.style.recipe().leastOpenPercent
}

package mapgen

import (
	"slices"

	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// A ramp reaches so many cells to each side of its middle line, and as far up and down from the cliff.
// Level ground reaches the apron further.
const rampReach, apron = 2, 2

// shapePlateaus raises the rich ore and a hill or more, and on most maps the bases too.
func (c *canvas) shapePlateaus() bool {
	const reach, gap, cellsPerHill = 6, 6, 3000
	if c.settle(0); !c.addExpansion() || !c.addOtherSites() {
		return false
	}
	for range len(c.Terrain) / len(c.group) / cellsPerHill {
		c.addSite(site{radius: 6, high: true}, anywhere)
	}
	c.sites[0].high = c.rand.Below(4) > 0
	for i := range c.sites[1:] {
		s := &c.sites[1+i]
		s.high = s.high || s.ore == rules.RichOre || s.derrick && c.rand.Below(2) == 0
	}
	high := c.domains(func(s site) bool { return s.high }, reach, gap)
	c.Levels = make([]rules.Level, len(high))
	for i := range high {
		if high[i] {
			c.Levels[i] = rules.High
		}
	}
	c.overgrow(high)
	return !slices.ContainsFunc(c.sites, func(s site) bool { return s.high && !c.cutRamps(s) })
}

// cutRamps gives a site's plateau two ramps, on the sides that best face the middle, and reports whether both fit.
func (c *canvas) cutRamps(s site) bool {
	ways, inward, ramps := sides, c.middle().Sub(s.at.Centre()), 0
	slices.SortStableFunc(ways[:], func(a, b fixed.Cell) int { return int((inward.Dot(b.Corner()) - inward.Dot(a.Corner())) >> 32) })
	for _, d := range ways {
		foot := s.at
		for c.Level(foot) == rules.High {
			foot = foot.Add(d)
		}
		if ramps < 2 && c.cutRamp(foot, d) {
			ramps++
		}
	}
	return ramps == 2
}

// cutRamp squares off a cliff whose first low cell along d is foot, and lays a ramp down it if there is room below.
func (c *canvas) cutRamp(foot, d fixed.Cell) bool {
	at := func(down, across int32) fixed.Cell {
		return foot.Add(fixed.Cell{X: d.X*down - d.Y*across, Y: d.Y*down + d.X*across})
	}
	const length = rampReach + apron
	for across := int32(-rampReach); across < rampReach; across++ {
		if below := at(length, across); !c.Bounds().Has(below) || c.Level(below) == rules.High {
			return false
		}
	}
	for down := int32(-length); down < length; down++ {
		for across := int32(-rampReach - 1); across <= rampReach; across++ {
			p, t, level := at(down, across), rules.Ground, rules.Low
			if down >= -rampReach && down < rampReach && across >= -rampReach && across < rampReach {
				t = rules.Ramp
			} else if down < 0 {
				level = rules.High
			}
			if c.Bounds().Has(p) && c.At(p) != rules.Ramp {
				c.paint(p, t)
				for _, q := range c.images(p) {
					c.Levels[c.Index(q)] = level
				}
			}
		}
	}
	return true
}

package mapgen

import (
	"slices"

	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

const (
	// A town's streets are streetWidth wide, and one begins every blockPitch cells from the map's middle lines.
	blockPitch, streetWidth = 10, 3
	// townShare is the map's side, in radii of its town.
	townShare = 5
	// maxNeutrals leaves room for one more set of images under a map's limit.
	maxNeutrals = 256 - 8
)

// shapeTown lays a grid of streets in the middle of inland country.
func (c *canvas) shapeTown() bool {
	c.settle(0)
	c.sites = append(c.sites, c.town())
	if !c.addExpansion() || !c.addOtherSites() {
		return false
	}
	c.raiseLand()
	for p := range c.Bounds().Cells {
		if in := c.inBlock(p); c.inTown(p) && min(in.X, in.Y) < streetWidth {
			c.paint(p, rules.Road)
		}
	}
	return true
}

func (c *canvas) town() site { return site{at: c.middle().Cell(), radius: c.Size.X / townShare} }

func (c *canvas) inTown(p fixed.Cell) bool {
	return p.Centre().Within(c.middle(), fixed.Int(c.town().radius-1))
}

// inBlock returns a cell's place in its block of the town, counted outwards from the start of the streets.
func (c *canvas) inBlock(p fixed.Cell) fixed.Cell {
	fold := func(v int32) int32 { return (max(v, c.Size.X-1-v) - c.Size.X/2 + 1) % blockPitch }
	return fixed.Cell{X: fold(p.X), Y: fold(p.Y)}
}

// buildHouses stands houses at the corners of the town's blocks, and in hamlets along the roads.
func (c *canvas) buildHouses(kind string) {
	const (
		inner, outer = streetWidth, blockPitch - 2 // where a block's houses begin
		builtPercent = 65
		hamlets      = 300 // of the noise's levels
		cellsEach    = 260 // of the map, for each house at most
	)
	most := min(len(c.Neutrals)+len(c.Terrain)/cellsEach, maxNeutrals)
	corner := func(v int32) bool { return v == inner || v == outer }
	for p := range c.Bounds().Cells {
		// Plots are taken in the quarter in which blocks are counted right and down.
		in, counted := c.inBlock(p), p.X >= c.Size.X/2 && (p.Y >= c.Size.Y/2 || len(c.group) == 2)
		if p.Y < c.Size.Y/2 {
			in.Y = c.inBlock(p.Add(fixed.Cell{Y: 1})).Y
		}
		if counted && c.inTown(p) && corner(in.X) && corner(in.Y) && c.rand.Below(100) < builtPercent && len(c.Neutrals) < maxNeutrals && c.vacant(p) {
			c.stand(kind, p)
		}
	}
	settled, clearance := c.noise(12), c.clearance()
	for p := range c.Bounds().Cells {
		i := c.Index(p)
		if len(c.Neutrals) < most && settled[i] < hamlets && clearance[i] > 1 && c.census(p)[rules.Road] > 0 && c.vacant(p) {
			c.stand(kind, p)
		}
	}
}

// vacant reports whether a house and its images can stand on bare ground, each with room to drive round it.
func (c *canvas) vacant(at fixed.Cell) bool {
	const room = 2
	plot := plotAt(at)
	for p := range plot.Grow(room).Cells {
		if t := c.At(p); !t.Buildable() || plot.Has(p) && t != rules.Ground || c.BridgeAt(p) >= 0 {
			return false
		}
	}
	taken := func(other fixed.Cell) bool { return plotAt(other).Overlaps(plot.Grow(room)) }
	return !slices.ContainsFunc(c.plots(at)[1:], taken) && !slices.ContainsFunc(c.Neutrals, func(n rules.Neutral) bool { return taken(n.At) })
}

// Package mapgen makes maps from a seed, alike on every machine. Each map has an
// exact symmetry that takes any start to any other, so all starts are equally good.
// It imports only sim/fixed and sim/rules.
package mapgen

import (
	"fmt"

	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// Options selects a map. Equal options give equal maps.
type Options struct {
	// Players is from 1 to 8. The map has 2, 4 or 8 starts: the fewest that seat them.
	Players int
	Seed    uint64
	// Side is the width and height in cells, or 0 for one that suits the players.
	Side int32
	// Derrick is the 2×2 neutral building to set about the map, or "" for none.
	Derrick string
}

// maxAttempts bounds the search. Nearly every first attempt is kept.
const maxAttempts = 50

// Generate makes a map, whose Source is a map file.
func Generate(o Options) (*rules.Map, error) {
	if o.Players < 1 || o.Players > 8 {
		return nil, fmt.Errorf("a random map is for 1 to 8 players, not %d", o.Players)
	}
	starts, least, usual := 2, int32(64), int32(80)
	if o.Players > 4 {
		starts, least, usual = 8, 144, 176
	} else if o.Players > 2 {
		starts, least, usual = 4, 96, 112
	}
	if o.Side != 0 && (o.Side < least || o.Side > rules.MaxMapSide) {
		return nil, fmt.Errorf("a random map for %d players is %d to %d cells a side, not %d", o.Players, least, rules.MaxMapSide, o.Side)
	}
	rand := fixed.NewRand(o.Seed)
	if o.Side == 0 {
		o.Side = usual + 8*rand.Below(3)
	}
	theme := rules.Theme(rand.Below(int32(rules.Snow) + 1))
	for range maxAttempts {
		c := newCanvas(o.Side, starts, rand.Uint64())
		c.Name, c.Theme = fmt.Sprint("Random ", o.Seed), theme
		if c.draw(o.Derrick) {
			return rules.ParseMap([]byte(c.Text()))
		}
	}
	return nil, fmt.Errorf("seed %d gives no map; try another", o.Seed)
}

// draw fills the canvas, and reports whether the result is fit to play on.
func (c *canvas) draw(derrick string) bool {
	if !c.chooseSites() {
		return false
	}
	c.raiseLand()
	c.layOre()
	c.standDerricks(derrick)
	c.closeCracks()
	if !c.layRoads() {
		return false
	}
	c.closeCracks()
	return c.fillPockets()
}

// Package mapgen makes maps from a seed, alike on every machine. Each map has an
// exact symmetry that takes any start to any other, so all starts are equally good.
// It imports only sim/fixed and sim/rules.
package mapgen

import (
	"fmt"
	"strings"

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
	// House is the 2×2 neutral building that a Town is made of, or "" for none.
	House string
	Style Style
}

// maxAttempts bounds the search. Most maps take one attempt or two.
const maxAttempts = 100

// Generate makes a map, whose Source is a map file.
func Generate(o Options) (*rules.Map, error) {
	if o.Players < 1 || o.Players > 8 {
		return nil, fmt.Errorf("a random map is for 1 to 8 players, not %d", o.Players)
	}
	if o.Style >= Styles {
		return nil, fmt.Errorf("there is no style of map number %d", o.Style)
	}
	starts, least, usual := 2, int32(64), int32(80)
	if o.Players > 4 {
		starts, least, usual = 8, 144, 176
	} else if o.Players > 2 {
		starts, least, usual = 4, 96, 112
	}
	grown := o.Style.recipe().grown * usual / 80 / 8 * 8
	least, usual = least+grown, usual+grown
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
		c.Name, c.Theme, c.style = o.name(), theme, o.Style
		if !c.draw(o) {
			continue
		}
		// Bridges and ramps may spoil each other, or their own images.
		if m, err := rules.ParseMap([]byte(c.Text())); err == nil && m.Warnings() == nil && m.Islands() == (o.Style == Island) {
			return m, nil
		}
	}
	return nil, fmt.Errorf("seed %d gives no map; try another", o.Seed)
}

func (o Options) name() string {
	if o.Style == Inland {
		return fmt.Sprint("Random ", o.Seed)
	}
	word := o.Style.String()
	return fmt.Sprintf("Random %s%s %d", strings.ToUpper(word[:1]), word[1:], o.Seed)
}

// draw fills the canvas, and reports whether the result is fit to play on.
func (c *canvas) draw(o Options) bool {
	if !c.shape() || !c.layOre() {
		return false
	}
	for _, s := range c.sites {
		if s.derrick && o.Derrick != "" {
			c.stand(o.Derrick, s.at)
		}
	}
	c.closeCracks()
	if !c.layRoads() {
		return false
	}
	c.closeCracks()
	if !c.fillPockets() {
		return false
	}
	if c.style == Town && o.House != "" {
		c.buildHouses(o.House)
	}
	// Until now a bridge that can fall has been drawn as the road that it carries.
	for _, bridge := range c.Bridges {
		for p := range bridge.Cells.Cells {
			c.Terrain[c.Index(p)] = rules.Water
		}
	}
	return true
}

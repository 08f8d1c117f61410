package document

import (
	"iter"
	"slices"

	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// Material is what cells are painted with.
type Material uint8

// The materials. Those up to RichOre keep the height of the ground, but for Water, which lies low.
const (
	Ground Material = iota
	Water
	Forest
	Cliff
	Road // over water it is a bridge that never falls
	Ore
	RichOre
	High // raises what is there; water and ramps become ground
	Low
	Ramp
	Span      // a bridge that can fall, which LayBridge makes whole
	Materials // how many there are
)

type materialTraits struct {
	name    string
	terrain rules.Terrain
}

var materials = [Materials]materialTraits{
	Ground: {"ground", rules.Ground}, Water: {"water", rules.Water}, Forest: {"forest", rules.Forest}, Cliff: {"cliff", rules.Cliff},
	Road: {"road", rules.Road}, Ore: {"ore", rules.Ore}, RichOre: {"rich_ore", rules.RichOre},
	High: {name: "high"}, Low: {name: "low"}, Ramp: {"ramp", rules.Ramp}, Span: {"bridge", rules.Water},
}

// String returns the material's name.
func (m Material) String() string { return materials[m].name }

// over returns what a tile becomes under m.
func (m Material) over(t rules.Tile) rules.Tile {
	alwaysLow := func(t rules.Terrain) bool { return t == rules.Water || t == rules.Ramp }
	switch terrain := materials[m].terrain; {
	case m == High && alwaysLow(t.Terrain):
		return rules.Tile{Level: rules.High}
	case m == High:
		t.Level = rules.High
	case m == Low && t.Terrain == rules.Ramp:
		return rules.Tile{}
	case m == Low:
		t.Level = rules.Low
	case alwaysLow(terrain):
		return rules.Tile{Terrain: terrain, Span: m == Span}
	default:
		return rules.Tile{Terrain: terrain, Level: t.Level}
	}
	return t
}

// MaterialAt returns the one that makes a cell, which must lie on the map, what it is.
func (d *Document) MaterialAt(c fixed.Cell) Material {
	switch t := d.draft.Tile(c); {
	case t.Span:
		return Span
	case t == rules.Tile{Level: rules.High}:
		return High
	default:
		return Material(slices.IndexFunc(materials[:], func(m materialTraits) bool { return m.terrain == t.Terrain }))
	}
}

// paint sets each image of a cell, unless that lies off the map.
func (d *Document) paint(c fixed.Cell, tile func(image fixed.Cell) rules.Tile) {
	if !d.Bounds().Has(c) {
		return
	}
	for _, m := range d.motions() {
		image := m.cell(c, d.draft.Size)
		d.set(image, tile(image))
	}
}

// Paint covers cells with a material. It passes over those under a building, if that could not stand on it.
func (d *Document) Paint(cells iter.Seq[fixed.Cell], m Material) {
	for c := range cells {
		d.paint(c, func(image fixed.Cell) rules.Tile {
			was := d.draft.Tile(image)
			if now := m.over(was); now.Terrain.Buildable() || !d.built[d.draft.Index(image)] {
				return now
			}
			return was
		})
	}
}

// Region returns the cells that are like c, and joined to it by their sides.
func (d *Document) Region(c fixed.Cell) iter.Seq[fixed.Cell] {
	if !d.Bounds().Has(c) {
		return slices.Values([]fixed.Cell{})
	}
	m, cells := d.draft, []fixed.Cell{c}
	found := make([]bool, len(m.Terrain))
	found[m.Index(c)] = true
	for i := 0; i < len(cells); i++ {
		for _, side := range [...]fixed.Cell{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}} {
			if next := cells[i].Add(side); m.Bounds().Has(next) && !found[m.Index(next)] && m.Tile(next) == m.Tile(c) {
				found[m.Index(next)], cells = true, append(cells, next)
			}
		}
	}
	return slices.Values(cells)
}

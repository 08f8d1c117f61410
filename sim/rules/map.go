package rules

import "ironstep/sim/fixed"

// MaxMapSide is the most cells along a side of a map.
const MaxMapSide = 256

// Theme picks a map's look. It has no effect on play.
type Theme uint8

const (
	Temperate Theme = iota
	Desert
	Snow
)

// Map is one parsed map.
type Map struct {
	Source              string // TOML text that parses to this map, which a match carries with it
	Name                string
	Author, Description string // either may be empty
	Theme               Theme
	Size                fixed.Cell
	Terrain             []Terrain    // in reading order
	Levels              []Level      // like Terrain, or nil if all of the map lies Low
	Bridges             []Span       // those that can fall
	Starts              []fixed.Cell // start positions 1 to 8, from index 0
	Neutrals            []Neutral

	firstRowLine int // lines in the file, for Check
	neutralLines []int
}

// Neutral is a building that stands on a map with no owner.
type Neutral struct {
	Kind string
	At   fixed.Cell // its top-left cell
}

// Bounds returns the cells of the map.
func (m *Map) Bounds() fixed.Rect { return fixed.Rect{Max: m.Size} }

// Index returns the place of c, which must lie on the map, in Terrain.
func (m *Map) Index(c fixed.Cell) int32 { return c.Y*m.Size.X + c.X }

// At returns the terrain of c. Beyond the map's edge that is Cliff.
func (m *Map) At(c fixed.Cell) Terrain {
	if !m.Bounds().Has(c) {
		return Cliff
	}
	return m.Terrain[m.Index(c)]
}

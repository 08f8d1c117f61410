package rules

import (
	"ironstep/sim/fixed"
	"ironstep/sim/internal/tomlfile"
)

// Limits on a map.
const (
	MaxMapSide  = 256 // cells along a side
	MaxStarts   = 8
	MaxNeutrals = 256
	MaxMapUnits = 256

	MaxMapName     = tomlfile.MaxName // characters, like the next two
	MaxAuthor      = 80
	MaxDescription = 500
)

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
	Units               []Unit

	firstRowLine            int // lines in the file, for Check
	neutralLines, unitLines []int
}

// Neutral is a building that stands on a map with no owner.
type Neutral struct {
	Kind string
	At   fixed.Cell // its top-left cell
}

// Unit is one that the player at a start has from the beginning, besides the starting forces.
type Unit struct {
	Kind  string
	At    fixed.Cell
	Start int // an index into Starts
}

// Bounds returns the cells of the map.
func (m *Map) Bounds() fixed.Rect { return fixed.Rect{Max: m.Size} }

// Index returns the place of c, which must lie on the map, in Terrain.
func (m *Map) Index(c fixed.Cell) int32 { return c.Y*m.Size.X + c.X }

// cellAt is the inverse of Index.
func (m *Map) cellAt(i int) fixed.Cell {
	return fixed.Cell{X: int32(i) % m.Size.X, Y: int32(i) / m.Size.X}
}

// At returns the terrain of c. Beyond the map's edge that is Cliff.
func (m *Map) At(c fixed.Cell) Terrain {
	if !m.Bounds().Has(c) {
		return Cliff
	}
	return m.Terrain[m.Index(c)]
}

package rules

import (
	"slices"

	"ironstep/sim/fixed"
)

// Locomotor says what a unit moves over, or what a building stands on.
type Locomotor int32

// The locomotors.
const (
	Land       Locomotor = iota
	Sea                  // a ship, or a building afloat
	Amphibious           // land and sea alike
	Air                  // of every aircraft, and of nothing else
)

var locomotorNames = [...]string{Land: "land", Sea: "sea", Amphibious: "amphibious", Air: "air"}

// String returns the locomotor's name in rules files.
func (l Locomotor) String() string { return locomotorNames[l] }

// IsShip reports whether k is a unit that keeps to the water.
func (k *Kind) IsShip() bool { return k.Locomotor == Sea && k.Class != Building }

// Carries reports whether the terrain of c bears a unit with the locomotor l, while every bridge stands.
func (m *Map) Carries(l Locomotor, c fixed.Cell) bool {
	switch l {
	case Land:
		return m.Walkable(c)
	case Sea:
		return m.At(c).Sailable()
	case Amphibious:
		return m.At(c).Passable() || m.At(c).Sailable()
	}
	return m.Bounds().Has(c)
}

// Suits reports whether the terrain lets a building with the locomotor l go up on site: it is
// all firm ground of one level, or for one afloat all water with no bridge over it.
func (m *Map) Suits(l Locomotor, site fixed.Rect) bool {
	for c := range site.Cells {
		if l == Sea && !m.OpenWater(c) || l != Sea && !m.At(c).Buildable() {
			return false
		}
	}
	return m.OneLevel(site)
}

// OpenWater reports whether c is water with no bridge over it.
func (m *Map) OpenWater(c fixed.Cell) bool { return m.At(c) == Water && m.BridgeAt(c) < 0 }

// HasWater reports whether any cell of the map is water.
func (m *Map) HasWater() bool { return slices.Contains(m.Terrain, Water) }

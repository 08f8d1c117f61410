package rules

import "ironstep/sim/fixed"

// Level is how high a cell lies.
type Level uint8

const (
	Low  Level = 0 // also of all water, and of ramps
	High Level = 1
)

// Level returns how high c lies. Beyond the map's edge that is Low.
func (m *Map) Level(c fixed.Cell) Level {
	if m.Levels == nil || !m.Bounds().Has(c) {
		return Low
	}
	return m.Levels[m.Index(c)]
}

// OneLevel reports whether all cells of r lie equally high, as those under a building must.
func (m *Map) OneLevel(r fixed.Rect) bool {
	for c := range r.Cells {
		if m.Level(c) != m.Level(r.Min) {
			return false
		}
	}
	return true
}

// CanStep reports whether the levels let a ground unit go either way between two cells that touch:
// they lie equally high, or one is a ramp. A diagonal step needs both ways round its corner.
// Whether the cells themselves are open is the caller's to know.
func (m *Map) CanStep(from, to fixed.Cell) bool {
	if m.Levels == nil {
		return true
	}
	a, b := fixed.Cell{X: from.X, Y: to.Y}, fixed.Cell{X: to.X, Y: from.Y}
	return m.joins(from, a) && m.joins(a, to) && m.joins(from, b) && m.joins(b, to)
}

func (m *Map) joins(a, b fixed.Cell) bool {
	return m.Level(a) == m.Level(b) || m.At(a) == Ramp || m.At(b) == Ramp
}

// raise puts c on the high level.
func (m *Map) raise(c fixed.Cell) {
	if m.Levels == nil {
		m.Levels = make([]Level, len(m.Terrain))
	}
	m.Levels[m.Index(c)] = High
}

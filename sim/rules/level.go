package rules

import "ironstep/sim/fixed"

// Level is how high a cell lies.
type Level uint8

const (
	Low  Level = 0 // also of all water, and of ramps
	High Level = 1
)

// Heights says what high ground and cliffs do in a fight.
type Heights struct {
	Sight          int32     // cells that an entity on high ground sees further
	Range          fixed.Num // how much further it fires at what stands lower
	CliffsStopFire bool      // direct fire, between two on the same level
}

// Eye returns how many cells an entity of kind k sees from c, and whether it sees what stands on high
// ground. It is the one rule of sight: within that radius the entity sees all else, aircraft included.
func (r *Rules) Eye(m *Map, k *Kind, c fixed.Cell) (sight int32, seesUp bool) {
	if m.Levels == nil {
		return k.Sight, true
	}
	return r.eyeAmongHeights(m, k, c)
}

func (r *Rules) eyeAmongHeights(m *Map, k *Kind, c fixed.Cell) (sight int32, seesUp bool) {
	if k.Class != Aircraft && m.Level(c) == High {
		return min(k.Sight+r.Heights.Sight, MaxSight), true
	}
	return k.Sight, k.SeesUp() || m.Upland(c)
}

// SeesUp reports whether k sees high ground wherever it is.
func (k *Kind) SeesUp() bool { return k.Spotter || k.Class == Aircraft }

// Upland reports whether c is high ground or a ramp, from where anything sees high ground.
func (m *Map) Upland(c fixed.Cell) bool { return m.Level(c) == High || m.At(c) == Ramp }

// Raised reports whether an entity of kind k in c stands on high ground, and so is hidden from below.
func (m *Map) Raised(k *Kind, c fixed.Cell) bool { return m.Level(c) == High && k.Class != Aircraft }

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
	return m.Joins(from, a) && m.Joins(a, to) && m.Joins(from, b) && m.Joins(b, to)
}

// Joins reports whether no step between the levels parts two cells that lie close together.
func (m *Map) Joins(a, b fixed.Cell) bool {
	return m.Level(a) == m.Level(b) || m.At(a) == Ramp || m.At(b) == Ramp
}

// raise puts c on the high level.
func (m *Map) raise(c fixed.Cell) {
	if m.Levels == nil {
		m.Levels = make([]Level, len(m.Terrain))
	}
	m.Levels[m.Index(c)] = High
}

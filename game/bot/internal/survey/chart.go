package survey

import (
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// Chart says which cells of a map are open to one locomotor.
type Chart struct {
	m    *rules.Map
	open []bool
}

// NewChart returns the chart of a map on which every bridge stands.
func NewChart(m *rules.Map, l rules.Locomotor) *Chart {
	ch := &Chart{m: m, open: make([]bool, len(m.Terrain))}
	for i, t := range m.Terrain {
		ch.open[i] = l != rules.Sea && t.Passable() || l != rules.Land && t.Sailable()
	}
	for _, span := range m.Bridges {
		ch.Set(span.Cells, true)
	}
	return ch
}

// Set opens or closes the cells of a bridge, and reports whether that is a change.
func (ch *Chart) Set(span fixed.Rect, open bool) bool {
	if ch.Open(span.Min) == open {
		return false
	}
	for c := range span.Cells {
		ch.open[ch.m.Index(c)] = open
	}
	return true
}

// Open reports whether c is on the map and open.
func (ch *Chart) Open(c fixed.Cell) bool { return ch.m.Bounds().Has(c) && ch.open[ch.m.Index(c)] }

// climbs reports whether the levels allow a step between the touching cells with two indexes.
func (ch *Chart) climbs(from, to int) bool {
	width := int(ch.m.Size.X)
	cell := func(i int) fixed.Cell { return fixed.Cell{X: int32(i % width), Y: int32(i / width)} }
	return ch.m.CanStep(cell(from), cell(to))
}

// allows reports whether the step d from c cuts no corner and climbs no cliff.
func (ch *Chart) allows(c, d fixed.Cell) bool {
	return ch.m.CanStep(c, c.Add(d)) &&
		(d.X == 0 || d.Y == 0 || ch.Open(fixed.Cell{X: c.X + d.X, Y: c.Y}) && ch.Open(fixed.Cell{X: c.X, Y: c.Y + d.Y}))
}

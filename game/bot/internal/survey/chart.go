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

// Set opens or closes the cells of a bridge or a wall, and reports whether that is a change.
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

// Gap returns the row of open cells through c that runs in the direction along, which is east or
// south, from one obstacle to another. It reports false if that is more than widest cells, or c is closed.
func (ch *Chart) Gap(c, along fixed.Cell, widest int32) (fixed.Rect, bool) {
	first, last, width := c, c, int32(1)
	for back := (fixed.Cell{X: -along.X, Y: -along.Y}); width <= widest && ch.Open(first.Add(back)) && ch.m.CanStep(first, first.Add(back)); width++ {
		first = first.Add(back)
	}
	for ; width <= widest && ch.Open(last.Add(along)) && ch.m.CanStep(last, last.Add(along)); width++ {
		last = last.Add(along)
	}
	return fixed.Rect{Min: first, Max: last.Add(fixed.Cell{X: 1, Y: 1})}, width <= widest && ch.Open(c)
}

// Defile reports whether a route runs for some way through gaps so narrow that an army has to file through them.
func (ch *Chart) Defile(route []fixed.Cell) bool {
	const widest, shortest = 4, 8 // cells
	narrow := 0
	for _, c := range route {
		_, row := ch.Gap(c, fixed.Cell{X: 1}, widest)
		if _, column := ch.Gap(c, fixed.Cell{Y: 1}, widest); row || column {
			narrow++
		}
	}
	return narrow >= shortest
}

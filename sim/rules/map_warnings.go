package rules

import (
	"slices"

	"ironstep/sim/fixed"
)

const maxWarnings = 50

// Warnings lists what is likely to be a slip, in a map that can be played all the same. It may be nil.
func (m *Map) Warnings() Problems {
	var warnings Problems
	warn := func(code fault, c fixed.Cell, format string) {
		warnings = append(warnings, m.problem(code, "", c, format, cellText(c)))
	}
	for _, ramp := range m.regions(func(c fixed.Cell) bool { return m.At(c) == Ramp }).cells {
		if !m.touches(ramp, High) {
			warn(faultRampNotUp, ramp[0], "the ramp at %s leads up to no high ground")
		} else if !m.touches(ramp, Low) {
			warn(faultRampNotDown, ramp[0], "the ramp at %s leads down to no low ground")
		}
	}
	isHigh := func(c fixed.Cell) bool { return m.Level(c) == High }
	isStart := func(c fixed.Cell) bool { return slices.Contains(m.Starts, c) }
	for _, land := range m.regions(m.Walkable).cells {
		if !slices.ContainsFunc(land, func(c fixed.Cell) bool { return !isHigh(c) || isStart(c) }) {
			warn(faultNoRampToHigh, land[0], "no ramp leads to the high ground at %s")
		}
	}
	slices.SortStableFunc(warnings, func(a, b Problem) int { return a.Line - b.Line })
	return warnings[:min(len(warnings), maxWarnings)]
}

// touches reports whether open ground of a level lies beside a ramp.
func (m *Map) touches(ramp []fixed.Cell, level Level) bool {
	for _, c := range ramp {
		for _, d := range sides {
			if n := c.Add(d); m.Walkable(n) && m.At(n) != Ramp && m.Level(n) == level {
				return true
			}
		}
	}
	return false
}

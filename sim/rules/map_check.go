package rules

import (
	"fmt"
	"slices"

	"ironstep/sim/fixed"
	"ironstep/sim/internal/tomlfile"
)

// lint reports what makes a sound map a bad one under any rules. Stored maps are spared it.
func (m *Map) lint(f *tomlfile.File, tables mapTables) {
	for i, n := range m.Neutrals {
		if f.Sound() && !m.At(n.At).Buildable() {
			failNeutralAt(tables.neutrals[i], n.At.X, n.At.Y)
		}
	}
	if !f.Sound() {
		return
	}
	if i := m.cutOffStart(m.Walkable); i > 0 {
		m.failAt(tables.top, m.Starts[i], "no way over land joins start %d to start 1, "+
			"and no sea has a low shore and %d×%[2]d cells of open water for every start", i+1, harbourSide)
	}
}

// Check lints m as the map of a match under r: it has two starts or more, each
// has room for the starting forces, every neutral building fits, and the starts
// are still joined once those stand. Its error is a Problems.
func (m *Map) Check(r *Rules) error {
	c := mapCheck{Map: m, built: make([]bool, len(m.Terrain))}
	if len(m.Starts) < 2 {
		c.fail(m.firstRowLine, nil, "a match needs at least two starts, marked 1 and 2 in the terrain")
	}
	if m.Islands() && !slices.ContainsFunc(r.Kinds, func(k Kind) bool { return k.Locomotor == Sea || k.Locomotor == Amphibious }) {
		c.fail(m.firstRowLine, nil, "the starts lie on islands, and the rules have nothing that sails")
	}
	for i, n := range m.Neutrals {
		switch k := r.Kind(n.Kind); {
		case k == nil || k.Class != Building:
			c.fail(m.neutralLines[i], &n.At, "the rules have no building %q", n.Kind)
		case k.Bridge || k.Locomotor == Sea:
			c.fail(m.neutralLines[i], &n.At, "%s belongs on water, and a neutral building stands on land", n.Kind)
		default:
			c.build(m.neutralLines[i], "the neutral "+n.Kind, k.FootprintAt(n.At))
		}
	}
	if i := m.cutOffStart(c.open); i > 0 && len(c.problems) == 0 {
		c.fail(m.rowLine(m.Starts[i].Y), &m.Starts[i], "neutral buildings cut start %d off from start 1", i+1)
	}
	for i, start := range m.Starts {
		c.build(m.rowLine(start.Y), fmt.Sprintf("the %s of start %d", r.Kinds[r.Start.Building].ID, i+1), r.startSite(start))
	}
	for i, start := range m.Starts {
		room := 0
		for cell := range r.startSite(start).Grow(2).Cells {
			if c.open(cell) {
				room++
			}
		}
		if room < len(r.Start.Units) && len(c.problems) == 0 {
			c.fail(m.rowLine(start.Y), &start, "start %d has no room for its %d units", i+1, len(r.Start.Units))
		}
	}
	if len(c.problems) == 0 {
		return nil
	}
	return c.problems
}

// startSite returns the cells under the starting building of a player who starts at c.
func (r *Rules) startSite(c fixed.Cell) fixed.Rect {
	return r.Kinds[r.Start.Building].Footprint(c.Centre())
}

type mapCheck struct {
	*Map
	built    []bool // the cells under buildings
	problems Problems
}

// fail reports a mistake, which is about no cell if at is nil.
func (c *mapCheck) fail(line int, at *fixed.Cell, format string, args ...any) {
	p := Problem{Line: max(line, 1), Cause: fmt.Sprintf(format, args...)}
	if at != nil {
		p.Cell = &[2]int32{at.X, at.Y}
	}
	c.problems = append(c.problems, p)
}

func (c *mapCheck) open(cell fixed.Cell) bool { return c.Walkable(cell) && !c.built[c.Index(cell)] }

func (c *mapCheck) build(line int, what string, site fixed.Rect) {
	for cell := range site.Cells {
		if !c.At(cell).Buildable() || !c.open(cell) {
			c.fail(line, &cell, "%s does not fit: %s is not open ground", what, cellText(cell))
			return
		}
		c.built[c.Index(cell)] = true
	}
	if !c.OneLevel(site) {
		c.fail(line, &site.Min, "%s does not fit: the ground at %s is not all on one level", what, cellText(site.Min))
	}
}

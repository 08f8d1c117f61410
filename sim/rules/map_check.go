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
	if i := m.cutOffStart(m.passable()); i > 0 {
		tables.top.FailAt(m.rowLine(m.Starts[i].Y), "terrain", "no way over land joins start %d to start 1", i+1)
	}
}

// Check lints m as the map of a match under r: it has two starts or more, each
// has room for the starting forces, every neutral building fits, and the starts
// are still joined once those stand. Its error is a Problems.
func (m *Map) Check(r *Rules) error {
	c := mapCheck{Map: m, open: m.passable()}
	if len(m.Starts) < 2 {
		c.fail(m.firstRowLine, "a match needs at least two starts, marked 1 and 2 in the terrain")
	}
	for i, n := range m.Neutrals {
		switch k := r.Kind(n.Kind); {
		case k == nil || k.Class != Building:
			c.fail(m.neutralLines[i], "the rules have no building %q", n.Kind)
		default:
			c.build(m.neutralLines[i], "the neutral "+n.Kind, k.FootprintAt(n.At))
		}
	}
	if i := m.cutOffStart(c.open); i > 0 && len(c.problems) == 0 {
		c.fail(m.rowLine(m.Starts[i].Y), "neutral buildings cut start %d off from start 1", i+1)
	}
	for i, start := range m.Starts {
		c.build(m.rowLine(start.Y), fmt.Sprintf("the %s of start %d", r.Kinds[r.Start.Building].ID, i+1), r.startSite(start))
	}
	for i, start := range m.Starts {
		room := 0
		for cell := range r.startSite(start).Grow(2).Cells {
			if m.Bounds().Has(cell) && c.open[m.Index(cell)] {
				room++
			}
		}
		if room < len(r.Start.Units) && len(c.problems) == 0 {
			c.fail(m.rowLine(start.Y), "start %d has no room for its %d units", i+1, len(r.Start.Units))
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
	open     []bool // cells that ground units can cross
	problems Problems
}

func (c *mapCheck) fail(line int, format string, args ...any) {
	c.problems = append(c.problems, Problems{{Line: max(line, 1), Cause: fmt.Sprintf(format, args...)}}...)
}

func (c *mapCheck) build(line int, what string, site fixed.Rect) {
	for cell := range site.Cells {
		if !c.At(cell).Buildable() || !c.open[c.Index(cell)] {
			c.fail(line, "%s does not fit: [%d, %d] is not open ground", what, cell.X, cell.Y)
			return
		}
		c.open[c.Index(cell)] = false
	}
}

func (m *Map) passable() []bool {
	open := make([]bool, len(m.Terrain))
	for i, t := range m.Terrain {
		open[i] = t.Passable()
	}
	return open
}

// cutOffStart returns the index of a start that no walk over the open cells joins to the first, or -1.
func (m *Map) cutOffStart(open []bool) int {
	if len(m.Starts) == 0 {
		return -1
	}
	reached := make([]bool, len(open))
	reached[m.Index(m.Starts[0])] = true
	for todo := []fixed.Cell{m.Starts[0]}; len(todo) > 0; todo = todo[1:] {
		for _, d := range [...]fixed.Cell{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}} {
			if c := todo[0].Add(d); m.Bounds().Has(c) && open[m.Index(c)] && !reached[m.Index(c)] {
				reached[m.Index(c)] = true
				todo = append(todo, c)
			}
		}
	}
	return slices.IndexFunc(m.Starts, func(c fixed.Cell) bool { return !reached[m.Index(c)] })
}

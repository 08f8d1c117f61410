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
			failNotOpen(tables.neutrals[i], n.At)
		}
	}
	if !f.Sound() {
		return
	}
	if p, found := m.startsApart(); found {
		failInTerrain(tables.top, p)
	}
}

func (m *Map) startsApart() (p Problem, found bool) {
	i := m.cutOffStart(m.Walkable)
	if i <= 0 {
		return p, false
	}
	return m.problem(faultApart, startNumber(i), m.Starts[i], "no way over land joins start %d to start 1, "+
		"and no sea has a low shore and %d×%[2]d cells of open water for every start", i+1, harbourSide), true
}

// Check lints m as the map of a match under r: it has two starts or more, each has room for the
// starting forces, every neutral building and unit fits, and the starts are still joined once the
// buildings stand. Its error is a Problems.
func (m *Map) Check(r *Rules) error {
	if problems := m.check(r, true); problems != nil {
		return problems
	}
	return nil
}

// check is Check. joined says that the terrain alone parts no starts.
func (m *Map) check(r *Rules, joined bool) Problems {
	c := mapCheck{Map: m, rules: r, built: make([]bool, len(m.Terrain))}
	if len(m.Starts) < 2 {
		c.failAnywhere(faultFewStarts, "a match needs at least two starts, marked 1 and 2 in the terrain")
	}
	if m.Islands() && !slices.ContainsFunc(r.Kinds, func(k Kind) bool { return k.Locomotor == Sea || k.Locomotor == Amphibious }) {
		c.failAnywhere(faultNoShips, "the starts lie on islands, and the rules have nothing that sails")
	}
	for i, n := range m.Neutrals {
		c.onLine(m.neutralLines, i, func() { c.addNeutral(n) })
	}
	if i := m.cutOffStart(c.open); i > 0 && joined && c.problems == nil {
		c.fail(faultCutOff, startNumber(i), m.Starts[i], "neutral buildings cut start %d off from start 1", i+1)
	}
	for i, start := range m.Starts {
		first := len(c.problems)
		c.build(faultStartSite, startNumber(i), fmt.Sprintf("the %s of start %d", r.Kinds[r.Start.Building].ID, i+1), r.startSite(start))
		c.moveToLine(first, m.RowLine(start.Y))
	}
	for i := range m.Starts {
		c.findRoom(i)
	}
	for i, u := range m.Units {
		c.onLine(m.unitLines, i, func() { c.addUnit(u) })
	}
	return c.problems
}

// startSite returns the cells under the starting building of a player who starts at c.
func (r *Rules) startSite(c fixed.Cell) fixed.Rect {
	return r.Kinds[r.Start.Building].Footprint(c.Centre())
}

type mapCheck struct {
	*Map
	rules    *Rules
	built    []bool // the cells under buildings
	problems Problems
}

func (c *mapCheck) fail(code fault, subject string, at fixed.Cell, format string, args ...any) {
	c.problems = append(c.problems, c.problem(code, subject, at, format, args...))
}

// failAnywhere reports a mistake that is about no one cell.
func (c *mapCheck) failAnywhere(code fault, cause string) {
	c.problems = append(c.problems, Problem{Line: c.RowLine(0), Cause: cause, Code: string(code)})
}

// onLine runs the check of a list's i-th table, and gives what it finds that table's line, if the map has a file.
func (c *mapCheck) onLine(lines []int, i int, check func()) {
	first := len(c.problems)
	if check(); i < len(lines) {
		c.moveToLine(first, lines[i])
	}
}

func (c *mapCheck) moveToLine(first, line int) {
	for i := first; i < len(c.problems); i++ {
		c.problems[i].Line = line
	}
}

func (c *mapCheck) open(cell fixed.Cell) bool { return c.Walkable(cell) && !c.built[c.Index(cell)] }

func (c *mapCheck) addNeutral(n Neutral) {
	switch k := c.rules.Kind(n.Kind); {
	case k == nil || k.Class != Building:
		c.fail(faultUnknownKind, n.Kind, n.At, "the rules have no building %q", n.Kind)
	case k.Bridge || k.Locomotor == Sea:
		c.fail(faultAfloat, n.Kind, n.At, "%s belongs on water, and a neutral building stands on land", n.Kind)
	default:
		c.build(faultSite, n.Kind, "the neutral "+n.Kind, k.FootprintAt(n.At))
	}
}

func (c *mapCheck) build(code fault, subject, what string, site fixed.Rect) {
	for cell := range site.Cells {
		if !c.At(cell).Buildable() || !c.open(cell) {
			c.fail(code, subject, cell, "%s does not fit: %s is not open ground", what, cellText(cell))
			return
		}
		c.built[c.Index(cell)] = true
	}
	if !c.OneLevel(site) {
		c.fail(code, subject, site.Min, "%s does not fit: the ground at %s is not all on one level", what, cellText(site.Min))
	}
}

func (c *mapCheck) findRoom(start int) {
	room, units := 0, len(c.rules.Start.Units)
	for cell := range c.rules.startSite(c.Starts[start]).Grow(2).Cells {
		if c.open(cell) {
			room++
		}
	}
	if room < units && c.problems == nil {
		c.fail(faultStartRoom, startNumber(start), c.Starts[start], "start %d has no room for its %d units", start+1, units)
	}
}

func (c *mapCheck) addUnit(u Unit) {
	switch k := c.rules.Kind(u.Kind); {
	case k == nil || k.Class == Building:
		c.fail(faultUnknownKind, u.Kind, u.At, "the rules have no unit %q", u.Kind)
	case u.Start >= len(c.Starts):
		c.fail(faultNoOwner, startNumber(u.Start), u.At, "the %s belongs to start %d, which the map lacks", u.Kind, u.Start+1)
	case !c.Carries(k.Locomotor, u.At) || k.Class != Aircraft && c.built[c.Index(u.At)]:
		c.fail(faultSite, u.Kind, u.At, "the %s cannot stand at %s", u.Kind, cellText(u.At))
	}
}

package rules

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"ironstep/sim/fixed"
	"ironstep/sim/internal/tomlfile"
)

// The marks that stand for more than a Terrain.
const (
	lowMark  = '.'
	highMark = '^'
	spanMark = '+'
)

// grid is a block of text with a mark for each cell of a map.
type grid struct {
	table     *tomlfile.Table
	key       string
	rows      []string
	firstLine int
}

func readGrid(f *tomlfile.File, t *tomlfile.Table, key string) (grid, bool) {
	text, ok := t.String(key)
	if !ok {
		return grid{}, false
	}
	return grid{t, key, strings.Split(strings.TrimSpace(text), "\n"), firstRowLine(f.Text, t.Line(key))}, true
}

func (g grid) size() fixed.Cell {
	return fixed.Cell{X: int32(utf8.RuneCountInString(strings.TrimSpace(g.rows[0]))), Y: int32(len(g.rows))}
}

// each passes every mark to take, which returns what is wrong with it, or "".
func (g grid) each(take func(c fixed.Cell, mark rune) string) {
	width := int(g.size().X)
	for y, row := range g.rows {
		line, marks := g.firstLine+y, []rune(strings.TrimSpace(row))
		if len(marks) != width {
			g.table.FailAt(line, g.key, "this row has %d cells, and the first has %d", len(marks), width)
			continue
		}
		for x, mark := range marks {
			c := fixed.Cell{X: int32(x), Y: int32(y)}
			if fault := take(c, mark); fault != "" {
				g.table.FailAtCell(line, c.X, c.Y, g.key, "%q at %s %s", mark, cellText(c), fault)
				break
			}
		}
	}
}

func (m *Map) rowLine(y int32) int { return m.firstRowLine + int(y) }

// failAt reports a mistake in one cell of the terrain.
func (m *Map) failAt(t *tomlfile.Table, c fixed.Cell, format string, args ...any) {
	t.FailAtCell(m.rowLine(c.Y), c.X, c.Y, "terrain", format, args...)
}

func (m *Map) readTerrain(f *tomlfile.File, t *tomlfile.Table) {
	g, ok := readGrid(f, t, "terrain")
	if !ok {
		return
	}
	size := g.size()
	if size.X == 0 || size.X > MaxMapSide || size.Y > MaxMapSide {
		t.Fail("terrain", "is %d by %d cells; each side must be from 1 to %d", size.X, size.Y, MaxMapSide)
		return
	}
	m.Size, m.firstRowLine, m.Terrain = size, g.firstLine, make([]Terrain, size.X*size.Y)
	var starts [maxStarts][]fixed.Cell
	spanned := make([]bool, len(m.Terrain))
	g.each(func(c fixed.Cell, mark rune) string {
		switch terrain, ok := terrainMarked(mark); {
		case ok:
			m.Terrain[m.Index(c)] = terrain
		case mark == highMark:
			m.raise(c)
		case mark == spanMark:
			m.Terrain[m.Index(c)], spanned[m.Index(c)] = Water, true
		case mark >= '1' && mark < '1'+maxStarts:
			starts[mark-'1'] = append(starts[mark-'1'], c)
		default:
			return fmt.Sprintf("is none of . = ~ # T o * ^ / + and 1 to %d", maxStarts)
		}
		return ""
	})
	m.readHeights(f, t)
	if f.Sound() {
		m.takeStarts(t, starts[:])
		m.takeSpans(t, spanned)
	}
}

// readHeights raises the cells that the optional heights block marks, but for ramps.
func (m *Map) readHeights(f *tomlfile.File, t *tomlfile.Table) {
	if !t.Has("heights") {
		return
	}
	g, ok := readGrid(f, t, "heights")
	if !ok || !f.Sound() {
		return
	}
	if size := g.size(); size != m.Size {
		t.Fail("heights", "is %d by %d cells, and the map is %d by %d", size.X, size.Y, m.Size.X, m.Size.Y)
		return
	}
	g.each(func(c fixed.Cell, mark rune) string {
		switch {
		case mark == lowMark:
		case mark != highMark:
			return "is neither . for low ground nor ^ for high"
		case m.At(c) == Water:
			return "raises water, which always lies low"
		case m.At(c) != Ramp:
			m.raise(c)
		}
		return ""
	})
}

// firstRowLine returns the line of the first row of a grid whose key stands on keyLine.
func firstRowLine(text string, keyLine int) int {
	lines := strings.Split(text, "\n")[keyLine-1:]
	if !strings.HasSuffix(lines[0], `"""`) && !strings.HasSuffix(lines[0], "'''") {
		return keyLine
	}
	return keyLine + 1 + slices.IndexFunc(lines[1:], func(line string) bool { return line != "" })
}

func (m *Map) takeStarts(t *tomlfile.Table, marked [][]fixed.Cell) {
	for i, cells := range marked {
		switch {
		case len(cells) == 0:
		case len(cells) > 1:
			m.failAt(t, cells[1], "start %d is marked twice", i+1)
			return
		case len(m.Starts) < i:
			m.failAt(t, cells[0], "there is a start %d, but no start %d", i+1, len(m.Starts)+1)
			return
		default:
			m.Starts = append(m.Starts, cells[0])
		}
	}
}

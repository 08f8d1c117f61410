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

func rowWidth(row string) int { return utf8.RuneCountInString(strings.TrimSpace(row)) }

// size returns that of the smallest map that holds every row.
func (g grid) size() fixed.Cell {
	widest := slices.MaxFunc(g.rows, func(a, b string) int { return rowWidth(a) - rowWidth(b) })
	return fixed.Cell{X: int32(rowWidth(widest)), Y: int32(len(g.rows))}
}

// each passes every mark to take, which returns what is wrong with it, or "". It reports a row's first mistake.
func (g grid) each(take func(c fixed.Cell, mark rune) string) {
	width := rowWidth(g.rows[0])
	for y, row := range g.rows {
		line, marks := g.firstLine+y, []rune(strings.TrimSpace(row))
		failed := len(marks) != width
		if failed {
			g.table.FailAt(line, g.key, "this row has %d cells, and the first has %d", len(marks), width)
		}
		for x, mark := range marks {
			c := fixed.Cell{X: int32(x), Y: int32(y)}
			if fault := take(c, mark); fault != "" && !failed {
				g.table.FailAtCell(line, c.X, c.Y, g.key, "%q at %s %s", mark, cellText(c), fault)
				failed = true
			}
		}
	}
}

// failInTerrain reports a mistake in one cell of the terrain.
func failInTerrain(t *tomlfile.Table, p Problem) {
	t.FailAtCell(p.Line, p.Cell[0], p.Cell[1], "terrain", "%s", p.Cause)
}

func (d *Draft) readTerrain(f *tomlfile.File, t *tomlfile.Table) {
	g, ok := readGrid(f, t, "terrain")
	if !ok {
		return
	}
	size := g.size()
	if size.X == 0 || size.X > MaxMapSide || size.Y > MaxMapSide {
		t.Fail("terrain", "is %d by %d cells; each side must be from 1 to %d", size.X, size.Y, MaxMapSide)
		return
	}
	d.allocate(size)
	d.firstRowLine = g.firstLine
	var starts [MaxStarts][]fixed.Cell
	g.each(func(c fixed.Cell, mark rune) string {
		switch terrain, ok := terrainMarked(mark); {
		case ok:
			d.Terrain[d.Index(c)] = terrain
		case mark == highMark:
			d.raise(c)
		case mark == spanMark:
			d.Terrain[d.Index(c)], d.spanned[d.Index(c)] = Water, true
		case mark >= '1' && mark < '1'+MaxStarts:
			starts[mark-'1'] = append(starts[mark-'1'], c)
		default:
			return fmt.Sprintf("is none of . = ~ # T o * ^ / + and 1 to %d", MaxStarts)
		}
		return ""
	})
	d.readHeights(f, t)
	d.takeStarts(f, t, starts[:])
}

// readHeights raises the cells that the optional heights block marks, but for ramps.
func (m *Map) readHeights(f *tomlfile.File, t *tomlfile.Table) {
	if !t.Has("heights") {
		return
	}
	g, ok := readGrid(f, t, "heights")
	if !ok {
		return
	}
	if size := g.size(); size != m.Size && f.Sound() {
		t.Fail("heights", "is %d by %d cells, and the map is %d by %d", size.X, size.Y, m.Size.X, m.Size.Y)
	}
	g.each(func(c fixed.Cell, mark rune) string {
		switch {
		case mark == lowMark || !m.Bounds().Has(c):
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

// takeStarts numbers the marked cells in order, with no gap. It reports the first that gets another number than it has.
func (m *Map) takeStarts(f *tomlfile.File, t *tomlfile.Table, marked [][]fixed.Cell) {
	for i, cells := range marked {
		switch {
		case len(cells) == 0 || !f.Sound():
		case len(cells) > 1:
			failInTerrain(t, m.problem("", "", cells[1], "start %d is marked twice", i+1))
		case len(m.Starts) < i:
			failInTerrain(t, m.problem("", "", cells[0], "there is a start %d, but no start %d", i+1, len(m.Starts)+1))
		}
		m.Starts = append(m.Starts, cells[:min(len(cells), MaxStarts-len(m.Starts))]...)
	}
}

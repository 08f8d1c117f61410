package rules

import (
	"slices"
	"strings"
	"unicode/utf8"

	"ironstep/sim/fixed"
	"ironstep/sim/internal/tomlfile"
)

const (
	mapFormat   = 1
	maxStarts   = 8
	maxNeutrals = 256
	// maxBridgeWidth tells a bridge from a road that happens to run from one shore to another.
	maxBridgeWidth = 8
)

var themeNames = [...]string{"temperate", "desert", "snow"}

// String returns the theme's name in map files.
func (t Theme) String() string { return themeNames[t] }

// ParseMap reads a map file, and lints what does not depend on the rules:
// Check does the rest. Its error is a Problems.
func ParseMap(data []byte) (*Map, error) { return parseMap(data, true) }

// ParseStoredMap reads the map that a match carries, and refuses only what is unsafe to play on. So a
// map that one release took opens in all later ones, however strict their lint. Its error is a Problems.
func ParseStoredMap(data []byte) (*Map, error) { return parseMap(data, false) }

func parseMap(data []byte, lint bool) (*Map, error) {
	f, err := open(data, mapFormat)
	if err != nil {
		return nil, err
	}
	m, tables := readMap(f)
	if lint {
		m.lint(f, tables)
		f.RefuseUnknownKeys()
	}
	if err := f.Err(); err != nil {
		return nil, err
	}
	m.Source = f.Text
	return m, nil
}

// ReadMap reads and lints the [map] table of a map or scenario file, and leaves Source
// empty. The result is of use only while the file is Sound.
func ReadMap(f *tomlfile.File) *Map {
	m, tables := readMap(f)
	m.lint(f, tables)
	return m
}

// mapTables is where in its file a map was read from.
type mapTables struct {
	top      *tomlfile.Table
	neutrals []*tomlfile.Table
}

func readMap(f *tomlfile.File) (*Map, mapTables) {
	t := f.Sub("map")
	m := &Map{Name: t.Name("name", "Untitled")}
	if themes := themeNames; t.Has("theme") {
		m.Theme = Theme(max(t.Choice("theme", themes[:]), 0))
	}
	switch sized, drawn := t.Has("size"), t.Has("terrain"); {
	case sized == drawn:
		t.Fail("", "needs either terrain or size, and not both")
	case sized:
		m.Size.X, m.Size.Y = t.Pair("size", 1, MaxMapSide)
		m.Terrain = make([]Terrain, m.Size.X*m.Size.Y)
	default:
		m.readTerrain(f, t)
	}
	neutrals := t.List("neutral", maxNeutrals)
	for _, n := range neutrals {
		kind, ok := n.String("kind")
		if kind = strings.ToLower(strings.TrimSpace(kind)); ok {
			checkID(n, "kind", kind)
		}
		x, y := n.Pair("at", 0, MaxMapSide-1)
		m.Neutrals = append(m.Neutrals, Neutral{Kind: kind, At: fixed.Cell{X: x, Y: y}})
		m.neutralLines = append(m.neutralLines, n.Line(""))
		if f.Sound() && !m.Bounds().Has(fixed.Cell{X: x, Y: y}) {
			failNeutralAt(n, x, y)
		}
	}
	if f.Sound() {
		m.markBridges()
	}
	return m, mapTables{t, neutrals}
}

func failNeutralAt(n *tomlfile.Table, x, y int32) {
	n.Fail("at", "[%d, %d] is not open ground on this map", x, y)
}

func (m *Map) rowLine(y int32) int { return m.firstRowLine + int(y) }

func (m *Map) readTerrain(f *tomlfile.File, t *tomlfile.Table) {
	text, ok := t.String("terrain")
	if !ok {
		return
	}
	rows := strings.Split(strings.TrimSpace(text), "\n")
	width := utf8.RuneCountInString(strings.TrimSpace(rows[0]))
	m.firstRowLine = firstRowLine(f.Text, t.Line("terrain"))
	if width == 0 || width > MaxMapSide || len(rows) > MaxMapSide {
		t.Fail("terrain", "is %d by %d cells; each side must be from 1 to %d", width, len(rows), MaxMapSide)
		return
	}
	m.Size = fixed.Cell{X: int32(width), Y: int32(len(rows))}
	m.Terrain = make([]Terrain, width*len(rows))
	var starts [maxStarts][]fixed.Cell
	for y, row := range rows {
		line, marks := m.rowLine(int32(y)), []rune(strings.TrimSpace(row))
		if len(marks) != width {
			t.FailAt(line, "terrain", "this row has %d cells, and the first has %d", len(marks), width)
			continue
		}
		for x, mark := range marks {
			c := fixed.Cell{X: int32(x), Y: int32(y)}
			if terrain, ok := terrainMarked(mark); ok {
				m.Terrain[m.Index(c)] = terrain
			} else if mark >= '1' && mark < '1'+maxStarts {
				starts[mark-'1'] = append(starts[mark-'1'], c)
			} else {
				t.FailAt(line, "terrain", "%q at [%d, %d] is none of . = ~ # T o * and 1 to %d", mark, x, y, maxStarts)
				break
			}
		}
	}
	if f.Sound() {
		m.takeStarts(t, starts[:])
	}
}

// firstRowLine returns the line of the first row of a terrain whose key stands on keyLine.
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
			t.FailAt(m.rowLine(cells[1].Y), "terrain", "start %d is marked twice", i+1)
			return
		case len(m.Starts) < i:
			t.FailAt(m.rowLine(cells[0].Y), "terrain", "there is a start %d, but no start %d", i+1, len(m.Starts)+1)
			return
		default:
			m.Starts = append(m.Starts, cells[0])
		}
	}
}

func (m *Map) markBridges() {
	for c := range m.Bounds().Cells {
		if m.At(c) == Road && (m.spansWater(c, fixed.Cell{X: 1}) || m.spansWater(c, fixed.Cell{Y: 1})) {
			m.Terrain[m.Index(c)] = Bridge
		}
	}
}

// spansWater reports whether the road at c has water on both sides, along one
// axis. The map's edge may stand for one side.
func (m *Map) spansWater(c, step fixed.Cell) bool {
	width, wet := 1, false
	for _, d := range [...]fixed.Cell{step, {X: -step.X, Y: -step.Y}} {
		end := c.Add(d)
		for ; width <= maxBridgeWidth && (m.At(end) == Road || m.At(end) == Bridge); end = end.Add(d) {
			width++
		}
		if m.At(end) != Water && m.Bounds().Has(end) {
			return false
		}
		wet = wet || m.At(end) == Water
	}
	return wet && width <= maxBridgeWidth
}

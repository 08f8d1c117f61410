package rules

import (
	"strings"

	"ironstep/sim/fixed"
	"ironstep/sim/internal/tomlfile"
)

const (
	mapFormat   = 1
	maxStarts   = 8
	maxNeutrals = 256

	maxAuthor      = 80 // characters
	maxDescription = 500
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
	f, err := open(data, mapFormat, maxMapParts)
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
	m := &Map{Name: t.Name("name", "Untitled"), Author: t.Prose("author", maxAuthor), Description: t.Prose("description", maxDescription)}
	if themes := themeNames; t.Has("theme") {
		m.Theme = Theme(max(t.Choice("theme", themes[:]), 0))
	}
	switch sized, drawn := t.Has("size"), t.Has("terrain"); {
	case sized == drawn:
		t.Fail("", "needs either terrain or size, and not both")
		t.Has("heights") // not an unknown key as well
	case sized:
		m.Size.X, m.Size.Y = t.Pair("size", 1, MaxMapSide)
		m.Terrain = make([]Terrain, m.Size.X*m.Size.Y)
		m.readHeights(f, t)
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
	n.FailAtCell(n.Line("at"), x, y, "at", "[%d, %d] is not open ground on this map", x, y)
}

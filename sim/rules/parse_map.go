package rules

import (
	"strings"

	"ironstep/sim/fixed"
	"ironstep/sim/internal/tomlfile"
)

const (
	mapFormat = 1
	untitled  = "Untitled"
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

// ReadStoredMap is ReadMap without the lint, for a file that a match carries.
func ReadStoredMap(f *tomlfile.File) *Map {
	m, _ := readMap(f)
	return m
}

// mapTables is where in its file a map was read from.
type mapTables struct {
	top      *tomlfile.Table
	neutrals []*tomlfile.Table
}

func readMap(f *tomlfile.File) (*Map, mapTables) {
	d, tables := readDraft(f)
	if f.Sound() {
		d.takeSpans()
		for row := range d.Size.Y {
			d.markBridges(row)
		}
		for _, p := range d.spanFaults {
			failInTerrain(tables.top, p)
		}
	}
	m := d.Map
	return &m, tables
}

// readDraft reads as much as it can, whatever mistakes it finds. Without terrain that is nothing.
func readDraft(f *tomlfile.File) (*Draft, mapTables) {
	t := f.Sub("map")
	d := &Draft{Map: Map{Name: t.Name("name", untitled), Author: t.Prose("author", MaxAuthor), Description: t.Prose("description", MaxDescription)}}
	if themes := themeNames; t.Has("theme") {
		d.Theme = Theme(max(t.Choice("theme", themes[:]), 0))
	}
	switch sized, drawn := t.Has("size"), t.Has("terrain"); {
	case sized == drawn:
		t.Fail("", "needs either terrain or size, and not both")
		t.Has("heights") // not an unknown key as well
	case sized:
		var size fixed.Cell
		size.X, size.Y = t.Pair("size", 1, MaxMapSide)
		d.allocate(size)
		d.readHeights(f, t)
	default:
		d.readTerrain(f, t)
	}
	neutrals := t.List("neutral", MaxNeutrals)
	for _, n := range neutrals {
		kind, at := d.readPlaced(n)
		d.Neutrals, d.neutralLines = append(d.Neutrals, Neutral{Kind: kind, At: at}), append(d.neutralLines, n.Line(""))
	}
	for _, u := range t.List("unit", MaxMapUnits) {
		kind, at := d.readPlaced(u)
		start := int(u.Int("start", 1, MaxStarts)) - 1
		d.Units, d.unitLines = append(d.Units, Unit{Kind: kind, At: at, Start: start}), append(d.unitLines, u.Line(""))
	}
	return d, mapTables{t, neutrals}
}

func (d *Draft) allocate(size fixed.Cell) {
	d.Size, d.Terrain, d.spanned = size, make([]Terrain, size.X*size.Y), make([]bool, size.X*size.Y)
}

// readPlaced reads the kind and the cell of a neutral building or a unit.
func (m *Map) readPlaced(t *tomlfile.Table) (kind string, at fixed.Cell) {
	kind, ok := t.String("kind")
	if kind = strings.ToLower(strings.TrimSpace(kind)); ok {
		checkID(t, "kind", kind)
	}
	if at.X, at.Y = t.Pair("at", 0, MaxMapSide-1); m.Terrain != nil && !m.Bounds().Has(at) {
		failNotOpen(t, at)
	}
	return kind, at
}

func failNotOpen(t *tomlfile.Table, c fixed.Cell) {
	t.FailAtCell(t.Line("at"), c.X, c.Y, "at", "%s is not open ground on this map", cellText(c))
}

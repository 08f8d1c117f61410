package rules

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"ironstep/sim/fixed"
	"ironstep/sim/internal/tomlfile"
)

// Draft is a map that is being drawn, and need not be fit to play on. Unlike any other Map, its own
// changes, so no world may be given it: parse its Text instead. Its Levels are never nil, its Source
// is empty, and its Bridges are those that are sound. Its cells change only by Paint.
type Draft struct {
	Map

	spanned    []bool // the cells that are marked as a bridge that can fall
	spanFaults Problems
	spansStale bool
	settled    [MaxMapSide]bool // the rows in which no road can have become a bridge, or ceased to be one
}

// Tile is all that a map file says of one cell, but for a start.
type Tile struct {
	Terrain Terrain // never Bridge, which is what a Road between waters becomes
	Level   Level   // Low for Water and a Ramp
	Span    bool    // only for Water: a bridge that can fall lies over it
}

// NewDraft returns open, low ground.
func NewDraft(size fixed.Cell) *Draft {
	cells := size.X * size.Y
	return &Draft{
		Map:     Map{Name: untitled, Size: size, Terrain: make([]Terrain, cells), Levels: make([]Level, cells)},
		spanned: make([]bool, cells),
	}
}

// ParseDraft reads what it can of a map file. It returns the mistakes that made it leave something
// out or guess, and fails only if the file has no terrain that it can read. Its error is a Problems.
func ParseDraft(data []byte) (d *Draft, mended Problems, err error) {
	f, err := open(data, mapFormat, maxMapParts)
	if err != nil {
		return nil, nil, err
	}
	d = ReadDraft(f)
	if err = f.Finish(); d == nil {
		return nil, nil, err
	}
	errors.As(err, &mended)
	return d, mended, nil
}

// ReadDraft is ParseDraft for the [map] table of another file. It returns nil if that has no terrain that it can read.
func ReadDraft(f *tomlfile.File) *Draft {
	d, _ := readDraft(f)
	if len(d.Terrain) == 0 {
		return nil
	}
	if d.Levels == nil {
		d.Levels = make([]Level, len(d.Terrain))
	}
	d.Neutrals = slices.DeleteFunc(d.Neutrals, func(n Neutral) bool { return !isID(n.Kind) || !d.Bounds().Has(n.At) })
	d.Units = slices.DeleteFunc(d.Units, func(u Unit) bool { return !isID(u.Kind) || !d.Bounds().Has(u.At) })
	d.firstRowLine, d.neutralLines, d.unitLines, d.spansStale = 0, nil, nil, true
	d.fitWords()
	d.Settle()
	return d
}

// Tile returns a cell, which must lie on the map.
func (d *Draft) Tile(c fixed.Cell) Tile {
	i := d.Index(c)
	t := Tile{Terrain: d.Terrain[i], Level: d.Levels[i], Span: d.spanned[i]}
	if t.Terrain == Bridge {
		t.Terrain = Road
	}
	return t
}

// Paint sets a cell, which must lie on the map. Call Settle before the map is next read as a whole.
func (d *Draft) Paint(c fixed.Cell, t Tile) {
	i := d.Index(c)
	d.spansStale = d.spansStale || t.Span || d.spanned[i] || slices.ContainsFunc(sides[:], func(side fixed.Cell) bool { return d.isSpanned(c.Add(side)) })
	d.Terrain[i], d.Levels[i], d.spanned[i] = t.Terrain, t.Level, t.Span
	for row := max(c.Y-MaxBridgeWidth-1, 0); row <= min(c.Y+MaxBridgeWidth+1, d.Size.Y-1); row++ {
		d.settled[row] = false
	}
}

func (d *Draft) isSpanned(c fixed.Cell) bool { return d.Bounds().Has(c) && d.spanned[d.Index(c)] }

// Settle works out the bridges of both sorts from the cells.
func (d *Draft) Settle() {
	if d.spansStale {
		d.takeSpans()
	}
	for row := range d.Size.Y {
		if !d.settled[row] {
			d.markBridges(row)
			d.settled[row] = true
		}
	}
}

// LooseSpans returns the cells that are marked as a bridge that can fall, and make none that is sound.
func (d *Draft) LooseSpans() (cells []fixed.Cell) {
	if d.spanFaults == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Collect(markedCells(&d.Map, d.spanned)), func(c fixed.Cell) bool { return d.BridgeAt(c) >= 0 })
}

// Text writes d as a map file, which ParseDraft reads back with no mistake.
func (d *Draft) Text() string {
	m := d.Map
	m.fitWords()
	return m.text(d.spanned)
}

// fitWords makes the name, the author and the description such as a file may hold.
func (m *Map) fitWords() {
	prose := func(text string, limit int) string {
		return tomlfile.Fit(strings.Join(strings.Fields(text), " "), limit)
	}
	m.Name = cmp.Or(tomlfile.Fit(m.Name, MaxMapName), untitled)
	m.Author, m.Description = prose(m.Author, MaxAuthor), prose(m.Description, MaxDescription)
}

// Lint returns all that keeps a match from being played on d under r, or nil.
func (d *Draft) Lint(r *Rules) Problems {
	problems := slices.Clone(d.spanFaults)
	if p, found := d.startsApart(); found {
		problems = append(problems, p)
	}
	return append(problems, d.check(r, len(problems) == 0)...)
}

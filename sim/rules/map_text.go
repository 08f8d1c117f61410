package rules

import (
	"fmt"
	"slices"
	"strings"

	"ironstep/sim/fixed"
)

// Text writes m as a map file.
func (m *Map) Text() string {
	spanned := make([]bool, len(m.Terrain))
	for _, bridge := range m.Bridges {
		for c := range bridge.Cells.Cells {
			spanned[m.Index(c)] = m.At(c) == Water
		}
	}
	return m.text(spanned)
}

// text is Text, given the cells of the bridges that can fall.
func (m *Map) text(spanned []bool) string {
	var b strings.Builder
	fmt.Fprintf(&b, "format = %d\n\n[map]\nname = %s\n", mapFormat, quoted(m.Name))
	if m.Author != "" {
		fmt.Fprintf(&b, "author = %s\n", quoted(m.Author))
	}
	if m.Description != "" {
		fmt.Fprintf(&b, "description = %s\n", quoted(m.Description))
	}
	fmt.Fprintf(&b, "theme = %q\n", m.Theme)
	terrain, heights, raised := m.marks(spanned)
	m.writeGrid(&b, "terrain", terrain)
	if raised {
		m.writeGrid(&b, "heights", heights)
	}
	for _, n := range m.Neutrals {
		fmt.Fprintf(&b, "\n[[map.neutral]]\nkind = %q\nat = %s\n", n.Kind, cellText(n.At))
	}
	for _, u := range m.Units {
		fmt.Fprintf(&b, "\n[[map.unit]]\nkind = %q\nat = %s\nstart = %d\n", u.Kind, cellText(u.At), u.Start+1)
	}
	return b.String()
}

func quoted(text string) string {
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(text) + `"`
}

func cellText(c fixed.Cell) string { return fmt.Sprintf("[%d, %d]", c.X, c.Y) }

func (m *Map) writeGrid(b *strings.Builder, key string, marks []byte) {
	b.WriteString(key + " = \"\"\"\n")
	for row := range slices.Chunk(marks, int(m.Size.X)) {
		b.Write(row)
		b.WriteByte('\n')
	}
	b.WriteString("\"\"\"\n")
}

// marks returns both grids, and whether the heights say anything that the terrain does not.
func (m *Map) marks(spanned []bool) (terrain, heights []byte, raised bool) {
	terrain, heights = make([]byte, len(m.Terrain)), slices.Repeat([]byte{lowMark}, len(m.Terrain))
	for i, t := range m.Terrain {
		if terrain[i] = t.traits().mark; spanned[i] {
			terrain[i] = spanMark
		}
	}
	for i, start := range m.Starts {
		terrain[m.Index(start)] = '1' + byte(i)
	}
	for i, level := range m.Levels {
		switch {
		case level == Low:
		case terrain[i] == lowMark:
			terrain[i], heights[i] = highMark, highMark
		default:
			heights[i], raised = highMark, true
		}
	}
	return terrain, heights, raised
}

package rules

import (
	"fmt"
	"slices"
	"strings"

	"ironstep/sim/fixed"
)

// Text writes m as a map file.
func (m *Map) Text() string {
	var b strings.Builder
	fmt.Fprintf(&b, "format = %d\n\n[map]\nname = %s\n", mapFormat, quoted(m.Name))
	if m.Author != "" {
		fmt.Fprintf(&b, "author = %s\n", quoted(m.Author))
	}
	if m.Description != "" {
		fmt.Fprintf(&b, "description = %s\n", quoted(m.Description))
	}
	fmt.Fprintf(&b, "theme = %q\n", m.Theme)
	m.writeGrid(&b, "terrain", m.terrainMark)
	for c := range m.Bounds().Cells {
		if m.Level(c) == High && m.terrainMark(c) != highMark {
			m.writeGrid(&b, "heights", func(c fixed.Cell) byte { return [...]byte{Low: lowMark, High: highMark}[m.Level(c)] })
			break
		}
	}
	for _, n := range m.Neutrals {
		fmt.Fprintf(&b, "\n[[map.neutral]]\nkind = %q\nat = %s\n", n.Kind, cellText(n.At))
	}
	return b.String()
}

func quoted(text string) string {
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(text) + `"`
}

func cellText(c fixed.Cell) string { return fmt.Sprintf("[%d, %d]", c.X, c.Y) }

func (m *Map) writeGrid(b *strings.Builder, key string, mark func(fixed.Cell) byte) {
	b.WriteString(key + " = \"\"\"\n")
	for c := range m.Bounds().Cells {
		b.WriteByte(mark(c))
		if c.X == m.Size.X-1 {
			b.WriteByte('\n')
		}
	}
	b.WriteString("\"\"\"\n")
}

func (m *Map) terrainMark(c fixed.Cell) byte {
	switch start := slices.Index(m.Starts, c); {
	case start >= 0:
		return '1' + byte(start)
	case m.At(c) == Water && m.BridgeAt(c) >= 0:
		return spanMark
	case m.At(c) == Ground && m.Level(c) == High:
		return highMark
	default:
		return m.At(c).traits().mark
	}
}

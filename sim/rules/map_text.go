package rules

import (
	"fmt"
	"slices"
	"strings"
)

// Text writes m as a map file.
func (m *Map) Text() string {
	var b strings.Builder
	name := strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(m.Name)
	fmt.Fprintf(&b, "format = %d\n\n[map]\nname = \"%s\"\ntheme = %q\nterrain = \"\"\"\n", mapFormat, name, m.Theme)
	for c := range m.Bounds().Cells {
		if start := slices.Index(m.Starts, c); start >= 0 {
			b.WriteByte('1' + byte(start))
		} else {
			b.WriteByte(m.At(c).traits().mark)
		}
		if c.X == m.Size.X-1 {
			b.WriteByte('\n')
		}
	}
	b.WriteString("\"\"\"\n")
	for _, n := range m.Neutrals {
		fmt.Fprintf(&b, "\n[[map.neutral]]\nkind = %q\nat = [%d, %d]\n", n.Kind, n.At.X, n.At.Y)
	}
	return b.String()
}

package counters

import (
	"fmt"
	"strings"
)

// String lays the table out for a terminal.
func (t *Table) String() string {
	var b strings.Builder
	fmt.Fprintf(&b, "Each side has %d credits. A figure is the percentage of its health that the row's army has left,\n"+
		"less that of the column's. The columns are numbered like the rows.\n", t.Budget)
	t.write(&b, "On open ground", t.Margins)
	t.write(&b, "In a choke", t.Choke)
	t.write(&b, "With kiting", t.Kiting)
	return b.String()
}

func (t *Table) write(b *strings.Builder, heading string, m Matrix) {
	width := 0
	for _, id := range t.Kinds {
		width = max(width, len(id))
	}
	fmt.Fprintf(b, "\n%s\n%*s", heading, len("123 ")+width, "")
	for i := range t.Kinds {
		fmt.Fprintf(b, "%5d", i+1)
	}
	for i, row := range m {
		fmt.Fprintf(b, "\n%3d %-*s", i+1, width, t.Kinds[i])
		for j, margin := range row {
			if i == j {
				fmt.Fprintf(b, "%5s", ".")
			} else {
				fmt.Fprintf(b, "%5.0f", 100*margin)
			}
		}
	}
	b.WriteString("\n")
}

package survey

import (
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// Field is a patch of ore that one dock can serve.
type Field struct {
	Heart fixed.Cell // the ore cell nearest to its middle
	Cells []int32    // indexes into the list that Fields was given
}

// fieldSpan is how far, in cells, a field reaches from its first cell.
const fieldSpan = 18

// Fields groups a map's ore cells into patches. Cells with at most one cell
// between them belong together, but a very large patch is cut into several.
func Fields(m *rules.Map, ore []fixed.Cell) []Field {
	unclaimed := make([]int32, len(m.Terrain)) // 1 more than an index into ore
	for i, c := range ore {
		unclaimed[m.Index(c)] = int32(i) + 1
	}
	var fields []Field
	for i, first := range ore {
		if unclaimed[m.Index(first)] == 0 {
			continue
		}
		unclaimed[m.Index(first)] = 0
		cells := []int32{int32(i)}
		for head := 0; head < len(cells); head++ {
			c := ore[cells[head]]
			for n := range (fixed.Rect{Min: c, Max: c.Add(fixed.Cell{X: 1, Y: 1})}).Grow(2).Cells {
				if m.At(n).IsOre() && unclaimed[m.Index(n)] != 0 && n.DistSq(first) <= fieldSpan*fieldSpan {
					cells = append(cells, unclaimed[m.Index(n)]-1)
					unclaimed[m.Index(n)] = 0
				}
			}
		}
		fields = append(fields, Field{Heart: heart(ore, cells), Cells: cells})
	}
	return fields
}

func heart(ore []fixed.Cell, cells []int32) fixed.Cell {
	var sum fixed.Cell
	for _, i := range cells {
		sum = sum.Add(ore[i])
	}
	n := int32(len(cells))
	middle := fixed.Vec{X: fixed.Ratio(sum.X, n), Y: fixed.Ratio(sum.Y, n)}
	best := ore[cells[0]]
	for _, i := range cells {
		if ore[i].Corner().DistSq(middle) < best.Corner().DistSq(middle) {
			best = ore[i]
		}
	}
	return best
}

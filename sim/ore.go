package sim

import (
	"cmp"
	"slices"

	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// OreCell is one cell on which ore grows.
type OreCell struct {
	Cell   fixed.Cell `core:"1"`
	Amount int32      `core:"2"`

	digger ID `temp:"3"` // the harvester that last claimed it
}

func oreCells(m *rules.Map) (cells []fixed.Cell) {
	for c := range m.Bounds().Cells {
		if m.At(c).IsOre() {
			cells = append(cells, c)
		}
	}
	return cells
}

func (w *World) sowOre() {
	for _, c := range oreCells(w.terrain) {
		w.ore = append(w.ore, OreCell{Cell: c, Amount: w.rules.Economy.OrePerCell})
	}
}

// findOreFields groups the ore cells that touch, corners included.
func findOreFields(m *rules.Map) (fields [][]int32) {
	cells := oreCells(m)
	seen := make([]bool, len(cells))
	for first := range cells {
		if seen[first] {
			continue
		}
		seen[first] = true
		field := []int32{int32(first)}
		var sum fixed.Cell
		for next := 0; next < len(field); next++ {
			c := cells[field[next]]
			sum = sum.Add(c)
			for d := range (fixed.Rect{Min: c, Max: c.Add(fixed.Cell{X: 1, Y: 1})}).Grow(1).Cells {
				if !m.At(d).IsOre() {
					continue
				}
				if i, _ := slices.BinarySearchFunc(cells, m.Index(d), func(c fixed.Cell, i int32) int { return cmp.Compare(m.Index(c), i) }); !seen[i] {
					seen[i] = true
					field = append(field, int32(i))
				}
			}
		}
		centre := fixed.Vec{X: fixed.Ratio(sum.X, int32(len(field))), Y: fixed.Ratio(sum.Y, int32(len(field)))}
		slices.SortFunc(field, func(a, b int32) int {
			return cmp.Or(cmp.Compare(cells[a].Corner().DistSq(centre), cells[b].Corner().DistSq(centre)), cmp.Compare(a, b))
		})
		fields = append(fields, field)
	}
	return fields
}

// regrowOre adds to the most central cell of each field that is not full.
func (w *World) regrowOre() {
	economy := &w.rules.Economy
	if economy.RegrowTicks == 0 || w.Tick()%economy.RegrowTicks != 0 {
		return
	}
	for _, field := range w.oreFields {
		for _, i := range field {
			if o := &w.ore[i]; o.Amount < economy.OrePerCell {
				o.Amount = min(o.Amount+economy.RegrowOre, economy.OrePerCell)
				break
			}
		}
	}
}

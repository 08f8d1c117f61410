package muster

import (
	"cmp"
	"slices"

	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

const (
	// An army stands in blocks with a lane between them, one unit to a cell.
	blockPitch = 11
	// breadthPercent is how wide it stands for its depth, where it can.
	breadthPercent = 240
	// noMansLand is how many steps nearer to its own start than to any other each of its cells lies.
	noMansLand = 20
)

// Field is where a grand battle is fought.
type Field struct {
	Rules  *rules.Rules
	Map    *rules.Map
	Starts []fixed.Cell // one for each seat
	Units  int32        // the most in all
}

// Unit is one of an army, in its place.
type Unit struct {
	Kind *rules.Kind
	At   fixed.Cell
}

// Company returns how many units each company has: its share of all, or what the most cramped start has room for.
func (f Field) Company() int { return f.company(f.camps()) }

func (f Field) company(camps [][]fixed.Cell) int {
	size := int(f.Units) / Companies / max(len(camps), 1)
	for _, cells := range camps {
		size = min(size, len(cells)/Companies)
	}
	return max(size, 1)
}

// Deploy returns each seat's units, given the kind of each of its companies. Those with the shortest range stand in front.
func (f Field) Deploy(companies [][]*rules.Kind) (armies [][]Unit) {
	camps := f.camps()
	size := f.company(camps)
	for seat, cells := range camps {
		kinds := slices.SortedStableFunc(slices.Values(companies[seat]), func(a, b *rules.Kind) int { return cmp.Compare(a.Weapons[0].Range, b.Weapons[0].Range) })
		cells = cells[:min(len(cells), len(kinds)*size)]
		bearingOf(f.Map, f.Starts[seat]).sort(cells, func(ahead, _ int32) int32 { return -ahead })
		army := make([]Unit, len(cells))
		for i, c := range cells {
			army[i] = Unit{kinds[i/size], c}
		}
		armies = append(armies, army)
	}
	return armies
}

// camps returns the cells on which each seat's units may stand, the best first.
func (f Field) camps() (camps [][]fixed.Cell) {
	open := f.openCells()
	var steps [][]int32
	for _, start := range f.Starts {
		steps = append(steps, stepsFrom(f.Map, open, start))
	}
	for i, start := range f.Starts {
		var cells []fixed.Cell
		b := bearingOf(f.Map, start)
		for c := range f.Map.Bounds().Cells {
			at, own := f.Map.Index(c), (c.X-b.start.X)%blockPitch != 0 && (c.Y-b.start.Y)%blockPitch != 0
			for j, other := range steps {
				own = own && steps[i][at] > 0 && (j == i || other[at] == 0 || other[at] >= steps[i][at]+noMansLand)
			}
			if own {
				cells = append(cells, c)
			}
		}
		b.sort(cells, func(ahead, aside int32) int32 { return max(max(ahead, -ahead)*breadthPercent, aside*100) })
		camps = append(camps, cells)
	}
	return camps
}

// openCells tells, by Map.Index, where a unit can stand for good.
func (f Field) openCells() []bool {
	open := make([]bool, len(f.Map.Terrain))
	for i, t := range f.Map.Terrain {
		open[i] = t.Passable()
	}
	for _, n := range f.Map.Neutrals {
		if k := f.Rules.Kind(n.Kind); k != nil {
			for c := range k.FootprintAt(n.At).Cells {
				open[f.Map.Index(f.Map.Bounds().Nearest(c))] = false
			}
		}
	}
	return open
}

// stepsFrom returns one more than the steps from a start to each cell, or 0 where there is no way.
func stepsFrom(m *rules.Map, open []bool, start fixed.Cell) []int32 {
	steps := make([]int32, len(open))
	steps[m.Index(start)] = 1
	for todo := []fixed.Cell{start}; len(todo) > 0; todo = todo[1:] {
		for _, side := range [...]fixed.Cell{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}} {
			if c := todo[0].Add(side); m.Bounds().Has(c) && open[m.Index(c)] && steps[m.Index(c)] == 0 && m.Joins(todo[0], c) {
				steps[m.Index(c)] = steps[m.Index(todo[0])] + 1
				todo = append(todo, c)
			}
		}
	}
	return steps
}

// bearing is a start, and the axis along which its army faces the middle of the map.
type bearing struct{ start, ahead fixed.Cell }

func bearingOf(m *rules.Map, start fixed.Cell) bearing {
	b := bearing{start: start}
	x, y := m.Size.X-1-2*b.start.X, m.Size.Y-1-2*b.start.Y
	if b.ahead = (fixed.Cell{X: int32(cmp.Or(cmp.Compare(x, 0), 1))}); y*y > x*x {
		b.ahead = fixed.Cell{Y: int32(cmp.Compare(y, 0))}
	}
	return b
}

// sort orders cells by a rising rank of their blocks, which it is given as half blocks ahead of the start and to either
// side. Of equal blocks the inner come first, and within one its front.
func (b bearing) sort(cells []fixed.Cell, rank func(ahead, aside int32) int32) {
	type ranked struct {
		rank, aside, ahead, right int32
		cell                      fixed.Cell
	}
	block := func(offset int32) int32 { return offset/blockPitch*2 + int32(cmp.Compare(offset, 0)) }
	list := make([]ranked, len(cells))
	for i, c := range cells {
		x, y := c.X-b.start.X, c.Y-b.start.Y
		ahead, right := x*b.ahead.X+y*b.ahead.Y, y*b.ahead.X-x*b.ahead.Y
		aside := block(max(right, -right))
		list[i] = ranked{rank(block(ahead), aside), aside, ahead, right, c}
	}
	slices.SortFunc(list, func(p, q ranked) int {
		return int(cmp.Or(p.rank-q.rank, p.aside-q.aside, q.ahead-p.ahead, p.right-q.right))
	})
	for i := range list {
		cells[i] = list[i].cell
	}
}

package mapgen

import (
	"slices"

	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// canvas is a square map being drawn. Whatever is painted on it is painted on
// all its images, so it is symmetric at every moment.
type canvas struct {
	rules.Map
	style  Style
	margin int32 // cells that sites keep from the map's edge
	rand   fixed.Rand
	group  []isometry
	sites  []site // one of each set of images; the first is the base
}

// isometry is one of the eight ways to lay a square on itself.
type isometry uint8

const (
	flipX isometry = 1 << iota
	flipY
	transpose
)

func newCanvas(side int32, starts int, seed uint64) *canvas {
	c := &canvas{rand: fixed.NewRand(seed)}
	c.Size, c.Terrain = fixed.Cell{X: side, Y: side}, make([]rules.Terrain, side*side)
	// The starts are numbered in this order, so the first two lie opposite each other.
	const half = flipX | flipY
	c.group = []isometry{0, half, flipX, flipY, transpose, transpose | half, transpose | flipX, transpose | flipY}[:starts]
	return c
}

func (c *canvas) image(g isometry, p fixed.Cell) fixed.Cell {
	if g&transpose != 0 {
		p.X, p.Y = p.Y, p.X
	}
	if g&flipX != 0 {
		p.X = c.Size.X - 1 - p.X
	}
	if g&flipY != 0 {
		p.Y = c.Size.Y - 1 - p.Y
	}
	return p
}

func (c *canvas) images(p fixed.Cell) []fixed.Cell {
	cells := make([]fixed.Cell, len(c.group))
	for i, g := range c.group {
		cells[i] = c.image(g, p)
	}
	return cells
}

// imageOf returns the cells that the images of r's cells fill.
func (c *canvas) imageOf(g isometry, r fixed.Rect) fixed.Rect {
	return spanning(c.image(g, r.Min), c.image(g, r.Max.Add(fixed.Cell{X: -1, Y: -1})))
}

// spanning returns the least rectangle that holds two cells.
func spanning(a, b fixed.Cell) fixed.Rect {
	return fixed.Rect{Min: fixed.Cell{X: min(a.X, b.X), Y: min(a.Y, b.Y)}, Max: fixed.Cell{X: max(a.X, b.X) + 1, Y: max(a.Y, b.Y) + 1}}
}

// first reports whether p comes before all its images, in reading order.
func (c *canvas) first(p fixed.Cell) bool {
	return !slices.ContainsFunc(c.group, func(g isometry) bool { return c.Index(c.image(g, p)) < c.Index(p) })
}

// inset returns how many cells lie between p and the map's edge.
func (c *canvas) inset(p fixed.Cell) int32 { return min(p.X, p.Y, c.Size.X-1-p.X, c.Size.Y-1-p.Y) }

// flood marks as seen, and returns, the unseen cells that steps lead to from a cell.
func (c *canvas) flood(seen []bool, from fixed.Cell, step func(from, to fixed.Cell) bool) []fixed.Cell {
	if seen[c.Index(from)] {
		return nil
	}
	cells := []fixed.Cell{from}
	seen[c.Index(from)] = true
	for i := 0; i < len(cells); i++ {
		for _, d := range sides {
			if p := cells[i].Add(d); c.Bounds().Has(p) && !seen[c.Index(p)] && step(cells[i], p) {
				seen[c.Index(p)] = true
				cells = append(cells, p)
			}
		}
	}
	return cells
}

func (c *canvas) paint(p fixed.Cell, t rules.Terrain) {
	if !c.Bounds().Has(p) {
		return
	}
	for _, g := range c.group {
		c.Terrain[c.Index(c.image(g, p))] = t
	}
}

func (c *canvas) middle() fixed.Vec { return c.Bounds().Centre() }

// between returns a number from lo to hi.
func (c *canvas) between(lo, hi int32) int32 { return lo + c.rand.Below(hi-lo+1) }

// square returns the cells at most r columns and rows from p.
func square(p fixed.Cell, r int32) fixed.Rect {
	return fixed.Rect{Min: p, Max: p.Add(fixed.Cell{X: 1, Y: 1})}.Grow(r)
}

func distance(a, b fixed.Cell) int32 { return int32(fixed.Sqrt(int64(a.DistSq(b)))) }

// levels is the range of a noise field.
const levels = 1000

// noise returns a smooth symmetric field, with features about wavelength cells
// across. Its values are spread evenly from 0 to levels, so a threshold sets an area.
func (c *canvas) noise(wavelength int32) []int32 {
	raw := make([]int32, len(c.Terrain))
	for weight := int32(9); weight > 0; weight, wavelength = weight/3, max(wavelength*4/9, 2) {
		c.addOctave(raw, wavelength, weight)
	}
	field := make([]int32, len(raw))
	for p := range c.Bounds().Cells {
		for _, g := range c.group {
			field[c.Index(p)] += raw[c.Index(c.image(g, p))]
		}
	}
	below := make([]int32, slices.Max(field)+2)
	for _, v := range field {
		below[v+1]++
	}
	for v := 1; v < len(below); v++ {
		below[v] += below[v-1]
	}
	for i, v := range field {
		field[i] = below[v] * levels / int32(len(field))
	}
	return field
}

// addOctave adds value noise on a lattice that is turned, so that its features ignore the grid.
func (c *canvas) addOctave(field []int32, wavelength, weight int32) {
	across := fixed.Angle(c.rand.Below(int32(fixed.Turn))).Vec(fixed.Ratio(1, wavelength))
	n := 3*c.Size.X/wavelength + 4
	lattice := make([]fixed.Num, n*n)
	for i := range lattice {
		lattice[i] = fixed.Num(c.rand.Below(256))
	}
	for p := range c.Bounds().Cells {
		x := fixed.Num(p.X)*across.X - fixed.Num(p.Y)*across.Y + fixed.Int(n/2)
		y := fixed.Num(p.X)*across.Y + fixed.Num(p.Y)*across.X + fixed.Int(n/2)
		i := y.Floor()*n + x.Floor()
		top, bottom := blend(lattice[i], lattice[i+1], x), blend(lattice[i+n], lattice[i+n+1], x)
		field[c.Index(p)] += int32(blend(top, bottom, y)) * weight
	}
}

// blend eases from a to b by the fraction of at.
func blend(a, b, at fixed.Num) fixed.Num {
	t := at & (fixed.One - 1)
	return a + (b - a).Mul(t.Mul(t).Mul(3*fixed.One-2*t))
}

package fog

import (
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// mask holds one bit for each cell of a map, a row at a time.
type mask []maskRow

type maskRow [rules.MaxMapSide / 64]uint64

// has reports whether the bit of c, which must lie on the map, is set.
func (m mask) has(c fixed.Cell) bool { return m[c.Y][c.X>>6]>>(c.X&63)&1 != 0 }

func (m mask) set(c fixed.Cell) { m[c.Y][c.X>>6] |= 1 << (c.X & 63) }

// cover sets the cells of r, which must lie on the map.
func (m mask) cover(r fixed.Rect) {
	var run maskRow
	for x := r.Min.X; x < r.Max.X; x++ {
		run[x>>6] |= 1 << (x & 63)
	}
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for i, word := range run {
			m[y][i] |= word
		}
	}
}

// touches reports whether any cell of r, which must lie on the map, is set.
func (m mask) touches(r fixed.Rect) bool {
	for c := range r.Cells {
		if m.has(c) {
			return true
		}
	}
	return false
}

// disc holds the cells within a radius, a row to a word. Bit 0 is the column that far left of the centre.
type disc []uint64

func newDisc(radius int) disc {
	d := make(disc, 2*radius+1)
	for y := range d {
		half := int(fixed.Sqrt(int64(radius*radius - (y-radius)*(y-radius))))
		d[y] = (1<<(2*half+1) - 1) << (radius - half)
	}
	return d
}

// stamp sets the cells of a disc. It is narrower than a word, so it lies in one column of words or two.
func (m mask) stamp(centre fixed.Cell, d disc) {
	left, top := int(centre.X)-len(d)/2, int(centre.Y)-len(d)/2
	rows := m[max(top, 0):min(top+len(d), len(m))]
	word, shift, runs := left>>6, uint(left&63), d[max(-top, 0):][:len(rows)]
	if word >= 0 {
		for y, run := range runs {
			rows[y][word] |= run << shift
		}
	}
	if word++; word < len(maskRow{}) && int(shift)+len(d) > 64 {
		for y, run := range runs {
			rows[y][word] |= run >> (64 - shift)
		}
	}
}

// addBoth sets every bit that is set in both a and b.
func (m mask) addBoth(a, b mask) {
	for y := range m {
		for i := range m[y] {
			m[y][i] |= a[y][i] & b[y][i]
		}
	}
}

// add sets every bit that is set in other.
func (m mask) add(other mask) {
	for y := range m {
		for i := range m[y] {
			m[y][i] |= other[y][i]
		}
	}
}

// fill sets every bit.
func (m mask) fill() {
	for y := range m {
		for i := range m[y] {
			m[y][i] = ^uint64(0)
		}
	}
}

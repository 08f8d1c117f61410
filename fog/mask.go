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
	for x := r.Min.X; x < r.Max.X; x = x&^63 + 64 {
		var set uint64
		for y := r.Min.Y; y < r.Max.Y; y++ {
			set |= m[y][x>>6]
		}
		if set>>(x&63)<<max(64-(r.Max.X-x), 0) != 0 {
			return true
		}
	}
	return false
}

// disc holds the cells within a radius, a row to a word. Bit 0 is the column that far left of the centre.
type disc []uint64

// discs has one for each sight.
var discs = func() (all [rules.MaxSight + 1]disc) {
	for sight := range all {
		all[sight] = newDisc(sight)
	}
	return all
}()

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
		row, p, q := &m[y], &a[y], &b[y]
		*row = maskRow{row[0] | p[0]&q[0], row[1] | p[1]&q[1], row[2] | p[2]&q[2], row[3] | p[3]&q[3]}
	}
}

// add sets every bit that is set in other.
func (m mask) add(other mask) {
	for y := range m {
		row, p := &m[y], &other[y]
		*row = maskRow{row[0] | p[0], row[1] | p[1], row[2] | p[2], row[3] | p[3]}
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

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

// touches reports whether any cell of r, which must lie on the map, is set.
func (m mask) touches(r fixed.Rect) bool {
	for c := range r.Cells {
		if m.has(c) {
			return true
		}
	}
	return false
}

// stamp sets the cells of a disc, given as the half width of each of its rows from the middle out.
func (m mask) stamp(centre fixed.Cell, disc []int32) {
	radius := int32(len(disc)) - 1
	for y := max(centre.Y-radius, 0); y <= min(centre.Y+radius, int32(len(m))-1); y++ {
		half := disc[max(y-centre.Y, centre.Y-y)]
		lo, hi := max(centre.X-half, 0), min(centre.X+half, rules.MaxMapSide-1)
		// A disc is narrower than a word, so each of its rows lies in one word or two.
		run := uint64(1)<<(hi-lo+1) - 1
		m[y][lo>>6] |= run << (lo & 63)
		if hi>>6 != lo>>6 {
			m[y][hi>>6] |= run >> (64 - lo&63)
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

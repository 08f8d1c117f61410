package sim

import (
	"math/bits"
	"slices"

	"ironstep/sim/fixed"
	"ironstep/sim/internal/path"
)

// This file has the cheap ways to find neighbours, for a tick that has spent its budget on the exact ones.

const (
	// A query looks at sampleSize bodies, and at no more than sampleShare of one team in one sector.
	sampleSize, sampleShare = 48, 16
	// A unit meets cellmates of the units in its own cell, and one in each cell that it reaches into.
	cellmates = 6

	teamCount = MaxSeats + 1 // with Neutral's
)

// crowds lists the bodies by sector and team, so that a sample passes over none that it does not want.
type crowds struct {
	fresh  bool
	bodies []uint16
	ends   []uint16 // where each sector's run of each team ends in bodies
}

func (c *crowds) sort(x *index) {
	run := func(b *body) int32 {
		return x.sectorOf(x.cellOf(b))*teamCount + int32(bits.TrailingZeros16(uint16(b.team)))
	}
	c.fresh, c.bodies, c.ends = true, zeroed(c.bodies, len(x.bodies)), zeroed(c.ends, len(x.sectors)*teamCount)
	for i := range x.bodies {
		c.ends[run(&x.bodies[i])]++
	}
	var start uint16
	for i, count := range c.ends {
		c.ends[i], start = start, start+count
	}
	for i := range x.bodies {
		end := &c.ends[run(&x.bodies[i])]
		c.bodies[*end] = uint16(i)
		*end++
	}
}

// of returns a team's bodies in a sector.
func (c *crowds) of(sector int32, team int) []uint16 {
	run := int(sector)*teamCount + team
	if run == 0 {
		return c.bodies[:c.ends[0]]
	}
	return c.bodies[c.ends[run-1]:c.ends[run]]
}

// zeroed returns n zeros, in the memory of s if it has room.
func zeroed[T any](s []T, n int) []T {
	s = slices.Grow(s[:0], n)[:n]
	clear(s)
	return s
}

// cellOf returns the cell in which a body was indexed.
func (x *index) cellOf(b *body) fixed.Cell {
	return fixed.Cell{X: b.cell % x.size.X, Y: b.cell / x.size.X}
}

// sample is scan for a few bodies, sector by sector outward from p. Each sample starts at another place
// in a crowd, so that fire is spread over it, and nothing stays hidden in it.
func (w *World) sample(p fixed.Vec, r fixed.Num, teams teamSet, yield func(*Entity) bool) {
	x := &w.index
	if !x.crowds.fresh {
		x.crowds.sort(x)
	}
	sectorAt := func(c fixed.Cell) fixed.Cell { return fixed.Cell{X: c.X >> sectorShift, Y: c.Y >> sectorShift} }
	lo, hi := x.box(p, r+indexSlack)
	lo, hi, centre := sectorAt(lo), sectorAt(hi), sectorAt(p.Cell())
	area, left := fixed.Rect{Min: lo, Max: hi.Add(fixed.Cell{X: 1, Y: 1})}, sampleSize
	for ring := range max(centre.X-lo.X, centre.Y-lo.Y, hi.X-centre.X, hi.Y-centre.Y) + 1 {
		for at := range path.Ring(centre, ring) {
			if !area.Has(at) {
				continue
			}
			sector := x.sectorOf(fixed.Cell{X: at.X << sectorShift, Y: at.Y << sectorShift})
			for present := x.sectors[sector].teams & teams; present != 0; present &= present - 1 {
				crowd := x.crowds.of(sector, bits.TrailingZeros16(uint16(present)))
				share := min(len(crowd), sampleShare, left)
				if left -= share; !w.sampleCrowd(crowd, share, p, r, yield) || left == 0 {
					return
				}
			}
		}
	}
}

// sampleCrowd looks at a share of a crowd, and reports whether yield wants more.
func (w *World) sampleCrowd(crowd []uint16, share int, p fixed.Vec, r fixed.Num, yield func(*Entity) bool) bool {
	w.spend(scanning, share)
	first := (w.spent[scanning] + int(w.Tick())) % len(crowd)
	for n := range share {
		if e := &w.entities[crowd[(first+n)%len(crowd)]]; e.HP > 0 && !w.kind(e).Bridge && w.near(p, e, r) && !yield(e) {
			return false
		}
	}
	return true
}

// collideFew has a body meet a few of its neighbours. Those in its own cell are the ones listed after it,
// so that each unit of a stack meets others, and the stack spreads.
func (w *World) collideFew(i int) {
	x := &w.index
	a := &x.bodies[i]
	meet := func(j uint16) {
		if b := &x.bodies[j-1]; b.role != absent && a.layer == b.layer && a.pos.DistSq(b.pos) < (a.radius+b.radius).Sq() {
			w.touch(i, int(j-1))
		}
	}
	for j, n := a.nextInCell, 0; j != 0 && n < cellmates; j, n = x.bodies[j-1].nextInCell, n+1 {
		meet(j)
	}
	lo, hi := x.box(a.pos, 2*a.radius)
	for y := lo.Y; y <= hi.Y; y++ {
		for cell := y*x.size.X + lo.X; cell <= y*x.size.X+hi.X; cell++ {
			if j := x.cells[cell]; j != 0 && cell != a.cell {
				meet(j)
			}
		}
	}
}

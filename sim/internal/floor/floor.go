// Package floor is the baseline for the simulation's speed: the least that any tick must do for a crowd in
// battle. Only benchmarks import it.
package floor

import (
	"math"
	"math/bits"
)

// Ticks is the length of the standard battle.
const Ticks = 200

// Crowd bins its units, has each look for a target in an 11×11 square every eighth tick, advances those with
// none, and pushes neighbours apart. It has no paths, orders, shots or hash. Positions are Q16.16.
type Crowd struct {
	dots  []dot
	first [floorSide * floorSide]int32 // the first dot in each cell, or -1
	next  []int32
	tick  int
}

type dot struct{ x, y, target, side int32 }

const (
	floorSide    = 256
	floorSpacing = 49152
	floorContact = 45000
	floorSpeed   = 7000
)

// New returns two blocks of dots that face each other 8 cells apart.
func New(n int) *Crowd {
	f := &Crowd{next: make([]int32, n)}
	rows := int32(newtonRoot(int64(n) * 144 / 100))
	for i := range int32(n) {
		side, column, row := i%2, i/2/rows, i/2%rows
		x := 124<<16 - column*floorSpacing
		if side == 1 {
			x = 132<<16 + column*floorSpacing
		}
		f.dots = append(f.dots, dot{x, 64<<16 + row*floorSpacing, -1, side})
	}
	return f
}

// Step takes one tick.
func (f *Crowd) Step() {
	for cell := range f.first {
		f.first[cell] = -1
	}
	for i, d := range f.dots {
		cell := &f.first[d.y>>16*floorSide+d.x>>16]
		f.next[i], *cell = *cell, int32(i)
	}
	for i := range f.dots {
		d := &f.dots[i]
		if (i+f.tick)%8 == 0 {
			d.target = f.nearestEnemy(d)
		}
		if d.target < 0 {
			toGoal := int64(1-2*d.side) * 50 << 16
			d.x += int32(toGoal * floorSpeed / newtonRoot(toGoal*toGoal+1_000_000))
		}
		f.pushApart(int32(i), d)
	}
	f.tick++
}

func (f *Crowd) nearestEnemy(d *dot) int32 {
	nearest, least := int32(-1), int64(math.MaxInt64)
	for y := d.y>>16 - 5; y <= d.y>>16+5; y++ {
		for x := d.x>>16 - 5; x <= d.x>>16+5; x++ {
			for j := f.first[y*floorSide+x]; j >= 0; j = f.next[j] {
				other := &f.dots[j]
				if dx, dy := int64(other.x-d.x), int64(other.y-d.y); other.side != d.side && dx*dx+dy*dy < least {
					nearest, least = j, dx*dx+dy*dy
				}
			}
		}
	}
	return nearest
}

func (f *Crowd) pushApart(i int32, d *dot) {
	column, row := d.x>>16, d.y>>16
	for y := row - 1; y <= row+1; y++ {
		for x := column - 1; x <= column+1; x++ {
			for j := f.first[y*floorSide+x]; j >= 0; j = f.next[j] {
				other := &f.dots[j]
				dx, dy := int64(other.x-d.x), int64(other.y-d.y)
				if squared := dx*dx + dy*dy; j > i && squared > 0 && squared < floorContact*floorContact {
					apart := newtonRoot(squared)
					half := (floorContact - apart) / 2
					px, py := int32(dx*half/apart), int32(dy*half/apart)
					d.x, d.y, other.x, other.y = d.x-px, d.y-py, other.x+px, other.y+py
				}
			}
		}
	}
}

func newtonRoot(n int64) int64 {
	root := int64(1) << ((bits.Len64(uint64(n)) + 1) / 2)
	for better := (root + n/root) / 2; better < root; better = (root + n/root) / 2 {
		root = better
	}
	return root
}

// Package fixed is the simulation's arithmetic: Q16.16 numbers, vectors, angles
// and the random generator. Every result is the same on every platform, and
// rounding is toward zero, so that mirrored inputs give mirrored results.
// It imports nothing of ours.
package fixed

import "math/bits"

// Num is a Q16.16 number. As a length, One is the width of a cell.
type Num int32

const (
	One  Num = 1 << 16
	Half Num = One / 2
)

// Int returns n, which must lie within ±32,767, as a Num.
func Int(n int32) Num { return Num(n) * One }

// Ratio returns a/b.
func Ratio(a, b int32) Num { return Num(int64(a) * int64(One) / int64(b)) }

// Floor returns the greatest integer that is not above n.
func (n Num) Floor() int32 { return int32(n >> 16) }

// Mul returns n×m.
func (n Num) Mul(m Num) Num { return Num(int64(n) * int64(m) / int64(One)) }

// Div returns n/m.
func (n Num) Div(m Num) Num { return Num(int64(n) * int64(One) / int64(m)) }

// Abs returns the magnitude of n.
func (n Num) Abs() Num { return max(n, -n) }

// Sq returns the exact square of n, for comparison with Vec.LenSq and Vec.DistSq.
func (n Num) Sq() int64 { return int64(n) * int64(n) }

// Sqrt returns the greatest integer whose square is not above n, and 0 for a
// negative n.
func Sqrt(n int64) int64 {
	if n < int64(len(sqrtSeeds)) {
		return int64(sqrtSeeds[max(n, 0)] >> 8)
	}
	// The seed is good to 7 bits, and each step of Newton's method doubles that.
	u := uint64(n)
	half := uint(bits.Len64(u)-7) / 2
	x := (uint64(sqrtSeeds[u>>(2*half)&255]) + 8) << half >> 8
	x = (x + u/x) / 2
	for x*x > u {
		x = (x + u/x) / 2
	}
	return int64(x)
}

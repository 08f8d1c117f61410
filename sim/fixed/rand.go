package fixed

// Rand is a SplitMix64 random generator. Its state is two 32-bit words, so
// that it can stand in the world's tables; a copy continues the same sequence.
type Rand struct{ lo, hi uint32 }

// NewRand returns the generator for a seed.
func NewRand(seed uint64) Rand { return Rand{uint32(seed), uint32(seed >> 32)} }

// Uint64 returns the next number of the sequence.
func (r *Rand) Uint64() uint64 {
	z := (uint64(r.hi)<<32 | uint64(r.lo)) + 0x9e3779b97f4a7c15
	*r = NewRand(z)
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// Below returns a number in [0, n). n must be positive.
func (r *Rand) Below(n int32) int32 { return int32(r.Uint64() >> 32 * uint64(n) >> 32) }

// InDisc returns a point spread evenly over the disc of the given radius.
func (r *Rand) InDisc(radius Num) Vec {
	heading := Angle(r.Below(int32(Turn)))
	return heading.Vec(radius.Mul(Num(Sqrt(int64(r.Below(int32(One))) << 16))))
}

package fixed

// Angle is a heading or a turn, with Turn steps to the full circle. Heading 0
// is east, and headings grow toward south.
type Angle int32

const (
	Turn        Angle = 1 << 16
	HalfTurn          = Turn / 2
	QuarterTurn       = Turn / 4
)

// Degrees returns d degrees as an Angle.
func Degrees(d int32) Angle { return Angle(int64(d) * int64(Turn) / 360) }

// Wrap returns the same heading in [0, Turn).
func (a Angle) Wrap() Angle { return a & (Turn - 1) }

// To returns the shorter turn from a to b, in [-HalfTurn, HalfTurn).
func (a Angle) To(b Angle) Angle { return Angle(int16(b - a)) }

// Apart returns the size of the shorter turn between a and b.
func (a Angle) Apart(b Angle) Angle { return max(a.To(b), -a.To(b)) }

// Toward returns a turned by at most step toward b.
func (a Angle) Toward(b, step Angle) Angle { return (a + min(max(a.To(b), -step), step)).Wrap() }

// Sin returns the sine of a, to within 2/65536.
func (a Angle) Sin() Num {
	rest := a & (HalfTurn - 1)
	rest = min(rest, HalfTurn-rest)
	sine := Num(lookUp(sines[rest>>6], sines[rest>>6+1], int32(rest&63), 64))
	if a&HalfTurn != 0 {
		return -sine
	}
	return sine
}

// Cos returns the cosine of a.
func (a Angle) Cos() Num { return (a + QuarterTurn).Sin() }

// Vec returns the vector of the given length along a.
func (a Angle) Vec(length Num) Vec { return Vec{a.Cos().Mul(length), a.Sin().Mul(length)} }

// Angle returns the heading of v to within 2 steps, and 0 for the zero vector.
func (v Vec) Angle() Angle {
	x, y := v.X.Abs(), v.Y.Abs()
	if max(x, y) <= 0 {
		return 0
	}
	slope := min(x, y).Div(max(x, y))
	a := Angle(lookUp(arctangents[slope>>8], arctangents[slope>>8+1], int32(slope&255), 256))
	if y > x {
		a = QuarterTurn - a
	}
	if v.X < 0 {
		a = HalfTurn - a
	}
	if v.Y < 0 {
		a = -a
	}
	return a.Wrap()
}

// lookUp interpolates between two neighbouring entries of a rising table.
func lookUp(lo, hi, part, whole int32) int32 { return lo + ((hi-lo)*part+whole/2)/whole }

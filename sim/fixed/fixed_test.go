package fixed_test

import (
	"math"
	"math/big"
	"testing"

	"pgregory.net/rapid"

	"ironstep/sim/fixed"
)

// span is the side of the largest map. Generators favour the ends of their ranges, and so its corners.
const span = 256 * int32(fixed.One)

func num(t *rapid.T, lo, hi int32) fixed.Num {
	return fixed.Num(rapid.Int32Range(lo, hi).Draw(t, "num"))
}

func vec(t *rapid.T, lo, hi int32) fixed.Vec { return fixed.Vec{X: num(t, lo, hi), Y: num(t, lo, hi)} }

func exact(n fixed.Num) *big.Int { return big.NewInt(int64(n)) }

func product(a, b fixed.Num) *big.Int { return new(big.Int).Mul(exact(a), exact(b)) }

func same(t *rapid.T, what string, got int64, want *big.Int) {
	if want.Cmp(big.NewInt(got)) != 0 {
		t.Fatalf("%s is %d, want %s", what, got, want)
	}
}

func TestArithmeticMatchesBig(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a, b := num(t, -span, span), num(t, -span/4, span/4)
		same(t, "Mul", int64(a.Mul(b)), new(big.Int).Quo(product(a, b), exact(fixed.One)))
		same(t, "Floor", int64(a.Floor()), new(big.Int).Div(exact(a), exact(fixed.One)))
		if b.Abs() > fixed.One/64 {
			same(t, "Div", int64(a.Div(b)), new(big.Int).Quo(product(a, fixed.One), exact(b)))
		}
	})
}

func TestSqrtMatchesBig(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		root := rapid.Int64Range(1, 3037000499).Draw(t, "root")
		for _, n := range []int64{root*root - 1, root * root, root*root + root, rapid.Int64Min(0).Draw(t, "n"), math.MaxInt64} {
			same(t, "Sqrt", fixed.Sqrt(n), new(big.Int).Sqrt(big.NewInt(n)))
		}
	})
	for n := range int64(1 << 20) {
		if root := fixed.Sqrt(n); root*root > n || (root+1)*(root+1) <= n {
			t.Fatalf("Sqrt(%d) = %d", n, root)
		}
	}
}

func TestVectorsMatchBig(t *testing.T) {
	check := func(t *rapid.T, a, b fixed.Vec) {
		d := a.Sub(b)
		squared := new(big.Int).Add(product(d.X, d.X), product(d.Y, d.Y))
		length := new(big.Int).Sqrt(squared)
		same(t, "DistSq", a.DistSq(b), squared)
		same(t, "Dist", int64(a.Dist(b)), length)
		same(t, "Dot", a.Dot(d), new(big.Int).Add(product(a.X, d.X), product(a.Y, d.Y)))
		same(t, "Cross", a.Cross(d), new(big.Int).Sub(product(a.X, d.Y), product(a.Y, d.X)))
		if n := num(t, 0, span); length.Sign() > 0 {
			same(t, "Resized", int64(d.Resized(n).X), new(big.Int).Quo(product(d.X, n), length))
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		check(t, vec(t, 0, span), vec(t, 0, span))
		check(t, fixed.Vec{}, fixed.Vec{X: fixed.Num(span), Y: fixed.Num(span)})
		check(t, fixed.Vec{X: fixed.Num(span)}, fixed.Vec{Y: fixed.Num(span)})
	})
}

func TestSineAndCosine(t *testing.T) {
	for a := -fixed.Turn; a <= fixed.Turn; a++ {
		sin, cos := math.Sincos(float64(a) * 2 * math.Pi / float64(fixed.Turn))
		if math.Abs(float64(a.Sin())-sin*65536) > 2 || math.Abs(float64(a.Cos())-cos*65536) > 2 || a.Sin() != -(-a).Sin() {
			t.Fatalf("angle %d has sine %d and cosine %d", a, a.Sin(), a.Cos())
		}
	}
}

func TestHeadings(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		v := vec(t, -span, span)
		want := fixed.Angle(math.Round(math.Atan2(float64(v.Y), float64(v.X)) / (2 * math.Pi) * float64(fixed.Turn)))
		if v.Angle().Apart(want) > 2 {
			t.Fatalf("the heading is %d, want %d", v.Angle(), want.Wrap())
		}
		from, step := fixed.Angle(rapid.Int32Range(0, 65535).Draw(t, "from")), fixed.Angle(rapid.Int32Range(0, 70000).Draw(t, "step"))
		if got := from.Toward(want, step); got.Apart(want) != max(from.Apart(want)-step, 0) {
			t.Fatalf("turning from %d toward %d gave %d", from, want, got)
		}
	})
}

func TestRand(t *testing.T) {
	// The published first output of SplitMix64 from seed 0.
	if r := fixed.NewRand(0); r.Uint64() != 0xe220a8397b1dcdaf {
		t.Error("the sequence has changed")
	}
	r := fixed.NewRand(5)
	var counts [6]int
	inner := 0
	for range 6000 {
		counts[r.Below(6)]++
		p := r.InDisc(fixed.Int(2))
		if !p.Within(fixed.Vec{}, fixed.Int(2)+4) {
			t.Fatalf("%v lies outside the disc", p)
		}
		if p.Within(fixed.Vec{}, fixed.One) {
			inner++
		}
	}
	for _, n := range append(counts[:], inner*4/6) {
		if n < 900 || n > 1100 {
			t.Fatalf("uneven draws: %v, and %d in the disc's inner quarter", counts, inner)
		}
	}
}

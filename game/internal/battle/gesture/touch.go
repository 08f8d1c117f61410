package gesture

import (
	"math"
	"time"

	"ironstep/game/internal/kit/input"
)

const (
	// HoldTime is how long a finger must rest before its drag draws a box instead of moving the view.
	HoldTime = 350 * time.Millisecond

	decideAfter = 16   // units that two fingers move before they are taken to pinch or to tilt
	twistAfter  = 0.25 // radians; no pinch is ever quite straight
)

// touch follows the fingers from the first that lands on the battlefield until all have lifted.
type touch struct {
	active   bool
	spent    bool // a second finger came, so the rest is no tap and no box
	panning  bool
	boxing   bool
	double   bool
	from, to input.Point
	pair     pair
}

// pair is two fingers at once.
type pair struct {
	active            bool
	a, b              input.Point // where they were when the second landed
	pinching, tilting bool
	twisting          bool
}

func (t *touch) read(in *input.State, covered func(input.Point) bool) (g Gesture, m Motion) {
	if len(in.Fingers) == 0 {
		*t = touch{}
		return g, m
	}
	first := in.Fingers[0]
	if first.Landed {
		*t = touch{active: !covered(first.Start), from: first.Start, double: in.Clicks == 2}
	}
	switch {
	case !t.active:
	case len(in.Fingers) > 1:
		t.spent, t.boxing, t.panning = true, false, true
		m = t.pair.read(first, in.Fingers[1])
	default:
		t.pair = pair{}
		g, m = t.single(first)
	}
	return g, m
}

func (t *touch) single(f input.Finger) (g Gesture, m Motion) {
	t.to = f.Pos
	t.boxing = !t.spent && f.Rested >= HoldTime
	switch {
	case t.panning:
		m.Drag = f.Pos.Sub(f.Prev)
	case f.Moved && !t.boxing:
		t.panning, m.Drag = true, f.Pos.Sub(f.Start)
	case f.Lifted && f.Moved:
		g = Gesture{Kind: Box, From: t.from, To: t.to}
	case f.Lifted:
		g = Gesture{Kind: Tap, From: t.from, To: t.from, Double: t.double}
	}
	m.Origin = t.from
	t.boxing = t.boxing && !f.Lifted
	return g, m
}

func (p *pair) read(a, b input.Finger) (m Motion) {
	if !p.active || a.Lifted || b.Lifted {
		*p = pair{active: !a.Lifted && !b.Lifted, a: a.Pos, b: b.Pos}
		return m
	}
	fromA, fromB := a.Prev, b.Prev
	if !p.pinching && !p.tilting {
		da, db := a.Pos.Sub(p.a), b.Pos.Sub(p.b)
		if da.Len()+db.Len() < 2*decideAfter {
			return m
		}
		upright := func(d input.Point) bool { return math.Abs(d.Y) > 2*math.Abs(d.X) }
		abreast := !upright(p.b.Sub(p.a))
		p.tilting = abreast && upright(da) && upright(db) && da.Y*db.Y > 0
		p.pinching, fromA, fromB = !p.tilting, p.a, p.b
	}
	m.Pivot = a.Pos.Add(b.Pos).Mul(0.5)
	moved := m.Pivot.Sub(fromA.Add(fromB).Mul(0.5))
	if p.tilting {
		m.Tilt = -moved.Y * radiansPerUnit
		return m
	}
	was, now := fromB.Sub(fromA), b.Pos.Sub(a.Pos)
	m.Drag, m.Spread = moved, math.Log(max(now.Len(), 1)/max(was.Len(), 1))
	turned := func(from input.Point) float64 { return math.Remainder(angleOf(now)-angleOf(from), 2*math.Pi) }
	if p.twisting = p.twisting || math.Abs(turned(p.b.Sub(p.a))) > twistAfter; p.twisting {
		m.Twist = turned(was)
	}
	return m
}

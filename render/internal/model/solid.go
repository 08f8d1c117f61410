package model

import (
	"math"
	"slices"
)

// solid is a skin over a stack of rings of equal length, closed at both ends. Seen from the last ring, each
// ring runs from +x toward +y.
type solid struct {
	points []Vec
	sides  int
	smooth bool
}

func (s *solid) ring(outline []Vec, f frame) {
	s.sides = len(outline)
	for _, p := range outline {
		s.points = append(s.points, f.point(p))
	}
}

// readSolid reads a shape, and where its origin lies. It returns nil if the verb is not a shape.
func readSolid(l *line) (s *solid, at Vec) {
	switch l.verb {
	case "box":
		at = l.point()
		size := l.point()
		s = extrude(l, rectangle(l, size), size.Z)
	case "plate":
		n := l.take(2)
		s, at = extrude(l, l.pairs(3), n[1]), Vec{Z: n[0]}
	case "slab":
		n := l.take(2)
		s, at = slab(l, l.pairs(3), n[1]), Vec{Y: n[0]}
	case "cyl":
		at = l.point()
		n := l.take(2)
		s = lathe(l, column(l, n[0], n[1]), shift(Vec{}))
	case "rod":
		at = l.point()
		axis := l.point().Sub(at)
		s = lathe(l, column(l, l.take(1)[0], axis.Len()), along(axis.Unit()))
	case "lathe":
		at = l.point()
		s = lathe(l, l.pairs(2), shift(Vec{}))
	case "tube":
		at = l.point()
		s = lathe(l, l.pairs(2), along(Vec{X: 1}))
	case "dome":
		at = l.point()
		n := l.take(2)
		s = lathe(l, arc(Vec{}, n[0], n[1], 0, 90, l.count("rings", l.value("rings", 4), 1)), shift(Vec{}))
	case "ball":
		at = l.point()
		r := l.take(1)[0]
		s = lathe(l, arc(Vec{}, r, r, -90, 90, l.count("rings", l.value("rings", 6), 2)), shift(Vec{}))
	case "hoop":
		at = l.point()
		n := l.take(2)
		s = lathe(l, arc(Vec{Y: n[0]}, n[1], n[1], -180, 180, 6), shift(Vec{}))
	default:
		return nil, at
	}
	if rough := l.value("rough", 0); rough != 0 {
		s.roughen(rough, at)
	}
	return s, at
}

func rectangle(l *line, size Vec) []Vec {
	x, cut := size.X/2, l.value("cut", 0)
	nose, tail := size.Y/2*l.value("nose", 1), size.Y/2*l.value("tail", 1)
	if cut == 0 {
		return []Vec{{x, -nose, 0}, {x, nose, 0}, {-x, tail, 0}, {-x, -tail, 0}}
	}
	return []Vec{
		{x - cut, -nose, 0}, {x, cut - nose, 0}, {x, nose - cut, 0}, {x - cut, nose, 0},
		{cut - x, tail, 0}, {-x, tail - cut, 0}, {-x, cut - tail, 0}, {cut - x, -tail, 0},
	}
}

// orient winds an outline as a ring must be, and returns the middle and the half size of its bounds.
func orient(outline []Vec) (middle, half Vec) {
	low, high := outline[0], outline[0]
	var area float32
	for i, p := range outline {
		area += p.cross(outline[(i+1)%len(outline)]).Z
		low = Vec{X: min(low.X, p.X), Y: min(low.Y, p.Y)}
		high = Vec{X: max(high.X, p.X), Y: max(high.Y, p.Y)}
	}
	if area < 0 {
		slices.Reverse(outline)
	}
	return low.Add(high).Mul(0.5), Vec{max(high.X-low.X, 1e-3) / 2, max(high.Y-low.Y, 1e-3) / 2, 0}
}

// scaleAbout scales the plane about middle, then moves it.
func scaleAbout(middle Vec, kx, ky float32, move Vec) frame {
	return shift(middle.Add(move)).of(stretch(Vec{kx, ky, 1})).of(shift(middle.Mul(-1)))
}

func extrude(l *line, outline []Vec, height float32) *solid {
	middle, half := orient(outline)
	top, lean, bevel := l.vec("top", 1), l.vec("lean", 0), l.value("bevel", 0)
	s := &solid{}
	level := func(t, inset float32) {
		kx, ky := 1+(top.X-1)*t-inset/half.X, 1+(top.Y-1)*t-inset/half.Y
		s.ring(outline, scaleAbout(middle, max(kx, 0), max(ky, 0), Vec{lean.X * t, lean.Y * t, height * t}))
	}
	level(0, 0)
	if bevel > 0 && bevel < height {
		level(1-bevel/height, 0)
	}
	level(1, bevel)
	return s
}

// slab gives a side profile, in x and z, a width along y.
func slab(l *line, profile []Vec, width float32) *solid {
	middle, half := orient(profile)
	upright, bevel := frame{x: Vec{X: 1}, y: Vec{Z: 1}, z: Vec{Y: -1}}, l.value("bevel", 0)
	s := &solid{}
	level := func(depth, inset float32) {
		s.ring(profile, upright.of(scaleAbout(middle, 1-inset/half.X, 1-inset/half.Y, Vec{Z: depth})))
	}
	level(-width/2, bevel)
	if bevel > 0 {
		level(bevel-width/2, 0)
		level(width/2-bevel, 0)
	}
	level(width/2, bevel)
	return s
}

// A profile for the lathe is a list of points: X along the axis, and Y the radius there.

func column(l *line, radius, length float32) []Vec {
	top, bevel := radius*l.value("top", 1), l.value("bevel", 0)
	if bevel > 0 {
		return []Vec{{Y: radius}, {X: length - bevel, Y: top}, {X: length, Y: top - bevel}}
	}
	return []Vec{{Y: radius}, {X: length, Y: top}}
}

func arc(centre Vec, radius, height, fromDegrees, toDegrees float32, steps int) []Vec {
	profile := make([]Vec, steps+1)
	for i := range profile {
		sin, cos := Sincos((fromDegrees + (toDegrees-fromDegrees)*float32(i)/float32(steps)) * degree)
		profile[i] = centre.Add(Vec{X: sin * height, Y: cos * radius})
	}
	return profile
}

// along returns a rotation that takes z to axis.
func along(axis Vec) frame {
	y := Vec{Z: 1}.cross(axis)
	if y.Len() < 1e-3 {
		y = Vec{Y: 1}
	}
	y = y.Unit()
	return frame{x: y.cross(axis), y: y, z: axis}
}

func lathe(l *line, profile []Vec, f frame) *solid {
	var widest float32
	for _, p := range profile {
		widest = max(widest, p.Y)
	}
	sides := l.count("sides", l.value("sides", float32(min(8+2*int(widest*16), 28))), 3)
	circle := make([]Vec, sides)
	for i := range circle {
		circle[i].Y, circle[i].X = Sincos((float32(i) + 0.5) * 2 * math.Pi / float32(sides))
	}
	s := &solid{smooth: !l.flag("flat") && sides > 6}
	for _, p := range profile {
		s.ring(circle, f.of(frame{x: Vec{X: p.Y}, y: Vec{Y: p.Y}, at: Vec{Z: p.X}}))
	}
	return s
}

// roughen shakes the points by up to amount.
func (s *solid) roughen(amount float32, at Vec) {
	s.smooth = false
	for i, p := range s.points {
		s.points[i] = p.Add(shake(p.Add(at)).Mul(amount))
	}
}

package model

import "math"

// Vec is a point or a direction in cells: x forward (east for a building), y to the right (south), z up.
type Vec struct{ X, Y, Z float32 }

// Add returns a+b.
func (a Vec) Add(b Vec) Vec { return Vec{a.X + b.X, a.Y + b.Y, a.Z + b.Z} }

// Sub returns a-b.
func (a Vec) Sub(b Vec) Vec { return Vec{a.X - b.X, a.Y - b.Y, a.Z - b.Z} }

// Mul returns a scaled by k.
func (a Vec) Mul(k float32) Vec { return Vec{a.X * k, a.Y * k, a.Z * k} }

// Dot returns the scalar product.
func (a Vec) Dot(b Vec) float32 { return a.X*b.X + a.Y*b.Y + a.Z*b.Z }

// Len returns the length of a.
func (a Vec) Len() float32 { return float32(math.Sqrt(float64(a.Dot(a)))) }

// Unit returns a with length one. The zero vector stays zero.
func (a Vec) Unit() Vec { return a.Mul(1 / max(a.Len(), 1e-20)) }

// Turn returns a turned about z, from +x toward +y, by the angle with that sine and cosine.
func (a Vec) Turn(sin, cos float32) Vec { return Vec{a.X*cos - a.Y*sin, a.X*sin + a.Y*cos, a.Z} }

func (a Vec) cross(b Vec) Vec {
	return Vec{a.Y*b.Z - a.Z*b.Y, a.Z*b.X - a.X*b.Z, a.X*b.Y - a.Y*b.X}
}

// Sincos returns the sine and the cosine of an angle in radians.
func Sincos(radians float32) (sin, cos float32) {
	s, c := math.Sincos(float64(radians))
	return float32(s), float32(c)
}

// Scatter hashes n to a number in [-1, 1).
func Scatter(n uint32) float32 {
	n = (n ^ n>>16) * 0x7feb352d
	n = (n ^ n>>15) * 0x846ca68b
	return float32(n>>8)/(1<<23) - 1
}

// shake hashes a point to an offset within one unit each way, so that points that coincide stay together.
func shake(p Vec) Vec {
	whole := func(x float32) uint32 { return uint32(int32(x*200 + 9000.37)) }
	seed := whole(p.X)*73856093 ^ whole(p.Y)*19349663 ^ whole(p.Z)*83492791
	return Vec{Scatter(seed), Scatter(seed + 1), Scatter(seed + 2)}
}

const degree = math.Pi / 180

// frame is an affine map, given by the images of the three axes and of the origin.
type frame struct{ x, y, z, at Vec }

func shift(at Vec) frame { return frame{Vec{X: 1}, Vec{Y: 1}, Vec{Z: 1}, at} }

func stretch(k Vec) frame { return frame{x: Vec{X: k.X}, y: Vec{Y: k.Y}, z: Vec{Z: k.Z}} }

// rotation rolls by degrees.X (y toward z), pitches by degrees.Y (nose up), then yaws by degrees.Z.
func rotation(degrees Vec) frame {
	sr, cr := Sincos(degrees.X * degree)
	sp, cp := Sincos(degrees.Y * degree)
	sy, cy := Sincos(degrees.Z * degree)
	return frame{
		x: Vec{cp, 0, sp}.Turn(sy, cy),
		y: Vec{-sp * sr, cr, cp * sr}.Turn(sy, cy),
		z: Vec{-sp * cr, -sr, cp * cr}.Turn(sy, cy),
	}
}

func (f frame) direction(v Vec) Vec { return f.x.Mul(v.X).Add(f.y.Mul(v.Y)).Add(f.z.Mul(v.Z)) }

func (f frame) point(v Vec) Vec { return f.direction(v).Add(f.at) }

// of returns the map that applies inner, then f.
func (f frame) of(inner frame) frame {
	return frame{f.direction(inner.x), f.direction(inner.y), f.direction(inner.z), f.point(inner.at)}
}

func (f frame) mirrored() bool { return f.x.cross(f.y).Dot(f.z) < 0 }

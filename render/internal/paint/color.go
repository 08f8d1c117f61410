package paint

import "image/color"

// Color is red, green and blue, from 0 to 1.
type Color [3]float32

// Hex returns the colour that is written 0xRRGGBB.
func Hex(rgb uint32) Color {
	return Color{float32(rgb>>16) / 255, float32(rgb>>8&0xff) / 255, float32(rgb&0xff) / 255}
}

// From returns the colour of c, whatever its alpha.
func From(c color.RGBA) Color { return Hex(uint32(c.R)<<16 | uint32(c.G)<<8 | uint32(c.B)) }

// Mix returns the colour a share t of the way from c to other.
func (c Color) Mix(other Color, t float32) Color {
	return Color{c[0] + (other[0]-c[0])*t, c[1] + (other[1]-c[1])*t, c[2] + (other[2]-c[2])*t}
}

// Scale returns c made k times as bright.
func (c Color) Scale(k float32) Color { return Color{c[0] * k, c[1] * k, c[2] * k} }

// RGBA returns c as an opaque colour.
func (c Color) RGBA() color.RGBA {
	return color.RGBA{R: Byte(float64(c[0])), G: Byte(float64(c[1])), B: Byte(float64(c[2])), A: 255}
}

// Byte maps 0 to 1 onto 0 to 255.
func Byte(v float64) uint8 { return uint8(Clamp(v)*255 + 0.5) }

// Clamp limits v to the range from 0 to 1.
func Clamp(v float64) float64 {
	switch {
	case v < 0:
		return 0
	case v > 1:
		return 1
	}
	return v
}

// Ease rises smoothly from 0 to 1 as v goes from lo to hi.
func Ease(lo, hi, v float64) float64 {
	t := Clamp((v - lo) / (hi - lo))
	return t * t * (3 - 2*t)
}

// Lerp returns the number a share t of the way from a to b.
func Lerp(a, b, t float64) float64 { return a + (b-a)*t }

// Smaller is min for a frame's inner loops. In wasm the built-in one is a call for floats, to deal with NaN.
func Smaller(a, b float64) float64 {
	if a < b {
		return a
	}
	return b
}

// Larger is max, as Smaller is min.
func Larger(a, b float64) float64 {
	if a > b {
		return a
	}
	return b
}

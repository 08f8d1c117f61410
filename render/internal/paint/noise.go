package paint

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"
)

// Dice is a small random generator for looks. It has nothing to do with the
// simulation's.
type Dice uint32

// Seed returns the dice for three numbers. The same numbers give the same rolls.
func Seed(a, b, c int) Dice {
	return Dice(scramble(uint32(a) + scramble(uint32(b)+scramble(uint32(c)+0x51ed270b))))
}

func scramble(x uint32) uint32 {
	x = (x ^ x>>16) * 0x7feb352d
	x = (x ^ x>>15) * 0x846ca68b
	return x ^ x>>16
}

// Roll returns a number from 0 up to 1.
func (d *Dice) Roll() float64 {
	*d += 0x9e3779b9
	return float64(scramble(uint32(*d))>>8) / (1 << 24)
}

// Range returns a number from lo up to hi.
func (d *Dice) Range(lo, hi float64) float64 { return lo + (hi-lo)*d.Roll() }

// Spread returns a number from -reach up to reach.
func (d *Dice) Spread(reach float64) float64 { return d.Range(-reach, reach) }

// Angle returns a heading in radians.
func (d *Dice) Angle() float64 { return d.Range(0, 2*math.Pi) }

const noiseSide = 256

// NoiseImage returns the texture that prelude.kage's noise reads.
func NoiseImage() *ebiten.Image {
	hills, clouds := make([]float64, noiseSide*noiseSide), make([]float64, noiseSide*noiseSide)
	for octave, weight := range [...]float64{0.62, 0.36, 0.17, 0.06} {
		addOctave(hills, 32>>octave, weight, octave)
	}
	for octave, weight := range [...]float64{0.5, 0.38, 0.28, 0.2} {
		addOctave(clouds, 16>>octave, weight, 10+octave)
	}
	hill := func(x, y int) float64 { return hills[y&(noiseSide-1)*noiseSide+x&(noiseSide-1)] }
	pixels := make([]byte, 0, 4*len(hills))
	for i := range hills {
		x, y := i%noiseSide, i/noiseSide
		pixels = append(pixels, Byte(0.5+hills[i]), Byte(0.5+3.5*(hill(x+1, y)-hill(x-1, y))),
			Byte(0.5+3.5*(hill(x, y+1)-hill(x, y-1))), Byte(0.5+clouds[i]))
	}
	img := Buffer(image.Pt(noiseSide, noiseSide))
	img.WritePixels(pixels)
	return img
}

// addOctave adds gradient noise that tiles, with a knot every period pixels.
func addOctave(field []float64, period int, weight float64, seed int) {
	knots := noiseSide / period
	slopes := make([][2]float64, knots*knots)
	for i := range slopes {
		dice := Seed(i, seed, 0)
		slopes[i][0], slopes[i][1] = math.Sincos(dice.Angle())
	}
	for i := range field {
		x, y := i%noiseSide, i/noiseSide
		u, v := (float64(x%period)+0.5)/float64(period), (float64(y%period)+0.5)/float64(period)
		from := func(dx, dy int) float64 {
			slope := slopes[(y/period+dy)&(knots-1)*knots+(x/period+dx)&(knots-1)]
			return slope[0]*(u-float64(dx)) + slope[1]*(v-float64(dy))
		}
		across := Ease(0, 1, u)
		field[i] += weight * Lerp(Lerp(from(0, 0), from(1, 0), across), Lerp(from(0, 1), from(1, 1), across), Ease(0, 1, v))
	}
}

package fx

import (
	"math"

	"ironstep/render/internal/paint"
)

const mendHue = 0x70ff9c

// stepOut marks where a passenger has just got out.
func (e *Effects) stepOut(b burst) {
	b.at, b.size = b.to, 0.3
	e.start(gunfire, b, drawDustRing, 0.7, 1)
}

// drawCleared draws the fire that bursts from the windows of a house whose garrison has fallen.
func drawCleared(f *Frame, b *burst, age float64) {
	const windows, windowHeight = 8, 0.4
	t, dice := age/b.life, b.seed
	for i := range windows {
		out := paint.Heading((float64(i)+0.5)*2*math.Pi/windows, b.size)
		if out.Dot(f.Stage.Near)*f.Stage.SinPitch < -0.3*b.size {
			continue // behind the house
		}
		at := b.at.Add(out.Scale(0.85 + 0.5*rush(t*2))).Up(windowHeight + t*t).Add(f.wind().Scale(age))
		f.Air.flame(at, 0.16+0.2*rush(t*3), max(1.1-age*dice.Range(1.3, 2), 0), paint.Clamp(1.8*(1-t)), paint.Seed(int(b.seed), i, 11))
	}
	f.lamp(b.at, 2.5*b.size, paint.Hex(flameHue), 0.8*(1-3*t))
}

// mend shows that a vehicle or a ship is being repaired, by the crosses that rise from it.
func (f *Frame) mend(b *Body) {
	const arm = 0.1 // cells
	size, hue := Girth(b.Kind), paint.Hex(mendHue)
	f.cycle(2, 1.2, int(b.ID), func(t float64, dice paint.Dice) {
		at := b.Foot.Add(paint.Heading(dice.Angle(), 0.7*size)).Up(b.Height).Add(f.Skyward().Scale(0.7 * t))
		ink := Coat(hue, math.Sin(t*math.Pi))
		for _, half := range [...]paint.Spot{f.Stage.Right.Scale(arm), f.Stage.Near.Scale(arm / f.Stage.CosPitch)} {
			f.Air.Line(at.Sub(half), at.Add(half), 0.7*arm*f.Stage.Zoom, ink)
		}
	})
}

// Weld draws the arc with which a depot's tool works on a vehicle.
func (f *Frame) Weld(tool, work paint.Spot, seed int) {
	hue := paint.Hex(0xcfeaff)
	f.cycle(1, 0.6, seed, func(t float64, dice paint.Dice) {
		at := work.Add(jitter(&dice, 0.15))
		f.Air.ray(tool, at, 0.035, shine(paint.Hex(beamHue), math.Sin(t*math.Pi)), 0.8)
		f.Air.star(at, 0.35*math.Sin(t*math.Pi), shine(hue, 1))
	})
}

package fx

import (
	"math"

	"ironstep/render/internal/paint"
)

// RotorWash draws the dust or spray that an aircraft raises as it comes down.
func (f *Frame) RotorWash(b *Body) {
	const reach = 1.3 // the altitude at which it starts
	if b.Foot.Z > reach {
		return
	}
	at := paint.Spot{X: b.Foot.X, Y: b.Foot.Y}
	f.cycle(3, 0.7, int(b.ID), func(t float64, dice paint.Dice) {
		ink := Coat(f.spray(at), 0.75*(1-b.Foot.Z/reach)*math.Sin(t*math.Pi))
		f.Ground.level(brush{shape: wave, ink: ink, k: 0.35, extra: grain(dice, 1)}, at, Girth(b.Kind)*(0.9+1.5*t))
	})
}

// Rotor draws the blur of blades that turn about a point.
func (f *Frame) Rotor(at paint.Spot, radius float64) {
	f.Air.level(brush{shape: wave, ink: Coat(paint.Hex(fumeHue), 0.3), k: 0.45}, at, radius*1.04)
}

package fx

import (
	"math"
	"slices"

	"ironstep/fog"
	"ironstep/render/internal/paint"
	"ironstep/sim/rules"
)

const foamHue = 0xe9fbff

// sinkSeconds is how long a ship takes to go down.
const sinkSeconds = 3.6

// A ship's hull is about this long and wide, from its middle, for its radius.
const hullLength, hullBeam = 1.7, 0.6

// leaveWake lays a length of foam behind what moves through water. b.to is the stretch that it covers.
func (e *Effects) leaveWake(unit *fog.Entity, b burst) {
	b.at = b.at.Sub(paint.Heading(paint.Radians(unit.Facing), 0.7*hullLength*b.size))
	if unit.Cloaked {
		e.start(dust, b, drawBubbles, 1, 1)
	} else {
		e.start(tracks, b, drawWake, 2.4, 2)
	}
}

// drawWake draws churned water, and the two waves that run out from it.
func drawWake(f *Frame, b *burst, age float64) {
	if f.underfoot() == 0 || f.Bridges.Decked(b.at) {
		return
	}
	t, length := age/b.life, b.to.Len()
	opacity := f.underfoot() * paint.Clamp(age*8) * (1 - t) * f.Scene.Daylight(b.at)
	side := paint.Spot{X: -b.to.Y, Y: b.to.X}.Scale(b.size / length)
	churn := brush{shape: blot, ink: Coat(paint.Hex(foamHue), 0.6*opacity), extra: grain(b.seed, 3*t)}
	f.Ground.plate(churn, b.at, b.to.Scale(1.1+0.5*b.size/length), side.Scale(0.7+0.5*t))
	// A wave's ends are as far apart in age as in place, so that each length joins the next.
	spread := func(age float64) float64 { return hullBeam + 0.75*max(age, 0) }
	const half = 0.5 * trackTicks / rules.TicksPerSecond
	for _, way := range [...]float64{-1, 1} {
		from := b.at.Sub(b.to.Scale(0.5)).Add(side.Scale(way * spread(age+half)))
		to := b.at.Add(b.to.Scale(0.5)).Add(side.Scale(way * spread(age-half)))
		if f.Bridges.Wet(from) {
			f.Ground.ray(from, to, 0.09+0.14*t, Coat(paint.Hex(foamHue), 0.8*opacity), 0)
		}
	}
}

func drawBubbles(f *Frame, b *burst, age float64) {
	if f.Bridges.Decked(b.at) {
		return
	}
	t, dice := age/b.life, b.seed
	for range max(f.some(2), 1) {
		at := b.at.Add(paint.Spot{X: dice.Spread(0.12), Y: dice.Spread(0.12)})
		f.Ground.level(brush{shape: wave, ink: Coat(paint.Hex(foamHue), 0.8*(1-t)*f.Scene.Daylight(at)), k: 0.6}, at, 0.06+0.14*t)
	}
}

// lap draws the foam round a hull, and the wave at its bow when it is under way.
func (f *Frame) lap(b *Body) {
	size, at, foam := Girth(b.Kind), paint.Spot{X: b.Foot.X, Y: b.Foot.Y}, paint.Hex(foamHue)
	along, across := paint.Heading(b.Heading, b.Length), paint.Heading(b.Heading+math.Pi/2, hullBeam*size+0.1)
	f.cycle(2, 2.2, int(b.ID), func(t float64, dice paint.Dice) {
		ripple := brush{shape: wave, ink: Coat(foam, 0.65*math.Sin(t*math.Pi)), k: 0.25, extra: grain(dice, 1)}
		f.Ground.plate(ripple, at, along.Scale(1.1+0.25*t), across.Scale(1.15+0.6*t))
	})
	if b.Moving {
		for _, way := range [...]float64{-1.5, 1.5} {
			f.Ground.comet(at.Add(across.Scale(way)).Sub(along.Scale(0.3)), at.Add(along.Scale(1.05)), 0.16, Coat(foam, 0.95), 0)
		}
	}
}

// drawFoundering draws the water that boils round a sinking ship, and the oil that it leaves.
func drawFoundering(f *Frame, b *burst, age float64) {
	light, foam := f.Scene.Daylight(b.at), paint.Hex(foamHue)
	oil := Coat(paint.Hex(0x0c1c28), 0.45*light*paint.Clamp(age/sinkSeconds)*paint.Clamp((b.life-age)/8))
	f.Ground.level(brush{shape: blot, ink: oil, extra: grain(b.seed, age)}, b.at, b.size*(1.2+1.2*rush(age/b.life)))
	boil := light * paint.Clamp(age*2) * paint.Clamp((sinkSeconds+2-age)/2)
	if boil == 0 {
		return
	}
	f.cycle(2, 1.3, int(b.seed), func(t float64, dice paint.Dice) {
		f.Ground.level(brush{shape: wave, ink: Coat(foam, boil*math.Sin(t*math.Pi)), k: 0.4, extra: grain(dice, 1)}, b.at, b.size*(0.8+1.3*t))
	})
	f.cycle(f.some(8), 0.7, int(b.seed), func(t float64, dice paint.Dice) {
		at := b.at.Add(paint.Heading(dice.Angle(), b.size*dice.Roll()))
		f.Ground.level(brush{shape: wave, ink: Coat(foam, boil*(1-t)), k: 0.7}, at, 0.08+0.2*t)
	})
}

// torpedo draws the dark body of one, and the foam that it pushes up.
func (f *Frame) torpedo(at, tail paint.Spot) {
	at.Z, tail.Z = 0, 0
	if f.Bridges.Decked(at) {
		return
	}
	way := toward(tail, at)
	f.Ground.comet(at.Sub(way.Scale(1.1)), at, 0.16, Coat(paint.Hex(foamHue), 0.95), 0)
	f.Ground.Line(at, at.Add(way.Scale(0.34)), 0.09*f.Stage.Zoom, Coat(paint.Hex(0x10283c), 0.85))
}

func isTorpedo(w *rules.Weapon) bool { return w.OnlyAfloat && w.Delivery == rules.Rocket }

// floats reports whether a kind at a place is in the water, whether or not a bridge is over it.
func (e *Effects) floats(k *rules.Kind, at paint.Spot) bool {
	return k.Locomotor == rules.Sea || k.Locomotor == rules.Amphibious && e.bridges.Wet(at)
}

// hull is something that floats, as a circle.
type hull struct {
	at     paint.Spot
	radius float64
}

// struckAHull reports whether a shot that came down in water met something in sight that floats there.
func (e *Effects) struckAHull(at paint.Spot) bool {
	return slices.ContainsFunc(e.hulls, func(h hull) bool { return h.at.Sub(at).Len() < h.radius })
}

package fx

import (
	"math"

	"ironstep/fog"
	"ironstep/render/internal/paint"
	"ironstep/render/internal/terrain"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// Body is an entity as it is drawn.
type Body struct {
	*fog.Entity
	Foot            paint.Spot // under its middle, at its altitude
	Heading, Height float64
	Low             bool    // under water or a bridge
	Length          float64 // from its middle to its furthest end
}

// contrailSpeed is the cells a tick above which wing tips leave trails.
const contrailSpeed = 0.22

// spent reports whether the frame has no room for more garnish.
func (f *Frame) spent() bool { return f.Shapes() > 2*f.Budget }

// cycle calls draw for n particles that are each born again every period
// seconds, with its age from 0 to 1 and dice of its own.
func (f *Frame) cycle(n int, period float64, seed int, draw func(t float64, dice paint.Dice)) {
	for i := range n {
		round, t := math.Modf(f.Now/period + float64(i)/float64(n) + float64(seed&63)*0.37 + 1)
		draw(t, paint.Seed(seed, i, int(round)))
	}
}

// State draws what shows an entity's condition: fire, shields, digging and the like.
func (f *Frame) State(b *Body) {
	size, seed := Girth(b.Kind), int(b.ID)
	middle := b.Foot.Up(b.Height / 2)
	if b.Shielded {
		pulse := 0.75 + 0.15*math.Sin(f.Now*5+float64(seed))
		f.Air.upright(brush{shape: dome, ink: translucent(paint.Hex(shieldHue), pulse), k: f.Stage.CosPitch, extra: [2]float32{2.5, 0}}, b.Foot, size*1.35+0.2)
	}
	if b.Remembered || f.spent() {
		return
	}
	if health := float64(b.HP) / float64(b.Kind.HP); health < 0.5 {
		f.burn(b, health)
	}
	if step := paint.At(b.Pos).Sub(paint.At(b.Prev.Pos)); b.Altitude > 0 && step.Len() > contrailSpeed {
		for _, side := range [...]float64{-1, 1} {
			tip := middle.Add(paint.Heading(b.Heading+side*2.1, size))
			f.Air.comet(tip.Sub(step.Scale(6)), tip, 0.045, Coat(paint.Hex(whiteHue), 0.7), 0)
		}
	}
	if b.Kind.IsShip() && !b.Low {
		f.lap(b)
	}
	if b.Cloaked && !b.Kind.IsShip() {
		f.cycle(2, 1.4, seed, func(t float64, _ paint.Dice) {
			f.Air.level(brush{shape: wave, ink: shine(paint.Hex(beamHue), 0.55*math.Sin(t*math.Pi)), k: 0.4}, b.Foot.Up(t*b.Height), size*(1.4-0.5*t))
		})
	}
	if b.Repairing && b.Kind.Class != rules.Building {
		f.mend(b)
	}
	if b.Disabled {
		f.crackle(b)
	}
	if b.Active && b.Kind.Ability.Effect == rules.Boost {
		f.boost(b)
	}
	if b.Faded > 0 {
		hue := paint.Hex(eraseHue)
		f.Air.glow(middle, size*2, shine(hue, 0.2+0.5*paint.Cells(b.Faded)))
		f.cycle(f.some(6+12*size), 0.8, seed, func(t float64, dice paint.Dice) {
			at := middle.Add(jitter(&dice, size*0.8)).Up(t)
			f.Air.comet(at.Up(-0.25), at, 0.05, shine(hue, math.Sin(t*math.Pi)), 0.8)
		})
	}
	if b.Digging || b.Unloading && b.Kind.Capacity > 0 {
		mouth := b.Foot.Add(paint.Heading(b.Heading, size*1.1))
		f.cycle(f.some(4), 0.9, seed, func(t float64, dice paint.Dice) {
			at := mouth.Add(jitter(&dice, 0.25)).Up(0.2 + 0.4*t)
			f.Air.puff(at.Add(f.wind().Scale(t)), 0.14+0.22*t, f.Theme.Dust.Mix(terrain.OreColor(false), 0.3), 0.55, t, dice)
			f.Air.star(at.Up(t*(1-t)), 0.13*(1-t), shine(paint.Hex(sparkHue), 1))
		})
	}
	if b.Repairing || b.Kind.Class == rules.Building && b.Built < fixed.One {
		f.cycle(2, 0.45, seed, func(t float64, dice paint.Dice) {
			at := b.Foot.Add(jitter(&dice, size*0.7))
			at.Z = b.Height * paint.Cells(b.Built) * dice.Range(0.4, 0.8)
			f.Air.star(at, 0.3*(1-t), shine(paint.Hex(0xcfeaff), 1))
			f.sparks(at, f.some(4), 0.5, t, paint.Hex(sparkHue), &dice)
		})
	}
}

// burn sets a damaged building alight, and makes a damaged machine smoke.
func (f *Frame) burn(b *Body, health float64) {
	switch {
	case b.Kind.Class == rules.Building && !b.Kind.IsWall():
		size, dice := Girth(b.Kind), paint.Seed(int(b.ID), 0, 6)
		for i := range 1 + int((0.5-health)*4*size) {
			at := b.Foot.Add(jitter(&dice, size*0.55))
			at.Z = min(b.Height*0.55, 0.9)
			f.blaze(at, 0.22+0.08*size, 1, int(b.ID)*8+i)
		}
	case b.Kind.Class != rules.Infantry && health < 0.35:
		f.plume(b.Foot.Up(b.Height*0.7), 0.14, paint.Hex(sootHue), 0.6, f.some(4), int(b.ID))
	}
}

// blaze draws a fire of some radius under a column of smoke.
func (f *Frame) blaze(at paint.Spot, size, strength float64, seed int) {
	f.plume(at.Up(2*size), size*1.15, paint.Hex(sootHue), 0.7*strength, f.some(7), seed)
	f.cycle(max(f.some(7), 1), 0.7, seed, func(t float64, dice paint.Dice) {
		place := at.Add(jitter(&dice, size*0.6).Scale(1 - t)).Add(f.wind().Scale(t * t * size * 2)).Up(t * size * 3.4)
		f.Air.flame(place, size*strength*(1-0.78*t), 0.92-0.5*t, paint.Clamp(t*8)*paint.Clamp(3*(1-t)), dice)
	})
	f.lamp(at, size*5, paint.Hex(flameHue), 0.35*strength)
}

// Chimney draws the smoke of a working building.
func (f *Frame) Chimney(at paint.Spot, size float64, seed int) {
	if !f.spent() {
		f.plume(at, size, paint.Hex(0x8c8884), 0.62, f.some(7), seed)
	}
}

func (f *Frame) plume(at paint.Spot, size float64, c paint.Color, opacity float64, puffs, seed int) {
	f.cycle(puffs, 2.4, seed, func(t float64, dice paint.Dice) {
		place := at.Add(f.wind().Scale(t * t * (1.5 + 6*size))).Add(jitter(&dice, size*0.7).Scale(t)).Up(t * (0.5 + 4.5*size))
		f.Air.puff(place, size*(0.8+1.9*t), c, opacity, t, dice)
	})
}

// Ore makes what is left in a cell of ore glow and glitter.
func (f *Frame) Ore(at paint.Spot, rich bool, left, daylight float64, seed paint.Dice) {
	hue := terrain.OreColor(rich)
	f.Ground.level(brush{shape: glow, ink: shine(hue, 0.3*left*daylight*daylight)}, at, 0.95)
	if left == 0 || daylight < 0.9 {
		return
	}
	round, t := math.Modf(f.Now*0.45 + seed.Roll() + 1)
	if t *= 5; t < 1 {
		dice := paint.Seed(int(seed), int(round), 0)
		f.Stand(f.floorOf(at))
		f.Air.star(at.Add(jitter(&dice, 0.2)).Up(0.25), (0.12+0.2*left)*math.Sin(t*math.Pi), shine(hue.Mix(paint.Hex(whiteHue), 0.75), 1))
	}
}

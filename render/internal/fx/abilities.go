package fx

import (
	"math"

	"ironstep/fog"
	"ironstep/render/internal/paint"
	"ironstep/sim"
	"ironstep/sim/rules"
)

const (
	pulseHue  = 0x58a8ff
	screenHue = 0xc4c8cc
)

// useAbility starts what shows an ability at work.
func (e *Effects) useAbility(event *sim.Event, ability *rules.Ability, b burst) {
	// Fog moves an end that it hides onto the other, and names the unit only if it shows where that now is.
	user, target := true, true
	if event.At == event.To {
		target = (event.Entity != 0) == (ability.Effect == rules.Blink)
		user = !target
	}
	there := b
	there.at = b.to
	reach := b.to.Sub(b.at).Len() + 2
	switch ability.Effect {
	case rules.Entrench, rules.Boost:
		b.size += 0.15
		e.start(gunfire, b, drawDustRing, 0.9, 1)
	case rules.Blink:
		if user {
			e.start(blasts, b, drawErased, 0.6, 3)
		}
		if target {
			e.start(blasts, there, drawArrival, 0.6, 3)
		}
		if user && target {
			e.start(gunfire, b, drawBlinkTrail, 0.5, reach)
		}
	case rules.Smoke:
		if there.size = paint.Cells(ability.Radius); user && target {
			b.size = there.size
			e.start(gunfire, b, drawCanisters, 0.45, reach)
		}
	case rules.Pulse:
		if there.size = paint.Cells(ability.Radius); target {
			e.start(blasts, there, drawPulse, 1, 2)
		}
		if b.at.Z, b.target = gunHeight, 0; user && target {
			e.start(gunfire, b, drawLightning, 0.3, reach)
		}
	}
}

func drawArrival(f *Frame, b *burst, age float64) {
	t, hue, middle := age/b.life, paint.Hex(eraseHue), b.at.Up(0.35)
	f.Ground.level(brush{shape: wave, ink: shine(hue, 1-t), k: 0.35}, b.at, b.size+0.9*rush(t))
	f.Air.comet(middle.Up(1.6), b.at, 0.3*(1-t), shine(hue, 1-t), 1)
	f.Air.star(middle, 0.9*(1-t), shine(hue.Mix(paint.Hex(whiteHue), 0.7), 1))
	f.lamp(b.at, 1.8, hue, 0.8*(1-t))
}

func drawBlinkTrail(f *Frame, b *burst, age float64) {
	t, dice := age/b.life, b.seed
	from, to := b.at.Up(gunHeight), b.to.Up(gunHeight+f.floorOf(b.to)-f.Air.floor)
	f.Air.comet(from.Mix(to, t), to, 0.14*(1-t), shine(paint.Hex(eraseHue), 1-t), 0.8)
	for range f.some(8) {
		f.Air.star(from.Mix(to, dice.Roll()).Add(jitter(&dice, 0.15)).Up(0.4*t), 0.16*(1-t), shine(paint.Hex(eraseHue), 1))
	}
}

// drawCanisters draws the shells that make a screen of smoke.
func drawCanisters(f *Frame, b *burst, age float64) {
	const canisters = 5
	for i := range canisters {
		to := b.to.Add(paint.Heading(float64(i)*2*math.Pi/canisters, 0.55*b.size))
		place := func(t float64) paint.Spot { return b.at.Mix(to, t).Up(0.5 + 4*t*(1-t)) }
		t := age / b.life
		f.Air.comet(place(max(t-0.25, 0)), place(t), 0.09, Coat(paint.Hex(whiteHue), 0.9), 0.3)
	}
}

func drawPulse(f *Frame, b *burst, age float64) {
	t, hue, dice := age/b.life, paint.Hex(pulseHue), b.seed
	radius := b.size * (0.05 + 0.95*rush(t*2.5))
	f.Ground.level(brush{shape: wave, ink: translucent(hue, 0.8*(1-t)), k: 0.5}, b.at, radius)
	f.Ground.Ring(b.at, radius, 2.5, 0, shine(hue.Mix(paint.Hex(whiteHue), 0.6), 1-t))
	f.Air.upright(brush{shape: dome, ink: translucent(hue, paint.Clamp(1-1.6*t)), k: f.Stage.CosPitch, extra: [2]float32{4, 0}}, b.at, radius)
	if f.Flashes {
		dice = paint.Seed(int(b.seed), int(age*14), 0)
	}
	for range max(f.some(6), 2) {
		f.bolt(b.at.Up(0.3), b.at.Add(paint.Heading(dice.Angle(), radius)), 0.05, shine(hue, paint.Clamp(1.5-2*t)), 0, &dice)
	}
	f.lamp(b.at, b.size*2, hue, 1-t)
}

// crackle shows that a pulse has disabled a body.
func (f *Frame) crackle(b *Body) {
	size, hue := Girth(b.Kind), paint.Hex(pulseHue)
	f.Ground.level(brush{shape: wave, ink: shine(hue, 0.6), k: 0.45}, b.Foot, size*1.5)
	f.cycle(1+int(2*size+0.5), 0.5, int(b.ID), func(t float64, dice paint.Dice) {
		way := paint.Heading(dice.Angle(), size*0.9)
		top := b.Foot.Up(min(b.Height*0.7, 0.9))
		f.bolt(top.Add(way), top.Sub(way).Add(jitter(&dice, 0.3*size)), 0.045, shine(hue, paint.Clamp(2*(1-t))), 0, &dice)
	})
}

// boost trails fire behind a body whose ability speeds it up.
func (f *Frame) boost(b *Body) {
	size, hue := Girth(b.Kind), paint.Hex(flameHue)
	length := 0.6*size + 5*paint.At(b.Pos).Sub(paint.At(b.Prev.Pos)).Len()
	f.Ground.level(brush{shape: glow, ink: shine(hue, 0.8)}, b.Foot, size*2.2)
	for _, side := range [...]float64{-0.4, 0.4} {
		vent := b.Foot.Up(b.Height / 2).Sub(paint.Heading(b.Heading+side, 0.7*size))
		f.Air.comet(vent.Sub(paint.Heading(b.Heading, length)), vent, 0.09, shine(hue, 1), 1)
	}
}

// Cloud draws a screen of smoke. The rim on the ground shows just how far it hides.
func (f *Frame) Cloud(c *sim.Cloud) {
	const goldenAngle = 2.39996 // spreads points evenly over a disc
	at, radius := paint.At(c.Pos), paint.Cells(c.Radius)
	if !f.Stage.Shows(f.Stage.Project(at), radius+3) {
		return
	}
	f.Stand(f.floorOf(at))
	age, hue := f.Now-Seconds(c.From, 0), paint.Hex(screenHue)
	grown, opacity := rush(age/0.9), paint.Clamp((Seconds(c.Until, 0)-f.Now)/1.5)
	f.Ground.level(brush{shape: wave, ink: Coat(hue, 0.6*opacity*grown), k: 0.3}, at, radius)
	puffs := min(max(f.some(4.5*radius*radius), 8), 64)
	for i := range puffs {
		dice := paint.Seed(int(c.From), i, 8)
		out, turn := math.Sqrt((float64(i)+0.5)/float64(puffs)), float64(i)*goldenAngle+age*dice.Spread(0.12)
		place := at.Add(paint.Heading(turn, 0.82*radius*out*grown)).Up(0.25 + 0.5*(1-out) + 0.12*math.Sin(age+float64(i)))
		size := radius * 2 / math.Sqrt(float64(puffs)) * dice.Range(0.85, 1.2) * (0.3 + 0.7*grown)
		f.Air.upright(brush{shape: smoke, ink: Coat(hue.Scale(float32(dice.Range(0.9, 1.1))), 0.45*opacity), k: 0.4, extra: grain(dice, age)}, place, size)
	}
}

// honourUpgrade marks each of a player's units and buildings that has just been given an upgrade.
func (e *Effects) honourUpgrade(v *fog.View, event *sim.Event, now float64) {
	for i := range v.Entities {
		unit := &v.Entities[i]
		if at := paint.At(unit.Pos); unit.Owner == event.Seat && unit.Upgrades.Has(rules.UpgradeID(event.Amount)) && !e.unwatched(at) {
			b := burst{born: now, at: at, source: unit.ID, size: Girth(unit.Kind), seed: paint.Seed(int(v.Tick), int(unit.ID), 3)}
			e.start(gunfire, b, drawHonour, 1.1, 2)
		}
	}
}

package fx

import (
	"math"

	"ironstep/render/camera"
	"ironstep/render/internal/paint"
)

// flash lights the whole viewport.
func (f *Frame) flash(c paint.Color, strength float64) {
	if f.Flashes && strength > 0 {
		middle := f.Stage.Project(paint.Spot{X: f.Stage.Center.X, Y: f.Stage.Center.Y})
		size := f.Stage.Viewport.Size()
		f.light.add(brush{shape: glow, ink: Coat(c, 0.7*strength)}, middle, camera.Point{X: 2 * float64(size.X)}, camera.Point{Y: 2 * float64(size.Y)})
	}
}

// drawWarp draws a whirl of light under a pillar. It winds inwards and up
// where units leave, and the other way where they arrive, which shot says.
func drawWarp(f *Frame, b *burst, age float64) {
	t, radius := age/b.life, b.size
	hue, pale := paint.Hex(warpHue), paint.Hex(0xc9f4ff)
	strength := rush(t*9) * paint.Clamp(2.2*(1-t))
	way := float64(1 - 2*b.shot)

	f.Ground.level(brush{shape: glow, ink: Coat(paint.Hex(0x070a3c), strength)}, b.at, radius*2.1)
	f.Ground.level(brush{shape: wave, ink: shine(hue, strength), k: 0.3}, b.at, radius)
	f.Ground.Ring(b.at, radius, 2.5, 0, shine(pale, strength))
	f.Ground.level(brush{shape: wave, ink: shine(pale, 0.8*paint.Clamp(1-t*3)), k: 0.2}, b.at, radius*(1+1.4*rush(t*3)))
	const arms, joints = 7, 14
	for arm := range arms {
		place := func(joint int) paint.Spot {
			out := float64(joint) / joints
			return b.at.Add(paint.Heading(float64(arm)*2*math.Pi/arms+out*3+way*age*3.2, radius*out))
		}
		for joint := range joints {
			f.Ground.ray(place(joint), place(joint+1), 0.2-0.01*float64(joint), shine(hue, strength*(1-0.05*float64(joint))), 0.7)
		}
	}

	top := b.at.Up(11)
	f.Air.comet(top, b.at, radius*0.85*strength, shine(hue, 0.3*strength), 0)
	f.Air.comet(top, b.at, radius*0.22*strength*(1-t), shine(hue, strength), 1)
	f.Air.glow(b.at, radius*0.4*strength, shine(pale, strength*(1-t)))
	for i := range 4 {
		_, climb := math.Modf(8 + float64(i)/4 + way*age*0.7)
		f.Air.level(brush{shape: wave, ink: shine(hue, strength*math.Sin(climb*math.Pi)), k: 0.12}, b.at.Up(climb*6), radius*(1-0.7*climb))
	}
	dice := b.seed
	for range 70 {
		angle, out := dice.Angle(), radius*dice.Range(0.5, 1.1)
		_, climb := math.Modf(8 + dice.Roll() + way*age*dice.Range(0.4, 0.9))
		place := func(c float64) paint.Spot { return b.at.Add(paint.Heading(angle+c*4, out*(1-0.75*c))).Up(c * c * 7) }
		f.Air.comet(place(climb-way*0.06), place(climb), 0.06, shine(hue, strength*math.Sin(climb*math.Pi)), 1)
	}
	f.lamp(b.at, radius*2.6, paint.Hex(arcHue).Mix(hue, 0.3), 0.55*strength)
	f.flash(pale, 0.7*(1-age/0.35))
}

// drawShieldDome draws a bolt from the sky, and the dome that it raises.
func drawShieldDome(f *Frame, b *burst, age float64) {
	t, hue, pale := age/b.life, paint.Hex(shieldHue), paint.Hex(0xffeeb8)
	radius, strength := b.size*(0.1+0.9*rush(age/0.55)), paint.Clamp(2.5*(1-t))
	crown := b.at.Up(radius)

	f.Ground.level(brush{shape: wave, ink: translucent(hue.Mix(paint.Hex(0xd8400c), 0.6), 0.8*strength), k: 0.5}, b.at, radius)
	f.Ground.Ring(b.at, radius, 3, 0, shine(pale, strength))
	f.Ground.level(brush{shape: wave, ink: Coat(f.Theme.Dust, 0.8*paint.Clamp(1-t*2.5)), k: 0.25, extra: grain(b.seed, 1)}, b.at, b.size*2.2*rush(t*2.5))
	f.Air.upright(brush{shape: dome, ink: translucent(hue, strength), k: f.Stage.CosPitch, extra: [2]float32{6, float32(age * 0.6)}}, b.at, radius)
	if left := 1 - age/1.1; left > 0 {
		f.Air.comet(b.at.Up(14), crown, 0.8*left, shine(hue, 1), 1)
		f.Air.star(crown, 2.6*left, shine(pale, 1))
	}
	// Lightning runs down from the crown to the rim.
	dice := b.seed
	if f.Flashes {
		dice = paint.Seed(int(b.seed), int(age*9), 0)
	}
	for range 4 {
		out, last := paint.Heading(dice.Angle(), radius), crown
		for step := 1; step <= 3; step++ {
			sin, cos := math.Sincos(float64(step) * math.Pi / 6)
			next := b.at.Add(out.Scale(sin)).Up(radius * cos)
			f.bolt(last, next, 0.06, shine(hue, strength*(1-t)), 1, &dice)
			last = next
		}
	}
	f.lamp(b.at, b.size*2.4, hue, 0.6*strength)
	f.flash(pale, 0.7*(1-age/0.35))
}

package fx

import (
	"math"

	"ironstep/render/internal/paint"
)

const explosionSeconds = 3.6

// wind returns how far smoke drifts in a second. Like the sun it turns with the camera.
func (f *Frame) wind() paint.Spot { return f.Stage.Shadow.Scale(0.28) }

// spray returns the colour of what a blast or a gust throws up from a place.
func (f *Frame) spray(at paint.Spot) paint.Color {
	if f.Bridges.Wet(at) {
		return paint.Hex(foamHue)
	}
	return f.Theme.Dust
}

// rush goes from 0 to 1, fast at first.
func rush(t float64) float64 {
	left := 1 - paint.Clamp(t)
	return 1 - left*left*left
}

func drawHit(f *Frame, b *burst, age float64) {
	dice, t := b.seed, age/b.life
	at := b.at.Add(jitter(&dice, 0.14))
	for range max(f.some(2), 1) {
		heat := 1.15 - age*dice.Range(3, 4.5)
		place := at.Add(jitter(&dice, b.size*0.6).Scale(rush(t * 2))).Up(0.5 * t)
		f.Air.flame(place, b.size*(0.55+0.6*rush(t*2.5)), max(heat, 0), (1-t)*paint.Clamp(0.55+heat*2), dice)
	}
	if t < 0.45 {
		f.sparks(at, f.some(5), b.size*2.4, t/0.45, paint.Hex(sparkHue), &dice)
		f.lamp(at, b.size*4.5, paint.Hex(flameHue), 0.6*(1-t/0.3))
	}
}

func drawExplosion(f *Frame, b *burst, age float64) {
	size, hue := b.size, paint.Hex(flameHue)
	age /= 0.55 + 0.45*min(size, 1.6) // small ones are quicker
	if t := age / 0.5; t < 1 && b.at.Z == 0 {
		f.Ground.level(brush{shape: wave, ink: Coat(f.spray(b.at), 1-t), k: 0.35, extra: grain(b.seed, 1)}, b.at, size*(0.6+2*rush(t)))
	}
	f.lamp(b.at, size*4+1, hue, 1.1*(1-rush(age/1.5)))

	// Balls of fire swell, rise, and cool into smoke. The hottest are drawn last.
	balls := max(f.some(6+4*size), 2)
	for i := range balls {
		dice := paint.Seed(int(b.seed), balls-i, 1)
		way := jitter(&dice, size*0.75)
		way.Z = math.Abs(way.Z)*1.1 + 0.15*size
		cooling := dice.Range(0.75, 1.1) + 1.1*float64(balls-1-i)/10
		t := age / dice.Range(2, explosionSeconds-0.8)
		if t >= 1 {
			continue
		}
		at := b.at.Add(way.Scale(0.25 + 0.85*rush(age/0.45))).Add(f.wind().Scale(age)).Up(age * dice.Range(0.3, 0.85) * math.Sqrt(size))
		radius := size * dice.Range(0.48, 0.72) * (0.45 + 0.55*rush(age/0.25) + 0.45*t)
		heat := max(1.2-cooling*math.Sqrt(age)*1.05, 0)
		f.Air.flame(at, radius, heat, paint.Clamp(0.7*(1-t)+heat*2), dice)
	}
	f.debris(b, age)
	if t := age / 0.7; t < 1 {
		dice := b.seed
		f.sparks(b.at.Up(0.3), f.some(7+5*size), size*2.6, t, paint.Hex(sparkHue), &dice)
	}
	if left := 1 - age/0.2; left > 0 && f.Flashes {
		f.Air.glow(b.at.Up(0.4*size), size*2.4, shine(paint.Hex(sparkHue), left))
	}
}

// debris throws out dark fragments, which glow at first and lie where they fall.
func (f *Frame) debris(b *burst, age float64) {
	const gravity, seconds = 9, 1.6
	if age > seconds {
		return
	}
	for i := range f.some(4 + 4*b.size) {
		dice := paint.Seed(int(b.seed), i, 2)
		speed := jitter(&dice, 1.2+1.3*b.size)
		speed.Z = dice.Range(2.5, 4+b.size)
		landing := (speed.Z + math.Sqrt(speed.Z*speed.Z+2*gravity*b.at.Z)) / gravity
		place := func(t float64) paint.Spot { return b.at.Add(speed.Scale(t)).Up(-gravity * t * t / 2) }
		t := min(age, landing)
		at, half := place(t), paint.Heading(dice.Angle()+t*12, dice.Range(0.035, 0.08))
		if i%2 == 0 && age < landing {
			f.Air.comet(place(max(t-0.13, 0)), at, 0.07, shine(paint.Hex(flameHue), 1-age/landing), 0.5)
		}
		f.Air.Line(at.Sub(half), at.Add(half), 0.06*f.Stage.Zoom, Coat(paint.Hex(sootHue), paint.Clamp(3*(seconds-age))))
	}
}

func drawScorch(f *Frame, b *burst, age float64) {
	if f.Bridges.Wet(b.at) {
		return // the bridge under it has fallen
	}
	light := f.Scene.Daylight(b.at)
	opacity := 0.62 * rush(age/0.3) * paint.Clamp((b.life-age)/20) * light
	f.Ground.level(brush{shape: blot, ink: Coat(paint.Hex(0x17120e), opacity), extra: grain(b.seed, 0)}, b.at, b.size*1.5)
	if left := 1 - age/2.5; left > 0 {
		f.Ground.level(brush{shape: blot, ink: shine(paint.Hex(0xff5a14), 0.6*left*left*light), extra: grain(b.seed, 40)}, b.at, b.size*0.8)
	}
}

func drawSplash(f *Frame, b *burst, age float64) {
	t, foam, dice := age/b.life, paint.Hex(foamHue), b.seed
	f.Ground.level(brush{shape: wave, ink: Coat(foam, 1-t), k: 0.35, extra: grain(b.seed, 1)}, b.at, b.size*(0.4+1.4*rush(t)))
	for range max(f.some(8), 2) {
		at := b.at.Add(jitter(&dice, b.size*0.6).Scale(t))
		at.Z = dice.Range(1, 7) * b.size * t * (1 - t)
		f.Air.puff(at, b.size*(0.3+0.25*t), foam, 0.9, t, dice)
	}
}

func drawDustRing(f *Frame, b *burst, age float64) {
	t, dice := age/b.life, b.seed
	n := max(f.some(2+9*b.size), 1)
	for i := range n {
		at := b.at.Add(paint.Heading((float64(i)+dice.Roll())*2*math.Pi/float64(n), b.size*(0.95+0.5*rush(t))))
		f.Air.puff(at.Up(0.1+0.25*t), (0.12+0.22*b.size)*(0.7+t), f.Theme.Dust, 0.6, t, dice)
	}
}

// drawHonour marks a promotion or a capture.
func drawHonour(f *Frame, b *burst, age float64) {
	t, hue, dice := age/b.life, paint.Hex(sparkHue), b.seed
	at, ok := f.Scene.Middle(b.source)
	if !ok {
		at = b.at
	}
	f.Air.level(brush{shape: wave, ink: shine(hue, 1-t), k: 0.3}, at, b.size*(0.8+rush(t))+0.2)
	for range f.some(7) {
		f.Air.star(at.Add(jitter(&dice, b.size)).Up(t*dice.Range(0.5, 1.3)), 0.22*(1-t), shine(hue, 1))
	}
}

func drawErased(f *Frame, b *burst, age float64) {
	t, hue, dice := age/b.life, paint.Hex(eraseHue), b.seed
	middle, size := b.at.Up(0.4), b.size+0.3
	f.Air.upright(brush{shape: wave, ink: shine(hue, 1-t), k: 0.5}, middle, size*1.5*(1-rush(t*2)))
	f.Air.star(middle, size*2.4*math.Sin(math.Pi*rush(t*1.5)), shine(hue.Mix(paint.Hex(whiteHue), 0.7), 1))
	for range f.some(14 + 14*size) {
		at := middle.Add(jitter(&dice, size*0.8)).Up(t * t * dice.Range(1, 3))
		f.Air.comet(at.Up(-0.1-0.4*t), at, 0.05, shine(hue, 1-t), 0.8)
	}
	f.lamp(b.at, size*3, hue, 1-t)
}

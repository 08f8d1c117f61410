package fx

import (
	"math"

	"ironstep/render/internal/paint"
	"ironstep/sim"
	"ironstep/sim/rules"
)

const (
	dangerHue = 0xff3820
	sunHue    = 0xffc83c
	// skyHeight is where things from the sky come into view, in cells.
	skyHeight = 16
)

// Skyward returns the way to the sky, one cell high. It leans up the screen as the view flattens, where height
// alone would not show.
func (f *Frame) Skyward() paint.Spot {
	const lean = 0.6
	return f.Stage.Near.Scale(-lean * paint.Clamp(1-math.Sqrt2*f.Stage.SinPitch)).Up(1)
}

// Uplink draws the ray that a lance's building sends to the sky while it strikes.
func (f *Frame) Uplink(tip paint.Spot) {
	hue := paint.Hex(sunHue)
	f.Air.comet(tip.Add(f.Skyward().Scale(skyHeight)), tip, 0.25, shine(hue, 1), 1)
	f.Air.star(tip, 1+0.15*math.Sin(f.Now*9), shine(hue.Mix(paint.Hex(whiteHue), 0.6), 1))
	f.lamp(tip, 3, hue, 0.6)
}

// Strike draws a superweapon's warning until it lands, and a lance's beam while it burns. A warning is public,
// so fog does not dim it.
func (f *Frame) Strike(s *sim.Strike, super *rules.Superweapon) {
	from, to, radius := paint.At(s.From), paint.At(s.To), paint.Cells(super.Radius)
	if !f.Stage.Shows(f.Stage.Project(from.Mix(to, 0.5)), radius+to.Sub(from).Len()/2+skyHeight) {
		return
	}
	warned, lands, ends := Seconds(s.WarnedAt, 0), Seconds(s.LandsAt, 0), Seconds(s.EndsAt, 0)
	if f.Now < lands {
		f.Stand(f.floorOf(from))
		f.warn(from, to, radius, f.Now-warned, (f.Now-warned)/(lands-warned))
		if super.Effect == rules.Lance {
			f.gatherLight(from, radius, (f.Now-warned)/(lands-warned))
		}
	} else if f.Now < ends {
		at := from.Mix(to, (f.Now-lands)/(ends-lands))
		f.Stand(f.floorOf(at))
		f.markLane(at, to, radius, 1)
		f.lance(at, radius, min((f.Now-lands)*8, (ends-f.Now)*4, 1))
	}
}

// warn marks the ground that will be struck. A disc grows to fill the ring as t goes from 0 to 1.
func (f *Frame) warn(from, to paint.Spot, radius, age, t float64) {
	shown, hue := rush(age*3), paint.Hex(dangerHue)
	beat := 1.0
	if f.Flashes {
		beat = 0.8 + 0.2*math.Cos(age*(5+5*t)) // it quickens
	}
	f.markLane(from, to, radius, shown)
	f.Ground.Ring(from, radius+2/f.Stage.Zoom, 7, 0, Ink{3: float32(0.5 * shown)})
	f.Ground.Ring(from, radius, 3.5, 0.14, Coat(hue, shown*beat))
	f.Ground.Ring(from, radius*t+0.01, 2, 0.3, Coat(hue.Mix(paint.Hex(sunHue), 0.3), 0.8*shown))
	// The sights are over everything, since buildings and trees may hide all the ground.
	const sights = 8
	for i := range sights {
		way := paint.Heading((float64(i)+age*0.3)*2*math.Pi/sights, radius)
		outer, inner := from.Add(way.Scale(1+0.6*(1-shown))), from.Add(way.Scale(0.86-0.12*float64(i%2)))
		f.Air.Line(outer, inner, 6, Ink{3: float32(0.45 * shown)})
		f.Air.Line(outer, inner, 3, Coat(hue.Mix(paint.Hex(whiteHue), 0.25), shown*beat))
	}
	f.Air.comet(from.Up(5), from, 0.1, shine(hue, shown*beat), 0.6)
	f.Air.star(from, 0.6*beat, shine(hue, shown))
}

// markLane marks the strip that a lance has yet to sweep, with arrows that run the way that it will.
func (f *Frame) markLane(from, to paint.Spot, radius, opacity float64) {
	const arrowGap = 1.3 // cells
	length := to.Sub(from).Len()
	if length < 0.1 {
		return
	}
	way, ink := toward(from, to), Coat(paint.Hex(dangerHue), opacity)
	side := paint.Spot{X: -way.Y, Y: way.X}.Scale(radius)
	f.Ground.plate(brush{shape: box, ink: ink, k: 0.2, extra: [2]float32{1e4, float32(radius * f.Stage.Zoom)}}, from.Mix(to, 0.5), way.Scale(length/2), side)
	f.Ground.Ring(to, radius, 2, 0.1, ink)
	_, phase := math.Modf(f.Now)
	for back := (1 - phase) * arrowGap; back < length; back += arrowGap {
		tip := to.Sub(way.Scale(back))
		for _, wing := range [...]float64{-0.4, 0.4} {
			f.Air.Line(tip, tip.Add(side.Scale(wing)).Sub(way.Scale(0.35*radius)), 3, Coat(paint.Hex(sunHue), 0.85*opacity))
		}
	}
}

// gatherLight draws the rays that close into a lance's beam as t goes from 0 to 1.
func (f *Frame) gatherLight(at paint.Spot, radius, t float64) {
	const rays = 6
	for i := range rays {
		foot := at.Add(paint.Heading(float64(i)*2*math.Pi/rays+5*t*t, radius*(1-t*t)))
		f.Air.comet(at.Add(f.Skyward().Scale(skyHeight)), foot, 0.04+0.06*t, shine(paint.Hex(sunHue), 0.25+0.6*t), t)
		f.Air.star(foot, 0.2+0.3*t, shine(paint.Hex(sunHue), 1))
	}
	f.lamp(at, radius*2, paint.Hex(sunHue), 0.5*t)
}

// lance draws the beam.
func (f *Frame) lance(at paint.Spot, radius, strength float64) {
	hue, pale, top := paint.Hex(sunHue), paint.Hex(0xfff6d0), at.Add(f.Skyward().Scale(skyHeight))
	f.Ground.level(brush{shape: wave, ink: translucent(paint.Hex(0xff6a14), strength), k: 0.6}, at, radius)
	f.Ground.Ring(at, radius, 3, 0, shine(pale, strength))
	f.Air.comet(top, at, radius*1.05*strength, shine(hue, 0.55), 0)
	f.Air.comet(top, at, radius*0.4*strength, shine(hue, 1), 1)
	f.Air.glow(at, radius*0.9*strength, shine(pale, 1))
	f.Air.star(at, radius*1.5*strength, shine(pale, 1))
	f.cycle(3, 0.7, 0, func(t float64, _ paint.Dice) {
		f.Air.level(brush{shape: wave, ink: shine(hue, strength*math.Sin(t*math.Pi)), k: 0.15}, at.Up(7*(1-t)), radius*(0.5+0.4*t))
	})
	f.cycle(max(f.some(14), 4), 0.6, 1, func(t float64, dice paint.Dice) {
		rim := at.Add(paint.Heading(dice.Angle(), radius*(0.45+0.5*t)))
		f.Air.flame(rim.Up(0.2+t*t), 0.3*radius*(1-0.6*t), 1.1-0.7*t, strength*paint.Clamp(t*8)*paint.Clamp(3*(1-t)), dice)
		f.sparks(rim, 1, 1.6, t, paint.Hex(sparkHue), &dice)
	})
	f.lamp(at, radius*3.5, hue, 0.9*strength)
}

// scorchLanes leaves burnt ground, or steam, behind each lance that burns.
func (e *Effects) scorchLanes(strikes []sim.Strike, r *rules.Rules, tick rules.Tick) {
	const everyTicks = 10
	for i := range strikes {
		s := &strikes[i]
		if tick < s.LandsAt || tick >= s.EndsAt || tick%everyTicks != 0 {
			continue
		}
		b := burst{born: Seconds(tick, 0), at: paint.At(s.Pos(tick)), size: 0.5 * paint.Cells(r.Kinds[s.Kind].Super.Radius), seed: paint.Seed(int(tick), i, 9)}
		if e.bridges.Wet(b.at) {
			e.splash(b)
		} else {
			e.start(scars, b, drawScorch, 60, b.size)
		}
	}
}

// landStrike starts a missile's blast, or the flash with which a lance begins.
func (e *Effects) landStrike(super *rules.Superweapon, b burst) {
	b.size, b.shake = paint.Cells(super.Radius), 0.1
	if super.Effect == rules.Lance {
		e.start(spectacles, b, drawShock, 0.9, 2*b.size)
		return
	}
	b.shake = 0.4
	e.start(spectacles, b, drawShock, 1.3, 2*b.size)
	b.shake = 0
	e.start(spectacles, b, drawMushroom, 7, 3*b.size)
	const secondaries = 7
	for i := range secondaries {
		after := b
		after.seed, after.size = paint.Seed(int(b.seed), i, 4), 0.2*b.size
		after.at = b.at.Add(paint.Heading((float64(i)+b.seed.Roll())*2*math.Pi/secondaries, b.size*b.seed.Range(0.5, 0.8)))
		after.born += b.seed.Range(0.1, 0.45)
		e.explode(after)
	}
	if b.size *= 0.62; !e.bridges.Wet(b.at) {
		e.start(scars, b, drawScorch, 120, b.size)
	}
}

// drawShock draws a flash, and the wave that runs out to a blast's edge and beyond.
func drawShock(f *Frame, b *burst, age float64) {
	t := age / b.life
	f.Ground.level(brush{shape: wave, ink: Coat(f.spray(b.at), 1-t), k: 0.3, extra: grain(b.seed, 1)}, b.at, b.size*1.7*rush(t))
	f.Air.level(brush{shape: wave, ink: shine(paint.Hex(whiteHue), 0.8*paint.Clamp(1-2*t)), k: 0.15}, b.at, b.size*1.5*rush(2*t))
	f.lamp(b.at, b.size*2.5, paint.Hex(flameHue), 1-t)
	f.flash(paint.Hex(sparkHue), 0.9*(1-age/0.4))
}

// drawMushroom draws a ball of fire that climbs on a stem and rolls out into a cap of smoke.
func drawMushroom(f *Frame, b *burst, age float64) {
	const skirt, stem, rim, crown = 10, 7, 12, 4 // balls
	t, size := age/b.life, b.size
	opacity, height, spread := paint.Clamp(2.2*(1-t)), size*1.15*rush(t*1.5), size*(0.12+0.3*rush(t*3))
	ball := func(i int, at paint.Spot, radius, cooling float64) {
		dice := paint.Seed(int(b.seed), i, 5)
		heat := max(1.25-cooling*dice.Range(0.85, 1.15)*math.Sqrt(age), 0)
		place := b.at.Add(at).Add(jitter(&dice, 0.05*size)).Add(f.wind().Scale(0.25 * age * at.Z / size))
		f.Air.flame(place, radius*dice.Range(0.85, 1.15)*(0.3+0.7*rush(age*3)), heat, opacity*paint.Clamp(0.75+heat), dice)
	}
	// Each ring starts at its far side, so that the nearer balls cover the further.
	round := func(i, n int, radius float64) paint.Spot {
		turn := float64((i+1)/2*(i%2*2-1)) * 2 * math.Pi / float64(n)
		return paint.Heading(f.Stage.Yaw-math.Pi/2+turn, radius)
	}
	for i := range skirt {
		ball(i, round(i, skirt, size*0.5*rush(t*3)).Up(0.3), 0.2*size*(1-0.5*t), 1.1)
	}
	for i := range stem {
		ball(skirt+i, paint.Spot{Z: height * float64(i) / stem}, 0.17*size, 0.6)
	}
	for i := range rim {
		ball(skirt+stem+i, round(i, rim, spread).Up(height), 0.22*size, 0.72)
	}
	for i := range crown {
		ball(skirt+stem+rim+i, round(i, crown, 0.35*spread).Up(height+0.14*size), 0.26*size, 0.55)
	}
}

// Exhaust draws the flame and smoke of a great missile whose tail is at a point. way is one cell along its course.
func (f *Frame) Exhaust(tail, way paint.Spot) {
	hue := paint.Hex(flameHue)
	f.cycle(max(f.some(14), 3), 0.9, 0, func(t float64, dice paint.Dice) {
		at := tail.Sub(way.Scale(0.8 + 5*t)).Add(jitter(&dice, 0.1+0.3*t))
		if at.Z < 0.3 { // it spreads over the ground
			at = at.Add(paint.Heading(dice.Angle(), 0.4*(0.3-at.Z)))
			at.Z = 0.3
		}
		f.Air.puff(at, 0.35+0.55*t, paint.Hex(0xf0ede8), 0.8, t, dice)
	})
	end := tail.Sub(way.Scale(2))
	end.Z = max(end.Z, 0)
	f.Air.comet(end, tail, 0.36, shine(hue, 1), 1)
	f.Air.glow(tail, 0.7, shine(hue, 1))
	f.lamp(tail, 3, hue, 0.7)
}

package fx

import (
	"math"

	"ironstep/fog"
	"ironstep/render/internal/paint"
	"ironstep/render/internal/relief"
	"ironstep/sim/rules"
)

// The colours of effects.
const (
	flameHue  = 0xffa23a
	sparkHue  = 0xffdf8a
	beamHue   = 0x2fd8ff
	arcHue    = 0x6a70ff
	eraseHue  = 0xe05cff
	warpHue   = 0x38c8ff
	shieldHue = 0xff9418
	whiteHue  = 0xffffff
	sootHue   = 0x34302e
	fumeHue   = 0xd6d2cb
)

// ends returns where a shot starts and ends: on the drawn figures, if there are any.
func (f *Frame) ends(b *burst) (from, to paint.Spot) {
	from, to = b.at.Up(f.Air.floor), b.to.Up(f.floorOf(b.to))
	if at, ok := f.Scene.Muzzle(b.source, b.shot); ok {
		from = at
	}
	if at, ok := f.Scene.Middle(b.target); ok {
		to = at
	}
	return from.Up(-f.Air.floor), to.Up(-f.Air.floor)
}

// jitter returns an offset of up to reach cells along each axis.
func jitter(d *paint.Dice, reach float64) paint.Spot {
	return paint.Spot{X: d.Spread(reach), Y: d.Spread(reach), Z: d.Spread(reach)}
}

// toward returns the offset one cell long from one point to another.
func toward(from, to paint.Spot) paint.Spot {
	way := to.Sub(from)
	return way.Scale(1 / (way.Len() + 1e-9))
}

func drawMuzzle(f *Frame, b *burst, age float64) {
	from, to := f.ends(b)
	way, dice := toward(from, to), b.seed
	for i := range f.some(2) {
		t := age / b.life
		at := from.Add(way.Scale(b.size * (0.12 + 0.3*float64(i)) * math.Sqrt(t))).Up(0.25 * t)
		f.Air.puff(at.Add(jitter(&dice, 0.05)), b.size*(0.1+0.2*t), paint.Hex(fumeHue), 0.55, t, dice)
	}
	if left := 1 - age/0.13; left > 0 {
		f.Air.comet(from.Add(way.Scale(0.75*b.size)), from, 0.15*b.size*left, shine(paint.Hex(flameHue), 1), 1)
		f.Air.flame(from.Add(way.Scale(0.14*b.size)), 0.2*b.size, 0.7+0.6*left, min(2*left, 1), dice)
		f.lamp(from, 1.3*b.size, paint.Hex(flameHue), 0.6*left)
	}
}

func drawBullet(f *Frame, b *burst, age float64) {
	const flight = 0.13
	from, to := f.ends(b)
	dice := b.seed
	to = to.Add(jitter(&dice, 0.12))
	if t := age / flight; t < 1 {
		f.Air.comet(from.Mix(to, max(t-0.15, 0)*0.9), from.Mix(to, 0.25+0.75*t), 0.035, shine(paint.Hex(sparkHue), 1), 0.8)
		f.Air.star(from, 0.22*(1-t), shine(paint.Hex(sparkHue), 1))
		return
	}
	f.sparks(to, f.some(3), 0.5, (age-flight)/(b.life-flight), paint.Hex(sparkHue), &dice)
}

// sparks draws n streaks that fly up to reach cells, and fall, as t goes from 0 to 1.
func (f *Frame) sparks(at paint.Spot, n int, reach, t float64, c paint.Color, dice *paint.Dice) {
	for range n {
		way := jitter(dice, reach)
		way.Z = math.Abs(way.Z) + 0.2*reach
		place := func(t float64) paint.Spot { return at.Add(way.Scale(t * (2 - t))).Up(-0.5 * reach * t * t) }
		f.Air.comet(place(max(t-0.22, 0)), place(t), 0.03, shine(c, min(2.5*(1-t), 1)), 0.7)
	}
}

func drawBeam(f *Frame, b *burst, age float64) {
	from, to := f.ends(b)
	t, hue, dice := age/b.life, paint.Hex(beamHue), b.seed
	left := (1 - t) * min(0.4+t*12, 1)
	f.Air.ray(from, to, 0.24*b.size*left, shine(hue, 0.5*left), 0)
	f.Air.ray(from, to, 0.085*b.size*left, shine(hue, min(2*left, 1)), 1)
	f.Air.star(from, 0.5*left, shine(hue.Mix(paint.Hex(whiteHue), 0.6), 1))
	f.Air.glow(to, 0.7*left, shine(hue, 1))
	f.Air.star(to, 0.7*left, shine(paint.Hex(whiteHue), left))
	f.sparks(to, f.some(6), 0.8, t, hue.Mix(paint.Hex(whiteHue), 0.4), &dice)
	f.lamp(to, 1.8, hue, 0.7*left)
}

func drawLightning(f *Frame, b *burst, age float64) {
	from, to := f.ends(b)
	left, hue, dice := 1-age/b.life, paint.Hex(arcHue), b.seed
	if f.Flashes {
		dice = paint.Seed(int(b.seed), int(age*16), 0) // it strikes anew
	}
	f.bolt(from, to, 0.075, shine(hue, min(2*left, 1)), f.some(3), &dice)
	f.Air.glow(from, 0.45*left, shine(hue, 1))
	f.Air.glow(to, 0.65*left, shine(hue, 1))
	f.Air.star(to, 0.55*left, shine(paint.Hex(whiteHue), left))
	f.lamp(from.Mix(to, 0.7), 2.4, hue, 0.7*left)
}

// bolt draws a jagged line with up to so many forks.
func (f *Frame) bolt(from, to paint.Spot, width float64, ink Ink, forks int, dice *paint.Dice) {
	length := to.Sub(from).Len()
	joints := min(int(length*(1+1.6*f.detail))+2, 14)
	last := from
	for i := 1; i <= joints; i++ {
		t := float64(i) / float64(joints)
		next := from.Mix(to, t).Up(0.25 * length * t * (1 - t))
		if i < joints {
			next = next.Add(jitter(dice, 0.17))
		}
		if f.detail > 0.5 {
			f.Air.ray(last, next, width*3, Ink{ink[0] * 0.3, ink[1] * 0.3, ink[2] * 0.45, ink[3] * 0.6}, 0)
		}
		f.Air.ray(last, next, width, ink, 1)
		if forks > 0 && i < joints && dice.Roll() < 0.35 {
			forks--
			f.bolt(next, next.Add(toward(last, next).Scale(0.55)).Add(jitter(dice, 0.45)), width*0.55, ink, 0, dice)
		}
		last = next
	}
}

func drawSlash(f *Frame, b *burst, age float64) {
	from, to := f.ends(b)
	at, t, dice := to.Add(toward(to, from).Scale(0.25)), age/b.life, b.seed
	f.Air.star(at, 0.4*(1-t), shine(paint.Hex(sparkHue), 1))
	f.sparks(at, f.some(7), 0.65, t, paint.Hex(flameHue), &dice)
}

func drawEraseRay(f *Frame, b *burst, _ float64) {
	from, to := f.ends(b)
	hue, way := paint.Hex(eraseHue), toward(from, to)
	side := paint.Spot{X: -way.Y, Y: way.X}
	f.Air.ray(from, to, 0.06, shine(hue, 0.8), 0.8)
	length := to.Sub(from).Len()
	joints, last := min(f.some(length*7), 48), from
	for i := 1; i <= joints; i++ {
		t := float64(i) / float64(joints)
		sin, cos := math.Sincos(t*length*6 - f.Now*18)
		next := from.Mix(to, t).Add(side.Scale(cos).Up(sin).Scale(0.05 + 0.17*t))
		f.Air.ray(last, next, 0.04, shine(hue, 0.9), 0.4)
		last = next
	}
	f.Air.star(from, 0.3, shine(hue.Mix(paint.Hex(whiteHue), 0.5), 1))
}

// shotAt returns where a shot is, so many ticks before its latest position.
func shotAt(s *fog.Shot, ticksAgo float64, ground *relief.Relief) paint.Spot {
	step := paint.At(s.Pos).Sub(paint.At(s.Prev))
	at, whole := paint.At(s.Pos).Sub(step.Scale(ticksAgo)), paint.Cells(s.Flown+s.Left)
	t := paint.Clamp((paint.Cells(s.Flown) - step.Len()*ticksAgo) / (whole + 1e-9))
	at.Z = paint.Lerp(heightOf(s.FromAir), heightOf(s.ToAir), t)
	switch s.Weapon.Delivery {
	case rules.Lob:
		at.Z += 1.15 * whole * t * (1 - t)
	case rules.Rocket:
		at.Z += 0.35 * whole * t * (1 - t)
	case rules.Bomb:
		at.Z = heightOf(s.FromAir) * (1 - t*t)
	}
	if ground.Flat() {
		return at
	}
	// Its ends are taken to lie on its present course.
	floor := func(cells float64, inAir bool) float64 {
		end := at.Add(step.Scale(cells / (step.Len() + 1e-9))).Ground()
		if inAir {
			return ground.Overhead(end)
		}
		return ground.Height(end)
	}
	return at.Up(paint.Lerp(floor(-t*whole, s.FromAir), floor((1-t)*whole, s.ToAir), t))
}

// Shot draws a shell, rocket or bomb in flight.
func (f *Frame) Shot(s *fog.Shot) {
	ago := 1 - f.Fraction
	at := shotAt(s, ago, f.Relief)
	f.Stand(0)
	if !f.Stage.Shows(f.Stage.Project(at), 2) {
		return
	}
	// It starts at the middle of its gun, and shows only once it has cleared the barrel.
	speed := paint.At(s.Pos).Sub(paint.At(s.Prev)).Len()
	clear := (paint.Cells(s.Flown)-0.5)/(speed+1e-9) - ago
	if clear <= 0 && s.Weapon.Delivery != rules.Bomb {
		return
	}
	size, hue := heft(s.Weapon), paint.Hex(flameHue)
	tail := shotAt(s, ago+min(clear, 1.3), f.Relief)
	if isTorpedo(s.Weapon) {
		f.torpedo(at, tail)
		return
	}
	if f.Far {
		f.Air.comet(tail, at, 0.1*size, shine(hue, 1), 1)
		return
	}
	switch s.Weapon.Delivery {
	case rules.Bomb:
		f.Ground.level(brush{shape: glow, ink: Ink{3: 0.5}}, paint.Spot{X: at.X, Y: at.Y}, 0.25)
		f.Air.Line(at.Up(0.12), at.Up(-0.12), 0.13*f.Stage.Zoom, Coat(paint.Hex(sootHue), 1))
		f.Air.glow(at, 0.16, Coat(paint.Hex(sootHue), 1))
	case rules.Rocket:
		f.Air.comet(tail, at, 0.1, shine(hue, 1), 1)
		f.Air.Line(at, at.Add(toward(tail, at).Scale(0.2)), 0.055*f.Stage.Zoom, Coat(paint.Hex(0xf2efe8), 1))
		f.Air.glow(at, 0.2, shine(hue, 1))
	default:
		f.Air.comet(tail, at, 0.065*size, shine(hue, 1), 1)
		f.Air.glow(at, 0.13*size, shine(paint.Hex(sparkHue), 1))
	}
}

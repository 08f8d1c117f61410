package fx

import (
	"slices"

	"ironstep/fog"
	"ironstep/render/internal/paint"
	"ironstep/sim"
	"ironstep/sim/rules"
)

// Heights at which things without a drawn figure are taken to be, in cells.
const (
	gunHeight = 0.35
	airHeight = float64(sim.CruiseAltitude)/(1<<16) + 0.15
)

func heightOf(inAir bool) float64 {
	if inAir {
		return airHeight
	}
	return gunHeight
}

// Girth returns about the radius of a kind, in cells.
func Girth(k *rules.Kind) float64 {
	if k.Class == rules.Building {
		return float64(k.Size.X+k.Size.Y) / 4
	}
	return paint.Cells(k.Radius)
}

// start begins an effect of a family, which may draw reach cells beyond its size.
func (e *Effects) start(family int, b burst, draw func(*Frame, *burst, float64), life, reach float64) {
	if e.far && (family == gunfire || family == trails) && !e.thinning.admit(b.at, b.born, life) {
		return
	}
	b.draw, b.life, b.reach = draw, life, b.size+reach
	e.bursts[family].add(b)
}

func (e *Effects) react(v *fog.View, event *sim.Event, now float64) {
	switch event.Type {
	case sim.Researched:
		e.honourUpgrade(v, event, now)
		return
	case sim.Hit:
		return
	}
	if event.Type.Audience() != sim.Witnesses && event.Type != sim.StrikeLanded {
		return
	}
	b := burst{
		born: now, at: paint.At(event.At), to: paint.At(event.To), source: event.Entity, target: event.Target,
		seed: paint.Seed(int(v.Tick), int(event.At.X), int(event.At.Y)),
	}
	switch event.Type {
	case sim.Fired, sim.Arced:
		e.fired(v, event, b)
		return
	case sim.Impact:
		e.struck(&v.Rules.Weapons[event.Weapon], event.Air, b)
		return
	}
	kind := &v.Rules.Kinds[event.Kind]
	b.size = Girth(kind)
	switch event.Type {
	case sim.Died, sim.Crushed:
		aloft := kind.Class == rules.Aircraft && !slices.Contains(e.landed, event.Entity)
		e.remains.add(Remains{Kind: kind, Owner: event.Seat, At: b.at, Heading: paint.Radians(event.Facing), Born: now, aloft: aloft, Sinks: e.floats(kind, b.at)})
		e.died(kind, aloft, b)
	case sim.Erased:
		e.start(blasts, b, drawErased, 1.3, 3)
	case sim.Placed, sim.Sold:
		if e.bridges.Wet(b.at) {
			e.splash(b)
			break
		}
		e.start(blasts, b, drawDustRing, 1.2, 2)
	case sim.Captured, sim.Promoted:
		e.start(blasts, b, drawHonour, 1.1, 2)
	case sim.Entered:
		if kind.Class != rules.Building && !kind.IsShip() {
			e.start(gunfire, b, drawDustRing, 0.7, 1)
		}
	case sim.Exited:
		e.stepOut(b)
	case sim.Cleared:
		e.start(blasts, b, drawCleared, 1.8, 3)
	case sim.BridgeFell:
		e.fell(e.bridges.Over(b.at), b)
	case sim.BridgeRebuilt:
		e.rebuild(e.bridges.Over(b.at), b)
	case sim.AbilityUsed:
		e.useAbility(event, kind.Ability, b)
	case sim.StrikeLanded:
		e.landStrike(&kind.Super, b)
	case sim.WarpOut, sim.WarpIn, sim.Shielded:
		b.size, b.shake = paint.Cells(kind.Super.Radius), 0.12
		if event.Type == sim.Shielded {
			e.start(spectacles, b, drawShieldDome, 2.8, 10)
			break
		}
		if event.Type == sim.WarpIn {
			b.shot = 1
		}
		e.start(spectacles, b, drawWarp, 2.6, 10)
	}
}

// heft returns how large a weapon's effects are: about 1 for a light cannon.
func heft(w *rules.Weapon) float64 { return min(0.62+float64(w.Damage)/110, 1.8) }

func (e *Effects) fired(v *fog.View, event *sim.Event, b burst) {
	w := &v.Rules.Weapons[event.Weapon]
	b.at.Z, b.to.Z = gunHeight, heightOf(event.Air)
	b.size, b.shot = heft(w), int(v.Tick/max(w.Reload, 1))
	if shooter := v.Entity(event.Entity); event.Type == sim.Arced || shooter != nil && shooter.Kind.Cargo.Fires {
		b.source = 0 // it leaves from the event's place: the last victim, or a window
	}
	reach := b.to.Sub(b.at).Len() + airHeight
	if isTorpedo(w) {
		b.at.Z, b.size = 0, 0.3
		e.splash(b)
		return
	}
	switch w.Delivery {
	case rules.Bullet:
		e.start(gunfire, b, drawBullet, 0.25, reach)
	case rules.Beam:
		e.start(gunfire, b, drawBeam, 0.5, reach)
	case rules.Arc:
		e.start(gunfire, b, drawLightning, 0.4, reach)
	case rules.Melee:
		e.start(gunfire, b, drawSlash, 0.3, reach)
	case rules.Erase:
		e.start(gunfire, b, drawEraseRay, min(float64(w.Reload)/rules.TicksPerSecond, 1), reach)
	case rules.Shell, rules.Rocket, rules.Lob:
		if !e.far { // the shot itself shows
			e.start(gunfire, b, drawMuzzle, 0.6, airHeight)
		}
	}
}

func (e *Effects) struck(w *rules.Weapon, inAir bool, b burst) {
	if !w.Delivery.Travels() {
		return
	}
	b.size = max(0.3*heft(w), 0.52*paint.Cells(w.Splash))
	switch {
	case inAir:
		b.at.Z = airHeight
		e.start(gunfire, b, drawHit, 0.8, 2)
	case e.bridges.Wet(b.at):
		if e.struckAHull(b.at) {
			hit := b
			hit.at.Z, hit.size = gunHeight, min(b.size, 0.5)
			e.start(gunfire, hit, drawHit, 0.8, 2)
		}
		if w.OnlyAfloat {
			b.size *= 1.6
		}
		e.splash(b)
	case w.Splash > 0:
		b.shake = 0.035 * b.size
		e.explode(b)
	default:
		b.at.Z = gunHeight
		e.start(gunfire, b, drawHit, 0.8, 2)
	}
}

func (e *Effects) splash(b burst) { e.start(blasts, b, drawSplash, 1.2, 3) }

func (e *Effects) died(kind *rules.Kind, aloft bool, b burst) {
	switch {
	case e.floats(kind, b.at):
		e.start(scars, b, drawFoundering, 22, 3*b.size)
	case e.bridges.Wet(b.at):
		drowned := b
		if drowned.size += 0.3; aloft {
			drowned.born += crashSeconds
		}
		e.splash(drowned)
	}
	switch kind.Class {
	case rules.Infantry:
		e.start(gunfire, b, drawDustRing, 0.7, 1)
	case rules.Building:
		whole := b.size
		b.size, b.shake = whole*1.45, 0.1*whole
		e.explode(b)
		for range int(whole * 2) {
			after := b
			after.seed = paint.Dice(b.seed.Roll() * (1 << 32))
			after.at = b.at.Add(paint.Spot{X: b.seed.Spread(whole), Y: b.seed.Spread(whole), Z: 0.3})
			after.born, after.size, after.shake = b.born+b.seed.Range(0.12, 0.8), b.seed.Range(0.5, 0.9), 0
			e.start(blasts, after, drawExplosion, explosionSeconds, 4)
		}
	default:
		b.size, b.shake = 0.3+b.size*1.2, 0.04*b.size
		if aloft {
			b.at.Z = airHeight
			e.start(blasts, b, drawExplosion, explosionSeconds, 6)
			b.at.Z, b.born = 0, b.born+crashSeconds
		}
		e.explode(b)
	}
}

// explode starts an explosion, and scorches dry ground under it.
func (e *Effects) explode(b burst) {
	e.start(blasts, b, drawExplosion, explosionSeconds, 3+3*b.size)
	if !e.bridges.Wet(b.at) {
		e.start(scars, b, drawScorch, 60, b.size)
	}
}

package script

import (
	"slices"

	"ironstep/fog"
	"ironstep/game/bot/internal/arsenal"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

const (
	fightRadius = 11 * fixed.One // what is this near to a squad is in its fight
	sameGoal    = 4 * fixed.One  // a goal that moves less is not given again
	nagTicks    = 3 * second     // between two orders to the same goal
	mostWaves   = 3              // on their way at once; further units wait at home
)

// squad is units that get their orders together.
type squad struct {
	units     []*fog.Entity // in this thought
	last      sim.Order
	orderedAt rules.Tick
}

// send gives a squad an order. One that it has already goes again only to those who are idle short of its goal.
func (p *Player) send(s *squad, verb sim.Verb, target sim.ID, to fixed.Vec) {
	units := s.units
	if verb == s.last.Verb && target == s.last.Target && (target != 0 || to.Within(s.last.To, sameGoal)) {
		if p.v.Tick < s.orderedAt+nagTicks {
			return
		}
		units = where(units, func(e *fog.Entity) bool { return e.Idle && (target != 0 || !e.Pos.Within(to, s.spread())) })
	}
	if order := (sim.Order{Verb: verb, Units: ids(units), Target: target, To: to}); len(units) > 0 && p.act(order) {
		s.last, s.orderedAt = order, p.v.Tick
	}
}

// spread returns the radius that the squad fills when it stands together.
func (s *squad) spread() fixed.Num { return fixed.Int(4 + int32(fixed.Sqrt(int64(len(s.units))))) }

// core returns the place of the unit that is nearest to the middle of the squad, which must not be empty.
func (s *squad) core() fixed.Vec {
	var x, y int64
	for _, e := range s.units {
		x, y = x+int64(e.Pos.X), y+int64(e.Pos.Y)
	}
	n := int64(len(s.units))
	return nearest(s.units, fixed.Vec{X: fixed.Num(x / n), Y: fixed.Num(y / n)}, anything).Pos
}

// forceNear sums up what is armed in the lists, and in a fight at a place.
func (p *Player) forceNear(at fixed.Vec, lists ...[]*fog.Entity) (f arsenal.Force) {
	for _, list := range lists {
		for _, e := range list {
			if isArmed(e) && e.Pos.Within(at, fightRadius) {
				p.kit.Add(&f, e.Kind, e.HP)
			}
		}
	}
	return f
}

// command moves the waves on, and has the rest defend the base until they are enough for another.
func (p *Player) command() {
	for _, w := range p.waves {
		p.advance(w)
	}
	p.waves = slices.DeleteFunc(p.waves, func(w *wave) bool { return w.phase == disbanded })
	p.guard.units = where(p.troops, p.unassigned)
	intruder := nearest(p.foes, p.terrain.home, func(e *fog.Entity) bool {
		return e.Pos.Within(p.terrain.home, 2*baseRadius) && (isArmed(e) || e.Kind.Captures) &&
			(anyNear(p.base, e.Pos, fightRadius, extendsBase) || anyNear(p.harvesters, e.Pos, fightRadius*2/3, anything)) &&
			slices.ContainsFunc(p.guard.units, func(u *fog.Entity) bool { return u.Kind.WeaponFor(e.Kind) != nil })
	})
	switch {
	case intruder != nil:
		p.send(&p.guard, sim.AttackMove, 0, intruder.Pos)
	case !p.launch():
		p.send(&p.guard, sim.AttackMove, 0, p.terrain.rally)
	}
}

// unassigned reports whether a unit or a carrier is in no wave.
func (p *Player) unassigned(e *fog.Entity) bool {
	return !slices.ContainsFunc(p.waves, func(w *wave) bool { return w.has(e) })
}

// launch makes a wave of the guard if the plan's time has come, and reports whether it did.
func (p *Player) launch() bool {
	waits := p.on(startDial) && !p.past(startDial) || p.on(superDial) && p.kit.Striker != nil && !p.struck && p.launched == 0
	if waits || len(p.waves) >= mostWaves || len(p.guard.units) == 0 || worth(p.guard.units) < p.waveWorth() {
		return false
	}
	w := &wave{members: ids(p.guard.units), tactic: p.tactic(), target: p.plan.dials[targetDial], phaseAt: p.v.Tick}
	if p.past(finishDial) {
		w.target = nearestTarget
	}
	if w.tactic == drop && !p.load(w) {
		return false
	}
	w.legs = p.terrain.legs(p.route(), w.tactic == assault)
	p.waves, p.launched = append(p.waves, w), p.launched+1
	return true
}

// waveWorth returns what the next wave must be worth.
func (p *Player) waveWorth() rules.Credits {
	const mostGrowths = 8
	first := int64(p.plan.dials[waveDial])
	return rules.Credits(first + first*int64(p.plan.dials[growthDial]*min(p.launched, mostGrowths))/100)
}

// tactic returns that of the next wave. Troops that cannot walk to the enemy are always flown there.
func (p *Player) tactic() int32 {
	tactic, carrier := p.plan.dials[tacticDial], p.carrier()
	switch {
	case p.terrain.overseas() && carrier != nil:
		return drop
	case p.past(finishDial):
		return assault
	case tactic == drop && carrier == nil:
		return raid
	}
	return tactic
}

// route returns that of the next wave.
func (p *Player) route() int32 {
	if route := p.plan.dials[routeDial]; route != alternate {
		return route
	}
	return left + p.launched%2
}

// sorts tells, for each target, the buildings that belong to it.
var sorts = [...]func(*fog.Entity) bool{
	nearestTarget: extendsBase, harvesterTarget: isDock, powerTarget: isPlant, builderTarget: isBuilder,
}

// building returns the known building of a target's sort that is nearest to a place; failing that, any; or nil.
func (p *Player) building(target int32, at fixed.Vec) *fog.Entity {
	if e := nearest(p.targets, at, sorts[target]); e != nil {
		return e
	}
	return nearest(p.targets, at, anything)
}

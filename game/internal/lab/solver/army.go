package solver

import (
	"ironstep/fog"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// closeCells is how near a group comes to a target before it picks that out, and how far its guards reach.
const closeCells = 9

// Move takes a group along a way without stopping to fight, and reports whether most of it has arrived.
func (p *Play) Move(g Group, way ...Spot) bool { return p.travel(g, sim.Move, way) }

// AttackMove is Move, fighting whatever is met.
func (p *Play) AttackMove(g Group, way ...Spot) bool { return p.travel(g, sim.AttackMove, way) }

// Attack has a group fight its way to a target and destroy it; a bridge too. It deals first with armed units that are near.
// A building that has become the player's own is sold.
func (p *Play) Attack(g Group, target Spot) {
	e := p.Entity(target.Entity)
	if e != nil && e.Owner == p.Seat {
		p.Send(sim.Order{Verb: sim.Sell, Units: []sim.ID{e.ID}})
		return
	}
	if e != nil && !e.Remembered && !e.Fallen && len(p.Free(g).Near(target, closeCells)) > 0 {
		guards := p.Foes("armed").Of("unit").Near(target, closeCells)
		if len(guards) == 0 || e.Kind.Class != rules.Building {
			p.Order(g.Where(func(u *fog.Entity) bool { return u.Kind.WeaponFor(e.Kind) != nil }), sim.Attack, target)
		} else {
			target = guards.Nearest(g.Centre())
		}
	}
	p.AttackMove(g, target)
}

// Destroy has a group Attack all that an objective marks, the nearest first. It reports whether that is done.
func (p *Play) Destroy(g Group, objective string) bool {
	p.Attack(g, p.Marker(objective, g))
	return p.Done(objective)
}

// Hunt has a group Attack the nearest of some targets, and reports whether there are any.
func (p *Play) Hunt(g, targets Group) bool {
	p.Attack(g, targets.Nearest(g.Centre()))
	return len(targets) > 0
}

// Defend keeps a group at a spot, from which it goes for the enemy units that come within so many cells.
func (p *Play) Defend(g Group, at Spot, cells int32) {
	if intruder := p.Foes("unit").Near(at, cells).Nearest(at); !intruder.Nowhere() {
		at = intruder
	}
	p.AttackMove(g, at)
}

// Escort keeps a group with the first of some wards, and has it go for the enemy units that come near.
func (p *Play) Escort(g, wards Group) {
	ward := wards.Spot()
	if g = g.Except(wards); len(p.Foes("unit").Near(ward, closeCells)) > 0 {
		p.Defend(g, ward, closeCells)
	} else {
		p.Order(g, sim.Guard, ward)
	}
}

// Muster has a group Defend a spot until it is worth so many credits, and reports whether it is ready. Then it
// leaves the group to the next step, until that is down to a third.
func (p *Play) Muster(name string, g Group, at Spot, worth int) bool {
	if 3*p.Free(g).Worth() < worth {
		p.Forget(name)
	}
	ready := p.Once(name, p.Free(g).Worth() >= worth)
	if !ready {
		p.Defend(g, at, 2*closeCells)
	}
	return ready
}

// Capture sends the oldest free unit of a group that can to take a building, or to rebuild a bridge.
func (p *Play) Capture(g Group, target Spot) {
	p.Order(p.Free(g).able(sim.Capture).First(1), sim.Capture, target)
}

// Seize has guards clear the way to a building with the capturers behind them, and then has it taken. Once it is
// in their range they fire only at what is armed.
func (p *Play) Seize(capturers, guards Group, target Spot) {
	guards = p.Free(guards)
	threats := p.Foes("armed").Near(target, closeCells).Where(func(e *fog.Entity) bool { return e.ID != target.Entity })
	switch {
	case target.Nowhere():
	case len(guards) > 0 && len(guards.Near(target, closeCells+3)) == 0:
		p.Stance(guards, sim.Defensive)
		p.AttackMove(guards, target)
		p.Move(capturers, guards.Centre().Toward(capturers.Centre(), 3))
	case len(guards) > 0 && len(threats) > 0:
		p.Stance(guards, sim.Defensive)
		p.Order(guards, sim.Attack, threats.Nearest(guards.Centre()))
		p.Order(capturers, sim.Hold, target)
	default:
		attackers := p.Foes("armed").Near(guards.Centre(), closeCells)
		p.Stance(guards, sim.HoldFire)
		if !p.Order(guards, sim.Attack, attackers.Nearest(guards.Centre())) {
			p.Move(guards, target.Toward(guards.Centre(), 4))
		}
		p.Capture(capturers, target)
	}
}

// Stance gives a group one until the next call. It claims nobody. Units that a call gives none go back to Defensive.
func (p *Play) Stance(g Group, stance sim.Stance) {
	for _, e := range g {
		p.stances[e.ID] = stance
	}
}

// takeStances orders those that the plan has asked for, and undoes those of the last call that it has not.
func (p *Play) takeStances(last map[sim.ID]sim.Stance) {
	for stance := range sim.Stances {
		changed := p.Own("armed").Where(func(e *fog.Entity) bool {
			_, had := last[e.ID]
			wanted, has := p.stances[e.ID]
			return (had || has) && wanted == stance && e.Stance != stance
		})
		if len(changed) > 0 {
			p.Send(sim.Order{Verb: sim.SetStance, Units: changed.ids(), Stance: stance})
		}
	}
}

// Ability has those of a group whose ability is ready use it on a spot. It claims nobody.
func (p *Play) Ability(g Group, on Spot) {
	ready := g.able(sim.UseAbility).Where(func(e *fog.Entity) bool {
		return e.AbilityLeft == 0 && !e.Active && (len(e.Tasks) == 0 || e.Tasks[0].Verb != sim.UseAbility)
	})
	if len(ready) > 0 && !on.Nowhere() {
		p.Send(sim.Order{Verb: sim.UseAbility, Units: ready.ids(), To: on.At, Target: on.Entity})
	}
}

// Fire fires the superweapon of a kind if it is charged, and reports whether it was. A warp takes the units round
// from, a lance sweeps from there, and the others need none.
func (p *Play) Fire(kind string, from, at Spot) bool {
	k := p.kind(kind)
	for _, super := range p.Players[p.Seat].Supers {
		if super.Kind == k && super.Left == 0 && !at.Nowhere() {
			if from.At == (fixed.Vec{}) {
				from = at
			}
			p.Send(sim.Order{Verb: sim.Superweapon, Kind: k.Index, From: from.At, To: at.At})
			return true
		}
	}
	return false
}

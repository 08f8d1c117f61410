package bot

import (
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// worthwhile is the least worth of units that a superweapon is spent on.
const worthwhile = 1800

// fireSuperweapon shields the squad that is in a large fight, or warps units to where they are needed.
func fireSuperweapon(s *situation, a *army) {
	if s.me.Super == nil || s.me.SuperLeft > 0 || s.me.Holdings.LowPower() {
		return
	}
	super := s.me.Super.Super
	// crowd returns the thickest part of a squad, if that is worth the charge.
	crowd := func(d duty) (fixed.Vec, bool) {
		if len(s.squads[d]) == 0 {
			return fixed.Vec{}, false
		}
		p := core(s.squads[d], super.Radius)
		return p, worthNear(s.squads[d], p, super.Radius) >= worthwhile
	}
	switch super.Effect {
	case rules.Shield:
		for _, d := range [...]duty{striking, inReserve} {
			if p, ok := crowd(d); ok && s.dangerNear(p, skirmish*2/3).Cost >= worthwhile {
				s.act(sim.Order{Verb: sim.Superweapon, To: p})
				return
			}
		}
	case rules.Warp:
		warp := func(d duty, to fixed.Vec) bool {
			from, ok := crowd(d)
			return ok && !from.Within(to, 2*skirmish) && s.act(sim.Order{Verb: sim.Superweapon, From: from, To: to})
		}
		switch {
		case a.threat.ours && a.threat.force.Cost >= worthwhile:
			warp(inReserve, a.threat.pos.Toward(s.home, skirmish/2))
		case len(s.squads[striking]) > 0:
			if !warp(relieving, a.strike.core) && a.strike.fighting > 0 && warp(inReserve, a.strike.core) {
				s.assign(relieving, s.squads[inReserve]...)
			}
		}
	}
}

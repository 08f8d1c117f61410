package command

import (
	"slices"

	"ironstep/fog"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// SuperRefusal returns why a player cannot fire their superweapon of kind k now, or sim.Accepted.
func SuperRefusal(p *fog.Player, k *rules.Kind) sim.Refusal {
	i := slices.IndexFunc(p.Supers, func(s fog.Super) bool { return s.Kind == k })
	switch {
	case i < 0:
		return sim.NotReady
	case k.NeedsPower && p.Holdings.LowPower():
		return sim.NoPower
	case p.Supers[i].Left > 0:
		return sim.NotReady
	}
	return sim.Accepted
}

// NextSuperweapon is the superweapons' key. It takes up each charged one in turn, and puts the last one down.
func (c *Commander) NextSuperweapon() {
	me := &c.view.Players[c.seat]
	tool, rest := Tool{Verb: sim.Superweapon}, me.Supers
	if c.Tool.Verb == sim.Superweapon {
		tool.Kind = c.Tool.Kind
		rest = rest[1+slices.IndexFunc(rest, func(s fog.Super) bool { return s.Kind == tool.Kind }):]
	} else if len(rest) > 0 {
		tool.Kind = rest[0].Kind
	}
	if i := slices.IndexFunc(rest, func(s fog.Super) bool { return SuperRefusal(me, s.Kind) == sim.Accepted }); i >= 0 {
		tool.Kind = rest[i].Kind
	}
	c.Take(tool, false)
}

// aimSuper returns where a click at a place sends a superweapon, and why it would be wasted there.
func (s *Selection) aimSuper(tool Tool, at fixed.Vec) (fixed.Vec, sim.Refusal) {
	switch super := &tool.Kind.Super; {
	case tool.Aimed && super.Length > 0:
		return tool.From.Toward(at, super.Length), sim.Accepted
	case !tool.Aimed && !super.Effect.Strikes() && !s.unitNear(at, super):
		return at, sim.NoUnits
	}
	return at, sim.Accepted
}

// unitNear reports whether a warp or a shield, fired at a place, would act on a unit of the player's.
func (s *Selection) unitNear(at fixed.Vec, super *rules.Superweapon) bool {
	return slices.ContainsFunc(s.view.Entities, func(e fog.Entity) bool {
		grounded := e.Kind.Class != rules.Aircraft && !e.Kind.IsShip() || super.Effect != rules.Warp
		return e.Owner == s.seat && isUnit(e.Kind) && grounded && e.Pos.Within(at, super.Radius)
	})
}

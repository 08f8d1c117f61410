package command

import (
	"slices"

	"ironstep/fog"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// Tool is an order that waits for the player to point at something.
// The zero Tool gives whichever order suits the selection and the thing pointed at.
type Tool struct {
	Verb sim.Verb
	Kind *rules.Kind // the building to place, or the superweapon to fire
	// Ability is the one to use, for sim.UseAbility.
	Ability *rules.Ability
	// Here makes sim.Unload ask for no place.
	Here bool
	// From is where a warp takes units from, or a lance's sweep starts, once Aimed.
	From  fixed.Vec
	Aimed bool
}

// Is reports whether two tools are the same, however far either has been aimed.
func (t Tool) Is(other Tool) bool {
	return t.Verb == other.Verb && t.Kind == other.Kind && t.Ability == other.Ability && t.Here == other.Here
}

// NeedsSource reports whether the next click picks where a warp or a sweep starts, not where it ends.
func (t Tool) NeedsSource() bool {
	return t.Verb == sim.Superweapon && (t.Kind.Super.Effect == rules.Warp || t.Kind.Super.Length > 0) && !t.Aimed
}

// Aim is what the player points at: the ground, and the entity drawn there, if any.
type Aim struct {
	At     fixed.Vec
	Target sim.ID
}

// Intent is what a click would do. The cursor shows it, and Orders carries it out.
type Intent struct {
	Verb    sim.Verb    // NoVerb if the click does nothing
	Refusal sim.Refusal // why it cannot be done
	At      fixed.Vec
	Target  *fog.Entity // what the order is aimed at, or nil for the ground
	tool    Tool
}

// Usable reports whether the tool still has anything to work with.
func (s *Selection) Usable(t Tool) bool {
	if t.Verb == sim.NoVerb {
		return true
	}
	if s.seat == Nobody {
		return false
	}
	switch t.Verb {
	case sim.Sell, sim.Repair:
		return true
	case sim.Place:
		return ItemOf(s.view, t.Kind).State == Ready
	case sim.Superweapon:
		return SuperRefusal(&s.view.Players[s.seat], t.Kind) == sim.Accepted
	case sim.UseAbility:
		return s.any(func(k *rules.Kind) bool { return k.Ability == t.Ability })
	}
	return s.Can(t.Verb)
}

// Intent works out what using a Usable tool on aim would do. It allocates nothing.
func (s *Selection) Intent(tool Tool, aim Aim) Intent {
	in := Intent{Verb: tool.Verb, At: s.onMap(aim.At), tool: tool}
	target := s.view.Entity(aim.Target)
	refuseUnless := func(ok bool) {
		if !ok {
			in.Refusal = sim.BadTarget
		}
	}
	switch tool.Verb {
	case sim.NoVerb:
		in.Verb, in.Target = s.suitable(in.At, target)
	case sim.AttackMove, sim.ForceFire:
		if target != nil && s.canAttack(target) && (s.view.Hostile(target.Owner) || tool.Verb == sim.ForceFire && target.Owner == sim.Neutral) {
			in.Verb, in.Target = sim.Attack, target
		}
	case sim.Guard:
		if target != nil && s.friendly(target) && !s.Has(target.ID) {
			in.Target = target
		}
	case sim.Harvest:
		if s.isDock(target) {
			in.Target = target
		}
		refuseUnless(in.Target != nil || s.knownOre(in.At))
	case sim.Capture:
		in.Target = target
		refuseUnless(s.capturable(target))
	case sim.Enter:
		in.Target = target
		refuseUnless(s.canEnter(target))
	case sim.Sell, sim.Repair:
		in.Target = target
		refuseUnless(target != nil && s.Mine(target) && able(target.Kind, tool.Verb) &&
			(tool.Verb == sim.Sell || target.HP < target.Kind.HP))
	case sim.Place:
		site := SiteAt(s.view, tool.Kind, in.At)
		in.At, in.Refusal = site.Cells.Min.Centre(), site.Refusal
	case sim.Superweapon:
		in.At, in.Refusal = s.aimSuper(tool, in.At)
	}
	if in.Target != nil {
		in.At = in.Target.Pos
	}
	return in
}

// suitable picks the order for a plain right-click.
func (s *Selection) suitable(at fixed.Vec, target *fog.Entity) (sim.Verb, *fog.Entity) {
	switch {
	case target != nil && s.view.Hostile(target.Owner) && s.canAttack(target):
		return sim.Attack, target
	case s.canMendAt(target):
		return sim.Mend, target
	case s.canEnter(target):
		return sim.Enter, target
	case s.canFetch(target):
		return sim.Fetch, target
	case target != nil && len(s.ids) == 1 && s.ids[0] == target.ID && s.laden():
		return sim.Unload, target
	case s.capturable(target) && s.Can(sim.Capture):
		return sim.Capture, target
	case s.isDock(target) && s.Can(sim.Harvest):
		return sim.Harvest, target
	case target != nil && len(s.ids) == 1 && s.ids[0] == target.ID && s.Can(sim.Deploy):
		return sim.Deploy, target
	case s.knownOre(at) && s.Can(sim.Harvest):
		return sim.Harvest, nil
	case s.Can(sim.Move):
		return sim.Move, nil
	case s.Can(sim.Rally):
		return sim.Rally, nil
	}
	return sim.NoVerb, nil
}

func (s *Selection) friendly(e *fog.Entity) bool {
	return e.Owner != sim.Neutral && !s.view.Hostile(e.Owner)
}

func (s *Selection) canAttack(target *fog.Entity) bool {
	return s.any(func(k *rules.Kind) bool { return k.WeaponFor(target.Kind) != nil && !target.Fallen })
}

func (s *Selection) capturable(e *fog.Entity) bool {
	return e != nil && (e.Kind.Capturable && !s.friendly(e) || e.Fallen)
}

func (s *Selection) isDock(e *fog.Entity) bool { return e != nil && s.Mine(e) && e.Kind.Unload > 0 }

func (s *Selection) knownOre(at fixed.Vec) bool {
	return s.view.State(at.Cell()) != fog.Unexplored && s.view.Map.At(at.Cell()).IsOre()
}

// Orders returns the orders that carry out an accepted intent. In a mixed selection each unit
// does what it can: engineers capture the building that the tanks attack, and those with no part to play go along.
func (s *Selection) Orders(in Intent, queued bool) []sim.Order {
	order := sim.Order{Seat: s.seat, Verb: in.Verb, To: in.At}
	switch in.Verb {
	case sim.NoVerb:
		return nil
	case sim.Sell, sim.Repair:
		order.Units = []sim.ID{in.Target.ID}
		return []sim.Order{order}
	case sim.Place:
		order.Kind = in.tool.Kind.Index
		return []sim.Order{order}
	case sim.Superweapon:
		order.Kind, order.From = in.tool.Kind.Index, in.tool.From
		return []sim.Order{order}
	case sim.Unload:
		order = s.Order(sim.Unload)
		if order.Queued = queued; in.Target == nil {
			order.To = in.At
		}
		return []sim.Order{order}
	case sim.UseAbility:
		order = s.abilityOrder(in.tool.Ability)
		order.To, order.Queued = in.At, queued
		return []sim.Order{order}
	}
	var orders []sim.Order
	for e := range s.Own() {
		verb := s.partOf(e.Kind, in)
		if verb == sim.NoVerb {
			continue
		}
		i := slices.IndexFunc(orders, func(o sim.Order) bool { return o.Verb == verb })
		if i < 0 {
			i = len(orders)
			orders = append(orders, sim.Order{Seat: s.seat, Verb: verb, To: in.At, Queued: queued && verb != sim.Rally})
			if in.Target != nil && verb != sim.Move && verb != sim.AttackMove {
				orders[i].Target = in.Target.ID
			}
		}
		orders[i].Units = append(orders[i].Units, e.ID)
	}
	return orders
}

// partOf returns what an entity of kind k does toward an intent.
func (s *Selection) partOf(k *rules.Kind, in Intent) sim.Verb {
	switch {
	case in.Verb == sim.Attack && k.WeaponFor(in.Target.Kind) != nil:
		return sim.Attack
	case in.Verb == sim.Attack && k.Captures && s.capturable(in.Target):
		return sim.Capture
	case in.Verb == sim.Attack && able(k, sim.AttackMove):
		return sim.AttackMove
	case in.Verb == sim.Attack:
		return sim.NoVerb
	case in.Verb == sim.Enter && (s.view.CanEnter(k, in.Target) || sim.Can(k, sim.Fetch) && isUnit(in.Target.Kind)):
		return sim.Enter // the selection's carriers take those who do not fit
	case in.Verb == sim.Enter && isUnit(k):
		return sim.Move
	case able(k, in.Verb):
		return in.Verb
	case isUnit(k) && (in.tool.Verb == sim.NoVerb || in.Verb == sim.AttackMove):
		return sim.Move
	}
	return sim.NoVerb
}

// onMap returns the nearest place that is well inside the map.
func (s *Selection) onMap(at fixed.Vec) fixed.Vec {
	first := fixed.Cell{}.Centre()
	return at.Clamp(first, s.view.Map.Size.Corner().Sub(first))
}

// Able returns how many of the selected entities have a use for verb.
func (s *Selection) Able(verb sim.Verb) int {
	n := 0
	for _, c := range s.kinds {
		if able(c.Kind, verb) {
			n += c.N
		}
	}
	return n
}

package sim

import (
	"slices"

	"ironstep/sim/internal/script"
	"ironstep/sim/mission"
)

// prospect works out what can no longer happen in a mission, so that none is left unwinnable and unlost. It errs
// toward hope: whatever it cannot rule out within its fuel may still happen.
type prospect struct {
	*World
	fuel int
}

const prospectFuel = 256

// beyondReach reports whether an objective can never be done, nor be withdrawn. Of the hidden ones only those
// count that a win needs.
func (w *World) beyondReach(i int) bool {
	p, rule := prospect{w, prospectFuel}, &w.script().Objectives[i]
	switch state := w.objectives[i].State; {
	case rule.Absent || rule.Keep:
		return false
	case state == mission.Hidden:
		return w.scripted() && !w.mission.Objectives[i].Optional && p.spentAll(rule.Openers) && p.spentAll(rule.Closers) && p.spentAll(w.script().Winners)
	case state != mission.Open:
		return false
	case rule.Done != nil:
		return p.never(rule.Done) && p.spentAll(rule.Closers)
	}
	return len(rule.Closers) > 0 && p.spentAll(rule.Closers) && (w.mission.Objectives[i].Optional || p.spentAll(w.script().Winners))
}

// burn uses some fuel, and reports whether there was any.
func (p *prospect) burn() bool {
	p.spend(directing, 1)
	p.fuel--
	return p.fuel >= 0
}

// spentAll reports whether none of some triggers can do anything more. A choice always may.
func (p *prospect) spentAll(triggers []int32) bool {
	for _, i := range triggers {
		if i == script.None || !p.burn() || p.triggers[i].running() {
			return false
		}
		if rule := &p.script().Triggers[i]; p.triggers[i].fired < rule.Times && !p.never(&rule.When) {
			return false
		}
	}
	return true
}

// never reports whether a condition cannot hold now or later.
func (p *prospect) never(c *script.Condition) bool {
	if !p.burn() {
		return false
	}
	switch c.Test {
	case script.All:
		return slices.ContainsFunc(c.Parts, func(part script.Condition) bool { return p.never(&part) })
	case script.Any:
		return !slices.ContainsFunc(c.Parts, func(part script.Condition) bool { return !p.never(&part) })
	case script.Not:
		return !slices.ContainsFunc(c.Parts, func(part script.Condition) bool { return !p.always(&part) })
	case script.After:
		return p.triggers[c.Index].fired == 0 && p.spentAll([]int32{c.Index})
	case script.Stands:
		state, rule := p.objectives[c.Index].State, &p.script().Objectives[c.Index]
		return state != c.State && (state.Final() || rule.Absent)
	case script.Dead, script.Captured, script.Arrived, script.Count, script.Aboard, script.Seen, script.Damaged, script.Attacked, script.Doing:
		return c.Who.Tag != script.None && (p.tooFew(c) || c.Test == script.Captured && !p.holds(c) && p.cannotCapture(c))
	}
	return false
}

// always reports whether a condition holds now and for good.
func (p *prospect) always(c *script.Condition) bool {
	_, fixed := c.Least.Fixed()
	lasting := c.IsTime() && fixed && c.Most == nil || c.Test == script.Signal || c.Test == script.Stands && c.State.Final()
	return lasting && p.holds(c)
}

// tooFew reports whether a tag's entities can never make up the number that a condition asks for.
func (p *prospect) tooFew(c *script.Condition) bool {
	tag := &p.tags[c.Who.Tag]
	could, unbounded := tag.alive(), c.Least == nil && c.Most == nil
	if c.Test == script.Dead {
		could += tag.dead
		if most, fixed := c.Most.Fixed(); c.Most != nil && fixed && tag.dead > most {
			return true
		}
	}
	if unbounded && (c.Test == script.Dead || c.Test == script.Captured) && could < tag.total {
		return true
	}
	least, fixed := c.Least.Fixed()
	if unbounded {
		least = 1
	}
	return fixed && could < least && p.spentAll(p.script().Tags[c.Who.Tag].Sources)
}

// cannotCapture reports whether a party and its allies have nothing that captures, and no way to get it.
func (p *prospect) cannotCapture(c *script.Condition) bool {
	teams, all := p.teamsOf(p.seatsOf(c.Party)), p.anyOf(script.None)
	for e := range p.selected(&all) {
		k := p.kind(e)
		if teams&only(p.team(e.Owner)) != 0 && (k.Captures || builds(k)) || k.House && p.hasTag(e, c.Who.Tag) {
			return false
		}
	}
	return p.spentAll(p.script().Capturers) && p.spentAll(p.script().Tags[c.Who.Tag].Sources)
}

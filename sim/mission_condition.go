package sim

import (
	"ironstep/sim/internal/script"
)

// hitTicks is for how long an entity counts as attacked after a hit.
const hitTicks = second

// inputs gives an expression its view of a world.
type inputs World

func (w *World) eval(e script.Expr) int32 {
	w.spend(directing, len(e))
	return e.Eval((*inputs)(w))
}

// Input implements script.Inputs.
func (in *inputs) Input(op script.Op, n int32) (sum int32) {
	w := (*World)(in)
	switch {
	case op == script.Counter:
		return w.numbers[n].value
	case op == script.Random:
		return w.random().Below(n)
	case n == script.Seconds:
		return int32(w.Tick() / second)
	}
	for seat := range w.humans().each {
		s := &w.players[seat].Stats
		figures := [...]int32{script.Kills: s.Kills, script.Losses: s.Losses, script.Destroyed: int32(s.Destroyed), script.Earned: int32(s.Earned)}
		sum = script.Plus.Apply(sum, figures[n])
	}
	return sum
}

// reading is what a condition has come to.
type reading struct {
	holds bool
	// have and want are set if it counts up to a number.
	have, want int32
}

func (w *World) holds(c *script.Condition) bool { return w.read(c).holds }

func (w *World) read(c *script.Condition) reading {
	w.spend(directing, 1)
	switch c.Test {
	case script.All:
		return w.readAll(c.Parts)
	case script.Not:
		return reading{holds: !w.readAll(c.Parts).holds}
	case script.Any:
		for i := range c.Parts {
			if w.holds(&c.Parts[i]) {
				return reading{holds: true}
			}
		}
		return reading{}
	}
	have, least := w.measure(c)
	if c.Least != nil {
		least = w.eval(c.Least)
	}
	if c.Most != nil {
		return reading{holds: have <= w.eval(c.Most) && (c.Least == nil || have >= least)}
	}
	if c.IsTime() {
		return reading{holds: have >= least}
	}
	return reading{have >= least, min(have, least), least}
}

// readAll has the progress of the first part that does not hold.
func (w *World) readAll(parts []script.Condition) reading {
	for i := range parts {
		if r := w.read(&parts[i]); !r.holds {
			return r
		}
	}
	return reading{holds: true}
}

// measure returns a condition's number, and the least at which it holds if the condition gives no bound.
func (w *World) measure(c *script.Condition) (n, least int32) {
	switch c.Test {
	case script.Value:
		return w.eval(c.Amount), 1
	case script.Credits:
		for seat := range w.seatsOf(c.Party).each {
			n = script.Plus.Apply(n, int32(w.players[seat].Credits))
		}
		return n, 1
	case script.Dead:
		tag := &w.tags[c.Who.Tag]
		return tag.dead + w.ruins(c.Who.Tag), max(tag.total, 1)
	case script.Captured:
		return w.headcount(c), max(w.tags[c.Who.Tag].total, 1)
	case script.Arrived:
		return w.headcount(c), max(w.tags[c.Who.Tag].alive(), 1)
	case script.Count, script.Aboard, script.Seen, script.Damaged, script.Attacked, script.Doing:
		return w.headcount(c), 1
	}
	return int32(flagOf(w.isSo(c))), 1
}

// isSo answers the conditions that are only true or false.
func (w *World) isSo(c *script.Condition) bool {
	switch c.Test {
	case script.Expired:
		ends := w.timers[c.Index].endsAt
		return ends > 0 && w.Tick() >= ends
	case script.After:
		t := &w.triggers[c.Index]
		return t.fired > 0 && w.Tick() >= t.firedAt-t.firedAt%roundTicks+ticksOf(w.eval(c.Amount))
	case script.Stands:
		return w.objectives[c.Index].State == c.State
	case script.Signal:
		return w.plot[0].signals>>c.Index&1 != 0
	case script.Choosing:
		return w.choosing(c.Index)
	}
	return w.holdsArea(c)
}

// holdsArea reports whether a party has some of a condition's entities, and no enemy of it has any.
func (w *World) holdsArea(c *script.Condition) bool {
	party, present := w.seatsOf(c.Party), seatSet(0)
	for e, inside := range w.selected(&c.Who) {
		if !inside {
			present |= seatBit(e.Owner)
		}
	}
	return present&party != 0 && w.teamsOf(present)&^w.teamsOf(party) == 0
}

// headcount returns how many of a condition's entities pass its test.
func (w *World) headcount(c *script.Condition) (n int32) {
	percent, watchers := int64(w.eval(c.Amount)), w.seatsOf(c.Party)
	for e, inside := range w.selected(&c.Who) {
		passes := !e.fallen.on()
		switch c.Test {
		case script.Aboard:
			passes = inside
		case script.Seen:
			passes = !inside && w.anySees(watchers, e)
		case script.Damaged:
			passes = 100*int64(e.HP) <= percent*int64(w.kind(e).HP)
		case script.Attacked:
			passes = e.HitAt > 0 && w.Tick()-e.HitAt < hitTicks
		case script.Doing:
			passes = !inside && (e.Task.Verb.String() == c.Verb || c.Verb == script.Idle && w.Idle(e))
		}
		n += int32(flagOf(passes))
	}
	return n
}

func (w *World) anySees(seats seatSet, e *Entity) bool {
	const searchWork = 64 // Sees counts the watchers that it meets, but not the empty ground between them
	var asked teamSet
	for seat := range seats.each {
		team := only(w.team(seat))
		w.spend(sighting, searchWork)
		if w.spend(directing, 1); asked&team == 0 && w.Sees(seat, e) {
			return true
		}
		asked |= team
	}
	return false
}

// ruins returns how many bridges with a tag are down.
func (w *World) ruins(tag int32) (n int32) {
	if len(w.terrain.Bridges) == 0 {
		return 0
	}
	w.spend(directing, len(w.entities))
	for bridge := range w.bridges {
		if a := w.actor(bridge.ID); bridge.fallen.on() && a != nil && a.tags.Has(tag) {
			n++
		}
	}
	return n
}

package mission

import (
	"math"
	"slices"

	"ironstep/sim/internal/script"
	"ironstep/sim/rules"
)

const unbounded = math.MaxInt32

// reach is all that could ever happen in a mission, as far as its file tells. It errs toward yes.
type reach struct {
	fired      []bool                // by trigger
	arrived    []bool                // by force
	offered    []bool                // by choice
	started    []bool                // by timer
	objectives [][script.States]bool // the states that each can be in
	counters   []span                // the values that each can have
	tagged     [script.MaxTags]int32 // the most entities that can have each tag
	takeable   script.Set            // the tags of what can change hands, or is a player's
	won        bool
}

type span struct{ lo, hi int32 }

// merge adds what could happen under other terms.
func (r *reach) merge(other *reach) {
	if r.fired == nil && r.arrived == nil {
		r.fired, r.arrived = other.fired, other.arrived
	}
	for i, fired := range other.fired {
		r.fired[i] = r.fired[i] || fired
	}
	for i, arrived := range other.arrived {
		r.arrived[i] = r.arrived[i] || arrived
	}
}

func (c *compiler) warnOfUnreached(warnings *report, r *reach) {
	for i, e := range c.entries[Triggers] {
		if !r.fired[i] {
			warnings.add(e.as("never_fires", "").problem("", "can never fire: nothing in the file can make its condition true"))
		}
	}
	for i, e := range c.entries[Forces] {
		if !r.arrived[i] {
			warnings.add(e.as("never_arrives", "").problem("", "never arrives: no trigger that can fire has reinforce = %q", e.ID))
		}
	}
}

// explore finds what could happen under the compiler's terms, and warns if the players could not win.
func (c *compiler) explore(warnings *report, d *Document) *reach {
	s := &c.Script
	x := explorer{c, &reach{
		fired: make([]bool, len(s.Triggers)), arrived: make([]bool, len(s.Forces)), offered: make([]bool, len(s.Choices)),
		started: make([]bool, s.Timers), objectives: make([][script.States]bool, len(s.Objectives)),
	}, true}
	x.begin()
	for x.grew {
		x.grew = false
		x.pass()
	}
	if c.AddOn() || x.won {
		return x.reach
	}
	goals := 0
	for i, o := range c.Objectives {
		if rule := &s.Objectives[i]; !o.Optional && !rule.Keep && !rule.Absent {
			if goals++; !x.objectives[i][Done] && !x.objectives[i][Withdrawn] {
				warnings.add(c.entries[Objectives][i].as("never_done", "").problem("", "can never be done, so the mission cannot be won"))
			}
		}
	}
	if goals == 0 && s.Score == nil {
		warnings.add(rules.Problem{Line: d.Head.Line, Code: "no_win", Cause: "mission: cannot be won: it has no primary objective to do, and no trigger wins it"})
	}
	return x.reach
}

type explorer struct {
	c *compiler
	*reach
	grew bool // in this pass
}

func (x *explorer) begin() {
	s := &x.c.Script
	for _, start := range s.Counters {
		x.counters = append(x.counters, span{start, start})
	}
	for i, o := range x.c.Objectives {
		x.objectives[i][Open] = !o.Hidden
	}
	for i, tag := range s.Tags {
		if tag.Bridge != script.None {
			x.tagged[i] = 1
		}
	}
	for i, f := range s.Forces {
		if !f.Reserve {
			x.arrived[i] = true
			x.count(f.Members, 1, f.Owner)
		}
	}
}

// count adds the members of a force to their tags, so many times.
func (x *explorer) count(members []script.Member, times int32, owner script.Party) {
	for _, m := range members {
		n, fixed := m.Count.Fixed()
		k := &x.c.Rules.Kinds[m.Kind]
		if k.Class == rules.Building {
			n = int32(len(m.At))
		} else if !fixed {
			n = script.MaxCount
		}
		n = script.Times.Apply(n, times)
		for tag := range int32(len(x.c.tags)) {
			if m.Tags.Has(tag) {
				x.tagged[tag] = script.Plus.Apply(x.tagged[tag], n)
			}
		}
		if k.Capturable || k.House || k.DeploysTo != rules.NoKind || owner&x.c.players() != 0 {
			x.takeable.Merge(m.Tags)
		}
		x.count(m.Carries, n, owner)
	}
}

// mark makes something possible, and reports whether that is news.
func (x *explorer) mark(possible *bool) bool {
	news := !*possible
	*possible, x.grew = true, x.grew || news
	return news
}

func (x *explorer) pass() {
	s := &x.c.Script
	for i := range s.Triggers {
		if t := &s.Triggers[i]; !x.fired[i] && t.Times > 0 && x.mayHold(&t.When) {
			x.mark(&x.fired[i])
			x.do(t.Do, t.Times)
		}
	}
	for i, o := range s.Objectives {
		if states := &x.objectives[i]; states[Open] {
			if o.Keep || o.Done != nil && x.mayHold(o.Done) {
				x.mark(&states[Done])
			}
			if o.Done != nil || o.Failed != nil && x.mayHold(o.Failed) {
				x.mark(&states[Failed])
			}
		}
	}
}

// do takes in actions that can be done so many times.
func (x *explorer) do(actions []script.Action, times int32) {
	s := &x.c.Script
	for i := range actions {
		switch a := &actions[i]; a.Deed {
		case script.Reinforce:
			x.arrived[a.Index] = true
			x.count(s.Forces[a.Index].Members, times, s.Forces[a.Index].Owner)
		case script.AddTag:
			x.tagged[a.Index] = unbounded
			x.takeable.Add(a.Index)
		case script.Give:
			for tag := range x.c.tags {
				x.takeable.Add(int32(tag))
			}
		case script.StartTimer:
			x.started[a.Index] = true
		case script.SetCounter, script.AddCounter:
			x.change(a, times)
		case script.Advance:
			for _, o := range a.Indexes {
				x.objectives[o][a.State] = !s.Objectives[o].Absent
			}
		case script.Offer:
			if x.mark(&x.offered[a.Index]) {
				for _, option := range s.Choices[a.Index].Options {
					x.do(option.Do, unbounded)
				}
			}
		case script.Win:
			x.won = true
		}
	}
}

// change widens a counter's span. Since actions come in any order, what is set widens it as much as if it were added.
func (x *explorer) change(a *script.Action, times int32) {
	values := &x.counters[a.Index]
	n, fixed := a.Amount.Fixed()
	if !fixed {
		*values = span{-script.MaxValue, script.MaxValue}
		return
	}
	if start := x.c.Script.Counters[a.Index]; a.Deed == script.SetCounter {
		n = script.Minus.Apply(n, start)
	} else {
		n = script.Times.Apply(n, times)
	}
	*values = span{script.Plus.Apply(values.lo, min(n, 0)), script.Plus.Apply(values.hi, max(n, 0))}
}

func (x *explorer) mayHold(c *script.Condition) bool {
	parts := func(yes bool) func(script.Condition) bool {
		return func(part script.Condition) bool { return x.mayHold(&part) == yes }
	}
	switch c.Test {
	case script.All:
		when := moments(c)
		return when.lo <= when.hi && !slices.ContainsFunc(c.Parts, parts(false))
	case script.Any:
		return slices.ContainsFunc(c.Parts, parts(true))
	case script.Not:
		return moments(c).hi >= 0
	case script.Expired:
		return x.started[c.Index]
	case script.After:
		return x.fired[c.Index]
	case script.Stands:
		return x.objectives[c.Index][c.State]
	case script.Choosing:
		return x.offered[c.Index]
	case script.Signal, script.Holds:
		return true
	}
	values, wanted := x.values(c), bounds(c)
	return max(values.lo, wanted.lo) <= min(values.hi, wanted.hi)
}

// values returns those that a condition's number can take.
func (x *explorer) values(c *script.Condition) span {
	switch n, fixed := c.Amount.Fixed(); {
	case c.Test == script.Value && fixed:
		return span{n, n}
	case c.Test == script.Value && len(c.Amount) == 1 && c.Amount[0].Op == script.Counter:
		return x.counters[c.Amount[0].N]
	case c.Test == script.Value:
		return span{-unbounded, unbounded}
	case c.Test == script.Credits || c.Who.Tag == script.None:
		return span{0, unbounded}
	case c.Test == script.Captured && c.Party == x.c.players() && !x.takeable.Has(c.Who.Tag):
		return span{}
	}
	return span{0, x.tagged[c.Who.Tag]}
}

// bounds returns the numbers for which a condition could hold.
func bounds(c *script.Condition) span {
	wanted := span{-unbounded, unbounded}
	if c.Least == nil && c.Most == nil {
		wanted.lo = 1
	}
	if n, fixed := c.Least.Fixed(); c.Least != nil && fixed {
		wanted.lo = n
	}
	if n, fixed := c.Most.Fixed(); c.Most != nil && fixed {
		wanted.hi = n
	}
	return wanted
}

// moments returns the seconds of a match outside which a condition cannot hold.
func moments(c *script.Condition) span {
	when := span{0, unbounded}
	switch {
	case c.IsTime():
		return bounds(c)
	case c.Test == script.Not && len(c.Parts) == 1 && c.Parts[0].IsTime() && c.Parts[0].Most == nil:
		if from := bounds(&c.Parts[0]).lo; from >= 0 {
			when.hi = from - 1
		}
	case c.Test == script.All:
		for i := range c.Parts {
			part := moments(&c.Parts[i])
			when = span{max(when.lo, part.lo), min(when.hi, part.hi)}
		}
	}
	return when
}

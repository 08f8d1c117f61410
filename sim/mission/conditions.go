package mission

import (
	"slices"

	"ironstep/sim/internal/script"
	"ironstep/sim/rules"
)

// condition returns one that holds when all those under key do.
func (e entry) condition(key string) script.Condition {
	all := e.combined(key, script.All)
	if size(&all) > maxTests+1 {
		e.fail(key, "has more than %d conditions", maxTests)
	}
	if len(all.Parts) == 1 {
		return all.Parts[0]
	}
	return all
}

func size(c *script.Condition) int {
	n := 1
	for i := range c.Parts {
		n += size(&c.Parts[i])
	}
	return n
}

func (e entry) combined(key string, test script.Test) script.Condition {
	c := script.Condition{Test: test}
	for _, part := range e.forms(key) {
		c.Parts = append(c.Parts, part.test())
	}
	return c
}

var countingTests = map[string]script.Test{
	"count": script.Count, "seen": script.Seen, "aboard": script.Aboard, "attacked": script.Attacked, "damaged": script.Damaged, "busy": script.Doing,
}

var objectiveTests = map[string]State{"open": Open, "done": Done, "failed": Failed}

// test compiles one condition.
func (e entry) test() script.Condition {
	const scratched = 99 // percent
	head := e.schema.Name
	c := script.Condition{Party: e.party("by", e.c.players()), Least: e.amount("at_least", nil), Most: e.amount("at_most", nil)}
	if e.Has("is") {
		if c.Least != nil || c.Most != nil {
			e.fail("is", "cannot go with at_least or at_most")
		}
		c.Least = e.amount("is", nil)
		c.Most = c.Least
	}
	switch head {
	case "all":
		return e.combined(head, script.All)
	case "any":
		return e.combined(head, script.Any)
	case "not":
		return e.combined(head, script.Not)
	case "time":
		c.Test, c.Amount, c.Least = script.Value, script.Expr{{Op: script.Figure, N: script.Seconds}}, e.amount(head, nil)
	case "counter":
		c.Test, c.Amount = script.Value, e.amount(head, nil)
	case "timer":
		c.Test, c.Index = script.Expired, e.ref(head, Timers)
	case "after":
		c.Test, c.Index, c.Amount = script.After, e.ref(head, Triggers), e.amount("wait", nil)
	case "arrived":
		c.Test, c.Who = script.Arrived, e.tagged(head)
	case "dead":
		c.Test, c.Who = script.Dead, e.tagged(head)
	case "captured":
		c.Test, c.Who = script.Captured, e.tagged(head)
		c.Who.Owners = c.Party
	case "holds":
		holders := e.c.kindsThat(func(k *rules.Kind) bool { return len(k.Weapons) > 0 && k.Class < rules.Aircraft })
		c.Test, c.Who = script.Holds, script.Who{Tag: script.None, Owners: script.AllSeats, Kinds: holders, Cells: e.area(head)}
	case "credits":
		c.Test, c.Party = script.Credits, e.party(head, 0)
	case "open", "done", "failed":
		c.Test, c.Index, c.State = script.Stands, e.ref(head, Objectives), objectiveTests[head]
	case "choosing":
		c.Test, c.Index = script.Choosing, e.ref(head, Choices)
	case "signal":
		c.Test, c.Index = script.Signal, e.signal(head)
	default:
		c.Test, c.Who, c.Verb, c.Amount = countingTests[head], e.who(head), e.Word("with"), e.amount("percent", script.Constant(scratched))
		if c.Who.Tag == script.None && !e.Has("kind") {
			c.Who.Kinds.Drop(e.c.kindsThat((*rules.Kind).IsWall))
		}
	}
	return c
}

func (e entry) signal(key string) int32 {
	c := e.c
	if !slices.Contains(c.signals, e.Word(key)) {
		c.signals = append(c.signals, e.Word(key))
	}
	if len(c.signals) > script.MaxSignals {
		e.fail(key, "a mission has at most %d signals", script.MaxSignals)
	}
	return c.Signal(e.Word(key))
}

package command

import (
	"ironstep/fog"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// Outbox takes what a Commander decides.
type Outbox interface {
	// Send gives an order, and acknowledges it to the player.
	Send(sim.Order)
	// Refuse tells the player why something cannot be done. kind may be nil.
	Refuse(verb sim.Verb, kind *rules.Kind, why sim.Refusal)
}

// Commander is one player's hand on a match: the selection, the control groups and the tool in hand.
type Commander struct {
	Selection
	Groups Groups
	Tool   Tool
	// Pinging makes the next click mark a place for allies. It takes the place of a tool.
	Pinging bool
	Out     Outbox
}

// See is Selection.See, and also prunes the groups and puts down a tool that has no more use.
func (c *Commander) See(view *fog.View, seat sim.Seat) {
	c.Selection.See(view, seat)
	c.Groups.Prune(&c.Selection)
	if !c.Usable(c.Tool) {
		c.Tool = Tool{}
	}
}

// Seat returns the seat commanded, or Nobody.
func (c *Commander) Seat() sim.Seat { return c.seat }

// PutDown empties the player's hand, and reports whether anything was in it.
func (c *Commander) PutDown() bool {
	held := c.Tool.Verb != sim.NoVerb || c.Pinging
	c.Tool, c.Pinging = Tool{}, false
	return held
}

// TogglePing takes up the ping in place of any tool, or puts it down.
func (c *Commander) TogglePing() { c.Tool, c.Pinging = Tool{}, !c.Pinging }

// Take is the button or key of a tool. An order that needs no target is given; any other becomes
// the tool in hand, or is put down if it already was.
func (c *Commander) Take(tool Tool, queued bool) {
	if c.seat == Nobody {
		return
	}
	c.Pinging = false
	give := func(order sim.Order) {
		order.Queued, c.Tool = queued, Tool{}
		c.Out.Send(order)
	}
	switch verb := tool.Verb; {
	case c.Tool.Is(tool):
		c.Tool = Tool{}
	case verb == sim.Superweapon && !c.Usable(tool):
		c.Out.Refuse(verb, tool.Kind, SuperRefusal(&c.view.Players[c.seat], tool.Kind))
	case !c.Usable(tool):
		c.Out.Refuse(verb, nil, sim.NoUnits)
	case verb == sim.Stop, verb == sim.Hold, verb == sim.Scatter, verb == sim.Deploy, verb == sim.Unload && (tool.Here || !c.Can(sim.Move)):
		give(c.Order(verb))
	case verb == sim.Mend:
		order, depot := c.Order(verb), c.depot()
		order.Target, order.To = depot.ID, depot.Pos
		give(order)
	case verb == sim.UseAbility && !tool.Ability.Aimed():
		give(c.abilityOrder(tool.Ability))
	default:
		c.Tool = tool
	}
}

// SetStance gives the selection a stance.
func (c *Commander) SetStance(stance sim.Stance) {
	if c.Can(sim.SetStance) {
		order := c.Order(sim.SetStance)
		order.Stance = stance
		c.Out.Send(order)
	} else if c.seat != Nobody {
		c.Out.Refuse(sim.SetStance, nil, sim.NoUnits)
	}
}

// Use is a click on the world with a tool: usually the one in hand, which is then put down
// unless the order is queued, or the tool is one that players use many times running.
func (c *Commander) Use(tool Tool, aim Aim, queued bool) {
	if !c.Usable(tool) {
		return
	}
	in := c.Intent(tool, aim)
	if in.Refusal != sim.Accepted {
		c.Out.Refuse(in.Verb, tool.Kind, in.Refusal)
		return
	}
	if tool.NeedsSource() {
		c.Tool.From, c.Tool.Aimed = in.At, true
		return
	}
	for _, order := range c.Orders(in, queued) {
		c.Out.Send(order)
	}
	once := tool.Verb == sim.Place || tool.Verb == sim.Superweapon
	if once || !queued && tool.Verb != sim.Repair {
		c.Tool = Tool{}
	}
}

// LineVerb returns the order that a line drawn with the tool in hand would give, or NoVerb.
func (c *Commander) LineVerb() sim.Verb {
	verb := c.Tool.Verb
	if verb == sim.NoVerb {
		verb = sim.Move
	}
	if verb != sim.Move && verb != sim.AttackMove || !c.Can(verb) {
		return sim.NoVerb
	}
	return verb
}

// LineUp spreads the selected units between two points, if LineVerb allows.
func (c *Commander) LineUp(from, to fixed.Vec, queued bool) {
	if c.LineVerb() == sim.NoVerb {
		return
	}
	order := c.Order(c.LineVerb())
	order.From, order.To, order.Line, order.Queued = c.onMap(from), c.onMap(to), true, queued
	c.Out.Send(order)
	if !queued {
		c.Tool = Tool{}
	}
}

// More is a click on a card: pick up the building that is ready, go on if paused, or else queue
// count more. A selected building that makes the item is where it will leave from.
func (c *Commander) More(item Item, count int32) {
	c.Pinging = false
	order := sim.Order{Seat: c.seat, Verb: sim.Produce, Kind: item.Kind.Index, Count: count}
	switch {
	case item.State == Ready && c.Tool.Kind == item.Kind:
		c.Tool = Tool{}
	case item.State == Ready:
		c.Tool = Tool{Verb: sim.Place, Kind: item.Kind}
	case item.State == Paused:
		order.Verb = sim.Resume
		c.Out.Send(order)
	case item.Refusal != sim.Accepted:
		c.Out.Refuse(sim.Produce, item.Kind, item.Refusal)
	default:
		for e := range c.Own() {
			if isUnit(item.Kind) && e.Kind.Produces(item.Kind.MadeIn()) && order.Units == nil {
				order.Units = []sim.ID{e.ID}
			}
		}
		c.Out.Send(order)
	}
}

// Less is a right-click on a card: take count off the queue. The last one is paused first if
// work on it has begun, so that one click too many loses no time.
func (c *Commander) Less(item Item, count int32) {
	if item.Queued == 1 && item.State == Building {
		c.Manage(sim.Pause, item.Kind, 0)
	} else if item.Queued > 0 {
		c.Manage(sim.Cancel, item.Kind, min(count, int32(item.Queued)))
	}
}

// Manage gives Pause, Resume, Cancel or Repeat to the queue that builds k.
func (c *Commander) Manage(verb sim.Verb, k *rules.Kind, count int32) {
	c.Out.Send(sim.Order{Seat: c.seat, Verb: verb, Kind: k.Index, Count: count})
}

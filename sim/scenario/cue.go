package scenario

import (
	"cmp"
	"slices"

	"ironstep/sim"
	"ironstep/sim/internal/tomlfile"
	"ironstep/sim/rules"
)

// cue is one [[order]]. Who gives it, and at what, is settled only at its tick.
type cue struct {
	tick    rules.Tick
	index   int // in the file
	order   sim.Order
	seated  bool // the file names the player
	aimed   bool // the file names the place
	targets []sim.ID
}

// field is a set of an order's keys.
type field uint16

const (
	tag field = 1 << iota
	to
	from
	target
	kind
	count
	stance
	queued
	upgrade
	ally
	credits
)

var (
	fieldKeys   = [...]string{"tag", "to", "from", "target", "kind", "count", "stance", "queued", "upgrade", "ally", "credits"}
	stanceNames = [sim.Stances]string{"defensive", "aggressive", "hold_fire"}
)

// fieldsOf returns the keys that a verb requires, and those that it also takes.
func fieldsOf(v sim.Verb) (required, optional field) {
	switch v {
	case sim.Move, sim.AttackMove:
		return tag | to, from | queued
	case sim.ForceFire, sim.Patrol:
		return tag | to, queued
	case sim.Attack, sim.Capture, sim.Enter:
		return tag | target, to | queued
	case sim.Guard, sim.Harvest:
		return tag, to | target | queued
	case sim.Stop, sim.Hold, sim.Scatter, sim.Deploy:
		return tag, queued
	case sim.Fetch, sim.Mend:
		return tag | target, queued
	case sim.Unload:
		return tag, to | queued
	case sim.SetStance:
		return tag | stance, 0
	case sim.Rally:
		return tag | to, 0
	case sim.Sell, sim.Repair:
		return tag, 0
	case sim.Produce, sim.Cancel, sim.Repeat:
		return kind, tag | count
	case sim.Pause, sim.Resume:
		return kind, tag
	case sim.Place:
		return kind | to, tag
	case sim.Superweapon:
		return to, tag | from | kind
	case sim.Research, sim.CancelResearch:
		return upgrade, tag
	case sim.UseAbility:
		return tag, to | target | queued
	case sim.GiveCredits:
		return ally | credits, tag
	case sim.GiveUnits:
		return tag | ally, 0
	default:
		return 0, tag
	}
}

func readVerb(t *tomlfile.Table) sim.Verb {
	var names []string
	for v := sim.NoVerb + 1; v < sim.Verbs; v++ {
		names = append(names, v.String())
	}
	return sim.Verb(t.Choice("do", names) + 1)
}

func (p *parser) readScript() {
	ordered := map[rules.Tick]int{}
	for i, t := range p.file.List("order", maxOrders) {
		c := p.readCue(t, i)
		if ordered[c.tick] += len(c.order.Units); ordered[c.tick] > maxOrdered {
			t.Fail("tick", "the orders of tick %d name more than the limit of %d entities", c.tick, maxOrdered)
			ordered[c.tick] = 0
		}
		p.script = append(p.script, c)
	}
	slices.SortFunc(p.script, func(a, b cue) int { return cmp.Or(cmp.Compare(a.tick, b.tick), cmp.Compare(a.index, b.index)) })
}

func (p *parser) readCue(t *tomlfile.Table, index int) cue {
	c := cue{tick: rules.Tick(t.Int("tick", 0, MaxTicks)), index: index, seated: t.Has("player")}
	o := &c.order
	if o.Verb = readVerb(t); o.Verb == sim.NoVerb {
		t.Abandon()
		return c
	}
	required, optional := fieldsOf(o.Verb)
	if optional&count != 0 {
		o.Count = 1
	}
	for i, key := range fieldKeys {
		if f := field(1) << i; required&f != 0 || optional&f != 0 && t.Has(key) {
			p.readField(t, f, &c)
		} else if optional&f == 0 {
			t.Forbid(o.Verb.String()+" does not take this", key)
		}
	}
	if c.seated {
		o.Seat = p.readSeat(t, 0)
	} else if required&tag == 0 && !t.Has("tag") {
		t.Fail("", "%s needs a player or a tag", o.Verb)
	}
	if optional&target != 0 && (o.Verb != sim.UseAbility || p.aimsAbility(o.Units)) && !t.Has("to") && !t.Has("target") {
		t.Fail("", "%s needs a to or a target", o.Verb)
	}
	return c
}

func (p *parser) readField(t *tomlfile.Table, f field, c *cue) {
	switch o := &c.order; f {
	case tag:
		o.Units = p.readTagged(t, "tag")
	case to:
		o.To, c.aimed = p.readCell(t, "to").Centre(), true
	case from:
		o.From, o.Line = p.readCell(t, "from").Centre(), o.Verb != sim.Superweapon
	case target:
		c.targets = p.readTagged(t, "target")
	case kind:
		o.Kind = rules.KindID(t.Choice("kind", p.kindIDs))
	case count:
		if o.Verb == sim.Repeat {
			o.Count = t.Int("count", 0, 1)
		} else {
			o.Count = t.Int("count", 1, sim.MaxQueued)
		}
	case stance:
		names := stanceNames
		o.Stance = sim.Stance(t.Choice("stance", names[:]))
	case queued:
		o.Queued = t.Bool("queued")
	case upgrade:
		o.Upgrade = rules.UpgradeID(t.Choice("upgrade", p.upgradeIDs))
	case ally:
		o.Ally = sim.Seat(t.Int("ally", 0, max(int32(len(p.Setup.Seats))-1, 0)))
	case credits:
		o.Count = t.Int("credits", 1, sim.MaxCredits)
	}
}

// aimsAbility reports whether any of some spawned entities has an ability that needs a place.
func (p *parser) aimsAbility(ids []sim.ID) bool {
	return slices.ContainsFunc(ids, func(id sim.ID) bool {
		a := p.Setup.Rules.Kinds[p.Setup.Spawns[id-1].Kind].Ability
		return a != nil && a.Aimed()
	})
}

func (p *parser) readTagged(t *tomlfile.Table, key string) []sim.ID {
	tag := readTag(t, key)
	ids, ok := p.tagged[tag]
	if t.Has(key) && (!ok || tag == "") {
		t.Fail(key, "no spawn has the tag %.50q", tag)
	}
	return ids
}

// Orders returns what the scenario orders in w's next step. A tag's entities
// get their order from whoever owns them by then, unless the file names a player.
func (s *Scenario) Orders(w *sim.World) []sim.Order {
	var orders []sim.Order
	i, _ := slices.BinarySearchFunc(s.script, w.Tick(), func(c cue, tick rules.Tick) int { return cmp.Compare(c.tick, tick) })
	for ; i < len(s.script) && s.script[i].tick == w.Tick(); i++ {
		c := &s.script[i]
		o := s.aim(w, c)
		if c.seated {
			o.Units = slices.Clone(o.Units)
			orders = append(orders, o)
		} else {
			orders = s.appendByOwner(orders, w, o)
		}
	}
	return orders
}

// aim points a cue's order at its lowest living target, or else at where the first was spawned.
func (s *Scenario) aim(w *sim.World, c *cue) sim.Order {
	o := c.order
	if len(c.targets) == 0 {
		return o
	}
	o.Target = c.targets[max(slices.IndexFunc(c.targets, func(id sim.ID) bool { return w.Entity(id) != nil }), 0)]
	switch e := w.Entity(o.Target); {
	case c.aimed:
	case e != nil:
		o.To = e.Pos
	default:
		o.To = s.Setup.Spawns[o.Target-1].At.Centre()
	}
	return o
}

func (s *Scenario) appendByOwner(orders []sim.Order, w *sim.World, o sim.Order) []sim.Order {
	var owned [sim.MaxSeats][]sim.ID
	for _, id := range o.Units {
		if e := w.Entity(id); e != nil && e.Owner != sim.Neutral {
			owned[e.Owner] = append(owned[e.Owner], id)
		}
	}
	before := len(orders)
	for seat, units := range owned {
		if units != nil {
			orders = append(orders, o)
			orders[len(orders)-1].Seat, orders[len(orders)-1].Units = sim.Seat(seat), units
		}
	}
	if len(orders) == before { // nobody is left to obey; the world will say so
		o.Seat, o.Units = max(s.Setup.Spawns[o.Units[0]-1].Owner, 0), slices.Clone(o.Units)
		orders = append(orders, o)
	}
	return orders
}

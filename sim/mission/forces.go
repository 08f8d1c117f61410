package mission

import (
	"cmp"
	"math/bits"
	"slices"

	"ironstep/sim/fixed"
	"ironstep/sim/internal/script"
	"ironstep/sim/rules"
)

const topRank = 2

func (c *compiler) forces() {
	for _, e := range c.entries[Forces] {
		f := script.Force{
			Reserve: e.Flag("reserve"), Owner: e.owner("seat"), At: e.places("at"), Ferry: rules.NoKind, Land: e.places("land"), Order: e.order(),
		}
		ferry := e.kind("by")
		switch {
		case e.Has("by") != e.Has("land"):
			e.fail("", "by and land go together: what carries the force, and where to")
		case ferry == nil:
		case ferry.Class == rules.Building || ferry.Cargo.Slots == 0 || f.Owner == script.Neutral || len(f.At) == 0:
			e.fail("by", "must be a unit that carries others, and the force needs a seat and an at")
		default:
			f.Ferry = ferry.Index
		}
		tags := e.tagSet("tag")
		f.Tag = int32(slices.Index(c.tags, e.ID))
		tags.Add(f.Tag)
		if members := e.members("has", &f, tags, ferry); e.applies() {
			f.Members = members
		}
		c.Script.Forces = append(c.Script.Forces, f)
	}
}

// sitesWith returns the centres of the bridges and buildings that have any of some tags from the start.
func (c *compiler) sitesWith(tags script.Set) (centres []fixed.Vec) {
	for tag := range tags.All {
		if bridge := c.Script.Tags[tag].Bridge; bridge != script.None {
			centres = append(centres, c.Map.Bridges[bridge].Cells.Centre())
		}
	}
	for _, f := range c.Script.Forces {
		for _, m := range f.Members {
			if k := &c.Rules.Kinds[m.Kind]; k.Class == rules.Building && !f.Reserve && m.Tags.Meets(tags) {
				for _, p := range m.At {
					centres = append(centres, k.FootprintAt(p.Cells.Min).Centre())
				}
			}
		}
	}
	return centres
}

// buildings returns how many a force has.
func (c *compiler) buildings(f *script.Force) (n int) {
	for _, m := range f.Members {
		if c.Rules.Kinds[m.Kind].Class == rules.Building {
			n += len(m.At)
		}
	}
	return n
}

// owner returns the party under key. If that is several seats, the first of them is meant.
func (e entry) owner(key string) script.Party {
	party := e.party(key, 0)
	if party == script.Everyone || bits.OnesCount32(uint32(party)) == 0 && len(e.c.problems) == 0 {
		e.fail(key, "must name a seat")
	}
	return party & -party
}

// members returns those under key that are in the force at this difficulty. They arrive inside carrier, unless that is nil.
func (e entry) members(key string, f *script.Force, tags script.Set, carrier *rules.Kind) (members []script.Member) {
	for _, m := range e.forms(key) {
		k := m.kind("kind")
		if e.c.members++; e.c.members > maxMembers {
			m.fail("", "all forces together list at most %d kinds", maxMembers)
		}
		if k == nil {
			continue
		}
		member := script.Member{
			Kind: k.Index, Count: m.amount("count", script.Constant(1)), At: m.places("at"), Tags: m.tagSet("tag"),
			Health: m.number("health", 100, 1, 100), Rank: m.number("rank", 0, 0, topRank),
		}
		member.Tags.Merge(tags)
		member.Carries = m.members("carries", f, member.Tags, k)
		switch n, _ := member.Count.Fixed(); {
		case k.Bridge:
			m.fail("kind", "only + in the terrain can put a bridge")
		case n < 0 || n > script.MaxCount:
			m.fail("count", "is %d; it must be from 0 to %d", n, script.MaxCount)
		case m.Has("carries") && (carrier != nil || f.Owner == script.Neutral):
			m.fail("carries", "neither a passenger nor what is neutral carries anything")
		case carrier != nil && !carrier.Carries(k):
			m.fail("kind", "a %s cannot carry a %s", carrier.ID, k.ID)
		case carrier != nil && m.Has("at"):
			m.fail("at", "a passenger is where its carrier is")
		case k.Class == rules.Building:
			member.At = m.sites(k, member.At)
		case m.Has("to") || len(member.At) > 1:
			m.fail("", "only buildings take a row or a list of places")
		case carrier == nil && len(member.At)+len(f.At) == 0:
			m.as("no_place", "").fail("", "needs an at, here or in its force")
		}
		if m.applies() {
			members = append(members, member)
		}
	}
	return members
}

// sites returns the top-left cells of a member's buildings: those that it lists, or a row of them.
func (e entry) sites(k *rules.Kind, at []script.Place) []script.Place {
	if e.Has("count") || len(at) == 0 || slices.ContainsFunc(at, func(p script.Place) bool { return p.Tag != script.None }) {
		e.fail("", "a building has no count, and needs an at with the top-left cell of each")
		return nil
	}
	ends := e.Value("to").Places
	if len(ends) == 0 {
		return at
	}
	from, to := at[len(at)-1].Cells.Min, ends[0].Cell
	if !e.checkCell("to", to) || from.X != to.X && from.Y != to.Y {
		e.fail("to", "a row runs along a column or a row of the map")
		return nil
	}
	step := fixed.Cell{X: int32(cmp.Compare(to.X, from.X)) * k.Size.X, Y: int32(cmp.Compare(to.Y, from.Y)) * k.Size.Y}
	for c := from.Add(step); c != from && c.DistSq(from) <= to.DistSq(from); c = c.Add(step) {
		at = append(at, cellPlace(c))
	}
	return at
}

// order adds the form's order to the script and returns its index, or None if it gives none.
func (e entry) order() int32 {
	o := script.Order{Verb: e.Word("do"), To: e.places("to"), Stance: int32(slices.Index(stanceNames, e.Word("stance")))}
	if e.Has("target") {
		o.Target = new(e.subject("target"))
	}
	switch aimed := e.Has("to") || e.Has("target"); o.Verb {
	case "":
		if aimed || e.schema.Name == "order" && o.Stance == script.None {
			e.as("missing", "").fail("do", "is missing")
		}
		if o.Stance == script.None {
			return script.None
		}
	case "move", "attack_move", "patrol", "force_fire", "superweapon":
		if !aimed {
			e.as("no_aim", "").fail("do", "%s needs a to or a target", o.Verb)
		}
	case "attack", "capture", "enter":
		if o.Target == nil {
			e.as("no_target", "").fail("do", "%s needs a target", o.Verb)
		}
	}
	e.c.Script.Orders = append(e.c.Script.Orders, o)
	return int32(len(e.c.Script.Orders) - 1)
}

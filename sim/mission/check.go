package mission

import (
	"slices"

	"ironstep/sim/fixed"
	"ironstep/sim/internal/script"
	"ironstep/sim/rules"
)

// Check compiles d under all terms, and lints it. Its error is a rules.Problems. The warnings name what is likely
// to be a slip in a mission that can be played all the same, such as a trigger that can never fire.
func (d *Document) Check(r *rules.Rules) (warnings rules.Problems, err error) {
	var problems, slips report
	var first *compiler
	var reached reach
	for difficulty := range Difficulties {
		for _, solo := range [...]bool{false, true} {
			c := d.compile(r, Terms{difficulty, solo})
			if len(c.problems) == 0 {
				c.checkGround()
			}
			for _, p := range c.problems {
				problems.add(p)
			}
			if len(c.problems) == 0 {
				first = c
				reached.merge(c.explore(&slips, d))
			}
		}
	}
	if len(problems) > 0 {
		return nil, problems.sorted()
	}
	first.warnOfUnreached(&slips, &reached)
	return slips.sorted(), nil
}

// ground follows which cells have buildings on them.
type ground struct {
	*rules.Map
	built []bool
}

// checkGround reports the forces that have nowhere to stand, and the bots that have no starts to look for their enemies at.
func (c *compiler) checkGround() {
	if c.AddOn() {
		return
	}
	g := ground{c.Map, make([]bool, len(c.Map.Terrain))}
	for _, n := range c.Map.Neutrals {
		if k := c.Rules.Kind(n.Kind); k == nil || k.Class != rules.Building || k.Bridge || !g.build(k, n.At, true) {
			c.problems.add(rules.Problem{Cause: "map.neutral: there is no room for a " + n.Kind + ", or no such building", Cell: &[2]int32{n.At.X, n.At.Y}})
		}
	}
	for i, e := range c.entries[Forces] {
		if e.applies() {
			g.checkForce(e, &c.Script.Forces[i])
		}
	}
	for _, e := range c.entries[Seats] {
		if e.Has("bot") && len(c.Map.Starts) < 2 {
			e.as("bot_starts", "").fail("bot", "a bot looks for its enemies at the map's starts: mark each base with 1, 2 and so on in the terrain")
		}
	}
}

func (g ground) checkForce(e entry, f *script.Force) {
	kinds := e.c.Rules.Kinds
	if f.Ferry != rules.NoKind {
		g.checkPlaces(e, "at", &kinds[f.Ferry], f.At)
	}
	forms := slices.DeleteFunc(e.forms("has"), func(m entry) bool { return !m.applies() })
	for i, m := range f.Members {
		k := &kinds[m.Kind]
		checkLoad(forms[i], k, m.Carries)
		switch {
		case f.Ferry != rules.NoKind:
			g.checkPlaces(e, "land", k, f.Land)
		case k.Class == rules.Building:
			for _, p := range m.At {
				if !g.build(k, p.Cells.Min, !f.Reserve) {
					forms[i].as("no_site", k.ID).failAtCell("at", p.Cells.Min, "a %s does not fit at [%d, %d]: it needs free, firm ground of one level, or open water if it floats", k)
				}
			}
		case len(m.At) > 0:
			g.checkPlaces(forms[i], "at", k, m.At)
		default:
			g.checkPlaces(e, "at", k, f.At)
		}
	}
}

func checkLoad(e entry, carrier *rules.Kind, passengers []script.Member) {
	var bulk int32
	for _, p := range passengers {
		n, _ := p.Count.Fixed()
		bulk += n * e.c.Rules.Kinds[p.Kind].Bulk
	}
	if bulk > carrier.Cargo.Slots {
		e.fail("carries", "these take %d slots, and a %s has %d", bulk, carrier.ID, carrier.Cargo.Slots)
	}
}

// build reports whether a building fits, and if it stays marks its cells.
func (g ground) build(k *rules.Kind, at fixed.Cell, stays bool) bool {
	site := k.FootprintAt(at)
	if !g.Suits(k.Locomotor, site) {
		return false
	}
	for c := range site.Cells {
		if stays && g.built[g.Index(c)] {
			return false
		}
		g.built[g.Index(c)] = g.built[g.Index(c)] || stays
	}
	return true
}

// checkPlaces reports a place at whose centre a unit of kind k could not be.
func (g ground) checkPlaces(e entry, key string, k *rules.Kind, places []script.Place) {
	for _, p := range places {
		if c := p.Cells.Centre().Cell(); p.Tag == script.None && !g.Carries(k.Locomotor, c) {
			e.as("wrong_ground", k.ID).failAtCell(key, c, "a %s cannot be at [%d, %d]", k)
		}
	}
}

// failAtCell reports a mistake whose format takes a kind's id, a column and a row.
func (e entry) failAtCell(key string, c fixed.Cell, format string, k *rules.Kind) {
	p := e.problem(key, format, k.ID, c.X, c.Y)
	p.Cell = &[2]int32{c.X, c.Y}
	e.c.problems.add(p)
}

package solver

import (
	"cmp"
	"slices"

	"ironstep/fog"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/mission"
	"ironstep/sim/rules"
)

// Group is some of the entities in the View, the oldest first unless it is ByDistance. Passengers are in none.
type Group []*fog.Entity

// Own returns the player's entities of some kinds or classes, which are named as in a mission's file. With none it returns all.
func (p *Play) Own(kinds ...string) Group {
	return p.all(kinds).Where(func(e *fog.Entity) bool { return e.Owner == p.Seat })
}

// Allies is Own for the rest of the player's team.
func (p *Play) Allies(kinds ...string) Group {
	return p.all(kinds).Where(func(e *fog.Entity) bool { return e.Owner != p.Seat && e.Owner != sim.Neutral && !p.Hostile(e.Owner) })
}

// Foes is Own for the enemies that are in sight, and their buildings that are remembered. It has walls only by name.
func (p *Play) Foes(kinds ...string) Group {
	return p.all(kinds).Where(func(e *fog.Entity) bool { return p.Hostile(e.Owner) && (len(kinds) > 0 || !e.Kind.IsWall()) })
}

// Neutrals is Foes for what nobody owns, bridges included.
func (p *Play) Neutrals(kinds ...string) Group {
	return p.all(kinds).Where(func(e *fog.Entity) bool { return e.Owner == sim.Neutral })
}

// Army returns the player's armed units of some kinds or classes, or with none all of them.
func (p *Play) Army(kinds ...string) Group {
	return p.Own(kinds...).Where(func(e *fog.Entity) bool { return e.Kind.Class != rules.Building && len(e.Kind.Weapons) > 0 })
}

// Marked returns the entities that an objective points to, as far as the View has them.
func (p *Play) Marked(objective string) (g Group) {
	for _, s := range p.Markers(objective) {
		if e := p.Entity(s.Entity); e != nil {
			g = append(g, e)
		}
	}
	return g
}

// In returns those of a group that stand in one of the mission's areas.
func (p *Play) In(g Group, area string) Group {
	cells := p.cellsOf(area)
	return g.Where(func(e *fog.Entity) bool { return cells.Has(e.Pos.Cell()) })
}

// Free returns those of a group that no step has claimed yet in this call.
func (p *Play) Free(g Group) Group {
	return g.Where(func(e *fog.Entity) bool { return !p.claimed[e.ID] })
}

func (p *Play) all(kinds []string) (g Group) {
	for _, word := range kinds {
		if !slices.Contains(mission.Classes(), word) {
			p.kind(word)
		}
	}
	for i := range p.Entities {
		g = append(g, &p.Entities[i])
	}
	return g.Of(kinds...)
}

func (p *Play) kind(id string) *rules.Kind {
	k := p.Rules.Kind(id)
	if k == nil {
		p.unknown("kind", id)
	}
	return k
}

// Where returns those that pass a test.
func (g Group) Where(test func(*fog.Entity) bool) Group {
	return slices.DeleteFunc(slices.Clone(g), func(e *fog.Entity) bool { return !test(e) })
}

// Of returns those of some kinds or classes, or with none all.
func (g Group) Of(kinds ...string) Group {
	return g.Where(func(e *fog.Entity) bool {
		return len(kinds) == 0 || slices.ContainsFunc(kinds, func(word string) bool { return e.Kind.ID == word || mission.InClass(e.Kind, word) })
	})
}

// Except returns those that are not in another group.
func (g Group) Except(other Group) Group {
	return g.Where(func(e *fog.Entity) bool { return !slices.Contains(other, e) })
}

// Near returns those within so many cells of a spot.
func (g Group) Near(s Spot, cells int32) Group {
	return g.Where(func(e *fog.Entity) bool { return !s.Nowhere() && e.Pos.Within(s.At, fixed.Int(cells)) })
}

// Hurt returns those with less than a percentage of their hit points.
func (g Group) Hurt(percent int32) Group {
	return g.Where(func(e *fog.Entity) bool { return 100*e.HP < percent*e.Fitted().HP })
}

// ByDistance returns the group with the nearest to a spot first.
func (g Group) ByDistance(s Spot) Group {
	return slices.SortedStableFunc(slices.Values(g), func(a, b *fog.Entity) int { return cmp.Compare(a.Pos.DistSq(s.At), b.Pos.DistSq(s.At)) })
}

// First returns at most n.
func (g Group) First(n int) Group { return g[:min(n, len(g))] }

// Nearest returns the one that is nearest to a spot.
func (g Group) Nearest(s Spot) Spot { return g.ByDistance(s).Spot() }

// Spot returns the first of the group.
func (g Group) Spot() Spot {
	if len(g) == 0 {
		return Spot{}
	}
	return Spot{g[0].Pos, g[0].ID}
}

// Centre returns the mean of their places.
func (g Group) Centre() Spot {
	var x, y int64
	for _, e := range g {
		x, y = x+int64(e.Pos.X), y+int64(e.Pos.Y)
	}
	n := int64(max(len(g), 1))
	return Spot{At: fixed.Vec{X: fixed.Num(x / n), Y: fixed.Num(y / n)}}
}

// Worth returns what they cost.
func (g Group) Worth() (credits int) {
	for _, e := range g {
		credits += int(e.Kind.Cost)
	}
	return credits
}

// Passengers returns how many are inside them.
func (g Group) Passengers() (n int) {
	for _, e := range g {
		n += len(e.Passengers)
	}
	return n
}

func (g Group) ids() (ids []sim.ID) {
	for _, e := range g {
		ids = append(ids, e.ID)
	}
	return ids
}

func (g Group) able(verb sim.Verb) Group {
	return g.Where(func(e *fog.Entity) bool { return sim.Can(e.Kind, verb) })
}

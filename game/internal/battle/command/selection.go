// Package command turns a player's wishes into orders: what is selected, what a click on the
// world or the sidebar means, and why it cannot be done. It reads only a fog.View, and knows
// nothing of screens or input devices.
package command

import (
	"iter"
	"slices"

	"ironstep/fog"
	"ironstep/sim"
	"ironstep/sim/rules"
)

// Nobody is the seat of a spectator, who owns nothing.
const Nobody = fog.Everything

// Selection is what one player has selected: any number of their own entities, or one that is
// not theirs. A spectator can select any.
type Selection struct {
	view    *fog.View
	seat    sim.Seat
	ids     []sim.ID      // rising
	members []*fog.Entity // of ids, in the view
	kinds   []tally       // of the player's own among ids
}

// tally is how many of one kind there are.
type tally struct {
	Kind *rules.Kind
	N    int
}

// See gives the selection the latest view, and drops what has died or left sight.
// It must be called before any other method, and after every change of the view.
func (s *Selection) See(view *fog.View, seat sim.Seat) {
	s.view, s.seat = view, seat
	s.tidy()
}

// tidy restores the rule of what can be selected together, and counts the kinds.
func (s *Selection) tidy() {
	s.members = s.members[:0]
	for _, id := range s.ids {
		if e := s.view.Entity(id); e != nil {
			s.members = append(s.members, e)
		}
	}
	if len(s.members) > 1 {
		s.members = slices.DeleteFunc(s.members, func(e *fog.Entity) bool { return !s.groupable(e) })
	}
	var counts [rules.MaxKinds]int32
	s.ids = s.ids[:0]
	for _, e := range s.members {
		if s.ids = append(s.ids, e.ID); s.Mine(e) {
			counts[e.Kind.Index]++
		}
	}
	s.kinds = s.kinds[:0]
	for i := range s.view.Rules.Kinds {
		if counts[i] > 0 {
			s.kinds = append(s.kinds, tally{&s.view.Rules.Kinds[i], int(counts[i])})
		}
	}
}

// Mine reports whether the player commands e.
func (s *Selection) Mine(e *fog.Entity) bool { return e.Owner == s.seat }

func (s *Selection) groupable(e *fog.Entity) bool { return s.seat == Nobody || s.Mine(e) }

// IDs returns the selected entities in rising order. The slice lasts until the selection changes.
func (s *Selection) IDs() []sim.ID { return s.ids }

// Has reports whether id is selected.
func (s *Selection) Has(id sim.ID) bool {
	_, ok := slices.BinarySearch(s.ids, id)
	return ok
}

// Commands reports whether anything selected takes the player's orders.
func (s *Selection) Commands() bool { return len(s.kinds) > 0 }

// All yields the selected entities.
func (s *Selection) All() iter.Seq[*fog.Entity] { return slices.Values(s.members) }

// Own yields the selected entities that take the player's orders.
func (s *Selection) Own() iter.Seq[*fog.Entity] {
	return func(yield func(*fog.Entity) bool) {
		for e := range s.All() {
			if s.Mine(e) && !yield(e) {
				return
			}
		}
	}
}

// Set selects exactly ids.
func (s *Selection) Set(ids ...sim.ID) {
	s.ids = append(s.ids[:0], ids...)
	s.add(nil)
}

func (s *Selection) add(ids []sim.ID) {
	s.ids = append(s.ids, ids...)
	slices.Sort(s.ids)
	s.ids = slices.Compact(s.ids)
	s.tidy()
}

func (s *Selection) setOrAdd(ids []sim.ID, add bool) {
	if !add {
		s.ids = s.ids[:0]
	}
	s.add(ids)
}

// Click selects one entity, or nothing for id 0. With add, it joins or leaves the selection.
func (s *Selection) Click(id sim.ID, add bool) {
	e := s.view.Entity(id)
	switch i, selected := slices.BinarySearch(s.ids, id); {
	case !add:
		s.Set(id)
	case selected:
		s.ids = slices.Delete(s.ids, i, i+1)
		s.tidy()
	case e != nil && s.groupable(e):
		s.add([]sim.ID{id})
	case !s.Commands():
		s.Set(id)
	}
}

// Box selects what the player most likely meant among the entities in a box: their own units,
// less the harvesters if there are others; failing that their buildings; failing that, one stranger.
func (s *Selection) Box(inside []sim.ID, add bool) {
	const stranger = 0
	worth := func(e *fog.Entity) int {
		switch {
		case !s.groupable(e):
			return stranger
		case e.Kind.Class == rules.Building:
			return 1
		case e.Kind.Capacity > 0:
			return 2
		}
		return 3
	}
	var chosen []sim.ID
	best := stranger
	for _, id := range inside {
		e := s.view.Entity(id)
		if e == nil || worth(e) < best {
			continue
		}
		if worth(e) > best {
			best, chosen = worth(e), chosen[:0]
		}
		chosen = append(chosen, id)
	}
	if best == stranger {
		chosen = chosen[:min(len(chosen), 1)]
	}
	s.setOrAdd(chosen, add)
}

// SameKind selects those of among that have the kind and owner of like.
func (s *Selection) SameKind(like sim.ID, among []sim.ID, add bool) {
	model := s.view.Entity(like)
	if model == nil || !s.groupable(model) {
		s.Click(like, add)
		return
	}
	chosen := []sim.ID{like}
	for _, id := range among {
		if e := s.view.Entity(id); e != nil && e.Kind == model.Kind && e.Owner == model.Owner {
			chosen = append(chosen, id)
		}
	}
	s.setOrAdd(chosen, add)
}

// Widen adds those of among that are of a selected kind.
func (s *Selection) Widen(among []sim.ID) {
	s.add(slices.DeleteFunc(slices.Clone(among), func(id sim.ID) bool {
		e := s.view.Entity(id)
		return e == nil || !s.Mine(e) || !s.any(func(k *rules.Kind) bool { return k == e.Kind })
	}))
}

// Narrow keeps only the entities of kind k or, with drop, all but them.
func (s *Selection) Narrow(k *rules.Kind, drop bool) {
	s.ids = slices.DeleteFunc(s.ids, func(id sim.ID) bool { return (s.view.Entity(id).Kind == k) == drop })
	s.tidy()
}

// any reports whether some kind that the player has selected passes the test.
func (s *Selection) any(test func(*rules.Kind) bool) bool {
	return slices.ContainsFunc(s.kinds, func(c tally) bool { return test(c.Kind) })
}

// owned returns the player's entities, selected or not, that pass the test.
func (s *Selection) owned(test func(*fog.Entity) bool) []sim.ID {
	var ids []sim.ID
	for i := range s.view.Entities {
		if e := &s.view.Entities[i]; s.Mine(e) && test(e) {
			ids = append(ids, e.ID)
		}
	}
	return ids
}

// Count returns how many of the player's entities, selected or not, pass the test.
func (s *Selection) Count(test func(*fog.Entity) bool) (n int) {
	for i := range s.view.Entities {
		if e := &s.view.Entities[i]; s.Mine(e) && test(e) {
			n++
		}
	}
	return n
}

// Army selects every armed unit that the player has, and reports whether there is one.
func (s *Selection) Army() bool {
	army := s.owned(Soldier)
	if len(army) > 0 {
		s.Set(army...)
	}
	return len(army) > 0
}

// Kind selects all that the player has of a kind or, with add, selects them too.
func (s *Selection) Kind(k *rules.Kind, add bool) {
	s.setOrAdd(s.owned(func(e *fog.Entity) bool { return e.Kind == k }), add)
}

// Next selects, one at a time and round again, the player's entities that pass the test.
// It reports whether there is one.
func (s *Selection) Next(test func(*fog.Entity) bool) bool {
	ids := s.owned(test)
	if len(ids) == 0 {
		return false
	}
	next := 0
	if len(s.ids) == 1 {
		next = (slices.Index(ids, s.ids[0]) + 1) % len(ids)
	}
	s.Set(ids[next])
	return true
}

// Soldier is a test for Count: a unit that can fight.
func Soldier(e *fog.Entity) bool { return isUnit(e.Kind) && isArmed(e.Kind) }

// IdleHarvester is a test for Next and Count.
func IdleHarvester(e *fog.Entity) bool { return e.Kind.Capacity > 0 && e.Idle }

// Factory is a test for Next: a building that makes units.
func Factory(e *fog.Entity) bool { return sim.MakesUnits(e.Kind) }

package command

import (
	"slices"

	"ironstep/game/internal/kit/keys"
	"ironstep/sim"
	"ironstep/sim/fixed"
)

// Groups are a player's control groups. An entity can be in several.
type Groups [keys.Groups][]sim.ID

// Assign makes the player's selected entities group i or, with add, joins them to it.
func (g *Groups) Assign(i int, s *Selection, add bool) {
	if !add {
		g[i] = nil
	}
	for e := range s.Own() {
		g[i] = append(g[i], e.ID)
	}
	slices.Sort(g[i])
	g[i] = slices.Compact(g[i])
}

// Prune drops the members that the player has lost.
func (g *Groups) Prune(s *Selection) {
	for i := range g {
		g[i] = slices.DeleteFunc(g[i], func(id sim.ID) bool {
			e := s.view.Entity(id)
			return e == nil || !s.Mine(e)
		})
	}
}

// Of returns the first group that holds id.
func (g *Groups) Of(id sim.ID) (int, bool) {
	for i := range g {
		if _, ok := slices.BinarySearch(g[i], id); ok {
			return i, true
		}
	}
	return 0, false
}

// Heart returns where to look to see the selection: the member nearest to its mean, so that a
// scattered group does not show the empty ground between its parts.
func (s *Selection) Heart() (at fixed.Vec, ok bool) {
	if len(s.ids) == 0 {
		return at, false
	}
	var x, y int64
	for e := range s.All() {
		x, y = x+int64(e.Pos.X), y+int64(e.Pos.Y)
	}
	n := int64(len(s.ids))
	mean := fixed.Vec{X: fixed.Num(x / n), Y: fixed.Num(y / n)}
	for e := range s.All() {
		if !ok || e.Pos.DistSq(mean) < at.DistSq(mean) {
			at, ok = e.Pos, true
		}
	}
	return at, true
}

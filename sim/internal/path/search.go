package path

import "ironstep/sim/fixed"

// Search finds shortest routes to one goal from any number of cells. It runs
// A* backward from the goal and carries on for each further cell, so that a
// group shares the work. It keeps nothing from one Begin to the next.
type Search struct {
	frontier
	trail []int32
}

// Begin starts a search from the open cell of the corner goal, aimed at toward.
// The grid must not change until the search is done with.
func (s *Search) Begin(g *Grid, routes Routes, goal CornerID, toward fixed.Cell) {
	start := routes.At(goal).Cell
	s.begin(g, start, toward, 0)
	s.nodes[g.index(start)].lead = goal
}

// From returns the first corner of the route from the open cell c to the goal,
// and adds to routes the corners that no earlier route of this search has.
// It returns 0 if the goal cannot be reached.
func (s *Search) From(c fixed.Cell, routes *Routes) CornerID {
	g := s.grid
	i := g.index(c)
	for !s.closed(i) {
		if _, ok := s.advance(unlimited); !ok {
			return 0
		}
	}
	for s.trail = s.trail[:0]; s.nodes[i].lead == 0; i -= s.offsets[s.nodes[i].from] {
		s.trail = append(s.trail, i)
	}
	// Pull the trail straight, from its end on a known route back out to c.
	lead := s.nodes[i].lead
	for k := len(s.trail) - 1; k >= 0; k-- {
		if !g.Clear(g.cell(s.trail[k]).Centre(), routes.At(lead).Cell.Centre()) {
			lead = routes.Add(g.cell(i), lead)
		}
		i = s.trail[k]
		s.nodes[i].lead = lead
	}
	return lead
}

package path

import "ironstep/sim/fixed"

// Step costs, and the Work that a search does on a cell.
const (
	straightCost = 5
	diagonalCost = 7
	workPerCell  = 12
)

// Search finds shortest routes to one goal from any number of cells. It runs
// A* backward from the goal and carries on for each further cell, so that a
// group shares the work. It keeps nothing from one Begin to the next.
type Search struct {
	grid   *Grid
	nodes  []node
	epoch  uint8
	toward fixed.Cell
	// A step raises a cell's estimate by at most two step costs, so a short
	// ring of buckets serves as the priority queue.
	buckets  [16][]int32
	estimate int32
	waiting  int32
	trail    []int32
}

type node struct {
	cost   int32
	lead   CornerID // the corner that this cell sees, once it has been traced
	epoch  uint8
	from   uint8 // the direction in which the search came
	closed bool
}

// Begin starts a search from the open cell of the corner goal, aimed at toward.
// The grid must not change until the search is done with.
func (s *Search) Begin(g *Grid, routes Routes, goal CornerID, toward fixed.Cell) {
	if len(s.nodes) != len(g.open) {
		s.nodes = make([]node, len(g.open))
	}
	if s.epoch++; s.epoch == 0 {
		clear(s.nodes)
		s.epoch++
	}
	for i := range s.buckets {
		s.buckets[i] = s.buckets[i][:0]
	}
	start := routes.At(goal).Cell
	s.grid, s.toward, s.waiting = g, toward, 0
	s.estimate = s.remaining(start)
	s.nodes[g.index(start)] = node{lead: goal, epoch: s.epoch}
	s.push(g.index(start), s.estimate)
}

func (s *Search) remaining(c fixed.Cell) int32 {
	dx, dy := max(c.X-s.toward.X, s.toward.X-c.X), max(c.Y-s.toward.Y, s.toward.Y-c.Y)
	return straightCost*max(dx, dy) + (diagonalCost-straightCost)*min(dx, dy)
}

func (s *Search) push(i, estimate int32) {
	s.buckets[estimate&15] = append(s.buckets[estimate&15], i)
	s.waiting++
}

// reach searches until the best way to a cell is known, and reports whether there is one.
func (s *Search) reach(target int32) bool {
	offsets := s.grid.offsets()
	for goal := &s.nodes[target]; goal.epoch != s.epoch || !goal.closed; {
		if s.waiting == 0 {
			return false
		}
		bucket := &s.buckets[s.estimate&15]
		if len(*bucket) == 0 {
			s.estimate++
			continue
		}
		i := (*bucket)[len(*bucket)-1]
		*bucket = (*bucket)[:len(*bucket)-1]
		s.waiting--
		if !s.nodes[i].closed {
			s.expand(i, &offsets)
		}
	}
	return true
}

func (s *Search) expand(i int32, offsets *[8]int32) {
	g := s.grid
	g.work += workPerCell
	s.nodes[i].closed = true
	// A diagonal step may not cut a corner.
	straight := g.walls[i] & 0x55
	shut := g.walls[i] | straight<<1 | straight>>1 | straight<<7
	at, base := g.cell(i), s.nodes[i].cost
	for d, offset := range offsets {
		if shut&(1<<d) != 0 {
			continue
		}
		cost := base + straightCost + int32(d&1)*(diagonalCost-straightCost)
		if n := &s.nodes[i+offset]; n.epoch != s.epoch || cost < n.cost {
			*n = node{cost: cost, epoch: s.epoch, from: uint8(d)}
			s.push(i+offset, cost+s.remaining(at.Add(directions[d])))
		}
	}
}

// From returns the first corner of the route from the open cell c to the goal,
// and adds to routes the corners that no earlier route of this search has.
// It returns 0 if the goal cannot be reached.
func (s *Search) From(c fixed.Cell, routes *Routes) CornerID {
	g := s.grid
	i := g.index(c)
	if !s.reach(i) {
		return 0
	}
	offsets := g.offsets()
	for s.trail = s.trail[:0]; s.nodes[i].lead == 0; i -= offsets[s.nodes[i].from] {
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

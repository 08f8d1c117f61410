package path

import (
	"math"

	"ironstep/sim/fixed"
)

// Step costs, and the Work that a search does on a cell.
const (
	straightCost = 5
	diagonalCost = 7
	workPerCell  = 12

	// unlimited is more than any way costs, with room to add to it.
	unlimited = math.MaxInt32 / 2
	// A step raises a cell's estimate by at most two step costs and a toll, so
	// a short ring of buckets serves as the priority queue.
	buckets = 64
)

// frontier is A* over a grid, a cell at a time. Search and Walk are built on it.
type frontier struct {
	grid    *Grid
	offsets [8]int32
	nodes   []node
	epoch   uint8
	// What is left of a way is estimated as the distance to toward, less slack.
	toward   fixed.Cell
	slack    int32
	queue    [buckets][]int32
	estimate int32 // of the bucket that is being emptied
	waiting  int32
}

type node struct {
	cost   int32
	lead   CornerID // the corner that this cell sees, once it has been traced
	epoch  uint8
	from   uint8 // the direction in which the search came
	closed bool
}

func (f *frontier) begin(g *Grid, start, toward fixed.Cell, slack int32) {
	if len(f.nodes) != len(g.open) {
		f.nodes = make([]node, len(g.open))
	}
	if f.epoch++; f.epoch == 0 {
		clear(f.nodes)
		f.epoch++
	}
	for i := range f.queue {
		f.queue[i] = f.queue[i][:0]
	}
	f.grid, f.offsets, f.toward, f.slack, f.waiting = g, g.offsets(), toward, slack, 0
	f.estimate = f.remaining(start)
	f.offer(g.index(start), start, 0, 0)
}

func (f *frontier) remaining(c fixed.Cell) int32 {
	dx, dy := max(c.X-f.toward.X, f.toward.X-c.X), max(c.Y-f.toward.Y, f.toward.Y-c.Y)
	return max(straightCost*max(dx, dy)+(diagonalCost-straightCost)*min(dx, dy)-f.slack, 0)
}

// closed reports whether the best way to a cell is known.
func (f *frontier) closed(i int32) bool { return f.nodes[i].epoch == f.epoch && f.nodes[i].closed }

// offer queues the cell c, whose index is i, as reached at a cost by a step in the direction from.
func (f *frontier) offer(i int32, c fixed.Cell, cost int32, from int) {
	f.nodes[i] = node{cost: cost, epoch: f.epoch, from: uint8(from)}
	bucket := &f.queue[(cost+f.remaining(c))&(buckets-1)]
	*bucket = append(*bucket, i)
	f.waiting++
}

// advance closes the next cell and returns it, unless none is left whose estimate is within limit.
func (f *frontier) advance(limit int32) (int32, bool) {
	for f.waiting > 0 && f.estimate <= limit {
		bucket := &f.queue[f.estimate&(buckets-1)]
		if len(*bucket) == 0 {
			f.estimate++
			continue
		}
		i := (*bucket)[len(*bucket)-1]
		*bucket = (*bucket)[:len(*bucket)-1]
		f.waiting--
		if !f.nodes[i].closed {
			f.expand(i)
			return i, true
		}
	}
	return 0, false
}

func (f *frontier) expand(i int32) {
	g := f.grid
	g.work += workPerCell
	f.nodes[i].closed = true
	// A diagonal step may not cut a corner.
	straight := g.walls[i] & 0x55
	shut := g.walls[i] | straight<<1 | straight>>1 | straight<<7
	at, base := g.cell(i), f.nodes[i].cost
	for d, offset := range &f.offsets {
		if shut&(1<<d) != 0 {
			continue
		}
		cost := base + straightCost + int32(d&1)*(diagonalCost-straightCost)
		if n := &f.nodes[i+offset]; n.epoch != f.epoch || cost < n.cost {
			f.offer(i+offset, at.Add(directions[d]), cost, d)
		}
	}
}

package terrain

import (
	"image"

	"ironstep/render/internal/paint"
	"ironstep/render/internal/relief"
)

// plateauLip is how far inside its outline the edge of high ground begins to fall, in cells.
// Units stand close to it, so it is narrower than a crag's.
const plateauLip = 0.2

// patch is a triangle of raised ground, clockwise from above.
type patch [3]paint.Spot

// run is the squares of a row, from one up to another, that are all high ground.
type run struct{ from, to int }

// raised is the ground that lies above the low level. Its squares lie between the centres of four cells.
type raised struct {
	slopes, rims grid[patch]
	level        [][]bool // by row and column, from the border's first: the square is all high ground
	tops         [][]run  // the same, in runs
}

func newRaised(cells image.Rectangle) raised {
	r := raised{slopes: newGrid[patch](cells), rims: newGrid[patch](cells), tops: make([][]run, cells.Dy())}
	for range cells.Dy() {
		r.level = append(r.level, make([]bool, cells.Dx()))
	}
	return r
}

// commit is grid.commit.
func (r *raised) commit(x, y int) {
	r.slopes.commit(x, y)
	r.rims.commit(x, y)
	var tops []run
	for i, level := range r.level[y+margin] {
		switch x := i - margin; {
		case !level:
		case len(tops) > 0 && tops[len(tops)-1].to == x:
			tops[len(tops)-1].to++
		default:
			tops = append(tops, run{x, x + 1})
		}
	}
	r.tops[y+margin] = tops
}

// square is the four cells round the north-west corner of a cell, clockwise.
var square = [4]struct{ x, y int }{{-1, -1}, {0, -1}, {0, 0}, {-1, 0}}

// raise adds the high ground and ramps of the square at the north-west corner of
// cell (x, y), and returns blocks with the walls under them added.
func (l *Land) raise(blocks []Block, x, y int) []Block {
	var high, sloped int
	for _, d := range square {
		if n := l.Relief.Node(x+d.x, y+d.y); n.Sloped {
			sloped++
		} else if n.Z > 0 {
			high++
		}
	}
	l.raised.level[y+margin][x+margin] = high == len(square)
	switch {
	case sloped > 0:
		blocks = l.addSlope(blocks, x, y)
	case high > 0 && high < len(square):
		outline(cornersOf(x, y, l.plateauCorner), 0, func(inner []paint.Spot, edge []brink) {
			for i := range inner {
				inner[i].Z = relief.Rise
			}
			if edge != nil {
				a, b := wallProfile(edge[0]), wallProfile(edge[1])
				blocks = l.addBlock(blocks, edge[0].wallBlock(a[0], b[0]), func() { l.addCrag(edge, 0, relief.Rise, plateauLip) })
				inner = append(inner, a[0], b[0])
			}
			l.raised.rims.things = appendFan(l.raised.rims.things, inner...)
		})
	}
	l.raised.slopes.endCell()
	l.raised.rims.endCell()
	return blocks
}

func (l *Land) plateauCorner(x, y int) corner {
	dice := paint.Seed(x, y, 9)
	at := paint.Spot{X: float64(x) + 0.5, Y: float64(y) + 0.5}
	return corner{Spot: at, depth: float64(l.high.cell(x, y)) * (1 + dice.Spread(0.2)), seed: int(dice >> 1)}
}

func wallProfile(b brink) profile { return crag(b, 0, relief.Rise, plateauLip) }

// wallBlock returns a block, as yet without faces, for the wall from this brink whose lip runs from one point to another.
func (b brink) wallBlock(from, to paint.Spot) Block {
	at := from.Mix(to, 0.5)
	at.Z = 0
	return Block{At: at, Wall: true, Holds: b.inner.Spot, lip: [2]paint.Spot{from, to}}
}

// addSlope adds a square that has a ramp in it, a quarter for each cell. A cliff that enters it tapers to its middle.
func (l *Land) addSlope(blocks []Block, x, y int) []Block {
	corners := cornersOf(x, y, l.plateauCorner)
	var nodes [4]relief.Node
	var middles [4]paint.Spot // the middle of the square, at each cell's height there
	for i, d := range square {
		nodes[i] = l.Relief.Node(x+d.x, y+d.y)
		middles[i] = paint.Spot{X: float64(x), Y: float64(y), Z: l.Relief.Corner(x+d.x, y+d.y, -1-2*d.x, -1-2*d.y)}
	}
	// side returns where the quarter of cell i ends, on the way to cell j.
	side := func(i, j int) paint.Spot {
		switch {
		case nodes[i].Joins(nodes[j]):
			return corners[i].Up(nodes[i].Z).Mix(corners[j].Up(nodes[j].Z), 0.5)
		case nodes[i].Z < nodes[j].Z:
			return brinkBetween(corners[j], corners[i], 0).at
		}
		edge := brinkBetween(corners[i], corners[j], 0)
		a, b := wallProfile(edge), profile{}
		for ring := range b {
			b[ring] = middles[i].Mix(middles[j], float64(ring)/float64(len(b)-1))
		}
		lip, brow, tip := a[0], edge.brow(relief.Rise), middles[i].Up(-middles[j].Z)
		if j != (i+1)%len(square) {
			a, b, brow, tip = b, a, tip, brow
		}
		blocks = l.addBlock(blocks, edge.wallBlock(a[0], b[0]), func() {
			l.addRock(&a, &b, edge.dice)
			l.addWall(&a, &b)
			l.ledges = append(l.ledges, ledge{brow, tip, outwardOf(a[0], b[0])})
		})
		return lip
	}
	for i := range square {
		next, last := side(i, (i+1)%len(square)), side(i, (i+3)%len(square))
		l.raised.slopes.things = appendFan(l.raised.slopes.things, corners[i].Up(nodes[i].Z), next, middles[i], last)
	}
	return blocks
}

func appendFan(patches []patch, corners ...paint.Spot) []patch {
	for i := 2; i < len(corners); i++ {
		patches = append(patches, patch{corners[0], corners[i-1], corners[i]})
	}
	return patches
}

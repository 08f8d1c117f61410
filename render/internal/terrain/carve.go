package terrain

import (
	"math"
	"slices"

	"ironstep/render/internal/paint"
	"ironstep/sim/rules"
)

// cragLip is how far inside its outline the top of a cliff begins to fall, in cells.
const cragLip = 0.3

// Cliffs rise in tiers, each further inside the region than the last.
const (
	tiers     = 2
	tierDepth = 1.55 // cells from one tier's edge to the next
)

func tierTop(tier int) float64 { return [...]float64{0, 1.1, 1.85}[tier+1] }

// tierOf returns the tier at a depth, and whether that is well clear of any edge.
func tierOf(depth float64) (tier int, clear bool) {
	tier = min(int(max(depth, 0)/tierDepth), tiers-1)
	inside := depth - float64(tier)*tierDepth
	return tier, inside > 0.5 && (tier == tiers-1 || inside < tierDepth-0.4)
}

// Block is the cliff or bridge between the centres of four cells, or a length of the wall
// of high ground. It is sorted among figures as one thing.
type Block struct {
	At paint.Spot
	// A Wall Holds up the high ground of the cell with this centre.
	Wall  bool
	Holds paint.Spot

	lip [2]paint.Spot // of a wall
	mesh
}

type mesh struct {
	faces  []face
	plain  []face // what stands for faces from afar
	ledges []ledge
}

// face is a flat triangle.
type face struct {
	corners [3]paint.Spot
	normal  paint.Spot
	color   paint.Color
	shade   [3]float32 // darkens each corner
	// A turfed face shows the ground under it, times color.
	turfed bool
}

// ledge is a top edge that casts a shadow. Its heights are those above the
// ground that the shadow falls on.
type ledge struct{ a, b, outward paint.Spot }

// corner is a node of the mesh, and how far inside its region it lies.
type corner struct {
	paint.Spot
	depth float64
	base  float64 // the height of the ground there
	seed  int
}

func (c corner) raised() paint.Spot { return c.Up(c.base) }

// brink is where the mesh crosses a region's edge. It depends on its two
// corners alone, so neighbouring triangles agree on it.
type brink struct {
	at, outward paint.Spot
	room        float64 // cells from it to the corner inside
	dice        paint.Dice
	inner       corner
	sunk        float64 // how much lower the ground is at the corner outside
}

func brinkBetween(inner, outer corner, level float64) brink {
	way := outer.Sub(inner.Spot)
	way.Z = 0
	share := (inner.depth - level) / (inner.depth - outer.depth)
	return brink{
		at: inner.Mix(outer.Spot, share), room: share * way.Len(), outward: way.Scale(1 / way.Len()),
		dice: paint.Seed(inner.seed, outer.seed, 3), inner: inner, sunk: max(inner.base-outer.base, 0),
	}
}

// brow returns where the shadow of a wall so high starts: outside the lip, or it would fray the top.
func (b brink) brow(height float64) paint.Spot {
	return b.at.Add(b.outward.Scale(0.06)).Up(0.9 * (height + b.sunk))
}

// cornersOf returns the nodes of the square at the north-west corner of cell (x, y).
func cornersOf(x, y int, at func(x, y int) corner) (corners [4]corner) {
	for i, d := range square {
		corners[i] = at(x+d.x, y+d.y)
	}
	return corners
}

// addBlock appends b to blocks with the faces and ledges that build adds, unless it adds no face.
func (l *Land) addBlock(blocks []Block, b Block, build func()) []Block {
	l.mesh = mesh{l.faces[:0], l.plain[:0], l.ledges[:0]}
	if build(); len(l.faces)+len(l.plain) == 0 {
		return blocks
	}
	b.plain, b.ledges = slices.Clone(l.plain), slices.Clone(l.ledges)
	if b.faces = b.plain; !l.sketching {
		b.faces = slices.Clone(l.faces)
	}
	return append(blocks, b)
}

// carve adds the block round the north-west corner of cell (x, y), if it has any faces.
func (l *Land) carve(blocks []Block, x, y int) []Block {
	var cliff, bridge bool
	for _, d := range square {
		t := l.terrain(x+d.x, y+d.y)
		cliff, bridge = cliff || t == rules.Cliff, bridge || t == rules.Bridge
	}
	if !cliff && !bridge {
		return blocks
	}
	at := paint.Spot{X: float64(x), Y: float64(y)}
	return l.addBlock(blocks, Block{At: at.Up(l.Height(at))}, func() {
		if bridge {
			outline(cornersOf(x, y, l.bridgeCorner), 0, l.addDeck)
		}
		if cliff {
			l.addTiers(cornersOf(x, y, l.cliffCorner))
		}
	})
}

func (l *Land) addTiers(corners [4]corner) {
	lowest := min(corners[0].depth, corners[1].depth, corners[2].depth, corners[3].depth)
	for tier := range tiers {
		// Where the next tier covers the whole square, this one cannot be seen.
		if tier == tiers-1 || lowest < float64(tier+1)*tierDepth {
			outline(corners, float64(tier)*tierDepth, func(inner []paint.Spot, edge []brink) { l.addTier(tier, inner, edge) })
		}
	}
}

// outline cuts a square into two triangles, and yields the part of each that
// is deeper than level: its corners inside, and no or two brinks, which go on
// round it clockwise.
func outline(c [4]corner, level float64, yield func(inner []paint.Spot, edge []brink)) {
	in := func(c corner) bool { return c.depth > level }
	halves := [2][3]corner{{c[0], c[1], c[2]}, {c[0], c[2], c[3]}}
	if in(c[0]) != in(c[2]) || (in(c[1]) == in(c[3]) && (in(c[1]) && !in(c[0]) || in(c[0]) == in(c[1]) && c[0].seed&1 == 0)) {
		halves = [2][3]corner{{c[0], c[1], c[3]}, {c[1], c[2], c[3]}}
	}
	cross := func(inner, outer corner) brink { return brinkBetween(inner, outer, level) }
	for _, t := range halves {
		if in(t[0]) && in(t[1]) && in(t[2]) {
			yield([]paint.Spot{t[0].raised(), t[1].raised(), t[2].raised()}, nil)
		}
		for i := range t {
			first, second, last := t[i], t[(i+1)%3], t[(i+2)%3]
			switch {
			case !in(first) || in(last):
			case in(second):
				yield([]paint.Spot{first.raised(), second.raised()}, []brink{cross(second, last), cross(first, last)})
			default:
				yield([]paint.Spot{first.raised()}, []brink{cross(first, second), cross(first, last)})
			}
		}
	}
}

func (l *Land) cliffCorner(x, y int) corner {
	dice := paint.Seed(x, y, 4)
	c := corner{Spot: paint.Spot{X: float64(x) + 0.5, Y: float64(y) + 0.5}, depth: float64(l.cliff.cell(x, y)), seed: int(dice >> 1)}
	c.base = l.Relief.Node(x, y).Z
	loose := paint.Clamp(math.Abs(c.depth) - 0.2)
	c.Spot = c.Add(paint.Spot{X: dice.Spread(0.1 + 0.15*loose), Y: dice.Spread(0.1 + 0.15*loose), Z: dice.Spread(0.1)})
	c.depth *= 1 + dice.Spread(0.45-0.35*loose)
	return c
}

// addTier adds a piece of a tier's top, and the rock face under its edge.
func (l *Land) addTier(tier int, inner []paint.Spot, edge []brink) {
	floor, top := tierTop(tier-1), tierTop(tier)
	for i := range inner {
		inner[i].Z += top
	}
	if edge != nil {
		a, b := l.addCrag(edge, floor, top, cragLip)
		inner = append(inner, a, b)
	}
	for i := 2; i < len(inner); i++ {
		l.addFace(face{corners: [3]paint.Spot{inner[0], inner[i-1], inner[i]}, shade: [3]float32{1, 1, 1}, color: paint.Color{1, 1, 1}, turfed: true})
	}
}

// addCrag adds the rock face between two brinks, and returns the ends of its lip.
func (l *Land) addCrag(edge []brink, floor, top, lip float64) (from, to paint.Spot) {
	// A buttress or a cleft between the two brinks breaks up the face.
	middle := brink{
		at: edge[0].at.Mix(edge[1].at, 0.5), outward: outwardOf(edge[0].at, edge[1].at),
		room: min(edge[0].room, edge[1].room), dice: edge[0].dice + edge[1].dice,
		inner: corner{base: (edge[0].inner.base + edge[1].inner.base) / 2}, sunk: (edge[0].sunk + edge[1].sunk) / 2,
	}
	jut := middle.dice.Range(-0.15, 0.3) * edge[0].at.Sub(edge[1].at).Len()
	a, b, between := crag(edge[0], floor, top, lip), crag(edge[1], floor, top, lip), crag(middle, floor, top, lip)
	for ring := range between {
		between[ring] = between[ring].Add(middle.outward.Scale(jut))
	}
	between[0] = a[0].Mix(b[0], 0.5)
	l.addRock(&a, &between, middle.dice)
	l.addRock(&between, &b, middle.dice+1)
	l.addWall(&a, &b)
	l.ledges = append(l.ledges, ledge{edge[0].brow(top - floor), edge[1].brow(top - floor), middle.outward})
	return a[0], b[0]
}

// profile is a line down a rock face, from its lip to its foot.
type profile [5]paint.Spot

// addRock adds the rock face between two profiles: dark strata under a pale lip.
func (l *Land) addRock(a, b *profile, dice paint.Dice) {
	for ring := len(a) - 2; ring >= 0 && !l.sketching; ring-- {
		color := l.Theme.palette[rock].Scale([...]float32{1, 1, 0.8, 0.88}[ring])
		if ring == 0 {
			color = color.Mix(l.Theme.palette[stone], 0.55)
		}
		upper, lower := 1.03-0.05*float32(ring), 0.97-0.06*float32(ring)
		for _, f := range [...]face{
			{corners: [3]paint.Spot{b[ring], a[ring], a[ring+1]}, shade: [3]float32{upper, upper, lower}},
			{corners: [3]paint.Spot{b[ring], a[ring+1], b[ring+1]}, shade: [3]float32{upper, lower, lower}},
		} {
			f.color = color.Scale(float32(dice.Range(0.96, 1.04)))
			l.faces = appendFace(l.faces, f)
		}
	}
}

// addWall adds the two plain faces that stand for sixteen of rock.
func (l *Land) addWall(a, b *profile) {
	const foot, footShade = len(a) - 1, 0.62
	color := l.Theme.palette[rock]
	l.plain = appendFace(l.plain, face{corners: [3]paint.Spot{b[0], a[0], a[foot]}, shade: [3]float32{1, 1, footShade}, color: color})
	l.plain = appendFace(l.plain, face{corners: [3]paint.Spot{b[0], a[foot], b[foot]}, shade: [3]float32{1, footShade, footShade}, color: color})
}

// crag returns the profile at a brink, between two heights above the ground there.
func crag(b brink, floor, top, lip float64) profile {
	ring := func(out, share float64) paint.Spot {
		p := b.at.Add(b.outward.Scale(out))
		p.Z = b.inner.base + paint.Lerp(floor-b.sunk, top+b.at.Z, share)
		return p
	}
	d := &b.dice
	lip = min(lip, 0.7*b.room) // any further in, and the top would fold over
	return profile{
		ring(-lip, 1), ring(-lip*d.Range(0.2, 0.5), d.Range(0.84, 0.95)), ring(d.Range(-0.02, 0.12), d.Range(0.55, 0.72)),
		ring(d.Range(0.03, 0.2), d.Range(0.22, 0.42)), ring(d.Range(0.2, 0.36), 0),
	}
}

// outwardOf returns the level direction away from a region that the edge from a to b bounds.
func outwardOf(a, b paint.Spot) paint.Spot {
	way := paint.Spot{X: b.Y - a.Y, Y: a.X - b.X}
	return way.Scale(1 / max(way.Len(), 1e-9))
}

// addFace adds a face that is drawn from near and from afar.
func (l *Land) addFace(f face) { l.faces, l.plain = appendFace(l.faces, f), appendFace(l.plain, f) }

// appendFace appends a face whose corners run clockwise, seen from outside, unless it has no area.
func appendFace(faces []face, f face) []face {
	u, v := f.corners[1].Sub(f.corners[0]), f.corners[2].Sub(f.corners[0])
	normal := paint.Spot{X: u.Y*v.Z - u.Z*v.Y, Y: u.Z*v.X - u.X*v.Z, Z: u.X*v.Y - u.Y*v.X}
	length := normal.Len()
	if length <= 1e-6 {
		return faces
	}
	f.normal = normal.Scale(1 / length)
	return append(faces, f)
}

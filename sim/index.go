package sim

import (
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

const (
	hintSlots   = 16384
	sectorShift = 2 // a sector is 4×4 cells
	// indexSlack covers how far the edge of an entity can lie from where it was indexed.
	indexSlack = rules.MaxFootprint * fixed.Half
	// fullCell is more units than stand in one cell side by side, however small they are.
	fullCell = 32
)

// index finds entities by id and by place, as they stood at the start of the step.
// Lists link bodies by their place from 1, and end in 0.
type index struct {
	ids      []ID              // parallel to the entities
	hints    [hintSlots]uint16 // where an id with this remainder was last seen
	bodies   []body            // parallel to the entities
	smallest fixed.Num         // the least radius of any unit
	size     fixed.Cell
	cells    []uint16 // the units in each cell
	sectors  []sector // the entities in each sector

	// These are worked out when a tick first needs them.
	crowds crowds
	sight  [teamCount][2]sightMap // by Team; the second is of what is raised
}

type sector struct {
	first uint16
	teams teamSet
}

// teamSet has a bit for each team; bit 0 is Neutral's.
type teamSet uint16

const everyone teamSet = 1<<(MaxSeats+1) - 1

func only(t Team) teamSet { return 1 << t }

func enemiesOf(t Team) teamSet {
	if t == 0 {
		return 0
	}
	return everyone &^ only(0) &^ only(t)
}

// body is the little that the inner loops need of an entity.
type body struct {
	pos          fixed.Vec
	radius       fixed.Num
	cell         int32
	nextInCell   uint16
	nextInSector uint16
	team         teamSet
	layer        layer
	motion
}

func newIndex(size fixed.Cell) index {
	x := index{size: size, cells: make([]uint16, size.X*size.Y)}
	x.sectors = make([]sector, x.sectorOf(size)+1)
	return x
}

func (x *index) sectorOf(c fixed.Cell) int32 {
	return c.Y>>sectorShift*(x.size.X>>sectorShift+1) + c.X>>sectorShift
}

func (x *index) rebuild(w *World) {
	for i := range x.bodies {
		x.cells[x.bodies[i].cell] = 0
	}
	clear(x.sectors)
	x.crowds.fresh = false
	x.forgetSight()
	x.ids, x.bodies, x.smallest = x.ids[:0], x.bodies[:0], rules.MaxRadius
	for i := range w.entities {
		e := &w.entities[i]
		k, c := w.kind(e), e.Pos.Cell()
		x.ids = append(x.ids, e.ID)
		x.hints[e.ID%hintSlots] = uint16(i)
		x.bodies = append(x.bodies, body{})
		b, s := &x.bodies[i], &x.sectors[x.sectorOf(c)]
		b.pos, b.cell, b.team, b.layer = e.Pos, c.Y*x.size.X+c.X, only(w.team(e.Owner)), w.layerOf(k, c)
		if k.Bridge {
			continue // no query by place finds it, so only an order can harm it
		}
		b.nextInSector, s.first = s.first, uint16(i+1)
		s.teams |= b.team
		if k.Class != rules.Building {
			b.radius, x.smallest = k.Radius, min(x.smallest, k.Radius)
			b.nextInCell, x.cells[b.cell] = x.cells[b.cell], uint16(i+1)
		}
	}
}

// box returns the cells of the map that lie within r of p on both axes.
func (x *index) box(p fixed.Vec, r fixed.Num) (lo, hi fixed.Cell) {
	lo = fixed.Cell{X: max((p.X - r).Floor(), 0), Y: max((p.Y - r).Floor(), 0)}
	hi = fixed.Cell{X: min((p.X + r).Floor(), x.size.X-1), Y: min((p.Y + r).Floor(), x.size.Y-1)}
	return lo, hi
}

// within yields the living entities of the given teams that are within r of p. Once the tick's budget
// for scanning is spent, it yields only a sample of them, from the nearest sectors.
func (w *World) within(p fixed.Vec, r fixed.Num, teams teamSet) func(yield func(*Entity) bool) {
	return func(yield func(*Entity) bool) { w.eachWithin(p, r, teams, yield) }
}

// allWithin is within for what happens only a fixed few times in a tick, such as a superweapon. It leaves none out.
func (w *World) allWithin(p fixed.Vec, r fixed.Num, teams teamSet) func(yield func(*Entity) bool) {
	return func(yield func(*Entity) bool) { w.scan(p, r, teams, yield) }
}

func (w *World) eachWithin(p fixed.Vec, r fixed.Num, teams teamSet, yield func(*Entity) bool) {
	if w.affords(scanning) {
		w.spend(scanning, w.scan(p, r, teams, yield))
	} else {
		w.sample(p, r, teams, yield)
	}
}

// scan yields all the living entities of the given teams within r of p, and returns how many bodies it has looked at.
func (w *World) scan(p fixed.Vec, r fixed.Num, teams teamSet, yield func(*Entity) bool) (visited int) {
	x := &w.index
	lo, hi := x.box(p, r+indexSlack)
	for y := lo.Y &^ (1<<sectorShift - 1); y <= hi.Y; y += 1 << sectorShift {
		for _, s := range x.sectors[x.sectorOf(fixed.Cell{X: lo.X, Y: y}) : x.sectorOf(fixed.Cell{X: hi.X, Y: y})+1] {
			if s.teams&teams == 0 {
				continue
			}
			for i := s.first; i != 0; i = x.bodies[i-1].nextInSector {
				b := &x.bodies[i-1]
				if visited++; b.team&teams == 0 || b.radius > 0 && !p.Within(b.pos, r) {
					continue
				}
				if e := &w.entities[i-1]; e.HP > 0 && (b.radius > 0 || w.near(p, e, r)) && !yield(e) {
					return visited
				}
			}
		}
	}
	return visited
}

// taken reports whether e, put at p, would overlap another unit that is standing still. It looks at
// no more than the first few units of a cell.
func (w *World) taken(e *Entity, p fixed.Vec) bool {
	x, k := &w.index, w.kind(e)
	own := w.layerOf(k, p.Cell())
	lo, hi := x.box(p, k.Radius+fixed.Half)
	for y := lo.Y; y <= hi.Y; y++ {
		for cx := lo.X; cx <= hi.X; cx++ {
			w.spend(placing, 1)
			for i, n := x.cells[y*x.size.X+cx], 0; i != 0 && n < fullCell; i, n = x.bodies[i-1].nextInCell, n+1 {
				w.spend(placing, 1)
				b, other := &x.bodies[i-1], &w.entities[i-1]
				if b.layer == own && p.Within(b.pos, (k.Radius+b.radius)*3/4) && other != e && !other.drive.moving() {
					return true
				}
			}
		}
	}
	return false
}

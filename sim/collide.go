package sim

import (
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// Friends never jam. Opposing and idle ones only push each other sideways, and
// a unit that stalls all the same slips past the rest, and in the end ignores them.
const (
	slipPastStanding = 12 // ticks of stall
	slipPastAll      = 50 // ticks of stall
	// settleTicks is how long standing units go on spreading out. After that they keep still, however cramped.
	settleTicks = 3 * second
)

// collide finds each pair of touching units once: from the side of the larger,
// or of the one that comes first in the grid. Once the tick's budget for that is spent, the rest
// meet only a few of their neighbours.
func (w *World) collide() {
	x := &w.index
	bodies, cells := x.bodies, x.cells
	for i := range bodies {
		a := &bodies[i]
		if a.role == absent {
			continue
		}
		if !w.affords(colliding) {
			w.collideFew(i)
			continue
		}
		pairs := 0
		lo, hi := x.box(a.pos, 2*a.radius)
		for y := lo.Y; y <= hi.Y; y++ {
			first, last := y*x.size.X+lo.X, y*x.size.X+hi.X
			if a.radius == x.smallest {
				first = max(first, a.cell)
			}
			for cell := first; cell <= last; cell++ {
				for j := cells[cell]; j != 0; j = bodies[j-1].nextInCell {
					b := &bodies[j-1]
					if pairs++; a.pos.DistSq(b.pos) < (a.radius+b.radius).Sq() && b.role != absent && a.layer == b.layer &&
						(b.radius < a.radius || b.radius == a.radius && (cell > a.cell || cell == a.cell && int(j) > i+1)) {
						w.touch(i, int(j-1))
					}
				}
			}
		}
		w.spend(colliding, pairs)
	}
}

// contact is two overlapping bodies. If only one is a mover, it is a.
type contact struct {
	a, b    *body
	normal  fixed.Vec // of length One, from a to b
	overlap fixed.Num
}

func (w *World) touch(i, j int) {
	if w.index.bodies[i].role < w.index.bodies[j].role {
		i, j = j, i
	}
	a, b := &w.index.bodies[i], &w.index.bodies[j]
	first, second := &w.entities[i], &w.entities[j]
	if w.terrain.Levels != nil && !a.flies() && !w.terrain.Joins(first.Pos.Cell(), second.Pos.Cell()) {
		return
	}
	friends := enemies(a.team, b.team) == 0
	if a.role != mover && w.Tick()-max(first.drive.stirredAt, second.drive.stirredAt) > settleTicks {
		return
	}
	if !friends && (w.crush(first, second, a, b) || w.crush(second, first, b, a)) {
		return
	}
	c := contact{a: a, b: b, normal: b.pos.Sub(a.pos), overlap: a.radius + b.radius}
	if dist := c.normal.Len(); dist > 0 {
		c.normal, c.overlap = c.normal.Scale(fixed.One, dist), c.overlap-dist
	} else {
		c.normal = fixed.Angle(first.ID*25033 + second.ID*9973).Vec(fixed.One)
	}
	if !friends && b.role != mover {
		a.barriers = [2]uint16{uint16(j + 1), a.barriers[0]}
	}
	switch {
	case a.role != mover && !friends:
		b.barriers = [2]uint16{uint16(i + 1), b.barriers[0]}
		c.backOff(first.drive.stirredAt, second.drive.stirredAt)
	case a.role != mover:
		if c.spread() {
			stirredAt := max(first.drive.stirredAt, second.drive.stirredAt)
			first.drive.stirredAt, second.drive.stirredAt = stirredAt, stirredAt
		}
	case !friends && b.role == mover:
		c.goRound(fixed.Half)
		c.flip().goRound(fixed.Half)
	case !friends:
		w.holdUp(first)
		c.goRound(fixed.One)
	case a.eager && b.engaged() && b.outranges(a):
		c.sidestep(fixed.One/8, fixed.One/8)
	case b.eager && a.engaged() && a.outranges(b):
		c.flip().sidestep(fixed.One/8, fixed.One/8)
	case b.role == mover:
		c.meet()
		w.passOnQueue(first, second, a, b)
	case b.role == resting:
		c.sidestep(fixed.One/8, fixed.Half)
		second.drive.stirredAt = w.Tick()
	case b.role == fighting && a.eager:
		first.drive.queuedAt = w.Tick()
		joinFight(first, second)
		c.goRound(fixed.One)
	case a.stall >= slipPastStanding || c.overlap > fixed.One/3:
		c.sidestep(fixed.One/8, 0)
	default:
		c.goRound(fixed.One)
	}
}

// engaged reports whether b is in a fight, or in line behind one.
func (b *body) engaged() bool { return b.role == fighting || b.eager && b.stall >= blockedTicks }

// outranges reports whether the place for other to fight from lies well in front of b's.
func (b *body) outranges(other *body) bool { return b.reach > other.reach+fixed.One }

// passOnQueue tells each of two eager movers that the other is in line behind a fight.
func (w *World) passOnQueue(first, second *Entity, a, b *body) {
	if a.eager && b.eager {
		queuedAt := max(first.drive.queuedAt, second.drive.queuedAt)
		first.drive.queuedAt, second.drive.queuedAt = queuedAt, queuedAt
	}
}

// enemies returns those of b that are at war with a, which holds one team.
func enemies(a, b teamSet) teamSet {
	if a == only(0) {
		return 0
	}
	return b &^ a &^ only(0)
}

// spread eases two standing friends apart, and reports whether they needed it.
func (c *contact) spread() bool {
	slack := (c.a.radius + c.b.radius) / 16
	if c.overlap <= slack {
		return false
	}
	share := c.normal.Mul(c.overlap / 4)
	bHolds := c.b.role == anchored && c.a.role != anchored
	if c.a.role == c.b.role || bHolds {
		c.a.push = c.a.push.Sub(share)
	}
	if !bHolds {
		c.b.push = c.b.push.Add(share)
	}
	return true
}

// backOff eases two standing enemies apart. The one that came last gives way, so that nobody is shoved off the ground that it holds.
func (c *contact) backOff(aStirredAt, bStirredAt rules.Tick) {
	share := c.normal.Mul(max(c.overlap-(c.a.radius+c.b.radius)/16, 0) / 2)
	if aStirredAt >= bStirredAt {
		c.a.push = c.a.push.Sub(share)
	}
	if bStirredAt >= aStirredAt {
		c.b.push = c.b.push.Add(share)
	}
}

// meet settles a contact between two friendly movers. One that follows the other gives way.
func (c *contact) meet() {
	a, b := c.a, c.b
	aBehind, bBehind := a.heading.Dot(c.normal) > 0, b.heading.Dot(c.normal) < 0
	switch {
	case a.heading.Dot(b.heading) < 0 || max(a.stall, b.stall) >= slipPastAll:
		c.sidestep(fixed.One/4, 0)
		c.flip().sidestep(fixed.One/4, 0)
	case aBehind && !bBehind:
		c.goRound(fixed.One * 3 / 4)
	case bBehind && !aBehind:
		c.flip().goRound(fixed.One * 3 / 4)
	default:
		share := c.normal.Mul(c.overlap * 3 / 8)
		a.push, b.push = a.push.Sub(share), b.push.Add(share)
	}
}

func (c *contact) flip() *contact {
	return &contact{c.b, c.a, fixed.Vec{}.Sub(c.normal), c.overlap}
}

// aside returns the way, across a's heading, that takes a away from b. Dead ahead, it keeps right.
func (c *contact) aside() fixed.Vec {
	right := c.a.heading.Right()
	if c.a.heading.Cross(c.normal) > int64(fixed.One)*int64(fixed.One/16) {
		return fixed.Vec{}.Sub(right)
	}
	return right
}

// sidestep moves both across a's heading, by their shares of the overlap, so that a is not slowed.
func (c *contact) sidestep(aShare, bShare fixed.Num) {
	aside := c.aside()
	if c.a.stall < slipPastAll {
		c.a.push = c.a.push.Add(aside.Mul(c.overlap.Mul(aShare)))
	}
	c.b.push = c.b.push.Sub(aside.Mul(c.overlap.Mul(bShare)))
}

// goRound pushes a out of b by a share of the overlap, and round b if b is ahead.
func (c *contact) goRound(share fixed.Num) {
	push := c.overlap.Mul(share)
	c.a.push = c.a.push.Sub(c.normal.Mul(push))
	if c.a.heading.Dot(c.normal) > 0 {
		c.a.push = c.a.push.Add(c.aside().Mul(push / 3))
	}
}

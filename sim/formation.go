package sim

import (
	"cmp"
	"slices"

	"ironstep/sim/fixed"
	"ironstep/sim/internal/path"
	"ironstep/sim/rules"
)

// elbowRoom is the gap between neighbours in a formation.
const elbowRoom = fixed.One / 5

// formingWork is about that of the longest search.
const formingWork = 1_000_000

// slot is a place in a formation.
type slot struct {
	pos fixed.Vec
	key int64
}

func sortSlots(slots []slot, key func(fixed.Vec) int64) {
	for i := range slots {
		slots[i].key = key(slots[i].pos)
	}
	slices.SortFunc(slots, func(a, b slot) int {
		return cmp.Or(cmp.Compare(a.key, b.key), cmp.Compare(a.pos.Y, b.pos.Y), cmp.Compare(a.pos.X, b.pos.X))
	})
}

func sortAlong(group []member, axis fixed.Vec) {
	for i := range group {
		group[i].key = group[i].from.Dot(axis)
	}
	sortMembers(group)
}

// formUp gives each member its own place round the order's goal. Those of each locomotor form up apart.
func (w *World) formUp(group []member, o *Order) {
	for i := range group {
		m := &group[i]
		m.task.From, m.key = m.from, int64(m.kind.Locomotor)
	}
	sortMembers(group)
	for len(group) > 0 {
		k, n := group[0].kind, 1
		for n < len(group) && group[n].kind.Locomotor == k.Locomotor {
			n++
		}
		switch alike := group[:n]; {
		case n < 2:
		case o.Line:
			w.lineUp(alike, o.From, o.To)
		case o.Queued && !w.terrain.Carries(k.Locomotor, o.To.Cell()):
			// Which bank is meant depends on where they will be, so each finds its place when it sets out.
		case w.effort.Work() > formingWork:
			// So too once the tick's orders have cost as much as the longest search.
		default:
			w.formLayer(alike, o.To)
		}
		group = group[n:]
	}
}

func (w *World) formLayer(group []member, goal fixed.Vec) {
	if onGround(group[0].kind) {
		goal = w.surfaceOf(group[0].kind).footing(goal, group[0].Pos)
	}
	centre, spacing := centroid(group), spacingOf(group)
	var spread int64
	for _, m := range group {
		spread = max(spread, m.from.DistSq(centre))
	}
	// A tight group keeps its shape and a common pace; a click inside it draws it together.
	tight := spread <= (spacing*2).Sq()+spacing.Sq()*int64(len(group))*2
	if !tight || goal.DistSq(centre) <= spread || !w.keepShape(group, centre, goal) {
		w.pack(group, goal.Sub(centre), goal, spacing)
	}
	for i := range group {
		group[i].task.hub = goal
	}
	if tight {
		setPace(group)
	}
}

// footing returns goal if it is open, or else an open place beside it, on the side of from where there is one.
func (g surface) footing(goal, from fixed.Vec) fixed.Vec {
	if g.Open(goal.Cell()) {
		return goal
	}
	beside, _ := g.Nearest(goal.Cell(), path.NoRegion, from.Cell())
	reachable, _ := g.Nearest(goal.Cell(), g.Region(from.Cell()), from.Cell())
	switch {
	case !reachable.Centre().Within(goal, beside.Centre().Dist(goal)+bankSlack+fixed.One):
		return beside.Centre()
	case g.Work() < walkWork:
		return g.bank(from, goal, reachable).Centre()
	}
	return reachable.Centre()
}

func centroid(group []member) fixed.Vec {
	var x, y int64
	for _, m := range group {
		x, y = x+int64(m.from.X), y+int64(m.from.Y)
	}
	return fixed.Vec{X: fixed.Num(x / int64(len(group))), Y: fixed.Num(y / int64(len(group)))}
}

// spacingOf returns the distance between places that gives a group room.
func spacingOf(group []member) fixed.Num {
	var area int64
	for _, m := range group {
		area += m.kind.Radius.Sq()
	}
	return 2*fixed.Num(fixed.Sqrt(area/int64(len(group)))) + elbowRoom
}

// keepShape moves the group's present shape to goal, if it fits there.
func (w *World) keepShape(group []member, centre, goal fixed.Vec) bool {
	for i := range group {
		m := &group[i]
		m.task.To = goal.Add(m.from.Sub(centre))
		if m.task.To != w.onMap(m.task.To) || onGround(m.kind) && !w.surfaceOf(m.kind).Clear(goal, m.task.To) {
			return false
		}
	}
	return true
}

// pack fills the ground round goal. Those in front take the far places and
// those on the left the left ones, so that paths do not cross.
func (w *World) pack(group []member, heading, goal fixed.Vec, spacing fixed.Num) {
	slots := w.findSlots(len(group), goal, spacing, group[0].kind)
	if heading == (fixed.Vec{}) {
		heading.X = fixed.One
	}
	sortAlong(group, heading)
	sortSlots(slots, heading.Dot)
	rank := int(fixed.Sqrt(int64(len(group)))) + 1
	for first := 0; first < len(group); first += rank {
		members, places := group[first:min(first+rank, len(group))], slots[first:min(first+rank, len(group))]
		sortAlong(members, heading.Right())
		sortSlots(places, heading.Right().Dot)
		for i := range members {
			members[i].task.To = places[i].pos
		}
	}
}

// findSlots returns the n points of a lattice that are nearest to goal.
// On the ground they lie a short walk from it, and repeat where room runs out.
func (w *World) findSlots(n int, goal fixed.Vec, spacing fixed.Num, k *rules.Kind) []slot {
	w.slots = w.slots[:0]
	if onGround(k) {
		area := int(spacing.Sq() * int64(n) >> 32)
		for _, c := range w.flood.Around(w.surfaceOf(k).Grid, goal.Cell(), area*3/2+5) {
			w.addSlotsIn(c, goal, spacing)
		}
	} else {
		for ring := int32(0); len(w.slots) < n*3/2; ring++ {
			for c := range path.Ring(fixed.Cell{}, ring) {
				w.slots = append(w.slots, slot{pos: w.onMap(goal.Add(c.Corner().Mul(spacing)))})
			}
		}
	}
	sortSlots(w.slots, goal.DistSq)
	for i := 0; len(w.slots) < n; i++ {
		w.slots = append(w.slots, w.slots[i])
	}
	return w.slots[:n]
}

// addSlotsIn adds the points in c of the lattice through origin.
func (w *World) addSlotsIn(c fixed.Cell, origin fixed.Vec, spacing fixed.Num) {
	corner := c.Corner()
	first := func(edge, origin fixed.Num) fixed.Num { return ((origin-edge)%spacing + spacing) % spacing }
	for y := first(corner.Y, origin.Y); y < fixed.One; y += spacing {
		for x := first(corner.X, origin.X); x < fixed.One; x += spacing {
			w.slots = append(w.slots, slot{pos: corner.Add(fixed.Vec{X: x, Y: y})})
		}
	}
}

// lineUp spreads a group evenly from a to b, in as many rows as it needs.
func (w *World) lineUp(group []member, a, b fixed.Vec) {
	line, spacing := b.Sub(a), spacingOf(group)
	if line == (fixed.Vec{}) {
		return
	}
	back := line.Right().Resized(spacing)
	if back.Dot(centroid(group).Sub(a)) < 0 {
		back = back.Mul(-fixed.One)
	}
	perRow := int(line.Len()/spacing) + 1
	rows := (len(group) + perRow - 1) / perRow
	perRow = (len(group) + rows - 1) / rows
	sortAlong(group, back)
	for first := 0; first < len(group); first += perRow {
		row := group[first:min(first+perRow, len(group))]
		sortAlong(row, line)
		for i := range row {
			along := fixed.Half
			if len(row) > 1 {
				along = fixed.Ratio(int32(i), int32(len(row)-1))
			}
			front := a.Add(line.Mul(along))
			row[i].task.To = w.onMap(front.Add(back.Mul(fixed.Int(int32(min(first/perRow, rules.MaxMapSide))))))
			if first > 0 && onGround(row[i].kind) && !w.surfaceOf(row[i].kind).Clear(front, row[i].task.To) {
				row[i].task.To = front // its place may lie over a cliff; it finds a free one when it gets there
			}
			row[i].task.hub = a.Add(line.Mul(fixed.Half))
		}
	}
}

// setPace slows the faster members so that all arrive together, but none to below the slowest one's speed.
func setPace(group []member) {
	ticks, slowest := int32(1), rules.MaxSpeed
	for _, m := range group {
		ticks = max(ticks, int32(m.from.Dist(m.task.To)/m.kind.Speed))
		slowest = min(slowest, m.kind.Speed)
	}
	for i := range group {
		m := &group[i]
		m.task.pace = max(m.from.Dist(m.task.To)/fixed.Num(ticks), slowest)
	}
}

// fanOut gives the ground units of an attack their places in an arc round the
// target, which is at the given place, and nil if it is out of sight.
func (w *World) fanOut(group []member, at fixed.Vec, target *Entity) {
	if len(group) < 2 || target != nil && w.kind(target).Bridge {
		return
	}
	toGroup := centroid(group).Sub(at)
	sortAlong(group, toGroup.Right())
	spacing := spacingOf(group)
	for i := range group {
		m := &group[i]
		if !onGround(m.kind) {
			continue
		}
		radius := w.weaponZone(m.kind, m.kind.Weapons[0], false).arc()
		if target != nil {
			radius = w.firingZone(m.kind, w.kind(target), at).arc()
		}
		step := min(arcOf(spacing, radius), fixed.Degrees(200)/fixed.Angle(len(group)))
		m.task.post = (toGroup.Angle() + step*fixed.Angle(2*i+1-len(group))/2).Vec(radius)
	}
}

// arcOf returns the angle that an arc of the given length spans.
func arcOf(length, radius fixed.Num) fixed.Angle { return fixed.Vec{X: radius, Y: length}.Angle() }

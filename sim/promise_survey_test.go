package sim_test

import (
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// survey is the promise test's own measure of the walk from one cell to every
// other. It shares no code with the simulation's.
type survey [trialSide][trialSide]fixed.Num

// noWay is the length of a walk that cannot be made.
const noWay = 10_000 * fixed.One

// surveyFrom measures the walks from a point round all that bars them. An aircraft is barred by nothing.
func surveyFrom(w *sim.World, from fixed.Vec, l rules.Locomotor, bars func(*sim.Entity) bool) *survey {
	var s survey
	flies := l == rules.Air
	var open [trialSide][trialSide]bool
	bounds := w.Map().Bounds()
	for c := range bounds.Cells {
		s[c.Y][c.X], open[c.Y][c.X] = noWay, w.Map().Carries(l, c)
	}
	for i := range w.Entities() {
		if e := &w.Entities()[i]; !flies && bars(e) {
			for c := range w.Rules().Kinds[e.Kind].Footprint(e.Pos).Cells {
				open[c.Y][c.X] = false
			}
		}
	}
	start := from.Cell()
	s[start.Y][start.X] = 0
	for queue := []fixed.Cell{start}; len(queue) > 0; queue = queue[1:] {
		c := queue[0]
		for n := range area(c.X-1, c.Y-1, 3, 3).Cells {
			if !bounds.Has(n) || !open[n.Y][n.X] || !flies && !w.Map().CanStep(c, n) {
				continue
			}
			step := fixed.One
			if n.X != c.X && n.Y != c.Y {
				if step = fixed.One * 7 / 5; !open[c.Y][n.X] || !open[n.Y][c.X] {
					continue
				}
			}
			if length := s[c.Y][c.X] + step; length < s[n.Y][n.X] {
				s[n.Y][n.X], queue = length, append(queue, n)
			}
		}
	}
	return &s
}

// ring is the ground between two distances from a place or a building.
type ring struct {
	centre, half fixed.Vec
	least, most  fixed.Num
	also         func(p, mark fixed.Vec) bool // if set, what else must hold of a place and the nearest point to it
}

func ringRound(w *sim.World, e *sim.Entity, least, most fixed.Num) ring {
	return ring{e.Pos, w.Rules().Kinds[e.Kind].Size.Corner().Mul(fixed.Half), least, most, nil}
}

// firingRing returns the ground from which k hits target, which it must be able to.
func firingRing(w *sim.World, k *rules.Kind, target *sim.Entity) ring {
	weapon := k.WeaponFor(w.KindOf(target))
	r := ringRound(w, target, weapon.MinRange, weapon.Range)
	if w.KindOf(target).Class == rules.Aircraft {
		return r
	}
	return r.overTerrain(w, k, weapon)
}

// overTerrain returns a weapon's ring round something on the ground, as levels and cliffs change it.
func (r ring) overTerrain(w *sim.World, k *rules.Kind, weapon *rules.Weapon) ring {
	m := w.Map()
	switch {
	case k.Class == rules.Aircraft:
		return r
	case weapon.Delivery == rules.Melee:
		return r.touching(m)
	}
	if m.Levels != nil {
		r.most += w.Rules().Heights.Range
	}
	r.also = func(p, mark fixed.Vec) bool {
		here, there := m.Level(p.Cell()), m.Level(r.centre.Cell())
		return (here > there || p.Within(mark, weapon.Range)) && (here != there || weapon.Delivery == rules.Lob || clearShot(m, p, mark.Toward(r.centre, fixed.One/16)))
	}
	return r
}

// touching returns the part of the ring that no ledge parts from its middle.
func (r ring) touching(m *rules.Map) ring {
	r.also = func(p, _ fixed.Vec) bool { return m.Joins(p.Cell(), r.centre.Cell()) }
	return r
}

// clearShot reports whether a line, and one a hair to each side of it, meets no cliff and no higher ground between its ends.
func clearShot(m *rules.Map, from, to fixed.Vec) bool {
	const hair = fixed.One / 24
	aside := to.Sub(from).Right().Resized(hair)
	for p := from; p != to; p = p.Toward(to, hair) {
		for _, c := range [...]fixed.Cell{p.Add(aside).Cell(), p.Sub(aside).Cell()} {
			if c != to.Cell() && (m.At(c) == rules.Cliff || m.Level(c) > m.Level(from.Cell())) {
				return false
			}
		}
	}
	return true
}

func (r ring) distance(p fixed.Vec) fixed.Num {
	return p.Dist(p.Clamp(r.centre.Sub(r.half), r.centre.Add(r.half)))
}

func (r ring) has(p fixed.Vec) bool {
	d := r.distance(p)
	return d >= r.least && d <= r.most && (r.also == nil || r.also(p, p.Clamp(r.centre.Sub(r.half), r.centre.Add(r.half))))
}

// walks returns the shortest walk into a ring, or noWay, and the longest that ends in it.
func (s *survey) walks(r ring) (shortest, longest fixed.Num) {
	shortest = noWay
	for c := range area(0, 0, trialSide, trialSide).Cells {
		if length := s[c.Y][c.X]; length < noWay && r.has(c.Centre()) {
			shortest, longest = min(shortest, length), max(longest, length)
		}
	}
	return shortest, longest
}

// miss returns how close to the middle of a ring any walk gets.
func (s *survey) miss(r ring) fixed.Num {
	least := noWay
	for c := range area(0, 0, trialSide, trialSide).Cells {
		if s[c.Y][c.X] < noWay && c.Centre().Within(r.centre, least) {
			least = c.Centre().Dist(r.centre)
		}
	}
	return least
}

package bot

import (
	"cmp"
	"slices"

	"ironstep/fog"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

const (
	// A marshal sees the field as squares of squareCells, and orders those of its units that share one together.
	squareCells, squaresAcross = 22, rules.MaxMapSide/22 + 1
	// marshalReaction is the least time between its thoughts, since each takes a View of thousands.
	marshalReaction = 5 * sim.MaxSeats
	// Units of riderSpeed go round the enemy's ends, clearing them by wideBerth.
	riderSpeed = 33 * fixed.One / 10 / rules.TicksPerSecond
	wideBerth  = 16 * fixed.One
)

// marshal commands the army of a grand battle, in which there is nothing to build and no unit counts by itself.
type marshal struct {
	enemies [squaresAcross * squaresAcross]throng
	troops  [squaresAcross * squaresAcross]throng // own units that need an order
	riders  [2]throng                             // by side
	engaged []sim.ID                              // own units that would gain by their ability now
	rode    bool
}

// throng is some units, and their middle.
type throng struct {
	ids  []sim.ID
	x, y int64
}

func (t *throng) add(e *fog.Entity) {
	t.ids, t.x, t.y = append(t.ids, e.ID), t.x+int64(e.Pos.X), t.y+int64(e.Pos.Y)
}

func (t *throng) middle() fixed.Vec {
	n := int64(max(len(t.ids), 1))
	return fixed.Vec{X: fixed.Num(t.x / n), Y: fixed.Num(t.y / n)}
}

func squareOf(p fixed.Vec) int32 {
	c := p.Cell()
	return c.Y/squareCells*squaresAcross + c.X/squareCells
}

func (m *marshal) think(s *situation, v *fog.View) []sim.Order {
	s.v, s.me = v, &v.Players[s.seat]
	s.skill.reaction = max(s.skill.reaction, marshalReaction)
	s.refill(v.Tick, s.skill.apm)
	if s.me.Defeated || v.Outcome.Over {
		return nil
	}
	host := m.survey(s)
	if s.skill.flanks && !m.rode && len(host.ids) > 0 {
		m.ride(s, host.middle())
	}
	if s.skill.activates && len(m.engaged) > 0 {
		s.act(sim.Order{Verb: sim.UseAbility, Units: slices.Clone(m.engaged)})
	}
	m.advance(s)
	return s.orders
}

// survey sorts the units into squares, and returns all the enemy's.
func (m *marshal) survey(s *situation) (host throng) {
	for i := range m.enemies {
		m.enemies[i], m.troops[i] = throng{ids: m.enemies[i].ids[:0]}, throng{}
	}
	m.engaged = m.engaged[:0]
	for i := range s.v.Entities {
		if e := &s.v.Entities[i]; s.v.Hostile(e.Owner) {
			m.enemies[squareOf(e.Pos)].add(e)
			host.add(e)
		}
	}
	for i := range s.v.Entities {
		switch e := &s.v.Entities[i]; {
		case e.Owner != s.seat || e.Kind.Class == rules.Building:
		case e.Target != 0:
			if a := e.Kind.Ability; a != nil && a.Effect == rules.Boost && e.AbilityLeft == 0 {
				m.engaged = append(m.engaged, e.ID)
			}
		case s.skill.flanks && !m.rode && len(host.ids) > 0 && e.Kind.Speed >= riderSpeed:
			side := host.middle().Sub(s.me.Start.Centre()).Cross(e.Pos.Sub(s.me.Start.Centre()))
			m.riders[min(max(side, 0), 1)].add(e)
		case len(e.Tasks) == 0 || len(e.Tasks) == 1 && len(host.ids) > 0 && !m.heldNear(e.Tasks[0].To) && s.skill.gathers:
			m.troops[squareOf(e.Pos)].add(e)
		}
	}
	return host
}

// heldNear reports whether there are enemies in a place's square, or in the four beside it.
func (m *marshal) heldNear(p fixed.Vec) bool {
	for _, step := range [...]int32{0, -1, 1, -squaresAcross, squaresAcross} {
		if i := squareOf(p) + step; i >= 0 && int(i) < len(m.enemies) && len(m.enemies[i].ids) > 0 {
			return true
		}
	}
	return false
}

// ride sends the fast units of each side round that end of the enemy's line, and then into its back.
func (m *marshal) ride(s *situation, host fixed.Vec) {
	if !s.spares(2 * len(m.riders)) {
		m.riders = [2]throng{}
		return
	}
	home := s.me.Start.Centre()
	across, half := host.Sub(home).Right().Resized(fixed.One), fixed.Num(0)
	for i := range m.enemies {
		if t := &m.enemies[i]; len(t.ids) > 0 {
			half = max(half, fixed.Num(t.middle().Sub(host).Dot(across)/int64(fixed.One)))
		}
	}
	meeting := home.Add(host.Sub(home).Mul(fixed.One * 2 / 3))
	for side, riders := range m.riders {
		if len(riders.ids) > 0 {
			out := across.Mul((half + wideBerth) * fixed.Num(2*side-1))
			s.act(sim.Order{Verb: sim.AttackMove, Units: riders.ids, To: meeting.Add(out)})
			s.act(sim.Order{Verb: sim.AttackMove, Units: riders.ids, To: meeting, Queued: true})
		}
	}
	m.rode, m.riders = true, [2]throng{}
}

// advance sends each square's idle units at the nearest enemies, the largest groups first while orders last.
// Those with one goal go together.
func (m *marshal) advance(s *situation) {
	var groups []*throng
	for i := range m.troops {
		if len(m.troops[i].ids) > 0 {
			groups = append(groups, &m.troops[i])
		}
	}
	slices.SortStableFunc(groups, func(a, b *throng) int { return cmp.Compare(len(b.ids), len(a.ids)) })
	var goals []fixed.Vec
	var sent [][]sim.ID
	for _, group := range groups {
		goal := m.goalFrom(s, group.middle())
		if i := slices.Index(goals, goal); i >= 0 {
			sent[i] = append(sent[i], group.ids...)
		} else {
			goals, sent = append(goals, goal), append(sent, group.ids)
		}
	}
	for i, goal := range goals {
		s.act(sim.Order{Verb: sim.AttackMove, Units: sent[i], To: goal})
	}
}

// goalFrom returns the middle of the nearest square of enemies. With none in sight it returns the far side of the
// map from a place, or once that is in sight, any place.
func (m *marshal) goalFrom(s *situation, from fixed.Vec) fixed.Vec {
	var nearest *throng
	for i := range m.enemies {
		if t := &m.enemies[i]; len(t.ids) > 0 && (nearest == nil || t.middle().DistSq(from) < nearest.middle().DistSq(from)) {
			nearest = t
		}
	}
	if nearest != nil {
		return nearest.middle()
	}
	size := s.v.Map.Size
	if far := size.Corner().Sub(s.me.Start.Centre()); s.v.State(far.Cell()) == fog.Unexplored {
		return far
	}
	return fixed.Cell{X: s.rand.Below(size.X), Y: s.rand.Below(size.Y)}.Centre()
}

package fog

import (
	"slices"

	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// Memories is what each team has seen of one world. Call Update after every step.
type Memories struct {
	teams [sim.MaxSeats + 1]*memory // by sim.Team; nil for a team with no seat
	discs [rules.MaxSight + 1]disc  // by sight
	low   mask                      // the cells that can be seen from below; nil on a flat map
}

type memory struct {
	team              sim.Team
	visible, explored mask
	sky               mask    // where aircraft are seen: also over high ground, from below. On a flat map it is visible.
	ore               []int32 // as last seen, parallel to the world's
	ghosts, spare     []ghost // other teams' buildings, and houses, by rising ID
}

// ghost is a building as it was last seen.
type ghost struct {
	id       sim.ID
	kind     rules.KindID
	owner    sim.Seat
	hp       int32 // 0 for a bridge that is down
	pos      fixed.Vec
	aim      fixed.Angle
	upgrades rules.UpgradeSet
}

// New starts to follow every team of a world.
func New(w *sim.World) *Memories {
	m := blank(w)
	for _, t := range m.teams {
		if t != nil && w.Options().Fog == sim.ExploredFog {
			t.survey(w)
		}
	}
	m.Update(w)
	return m
}

// survey shows a team the whole map once, with the ore and the neutral buildings, but with no player's.
func (t *memory) survey(w *sim.World) {
	t.visible.fill()
	t.takeIn(w)
	t.ghosts = slices.DeleteFunc(t.ghosts, func(g ghost) bool { return g.owner != sim.Neutral })
}

func blank(w *sim.World) *Memories {
	m := new(Memories)
	for sight := range m.discs {
		m.discs[sight] = newDisc(sight)
	}
	rows := w.Map().Size.Y
	m.low = lowGround(w.Map())
	for _, p := range w.Players() {
		t := &memory{team: p.Team, visible: make(mask, rows), explored: make(mask, rows), ore: make([]int32, len(w.Ore())), ghosts: chartedBridges(w)}
		if t.sky = t.visible; m.low != nil {
			t.sky = make(mask, rows)
		}
		m.teams[p.Team] = t
	}
	return m
}

// Update takes in the world as it stands now.
func (m *Memories) Update(w *sim.World) {
	for _, t := range m.teams {
		if t != nil && w.Options().Fog == sim.NoFog {
			t.visible.fill()
		} else if t != nil {
			clear(t.visible)
			clear(t.sky)
		}
	}
	entities, r, terrain := w.Entities(), w.Rules(), w.Map()
	for i := range entities {
		e := &entities[i]
		t := m.teams[teamOf(w, e.Owner)]
		if t == nil {
			continue
		}
		if sight, seesUp := r.Eye(terrain, w.KindOf(e), e.Pos.Cell()); seesUp {
			t.visible.stamp(e.Pos.Cell(), m.discs[sight])
		} else {
			t.sky.stamp(e.Pos.Cell(), m.discs[sight])
		}
	}
	for _, r := range w.Reveals() {
		if t := m.teams[r.Team]; t != nil {
			t.visible.cover(r.Cells)
		}
	}
	for _, t := range m.teams {
		if t == nil {
			continue
		}
		if m.low != nil {
			t.visible.addBoth(t.sky, m.low)
			t.sky.add(t.visible)
		}
		t.takeIn(w)
		t.mournBridges(w)
	}
}

// lowGround returns the cells of a map that are not high, or nil if none is.
func lowGround(terrain *rules.Map) mask {
	if terrain.Levels == nil {
		return nil
	}
	low := make(mask, terrain.Size.Y)
	for c := range terrain.Bounds().Cells {
		if terrain.Level(c) == rules.Low {
			low.set(c)
		}
	}
	return low
}

// sees reports whether the place of an entity of kind k at pos is in sight.
func (t *memory) sees(terrain *rules.Map, k *rules.Kind, pos fixed.Vec) bool {
	switch k.Class {
	case rules.Aircraft:
		return t.sky.has(pos.Cell())
	case rules.Building:
		return t.visible.touches(terrain.Footprint(k, pos))
	}
	return t.visible.has(pos.Cell())
}

// takeIn remembers all that is visible.
func (t *memory) takeIn(w *sim.World) {
	t.explored.add(t.visible)
	for i, o := range w.Ore() {
		if t.visible.has(o.Cell) {
			t.ore[i] = o.Amount
		}
	}
	t.rememberBuildings(w)
}

func teamOf(w *sim.World, seat sim.Seat) sim.Team {
	if seat == sim.Neutral {
		return 0
	}
	return w.Players()[seat].Team
}

// rememberBuildings merges the buildings in sight with the ghosts of those out of it.
func (t *memory) rememberBuildings(w *sim.World) {
	entities, kinds := w.Entities(), w.Rules().Kinds
	// A defeat is public, and so is the end of that player's buildings. Its houses stand empty.
	defeated := func(g ghost) bool { return g.owner != sim.Neutral && w.Players()[g.owner].Defeated() }
	for i, g := range t.ghosts {
		if kinds[g.kind].House && defeated(g) {
			t.ghosts[i].owner = sim.Neutral
		}
	}
	hidden := slices.DeleteFunc(t.ghosts, func(g ghost) bool { return t.sees(w.Map(), &kinds[g.kind], g.pos) || defeated(g) })
	merged := t.spare[:0]
	for i := range entities {
		e := &entities[i]
		k := &kinds[e.Kind]
		if k.Class != rules.Building || teamOf(w, e.Owner) == t.team && !k.House || !t.sees(w.Map(), k, e.Pos) {
			continue
		}
		for ; len(hidden) > 0 && hidden[0].id < e.ID; hidden = hidden[1:] {
			merged = append(merged, hidden[0])
		}
		g := ghost{e.ID, e.Kind, e.Owner, e.HP, e.Pos, e.Aim, worn(w, e)}
		if k.Bridge && w.Status(e).Fallen {
			g.hp = 0
		}
		if teamOf(w, e.Owner) == t.team {
			g.owner = sim.Neutral // as the house will be, once the team no longer sees from it
		}
		merged = append(merged, g)
	}
	merged = append(merged, hidden...)
	t.ghosts, t.spare = merged, t.ghosts
}

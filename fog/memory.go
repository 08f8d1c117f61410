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
	low   mask                      // the cells that can be seen from below; nil on a flat map

	// These are the world as of the last Update, so that what has not changed costs next to nothing.
	buildings list[ghost]
	ore       []int32
	sides     list[side]
}

type memory struct {
	team              sim.Team
	visible, explored mask
	sky               mask    // where aircraft are seen: also over high ground, from below. On a flat map it is visible.
	ore               []int32 // as last seen, parallel to the world's
	ghosts, spare     []ghost // other teams' buildings, and houses, by rising ID
	eyes              list[eye]
	reveals           list[fixed.Rect]
}

// eye is what an entity adds to its team's sight.
type eye struct {
	x, y, sight uint8
	seesUp      bool
}

// side is what fog heeds of a player.
type side struct {
	team     sim.Team
	defeated bool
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
	if w.Options().Fog == sim.ExploredFog {
		m.survey(w)
	}
	m.Update(w)
	return m
}

// survey shows each team the whole map once, with the ore and the neutral buildings, but with no player's.
func (m *Memories) survey(w *sim.World) {
	var neutrals []ghost
	for i := range w.Entities() {
		if e := &w.Entities()[i]; e.Owner == sim.Neutral && w.KindOf(e).Class == rules.Building {
			neutrals = append(neutrals, standing(w, e, w.KindOf(e)))
		}
	}
	for _, t := range m.teams {
		if t != nil {
			t.visible.fill()
			t.explore(w)
			t.rememberBuildings(w, neutrals)
			clear(t.visible)
		}
	}
}

func blank(w *sim.World) *Memories {
	m := new(Memories)
	rows := w.Map().Size.Y
	m.low, m.ore = lowGround(w.Map()), make([]int32, len(w.Ore()))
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
	rebuilt := m.takeStock(w)
	for _, t := range m.teams {
		if t == nil {
			continue
		}
		moved, revealed := t.eyes.end(), t.reveals.end()
		if moved || revealed {
			m.look(w, t)
			t.explore(w)
		}
		if moved || revealed || rebuilt {
			t.rememberBuildings(w, m.buildings.items)
		}
		t.mournBridges(w)
	}
	m.followOre(w)
}

// takeStock fills each team's eyes and reveals, and reports whether any building or player has changed.
func (m *Memories) takeStock(w *sim.World) (changed bool) {
	var bySeat [sim.MaxSeats]*memory
	for seat := range w.Players() {
		p := &w.Players()[seat]
		m.sides.add(side{p.Team, p.Defeated()})
		bySeat[seat] = m.teams[p.Team]
	}
	changed = m.sides.end()
	entities, r, terrain := w.Entities(), w.Rules(), w.Map()
	for i := range entities {
		e := &entities[i]
		k := w.KindOf(e)
		if k.Class == rules.Building {
			m.buildings.add(standing(w, e, k))
		}
		if e.Owner != sim.Neutral && bySeat[e.Owner] != nil {
			at := e.Pos.Cell()
			sight, seesUp := r.Eye(terrain, k, at)
			bySeat[e.Owner].eyes.add(eye{uint8(at.X), uint8(at.Y), uint8(sight), seesUp})
		}
	}
	for _, r := range w.Reveals() {
		if t := m.teams[r.Team]; t != nil {
			t.reveals.add(r.Cells)
		}
	}
	return m.buildings.end() || changed
}

// standing returns a building as it is now.
func standing(w *sim.World, e *sim.Entity, k *rules.Kind) ghost {
	g := ghost{e.ID, e.Kind, e.Owner, e.HP, e.Pos, e.Aim, worn(w, e)}
	if k.Bridge && w.Status(e).Fallen {
		g.hp = 0
	}
	return g
}

// look works out which cells a team sees.
func (m *Memories) look(w *sim.World, t *memory) {
	if w.Options().Fog == sim.NoFog {
		t.visible.fill()
		t.sky.fill()
		return
	}
	clear(t.visible)
	clear(t.sky)
	for _, e := range t.eyes.items {
		if at := (fixed.Cell{X: int32(e.x), Y: int32(e.y)}); e.seesUp {
			t.visible.stamp(at, discs[e.sight])
		} else {
			t.sky.stamp(at, discs[e.sight])
		}
	}
	for _, cells := range t.reveals.items {
		t.visible.cover(cells)
	}
	if m.low != nil {
		t.visible.addBoth(t.sky, m.low)
		t.sky.add(t.visible)
	}
}

// followOre shows each change in the ore to the teams that see it.
func (m *Memories) followOre(w *sim.World) {
	ore := w.Ore()
	for i, last := range m.ore[:len(ore)] {
		if o := &ore[i]; o.Amount != last {
			m.ore[i] = o.Amount
			for _, t := range m.teams {
				if t != nil && t.visible.has(o.Cell) {
					t.ore[i] = o.Amount
				}
			}
		}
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

// explore remembers the cells and the ore that are visible.
func (t *memory) explore(w *sim.World) {
	t.explored.add(t.visible)
	for i, o := range w.Ore() {
		if t.visible.has(o.Cell) {
			t.ore[i] = o.Amount
		}
	}
}

func teamOf(w *sim.World, seat sim.Seat) sim.Team {
	if seat == sim.Neutral {
		return 0
	}
	return w.Players()[seat].Team
}

// rememberBuildings merges the buildings in sight with the ghosts of those out of it.
func (t *memory) rememberBuildings(w *sim.World, standing []ghost) {
	kinds := w.Rules().Kinds
	// A defeat is public, and so is the end of that player's buildings. Its houses stand empty.
	defeated := func(g ghost) bool { return g.owner != sim.Neutral && w.Players()[g.owner].Defeated() }
	for i, g := range t.ghosts {
		if kinds[g.kind].House && defeated(g) {
			t.ghosts[i].owner = sim.Neutral
		}
	}
	hidden := slices.DeleteFunc(t.ghosts, func(g ghost) bool { return t.sees(w.Map(), &kinds[g.kind], g.pos) || defeated(g) })
	merged := t.spare[:0]
	for _, g := range standing {
		k, own := &kinds[g.kind], teamOf(w, g.owner) == t.team
		if own && !k.House || !t.sees(w.Map(), k, g.pos) {
			continue
		}
		for ; len(hidden) > 0 && hidden[0].id < g.id; hidden = hidden[1:] {
			merged = append(merged, hidden[0])
		}
		if own {
			g.owner = sim.Neutral // as the house will be, once the team no longer sees from it
		}
		merged = append(merged, g)
	}
	merged = append(merged, hidden...)
	t.ghosts, t.spare = merged, t.ghosts
}

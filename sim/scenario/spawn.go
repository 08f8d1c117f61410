package scenario

import (
	"fmt"

	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/internal/tomlfile"
	"ironstep/sim/rules"
)

func (p *parser) readSpawns() {
	var origins []*tomlfile.Table // of each spawn
	for _, t := range p.file.List("spawn", sim.MaxEntities) {
		p.readSpawn(t)
		for len(origins) < len(p.Setup.Spawns) {
			origins = append(origins, t)
		}
	}
	if p.file.Sound() {
		p.checkRoom(origins)
	}
	p.tagBridges()
}

// tagBridges names the map's bridges bridge1, bridge2 and so on, unless a spawn has taken the tag.
func (p *parser) tagBridges() {
	if p.Setup.Rules.BridgeKind() == nil {
		return
	}
	m := p.Setup.Map
	p.tags = append(p.tags, make([]string, len(m.Neutrals)+len(m.Bridges))...)
	for i := range m.Bridges {
		if tag, at := fmt.Sprint("bridge", i+1), len(p.tags)-len(m.Bridges)+i; p.tagged[tag] == nil {
			p.tags[at], p.tagged[tag] = tag, []sim.ID{sim.ID(at + 1)}
		}
	}
}

func (p *parser) readSpawn(t *tomlfile.Table) {
	tag := ""
	if t.Has("tag") {
		tag = readTag(t, "tag")
		p.tagged[tag] = p.IDs(tag) // known from here on, even if this table has a mistake
	}
	kind := t.Choice("kind", p.kindIDs)
	if kind < 0 {
		t.Abandon()
		return
	}
	k := &p.Setup.Rules.Kinds[kind]
	spawn := sim.Spawn{Kind: k.Index, Owner: p.readSeat(t, sim.Neutral), HP: t.IntOr("hp", 0, 1, k.HP)}
	at, grid := p.readCell(t, "at"), fixed.Cell{X: 1, Y: 1}
	if t.Has("grid") {
		grid.X, grid.Y = t.Pair("grid", 1, rules.MaxMapSide)
	}
	if len(p.Setup.Spawns)+len(p.Setup.Map.Neutrals)+int(grid.X*grid.Y) > sim.MaxEntities {
		t.Fail("grid", "this makes more than the limit of %d entities", sim.MaxEntities)
		return
	}
	size := sizeOf(k)
	for c := range (fixed.Rect{Max: grid}).Cells {
		spawn.At = at.Add(fixed.Cell{X: c.X * size.X, Y: c.Y * size.Y})
		p.Setup.Spawns, p.tags = append(p.Setup.Spawns, spawn), append(p.tags, tag)
		if tag != "" {
			p.tagged[tag] = append(p.tagged[tag], sim.ID(len(p.tags)))
		}
	}
}

func sizeOf(k *rules.Kind) fixed.Cell { return fixed.Cell{X: max(k.Size.X, 1), Y: max(k.Size.Y, 1)} }

// checkRoom reports, once for each table, an entity that stands where it cannot.
func (p *parser) checkRoom(origins []*tomlfile.Table) {
	r, m := p.Setup.Rules, p.Setup.Map
	cells := make([]cell, len(m.Terrain))
	for _, n := range m.Neutrals {
		k := r.Kind(n.Kind)
		if k == nil || k.Class != rules.Building {
			p.file.Fail("map", "the rules have no building %q", n.Kind)
		} else if c, why := occupy(m, cells, k, n.At); why != "" {
			p.file.Fail("map", "the neutral %s would stand %s at [%d, %d]", k.ID, why, c.X, c.Y)
		}
	}
	for _, buildings := range [...]bool{true, false} {
		var failed *tomlfile.Table
		for i, spawn := range p.Setup.Spawns {
			k := &r.Kinds[spawn.Kind]
			if (k.Class == rules.Building) != buildings || origins[i] == failed {
				continue
			}
			if c, why := occupy(m, cells, k, spawn.At); why != "" {
				failed = origins[i]
				failed.Fail("at", "a %s would stand %s at [%d, %d]", k.ID, why, c.X, c.Y)
			}
		}
	}
}

// cell is what has been spawned on one cell of the map.
type cell struct {
	building *rules.Kind
	units    int
}

// occupy adds an entity to its cells. If k cannot stand at, it returns the cell and why not.
func occupy(m *rules.Map, cells []cell, k *rules.Kind, at fixed.Cell) (fixed.Cell, string) {
	for c := range (fixed.Rect{Min: at, Max: at.Add(sizeOf(k))}).Cells {
		if !m.Bounds().Has(c) {
			return c, "outside the map"
		}
		switch here, grounded := &cells[m.Index(c)], k.Class != rules.Aircraft; {
		case k.Class == rules.Building && (m.At(c) == rules.Ramp || m.Level(c) != m.Level(at)):
			return c, "on a ramp or across two levels"
		case k.Bridge:
			return c, "where only + in the terrain can put one,"
		case k.Locomotor == rules.Sea && (!m.Carries(rules.Sea, c) || k.Class == rules.Building && !m.OpenWater(c)):
			return c, "out of open water"
		case !m.Carries(k.Locomotor, c) || k.Class == rules.Building && m.BridgeAt(c) >= 0:
			return c, "on water, cliff or forest"
		case grounded && here.building != nil:
			return c, "inside the " + here.building.ID
		case here.units == maxStacked:
			return c, fmt.Sprintf("on %d other units, which is the limit,", maxStacked)
		case k.Class == rules.Building:
			here.building = k
		default:
			here.units++
		}
	}
	return at, ""
}

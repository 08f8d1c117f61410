package editor

import (
	"slices"

	"ironstep/fog"
	"ironstep/game/internal/editor/document"
	"ironstep/game/internal/editor/missionedit"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// scene is a document as the renderer reads it: the view of a match on it that has yet to begin.
type scene struct {
	view     fog.View
	revision int
	reserve  int   // the force that is drawn, even if it is in reserve
	colours  []int // by seat, or nil for their own
	// looseSpans are the cells that are marked as a bridge, and make none.
	looseSpans []fixed.Cell
}

func (s *scene) look(d *document.Document, reserve int) *fog.View {
	if s.revision == d.Revision() && s.reserve == reserve {
		return &s.view
	}
	m, v := d.Draft(), &s.view
	s.revision, s.reserve, s.looseSpans = d.Revision(), reserve, m.LooseSpans()
	v.Rules, v.Map, v.Seat, v.Tick = d.Rules, &m.Map, fog.Everything, 1
	v.Players, v.Ore, v.Entities = v.Players[:0], v.Ore[:0], v.Entities[:0]
	for seat := range rules.MaxStarts {
		v.Players = append(v.Players, fog.Player{Faction: rules.FactionID(seat % len(d.Rules.Factions)), Team: sim.Team(seat + 1), Friendly: true})
	}
	y := int32(0)
	for row := range slices.Chunk(m.Terrain, int(m.Size.X)) {
		for x, t := range row {
			if t == rules.Ore || t == rules.RichOre {
				v.Ore = append(v.Ore, fog.Ore{Cell: fixed.Cell{X: int32(x), Y: y}, Rich: t == rules.RichOre, Amount: d.Rules.Economy.OrePerCell})
			}
		}
		y++
	}
	for _, t := range d.Things() {
		s.add(d, t)
	}
	if d.Mission() != nil {
		s.addForces(d)
	}
	return v
}

func (s *scene) addForces(d *document.Document) {
	s.colours = missionedit.Colours(d.Mission())
	for _, p := range d.Pieces() {
		t := document.ThingOf(p)
		if t.Player = missionedit.SeatOf(d.Mission(), p.Member.Index); t.Player == missionedit.Nobody {
			t.Sort = document.Neutral
		}
		for _, t.At = range p.Spots() {
			if d.InSight(p) && d.Bounds().Has(t.At) {
				s.add(d, t)
			}
		}
	}
}

func (s *scene) add(d *document.Document, t document.Thing) {
	k := d.KindOf(t)
	if k == nil || k.Bridge {
		return // the checks point it out
	}
	e := fog.Entity{ID: sim.ID(len(s.view.Entities) + 1), Kind: k, Owner: sim.Seat(t.Player), HP: k.HP, Built: fixed.One, Idle: true}
	if t.Sort == document.Neutral {
		e.Owner = sim.Neutral
	}
	e.Pos = d.Footprint(t).Centre()
	e.Prev = e.Pose
	s.view.Entities = append(s.view.Entities, e)
}

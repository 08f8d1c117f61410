package document

import (
	"slices"
	"strings"

	"ironstep/game/internal/editor/missionedit"
	"ironstep/sim/fixed"
	"ironstep/sim/mission"
	"ironstep/sim/rules"
)

// This file is the mission that a document may have beside its map. The pieces of its forces are Things like any other.

// NewMission returns a document that takes over a mission and the draft of its map, which is nil for an add-on.
func NewMission(m *mission.Document, draft *rules.Draft, r *rules.Rules) *Document {
	addOn := draft == nil
	if addOn {
		draft = rules.NewDraft(fixed.Cell{X: rules.MaxMapSide, Y: rules.MaxMapSide})
	}
	d := New(draft, r)
	d.addOn, d.symmetry, m.Map = addOn, NoSymmetry, nil
	d.setMission(m)
	d.open.before = d.layers
	return d
}

// Mission returns the document's, without its Map, or nil if it is only a map. It must not be changed.
func (d *Document) Mission() *mission.Document { return d.mission }

// AddOn reports whether the document is a mission for any map. Its cells only stand in for one, and no edit changes them.
func (d *Document) AddOn() bool { return d.addOn }

// EditMission has change work on a copy of the mission, which then takes its place.
func (d *Document) EditMission(change func(*mission.Document)) {
	if next := missionedit.Changed(d.mission, change); next != d.mission {
		d.setMission(next)
	}
}

func (d *Document) setMission(m *mission.Document) {
	l := d.layers
	l.mission = m
	d.setLayers(l)
}

// SetRules gives the document those that its mission now asks for. It is no edit itself.
func (d *Document) SetRules(r *rules.Rules) {
	d.Rules = r
	d.setLayers(d.layers)
}

func (d *Document) missionText() string {
	if d.addOn {
		return d.mission.Text()
	}
	_, table, _ := strings.Cut(d.Draft().Text(), "\n") // all but the map's own format
	return d.mission.Text() + table
}

// Pieces returns those of the mission's forces. It must not be changed.
func (d *Document) Pieces() []missionedit.Piece { return d.pieces }

// ThingOf returns a piece as a thing.
func ThingOf(p missionedit.Piece) Thing {
	return Thing{Sort: Member, Kind: p.Kind.ID, At: p.At, Player: p.Member.Index}
}

// PieceOf returns the piece that a thing is, if any.
func (d *Document) PieceOf(t Thing) (p missionedit.Piece, found bool) {
	if i := slices.IndexFunc(d.pieces, func(p missionedit.Piece) bool { return ThingOf(p) == t }); i >= 0 {
		return d.pieces[i], true
	}
	return p, false
}

// InReserve reports whether a force arrives only when a trigger says so.
func (d *Document) InReserve(force int) bool {
	return d.mission.Sections[mission.Forces][force].Flag("reserve")
}

// ShowReserve names the one force in reserve whose pieces are in sight, and so can be picked up. Another index names none.
func (d *Document) ShowReserve(force int) { d.shownReserve = force }

// InSight reports whether a piece is there from the start, or of the reserve that is shown.
func (d *Document) InSight(p missionedit.Piece) bool {
	return p.Member.Index == d.shownReserve || !d.InReserve(p.Member.Index)
}

func (d *Document) piecesThat(wanted func(missionedit.Piece) bool) []missionedit.Piece {
	return slices.DeleteFunc(slices.Clone(d.pieces), func(p missionedit.Piece) bool { return !d.InSight(p) || !wanted(p) })
}

// roomForMember returns why a force cannot have a thing, if so. It does not mind the piece that is being moved.
func (d *Document) roomForMember(t, moved Thing) error {
	k, site := d.KindOf(t), d.Footprint(t)
	inTheWay := d.piecesThat(func(p missionedit.Piece) bool {
		joins := ThingOf(p) == t && k.Class != rules.Building
		return p.Cells().Overlaps(site) && ThingOf(p) != moved && !joins
	})
	switch m := d.Draft(); {
	case d.mission == nil || t.Player < 0 || t.Player >= len(d.mission.Sections[mission.Forces]) || k == nil:
		return NoForce
	case !within(site, d.Bounds()):
		return OffTheMap
	case len(inTheWay) > 0 || slices.ContainsFunc(ofSort(d.things, Neutral), func(n Thing) bool { return d.Footprint(n).Overlaps(site) }):
		return Taken
	case d.addOn:
	case k.Class == rules.Building && !m.Suits(k.Locomotor, site), k.Class != rules.Building && !m.Carries(k.Locomotor, t.At):
		return WrongGround
	}
	return nil
}

func (d *Document) placeMember(t Thing) error {
	images, err := d.ImagesOf(t)
	if err != nil {
		return err
	}
	before := d.mission
	d.EditMission(func(m *mission.Document) {
		for _, image := range images {
			if !missionedit.AddPiece(m, t.Player, d.KindOf(t), image.At) {
				err = ForceFull
			}
		}
	})
	if err != nil {
		d.setMission(before)
	}
	return err
}

func (d *Document) moveMember(t Thing, to fixed.Cell) error {
	p, found := d.PieceOf(t)
	moved := t
	moved.At = to
	err := d.roomForMember(moved, t)
	if found && err == nil {
		d.EditMission(func(m *mission.Document) {
			if !missionedit.MovePiece(m, p, to) {
				err = ForceFull
			}
		})
	}
	return err
}

func (d *Document) removePieces(pieces []missionedit.Piece) {
	if len(pieces) > 0 {
		d.EditMission(func(m *mission.Document) { missionedit.RemovePieces(m, pieces) })
	}
}

// Areas returns the cells of each of the mission's, if there is one.
func (d *Document) Areas() (areas []fixed.Rect) {
	if d.mission != nil {
		for i := range d.mission.Sections[mission.Areas] {
			areas = append(areas, missionedit.AreaCells(&d.mission.Sections[mission.Areas][i]))
		}
	}
	return areas
}

// SetArea gives an area the part of some cells that lies on the map. One past the last is a new area. Its error is a Refusal.
func (d *Document) SetArea(index int, cells fixed.Rect) error {
	if cells = cells.Intersect(d.Bounds()); cells.Empty() {
		return OffTheMap
	}
	if index == mission.Areas.Schema().Most {
		return ManyAreas
	}
	d.EditMission(func(m *mission.Document) {
		if index == len(m.Sections[mission.Areas]) {
			missionedit.Add(m, d.Rules, mission.Areas)
		}
		missionedit.SetAreaCells(m, index, cells)
	})
	return nil
}

// missionClip is the part of a Clip that is a mission's.
type missionClip struct {
	pieces []missionedit.Piece // where they stood on the map
	placed []Thing             // the same, at their places within the clip
	areas  map[int]fixed.Rect  // by index, within the clip
}

func (d *Document) clipMission(area fixed.Rect) missionClip {
	c := missionClip{pieces: d.piecesThat(func(p missionedit.Piece) bool { return within(p.Cells(), area) }), areas: map[int]fixed.Rect{}}
	for _, p := range c.pieces {
		p.At = p.At.Sub(area.Min)
		c.placed = append(c.placed, ThingOf(p))
	}
	for i, cells := range d.Areas() {
		if within(cells, area) {
			c.areas[i] = fixed.Rect{Min: cells.Min.Sub(area.Min), Max: cells.Max.Sub(area.Min)}
		}
	}
	return c
}

func (d *Document) turnMission(old missionClip, m motion, size fixed.Cell) missionClip {
	c := missionClip{pieces: old.pieces, areas: map[int]fixed.Rect{}}
	for _, t := range old.placed {
		c.placed = append(c.placed, d.moved(t, m, size))
	}
	for i, cells := range old.areas {
		c.areas[i] = m.rect(cells, size)
	}
	return c
}

// moveMission takes the very pieces and areas of a clip to where its corner is, so that all that names them still does.
func (d *Document) moveMission(c missionClip, corner fixed.Cell) {
	if len(c.pieces)+len(c.areas) == 0 {
		return
	}
	d.EditMission(func(m *mission.Document) {
		for i, p := range c.pieces {
			missionedit.MovePiece(m, p, d.Bounds().Nearest(c.placed[i].At.Add(corner)))
		}
		for i, cells := range c.areas {
			if cells = (fixed.Rect{Min: cells.Min.Add(corner), Max: cells.Max.Add(corner)}).Intersect(d.Bounds()); !cells.Empty() {
				missionedit.SetAreaCells(m, i, cells)
			}
		}
	})
}

func (d *Document) piecesOn(area fixed.Rect) []missionedit.Piece {
	return d.piecesThat(func(p missionedit.Piece) bool { return p.Cells().Overlaps(area) })
}

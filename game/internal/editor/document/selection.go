package document

import (
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// Clip is a copy of some cells, and of the things that stand wholly on them. It never changes, and suits any document.
type Clip struct {
	size    fixed.Cell
	tiles   []rules.Tile
	things  []Thing // at their places within the clip
	were    []Thing // the same, where they stood on the map
	mission missionClip
}

// Selection is a rectangle of a document's cells. Once it has been moved or turned it floats: each further
// change replaces the step of the last, so what it passes over comes to no harm. Any other edit ends its use.
type Selection struct {
	Area fixed.Rect

	doc    *Document
	clip   *Clip
	source fixed.Rect // from which clip was lifted; empty for one that was pasted
	step   Step
}

// Select returns a selection of the part of an area that lies on the map, or nil if none does.
func (d *Document) Select(area fixed.Rect) *Selection {
	if area = area.Intersect(d.Bounds()); area.Empty() {
		return nil
	}
	clip := &Clip{size: area.Size(), mission: d.clipMission(area)}
	for c := range area.Cells {
		clip.tiles = append(clip.tiles, d.draft.Tile(c))
	}
	for _, t := range d.things {
		if within(d.Footprint(t), area) {
			clip.were = append(clip.were, t)
			t.At = t.At.Sub(area.Min)
			clip.things = append(clip.things, t)
		}
	}
	return &Selection{Area: area, doc: d, clip: clip, source: area}
}

// Paste puts a clip down round a cell, as one step, and returns it selected.
func (d *Document) Paste(clip *Clip, middle fixed.Cell) *Selection {
	s := &Selection{doc: d, clip: clip}
	s.MoveTo(cornerFor(middle.Rect(), clip.size))
	return s
}

// cornerFor returns the top-left cell of a rectangle of some size that has about the same middle as r.
func cornerFor(r fixed.Rect, size fixed.Cell) fixed.Cell {
	spare := r.Size().Sub(size)
	return r.Min.Add(fixed.Cell{X: spare.X / 2, Y: spare.Y / 2})
}

// Copy returns what is selected.
func (s *Selection) Copy() *Clip { return s.clip }

// Delete leaves open ground where the selection was made, and nothing where it floats. It ends the selection's use.
func (s *Selection) Delete() {
	d := s.doc
	d.Retract(s.step)
	before := d.things
	if d.clear(s.source); !s.source.Empty() {
		d.removePieces(s.clip.mission.pieces)
	}
	d.setThings(renumbered(d.things, before))
	d.Commit()
}

func (d *Document) clear(area fixed.Rect) {
	d.lift(func(t Thing) bool { return within(d.Footprint(t), area) })
	for c := range area.Cells {
		d.paint(c, func(fixed.Cell) rules.Tile { return rules.Tile{} })
	}
}

// MoveTo takes the selection's top-left cell as near to a cell as keeps it on the map. It covers what was there, but for starts.
func (s *Selection) MoveTo(corner fixed.Cell) {
	d, clip := s.doc, s.clip
	room := d.draft.Size.Sub(clip.size)
	corner = Between(fixed.Cell{}, room).Nearest(corner)
	s.Area = fixed.Rect{Min: corner, Max: corner.Add(clip.size)}

	d.Retract(s.step)
	before := d.things
	d.clear(s.source)
	d.lift(func(t Thing) bool { return t.Sort != Start && d.Footprint(t).Overlaps(s.Area) })
	for c := range (fixed.Rect{Max: clip.size}).Cells {
		d.paint(corner.Add(c), func(fixed.Cell) rules.Tile { return clip.tiles[c.Y*clip.size.X+c.X] })
	}
	for i, t := range clip.things {
		t.At = t.At.Add(corner)
		// What finds no room is left out, as is the image of one that has just been placed.
		if s.source.Empty() {
			_ = d.Place(Thing{Sort: t.Sort, Kind: t.Kind, At: t.At, Player: Nearest})
		} else {
			_ = d.place(t, clip.were[i], before)
		}
	}
	if d.setThings(renumbered(d.things, before)); !s.source.Empty() {
		d.moveMission(clip.mission, corner)
	} else {
		for _, t := range clip.mission.placed {
			t.At = t.At.Add(corner)
			_ = d.Place(t)
		}
	}
	s.step = d.Commit()
}

// Turn gives the selection a quarter turn clockwise, about its middle.
func (s *Selection) Turn() { s.apply(quarterTurn) }

// FlipAcross swaps its left and right.
func (s *Selection) FlipAcross() { s.apply(flipX) }

// FlipDown swaps its top and bottom.
func (s *Selection) FlipDown() { s.apply(flipY) }

func (s *Selection) apply(m motion) {
	old := s.clip
	s.clip = &Clip{size: m.size(old.size), tiles: make([]rules.Tile, len(old.tiles)), were: old.were, mission: s.doc.turnMission(old.mission, m, old.size)}
	for c := range (fixed.Rect{Max: old.size}).Cells {
		to := m.cell(c, old.size)
		s.clip.tiles[to.Y*s.clip.size.X+to.X] = old.tiles[c.Y*old.size.X+c.X]
	}
	for _, t := range old.things {
		s.clip.things = append(s.clip.things, s.doc.moved(t, m, old.size))
	}
	s.MoveTo(cornerFor(s.Area, s.clip.size))
}

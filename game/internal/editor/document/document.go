// Package document is the map that an editor holds: its cells, what stands on them and any mission, the edits, their
// symmetry and their history. It shows nothing and stores nothing. It imports missionedit, and what lies under that.
//
// An edit takes effect at once, on every image that the symmetry gives it. It stays open until Commit makes
// it one step of the history, or Cancel takes it back.
package document

import (
	"slices"

	"ironstep/game/internal/editor/missionedit"
	"ironstep/sim/fixed"
	"ironstep/sim/mission"
	"ironstep/sim/rules"
)

// Document is a map that is being edited, and need not be valid.
type Document struct {
	Rules *rules.Rules

	layers
	history
	symmetry Symmetry
	built    []bool // by cell: a building stands there
	revision int
	settled  bool

	pieces       []missionedit.Piece // of the mission
	shownReserve int
	addOn        bool
}

// layers is all of a document but its cells, whose changes are kept one by one. A step of the history holds a
// whole value from before and one from after, so a new layer gets undo by being a field here, and a line
// in equal. What a field refers to is replaced, and never changed.
type layers struct {
	draft   *rules.Draft // another one after each Resize
	about   About
	things  []Thing
	mission *mission.Document // or nil
}

func (l layers) equal(other layers) bool {
	return l.draft == other.draft && l.about == other.about && l.mission == other.mission && slices.Equal(l.things, other.things)
}

// About is what a map says of itself.
type About struct {
	Name, Author, Description string
	Theme                     rules.Theme
}

// New returns a document that takes over a draft, with the symmetry that it seems to have.
func New(draft *rules.Draft, r *rules.Rules) *Document {
	d := &Document{Rules: r}
	d.setLayers(layers{draft: draft, about: About{draft.Name, draft.Author, draft.Description, draft.Theme}, things: thingsOf(&draft.Map)})
	d.open.before, d.symmetry = d.layers, d.likeliestSymmetry()
	return d
}

// setLayers is the only way that they change. It keeps the draft in step with them.
func (d *Document) setLayers(l layers) {
	d.layers, d.settled = l, d.settled && l.draft == d.draft
	m := &d.draft.Map
	m.Name, m.Author, m.Description, m.Theme = l.about.Name, l.about.Author, l.about.Description, l.about.Theme
	if d.mission != nil {
		d.pieces = missionedit.Pieces(d.mission, d.Rules)
	}
	d.writeThings()
	d.revision++
}

// paintCell is the only way that a draft's cells change.
func (d *Document) paintCell(draft *rules.Draft, c fixed.Cell, t rules.Tile) {
	draft.Paint(c, t)
	d.revision, d.settled = d.revision+1, false
}

// Revision is another number after every change, an undo too.
func (d *Document) Revision() int { return d.revision }

// Draft returns the map as it is now, which only d may change. After a Resize, or its undoing, it is another.
func (d *Document) Draft() *rules.Draft {
	if !d.settled {
		d.draft.Settle()
		d.settled = true
	}
	return d.draft
}

// Text returns the map's file, or the mission's.
func (d *Document) Text() string {
	if d.mission != nil {
		return d.missionText()
	}
	return d.Draft().Text()
}

// Name returns the mission's, or else the map's.
func (d *Document) Name() string {
	if d.mission != nil {
		return d.mission.Head.Word("name")
	}
	return d.about.Name
}

// SetName changes it.
func (d *Document) SetName(name string) {
	if d.mission == nil {
		about := d.about
		about.Name = name
		d.SetAbout(about)
		return
	}
	letters := []rune(name)
	d.EditMission(func(m *mission.Document) {
		missionedit.Find(m, missionedit.Path{Section: missionedit.Head}).SetProse("name", string(letters[:min(len(letters), rules.MaxMapName)]))
	})
}

// Bounds returns the map's cells.
func (d *Document) Bounds() fixed.Rect { return d.draft.Bounds() }

// About returns what the map says of itself.
func (d *Document) About() About { return d.about }

// SetAbout changes it.
func (d *Document) SetAbout(about About) {
	l := d.layers
	l.about = about
	d.setLayers(l)
}

// MinSide is the least that Resize makes a side.
const MinSide = 16

// Resize gives the map another size, from MinSide to rules.MaxMapSide, in which its top-left cell moves
// to offset. New cells are open ground, and what no longer lies wholly on the map is removed.
func (d *Document) Resize(size, offset fixed.Cell) {
	size = fixed.Cell{X: min(max(size.X, MinSide), rules.MaxMapSide), Y: min(max(size.Y, MinSide), rules.MaxMapSide)}
	if size == d.draft.Size && offset == (fixed.Cell{}) || d.addOn {
		return
	}
	l := d.layers
	l.draft, l.things = rules.NewDraft(size), nil
	for c := range d.Bounds().Cells {
		if to := c.Add(offset); l.draft.Bounds().Has(to) {
			l.draft.Paint(to, d.draft.Tile(c))
		}
	}
	for _, t := range d.things {
		if t.At = t.At.Add(offset); within(d.Footprint(t), l.draft.Bounds()) {
			l.things = append(l.things, t)
		}
	}
	if l.things = renumbered(l.things, d.things); d.mission != nil {
		l.mission = missionedit.Changed(d.mission, func(m *mission.Document) { missionedit.Shift(m, d.Rules, offset, l.draft.Bounds()) })
	}
	d.setLayers(l)
}

func within(inner, outer fixed.Rect) bool { return inner.Intersect(outer) == inner }

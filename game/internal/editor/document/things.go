package document

import (
	"slices"

	"ironstep/game/internal/editor/missionedit"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// Sort tells the things apart.
type Sort uint8

// The sorts of Thing.
const (
	Start Sort = iota
	Neutral
	Unit
	Member // a piece of one of a mission's forces
)

var mostOf = [...]int{Start: rules.MaxStarts, Neutral: rules.MaxNeutrals, Unit: rules.MaxMapUnits}

// Nearest stands for a unit's Player, to give it to the start that is nearest when it is placed.
const Nearest = -1

// Thing is what stands on a map.
type Thing struct {
	Sort   Sort
	Kind   string     // empty for a Start
	At     fixed.Cell // as in the file: the middle of a start, and the top-left cell of a building
	Player int        // the index of a Start, of a Unit's start, or of a Member's force
}

// Refusal says why an edit has changed nothing. Its text is a name that a screen can translate.
type Refusal string

// The refusals.
const (
	OffTheMap   Refusal = "off_the_map"
	Taken       Refusal = "taken"
	OnItsImage  Refusal = "on_its_image" // it lies across an axis, and not evenly
	TooMany     Refusal = "too_many"
	NoOwner     Refusal = "no_owner"
	WrongGround Refusal = "wrong_ground"
	NoWater     Refusal = "no_water"
	TooLong     Refusal = "too_long"
	NoForce     Refusal = "no_force"
	ForceFull   Refusal = "force_full"
	ManyAreas   Refusal = "many_areas"
	NoMap       Refusal = "no_map"
)

func (r Refusal) Error() string { return string(r) }

func thingsOf(m *rules.Map) (things []Thing) {
	for i, at := range m.Starts {
		things = append(things, Thing{Sort: Start, At: at, Player: i})
	}
	for _, n := range m.Neutrals {
		things = append(things, Thing{Sort: Neutral, Kind: n.Kind, At: n.At})
	}
	for _, u := range m.Units {
		things = append(things, Thing{Sort: Unit, Kind: u.Kind, At: u.At, Player: u.Start})
	}
	return things
}

// writeThings is the inverse of thingsOf, and marks the cells under buildings.
func (d *Document) writeThings() {
	m := &d.draft.Map
	m.Starts, m.Neutrals, m.Units = nil, nil, nil
	d.built = slices.Grow(d.built[:0], len(m.Terrain))[:len(m.Terrain)]
	clear(d.built)
	for _, t := range d.things {
		switch t.Sort {
		case Start:
			m.Starts = append(m.Starts, t.At)
		case Neutral:
			m.Neutrals = append(m.Neutrals, rules.Neutral{Kind: t.Kind, At: t.At})
		case Unit:
			m.Units = append(m.Units, rules.Unit{Kind: t.Kind, At: t.At, Start: t.Player})
			continue
		}
		d.markBuilt(d.Footprint(t))
	}
	for _, p := range d.pieces {
		if p.Kind.Class == rules.Building && p.Kind.Locomotor != rules.Sea && !d.InReserve(p.Member.Index) {
			d.markBuilt(p.Cells())
		}
	}
}

func (d *Document) markBuilt(site fixed.Rect) {
	for c := range site.Intersect(d.Bounds()).Cells {
		d.built[d.draft.Index(c)] = true
	}
}

func (d *Document) setThings(things []Thing) {
	l := d.layers
	l.things = things
	d.setLayers(l)
}

// Things returns the starts in their order, then the neutral buildings, and then the units. It must not be changed.
func (d *Document) Things() []Thing { return d.things }

// KindOf returns what a thing is, or for a start its first building. It is nil if the rules lack that,
// and for the start of a mission, which only tells bots where to look.
func (d *Document) KindOf(t Thing) *rules.Kind {
	if t.Sort == Start && d.mission == nil {
		return &d.Rules.Kinds[d.Rules.Start.Building]
	}
	return d.Rules.Kind(t.Kind)
}

// Footprint returns the cells under a thing.
func (d *Document) Footprint(t Thing) fixed.Rect {
	switch k := d.KindOf(t); {
	case k == nil || k.Class != rules.Building || k.Bridge || t.Sort == Unit:
		return t.At.Rect()
	case t.Sort == Start:
		return k.Footprint(t.At.Centre())
	default:
		return k.FootprintAt(t.At)
	}
}

// ThingAt returns the one that stands on a cell.
func (d *Document) ThingAt(c fixed.Cell) (t Thing, found bool) {
	for _, p := range slices.Backward(d.pieces) {
		if p.Cells().Has(c) && d.InSight(p) {
			return ThingOf(p), true
		}
	}
	for _, t := range slices.Backward(d.things) {
		if d.Footprint(t).Has(c) {
			return t, true
		}
	}
	if round := d.piecesThat(func(p missionedit.Piece) bool { return slices.Contains(p.Spots(), c) }); len(round) > 0 {
		return ThingOf(round[0]), true
	}
	return t, false
}

// moved returns a thing of a rectangle of some size, after a motion. No building can turn, so one that is not
// square keeps about the same middle.
func (d *Document) moved(t Thing, m motion, size fixed.Cell) Thing {
	if t.Sort != Neutral && t.Sort != Member {
		t.At = m.cell(t.At, size)
		return t
	}
	t.At = cornerFor(m.rect(d.Footprint(t), size), d.Footprint(t).Size())
	return t
}

package document

import (
	"errors"
	"iter"
	"slices"

	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// ImagesOf returns t and its distinct images, and why they could not all be placed, if so.
func (d *Document) ImagesOf(t Thing) (images []Thing, err error) {
	for _, m := range d.motions() {
		if image := d.moved(t, m, d.draft.Size); !slices.Contains(images, image) {
			images = append(images, image)
		}
	}
	for i, image := range images {
		site, k := d.Footprint(image), d.KindOf(t)
		overlaps := func(other Thing) bool { return d.Footprint(other).Overlaps(site) }
		switch {
		case t.Sort == Member && slices.ContainsFunc(images[:i], overlaps):
			return images, OnItsImage
		case t.Sort == Member:
			if err := d.roomForMember(image, Thing{}); err != nil {
				return images, err
			}
		case d.addOn:
			return images, NoMap
		case !within(site, d.Bounds()):
			return images, OffTheMap
		case slices.ContainsFunc(images[:i], overlaps):
			return images, OnItsImage
		case slices.ContainsFunc(d.things, overlaps), t.Sort != Start && len(d.piecesOn(site)) > 0:
			return images, Taken
		case t.Sort == Unit && k != nil && !d.Draft().Carries(k.Locomotor, image.At):
			return images, WrongGround
		}
	}
	switch {
	case t.Sort == Member:
	case len(images)+len(ofSort(d.things, t.Sort)) > mostOf[t.Sort]:
		return images, TooMany
	case t.Sort == Unit && len(d.draft.Starts) == 0:
		return images, NoOwner
	}
	return images, nil
}

func ofSort(things []Thing, sort Sort) []Thing {
	return slices.DeleteFunc(slices.Clone(things), func(t Thing) bool { return t.Sort != sort })
}

// Place adds a thing. A start gets the next number, and a building clears and levels its ground. Its error is a Refusal.
func (d *Document) Place(t Thing) error {
	if t.Sort == Member {
		return d.placeMember(t)
	}
	return d.place(t, Thing{}, nil)
}

// Scatter places a thing wherever it finds room, with its top-left cell on one of some cells. It
// returns a Refusal if it has placed none, or has come to the limit.
func (d *Document) Scatter(cells iter.Seq[fixed.Cell], t Thing) error {
	const mostTries = 2048
	var refusal error = OffTheMap
	revision, tries := d.revision, 0
	t.At = fixed.Cell{}
	offset := d.Footprint(t).Min
	for c := range cells {
		if !d.Bounds().Has(c) || d.built[d.draft.Index(c)] {
			continue
		}
		t.At, tries = c.Sub(offset), tries+1
		if refusal = d.Place(t); errors.Is(refusal, TooMany) || errors.Is(refusal, ForceFull) || tries == mostTries {
			return refusal
		}
	}
	if d.revision != revision {
		return nil
	}
	return refusal
}

// place adds t and its images. If before is not nil, t stood among those as was, and starts keep their numbers.
// The caller must then have the things renumbered.
func (d *Document) place(t, was Thing, before []Thing) error {
	if _, err := d.ImagesOf(t); err != nil {
		return err
	}
	if t.Sort == Unit && !slices.ContainsFunc(d.things, isStart(t.Player)) {
		t.Player = nearestStart(d.things, t.At)
	}
	things, first := slices.Clone(d.things), len(d.things)
	for _, m := range d.motions() {
		image := d.moved(t, m, d.draft.Size)
		if slices.ContainsFunc(things[first:], func(other Thing) bool { return other.At == image.At }) {
			continue
		}
		switch t.Sort {
		case Start:
			image.Player = freeNumber(things, before, m.cell(was.At, d.draft.Size))
		case Neutral:
			image.Player = 0
		case Unit:
			home := things[slices.IndexFunc(things, isStart(t.Player))]
			image.Player = nearestStart(things, m.cell(home.At, d.draft.Size))
		}
		things = append(things, image)
	}
	placed := slices.Clone(things[first:])
	d.setThings(sorted(things))
	if t.Sort != Unit {
		d.clearGround(placed)
	}
	return nil
}

// clearGround makes the ground under a building and its images fit to stand on, at the height of its middle.
func (d *Document) clearGround(images []Thing) {
	level := d.draft.Level(d.Footprint(images[0]).Centre().Cell())
	m := d.Draft()
	for _, t := range images {
		for c := range d.Footprint(t).Cells {
			tile := rules.Tile{Level: level}
			if m.At(c) == rules.Road {
				tile.Terrain = rules.Road
			}
			d.paint(c, func(fixed.Cell) rules.Tile { return tile })
		}
	}
}

// lift takes away the things that are wanted, and their images. The caller must have the rest renumbered.
func (d *Document) lift(wanted func(Thing) bool) {
	var images []Thing
	for _, t := range d.things {
		for _, m := range d.motions() {
			if wanted(t) {
				images = append(images, d.moved(t, m, d.draft.Size))
			}
		}
	}
	if images == nil {
		return
	}
	d.setThings(slices.DeleteFunc(slices.Clone(d.things), func(t Thing) bool {
		return slices.ContainsFunc(images, func(image Thing) bool {
			return image.Sort == t.Sort && image.Kind == t.Kind && d.Footprint(image).Overlaps(d.Footprint(t))
		})
	}))
}

// Erase removes the things that stand on any of some cells.
func (d *Document) Erase(area fixed.Rect) {
	for _, m := range d.motions() {
		d.removePieces(d.piecesOn(m.rect(area, d.draft.Size)))
	}
	before := d.things
	if d.lift(func(t Thing) bool { return d.Footprint(t).Overlaps(area) }); len(d.things) < len(before) {
		d.setThings(renumbered(d.things, before))
	}
}

// Move takes one of the Things to another At. Its error is a Refusal.
func (d *Document) Move(t Thing, to fixed.Cell) error {
	if t.At == to {
		return nil
	}
	if t.Sort == Member {
		return d.moveMember(t, to)
	}
	before, moved := d.things, t
	moved.At = to
	d.lift(func(other Thing) bool { return other == t })
	if err := d.place(moved, t, before); err != nil {
		d.setThings(before)
		return err
	}
	d.setThings(renumbered(d.things, before))
	return nil
}

package terrain

import (
	"image"
	"slices"
)

// A change to a land is first sketched: only near it, and with plain cliffs. That is all that fits in a frame of a
// stroke. Frames with time to spare then finish it, a square at a time.
const (
	sketchReach = 3  // cells
	squareSide  = 16 // cells
	// maxStale bounds the list of a land that is amended and never drawn.
	maxStale = 64
)

// sketches is what remains to be done after a land's changes.
type sketches struct {
	unplanted, uncarved patchwork // the cells whose scenery, and whose shapes, are out of date
	plainCliffs         patchwork
	sketched            []sketchedSquare
	sketching           bool // blocks that are made now get only their plain faces
}

type sketchedSquare struct {
	cells  image.Rectangle
	fields uint8 // a bit for each of the outlines that is not exact in it
}

// sketch follows a change to the terrain or the relief of an area, and returns where the look has changed.
func (l *Land) sketch(changed image.Rectangle) image.Rectangle {
	if l.unplanted.has == nil {
		l.unplanted, l.uncarved, l.plainCliffs = newPatchwork(l.cells()), newPatchwork(l.cells()), newPatchwork(l.cells())
	}
	l.unplanted.add(changed.Inset(-buildReach))
	l.uncarved.add(changed.Inset(-buildReach))
	var fields uint8
	for i, o := range l.outlines(l.terrain, l.Relief) {
		if turned := o.turned(changed, o.inside); !turned.Empty() {
			fields |= 1 << i
			l.redo(o, turned.Inset(-sketchReach), fieldReach)
		}
	}
	l.finishLater(changed.Inset(-fieldSpread-buildReach), fields)
	l.sketching = true
	defer func() { l.sketching = false }()
	return l.rebuild(changed.Inset(-sketchReach))
}

// redo works out an area of a field again, from the cells within so many of it.
func (l *Land) redo(o outlineOf, area image.Rectangle, reach int) {
	shapes := o.field == &l.cliff || o.field == &l.high
	o.amend(area, reach, o.inside, func(x, y int) {
		if l.unplanted.add(cellAt(x, y).Inset(-1)); shapes {
			l.uncarved.add(image.Rect(x, y, x+2, y+2)) // the squares that it is a corner of
		}
	})
}

func (l *Land) finishLater(area image.Rectangle, fields uint8) {
	corner := l.cells().Min
	area = area.Intersect(l.cells()).Sub(corner)
	for y := area.Min.Y / squareSide * squareSide; y < area.Max.Y; y += squareSide {
		for x := area.Min.X / squareSide * squareSide; x < area.Max.X; x += squareSide {
			cells := image.Rect(x, y, x+squareSide, y+squareSide).Add(corner)
			if i := slices.IndexFunc(l.sketched, func(s sketchedSquare) bool { return s.cells == cells }); i >= 0 {
				l.sketched[i].fields |= fields
			} else {
				l.sketched = append(l.sketched, sketchedSquare{cells, fields})
			}
		}
	}
}

// finish makes a square exact, and returns where the look has changed.
func (l *Land) finish(square sketchedSquare) image.Rectangle {
	for i, o := range l.outlines(l.terrain, l.Relief) {
		if square.fields&(1<<i) != 0 {
			l.redo(o, square.cells, fieldSpread)
		}
	}
	l.plainCliffs.take(square.cells, func(run image.Rectangle) {
		l.uncarved.add(run)
		l.unplanted.add(run)
	})
	return l.rebuild(square.cells.Inset(-1))
}

// rebuild makes again what is out of date in an area, and returns where the look has changed.
func (l *Land) rebuild(area image.Rectangle) (looks image.Rectangle) {
	l.uncarved.take(area, func(run image.Rectangle) {
		if l.buildShapes(run); l.sketching {
			l.plainCliffs.add(run)
		}
	})
	l.unplanted.take(area, func(run image.Rectangle) {
		l.buildScenery(run)
		looks = looks.Union(run)
	})
	if looks.Empty() {
		return looks
	}
	looks = looks.Inset(-1).Intersect(l.cells()) // as far as the ground's textures read
	if l.stale = append(l.stale, looks); len(l.stale) > maxStale {
		l.stale = append(l.stale[:0], l.cells())
	}
	return looks
}

package terrain

import (
	"image"
	"slices"

	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

const (
	// pieceSide is the most cells along a side of what is amended at once.
	pieceSide = 32
	// buildReach is how many cells away scenery, cliffs and the textures read the terrain, the relief and the fields.
	buildReach = 2
)

// Fits reports whether Amend can bring l to show m.
func (l *Land) Fits(m *rules.Map) bool {
	return m.Size == l.source.Size && m.Theme == l.source.Theme && (m.Levels == nil) == (l.source.Levels == nil)
}

// Amend makes l show the cells of m, which it Fits, by working out again only what depends on those that differ.
// It stops once it has worked on about budget cells, or up to three times that while many places wait, and goes on from
// there in its next call. It returns the areas whose look has changed, and whether it is done.
func (l *Land) Amend(m *rules.Map, budget int) (amended []image.Rectangle, done bool) {
	pieces := l.differences(m)
	const crowd, mostHaste = 4, 3
	budget *= min(1+len(pieces)/crowd, mostHaste)
	// Taking turns keeps a piece that changes in every frame from starving the others.
	first, _ := slices.BinarySearchFunc(pieces, l.nextPiece, func(piece image.Rectangle, key int) int { return pieceKey(piece) - key })
	for _, piece := range slices.Concat(pieces[first:], pieces[:first]) {
		if budget <= 0 {
			l.nextPiece = pieceKey(piece)
			return amended, false
		}
		budget -= workOn(piece)
		amended = append(amended, l.amend(m, piece))
	}
	for ; budget > 0 && len(l.sketched) > 0; l.sketched = l.sketched[1:] {
		if looks := l.finish(l.sketched[0]); !looks.Empty() {
			budget, amended = budget-squareSide*squareSide, append(amended, looks)
		}
	}
	return amended, len(l.sketched) == 0
}

// pieceKey gives pieces their reading order.
func pieceKey(piece image.Rectangle) int { return piece.Min.Y*rules.MaxMapSide + piece.Min.X }

// workOn returns about how many cells depend on those of an area.
func workOn(area image.Rectangle) int {
	size := area.Inset(-fieldSpread).Size()
	return size.X * size.Y
}

// differences returns small areas that hold every cell in which m differs from what l shows, in reading order.
func (l *Land) differences(m *rules.Map) (pieces []image.Rectangle) {
	across := (l.Size.X + pieceSide - 1) / pieceSide
	squares := make([]image.Rectangle, across*((l.Size.Y+pieceSide-1)/pieceSide))
	note := func(i int) {
		x, y := i%l.Size.X, i/l.Size.X
		square := &squares[y/pieceSide*across+x/pieceSide]
		*square = square.Union(cellAt(x, y))
	}
	eachDifference(l.source.Terrain, m.Terrain, note)
	eachDifference(l.source.Levels, m.Levels, note)
	for _, square := range squares {
		if square.Empty() {
			continue
		}
		joins := func(piece image.Rectangle) bool {
			both := piece.Union(square)
			return max(both.Dx(), both.Dy()) <= pieceSide && workOn(both) < workOn(piece)+workOn(square)
		}
		if i := slices.IndexFunc(pieces, joins); i >= 0 {
			pieces[i] = pieces[i].Union(square)
		} else {
			pieces = append(pieces, square)
		}
	}
	slices.SortFunc(pieces, func(a, b image.Rectangle) int { return pieceKey(a) - pieceKey(b) })
	return pieces
}

// eachDifference passes over equal stretches eight at a time, since in wasm a loop's turn costs more than its comparison.
func eachDifference[T ~uint8](old, now []T, yield func(i int)) {
	for i := 0; i < len(old); i++ {
		for ; i+8 < len(old); i += 8 {
			a, b := (*[8]T)(old[i:]), (*[8]T)(now[i:])
			if (a[0]^b[0])|(a[1]^b[1])|(a[2]^b[2])|(a[3]^b[3])|(a[4]^b[4])|(a[5]^b[5])|(a[6]^b[6])|(a[7]^b[7]) != 0 {
				break
			}
		}
		if now[i] != old[i] {
			yield(i)
		}
	}
}

func cellAt(x, y int) image.Rectangle { return image.Rect(x, y, x+1, y+1) }

// amend takes in the cells of one area, and returns where the look has changed.
func (l *Land) amend(m *rules.Map, area image.Rectangle) image.Rectangle {
	cells := cellsOf(area)
	for c := range cells.Cells {
		i := m.Index(c)
		if l.source.Terrain[i] = m.Terrain[i]; m.Levels != nil {
			l.source.Levels[i] = m.Levels[i]
		}
	}
	return l.sketch(l.amendBorder(cells).Union(l.withBorder(areaOf(l.Relief.Amend(cells)))))
}

// withBorder extends an area over the border, wherever it reaches the map's edge.
func (l *Land) withBorder(area image.Rectangle) image.Rectangle {
	extend := func(from, to *int, side int) {
		if *from <= 0 {
			*from = -margin
		}
		if *to >= side {
			*to = side + margin
		}
	}
	extend(&area.Min.X, &area.Max.X, l.Size.X)
	extend(&area.Min.Y, &area.Max.Y, l.Size.Y)
	return area
}

func areaOf(r fixed.Rect) image.Rectangle {
	return image.Rect(int(r.Min.X), int(r.Min.Y), int(r.Max.X), int(r.Max.Y))
}

func cellsOf(r image.Rectangle) fixed.Rect {
	return fixed.Rect{Min: fixed.Cell{X: int32(r.Min.X), Y: int32(r.Min.Y)}, Max: fixed.Cell{X: int32(r.Max.X), Y: int32(r.Max.Y)}}
}

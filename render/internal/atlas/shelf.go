package atlas

import (
	"image"
	"math/bits"
	"slices"
)

// spans is the free stretches of a line, in order, with no two touching.
type spans []span

type span struct{ start, length int }

// take reserves the first stretch that is long enough.
func (s *spans) take(length int) (start int, ok bool) {
	for i := range *s {
		free := &(*s)[i]
		if free.length < length {
			continue
		}
		start = free.start
		free.start, free.length = start+length, free.length-length
		if free.length == 0 {
			*s = slices.Delete(*s, i, i+1)
		}
		return start, true
	}
	return 0, false
}

func (s *spans) give(start, length int) {
	i, _ := slices.BinarySearchFunc(*s, start, func(f span, start int) int { return f.start - start })
	*s = slices.Insert(*s, i, span{start, length})
	for _, j := range [...]int{i, i - 1} {
		if free := *s; j >= 0 && j+1 < len(free) && free[j].start+free[j].length == free[j+1].start {
			free[j].length += free[j+1].length
			*s = slices.Delete(free, j+1, j+2)
		}
	}
}

// shelves packs rectangles into rows of like height. A row that empties can become any other height.
type shelves struct {
	width int
	rows  spans
	open  []shelf
}

type shelf struct {
	top, height int
	free        spans
}

// shelfHeight rounds up to one of four heights in each doubling.
func shelfHeight(rows int) int {
	step := max(8, 1<<bits.Len(uint(rows))/8)
	return (rows + step - 1) / step * step
}

// shelfTop returns the top of the shelf that holds a row, or the row itself if it is free.
func (s *shelves) shelfTop(y int) int {
	for _, row := range s.open {
		if y >= row.top && y < row.top+row.height {
			return row.top
		}
	}
	return y
}

func (s *shelves) take(size image.Point) (image.Rectangle, bool) {
	if size.X > s.width {
		return image.Rectangle{}, false
	}
	height := shelfHeight(size.Y)
	if r, ok := s.fit(size, height+height/4); ok {
		return r, true
	}
	if top, ok := s.rows.take(height); ok {
		s.open = append(s.open, shelf{top, height, spans{{0, s.width}}})
	}
	return s.fit(size, 1<<30)
}

// fit looks for room on the lowest shelves first, up to those of a height.
func (s *shelves) fit(size image.Point, tallest int) (image.Rectangle, bool) {
	var best *shelf
	for i := range s.open {
		row := &s.open[i]
		if row.height >= size.Y && row.height <= tallest && (best == nil || row.height < best.height) &&
			slices.ContainsFunc(row.free, func(f span) bool { return f.length >= size.X }) {
			best = row
		}
	}
	if best == nil {
		return image.Rectangle{}, false
	}
	x, _ := best.free.take(size.X)
	return image.Rectangle{Max: size}.Add(image.Pt(x, best.top)), true
}

func (s *shelves) give(r image.Rectangle) {
	i := slices.IndexFunc(s.open, func(row shelf) bool { return row.top == r.Min.Y })
	row := &s.open[i]
	row.free.give(r.Min.X, r.Dx())
	if row.free[0].length == s.width {
		s.rows.give(row.top, row.height)
		s.open = slices.Delete(s.open, i, i+1)
	}
}

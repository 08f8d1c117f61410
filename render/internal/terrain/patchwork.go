package terrain

import "image"

// patchwork is a set of cells within an area.
type patchwork struct {
	area image.Rectangle
	has  []bool
}

func newPatchwork(area image.Rectangle) patchwork {
	return patchwork{area, make([]bool, area.Dx()*area.Dy())}
}

func (p patchwork) row(y int) []bool { return p.has[(y-p.area.Min.Y)*p.area.Dx():][:p.area.Dx()] }

func (p patchwork) add(cells image.Rectangle) {
	cells = cells.Intersect(p.area)
	for y := cells.Min.Y; y < cells.Max.Y; y++ {
		row := p.row(y)
		for x := cells.Min.X; x < cells.Max.X; x++ {
			row[x-p.area.Min.X] = true
		}
	}
}

// take removes its cells within an area, and yields them as unbroken lengths of a row.
func (p patchwork) take(area image.Rectangle, yield func(image.Rectangle)) {
	area = area.Intersect(p.area)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		row := p.row(y)[area.Min.X-p.area.Min.X:][:area.Dx()]
		for end := 0; end < len(row); end++ {
			start := end
			for ; end < len(row) && row[end]; end++ {
				row[end] = false
			}
			if end > start {
				yield(image.Rect(area.Min.X+start, y, area.Min.X+end, y+1))
			}
		}
	}
}

package terrain

import (
	"image"
	"math"

	"ironstep/sim/fixed"
)

// fieldReach is the greatest distance that a field tells, in cells.
const fieldReach = 4

// A field is blurred so many times, and so each depth depends on the cells within fieldSpread.
const (
	blurs       = 3
	fieldSpread = fieldReach + blurs
)

// depthSteps is the steps to a cell in which a field tells depths. It keeps an edit from changing any but near ones.
const depthSteps = 32

// field holds, for the centre of each cell, how far inside a region it lies:
// negative outside. Its outline is smooth, yet passes between the same centres
// as the cells' own edges do, so what is drawn agrees with where units can go.
type field struct {
	width, height int
	margin        int // cell (0, 0) lies so far inside its corner
	depth         []float32
}

// newField returns the field of the cells, within margin of a map of some size, for which inside holds.
func newField(size fixed.Cell, margin int, inside func(x, y int) bool) field {
	f := field{width: int(size.X) + 2*margin, height: int(size.Y) + 2*margin, margin: margin}
	f.depth = make([]float32, f.width*f.height)
	in := make([]bool, len(f.depth))
	for y := range f.height {
		for x := range f.width {
			in[y*f.width+x] = inside(x-margin, y-margin)
		}
	}
	f.measure(in)
	spare := make([]float32, len(in))
	for range blurs {
		f.blur(spare)
		for i := range in {
			// A speck that the blur has washed away comes back the stronger, to keep its size.
			switch depth := f.depth[i]; {
			case in[i] && depth < 0.2:
				f.depth[i] = min(0.2+max(-depth, 0)*2, 0.7)
			case !in[i] && depth > -0.1:
				f.depth[i] = -0.1
			}
		}
	}
	for i, depth := range f.depth {
		f.depth[i] = float32(math.Floor(float64(depth)*depthSteps+0.5)) / depthSteps
	}
	return f
}

// bounds returns the cells that f holds.
func (f field) bounds() image.Rectangle {
	return image.Rect(0, 0, f.width, f.height).Sub(image.Pt(f.margin, f.margin))
}

// turned returns the part of an area in which inside no longer agrees with f.
func (f field) turned(area image.Rectangle, inside func(x, y int) bool) (turned image.Rectangle) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if inside(x, y) != (f.cell(x, y) > 0) {
				turned = turned.Union(cellAt(x, y))
			}
		}
	}
	return turned
}

// amend works out an area again from the cells within reach of it, and yields each cell whose depth has changed. With a
// reach of fieldSpread that gives what newField would.
func (f field) amend(area image.Rectangle, reach int, inside func(x, y int) bool, changed func(x, y int)) {
	area, window := area.Intersect(f.bounds()), area.Inset(-reach).Intersect(f.bounds())
	fresh := newField(cellsOf(window.Sub(window.Min)).Max, 0, func(x, y int) bool { return inside(window.Min.X+x, window.Min.Y+y) })
	for y := area.Min.Y; y < area.Max.Y; y++ {
		was := f.depth[f.index(area.Min.X+f.margin, y+f.margin):][:area.Dx()]
		for i, now := range fresh.depth[fresh.index(area.Min.X-window.Min.X, y-window.Min.Y):][:area.Dx()] {
			if was[i] != now {
				was[i] = now
				changed(area.Min.X+i, y)
			}
		}
	}
}

// measure sets each depth to the distance to the region's edge, in two sweeps.
func (f field) measure(in []bool) {
	for i := range f.depth {
		f.depth[i] = fieldReach
	}
	for y := range f.height {
		f.sweep(in, y, 1)
	}
	for y := f.height - 1; y >= 0; y-- {
		f.sweep(in, y, -1)
	}
	for i := range in {
		if !in[i] {
			f.depth[i] = -f.depth[i]
		}
	}
}

// sweep goes along a row one way, and shortens each distance by way of the four neighbours that have been passed.
func (f field) sweep(in []bool, y, way int) {
	row, passed, last := y*f.width, f.index(0, y-way), f.width-1
	for n := range f.width {
		x := n
		if way < 0 {
			x = last - n
		}
		behind, ahead := min(max(x-way, 0), last), min(max(x+way, 0), last)
		inside, depth := in[row+x], f.depth[row+x]
		through := func(neighbour int, step float32) {
			if in[neighbour] != inside {
				step -= 0.5
			} else {
				step += f.depth[neighbour]
			}
			if step < depth {
				depth = step
			}
		}
		through(row+behind, 1)
		through(passed+x, 1)
		through(passed+behind, math.Sqrt2)
		through(passed+ahead, math.Sqrt2)
		f.depth[row+x] = depth
	}
}

func (f field) blur(spare []float32) {
	row := func(of []float32, y int) []float32 { return of[f.index(0, y):][:f.width] }
	for y := range f.height {
		from, to := row(f.depth, y), row(spare, y)
		for x := range to {
			to[x] = (from[max(x-1, 0)] + 2*from[x] + from[min(x+1, f.width-1)]) / 4
		}
	}
	for y := range f.height {
		above, from, below, to := row(spare, y-1), row(spare, y), row(spare, y+1), row(f.depth, y)
		for x := range to {
			to[x] = (above[x] + 2*from[x] + below[x]) / 4
		}
	}
}

// index repeats the map's edge for ever.
func (f field) index(x, y int) int {
	return min(max(y, 0), f.height-1)*f.width + min(max(x, 0), f.width-1)
}

func (f field) cell(x, y int) float32 { return f.depth[f.index(x+f.margin, y+f.margin)] }

// at returns the depth of any place, straight between the nearest centres.
func (f field) at(x, y float64) float64 {
	if nearest := f.cell(int(x), int(y)); nearest <= -fieldReach { // most of a map is far from any one region
		return -fieldReach
	}
	left, top := math.Floor(x-0.5), math.Floor(y-0.5)
	col, row, u, v := int(left), int(top), float32(x-0.5-left), float32(y-0.5-top)
	upper := f.cell(col, row)*(1-u) + f.cell(col+1, row)*u
	lower := f.cell(col, row+1)*(1-u) + f.cell(col+1, row+1)*u
	return float64(upper*(1-v) + lower*v)
}

// cubicReach is how many cells away doubling reads.
const cubicReach = 2

// doubled returns the depths of an area at twice the resolution, on a cubic curve, in reading order.
func doubled(area image.Rectangle, depth func(x, y int) float32) []float32 {
	window := area.Inset(-cubicReach)
	depths := make([]float32, 0, window.Dx()*window.Dy())
	for y := window.Min.Y; y < window.Max.Y; y++ {
		for x := window.Min.X; x < window.Max.X; x++ {
			depths = append(depths, depth(x, y))
		}
	}
	return stretchedAndFlipped(stretchedAndFlipped(depths, window.Dx()), window.Dy())
}

// stretchedAndFlipped doubles each row, but for cubicReach cells at either end, and makes it a column.
func stretchedAndFlipped(depths []float32, width int) []float32 {
	rows := len(depths) / width
	out := make([]float32, 2*(width-2*cubicReach)*rows)
	for y := range rows {
		row := depths[y*width:][:width]
		for x := range width - 2*cubicReach {
			near := row[x:][:2*cubicReach+1]
			out[2*x*rows+y] = (111*near[2] + 29*near[1] - 9*near[3] - 3*near[0]) / 128
			out[(2*x+1)*rows+y] = (111*near[2] + 29*near[3] - 9*near[1] - 3*near[4]) / 128
		}
	}
	return out
}

package terrain

import (
	"math"

	"ironstep/sim/fixed"
)

// fieldReach is the greatest distance that a field tells, in cells.
const fieldReach = 4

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
	for range 3 {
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
	return f
}

// measure sets each depth to the distance to the region's edge, in two sweeps.
func (f field) measure(in []bool) {
	for i := range f.depth {
		f.depth[i] = fieldReach
	}
	for _, way := range [...]int{1, -1} {
		for n := range f.depth {
			i := n
			if way < 0 {
				i = len(f.depth) - 1 - n
			}
			x, y := i%f.width, i/f.width
			for _, step := range [...]struct {
				dx, dy int
				length float32
			}{{-1, 0, 1}, {0, -1, 1}, {-1, -1, math.Sqrt2}, {1, -1, math.Sqrt2}} {
				j := f.index(x+step.dx*way, y+step.dy*way)
				through := f.depth[j] + step.length
				if in[j] != in[i] {
					through = step.length - 0.5
				}
				if through < f.depth[i] {
					f.depth[i] = through
				}
			}
		}
	}
	for i := range in {
		if !in[i] {
			f.depth[i] = -f.depth[i]
		}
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

// doubled returns the field at twice the resolution, on a cubic curve, with its margin as part of it.
func (f field) doubled() field { return f.stretchedAndFlipped().stretchedAndFlipped() }

// stretchedAndFlipped doubles each row, and makes it a column.
func (f field) stretchedAndFlipped() field {
	out := field{width: f.height, height: 2 * f.width, depth: make([]float32, 2*len(f.depth))}
	f.margin = 0
	for y := range f.height {
		for x := range out.height {
			own, way := x/2, x%2*2-1
			out.depth[x*out.width+y] = (111*f.cell(own, y) + 29*f.cell(own+way, y) - 9*f.cell(own-way, y) - 3*f.cell(own+2*way, y)) / 128
		}
	}
	return out
}

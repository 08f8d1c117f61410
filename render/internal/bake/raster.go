package bake

import (
	"math"
	"slices"

	"ironstep/render/internal/model"
)

// empty is the depth of a sample that nothing covers. Nearer is greater.
const empty = -1e9

// grid is a depth buffer over rows top to top+h of a larger image, with the face that won each sample.
type grid struct {
	w, h, top int
	depth     []float32
	face      []int32 // nil where only depth is wanted
}

// resize returns s with n elements, all zero, reusing its memory if it can.
func resize[T any](s []T, n int) []T {
	s = slices.Grow(s[:0], n)[:n]
	clear(s)
	return s
}

func (g *grid) reset(w, h, top int, depth float32) {
	g.w, g.h, g.top = w, h, top
	g.depth = slices.Grow(g.depth[:0], w*h)[:w*h]
	g.depth[0] = depth
	for done := 1; done < len(g.depth); done *= 2 {
		copy(g.depth[done:], g.depth[:done])
	}
}

func ceil(x float32) int { return int(math.Ceil(float64(x))) }

func floor(x float32) int { return int(math.Floor(float64(x))) }

// draw rasterises the faces that are turned to the viewer, and returns the work done. In points, X and Y are in
// samples, with a sample's centre at whole numbers, and Z is depth.
func (g *grid) draw(points []model.Vec, faces []model.Face) (work int) {
	top, bottom := float32(g.top), float32(g.top+g.h-1)
	for i := range faces {
		corners := &faces[i].Corners
		a, b, c := points[corners[0]], points[corners[1]], points[corners[2]]
		if a.Y < top && b.Y < top && c.Y < top || a.Y > bottom && b.Y > bottom && c.Y > bottom {
			continue
		}
		if area := (b.X-a.X)*(c.Y-a.Y) - (b.Y-a.Y)*(c.X-a.X); area > 1e-6 {
			work += g.triangle(a, b, c, area, int32(i))
		}
	}
	return work + len(faces)*2
}

func (g *grid) triangle(a, b, c model.Vec, area float32, id int32) (work int) {
	dzdx := ((b.Z-a.Z)*(c.Y-a.Y) - (c.Z-a.Z)*(b.Y-a.Y)) / area
	dzdy := ((c.Z-a.Z)*(b.X-a.X) - (b.Z-a.Z)*(c.X-a.X)) / area
	if a.Y > b.Y {
		a, b = b, a
	}
	if b.Y > c.Y {
		b, c = c, b
	}
	if a.Y > b.Y {
		a, b = b, a
	}
	long, upper, lower := (c.X-a.X)/(c.Y-a.Y), (b.X-a.X)/(b.Y-a.Y), (c.X-b.X)/(c.Y-b.Y)
	for y, end := max(ceil(a.Y), g.top), min(ceil(c.Y), g.top+g.h); y < end; y++ {
		fy := float32(y)
		left, right := a.X+(fy-a.Y)*long, b.X+(fy-b.Y)*lower
		if fy < b.Y {
			right = a.X + (fy-a.Y)*upper
		}
		if left > right {
			left, right = right, left
		}
		x0, x1 := max(ceil(left), 0), min(ceil(right), g.w)
		work += 6
		if x0 >= x1 {
			continue
		}
		work += x1 - x0
		z, start := a.Z+(float32(x0)-a.X)*dzdx+(fy-a.Y)*dzdy, (y-g.top)*g.w+x0
		row := g.depth[start : start+x1-x0]
		if g.face == nil {
			for i, old := range row {
				if z > old {
					row[i] = z
				}
				z += dzdx
			}
			continue
		}
		faces := g.face[start:][:len(row)]
		for i, old := range row {
			if z > old {
				row[i], faces[i] = z, id
			}
			z += dzdx
		}
	}
	return work + 20
}

// at interpolates the grid, and repeats its edges.
func (g *grid) at(x, y float32) float32 {
	x, y = clamp(x, 0, float32(g.w)-1.001), clamp(y, 0, float32(g.h)-1.001)
	ix, iy := int(x), int(y)
	upper, lower, fx := g.depth[iy*g.w+ix:][:2], g.depth[(iy+1)*g.w+ix:][:2], x-float32(ix)
	return mix(mix(upper[0], upper[1], fx), mix(lower[0], lower[1], fx), y-float32(iy))
}

// under returns the share of the four samples round a point that are no nearer than a depth, weighed as at does.
func (g *grid) under(x, y, depth float32) (share float32) {
	x, y = clamp(x, 0, float32(g.w)-1.001), clamp(y, 0, float32(g.h)-1.001)
	ix, iy := int(x), int(y)
	fx, fy := x-float32(ix), y-float32(iy)
	for row, weight := range [...]float32{1 - fy, fy} {
		pair := g.depth[(iy+row)*g.w+ix:][:2]
		if pair[0] <= depth {
			share += weight * (1 - fx)
		}
		if pair[1] <= depth {
			share += weight * fx
		}
	}
	return share
}

// blur smooths the grid with a three-sample kernel each way. Samples outside count as zero.
func (g *grid) blur() {
	pass := func(lines, lineStep, n, step int) {
		depth := g.depth
		for line := range lines {
			i := line * lineStep
			before, here := float32(0), depth[i]
			for end := i + (n-1)*step; i < end; i += step {
				after := depth[i+step]
				depth[i], before, here = (before+2*here+after)*0.25, here, after
			}
			depth[i] = (before + 2*here) * 0.25
		}
	}
	pass(g.h, g.w, g.w, 1)
	pass(g.w, 1, g.h, g.w)
}

func mix(a, b, t float32) float32 { return a + (b-a)*t }

// clamp avoids the built-in min and max, which are slow for floats because they order NaNs and zeros.
func clamp(x, low, high float32) float32 {
	if !(x > low) {
		return low
	}
	if x > high {
		return high
	}
	return x
}

func larger(a, b float32) float32 {
	if a > b {
		return a
	}
	return b
}

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

// layout maps a mesh onto a grid: sample = (x·p, y·p) - origin.
type layout struct {
	x, y, depth      model.Vec
	originX, originY float32
	w, h             int
}

func (l *layout) place(p model.Vec) (x, y float32) {
	return l.x.Dot(p) - l.originX, l.y.Dot(p) - l.originY
}

// fit sizes the layout round the faces' points in whole blocks of samples, with a margin of blocks, so that
// the mesh's origin falls on a block's corner. It returns the points as samples.
func (l *layout) fit(samples, points []model.Vec, block, margin int) []model.Vec {
	samples = samples[:0]
	low, high := model.Vec{X: 1e9, Y: 1e9}, model.Vec{X: -1e9, Y: -1e9}
	for _, p := range points {
		s := model.Vec{X: l.x.Dot(p), Y: l.y.Dot(p), Z: l.depth.Dot(p)}
		samples = append(samples, s)
		low.X, low.Y = clamp(s.X, -1e9, low.X), clamp(s.Y, -1e9, low.Y)
		high.X, high.Y = clamp(s.X, high.X, 1e9), clamp(s.Y, high.Y, 1e9)
	}
	if len(points) == 0 {
		low, high = model.Vec{}, model.Vec{}
	}
	k := float32(block)
	left, top := floor(low.X/k)-margin, floor(low.Y/k)-margin
	l.w, l.h = (ceil(high.X/k)+margin-left)*block, (ceil(high.Y/k)+margin-top)*block
	l.originX, l.originY = float32(left*block)+0.5, float32(top*block)+0.5
	for i := range samples {
		samples[i].X -= l.originX
		samples[i].Y -= l.originY
	}
	return samples
}

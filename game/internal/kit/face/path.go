package face

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// point lies on the portrait's grid, on which x runs from -50 to 50, and y from 0 at the top to 100.
type point struct{ x, y float64 }

// path is a line through points. When it is filled, it is closed.
type path []point

const curveSteps = 10

// trace reads a path: segments between commas, each one point for a straight line, two for a curve with one
// control point, or three for a curve with two.
func trace(text string) (p path) {
	for segment := range strings.SplitSeq(text, ",") {
		var controls path
		for pair := range slices.Chunk(strings.Fields(segment), 2) {
			controls = append(controls, point{number(pair[0]), number(pair[1])})
		}
		if len(controls) == 1 {
			p = append(p, controls[0])
			continue
		}
		controls = slices.Insert(controls, 0, p[len(p)-1])
		for i := range curveSteps {
			p = append(p, bezier(controls, float64(i+1)/curveSteps))
		}
	}
	return p
}

func number(word string) float64 {
	v, err := strconv.ParseFloat(word, 64)
	if err != nil {
		panic("face: bad number in a path: " + word)
	}
	return v
}

func bezier(controls path, t float64) point {
	p := slices.Clone(controls)
	for n := len(p) - 1; n > 0; n-- {
		for i := range n {
			p[i] = point{p[i].x + (p[i+1].x-p[i].x)*t, p[i].y + (p[i+1].y-p[i].y)*t}
		}
	}
	return p[0]
}

// whole reads the right half of a shape, and adds its mirror image.
func whole(half string) path {
	right := trace(half)
	left := right.scale(-1, 1)
	slices.Reverse(left)
	return append(right, left...)
}

func oval(x, y, rx, ry float64) (p path) {
	const sides = 24
	for i := range sides + 1 {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / sides)
		p = append(p, point{x + rx*cos, y + ry*sin})
	}
	return p
}

func disc(x, y, radius float64) path { return oval(x, y, radius, radius) }

func (p path) move(dx, dy float64) path {
	moved := slices.Clone(p)
	for i := range moved {
		moved[i].x, moved[i].y = moved[i].x+dx, moved[i].y+dy
	}
	return moved
}

func (p path) scale(x, y float64) path {
	scaled := slices.Clone(p)
	for i := range scaled {
		scaled[i].x, scaled[i].y = scaled[i].x*x, scaled[i].y*y
	}
	return scaled
}

// brush returns the outline of a stroke along p, whose ends narrow to the part tip of its width.
func (p path) brush(width, tip float64) path {
	outline := make(path, 2*len(p))
	for i, at := range p {
		from, to := p[max(i-1, 0)], p[min(i+1, len(p)-1)]
		half := width / 2 * (tip + (1-tip)*math.Sin(math.Pi*float64(i)/float64(len(p)-1)))
		k := half / max(math.Hypot(to.x-from.x, to.y-from.y), 1e-9)
		dx, dy := (to.y-from.y)*k, (from.x-to.x)*k
		outline[i], outline[len(outline)-1-i] = point{at.x + dx, at.y + dy}, point{at.x - dx, at.y - dy}
	}
	return outline
}

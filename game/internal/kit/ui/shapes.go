package ui

import (
	"image"
	"math"
)

// Fill paints a rectangle.
func (c *canvas) Fill(r Rect, col Color) { c.Gradient(r, col, col) }

// Gradient paints a rectangle that shades from top to bottom.
func (c *canvas) Gradient(r Rect, top, bottom Color) { c.shade(r, [4]Color{top, top, bottom, bottom}) }

// GradientX paints a rectangle that shades from left to right.
func (c *canvas) GradientX(r Rect, left, right Color) { c.shade(r, [4]Color{left, right, left, right}) }

func (c *canvas) shade(r Rect, colors [4]Color) {
	if !r.Empty() && (colors[0]|colors[3])&0xff != 0 {
		c.quad(nil, c.pixels(r), image.Rectangle{Min: solid(), Max: solid()}, colors)
	}
}

// Plate paints the game's basic shape: a rectangle whose top left and bottom
// right corners are cut off by corner, shading from top to bottom.
func (c *canvas) Plate(r Rect, corner float64, top, bottom Color) {
	c.convex(c.chamfer(r, corner, 0), 0.5, top, bottom)
}

// Outline draws the edge of a plate, inside r. Corner 0 gives a rectangle.
func (c *canvas) Outline(r Rect, corner, width float64, col Color) {
	w := max(1, math.Round(width*c.Scale))
	c.stroke(c.chamfer(r, corner, w/2), true, w, col)
}

// Glow paints a plate with an edge blurred by blur each way: a shadow or a halo.
func (c *canvas) Glow(r Rect, blur float64, col Color) {
	blur = min(blur, r.W/2, r.H/2)
	c.convex(c.chamfer(r, 0, 0), blur*c.Scale, col, col)
}

// Line draws a segment.
func (c *canvas) Line(a, b Point, width float64, col Color) {
	c.Polyline([]Point{a, b}, false, width, col)
}

// Polyline joins the points, and the last to the first if closed.
func (c *canvas) Polyline(points []Point, closed bool, width float64, col Color) {
	c.stroke(c.scaled(points), closed, width*c.Scale, col)
}

// Polygon fills a convex polygon.
func (c *canvas) Polygon(points []Point, col Color) { c.convex(c.scaled(points), 0.5, col, col) }

// Disc fills a circle.
func (c *canvas) Disc(center Point, radius float64, col Color) {
	points := c.arc(center, radius, 0, 1)
	c.Polygon(points[1:], col)
}

// Circle draws a ring.
func (c *canvas) Circle(center Point, radius, width float64, col Color) {
	points := c.arc(center, radius, 0, 1)
	c.Polyline(points[1:], true, width, col)
}

// Arc draws part of a ring. from and to are in turns, clockwise from the top.
func (c *canvas) Arc(center Point, radius, from, to, width float64, col Color) {
	c.Polyline(c.arc(center, radius, from, to), false, width, col)
}

func (c *canvas) arc(center Point, radius, from, to float64) []Point {
	steps := max(2, int(math.Abs(to-from)*clamp(6*math.Sqrt(max(0, radius)*c.Scale), 10, 96)))
	c.path = appendArc(c.path[:0], center, radius, from, to, steps)
	return c.path
}

func appendArc(points []Point, center Point, radius, from, to float64, steps int) []Point {
	for i := range steps + 1 {
		sin, cos := math.Sincos(2 * math.Pi * (from + (to-from)*float64(i)/float64(steps)))
		points = append(points, Point{X: center.X + radius*sin, Y: center.Y - radius*cos})
	}
	return points
}

func (c *canvas) scaled(points []Point) []Point {
	c.outline = c.outline[:0]
	for _, p := range points {
		c.outline = append(c.outline, p.Mul(c.Scale))
	}
	return c.outline
}

// chamfer returns a plate's corners in device pixels, moved inwards by inset.
func (c *canvas) chamfer(r Rect, corner, inset float64) []Point {
	if r.Empty() {
		return nil
	}
	p := c.pixels(r)
	x0, y0, x1, y1 := float64(p.Min.X)+inset, float64(p.Min.Y)+inset, float64(p.Max.X)-inset, float64(p.Max.Y)-inset
	k := math.Round(min(corner, r.W/2, r.H/2)*c.Scale) - inset*0.6
	if k <= 0 {
		c.outline = append(c.outline[:0], Point{X: x0, Y: y0}, Point{X: x1, Y: y0}, Point{X: x1, Y: y1}, Point{X: x0, Y: y1})
	} else {
		c.outline = append(c.outline[:0], Point{X: x0 + k, Y: y0}, Point{X: x1, Y: y0}, Point{X: x1, Y: y1 - k},
			Point{X: x1 - k, Y: y1}, Point{X: x0, Y: y1}, Point{X: x0, Y: y0 + k})
	}
	return c.outline
}

// miter returns the offset that moves both edges at points[i] out by one pixel,
// for a clockwise outline.
func miter(points []Point, i int, closed bool) Point {
	n := len(points)
	normal := func(a, b Point) Point {
		d := b.Sub(a)
		return Point{X: d.Y, Y: -d.X}.Mul(1 / max(d.Len(), 1e-9))
	}
	before, after := normal(points[(i+n-1)%n], points[i]), normal(points[i], points[(i+1)%n])
	switch {
	case !closed && i == 0:
		return after
	case !closed && i == n-1:
		return before
	}
	m := before.Add(after)
	return m.Mul(2 / max(m.X*m.X+m.Y*m.Y, 0.5))
}

// convex fills a polygon given in device pixels. Its edge fades out over
// feather pixels each way, which is what smooths it.
func (c *canvas) convex(points []Point, feather float64, top, bottom Color) {
	if len(points) < 3 {
		return
	}
	area, y0, y1 := 0.0, points[0].Y, points[0].Y
	for i, p := range points {
		q := points[(i+1)%len(points)]
		area, y0, y1 = area+p.X*q.Y-q.X*p.Y, min(y0, p.Y), max(y1, p.Y)
	}
	feather = math.Copysign(feather, area)
	b := c.batchFor(nil)
	base, n := uint32(len(b.vertices)), uint32(len(points))
	for i, p := range points {
		col := top
		if top != bottom {
			col = top.Mix(bottom, (p.Y-y0)/max(y1-y0, 1))
		}
		m := miter(points, i, true).Mul(feather)
		b.vertices = append(b.vertices, c.vertex(p.X-m.X, p.Y-m.Y, solid(), col), c.vertex(p.X+m.X, p.Y+m.Y, solid(), col&^0xff))
		here, next := base+2*uint32(i), base+2*((uint32(i)+1)%n)
		b.indices = append(b.indices, here, here+1, next, here+1, next+1, next)
		if i > 0 && i < len(points)-1 {
			b.indices = append(b.indices, base, here, next)
		}
	}
}

// stroke draws a smooth line of the given width through points in device pixels.
func (c *canvas) stroke(points []Point, closed bool, width float64, col Color) {
	if len(points) < 2 {
		return
	}
	col, half := col.Alpha(width), max(width, 1)/2
	b := c.batchFor(nil)
	base, n := uint32(len(b.vertices)), uint32(len(points))
	for i, p := range points {
		m := miter(points, i, closed)
		across := func(d float64, col Color) {
			b.vertices = append(b.vertices, c.vertex(p.X+m.X*d, p.Y+m.Y*d, solid(), col))
		}
		across(half+0.5, col&^0xff)
		across(half-0.5, col)
		across(0.5-half, col)
		across(-0.5-half, col&^0xff)
		if !closed && i == len(points)-1 {
			break
		}
		here, next := base+4*uint32(i), base+4*((uint32(i)+1)%n)
		for k := range uint32(3) {
			b.indices = append(b.indices, here+k, here+k+1, next+k, here+k+1, next+k+1, next+k)
		}
	}
}

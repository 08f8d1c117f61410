package fx

import (
	_ "embed"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/render/camera"
	"ironstep/render/internal/paint"
)

//go:embed shapes.kage
var shapesKage string

// The shapes of shapes.kage, in its order.
const (
	glow = iota
	streak
	smoke
	fire
	blot
	ring
	wave
	star
	box
	dome
)

// Ink is a premultiplied colour. Where its alpha is less than its colour, it adds light.
type Ink [4]float32

// Coat returns ink that covers what lies under it.
func Coat(c paint.Color, opacity float64) Ink {
	a := float32(opacity)
	return Ink{c[0] * a, c[1] * a, c[2] * a, a}
}

// shine returns ink that mostly adds light. It covers a little too, so that it keeps its hue on snow.
func shine(c paint.Color, strength float64) Ink {
	a := float32(strength)
	return Ink{c[0] * a, c[1] * a, c[2] * a, a * 0.45}
}

// translucent returns ink between Coat's and shine's, for broad shapes.
func translucent(c paint.Color, strength float64) Ink {
	ink := Coat(c, strength)
	ink[3] *= 0.8
	return ink
}

// brush is what the four corners of a shape share.
type brush struct {
	shape int
	ink   Ink
	k     float64    // the shape's parameter
	extra [2]float32 // its seed, or its size in pixels
}

// Layer is shapes that are drawn in one call, in the order they were added.
type Layer struct {
	stage *paint.Stage
	batch paint.Batch
	haze  *haze   // nil for a layer that hides no figure
	floor float64 // the height from which its shapes count theirs
}

func (l *Layer) project(at paint.Spot) camera.Point { return l.stage.Project(at.Up(l.floor)) }

// add adds the shape whose middle is at, and whose edges lie at ±right and ±down.
func (l *Layer) add(b brush, at, right, down camera.Point) *[4]ebiten.Vertex {
	quad := l.batch.Quad()
	for i := range quad {
		u, v := float64(i&1*2-1), float64(i&2-1)
		c := &quad[i]
		c.DstX, c.DstY = float32(at.X+u*right.X+v*down.X), float32(at.Y+u*right.Y+v*down.Y)
		c.SrcX, c.SrcY = b.extra[0], b.extra[1]
		c.ColorR, c.ColorG, c.ColorB, c.ColorA = b.ink[0], b.ink[1], b.ink[2], b.ink[3]
		c.Custom0, c.Custom1, c.Custom2, c.Custom3 = float32(u), float32(v), float32(b.shape), float32(b.k)
	}
	return quad
}

// upright adds a round shape that faces the viewer.
func (l *Layer) upright(b brush, at paint.Spot, radius float64) {
	middle, radius := l.project(at), radius*l.stage.Zoom
	l.add(b, middle, camera.Point{X: radius}, camera.Point{Y: radius})
	if l.haze != nil && (b.shape == smoke || b.shape == fire || b.shape == glow) {
		l.haze.add(middle, radius, b.ink[3])
	}
}

// level adds a round shape that lies flat.
func (l *Layer) level(b brush, at paint.Spot, radius float64) {
	l.plate(b, at, paint.Spot{X: radius}, paint.Spot{Y: radius})
}

// plate adds a shape whose edges lie at ±along and ±across in the world.
func (l *Layer) plate(b brush, at, along, across paint.Spot) {
	middle, right, down := l.project(at), l.project(at.Add(along)), l.project(at.Add(across))
	l.add(b, middle, camera.Point{X: right.X - middle.X, Y: right.Y - middle.Y}, camera.Point{X: down.X - middle.X, Y: down.Y - middle.Y})
}

// between adds a shape stretched from one point to another, so many pixels to either side.
func (l *Layer) between(b brush, from, to paint.Spot, side float64) *[4]ebiten.Vertex {
	p, q := l.project(from), l.project(to)
	dx, dy := (q.X-p.X)/2, (q.Y-p.Y)/2
	k := side / math.Sqrt(dx*dx+dy*dy+1e-9)
	return l.add(b, camera.Point{X: p.X + dx, Y: p.Y + dy}, camera.Point{X: dx, Y: dy}, camera.Point{X: -dy * k, Y: dx * k})
}

// ray adds a line of light, width cells to either side, and never thinner than shows.
func (l *Layer) ray(from, to paint.Spot, width float64, ink Ink, core float64) *[4]ebiten.Vertex {
	return l.between(brush{shape: streak, ink: ink, k: core}, from, to, max(width*l.stage.Zoom, 1.5))
}

// comet adds a ray that fades away from its head.
func (l *Layer) comet(tail, head paint.Spot, width float64, ink Ink, core float64) {
	quad := l.ray(tail, head, width, ink, core)
	for _, v := range [...]*ebiten.Vertex{&quad[0], &quad[2]} {
		v.ColorR, v.ColorG, v.ColorB, v.ColorA = 0, 0, 0, 0
	}
}

func (l *Layer) glow(at paint.Spot, radius float64, ink Ink) {
	l.upright(brush{shape: glow, ink: ink}, at, radius)
}

func (l *Layer) star(at paint.Spot, radius float64, ink Ink) {
	l.upright(brush{shape: star, ink: ink}, at, radius)
}

// puff adds smoke, which thins and fades as age goes from 0 to 1.
func (l *Layer) puff(at paint.Spot, radius float64, c paint.Color, opacity, age float64, seed paint.Dice) {
	ink := Coat(c, opacity*paint.Clamp(age*12)*paint.Clamp(1.6*(1-age)))
	l.upright(brush{shape: smoke, ink: ink, k: age, extra: grain(seed, age*5)}, at, radius)
}

// flame adds fire, which is white at a heat of 1 and turns to smoke below 0.3.
func (l *Layer) flame(at paint.Spot, radius, heat, opacity float64, seed paint.Dice) {
	l.upright(brush{shape: fire, ink: Ink{3: float32(opacity)}, k: heat, extra: grain(seed, -heat*7)}, at, radius)
}

// grain returns a place in the noise.
func grain(seed paint.Dice, drift float64) [2]float32 {
	return [2]float32{float32(seed >> 8 & 255), float32(seed>>16&255) + float32(drift)}
}

// Ring adds a small level circle, so many pixels thick, filled to a share of its ink.
func (l *Layer) Ring(at paint.Spot, radius, pixels, fill float64, ink Ink) {
	size := radius * l.stage.Zoom
	l.level(brush{shape: ring, ink: ink, k: pixels / size, extra: [2]float32{float32(size), float32(fill)}}, at, radius)
}

// Line adds a line so many pixels wide.
func (l *Layer) Line(from, to paint.Spot, pixels float64, ink Ink) {
	side := pixels/2 + 0.5
	l.between(brush{shape: box, ink: ink, k: 1, extra: [2]float32{1e4, float32(side)}}, from, to, side)
}

// Tile adds a level square with a border, filled to a share of its ink.
func (l *Layer) Tile(at paint.Spot, halfSide, fill float64, ink Ink) {
	size := float32(halfSide * l.stage.Zoom)
	l.level(brush{shape: box, ink: ink, k: fill, extra: [2]float32{size, size}}, at, halfSide)
}

// Canvas collects the shapes of a frame.
type Canvas struct {
	Ground Layer // under figures; it is draped over the ground, whatever its height
	Air    Layer // over figures
	light  Layer // brightens the ground and figures
	haze   haze
}

// Begin empties the canvas for a frame.
func (c *Canvas) Begin(s *paint.Stage) {
	for _, l := range [...]*Layer{&c.Ground, &c.Air, &c.light} {
		l.stage, l.floor = s, 0
		l.batch.Reset()
	}
	c.Air.haze = &c.haze
	c.haze.begin(s)
}

// Haze returns how much fire, smoke and glare covers a unit at a point of the screen, from 0 to 1.
func (c *Canvas) Haze(at camera.Point) float64 { return c.haze.at(at) }

// Stand makes the shapes that follow count their heights from ground that lies so high.
func (c *Canvas) Stand(floor float64) { c.Air.floor, c.light.floor = floor, floor }

// Shapes returns how many shapes the frame has.
func (c *Canvas) Shapes() int {
	return (len(c.Ground.batch.Vertices) + len(c.Air.batch.Vertices) + len(c.light.batch.Vertices)) / 4
}

// Painter draws canvases.
type Painter struct {
	noise       *ebiten.Image
	over, shine *paint.Pass
}

// NewPainter returns a painter; noise comes from paint.NoiseImage.
func NewPainter(noise *ebiten.Image) *Painter {
	// Light fills a share of what is left up to white, so that lamps in a crowd never burn a pale thing out.
	brighten := ebiten.BlendLighter
	brighten.BlendFactorSourceRGB = ebiten.BlendFactorOneMinusDestinationColor
	return &Painter{noise: noise, over: paint.NewPass(ebiten.BlendSourceOver, shapesKage), shine: paint.NewPass(brighten, shapesKage)}
}

// DrawUnder draws what lies under figures.
func (p *Painter) DrawUnder(dst *ebiten.Image, c *Canvas) { p.draw(p.over, dst, &c.Ground) }

// DrawOver draws what lights figures, and what lies over them.
func (p *Painter) DrawOver(dst *ebiten.Image, c *Canvas) {
	p.draw(p.shine, dst, &c.light)
	p.draw(p.over, dst, &c.Air)
}

func (p *Painter) draw(pass *paint.Pass, dst *ebiten.Image, l *Layer) {
	pass.Draw(l.stage, dst, &l.batch, p.noise, nil, nil, p.noise)
}

// Dispose frees the shaders.
func (p *Painter) Dispose() {
	p.over.Dispose()
	p.shine.Dispose()
}

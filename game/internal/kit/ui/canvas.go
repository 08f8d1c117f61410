package ui

import (
	"image"
	"math"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
)

// maxLayers allows a screen, two dialogs, an open list, and tooltips above all.
const maxLayers = 5

// batch is a run of triangles that one draw call paints.
type batch struct {
	source   *ebiten.Image // nil for the atlas
	clip     image.Rectangle
	vertices []ebiten.Vertex
	indices  []uint32
}

// canvas records a pass's drawing. Shapes, glyphs and icons share one texture,
// so only a picture, a clip or a layer starts a new batch.
type canvas struct {
	// Scale is the device pixels in a UI unit.
	Scale float64

	atlas   *atlas
	layers  [maxLayers][]batch
	layer   int
	clip    Rect
	opacity float64
	outline []Point // scratch for shapes
	path    []Point
	drawn   []ebiten.Vertex // by the last Draw
}

func (c *canvas) reset(screen Rect, scale float64) {
	for i := range c.layers {
		c.layers[i] = c.layers[i][:0]
	}
	c.Scale, c.layer, c.clip, c.opacity = scale, 0, screen, 1
	c.atlas.recycle()
}

// pixels converts r to whole device pixels, which keeps its edges crisp.
func (c *canvas) pixels(r Rect) image.Rectangle {
	at := func(v float64) int { return int(math.Floor(v*c.Scale + 0.5)) }
	return image.Rectangle{Min: image.Pt(at(r.X), at(r.Y)), Max: image.Pt(at(r.Right()), at(r.Bottom()))}
}

// batchFor returns the batch to append to, reusing an earlier pass's memory.
func (c *canvas) batchFor(source *ebiten.Image) *batch {
	list, clip := c.layers[c.layer], c.pixels(c.clip)
	n := len(list)
	if n > 0 && list[n-1].source == source && list[n-1].clip == clip {
		return &list[n-1]
	}
	if n < cap(list) {
		list = list[:n+1]
	} else {
		list = append(list, batch{})
	}
	c.layers[c.layer] = list
	list[n] = batch{source, clip, list[n].vertices[:0], list[n].indices[:0]}
	return &list[n]
}

func (c *canvas) vertex(x, y float64, src image.Point, col Color) ebiten.Vertex {
	return ebiten.Vertex{
		DstX: float32(x), DstY: float32(y), SrcX: float32(src.X), SrcY: float32(src.Y),
		ColorR: float32(col>>24) / 255, ColorG: float32(col>>16&0xff) / 255, ColorB: float32(col>>8&0xff) / 255,
		ColorA: float32(col&0xff) / 255 * float32(c.opacity),
	}
}

// quad maps src onto dst, in device pixels. The colours are those of the top
// left, top right, bottom left and bottom right corners.
func (c *canvas) quad(source *ebiten.Image, dst, src image.Rectangle, colors [4]Color) {
	b := c.batchFor(source)
	if !dst.Overlaps(b.clip) {
		return
	}
	n := uint32(len(b.vertices))
	x0, y0, x1, y1 := float64(dst.Min.X), float64(dst.Min.Y), float64(dst.Max.X), float64(dst.Max.Y)
	b.vertices = append(b.vertices,
		c.vertex(x0, y0, src.Min, colors[0]), c.vertex(x1, y0, image.Pt(src.Max.X, src.Min.Y), colors[1]),
		c.vertex(x0, y1, image.Pt(src.Min.X, src.Max.Y), colors[2]), c.vertex(x1, y1, src.Max, colors[3]))
	b.indices = append(b.indices, n, n+1, n+2, n+1, n+3, n+2)
}

// stamp draws one of the atlas's masks with its origin at a device pixel.
func (c *canvas) stamp(m mask, at image.Point, col Color) {
	if !m.src.Empty() {
		c.quad(nil, m.src.Sub(m.src.Min).Add(at.Add(m.offset)), m.src, [4]Color{col, col, col, col})
	}
}

// Image stretches a picture over r. White as the tint leaves it as it is.
// Pictures from one sheet, drawn one after another, share a draw call.
func (c *canvas) Image(img *ebiten.Image, r Rect, tint Color) {
	c.quad(img, c.pixels(r), img.Bounds(), [4]Color{tint, tint, tint, tint})
}

// Clip confines what body draws, and its widgets, to r.
func (c *canvas) Clip(r Rect, body func()) {
	outer := c.clip
	c.clip = outer.Intersect(r)
	body()
	c.clip = outer
}

// Fade multiplies the opacity of what body draws.
func (c *canvas) Fade(opacity float64, body func()) {
	outer := c.opacity
	c.opacity *= clamp(opacity, 0, 1)
	body()
	c.opacity = outer
}

// Redraw makes Unchanged false until the next Draw.
func (c *canvas) Redraw() { c.drawn = c.drawn[:0] }

// Unchanged reports whether the last pass recorded just what Draw last painted.
func (c *canvas) Unchanged() bool {
	rest := c.drawn
	for _, list := range c.layers {
		for _, b := range list {
			if n := len(b.vertices); n > len(rest) || !slices.Equal(b.vertices, rest[:n]) {
				return false
			}
			rest = rest[len(b.vertices):]
		}
	}
	return len(rest) == 0 && len(c.atlas.pending) == 0
}

// Draw paints what the last pass recorded.
func (c *canvas) Draw(dst *ebiten.Image) {
	texture := c.atlas.upload()
	c.drawn = c.drawn[:0]
	for _, list := range c.layers {
		for _, b := range list {
			if len(b.indices) == 0 {
				continue
			}
			c.drawn = append(c.drawn, b.vertices...)
			source, options := b.source, ebiten.DrawTrianglesOptions{Filter: ebiten.FilterLinear}
			if source == nil {
				source, options.Filter = texture, ebiten.FilterNearest
			}
			dst.SubImage(b.clip).(*ebiten.Image).DrawTriangles32(b.vertices, b.indices, source, &options)
		}
	}
}

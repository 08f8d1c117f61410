package face

import (
	"image"
	"image/color"
	"math"

	"golang.org/x/image/vector"
)

// paint is 0xRRGGBB.
type paint uint32

const (
	ink   paint = 0x17141c
	white paint = 0xffffff
	dusk  paint = 0x2a1430 // what shade adds to a colour
	steel paint = 0x8794a3
	brass paint = 0xe9b33d
)

func (c paint) mix(d paint, t float64) (mixed paint) {
	for _, shift := range []int{16, 8, 0} {
		mixed |= paint(float64(c>>shift&0xff)*(1-t)+float64(d>>shift&0xff)*t+0.5) << shift
	}
	return mixed
}

// On the grid: the width of an outline, and how far the shade and the rim light reach into a solid.
const (
	outlineWidth = 0.85
	shadeReach   = 4.5
	rimReach     = 1.1
)

// The part of the grid that the picture shows.
const (
	viewSide = 92.0
	viewTop  = 1.0
)

// canvas paints shapes of the grid into a square picture. The light comes from the upper right.
type canvas struct {
	picture *image.RGBA
	unit    float64      // pixels in a step of the grid
	clip    *image.Alpha // nil for none
	raster  vector.Rasterizer
}

// cover returns how much of each pixel the shapes cover together.
func (c *canvas) cover(shapes ...path) *image.Alpha {
	pixel := func(p point) (x, y float64) { return (p.x + viewSide/2) * c.unit, (p.y - viewTop) * c.unit }
	var box image.Rectangle
	for _, shape := range shapes {
		for _, p := range shape {
			x, y := pixel(p)
			box = box.Union(image.Rect(int(x)-1, int(y)-1, int(x)+2, int(y)+2))
		}
	}
	c.raster.Reset(box.Dx(), box.Dy())
	for _, shape := range shapes {
		for i, p := range shape {
			x, y := pixel(p)
			to := c.raster.LineTo
			if i == 0 {
				to = c.raster.MoveTo
			}
			to(float32(x)-float32(box.Min.X), float32(y)-float32(box.Min.Y))
		}
		c.raster.ClosePath()
	}
	mask := image.NewAlpha(box)
	c.raster.Draw(mask, box, image.Opaque, image.Point{})
	return mask
}

func covered(mask *image.Alpha, x, y int) float64 { return float64(mask.AlphaAt(x, y).A) / 0xff }

// blend paints through a mask, and the clip.
func (c *canvas) blend(mask *image.Alpha, shader func(x, y int) (col paint, opacity float64)) {
	box := mask.Rect.Intersect(c.picture.Rect)
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			share := covered(mask, x, y)
			if c.clip != nil {
				share *= covered(c.clip, x, y)
			}
			if share == 0 {
				continue
			}
			col, opacity := shader(x, y)
			under := c.picture.RGBAAt(x, y)
			col = (paint(under.R)<<16 | paint(under.G)<<8 | paint(under.B)).mix(col, share*opacity)
			c.picture.SetRGBA(x, y, color.RGBA{R: uint8(col >> 16), G: uint8(col >> 8), B: uint8(col), A: 0xff})
		}
	}
}

// wash fills a shape with a colour that lets some of what is below show.
func (c *canvas) wash(shape path, col paint, opacity float64) {
	c.blend(c.cover(shape), func(int, int) (paint, float64) { return col, opacity })
}

func (c *canvas) fill(shape path, col paint) { c.wash(shape, col, 1) }

// line draws a stroke that narrows toward its ends.
func (c *canvas) line(along path, width float64, col paint) { c.fill(along.brush(width, 0.35), col) }

// wire draws a stroke of even width.
func (c *canvas) wire(along path, width float64, col paint) { c.fill(along.brush(width, 1), col) }

// solid draws shapes as one body: with an outline, in shade on one side, and with a rim of light on the other.
func (c *canvas) solid(col paint, shapes ...path) {
	for _, shape := range shapes {
		c.wire(append(shape[:len(shape):len(shape)], shape[0]), 2*outlineWidth, ink)
	}
	mask := c.cover(shapes...)
	shade := min(shadeReach*c.unit, float64(mask.Rect.Dx())/7)
	shadeX, shadeY, rim := int(math.Round(shade)), int(math.Round(shade/3)), int(math.Ceil(rimReach*c.unit))
	dark, light := col.mix(dusk, 0.24), col.mix(white, 0.3)
	c.blend(mask, func(x, y int) (paint, float64) {
		lit := light.mix(col, covered(mask, x+rim, y-rim/2))
		return dark.mix(lit, covered(mask, x-shadeX, y+shadeY)), 1
	})
}

// inside confines what body draws to a shape.
func (c *canvas) inside(shape path, body func()) {
	outer := c.clip
	c.clip = c.cover(shape)
	body()
	c.clip = outer
}

// bothSides runs body for the right of the picture and for the left, by which it is to multiply x.
func bothSides(body func(side float64)) {
	body(1)
	body(-1)
}

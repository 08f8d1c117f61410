package theatre

import (
	"image"
	"image/color"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/game/internal/kit/ui"
)

// The picture of the valley, in pixels. It is stretched to fit.
const terrainWidth, terrainHeight = 760, 620

// Places on the picture run from 0 to 1 each way, from its north-west corner.

// river returns the Senn's course, from the lake behind the dam to the sea.
func river() []ui.Point {
	return []ui.Point{{X: .57, Y: .2}, {X: .59, Y: .29}, {X: .68, Y: .37}, {X: .64, Y: .47}, {X: .56, Y: .55}, {X: .58, Y: .64}, {X: .66, Y: .74}}
}

// mound is a round part of the land that is brought to a height of its own: an island, or a lake.
type mound struct {
	at             ui.Point
	radius, height float64
}

func mounds() []mound {
	return []mound{
		{ui.Point{X: .56, Y: .87}, .1, .12},    // the outer island
		{ui.Point{X: .86, Y: .86}, .115, .22},  // Gull Rock
		{ui.Point{X: .94, Y: .66}, .04, .07},   // an islet in the Sound
		{ui.Point{X: .58, Y: .115}, .17, -.22}, // the lake
	}
}

func smooth(from, to, x float64) float64 {
	t := min(max((x-from)/(to-from), 0), 1)
	return t * t * (3 - 2*t)
}

// noiseOrigin keeps the arguments of noise positive.
const noiseOrigin = 512

// noise is smooth, between -1 and 1, and changes over about one step of x or y.
func noise(x, y float64) float64 {
	corner := func(x, y uint32) float64 {
		h := x*0x9e3779b1 ^ y*0x85ebca77
		h = (h ^ h>>15) * 0x2c1b3c6d
		return float64((h^h>>13)&0xffff)/0x8000 - 1
	}
	i, j := uint32(x), uint32(y)
	s, t := x-float64(i), y-float64(j)
	s, t = s*s*(3-2*s), t*t*(3-2*t)
	return (corner(i, j)*(1-s)+corner(i+1, j)*s)*(1-t) + (corner(i, j+1)*(1-s)+corner(i+1, j+1)*s)*t
}

// height is above the sea where it is positive, and about 1 on the peaks.
func height(p ui.Point, mounds []mound) float64 {
	const octaves, cos, sin = 5, 0.8, 0.6 // each octave is turned, which hides the noise's grid
	bent := p.Add(ui.Point{X: noise(p.X*11, p.Y*11), Y: noise(p.Y*9+20, p.X*13)}.Mul(0.028))
	inland := 1.03 - 0.55*p.X - p.Y + 0.32*smooth(0.3, 0, p.Y)*p.X
	h := max(inland*0.85, -0.2)
	for _, m := range mounds {
		if d := bent.Sub(m.at); math.Abs(d.X) < m.radius && math.Abs(d.Y) < m.radius {
			h += (m.height - h) * smooth(m.radius, m.radius/3, math.Sqrt(d.X*d.X+d.Y*d.Y))
		}
	}
	rough, at := 0.06+0.2*smooth(0.1, 0.7, h), bent.Mul(6)
	for range octaves {
		at = ui.Point{X: cos*at.X + sin*at.Y, Y: cos*at.Y - sin*at.X}
		h += rough * (0.5 - 1.3*math.Abs(noise(at.X+noiseOrigin, at.Y+noiseOrigin)))
		rough, at = rough*0.42, at.Mul(2.1)
	}
	return h
}

// ground returns the colour of the land or the water at a place of height h.
func ground(p ui.Point, h float64) ui.Color {
	const (
		deep, shallow, beach ui.Color = 0x12324cff, 0x2f7c96ff, 0xc9bb8aff
		meadow, wood, desert ui.Color = 0x6c8f4aff, 0x33593aff, 0xc7a66aff
		rock, snow           ui.Color = 0x767a76ff, 0xdfe8f0ff
	)
	if h < 0 {
		return shallow.Mix(deep, smooth(0, -0.17, h))
	}
	patch := noise(p.X*13, p.Y*13) + 0.5*noise(p.X*47, p.Y*47) + 0.35*noise(p.X*150, p.Y*150)
	dry := max(smooth(.3, .17, p.Sub(ui.Point{X: .08, Y: .76}).Len()+patch*0.03), smooth(.76, .8, p.X)*smooth(.7, .75, p.Y))
	land := meadow.Mix(wood, smooth(0.1, 0.3, patch)).Mix(desert, dry)
	land = land.Mix(rock, smooth(0.38, 0.5, h)).Mix(snow, smooth(0.5, 0.58, h+patch*0.03))
	return beach.Mix(land, smooth(0.004, 0.022, h))
}

// Terrain is the picture of the valley, which both pages share. It is painted from the top over several frames,
// so that none of them is long. The zero value is ready.
type Terrain struct {
	picture *ebiten.Image
	rows    int       // that are painted
	above   []float64 // the heights in the last of them
}

func (t *Terrain) done() bool { return t.rows == terrainHeight }

// paintMore adds a band of the land in relief, lit from the north-west, with contour lines.
func (t *Terrain) paintMore() {
	const bandRows, contours, relief = 62, 14, 30
	if t.picture == nil {
		t.picture, t.above = ebiten.NewImage(terrainWidth, terrainHeight), make([]float64, terrainWidth)
	}
	band, mounds := image.NewRGBA(image.Rect(0, t.rows, terrainWidth, min(t.rows+bandRows, terrainHeight))), mounds()
	for ; t.rows < band.Rect.Max.Y; t.rows++ {
		west := 0.0
		for x := range terrainWidth {
			p := ui.Point{X: float64(x) / terrainWidth, Y: float64(t.rows) / terrainHeight}
			h := height(p, mounds)
			c := ground(p, h)
			if north := t.above[x]; x > 0 && t.rows > 0 {
				if slope := (2*h - west - north) * relief; h > 0 {
					c = c.Mix(ui.White, min(max(slope, 0), 0.25)).Mix(0x101c30ff, min(max(-slope, 0), 0.5))
				}
				if level := math.Floor(h * contours); level != math.Floor(west*contours) || level != math.Floor(north*contours) {
					c = c.Mix(ui.Night, 0.1)
				}
			}
			west, t.above[x] = h, h
			band.SetRGBA(x, t.rows, color.RGBA{R: uint8(c >> 24), G: uint8(c >> 16), B: uint8(c >> 8), A: 0xff})
		}
	}
	t.picture.SubImage(band.Rect).(*ebiten.Image).WritePixels(band.Pix)
}

package terrain

import (
	_ "embed"
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/render/internal/paint"
	"ironstep/render/internal/relief"
	"ironstep/render/internal/softfog"
)

//go:embed ground.kage
var groundKage string

// groundCache keeps the unlit ground, pixel for pixel as the screen shows it.
// The ground's shader is dear: a still camera never runs it, and a panning one
// only on the strips that scroll in.
type groundCache struct {
	pass             *paint.Pass
	noise            *ebiten.Image
	regions, heights *ebiten.Image
	front, back      *ebiten.Image
	batch            paint.Batch

	pose   groundPose
	scroll image.Point
	grain  int // the screen's pixels to one of front's: 1, or 2 in a draft
}

// groundPose is all that the cache cannot follow by scrolling.
type groundPose struct {
	land             *Land
	viewport, canvas image.Point
	zoom, pitch, yaw float64
}

func newGroundCache(noise *ebiten.Image) groundCache {
	return groundCache{pass: paint.NewPass(ebiten.BlendCopy, softfog.Kage, groundKage), noise: noise}
}

// update makes front show so many pixels of the stage, from the viewport's corner.
func (c *groundCache) update(s *paint.Stage, l *Land, canvas image.Point, hasty bool) {
	pose := groundPose{l, s.Viewport.Size(), canvas, s.Zoom, s.Pitch, s.Yaw}
	whole, shift := image.Rectangle{Max: canvas}, c.scroll.Sub(s.Scroll)
	kept := whole.Add(shift).Intersect(whole)
	if pose != c.pose || c.grain > 1 {
		kept = image.Rectangle{}
	}
	if kept == whole {
		return
	}
	c.grain = 1
	if hasty && pose != c.pose && l == c.pose.land {
		c.grain = 2
	}
	if l != c.pose.land {
		c.load(l)
	}
	c.pose, c.scroll = pose, s.Scroll

	c.batch.Reset()
	if kept.Empty() {
		c.front = paint.Refit(c.front, canvas)
		s.Sheet(&c.batch, image.Rectangle{Max: canvas.Div(c.grain).Add(image.Pt(1, 1))}, s.Viewport.Min, c.grain)
	} else {
		c.front, c.back = paint.Refit(c.back, canvas), c.front
		moved := ebiten.DrawImageOptions{Blend: ebiten.BlendCopy}
		moved.GeoM.Translate(float64(shift.X), float64(shift.Y))
		c.front.DrawImage(c.back, &moved)
		s.Calls++
		for _, strip := range [...]image.Rectangle{
			image.Rect(0, 0, canvas.X, kept.Min.Y), image.Rect(0, kept.Max.Y, canvas.X, canvas.Y),
			image.Rect(0, kept.Min.Y, kept.Min.X, kept.Max.Y), image.Rect(kept.Max.X, kept.Min.Y, canvas.X, kept.Max.Y),
		} {
			s.Sheet(&c.batch, strip, s.Viewport.Min, 1)
		}
	}
	c.addDecks(s, l)
	c.pass.Set("Right", s.Right.X, s.Right.Y)
	c.pass.Set("Sun", s.Sun.X, s.Sun.Y)
	c.pass.Set("Pitch", s.SinPitch, s.CosPitch)
	c.pass.Set("Pixel", float64(c.grain)/s.Zoom)
	c.pass.Draw(s, c.front, &c.batch, c.noise, c.regions, c.heights, c.noise)
}

func (c *groundCache) addDecks(s *paint.Stage, l *Land) {
	for _, deck := range l.decks {
		if !s.Shows(s.Project(deck[0]), 1.5) {
			continue
		}
		triangle := c.batch.Triangle()
		for i, corner := range deck {
			at := s.Project(corner)
			triangle[i] = ebiten.Vertex{
				DstX: float32(at.X-float64(s.Viewport.Min.X)) / float32(c.grain), DstY: float32(at.Y-float64(s.Viewport.Min.Y)) / float32(c.grain),
				ColorR: 1, Custom0: float32(corner.X), Custom1: float32(corner.Y),
			}
		}
	}
}

// load gives the shader a land's regions and theme.
func (c *groundCache) load(l *Land) {
	c.regions = texture(c.regions, l.water, l.road, l.cliff, l.forest)
	c.pass.Set("Raised", 0)
	if !l.Relief.Flat() {
		c.heights = texture(c.heights, l.high, l.ramp, l.heightField())
		c.pass.Set("Raised", 1)
	}

	var palette []float64
	for _, color := range l.Theme.palette {
		palette = append(palette, float64(color[0]), float64(color[1]), float64(color[2]))
	}
	c.pass.Set("Palette", palette...)
	c.pass.Set("Features", l.Theme.patches, l.Theme.ripples, l.Theme.ice, l.Theme.tufts)
	c.pass.Set("Margin", margin)
}

// texture puts a field into each channel of an image, at two pixels a cell. It frees old, or uses it again.
func texture(old *ebiten.Image, fields ...field) *ebiten.Image {
	size := image.Pt(fields[0].width, fields[0].height).Mul(2)
	pixels := make([]byte, 4*size.X*size.Y)
	for channel, f := range fields {
		for i, depth := range f.doubled().depth {
			pixels[4*i+channel] = paint.Byte(0.5 + float64(depth)/(2*fieldReach))
		}
	}
	img := paint.Refit(old, size)
	img.WritePixels(pixels)
	return img
}

// heightField returns the height of each cell, from -fieldReach for low ground to fieldReach for high.
func (l *Land) heightField() field {
	f := l.high
	f.depth = make([]float32, len(f.depth))
	for i := range f.depth {
		f.depth[i] = float32(fieldReach * (2*l.Relief.Node(i%f.width-margin, i/f.width-margin).Z/relief.Rise - 1))
	}
	return f
}

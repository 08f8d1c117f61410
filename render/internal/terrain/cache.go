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
	picture          paint.Kept
	batch            paint.Batch

	pose   groundPose
	scroll image.Point
	grain  int // the screen's pixels to one of picture's: 1, or 2 in a draft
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

// update makes picture show so many pixels of the stage, from the viewport's corner.
func (c *groundCache) update(s *paint.Stage, l *Land, canvas image.Point, hasty bool) {
	pose := groundPose{l, s.Viewport.Size(), canvas, s.Zoom, s.Pitch, s.Yaw}
	whole, shift := image.Rectangle{Max: canvas}, c.scroll.Sub(s.Scroll)
	kept := whole.Add(shift).Intersect(whole)
	if pose != c.pose || c.grain > 1 {
		kept = image.Rectangle{}
	}
	if kept == whole && len(l.stale) == 0 {
		return
	}
	c.grain = 1
	if hasty && pose != c.pose && l == c.pose.land {
		c.grain = 2
	}
	if l != c.pose.land {
		c.load(l)
	}
	stale := l.stale
	for _, cells := range stale {
		c.write(l, cells)
	}
	l.stale = nil
	c.pose, c.scroll = pose, s.Scroll

	c.batch.Reset()
	switch {
	case kept.Empty():
		stale = nil
		c.picture.Fit(canvas)
		s.Sheet(&c.batch, image.Rectangle{Max: canvas.Div(c.grain).Add(image.Pt(1, 1))}, s.Viewport.Min, c.grain)
	case kept != whole:
		c.picture.Scroll(s, shift)
		for _, strip := range paint.Uncovered(whole, shift) {
			s.Sheet(&c.batch, strip, s.Viewport.Min, 1)
		}
	}
	for _, cells := range stale {
		if area := showing(s, cells).Intersect(whole); !area.Empty() {
			s.Sheet(&c.batch, area, s.Viewport.Min, 1)
		}
	}
	if len(c.batch.Vertices) == 0 {
		return
	}
	l.decks.shown(s, l.tallest, func(decks []patch) { c.addDecks(s, decks) })
	c.pass.Set("Right", s.Right.X, s.Right.Y)
	c.pass.Set("Sun", s.Sun.X, s.Sun.Y)
	c.pass.Set("Pitch", s.SinPitch, s.CosPitch)
	c.pass.Set("Pixel", float64(c.grain)/s.Zoom)
	c.pass.Draw(s, c.picture.Image, &c.batch, c.noise, c.regions, c.heights, c.noise)
}

// showing returns the pixels, from the viewport's corner, whose ground depends on some cells.
func showing(s *paint.Stage, cells image.Rectangle) (area image.Rectangle) {
	const shaderReach = 2 // cells
	cells = cells.Inset(-shaderReach)
	for _, corner := range [...]image.Point{cells.Min, {cells.Max.X, cells.Min.Y}, {cells.Min.X, cells.Max.Y}, cells.Max} {
		at := s.Project(paint.Spot{X: float64(corner.X), Y: float64(corner.Y)})
		area = area.Union(cellAt(int(at.X), int(at.Y)))
	}
	return area.Sub(s.Viewport.Min)
}

func (c *groundCache) addDecks(s *paint.Stage, decks []patch) {
	for _, deck := range decks {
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
	size := l.cells().Size().Mul(2)
	c.regions = paint.Refit(c.regions, size)
	c.pass.SetBool("Raised", !l.Relief.Flat())
	if !l.Relief.Flat() {
		c.heights = paint.Refit(c.heights, size)
	}
	l.stale = []image.Rectangle{l.cells()}

	var palette []float64
	for _, color := range l.Theme.palette {
		palette = append(palette, float64(color[0]), float64(color[1]), float64(color[2]))
	}
	c.pass.Set("Palette", palette...)
	c.pass.Set("Features", l.Theme.patches, l.Theme.ripples, l.Theme.ice, l.Theme.tufts)
	c.pass.Set("Margin", margin)
}

// write brings some cells of the shader's sources up to date.
func (c *groundCache) write(l *Land, cells image.Rectangle) {
	writeDepths(c.regions, cells, l.water.cell, l.road.cell, l.cliff.cell, l.forest.cell)
	if !l.Relief.Flat() {
		writeDepths(c.heights, cells, l.high.cell, l.ramp.cell, l.heightDepth)
	}
}

// writeDepths puts a field into each channel of an image, at two pixels a cell.
func writeDepths(img *ebiten.Image, cells image.Rectangle, fields ...func(x, y int) float32) {
	corner := cells.Min.Add(image.Pt(margin, margin)).Mul(2)
	area := image.Rectangle{corner, corner.Add(cells.Size().Mul(2))}
	pixels := make([]byte, 4*area.Dx()*area.Dy())
	for channel, f := range fields {
		for i, depth := range doubled(cells, f) {
			pixels[4*i+channel] = paint.Byte(0.5 + float64(depth)/(2*fieldReach))
		}
	}
	img.SubImage(area).(*ebiten.Image).WritePixels(pixels)
}

// heightDepth returns the height of a cell, from -fieldReach for low ground to fieldReach for high.
func (l *Land) heightDepth(x, y int) float32 {
	return float32(fieldReach * (2*l.Relief.Node(x, y).Z/relief.Rise - 1))
}

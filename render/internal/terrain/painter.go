package terrain

import (
	_ "embed"
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/render/internal/paint"
	"ironstep/render/internal/relief"
	"ironstep/render/internal/softfog"
)

var (
	//go:embed light.kage
	lightKage string
	//go:embed shadow.kage
	shadowKage string
	//go:embed lit.kage
	litKage string
	//go:embed surface.kage
	surfaceKage string
	//go:embed solid.kage
	solidKage string
)

// clockPeriod is the seconds after which water and clouds are back where they
// began. Wrapping there keeps the shaders' arithmetic exact in a long match.
const clockPeriod = 512

// Painter draws the ground, and the solids that stand on it.
type Painter struct {
	noise    *ebiten.Image
	ground   groundCache
	backdrop backdrop
	// lightBuffer holds fog, cloud and shadow at half size, which softens them.
	lightBuffer *ebiten.Image
	// floor holds the ground of a map with heights, in the screen's pixels. It is nil on a flat map.
	floor                         *ebiten.Image
	light, shadow, surface, solid *paint.Pass
	sheet                         paint.Batch
}

// Sky is how a frame is lit.
type Sky struct {
	Fog      *softfog.Field
	Fraction float64      // of the way through the last tick
	Seconds  float64      // moves water and clouds
	Shadows  *paint.Batch // in the screen's pixels; DrawGround spoils it
	Atlas    *ebiten.Image
	// Hasty saves on filtering, and halves the ground's resolution while the camera zooms or turns.
	Hasty bool
	// Backdrop, unless it is nil, is scenery that is kept as a picture. DrawBackdrop then takes the place of AddFloor.
	Backdrop Scenery
}

// NewPainter returns a painter. figures is Kage source that defines body and
// shade for the quads of figures, and noise comes from paint.NoiseImage.
func NewPainter(figures string, noise *ebiten.Image) *Painter {
	darkest := ebiten.BlendLighter
	darkest.BlendOperationRGB, darkest.BlendOperationAlpha = ebiten.BlendOperationMax, ebiten.BlendOperationMax
	return &Painter{
		noise:   noise,
		ground:  newGroundCache(noise),
		light:   paint.NewPass(ebiten.BlendCopy, softfog.Kage, lightKage),
		shadow:  paint.NewPass(darkest, figures, shadowKage),
		surface: paint.NewPass(ebiten.BlendCopy, softfog.Kage, litKage, surfaceKage),
		solid:   paint.NewPass(ebiten.BlendSourceOver, softfog.Kage, litKage, figures, solidKage),
	}
}

// DrawGround paints lit ground and water, and returns the image on which to draw what lies on them, as if all
// of it were low. On a flat map that is dst. Otherwise DrawSolids brings it to dst, by the triangles of AddFloor.
func (p *Painter) DrawGround(s *paint.Stage, dst *ebiten.Image, l *Land, sky Sky) *ebiten.Image {
	// Cliffs show the ground that they stand on, which may lie below the viewport.
	const step = 64
	below := int(math.Ceil((tierTop(tiers-1)+0.1+l.tallest-maxHeight)*s.SinPitch*s.Zoom/step)) * step
	canvas := s.Viewport.Size().Add(image.Pt(0, below))
	amended := l.stale
	p.ground.update(s, l, canvas, sky.Hasty)

	origin, clock := lightOrigin(s), math.Mod(sky.Seconds, clockPeriod)
	p.lightBuffer = paint.Refit(p.lightBuffer, canvas.Div(2).Add(image.Pt(2, 2)))
	p.setLight(p.solid, s, l, sky.Hasty)
	p.setLight(p.surface, s, l, sky.Hasty)
	p.keepBackdrop(s, l, &sky, amended)
	p.sheet.Reset()
	s.Sheet(&p.sheet, p.lightBuffer.Bounds(), origin, 2)
	p.light.Set("Fraction", sky.Fraction)
	p.light.Set("Clock", clock)
	p.light.Set("Sun", s.Sun.X, s.Sun.Y)
	p.light.Draw(s, p.lightBuffer, &p.sheet, p.noise, sky.Fog.Image(), nil, p.noise)
	sky.Shadows.Place(origin, 2)
	p.backdrop.addShade(sky.Shadows)
	p.shadow.Draw(s, p.lightBuffer, sky.Shadows, sky.Atlas, p.backdrop.shade.Image, nil, p.noise)

	area := s.Viewport
	if l.Relief.Flat() {
		paint.Free(p.floor)
		p.floor = nil
	} else {
		area.Max.Y += int(math.Ceil(relief.Rise*s.SinPitch*s.Zoom/step)) * step
		p.floor = paint.Refit(p.floor, area.Max)
		dst = p.floor
	}
	p.sheet.Reset()
	s.Sheet(&p.sheet, area, image.Point{}, 1)
	p.surface.SetColor("Dirt", l.Theme.palette[dirt])
	p.surface.Set("Origin", float64(s.Viewport.Min.X), float64(s.Viewport.Min.Y))
	p.surface.Set("Clock", clock)
	p.surface.Set("Sun", s.Sun.X, s.Sun.Y)
	p.surface.Set("Pixel", 1/s.Zoom)
	p.surface.Draw(s, dst, &p.sheet, p.noise, p.lightBuffer, p.ground.picture.Image, p.noise)
	return dst
}

// lightOrigin returns the point of the screen at the light buffer's corner. The light's pixels stay fixed to the
// ground, or shadows would crawl as it scrolls.
func lightOrigin(s *paint.Stage) image.Point {
	return s.Viewport.Min.Sub(image.Pt(s.Scroll.X&1, s.Scroll.Y&1))
}

// setLight gives a pass the variables of lit.kage.
func (p *Painter) setLight(pass *paint.Pass, s *paint.Stage, l *Land, hasty bool) {
	offset := s.Viewport.Min.Sub(lightOrigin(s))
	pass.Set("Offset", float64(offset.X), float64(offset.Y))
	pass.Set("Grain", float64(p.ground.grain))
	pass.SetBool("Hasty", hasty)
	pass.SetColor("Shadow", l.Theme.shadow)
}

// DrawLow draws figures and faces on the image that DrawGround returned, under all else.
func (p *Painter) DrawLow(s *paint.Stage, floor *ebiten.Image, low *paint.Batch, atlas *ebiten.Image) {
	if len(low.Vertices) > 0 {
		p.solid.Draw(s, floor, low, atlas, p.lightBuffer, p.ground.picture.Image, nil)
	}
}

// DrawSolids draws figures and blocks. It follows DrawGround.
func (p *Painter) DrawSolids(s *paint.Stage, dst *ebiten.Image, solids *paint.Batch, atlas *ebiten.Image) {
	p.solid.Draw(s, dst, solids, atlas, p.lightBuffer, p.ground.picture.Image, p.floor)
}

// Dispose frees the painter's images and shaders.
func (p *Painter) Dispose() {
	paint.Free(p.lightBuffer, p.ground.regions, p.ground.heights, p.floor)
	p.ground.picture.Free()
	p.backdrop.dispose()
	for _, pass := range [...]*paint.Pass{p.light, p.shadow, p.surface, p.solid, p.ground.pass} {
		pass.Dispose()
	}
}

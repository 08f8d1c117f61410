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
	noise  *ebiten.Image
	ground groundCache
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
	p.ground.update(s, l, canvas, sky.Hasty)

	// The light's pixels stay fixed to the ground, or shadows would crawl as it scrolls.
	offset := image.Pt(s.Scroll.X&1, s.Scroll.Y&1)
	origin, clock := s.Viewport.Min.Sub(offset), math.Mod(sky.Seconds, clockPeriod)
	p.lightBuffer = paint.Refit(p.lightBuffer, canvas.Div(2).Add(image.Pt(2, 2)))
	p.sheet.Reset()
	s.Sheet(&p.sheet, p.lightBuffer.Bounds(), origin, 2)
	p.light.Set("Fraction", sky.Fraction)
	p.light.Set("Clock", clock)
	p.light.Set("Sun", s.Sun.X, s.Sun.Y)
	p.light.Draw(s, p.lightBuffer, &p.sheet, p.noise, sky.Fog.Image(), nil, p.noise)
	for i := range sky.Shadows.Vertices {
		v := &sky.Shadows.Vertices[i]
		v.DstX, v.DstY = (v.DstX-float32(origin.X))/2, (v.DstY-float32(origin.Y))/2
	}
	p.shadow.Draw(s, p.lightBuffer, sky.Shadows, sky.Atlas, nil, nil, p.noise)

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
	for _, pass := range [...]*paint.Pass{p.solid, p.surface} {
		pass.Set("Offset", float64(offset.X), float64(offset.Y))
		pass.Set("Grain", float64(p.ground.grain))
		pass.Set("Hasty", 0)
		if sky.Hasty {
			pass.Set("Hasty", 1)
		}
		pass.SetColor("Shadow", l.Theme.shadow)
	}
	p.surface.SetColor("Dirt", l.Theme.palette[dirt])
	p.surface.Set("Origin", float64(s.Viewport.Min.X), float64(s.Viewport.Min.Y))
	p.surface.Set("Clock", clock)
	p.surface.Set("Sun", s.Sun.X, s.Sun.Y)
	p.surface.Set("Pixel", 1/s.Zoom)
	p.surface.Draw(s, dst, &p.sheet, p.noise, p.lightBuffer, p.ground.front, p.noise)
	return dst
}

// DrawLow draws figures and faces on the image that DrawGround returned, under all else.
func (p *Painter) DrawLow(s *paint.Stage, floor *ebiten.Image, low *paint.Batch, atlas *ebiten.Image) {
	if len(low.Vertices) > 0 {
		p.solid.Draw(s, floor, low, atlas, p.lightBuffer, p.ground.front, nil)
	}
}

// DrawSolids draws figures and blocks. It follows DrawGround.
func (p *Painter) DrawSolids(s *paint.Stage, dst *ebiten.Image, solids *paint.Batch, atlas *ebiten.Image) {
	p.solid.Draw(s, dst, solids, atlas, p.lightBuffer, p.ground.front, p.floor)
}

// Dispose frees the painter's images and shaders.
func (p *Painter) Dispose() {
	paint.Free(p.lightBuffer, p.ground.front, p.ground.back, p.ground.regions, p.ground.heights, p.floor)
	for _, pass := range [...]*paint.Pass{p.light, p.shadow, p.surface, p.solid, p.ground.pass} {
		pass.Dispose()
	}
}

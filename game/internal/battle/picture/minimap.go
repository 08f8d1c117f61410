// Package picture keeps the images that the renderer makes for the HUD: the minimap, and the
// portraits of units and buildings. It imports render, and knows no widget.
package picture

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/fog"
	"ironstep/render"
	"ironstep/sim/rules"
)

// minimapTicks is how often the minimap is drawn. A tank crosses about one of its pixels in that time.
const minimapTicks = 4

// Minimap is the picture of the whole map. The zero value has none yet.
type Minimap struct {
	image *ebiten.Image
	// It is drawn again only when one of these changes.
	tick  rules.Tick
	seat  fog.Viewpoint
	fresh bool
	seen  rules.Tick // in the last frame
}

// Image returns the picture at a size in pixels. One of a new size is blank until the next Draw.
func (m *Minimap) Image(pixels image.Point) *ebiten.Image {
	pixels = image.Pt(max(pixels.X, 1), max(pixels.Y, 1))
	if m.image == nil || m.image.Bounds().Size() != pixels {
		m.Dispose()
		m.image, m.fresh = ebiten.NewImageWithOptions(image.Rectangle{Max: pixels}, &ebiten.NewImageOptions{Unmanaged: true}), false
	}
	return m.image
}

// Draw brings the picture up to date with a frame that r has just drawn.
func (m *Minimap) Draw(r *render.Renderer, f render.Frame) {
	if m.image != nil && m.due(f.View) {
		m.tick, m.seat, m.fresh, f.Fraction = f.View.Tick, f.View.Seat, true, 1
		r.DrawMinimap(m.image, m.image.Bounds(), f)
	}
	m.seen = f.View.Tick
}

func (m *Minimap) due(v *fog.View) bool {
	switch age := v.Tick - m.tick; {
	case !m.fresh || m.seat != v.Seat || age < 0 || age > minimapTicks:
		return true
	case v.Outcome.Over:
		return age > 0 // no later tick will come
	default:
		return age == minimapTicks && m.seen == v.Tick // a frame that brings a tick has enough to do
	}
}

// Dispose frees the picture's memory.
func (m *Minimap) Dispose() {
	if m.image != nil {
		m.image.Deallocate()
	}
}

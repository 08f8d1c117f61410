package render

import (
	"ironstep/render/camera"
	"ironstep/render/internal/relief"
	"ironstep/sim/rules"
)

// Relief is the shape of a map's ground as it is drawn. A camera alone takes all ground to be low.
type Relief struct{ shape *relief.Relief }

// NewRelief works out the relief of a map. It needs no display.
func NewRelief(m *rules.Map) Relief { return Relief{relief.New(m)} }

// ToScreen returns where the ground at a place is drawn.
func (r Relief) ToScreen(c camera.Camera, at camera.Vec) camera.Point {
	return c.ToScreen(at, r.shape.Height(at))
}

// ToGround returns the place whose ground is drawn at a point of the screen. On the
// face of a cliff, that is the top or the foot, whichever is drawn nearer.
func (r Relief) ToGround(c camera.Camera, at camera.Point) camera.Vec { return r.shape.Under(c, at) }

// Relief returns that of the last frame's map, which follows the map's revisions. Before any frame it is flat.
func (r *Renderer) Relief() Relief {
	if r.match == nil {
		return NewRelief(&rules.Map{})
	}
	return Relief{r.match.land.Relief}
}

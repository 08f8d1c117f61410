package figure

import (
	"math"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/render/internal/atlas"
	"ironstep/render/internal/model"
)

// quads lays figures out as vertices. It needs no graphics device.
type quads struct {
	pictures  *atlas.Atlas
	lens      Lens
	rise, run float32 // the pitch's sine and cosine
	bakedRun  [13]float32
}

// Begin starts a frame. budget is the work that may go into new pictures: FrameBudget, or Unlimited.
func (q *quads) Begin(lens Lens, budget int) {
	q.lens = lens
	q.rise, q.run = model.Sincos(lens.Pitch)
	for i := range q.bakedRun {
		_, q.bakedRun[i] = model.Sincos(float32(i) * atlas.PitchStep)
	}
	q.pictures.Begin(lens.Pitch, lens.Zoom, budget)
}

// Lacking returns how many of the pictures of the figures appended since Begin were stand-ins.
func (q *quads) Lacking() int { return q.pictures.Lacking() }

// Append adds a quad for each of a figure's parts to bodies, from back to front, and one to shadows unless
// the part is tiny. A quad is four vertices in screen pixels: top left, top right, bottom left, bottom right.
// ColorA is never negative.
func (q *quads) Append(bodies, shadows []ebiten.Vertex, f *Figure) (_, _ []ebiten.Vertex) {
	m := f.Model
	zoom, lift := q.lens.Zoom*f.scale(), q.lens.Zoom*f.Lift
	yaw := q.lens.Yaw
	if m.Loose {
		yaw = 0
	}
	opacity := max(1-f.Fade, 0)
	body := ebiten.Vertex{
		ColorR: f.Team[0], ColorG: f.Team[1], ColorB: f.Team[2], ColorA: opacity, Custom0: f.Dim, Custom1: f.Flash,
	}
	shadow := ebiten.Vertex{ColorA: opacity * (1 - min(f.Lift*0.12, 0.35))}
	bowFirst := m.Inline && wrap(f.Heading-yaw) < 0 // it heads away from the camera
	for i, part := range m.Parts {
		if bowFirst && i > 0 {
			part = m.Parts[len(m.Parts)-i]
		}
		x, y := f.X, f.Y
		if part.Pivot.X != 0 || part.Pivot.Y != 0 {
			foot := part.Pivot.Turn(model.Sincos(f.Heading - yaw))
			x, y = x+foot.X*zoom, y+foot.Y*zoom*q.run
		}
		heading := f.heading(part) - yaw
		facing := int(wrap(heading)*float32(m.Facings)*(0.5/math.Pi) + float32(m.Facings) + 0.5)
		p := q.pictures.Picture(part, part.Frame(&f.Pose), facing%m.Facings)

		// The picture is for a facing and a pitch near the true ones. Turning and stretching it in the plane of
		// the ground makes up the difference exactly at the part's middle height, and nearly elsewhere.
		var turn float32
		if !m.Loose {
			if turn = wrap(heading - p.Facing); turn > maxTurn {
				turn = maxTurn
			} else if turn < -maxTurn {
				turn = -maxTurn
			}
		}
		cos, sin := 1-turn*turn/2, turn
		bakedRun := q.bakedRun[int(p.Pitch/atlas.PitchStep+0.5)]
		lean := sin
		if part.Pivot.Z > part.Reach*uprightShape {
			lean = 0
		}
		k := zoom / p.Body.Scale
		right, down := step{k * cos, k * sin * q.run}, step{-k * lean / bakedRun, k * cos * q.run / bakedRun}
		middle := part.Pivot.Z * q.rise * p.Body.Scale
		bodies = appendQuad(bodies, &body, &p.Body, x+down.x*middle, y-lift*q.rise, right, down)
		if part != m.Parts[0] && part.Reach*zoom < shadowlessReach {
			continue
		}

		k = zoom / p.Shadow.Scale
		right, down = step{k * cos, k * sin * q.run}, step{-k * sin, k * cos * q.run}
		// The shadow turns about where its middle falls, since the sun does not turn with it.
		middle = part.Pivot.Z * zoom
		x += lift*shadowSlide*ShadowU + middle*sin*ShadowV
		y += (lift*shadowSlide*ShadowV - middle*sin*ShadowU) * q.run
		shadows = appendQuad(shadows, &shadow, &p.Shadow, x, y, right, down)
	}
	return bodies, shadows
}

const (
	shadowSlide  = 0.35 // an aircraft's shadow stays nearer than the low sun would put it, to show where it is
	maxTurn      = 0.35 // radians by which a stand-in may be turned
	uprightShape = 0.45 // a part whose middle is this high for its reach would visibly tilt if turned
	// shadowlessReach is the pixels under which a turret's shadow is lost in its hull's. Vertices are most of
	// what a crowd costs.
	shadowlessReach = 14
)

// wrap returns an angle as one from -π to π.
func wrap(radians float32) float32 {
	return radians - 2*math.Pi*float32(math.Floor(float64(radians)*(0.5/math.Pi)+0.5))
}

// step is a distance on the screen.
type step struct{ x, y float32 }

// appendQuad places a region with its foot at (x, y). right and down are the steps that one texel makes. The
// vertices take their colours from like.
func appendQuad(vertices []ebiten.Vertex, like *ebiten.Vertex, r *atlas.Region, x, y float32, right, down step) []ebiten.Vertex {
	vertices = slices.Grow(vertices, 4)[:len(vertices)+4]
	quad := (*[4]ebiten.Vertex)(vertices[len(vertices)-4:])
	for i := range quad {
		// Half a texel in from the clear border, so that filtering never reaches a neighbour.
		tx, ty := 0.5+float32(i&1)*(r.W-1), 0.5+float32(i>>1)*(r.H-1)
		dx, dy := tx-r.FootX, ty-r.FootY
		v := &quad[i]
		*v = *like
		v.DstX, v.DstY, v.SrcX, v.SrcY = x+dx*right.x+dy*down.x, y+dx*right.y+dy*down.y, r.X+tx, r.Y+ty
	}
	return vertices
}

// Package figure poses units, buildings and props from what a fog.View shows, and lays them out as quads on one
// atlas, with no allocation once their pictures are made. It imports fog, sim's types, model, bake and atlas.
package figure

import (
	"math"

	"ironstep/render/internal/bake"
	"ironstep/render/internal/model"
)

// ShadowU and ShadowV are where the shadow of a point one cell high falls, in cells to the camera's right and
// toward the camera.
const ShadowU, ShadowV = bake.ShadowU, bake.ShadowV

// Lens is what a Painter needs to know of the camera. A world heading h shows as h-Yaw.
type Lens struct {
	Yaw, Pitch float32 // radians; pitch 0 looks straight down
	Zoom       float32 // pixels a cell
}

// Figure is a model placed, posed and coloured for one frame.
type Figure struct {
	Model        *model.Model
	X, Y         float32 // the ground under its centre, in screen pixels
	Lift         float32 // cells above that ground
	Heading, Aim float32 // of the hull and the turret, in the world, in radians
	Scale        float32 // 0 means 1
	Team         [3]float32
	// Dim greys and blackens, Fade makes clear, and Flash whitens. Each is 0 for none and 1 for all.
	Dim, Fade, Flash float32
	Pose             model.Pose
	Spun             float32 // seconds for which its radars and rotors have turned
}

// heading returns the world heading of one of the figure's parts.
func (f *Figure) heading(part *model.Part) float32 {
	if part.Aims {
		return f.Aim
	}
	return f.Heading + part.Spin*f.Spun
}

func (f *Figure) scale() float32 {
	if f.Scale == 0 {
		return 1
	}
	return f.Scale
}

// Muzzle returns where shots leave the figure, in cells from the ground under its centre, in the world's axes.
// Of several barrels it picks the shot-th, in turn.
func (f *Figure) Muzzle(shot int) (dx, dy, z float32) {
	at := model.Vec{Z: f.Model.Height * 0.7}
	barrels := 0
	for _, part := range f.Model.Parts {
		barrels += len(part.Muzzles)
	}
	barrel := int(uint(shot) % uint(max(barrels, 1)))
	for _, part := range f.Model.Parts {
		if barrel < len(part.Muzzles) {
			foot := model.Vec{X: part.Pivot.X, Y: part.Pivot.Y}.Turn(model.Sincos(f.Heading))
			at = foot.Add(part.Muzzles[barrel].Turn(model.Sincos(f.heading(part))))
			break
		}
		barrel -= len(part.Muzzles)
	}
	at = at.Mul(f.scale())
	return at.X, at.Y, at.Z + f.Lift
}

// Chimneys appends the points that smoke, measured as Muzzle's is.
func (f *Figure) Chimneys(points [][3]float32) [][3]float32 {
	for _, at := range f.Model.Chimneys {
		at = at.Turn(model.Sincos(f.Heading)).Mul(f.scale())
		points = append(points, [3]float32{at.X, at.Y, at.Z + f.Lift})
	}
	return points
}

// Rotors yields the hub of each part that spins fast enough to blur, measured as Muzzle's is, and its radius.
func (f *Figure) Rotors(yield func(hub [3]float32, radius float32) bool) {
	const blurs = 2 * math.Pi // radians a second
	for _, part := range f.Model.Parts {
		if part.Spin >= blurs || part.Spin <= -blurs {
			at := part.Pivot.Turn(model.Sincos(f.Heading)).Mul(f.scale())
			if !yield([3]float32{at.X, at.Y, at.Z + f.Lift}, part.Radius*f.scale()) {
				return
			}
		}
	}
}

package render

import (
	"image"
	"math"

	"ironstep/render/camera"
	"ironstep/render/internal/fx"
	"ironstep/render/internal/paint"
	"ironstep/sim"
	"ironstep/sim/rules"
)

// leastPickRadius keeps small units easy to hit from far away, in pixels.
const leastPickRadius = 9

// Pick returns the entity at a point of the last frame, or 0. Remembered
// buildings count. A unit wins over a building, so one behind a wall can still
// be picked; of two units the nearer to the point wins.
func (r *Renderer) Pick(at camera.Point) sim.ID {
	l := &r.layout
	var unit, building sim.ID
	nearest, highest, squarely := 1.0, -1.0, false
	widestSymbol := paint.Larger(l.widest*l.camera.Zoom, leastPickRadius) + 1
	for i := range l.actors {
		switch a := &l.actors[i]; {
		case !a.shown || a.figure == nil && math.Abs(float64(a.x)-at.X) > widestSymbol:
		case a.kind.Class == rules.Building:
			if z, hit := l.pierce(a, at); hit && z > highest {
				building, highest = a.id, z
			}
		default:
			pixels, radius := l.miss(a, at), a.radius()*l.camera.Zoom
			if miss := pixels / max(radius, leastPickRadius); miss < nearest {
				unit, nearest, squarely = a.id, miss, pixels < radius
			}
		}
	}
	if squarely || building == 0 {
		return unit
	}
	return building
}

// radius returns half the width at which a unit is drawn, in cells.
func (a *actor) radius() float64 {
	return max(fx.Girth(a.kind), 0.8*a.length())
}

func widestOf(r *rules.Rules) (widest float64) {
	for i := range r.Kinds {
		if k := &r.Kinds[i]; k.Class != rules.Building {
			widest = max(widest, (&actor{kind: k}).radius())
		}
	}
	return widest
}

// miss returns how many pixels a point is from a unit's upright axis.
func (l *layout) miss(a *actor, at camera.Point) float64 {
	foot, top := l.project(a.base()), l.project(a.base().Up(0.7*a.height()))
	dx, dy := at.X-foot.X, at.Y-min(max(at.Y, top.Y), foot.Y)
	return math.Sqrt(dx*dx + dy*dy)
}

// pierce returns the height at which the line of sight through a point enters
// a building. That is taken to be a box that tapers towards its top.
func (l *layout) pierce(a *actor, at camera.Point) (z float64, hit bool) {
	const steps = 8
	rise := math.Sin(l.camera.Pitch) * l.camera.Zoom
	for step := steps; step >= 0; step-- {
		share := float64(step) / steps
		z = a.floor + share*a.height()
		ground, half := l.projection.ToGround(camera.Point{X: at.X, Y: at.Y + z*rise}), 0.5-0.3*share*share
		if math.Abs(ground.X-a.foot.X) <= half*float64(a.size.X) && math.Abs(ground.Y-a.foot.Y) <= half*float64(a.size.Y) {
			return z, true
		}
	}
	return 0, false
}

func (l *layout) project(p paint.Spot) camera.Point { return l.projection.ToScreen(p.Ground(), p.Z) }

// PickBox appends the entities whose middles lie in a box of the last frame, by rising id.
func (r *Renderer) PickBox(ids []sim.ID, box image.Rectangle) []sim.ID {
	l := &r.layout
	box = box.Canon()
	for i := range l.actors {
		a := &l.actors[i]
		middle := l.project(a.base().Up(a.height() / 3))
		if image.Pt(int(math.Floor(middle.X)), int(math.Floor(middle.Y))).In(box) {
			ids = append(ids, a.id)
		}
	}
	return ids
}

// Bounds returns about the pixels that an entity covers in the last frame. It
// reports false for one that is unknown or outside the viewport.
func (r *Renderer) Bounds(id sim.ID) (image.Rectangle, bool) {
	l := &r.layout
	a := l.find(id)
	if a == nil || !a.shown {
		return image.Rectangle{}, false
	}
	across, along := a.radius(), a.radius()
	if a.kind.Class == rules.Building {
		sin, cos := math.Sincos(l.camera.Yaw)
		w, h := float64(a.size.X)/2, float64(a.size.Y)/2
		across, along = w*math.Abs(cos)+h*math.Abs(sin), w*math.Abs(sin)+h*math.Abs(cos)
	}
	across, along = across*l.camera.Zoom, along*l.camera.Zoom*math.Cos(l.camera.Pitch)
	foot, top := l.project(a.base()), l.project(a.base().Up(a.height()))
	// The size is rounded apart from the place, so that it does not flutter as the entity moves.
	bounds := image.Rect(-int(across+1), -int(max(along, foot.Y-top.Y+along/2)+1), int(across+1), int(along+1)).
		Add(image.Pt(int(math.Round(foot.X)), int(math.Round(foot.Y))))
	return bounds, bounds.Overlaps(l.camera.Viewport)
}

// Place returns the ground under an entity in the last frame, on the screen or off it.
func (r *Renderer) Place(id sim.ID) (camera.Vec, bool) {
	if a := r.layout.find(id); a != nil {
		return a.foot.Ground(), true
	}
	return camera.Vec{}, false
}

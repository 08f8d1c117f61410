package render

import (
	"slices"

	"ironstep/render/camera"
	"ironstep/render/internal/figure"
	"ironstep/render/internal/fx"
	"ironstep/render/internal/paint"
	"ironstep/render/internal/relief"
	"ironstep/render/internal/softfog"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// layout is where a frame's entities are drawn. It keeps no pointer into the
// View, so it stays true when the View moves on.
type layout struct {
	camera     camera.Camera
	projection camera.Projection
	softFog    *softfog.Field
	fraction   float64
	actors     []actor // one for each entity of the View, in its order
	posed      []int32 // the actors that have figures
	figures    []figure.Figure
	widest     float64 // the match's
	found      int     // where find last stopped
}

// actor is an entity, posed between two ticks.
type actor struct {
	id       sim.ID
	kind     *rules.Kind
	size     fixed.Cell     // of a building's footprint
	foot     paint.Spot     // under its middle, at its altitude
	floor    float64        // the height from which foot counts its own
	x        float32        // where it is drawn, across the screen
	shown    bool           // near enough to the viewport to be drawn
	low      bool           // under water or a bridge, so drawn before all that stands on the ground
	selected bool           // set only for a symbol
	figure   *figure.Figure // nil unless it is shown, and not as a symbol
}

func (a *actor) height() float64 {
	if a.figure == nil {
		return 0
	}
	return float64(a.figure.Model.Height * a.figure.Scale)
}

// length returns the cells from the actor's middle to its furthest end.
func (a *actor) length() float64 {
	if a.figure == nil {
		return paint.Cells(a.kind.Radius)
	}
	return float64(a.figure.Model.Radius * a.figure.Scale)
}

// point returns where a point of the actor's figure is, given as Figure.Muzzle gives it.
func (a *actor) point(offset [3]float32) paint.Spot {
	return paint.Spot{X: a.foot.X + float64(offset[0]), Y: a.foot.Y + float64(offset[1]), Z: float64(offset[2])}
}

// base returns the actor's foot, at its height above low ground.
func (a *actor) base() paint.Spot { return a.foot.Up(a.floor) }

// shownReach is how far outside the viewport, in cells, an entity may stand
// and still show, or cast a shadow or smoke that does.
const shownReach = 6

// Arrange lays a frame out without drawing it, for Pick, PickBox, Bounds and Place.
func (r *Renderer) Arrange(f Frame) {
	r.amend(&f)
	m, l := r.follow(f.View), &r.layout
	l.camera, l.projection, l.softFog, l.fraction = f.Camera, f.Camera.Projection(), m.softFog, f.Fraction
	l.actors = slices.Grow(l.actors[:0], len(f.View.Entities))[:len(f.View.Entities)]
	l.posed, l.widest = l.posed[:0], m.widest
	stage := paint.NewStage(f.Camera, paint.Spot{})
	m.bridges.Follow(f.View)
	flat := m.land.Relief.Flat()
	for i := range l.actors {
		e, a := &f.View.Entities[i], &l.actors[i]
		a.id, a.kind, a.size, a.figure, a.low, a.selected = e.ID, e.Kind, e.Kind.Size, nil, false, false
		a.foot.X, a.foot.Y = between(e.Prev.Pos.X, e.Pos.X, f.Fraction), between(e.Prev.Pos.Y, e.Pos.Y, f.Fraction)
		a.foot.Z, a.floor = between(e.Prev.Altitude, e.Altitude, f.Fraction), 0
		reach := float64(shownReach)
		if e.Span != nil {
			cells := e.Span.Cells
			a.size = fixed.Cell{X: cells.Max.X - cells.Min.X, Y: cells.Max.Y - cells.Min.Y}
			reach += float64(max(a.size.X, a.size.Y)) / 2
		}
		at := stage.Project(paint.Spot{X: a.foot.X, Y: a.foot.Y})
		a.x, a.shown = float32(at.X), stage.Shows(at, reach)
		if a.shown && (!f.Symbols || e.Kind.Class == rules.Building) {
			l.posed = append(l.posed, int32(i))
		}
		if !flat {
			a.floor = floorUnder(m.land.Relief, a)
		}
	}
	l.pose(m, &f)
}

func between(from, to fixed.Num, share float64) float64 {
	return (float64(from) + float64(to-from)*share) / float64(fixed.One)
}

// pose gives the posed actors their figures.
func (l *layout) pose(m *match, f *Frame) {
	l.figures = slices.Grow(l.figures[:0], len(l.posed))[:len(l.posed)]
	m.cast.Begin(f.View, float32(f.Fraction))
	for n, i := range l.posed {
		e, a := &f.View.Entities[i], &l.actors[i]
		a.figure = &l.figures[n]
		m.cast.Figure(a.figure, e)
		if e.Span != nil { // a bridge is drawn in pieces, and its figure only gives it a height
			a.figure.Scale = bridgeHeight / a.figure.Model.Height
		}
		a.low = a.kind.IsShip() && (e.Cloaked || underBridge(m.bridges, a))
		a.foot.Z = float64(a.figure.Lift)
	}
}

// AppendFigures appends the entities that the last frame drew in full, by rising id: those in or near
// the viewport, less any symbols.
func (r *Renderer) AppendFigures(ids []sim.ID) []sim.ID {
	for _, i := range r.layout.posed {
		ids = append(ids, r.layout.actors[i].id)
	}
	return ids
}

// floorUnder returns the height from which an actor counts its altitude. An aircraft leaves the steps of the ground behind as it climbs.
func floorUnder(ground *relief.Relief, a *actor) float64 {
	switch at := a.foot.Ground(); {
	case a.kind.Class == rules.Building:
		return ground.Node(int(at.X), int(at.Y)).Z
	case a.foot.Z > 0:
		return paint.Lerp(ground.Height(at), ground.Overhead(at), paint.Clamp(a.foot.Z/paint.Cells(sim.CruiseAltitude)))
	default:
		return ground.Height(at)
	}
}

// find is quickest for ids that follow one another.
func (l *layout) find(id sim.ID) *actor {
	lo, hi := 0, len(l.actors)
	if next := l.found + 1; next < hi && l.actors[next].id == id {
		lo, hi = next, next
	}
	for lo < hi {
		if middle := (lo + hi) / 2; l.actors[middle].id < id {
			lo = middle + 1
		} else {
			hi = middle
		}
	}
	if l.found = lo; lo == len(l.actors) || l.actors[lo].id != id {
		return nil
	}
	return &l.actors[lo]
}

var _ fx.Scene = (*layout)(nil)

func (l *layout) Muzzle(id sim.ID, shot int) (paint.Spot, bool) {
	a := l.find(id)
	if a == nil || a.figure == nil {
		return l.Middle(id)
	}
	dx, dy, z := a.figure.Muzzle(shot)
	return a.point([3]float32{dx, dy, z}).Up(a.floor), true
}

func (l *layout) Middle(id sim.ID) (paint.Spot, bool) {
	a := l.find(id)
	if a == nil {
		return paint.Spot{}, false
	}
	return a.base().Up(min(a.height()/2, 0.6)), true
}

func (l *layout) Daylight(at paint.Spot) float64 { return l.softFog.Light(at, l.fraction) }

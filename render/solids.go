package render

import (
	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/fog"
	"ironstep/render/internal/crossing"
	"ironstep/render/internal/figure"
	"ironstep/render/internal/fx"
	"ironstep/render/internal/model"
	"ironstep/render/internal/paint"
	"ironstep/render/internal/terrain"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// solids is all that stands on the ground in one frame.
type solids struct {
	order           order
	extras          []extra
	blocks          []*terrain.Block
	view            *fog.View
	unlit           bool // the fog is laid over them later
	chimneys        [][3]float32
	bodies, shadows paint.Batch
	// veiled holds the fighters that effects cover, to be drawn again over them.
	veiled paint.Batch
	// low holds what all else lies on or over: submarines, ships under bridges, and the decks of those.
	low    paint.Batch
	pieces []crossing.Piece
}

// showThrough is the opacity at which a fighter is drawn over the thickest fire and smoke.
const showThrough = 0.8

// Where the order finds a solid.
const (
	fromActors = iota
	fromExtras
	fromBlocks
)

func (s *solids) begin(stage *paint.Stage, v *fog.View) {
	s.extras, s.blocks, s.view = s.extras[:0], s.blocks[:0], v
	s.bodies.Reset()
	s.shadows.Reset()
	s.veiled.Reset()
	s.low.Reset()
	s.order.begin(stage, v.Map)
}

// gather finds what shows in a frame, but for its backdrop, and puts it in order.
func (s *solids) gather(r *Renderer, f *Frame, effects *fx.Frame, level level) {
	s.begin(&r.stage, f.View)
	for _, i := range r.layout.posed {
		if a := &r.layout.actors[i]; a.kind.Class == rules.Building && !a.kind.Bridge {
			s.order.addBuilding(f.View.Entities[i].Footprint(), a.floor, fromActors, int(i))
			if a.kind.Locomotor != rules.Sea {
				terrain.AddWear(&r.stage, &s.shadows, a.foot, float64(a.size.X)/2, float64(a.size.Y)/2, 0.8)
			}
		}
	}
	s.addActors(r, f)
	s.addBridges(r, effects)
	s.addRemains(r, f, effects.Now)
	if f.glints() {
		r.eachOre(f.View.Ore, func(ore *fog.Ore, at paint.Spot, left float64, dice paint.Dice) {
			effects.Ore(at, ore.Rich, left, r.layout.Daylight(at), dice)
			if !f.hasBackdrop() {
				s.addOre(r, ore, at, left, dice)
			}
		})
	}
	if !f.hasBackdrop() {
		r.match.land.AddFloor(&r.stage, &s.bodies)
		s.addScenery(r, r.stage.Zoom >= level.trifles)
	}
	for _, ghost := range f.Marks.Ghosts {
		s.addGhost(r, f, ghost)
	}
}

// stand puts a figure's foot on a place.
func stand(f *figure.Figure, stage *paint.Stage, at paint.Spot) {
	p := stage.Project(paint.Spot{X: at.X, Y: at.Y})
	f.X, f.Y = float32(p.X), float32(p.Y)
}

func (s *solids) addActors(r *Renderer, f *Frame) {
	colors := f.seatColors()
	for _, i := range r.layout.posed {
		a, e := &r.layout.actors[i], &f.View.Entities[i]
		stand(a.figure, &r.stage, a.foot)
		a.figure.Team = colors[e.Owner-sim.Neutral]
		r.tint(a.figure, e, f)
		if figure.Entrenched(e) && !a.figure.Model.Parts[0].Moves(model.Dig) {
			s.addFoxhole(r, a)
		}
		switch {
		case a.foot.Z > 0.3:
			s.order.addAloft(a.foot, fromActors, int(i))
		case a.kind.Class != rules.Building:
			s.order.add(a.base(), 0, fromActors, int(i))
		}
	}
}

// tint shows on a figure that its entity is remembered, cloaked, hit or being erased.
func (r *Renderer) tint(fig *figure.Figure, e *fog.Entity, f *Frame) {
	faded := float32(paint.Cells(e.Faded))
	fig.Dim, fig.Fade, fig.Flash = 0, 0.7*faded, 0.6*faded
	switch {
	case e.Cloaked && e.Kind.IsShip():
		fig.Fade, fig.Dim = 0.42, 0.2
	case e.Cloaked:
		fig.Fade, fig.Flash = 0.5, 0.15
	}
	switch flash := r.hitFlash(e, f); {
	case e.Remembered:
		fig.Dim = 0.42
	case flash > 0 && e.Kind.Class != rules.Building:
		fig.Flash = max(fig.Flash, flash)
	case e.Unpowered || e.Disabled:
		fig.Dim = 0.25
	}
}

// adorn adds the smoke, fire and other effects that hang on figures.
func (s *solids) adorn(r *Renderer, effects *fx.Frame) {
	for _, i := range r.layout.posed {
		a, e := &r.layout.actors[i], &s.view.Entities[i]
		if a.kind.Bridge {
			continue
		}
		effects.Stand(a.floor)
		body := fx.Body{Entity: e, Foot: a.foot, Heading: float64(a.figure.Heading), Height: a.height(), Length: a.length(), Low: a.low}
		effects.State(&body)
		if e.Repairing && a.kind.Class == rules.Vehicle && !a.kind.IsShip() {
			s.addWeld(r, effects, i)
		}
		if a.kind.Class == rules.Aircraft {
			addRotors(effects, a, &body)
		}
		if a.low || e.Remembered || e.Unpowered || e.Disabled || e.Cloaked || e.Built < fixed.One && a.kind.Class == rules.Building {
			continue
		}
		s.chimneys = a.figure.Chimneys(s.chimneys[:0])
		for n, c := range s.chimneys {
			effects.Chimney(a.point(c), 0.04+0.11*fx.Girth(a.kind), int(a.id)*8+n)
		}
	}
	r.match.effects.Remains(effects.Now, effects.Smoulder)
}

// addWeld joins a vehicle that is being repaired to its owner's depot, if one is in sight beside it.
func (s *solids) addWeld(r *Renderer, effects *fx.Frame, vehicle int32) {
	const reach = 2 // cells beyond the depot's walls
	work := &r.layout.actors[vehicle]
	for _, i := range r.layout.posed {
		depot, e := &r.layout.actors[i], &s.view.Entities[i]
		if depot.kind.MendsVehicles > 0 && e.Owner == s.view.Entities[vehicle].Owner && !e.Remembered &&
			depot.foot.Sub(work.foot).Len() < fx.Girth(depot.kind)+reach {
			dx, dy, z := depot.figure.Muzzle(int(effects.Now))
			effects.Weld(depot.point([3]float32{dx, dy, z}), work.foot.Up(0.7*work.height()), int(work.id))
			return
		}
	}
}

func addRotors(effects *fx.Frame, a *actor, body *fx.Body) {
	washes := false
	for hub, radius := range a.figure.Rotors {
		effects.Rotor(a.point(hub), float64(radius))
		washes = true
	}
	if washes {
		effects.RotorWash(body)
	}
}

// batch turns the solids into triangles, from back to front.
func (s *solids) batch(r *Renderer) {
	for _, item := range s.order.sorted() {
		var fig *figure.Figure
		var floor float64
		switch item.from {
		case fromBlocks:
			r.match.land.AddBlock(&r.stage, s.blocks[item.index], &s.bodies, &s.shadows)
			continue
		case fromActors:
			a := &r.layout.actors[item.index]
			if a.low {
				s.unveil(r, a, s.addLow(r, a.figure))
				continue
			}
			fig, floor = a.figure, a.floor
		case fromExtras:
			fig, floor = &s.extras[item.index].Figure, s.extras[item.index].floor
		}
		bodies, shadows := len(s.bodies.Vertices), len(s.shadows.Vertices)
		s.bodies.Vertices, s.shadows.Vertices = r.figures.Append(s.bodies.Vertices, s.shadows.Vertices, fig)
		s.bodies.JoinQuads(bodies)
		s.shadows.JoinQuads(shadows)
		// Its shadow stays below, since raised ground shows the ground under it.
		rise := float32(floor * r.stage.SinPitch * r.stage.Zoom)
		for i := bodies; rise != 0 && i < len(s.bodies.Vertices); i++ {
			s.bodies.Vertices[i].DstY -= rise
		}
		if item.from == fromActors {
			s.unveil(r, &r.layout.actors[item.index], s.bodies.Vertices[bodies:])
		}
	}
}

// unveil draws a unit or a defence again over the effects, high ground or deck that cover it, the more strongly the thicker they are.
func (s *solids) unveil(r *Renderer, a *actor, quads []ebiten.Vertex) {
	const thinnest, behindCliff, underDeck = 0.04, 0.4, 0.12 // haze that hides nothing, and that high ground and a deck count as
	if a.kind.Class == rules.Building && len(a.kind.Weapons) == 0 {
		return
	}
	haze := r.canvas.Haze(r.stage.Project(a.base().Up(a.height() / 2)))
	if r.match.land.Hides(&r.stage, a.base()) {
		haze = max(haze, behindCliff)
	}
	if a.low && underBridge(r.match.bridges, a) {
		haze = underDeck // any more, and it would seem to sail on the deck
	}
	if haze < thinnest {
		return
	}
	first := len(s.veiled.Vertices)
	s.veiled.Vertices = append(s.veiled.Vertices, quads...)
	s.veiled.JoinQuads(first)
	for i := range quads {
		s.veiled.Vertices[first+i].ColorA *= float32(showThrough * haze * (2 - haze))
	}
}

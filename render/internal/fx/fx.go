// Package fx makes a match's effects. An event leaves one small record, and
// each frame draws that record afresh from its age and seed. No particle is
// kept, so effects pause, slow down and repeat exactly with the match's clock.
// It imports fog, and crossing, paint, relief and terrain beside it.
package fx

import (
	"math"
	"slices"

	"ironstep/fog"
	"ironstep/render/internal/crossing"
	"ironstep/render/internal/paint"
	"ironstep/render/internal/relief"
	"ironstep/render/internal/terrain"
	"ironstep/sim"
	"ironstep/sim/rules"
)

// Scene is what effects need to know of the frame that they are drawn in. Its heights count from low ground.
type Scene interface {
	// Muzzle returns where an entity's shot-th barrel is drawn, if it is.
	Muzzle(id sim.ID, shot int) (paint.Spot, bool)
	// Middle returns where the middle of an entity is drawn, if it is.
	Middle(id sim.ID) (paint.Spot, bool)
	// Daylight returns how little fog lies on a place, from 0 to 1.
	Daylight(at paint.Spot) float64
}

// Frame is one moment of effects.
type Frame struct {
	*Canvas
	Stage    *paint.Stage
	Scene    Scene
	Theme    *terrain.Theme
	Relief   *relief.Relief
	Bridges  *crossing.Set
	Now      float64 // from Seconds
	Fraction float64
	Budget   int  // about how many shapes the effects of events may take
	Flashes  bool // bursts of light are allowed
	Far      bool // units are symbols, among which small effects would be noise

	detail float64 // the share of their particles that effects draw
}

// Seconds returns the match's clock a fraction of the way through a tick.
func Seconds(tick rules.Tick, fraction float64) float64 {
	return (float64(tick-1) + fraction) / rules.TicksPerSecond
}

// some returns how many of n particles the frame can afford.
func (f *Frame) some(n float64) int { return int(n*f.detail + 0.5) }

// floorOf returns the height from which a point counts its own.
func (f *Frame) floorOf(at paint.Spot) float64 {
	if at.Z >= airHeight {
		return f.Relief.Overhead(at.Ground())
	}
	return f.Relief.Height(at.Ground())
}

// lamp lights the ground and figures round a place.
func (f *Frame) lamp(at paint.Spot, radius float64, c paint.Color, strength float64) {
	if f.Flashes && strength > 0.02 && radius*f.detail > 0.5 {
		f.light.level(brush{shape: glow, ink: Coat(c, 0.5*strength*f.detail)}, at, radius)
	}
}

// burst is the record of one effect.
type burst struct {
	draw       func(f *Frame, b *burst, age float64)
	born, life float64 // seconds
	at, to     paint.Spot
	size       float64 // about its radius, in cells
	reach      float64 // how far from at it may draw
	shake      float64 // cells by which it moves the camera
	// source and target, where drawn, stand in for at and to.
	source, target sim.ID
	shot           int
	seed           paint.Dice
}

// reel keeps the latest of something, up to a limit, oldest first.
type reel[T any] struct {
	items       []T
	first, size int
}

func newReel[T any](limit int) reel[T] { return reel[T]{items: make([]T, limit)} }

func (r *reel[T]) at(i int) *T { return &r.items[(r.first+i)%len(r.items)] }

func (r *reel[T]) drop() { r.first, r.size = (r.first+1)%len(r.items), r.size-1 }

func (r *reel[T]) add(item T) {
	if r.size == len(r.items) {
		r.drop()
	}
	r.size++
	*r.at(r.size - 1) = item
}

// The families of effects, from the first drawn to the last. Each has a limit
// of its own, so that a hail of bullets never pushes out a superweapon.
const (
	tracks = iota
	scars
	dust
	trails
	blasts
	gunfire
	spectacles
	families
)

// family says how many of its effects are kept, and how many more
// shapes one takes in full detail than at its plainest.
func family(i int) (limit, shapes int) {
	row := [families][2]int{
		tracks: {1024, 0}, scars: {192, 0}, dust: {512, 0}, trails: {1024, 2}, blasts: {256, 32}, gunfire: {2048, 8}, spectacles: {32, 0},
	}[i]
	return row[0], row[1]
}

// Effects holds the effects under way.
type Effects struct {
	land    *terrain.Land
	bridges *crossing.Set
	bursts  [families]reel[burst]
	remains reel[Remains]
	shown   []*burst
	landed  []sim.ID // the aircraft that were on the ground in the last tick
	hulls   []hull   // what floated in the last tick
	// watched is the last frame's stage. Trails are left only near it.
	watched  *paint.Stage
	far      bool // the last frame was
	thinning thinning
}

// New returns the effects of a match on a land.
func New(land *terrain.Land, bridges *crossing.Set) *Effects {
	e := &Effects{land: land, bridges: bridges, remains: newReel[Remains](maxRemains)}
	for i := range e.bursts {
		limit, _ := family(i)
		e.bursts[i] = newReel[burst](limit)
	}
	return e
}

// Reset ends every effect.
func (e *Effects) Reset() {
	for i := range e.bursts {
		e.bursts[i].size = 0
	}
	e.bridges.Reset()
	e.thinning = thinning{}
	e.remains.size, e.landed, e.hulls = 0, e.landed[:0], e.hulls[:0]
}

// Observe starts the effects of one tick.
func (e *Effects) Observe(v *fog.View) {
	now := Seconds(v.Tick, 0)
	e.bridges.Observe(v, now)
	for i := range e.bursts {
		for r := &e.bursts[i]; r.size > 0 && now > r.at(0).born+r.at(0).life; {
			r.drop()
		}
	}
	for i := range v.Events {
		e.react(v, &v.Events[i], now)
	}
	e.leaveTrails(v, now)
	e.scorchLanes(v.Strikes, v.Rules, v.Tick)
	e.landed, e.hulls = e.landed[:0], e.hulls[:0]
	for i := range v.Entities {
		switch unit := &v.Entities[i]; {
		case unit.Kind.Locomotor == rules.Sea:
			e.hulls = append(e.hulls, hull{paint.At(unit.Pos), hullLength * Girth(unit.Kind)})
		case unit.Altitude == 0 && unit.Kind.Class == rules.Aircraft:
			e.landed = append(e.landed, unit.ID)
		}
	}
}

// Begin sets how much detail the frame can afford, and draws the effects of
// events. The frame's other methods may follow.
func (e *Effects) Begin(f *Frame) {
	e.watched, e.far, e.shown = f.Stage, f.Far, e.shown[:0]
	wanted := 0
	for i := range e.bursts {
		if f.Far && (i == tracks || i == dust) {
			continue
		}
		_, shapes := family(i)
		r, before := &e.bursts[i], len(e.shown)
		for j := range r.size {
			if b := r.at(j); f.Now >= b.born && f.Now < b.born+b.life && f.Stage.Shows(f.Stage.Project(b.at), b.reach+relief.Rise) {
				e.shown = append(e.shown, b)
			}
		}
		// Even at their plainest, effects take a few shapes each. Of too many, the newest are drawn.
		if excess := len(e.shown) - before - f.Budget/4; excess > 0 {
			e.shown = slices.Delete(e.shown, before, before+excess)
		}
		wanted += shapes * (len(e.shown) - before)
	}
	// Seen from far away, small particles would not be missed.
	budget := f.Budget
	if f.Far {
		budget /= farThrift
	}
	f.detail = min(float64(budget)/float64(wanted+1), f.Stage.Zoom/28, 1)
	for _, b := range e.shown {
		f.Stand(f.floorOf(b.at))
		b.draw(f, b, f.Now-b.born)
	}
}

// Shake returns how far blasts near the middle of a stage move the camera, in cells.
func (e *Effects) Shake(s *paint.Stage, now float64) paint.Spot {
	const seconds = 0.55
	strongest := 0.0
	for _, r := range [...]*reel[burst]{&e.bursts[blasts], &e.bursts[spectacles]} {
		for i := range r.size {
			if b := r.at(i); b.shake > 0 && now >= b.born && now < b.born+seconds && s.Shows(s.Project(b.at), 0) {
				left := 1 - (now-b.born)/seconds
				strongest = max(strongest, b.shake*left*left)
			}
		}
	}
	return paint.Spot{X: math.Sin(now*71) * strongest, Y: math.Cos(now*53) * strongest}
}

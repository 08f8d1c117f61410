// Package veil turns a View's three hard states of fog into a soft field that
// moves smoothly. It imports fog and render/internal/paint.
package veil

import (
	_ "embed"
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/fog"
	"ironstep/render/internal/paint"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// Kage defines daylight, the shaders' twin of Veil.Light.
//
//go:embed veil.kage
var Kage string

// The layers of a veil.
const (
	explored = iota
	visible
	layers
)

// blurReach is how many cells a state spreads, with the weights of blurWeight.
const blurReach = 2

func blurWeight(offset int) int16 { return [...]int16{1, 4, 6, 4, 1}[offset+blurReach] }

// keptEachTick is the share of the way to its goal that a cell has still to go after a tick.
const keptEachTick = 0.72

// Veil is the fog of one map, as it is drawn.
type Veil struct {
	size     image.Point
	tick     rules.Tick
	seat     fog.Viewpoint
	fresh    bool
	states   []fog.State
	goals    [][layers]int16 // blurred states, up to 256
	restless []bool          // by row: some cell has yet to reach its goal
	// pixels holds, for each cell, both layers a tick ago and then both now.
	pixels []byte
	stale  bool // image is behind pixels
	image  *ebiten.Image
}

// New returns the veil of a map.
func New(m *rules.Map) *Veil {
	cells := len(m.Terrain)
	return &Veil{
		size: image.Pt(int(m.Size.X), int(m.Size.Y)), fresh: true,
		states: make([]fog.State, cells), goals: make([][layers]int16, cells),
		restless: make([]bool, m.Size.Y), pixels: make([]byte, 4*cells),
	}
}

// Reset makes the next Follow jump to its view.
func (v *Veil) Reset() { v.fresh = true }

// Follow moves the veil on to the tick of view. It jumps when time has run
// backwards or leapt ahead, or the viewpoint has changed.
func (v *Veil) Follow(view *fog.View) {
	jump := v.fresh || view.Seat != v.seat || view.Tick < v.tick || view.Tick > v.tick+rules.TicksPerSecond
	if !jump && view.Tick == v.tick {
		return
	}
	kept := math.Pow(keptEachTick, float64(view.Tick-v.tick))
	// Nothing changes for one who sees everything.
	if jump || view.Seat != fog.Everything {
		v.read(view)
	}
	v.fresh, v.seat, v.tick = false, view.Seat, view.Tick
	for y, restless := range v.restless {
		if restless {
			v.restless[y] = v.ease(y, int32(kept*256), jump)
			v.stale = true
		}
	}
}

func (v *Veil) read(view *fog.View) {
	for y := range v.size.Y {
		row := v.states[y*v.size.X:][:v.size.X]
		for x, was := range row {
			if now := view.State(fixed.Cell{X: int32(x), Y: int32(y)}); now != was {
				row[x] = now
				v.spread(x, y, was, now)
			}
		}
	}
}

// spread blurs one cell's change into its neighbours' goals. What would leave
// the map is mirrored back, so that the edges are as bright as the middle.
func (v *Veil) spread(x, y int, was, now fog.State) {
	gain := [layers]int16{
		explored: int16(min(now, fog.Explored)) - int16(min(was, fog.Explored)),
		visible:  int16(now/fog.Visible) - int16(was/fog.Visible),
	}
	for dy := -blurReach; dy <= blurReach; dy++ {
		row := mirror(y+dy, v.size.Y)
		v.restless[row] = true
		for dx := -blurReach; dx <= blurReach; dx++ {
			goal, weight := &v.goals[row*v.size.X+mirror(x+dx, v.size.X)], blurWeight(dx)*blurWeight(dy)
			goal[explored] += gain[explored] * weight
			goal[visible] += gain[visible] * weight
		}
	}
}

func mirror(i, size int) int {
	if i < 0 {
		i = -1 - i
	}
	if i >= size {
		i = max(2*size-1-i, 0)
	}
	return i
}

// ease keeps kept/256 of each cell's way to its goal, and reports whether any moved.
func (v *Veil) ease(y int, kept int32, jump bool) (moved bool) {
	for i := y * v.size.X; i < (y+1)*v.size.X; i++ {
		pixel := v.pixels[4*i:][:4]
		for layer, goal := range v.goals[i] {
			goal, was := int32(min(goal, 255)), int32(pixel[layers+layer])
			if jump {
				was = goal
			}
			pixel[layer], pixel[layers+layer] = byte(was), byte(goal+(was-goal)*kept/256)
			moved = moved || was != goal
		}
	}
	return moved
}

// Light returns the daylight on a place, a fraction of the way through the
// last tick: 0 where unexplored, about a half where explored, 1 where visible.
func (v *Veil) Light(at paint.Spot, fraction float64) float64 {
	if v.seat == fog.Everything {
		return 1
	}
	x, y := min(max(int(at.X), 0), v.size.X-1), min(max(int(at.Y), 0), v.size.Y-1)
	pixel := v.pixels[4*(y*v.size.X+x):][:4]
	layer := func(i int) float64 { return paint.Lerp(float64(pixel[i]), float64(pixel[layers+i]), fraction) / 255 }
	return paint.Ease(0.2, 0.9, layer(explored)) * paint.Lerp(0.55, 1, paint.Ease(0.15, 0.8, layer(visible)))
}

// Image returns the veil as the source 1 that Kage reads.
func (v *Veil) Image() *ebiten.Image {
	v.image = paint.Refit(v.image, v.size)
	if v.stale {
		v.image.WritePixels(v.pixels)
		v.stale = false
	}
	return v.image
}

// Dispose frees the image.
func (v *Veil) Dispose() { paint.Free(v.image) }

// Package softfog turns a View's three hard states of fog into a soft field that
// moves smoothly. It imports fog and render/internal/paint.
package softfog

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

// Kage defines daylight, the shaders' twin of Field.Light.
//
//go:embed softfog.kage
var Kage string

// Beyond is how many cells past the map's edge the last daylight falls.
const Beyond = 11

// The layers of the soft fog.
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

// Field is the fog of one map, as it is drawn.
type Field struct {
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

// New returns the soft fog of a map.
func New(m *rules.Map) *Field {
	cells := len(m.Terrain)
	return &Field{
		size: image.Pt(int(m.Size.X), int(m.Size.Y)), fresh: true,
		states: make([]fog.State, cells), goals: make([][layers]int16, cells),
		restless: make([]bool, m.Size.Y), pixels: make([]byte, 4*cells),
	}
}

// Reset makes the next Follow jump to its view.
func (f *Field) Reset() { f.fresh = true }

// Follow moves the soft fog on to the tick of view. It jumps when time has run
// backwards or leapt ahead, or the viewpoint has changed.
func (f *Field) Follow(view *fog.View) {
	jump := f.fresh || view.Seat != f.seat || view.Tick < f.tick || view.Tick > f.tick+rules.TicksPerSecond
	if !jump && view.Tick == f.tick {
		return
	}
	kept := math.Pow(keptEachTick, float64(view.Tick-f.tick))
	// Nothing changes for one who sees everything.
	if jump || view.Seat != fog.Everything {
		f.read(view)
	}
	f.fresh, f.seat, f.tick = false, view.Seat, view.Tick
	for y, restless := range f.restless {
		if restless {
			f.restless[y] = f.ease(y, int32(kept*256), jump)
			f.stale = true
		}
	}
}

func (f *Field) read(view *fog.View) {
	for y := range f.size.Y {
		row := f.states[y*f.size.X:][:f.size.X]
		for x, was := range row {
			if now := view.State(fixed.Cell{X: int32(x), Y: int32(y)}); now != was {
				row[x] = now
				f.spread(x, y, was, now)
			}
		}
	}
}

// spread blurs one cell's change into its neighbours' goals. What would leave
// the map is mirrored back, so that the edges are as bright as the middle.
func (f *Field) spread(x, y int, was, now fog.State) {
	gain := [layers]int16{
		explored: int16(min(now, fog.Explored)) - int16(min(was, fog.Explored)),
		visible:  int16(now/fog.Visible) - int16(was/fog.Visible),
	}
	for dy := -blurReach; dy <= blurReach; dy++ {
		row := mirror(y+dy, f.size.Y)
		f.restless[row] = true
		for dx := -blurReach; dx <= blurReach; dx++ {
			goal, weight := &f.goals[row*f.size.X+mirror(x+dx, f.size.X)], blurWeight(dx)*blurWeight(dy)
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
func (f *Field) ease(y int, kept int32, jump bool) (moved bool) {
	for i := y * f.size.X; i < (y+1)*f.size.X; i++ {
		pixel := f.pixels[4*i:][:4]
		for layer, goal := range f.goals[i] {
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
func (f *Field) Light(at paint.Spot, fraction float64) float64 {
	border := 1.0
	if dx, dy := math.Abs(2*at.X-float64(f.size.X))-float64(f.size.X), math.Abs(2*at.Y-float64(f.size.Y))-float64(f.size.Y); dx > 0 || dy > 0 {
		out := math.Hypot(max(dx, 0), max(dy, 0)) / 2
		border = paint.Lerp(1, 0.74, paint.Ease(0, 1, out)) * (1 - paint.Ease(3, Beyond-1, out))
	}
	if f.seat == fog.Everything {
		return border
	}
	x, y := min(max(int(at.X), 0), f.size.X-1), min(max(int(at.Y), 0), f.size.Y-1)
	pixel := f.pixels[4*(y*f.size.X+x):][:4]
	layer := func(i int) float64 { return paint.Lerp(float64(pixel[i]), float64(pixel[layers+i]), fraction) / 255 }
	return border * paint.Ease(0.2, 0.9, layer(explored)) * paint.Lerp(0.55, 1, paint.Ease(0.15, 0.8, layer(visible)))
}

// Image returns the soft fog as the source 1 that Kage reads.
func (f *Field) Image() *ebiten.Image {
	f.image = paint.Refit(f.image, f.size)
	if f.stale {
		f.image.WritePixels(f.pixels)
		f.stale = false
	}
	return f.image
}

// Dispose frees the image.
func (f *Field) Dispose() { paint.Free(f.image) }

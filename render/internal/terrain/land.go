// Package terrain turns a map into ground, water, plateaus, cliffs, bridges, scenery and a border,
// and draws them. It imports sim/rules, and paint, relief and softfog beside it.
package terrain

import (
	"image"

	"ironstep/render/internal/paint"
	"ironstep/render/internal/relief"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// How far cliffs and scenery reach from the middle of their cells: up, and to the side.
const maxHeight, maxReach = 2.8, 1.8

// farZoom is the zoom below which cliffs are plain, and forests have fewer and larger trees.
const farZoom = 16

// facesPerRim is about how many faces a cell near the edge of a cliff takes.
const facesPerRim = 32

// regions holds the outlines of a map's kinds of terrain.
type regions struct {
	water, road, cliff, forest field
	high, ramp                 field // empty on a flat map
}

// newRegions reads the terrain of the cells within margin of a map.
func newRegions(size fixed.Cell, margin int, terrain func(x, y int) rules.Terrain, shape *relief.Relief) regions {
	of := func(a, b rules.Terrain) field {
		return newField(size, margin, func(x, y int) bool { t := terrain(x, y); return t == a || t == b })
	}
	r := regions{
		water: of(rules.Water, rules.Bridge), road: of(rules.Road, rules.Bridge),
		cliff: of(rules.Cliff, rules.Cliff), forest: of(rules.Forest, rules.Forest),
	}
	if !shape.Flat() {
		r.high = newField(size, margin, func(x, y int) bool { return shape.Node(x, y).Z > relief.Rise/2 })
		r.ramp = of(rules.Ramp, rules.Ramp)
	}
	return r
}

// Land is all of a map's look that never changes. To show a map that has changed, make a new one.
type Land struct {
	Theme  *Theme
	Size   image.Point
	Relief *relief.Relief

	regions
	source  *rules.Map
	wide    *rules.Map // source with its border
	tallest float64    // of cliffs and scenery, above low ground
	props   grid[Prop]
	woods   grid[Prop] // what stands for props from afar
	blocks  grid[Block]
	raised  raised
	faces   []face
	plain   []face // what stands for faces from afar
	ledges  []ledge
	decks   []patch
}

// New works out the look of a map. It needs no display.
func New(m *rules.Map) *Land {
	l := &Land{
		Theme: themeOf(m.Theme), Size: image.Pt(int(m.Size.X), int(m.Size.Y)), Relief: relief.New(m),
		source: m, wide: bordered(m), tallest: maxHeight,
	}
	l.regions = newRegions(m.Size, margin, l.terrain, l.Relief)
	cells := image.Rectangle{Max: l.Size}.Inset(-margin)
	l.props.fill(cells, l.plant)
	l.woods.fill(cells, l.thin)
	rims := 0
	for _, depth := range l.cliff.depth {
		if depth > 0 && depth < 2*tierDepth {
			rims++
		}
	}
	l.faces = make([]face, 0, rims*facesPerRim)
	if l.Relief.Flat() {
		l.blocks.fill(cells, l.carve)
		return l
	}
	l.tallest += relief.Rise
	l.raised = raised{slopes: newGrid[patch](cells), rims: newGrid[patch](cells), tops: make([][]run, cells.Dy())}
	l.blocks.fill(cells, func(blocks []Block, x, y int) []Block { return l.carve(l.raise(blocks, x, y), x, y) })
	return l
}

// terrain returns what a cell of the map or its border is made of.
func (l *Land) terrain(x, y int) rules.Terrain {
	return l.wide.At(l.wide.Bounds().Nearest(fixed.Cell{X: int32(x + margin), Y: int32(y + margin)}))
}

// Height returns how far the ground under a point lies above low ground.
func (l *Land) Height(at paint.Spot) float64 { return l.Relief.Height(at.Ground()) }

// Props yields the scenery that may show on a stage, some at a time.
func (l *Land) Props(s *paint.Stage, yield func([]Prop)) {
	if s.Zoom < farZoom {
		l.woods.shown(s, l.tallest, yield)
		return
	}
	l.props.shown(s, l.tallest, yield)
}

// Blocks yields the cliffs and bridges that may show on a stage, some at a time.
func (l *Land) Blocks(s *paint.Stage, yield func([]Block)) { l.blocks.shown(s, l.tallest, yield) }

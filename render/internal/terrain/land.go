// Package terrain turns a map into ground, water, plateaus, cliffs, bridges, scenery and a border,
// and draws them. It imports sim/rules, and paint, relief and softfog beside it.
package terrain

import (
	"image"
	"slices"

	"ironstep/render/internal/paint"
	"ironstep/render/internal/relief"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// How far cliffs and scenery reach from the middle of their cells: up, and to the side.
const maxHeight, maxReach = 2.8, 1.8

// farZoom is the zoom below which cliffs are plain, and forests have fewer and larger trees.
const farZoom = 16

// regions holds the outlines of a map's kinds of terrain.
type regions struct {
	water, road, cliff, forest field
	high, ramp                 field // empty on a flat map
}

// outlineOf is one of the regions' fields, and what tells its cells.
type outlineOf struct {
	*field
	inside func(x, y int) bool
}

// outlines lists the fields that a map has.
func (r *regions) outlines(terrain func(x, y int) rules.Terrain, shape *relief.Relief) []outlineOf {
	of := func(f *field, a, b rules.Terrain) outlineOf {
		return outlineOf{f, func(x, y int) bool { t := terrain(x, y); return t == a || t == b }}
	}
	all := []outlineOf{
		of(&r.water, rules.Water, rules.Bridge), of(&r.road, rules.Road, rules.Bridge),
		of(&r.cliff, rules.Cliff, rules.Cliff), of(&r.forest, rules.Forest, rules.Forest),
	}
	if shape.Flat() {
		return all
	}
	high := outlineOf{&r.high, func(x, y int) bool { return shape.Node(x, y).Z > relief.Rise/2 }}
	return append(all, high, of(&r.ramp, rules.Ramp, rules.Ramp))
}

// newRegions reads the terrain of the cells within margin of a map.
func newRegions(size fixed.Cell, margin int, terrain func(x, y int) rules.Terrain, shape *relief.Relief) (r regions) {
	for _, o := range r.outlines(terrain, shape) {
		*o.field = newField(size, margin, o.inside)
	}
	return r
}

// Land is all of a map's look that no match changes. It follows the map's own changes only by Amend.
type Land struct {
	Theme  *Theme
	Size   image.Point
	Relief *relief.Relief

	regions
	source  *rules.Map // a copy of the cells that it shows
	wide    *rules.Map // source with its border
	tallest float64    // of cliffs and scenery, above low ground
	props   grid[Prop]
	woods   grid[Prop] // what stands for props from afar
	blocks  grid[Block]
	decks   grid[patch]
	raised  raised
	mesh    // of the block that is being made

	sketches
	stale     []image.Rectangle // the cells that have been amended since the ground was last painted
	nextPiece int               // the key from which Amend goes on
}

// New works out the look of a map. It needs no display.
func New(m *rules.Map) *Land {
	m = &rules.Map{Theme: m.Theme, Size: m.Size, Terrain: slices.Clone(m.Terrain), Levels: slices.Clone(m.Levels)}
	l := &Land{
		Theme: themeOf(m.Theme), Size: image.Pt(int(m.Size.X), int(m.Size.Y)), Relief: relief.New(m),
		source: m, wide: bordered(m), tallest: maxHeight,
	}
	l.regions = newRegions(m.Size, margin, l.terrain, l.Relief)
	cells := l.cells()
	l.props, l.woods, l.blocks, l.decks = newGrid[Prop](cells), newGrid[Prop](cells), newGrid[Block](cells), newGrid[patch](cells)
	if !l.Relief.Flat() {
		l.tallest += relief.Rise
		l.raised = newRaised(cells)
	}
	l.buildScenery(cells)
	l.buildShapes(cells)
	return l
}

// cells returns those of the map and its border.
func (l *Land) cells() image.Rectangle { return image.Rectangle{Max: l.Size}.Inset(-margin) }

// buildScenery makes the trees, stones and bushes of an area.
func (l *Land) buildScenery(planted image.Rectangle) {
	l.props.fill(planted, l.plant)
	l.woods.fill(planted, l.thin)
}

// buildShapes makes the cliffs, bridges and high ground of an area.
func (l *Land) buildShapes(carved image.Rectangle) {
	for y := carved.Min.Y; y < carved.Max.Y; y++ {
		for x := carved.Min.X; x < carved.Max.X; x++ {
			if !l.Relief.Flat() {
				l.blocks.things = l.raise(l.blocks.things, x, y)
			}
			l.blocks.things = l.carve(l.blocks.things, x, y)
			l.blocks.endCell()
			l.decks.endCell()
		}
		l.blocks.commit(carved.Min.X, y)
		l.decks.commit(carved.Min.X, y)
		if !l.Relief.Flat() {
			l.raised.commit(carved.Min.X, y)
		}
	}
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

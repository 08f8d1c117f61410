// Package terrain turns a map into ground, water, cliffs, bridges and scenery,
// and draws them. It imports sim/rules, and paint and softfog beside it.
package terrain

import (
	"image"

	"ironstep/render/internal/paint"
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
type regions struct{ water, road, cliff, forest field }

func newRegions(m *rules.Map) regions {
	return regions{
		water:  newField(m, func(t rules.Terrain) bool { return t == rules.Water || t == rules.Bridge }),
		road:   newField(m, func(t rules.Terrain) bool { return t == rules.Road || t == rules.Bridge }),
		cliff:  newField(m, func(t rules.Terrain) bool { return t == rules.Cliff }),
		forest: newField(m, func(t rules.Terrain) bool { return t == rules.Forest }),
	}
}

// Land is all of a map's look that never changes.
type Land struct {
	Theme *Theme
	Size  image.Point

	regions
	source *rules.Map
	props  grid[Prop]
	woods  grid[Prop] // what stands for props from afar
	blocks grid[Block]
	faces  []face
	plain  []face // what stands for faces from afar
	ledges []ledge
	decks  [][3]paint.Spot
}

// New works out the look of a map. It needs no display.
func New(m *rules.Map) *Land {
	l := &Land{Theme: themeOf(m.Theme), Size: image.Pt(int(m.Size.X), int(m.Size.Y)), regions: newRegions(m), source: m}
	l.props.fill(l.Size, l.plant)
	l.woods.fill(l.Size, l.thin)
	rims := 0
	for _, depth := range l.cliff.depth {
		if depth > 0 && depth < 2*tierDepth {
			rims++
		}
	}
	l.faces = make([]face, 0, rims*facesPerRim)
	l.blocks.fill(l.Size.Add(image.Pt(1, 1)), l.carve)
	return l
}

func (l *Land) terrain(x, y int) rules.Terrain {
	return l.source.Terrain[l.water.index(x, y)]
}

// Wet reports whether a place is open water.
func (l *Land) Wet(at paint.Spot) bool {
	return l.source.At(fixed.Cell{X: int32(at.X), Y: int32(at.Y)}) == rules.Water
}

// Props yields the scenery that may show on a stage, some at a time.
func (l *Land) Props(s *paint.Stage, yield func([]Prop)) {
	if s.Zoom < farZoom {
		l.woods.shown(s, yield)
		return
	}
	l.props.shown(s, yield)
}

// Blocks yields the cliffs and bridges that may show on a stage, some at a time.
func (l *Land) Blocks(s *paint.Stage, yield func([]Block)) { l.blocks.shown(s, yield) }

// grid holds things by cell, in reading order.
type grid[T any] struct {
	size   image.Point
	starts []int32
	things []T
}

func (g *grid[T]) fill(size image.Point, add func(things []T, x, y int) []T) {
	g.size, g.starts = size, make([]int32, 1, size.X*size.Y+1)
	for y := range size.Y {
		for x := range size.X {
			g.things = add(g.things, x, y)
			g.starts = append(g.starts, int32(len(g.things)))
		}
	}
}

func (g *grid[T]) shown(s *paint.Stage, yield func([]T)) {
	s.Rows(image.Rectangle{Max: g.size}, maxReach, maxHeight, func(y, from, to int) {
		yield(g.run(y, from, to))
	})
}

// run returns the things in some cells of a row.
func (g *grid[T]) run(y, from, to int) []T {
	return g.things[g.starts[y*g.size.X+from]:g.starts[y*g.size.X+to]]
}

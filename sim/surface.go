package sim

import (
	"ironstep/sim/fixed"
	"ironstep/sim/internal/path"
	"ironstep/sim/rules"
)

// grids holds a grid for each locomotor that needs a route. That of amphibians is nil if the rules have none.
type grids [rules.Air]*path.Grid

func newGrids(r *rules.Rules, m *rules.Map, effort *path.Meter) (all grids) {
	brinks := findBrinks(m)
	for l := range rules.Air {
		if l == rules.Amphibious && !hasLocomotor(r, l) {
			continue
		}
		all[l] = path.NewGrid(m.Size, func(c fixed.Cell) bool { return m.Carries(l, c) })
		all[l].Meter = effort
		if m.Levels != nil && l != rules.Sea {
			all[l].AddLedges(brinks, m.CanStep)
		}
	}
	return all
}

// findBrinks returns the cells of each square of four that does not lie on one level.
func findBrinks(m *rules.Map) (brinks []fixed.Cell) {
	found, width := make([]bool, len(m.Levels)), int(m.Size.X)
	for i := 0; i+width+1 < len(m.Levels); i++ {
		top, bottom := [2]rules.Level(m.Levels[i:]), [2]rules.Level(m.Levels[i+width:])
		if top == bottom && top[0] == top[1] || i%width == width-1 {
			continue
		}
		for _, at := range [...]int{i, i + 1, i + width, i + width + 1} {
			if !found[at] {
				found[at], brinks = true, append(brinks, fixed.Cell{X: int32(at % width), Y: int32(at / width)})
			}
		}
	}
	return brinks
}

func hasLocomotor(r *rules.Rules, l rules.Locomotor) bool {
	for i := range r.Kinds {
		if r.Kinds[i].Locomotor == l {
			return true
		}
	}
	return false
}

func (all *grids) copyFrom(src *grids) {
	for l, grid := range all {
		if grid != nil {
			grid.CopyFrom(src[l])
		}
	}
}

// setCells opens or closes the cells of a building of kind k, to all whom it bars.
func (all *grids) setCells(k *rules.Kind, site fixed.Rect, open bool) {
	for l, grid := range all {
		if grid != nil && bars(k, rules.Locomotor(l)) {
			grid.Set(site, open)
		}
	}
}

// bars reports whether a building of kind k, or the fall of a bridge, closes cells to the locomotor l.
func bars(k *rules.Kind, l rules.Locomotor) bool {
	return l == k.Locomotor || l == rules.Amphibious && !k.Bridge
}

// surface is the land or the water as one locomotor finds it.
type surface struct {
	*path.Grid
	walk    *path.Walk
	terrain *rules.Map
}

func (w *World) surface(l rules.Locomotor) surface { return surface{w.grids[l], &w.walk, w.terrain} }

// surfaceOf returns what a kind moves over or stands on. For an aircraft that is the land below.
func (w *World) surfaceOf(k *rules.Kind) surface {
	if k.Locomotor == rules.Air {
		return w.surface(rules.Land)
	}
	return w.surface(k.Locomotor)
}

func (w *World) under(e *Entity) surface { return w.surfaceOf(w.kind(e)) }

// alike reports whether two units get about in the same way.
func (w *World) alike(a, b *Entity) bool { return w.kind(a).Locomotor == w.kind(b).Locomotor }

// layer says who can touch whom: Land, Sea or Air. A ship passes under what drives over a bridge.
type layer uint8

// layerOf returns the layer of an entity of kind k in c. An amphibian is in that of whatever else could be there.
func (w *World) layerOf(k *rules.Kind, c fixed.Cell) layer {
	switch {
	case k.Class == rules.Aircraft:
		return layer(rules.Air)
	case k.Locomotor != rules.Amphibious:
		return layer(k.Locomotor)
	case w.grids[rules.Land].Open(c):
		return layer(rules.Land)
	}
	return layer(rules.Sea)
}

// canTouch reports whether two entities would meet if they came close: no layer and no ledge parts them.
func (w *World) canTouch(a, b *Entity) bool {
	here, there := a.Pos.Cell(), b.Pos.Cell()
	return w.layerOf(w.kind(a), here) == w.layerOf(w.kind(b), there) && w.terrain.Joins(here, there)
}

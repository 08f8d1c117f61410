package terrain

import (
	"image"
	"math"

	"ironstep/render/internal/paint"
	"ironstep/render/internal/softfog"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// margin is how many cells of border lie round a map: as far as any daylight falls.
const margin = softfog.Beyond

// bordered returns a map that has m in its middle. Water runs on beyond the edge, and
// land turns to forest and crags, so that nothing out there looks open to units.
func bordered(m *rules.Map) *rules.Map {
	wide := &rules.Map{Size: m.Size.Add(fixed.Cell{X: 2 * margin, Y: 2 * margin})}
	wide.Terrain = make([]rules.Terrain, 0, wide.Size.X*wide.Size.Y)
	for c := range m.Bounds().Grow(margin).Cells {
		wide.Terrain = append(wide.Terrain, borderedAt(m, c))
	}
	return wide
}

func borderedAt(m *rules.Map, c fixed.Cell) rules.Terrain {
	if m.Bounds().Has(c) {
		return m.At(c)
	}
	return beyond(m, c)
}

// amendBorder brings l.wide up to date with some cells of the source, and returns where it has changed.
func (l *Land) amendBorder(cells fixed.Rect) (changed image.Rectangle) {
	const farthestDrift = margin * 3 / 2 // from the border's corner
	area := areaOf(cells)
	if wider := l.withBorder(area); wider != area {
		area = wider.Inset(-farthestDrift).Intersect(l.cells())
	}
	for c := range cellsOf(area).Cells {
		if l.source.Bounds().Has(c) && !cells.Has(c) {
			continue
		}
		if was, now := &l.wide.Terrain[l.wide.Index(c.Add(fixed.Cell{X: margin, Y: margin}))], borderedAt(l.source, c); *was != now {
			*was, changed = now, changed.Union(cellAt(int(c.X), int(c.Y)))
		}
	}
	return changed
}

// beyond returns the terrain of a cell outside a map.
func beyond(m *rules.Map, c fixed.Cell) rules.Terrain {
	const (
		meander = 0.9 // cells that the edge's terrain may drift sideways, for each cell out
		blend   = 5.0 // cells over which the edge's own forest or crag gives way
	)
	edge := m.Bounds().Nearest(c)
	out := math.Sqrt(float64(c.DistSq(edge)))
	drift := func(seed int) int32 { return int32(math.Round((out - 1) * meander * swell(c, seed))) }
	copied := m.At(m.Bounds().Nearest(edge.Add(fixed.Cell{X: drift(1) * sameAs(c.X, edge.X), Y: drift(2) * sameAs(c.Y, edge.Y)})))
	if copied.Sailable() && m.Level(edge) == rules.Low {
		return rules.Water
	}
	rocky := swell(c, 3) + themeOf(m.Theme).crags + out/(2*margin)
	if kept := 2 * paint.Clamp(1-out/blend); copied == rules.Cliff {
		rocky += kept
	} else if copied == rules.Forest {
		rocky -= kept
	}
	if rocky > 0 {
		return rules.Cliff
	}
	return rules.Forest
}

func sameAs(a, b int32) int32 {
	if a == b {
		return 1
	}
	return 0
}

// swell is smooth noise from -1 to 1.
func swell(c fixed.Cell, seed int) float64 {
	const period = 7 // cells
	x, y := int(c.X)+margin, int(c.Y)+margin
	knot := func(dx, dy int) float64 {
		dice := paint.Seed(x/period+dx, y/period+dy, 20+seed)
		return dice.Spread(1)
	}
	u, v := paint.Ease(0, period, float64(x%period)), paint.Ease(0, period, float64(y%period))
	return paint.Lerp(paint.Lerp(knot(0, 0), knot(1, 0), u), paint.Lerp(knot(0, 1), knot(1, 1), u), v)
}

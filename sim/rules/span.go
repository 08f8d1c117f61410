package rules

import (
	"iter"
	"slices"

	"ironstep/sim/fixed"
)

const (
	// MaxSpanLength is the most cells along a bridge that can fall.
	MaxSpanLength = 32
	// MaxBridgeWidth also tells a bridge from a road that happens to run from one shore to another.
	MaxBridgeWidth = 8

	maxSpans = 64
)

// Span is a bridge that can fall. Its cells are Water, which it opens to ground units while it stands.
type Span struct {
	Cells    fixed.Rect
	EastWest bool // the way that traffic crosses it; otherwise north and south
}

// Ends returns the two rows of land that the bridge joins: the western or northern one first.
func (s Span) Ends() [2]fixed.Rect {
	first, last := s.Cells, s.Cells
	if s.EastWest {
		first.Min.X, first.Max.X, last.Min.X, last.Max.X = first.Min.X-1, first.Min.X, last.Max.X, last.Max.X+1
	} else {
		first.Min.Y, first.Max.Y, last.Min.Y, last.Max.Y = first.Min.Y-1, first.Min.Y, last.Max.Y, last.Max.Y+1
	}
	return [2]fixed.Rect{first, last}
}

// BridgeAt returns the index in Bridges of the one that lies over c, or -1.
func (m *Map) BridgeAt(c fixed.Cell) int {
	return slices.IndexFunc(m.Bridges, func(s Span) bool { return s.Cells.Has(c) })
}

// Footprint is Kind.Footprint for an entity on this map, where a bridge covers its span.
func (m *Map) Footprint(k *Kind, pos fixed.Vec) fixed.Rect {
	if span := m.SpanOf(k, pos); span != nil {
		return span.Cells
	}
	return k.Footprint(pos)
}

// SpanOf returns the span of an entity of kind k at pos, or nil if that is no bridge.
func (m *Map) SpanOf(k *Kind, pos fixed.Vec) *Span {
	if k.Bridge {
		if i := m.BridgeAt(pos.Cell()); i >= 0 {
			return &m.Bridges[i]
		}
	}
	return nil
}

// BridgeKind returns the kind that stands for a map's Bridges, or nil if they never fall under these rules.
func (r *Rules) BridgeKind() *Kind {
	if i := slices.IndexFunc(r.Kinds, func(k Kind) bool { return k.Bridge }); i >= 0 {
		return &r.Kinds[i]
	}
	return nil
}

// Walkable reports whether ground units can cross c while every bridge stands.
func (m *Map) Walkable(c fixed.Cell) bool {
	return m.At(c).Passable() || m.At(c) == Water && m.BridgeAt(c) >= 0
}

// takeSpans makes a bridge of each group of marked cells, or else notes why it is none.
func (d *Draft) takeSpans() {
	d.Bridges, d.spanFaults, d.spansStale = nil, nil, false
	for _, group := range d.regionsFrom(markedCells(&d.Map, d.spanned), d.isSpanned).cells {
		first, s := group[0], Span{Cells: boundsOf(group)}
		size := fixed.Cell{X: s.Cells.Max.X - s.Cells.Min.X, Y: s.Cells.Max.Y - s.Cells.Min.Y}
		if s.EastWest = d.joinsLand(Span{s.Cells, true}); !s.EastWest {
			size.X, size.Y = size.Y, size.X
		}
		fail := func(code fault, format string, args ...any) {
			d.spanFaults = append(d.spanFaults, d.problem(code, "", first, format, args...))
		}
		switch {
		case len(d.Bridges)+len(d.spanFaults) == maxSpans:
			fail(faultManyBridges, "there are more bridges than the limit of %d", maxSpans)
			return
		case len(group) != int(size.X*size.Y):
			fail(faultBridgeShape, "the bridge at %s is no rectangle", cellText(first))
		case !d.joinsLand(s):
			fail(faultBridgeEnds, "the bridge at %s needs low, open land along both of its ends", cellText(first))
		case size.X > MaxSpanLength || size.Y > MaxBridgeWidth:
			fail(faultBridgeSize, "the bridge at %s is %d cells long and %d wide; the limits are %d and %d",
				cellText(first), size.X, size.Y, MaxSpanLength, MaxBridgeWidth)
		default:
			d.Bridges = append(d.Bridges, s)
		}
	}
}

// markedCells yields the cells whose marks are set, in reading order.
func markedCells(m *Map, marks []bool) iter.Seq[fixed.Cell] {
	return func(yield func(fixed.Cell) bool) {
		for i, marked := range marks {
			if marked && !yield(m.cellAt(i)) {
				return
			}
		}
	}
}

func (m *Map) joinsLand(s Span) bool {
	for _, end := range s.Ends() {
		for c := range end.Cells {
			if !m.At(c).Passable() || m.Level(c) != Low {
				return false
			}
		}
	}
	return true
}

func boundsOf(cells []fixed.Cell) fixed.Rect {
	r := fixed.Rect{Min: cells[0]}
	for _, c := range cells {
		r.Min = fixed.Cell{X: min(r.Min.X, c.X), Y: min(r.Min.Y, c.Y)}
		r.Max = fixed.Cell{X: max(r.Max.X, c.X+1), Y: max(r.Max.Y, c.Y+1)}
	}
	return r
}

// markBridges makes a Bridge, which never falls, of just those roads in a row that span water.
func (m *Map) markBridges(row int32) {
	for i := int(row * m.Size.X); i < int((row+1)*m.Size.X); i++ {
		if t := m.Terrain[i]; t != Road && t != Bridge {
			continue
		}
		m.Terrain[i] = Road
		if c := m.cellAt(i); m.Level(c) == Low && (m.spansWater(c, fixed.Cell{X: 1}) || m.spansWater(c, fixed.Cell{Y: 1})) {
			m.Terrain[i] = Bridge
		}
	}
}

// spansWater reports whether the road at c has water on both sides, along one
// axis. The map's edge may stand for one side.
func (m *Map) spansWater(c, step fixed.Cell) bool {
	width, wet := 1, false
	for _, d := range [...]fixed.Cell{step, {X: -step.X, Y: -step.Y}} {
		end := c.Add(d)
		for ; width <= MaxBridgeWidth && (m.At(end) == Road || m.At(end) == Bridge); end = end.Add(d) {
			width++
		}
		if m.At(end) != Water && m.Bounds().Has(end) {
			return false
		}
		wet = wet || m.At(end) == Water
	}
	return wet && width <= MaxBridgeWidth
}

package terrain

import (
	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/render/internal/paint"
	"ironstep/sim/rules"
)

// bridgeCorner is a node of the mesh whose region is everything but open water.
func (l *Land) bridgeCorner(x, y int) corner {
	c := corner{Spot: paint.Spot{X: float64(x) + 0.5, Y: float64(y) + 0.5}, depth: 1}
	if l.terrain(x, y) == rules.Water {
		c.depth = -1
	}
	return c
}

// addDeck adds a piece of a bridge's deck, and the parapet and arch along its
// edge. The deck is level with the ground, and the rest hangs below.
func (l *Land) addDeck(inner []paint.Spot, edge []brink) {
	for _, b := range edge {
		inner = append(inner, b.at)
	}
	l.decks.things = appendFan(l.decks.things, inner...)
	if edge == nil {
		return
	}
	a, b := edge[0].at, edge[1].at
	outward, color := outwardOf(a, b), l.Theme.palette[stone]
	along := b.Sub(a).Scale(1 / b.Sub(a).Len())
	// A pier stands at the middle of each cell's side; an edge that flares onto the bank has no arch.
	pier := func(end brink) bool { return end.outward.X == 0 || end.outward.Y == 0 }
	if outward.X == 0 || outward.Y == 0 {
		l.addArch(a.Add(outward.Scale(0.07)), b.Add(outward.Scale(0.07)), pier(edge[0]))
	}
	l.ledges = append(l.ledges, ledge{a.Up(0.7), b.Up(0.7), outward})
	l.addBox(a, b, 0.08, -0.1, 0.13, color, 0.85)
	for _, end := range edge {
		if pier(end) {
			l.addBox(end.at.Sub(along.Scale(0.1)), end.at.Add(along.Scale(0.1)), 0.11, 0.13, 0.24, color.Scale(1.06), 0.9)
		}
	}
}

// addArch adds the half of an arch under the edge from a to b, with its pier at a or else at b.
func (l *Land) addArch(a, b paint.Spot, pierFirst bool) {
	const waterline = -0.62
	// How far along from the pier, and how low the masonry hangs there.
	curve := [...][2]float64{{0, waterline}, {0.28, waterline}, {0.3, -0.42}, {0.45, -0.28}, {0.7, -0.2}, {1, -0.17}}
	panel := func(p, q paint.Spot, top float64, color paint.Color) {
		shade := func(z float64) float32 { return float32(1 + 0.4*z) }
		pTop, qTop := paint.Spot{X: p.X, Y: p.Y, Z: top}, paint.Spot{X: q.X, Y: q.Y, Z: top}
		l.addFace(face{corners: [3]paint.Spot{qTop, pTop, p}, shade: [3]float32{1, 1, shade(p.Z)}, color: color})
		l.addFace(face{corners: [3]paint.Spot{qTop, p, q}, shade: [3]float32{1, shade(p.Z), shade(q.Z)}, color: color})
	}
	panel(a.Up(waterline+0.1), b.Up(waterline+0.1), -0.1, l.Theme.palette[depths].Scale(0.55))
	for i := 1; i < len(curve); i++ {
		p, q := a.Mix(b, curve[i-1][0]).Up(curve[i-1][1]), a.Mix(b, curve[i][0]).Up(curve[i][1])
		if !pierFirst {
			p, q = b.Mix(a, curve[i][0]).Up(curve[i][1]), b.Mix(a, curve[i-1][0]).Up(curve[i-1][1])
		}
		panel(p, q, 0, l.Theme.palette[stone].Scale(0.95))
	}
}

// addBox adds a wall from a to b, whose foot is darkened to the share foot.
// Nothing below the deck is added on its inner side.
func (l *Land) addBox(a, b paint.Spot, halfWidth, bottom, top float64, color paint.Color, foot float32) {
	out := outwardOf(a, b).Scale(halfWidth)
	base := [4]paint.Spot{a.Add(out), b.Add(out), b.Sub(out), a.Sub(out)}
	for i, p := range base {
		q, low := base[(i+1)%4], bottom
		if i > 0 {
			low = max(bottom, 0)
		}
		if low < top {
			l.addFace(face{corners: [3]paint.Spot{q.Up(top), p.Up(top), p.Up(low)}, shade: [3]float32{1, 1, foot}, color: color})
			l.addFace(face{corners: [3]paint.Spot{q.Up(top), p.Up(low), q.Up(low)}, shade: [3]float32{1, foot, foot}, color: color})
		}
	}
	for i := 2; i < 4 && top > 0; i++ {
		l.addFace(face{corners: [3]paint.Spot{base[0].Up(top), base[i-1].Up(top), base[i].Up(top)}, shade: [3]float32{1, 1, 1}, color: color})
	}
}

// CoverWithDecks adds the decks within reach cells of a place again, to cover what has been drawn on them.
func (l *Land) CoverWithDecks(s *paint.Stage, solids *paint.Batch, at paint.Spot, reach float64) {
	l.decks.within(cellAt(int(at.X), int(at.Y)).Inset(-int(reach)-1-buildReach), func(decks []patch) {
		for _, deck := range decks {
			if deck[0].Sub(at).Len() < reach+1 {
				l.project(s, &face{corners: deck, normal: paint.Spot{Z: 1}, color: paint.Color{1, 1, 1}, shade: [3]float32{1, 1, 1}, turfed: true}, solids)
			}
		}
	})
}

// Lay makes a figure's quads take the fog and the shadows of the ground that they cover.
func Lay(s *paint.Stage, quads []ebiten.Vertex) {
	for i := range quads {
		v := &quads[i]
		v.Custom1, v.Custom2, v.Custom3 = laidFigure, v.DstX-float32(s.Viewport.Min.X), v.DstY-float32(s.Viewport.Min.Y)
	}
}

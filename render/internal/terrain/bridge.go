package terrain

import (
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
	for i := 2; i < len(inner); i++ {
		l.decks = append(l.decks, [3]paint.Spot{inner[0], inner[i-1], inner[i]})
	}
	if edge == nil {
		return
	}
	a, b := edge[0].at, edge[1].at
	outward, color := outwardOf(a, b), l.Theme.palette[stone]
	l.ledges = append(l.ledges, ledge{a.Up(0.7), b.Up(0.7), outward})
	along := b.Sub(a).Scale(1 / b.Sub(a).Len())
	// A post stands over a pier at the middle of each cell's side.
	var posts []paint.Spot
	for _, end := range edge {
		if end.outward.X == 0 || end.outward.Y == 0 {
			posts = append(posts, end.at)
		}
	}
	for _, at := range posts {
		l.addBox(at.Sub(along.Scale(0.11)), at.Add(along.Scale(0.11)), 0.08, -0.6, -0.15, color.Scale(0.75), 0.45)
	}
	l.addBox(a, b, 0.07, -0.2, 0.14, color, 0.75)
	for _, at := range posts {
		l.addBox(at.Sub(along.Scale(0.1)), at.Add(along.Scale(0.1)), 0.1, 0.14, 0.25, color.Scale(1.1), 0.9)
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

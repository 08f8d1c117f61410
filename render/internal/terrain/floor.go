package terrain

import (
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/render/camera"
	"ironstep/render/internal/paint"
	"ironstep/render/internal/relief"
)

// On a map with high ground, the ground and the shapes that lie on it are first painted as if all
// were low, into a buffer called the floor. The solids then begin with triangles that lift its pixels.

// AddFloor starts the batch that Painter.DrawSolids draws with the ground at its heights. On a flat map it adds nothing.
func (l *Land) AddFloor(s *paint.Stage, solids *paint.Batch) {
	if l.Relief.Flat() {
		return
	}
	quad, v := solids.Quad(), s.Viewport
	for i := range quad {
		quad[i] = floorVertex(camera.Point{X: float64(v.Min.X + i&1*v.Dx()), Y: float64(v.Min.Y + i>>1*v.Dy())}, 0)
	}
	lift := liftOn(s)
	vertex := func(p paint.Spot) ebiten.Vertex {
		return floorVertex(s.Project(paint.Spot{X: p.X, Y: p.Y}), p.Z*lift)
	}
	// Nothing is higher than the tops, so they go over the slopes.
	for _, patches := range [...]*grid[patch]{&l.raised.slopes, &l.raised.rims} {
		patches.shown(s, relief.Rise, func(shown []patch) {
			for _, p := range shown {
				a, b, c := vertex(p[0]), vertex(p[1]), vertex(p[2])
				if facesViewer := (b.DstX-a.DstX)*(c.DstY-a.DstY) > (b.DstY-a.DstY)*(c.DstX-a.DstX); facesViewer {
					*solids.Triangle() = [3]ebiten.Vertex{a, b, c}
				}
			}
		})
	}
	s.Rows(l.blocks.bounds, maxReach, relief.Rise, func(y, from, to int) {
		for _, top := range l.raised.tops[y+margin] {
			if ends := [2]int{max(top.from, from), min(top.to, to)}; ends[0] < ends[1] {
				quad := solids.Quad()
				for i := range quad {
					quad[i] = vertex(paint.Spot{X: float64(ends[i&1]) - 0.5, Y: float64(y+i>>1) - 0.5, Z: relief.Rise})
				}
			}
		}
	})
}

// liftOn returns the pixels by which a cell of height lifts the floor. High
// ground is lifted by a whole number of them, and so stays as sharp as low.
func liftOn(s *paint.Stage) float64 { return math.Round(relief.Rise*s.SinPitch*s.Zoom) / relief.Rise }

// floorVertex shows a point of the floor so many pixels higher.
func floorVertex(at camera.Point, lift float64) ebiten.Vertex {
	return ebiten.Vertex{DstX: float32(at.X), DstY: float32(at.Y - lift), SrcX: float32(at.X), SrcY: float32(at.Y), ColorG: float32(lift / 255), ColorA: floorFace}
}

// cover paints the high ground in front of a lip that faces away again, over the feet of whatever stands behind it.
func (l *Land) cover(s *paint.Stage, lip [2]paint.Spot, solids *paint.Batch) {
	if s.SinPitch == 0 || outwardOf(lip[0], lip[1]).Dot(s.Near) >= 0 || lip[0].Z != lip[1].Z {
		return
	}
	hidden, lift, quad := s.Near.Scale(relief.Rise*s.SinPitch/s.CosPitch), relief.Rise*liftOn(s), solids.Quad()
	for i, p := range lip {
		p.Z = 0
		inward := cutShort(p, hidden, func(at paint.Spot) bool {
			return l.high.at(at.X, at.Y) > plateauLip/2 && !l.Relief.Node(int(at.X), int(at.Y)).Sloped
		})
		quad[i], quad[i+2] = floorVertex(s.Project(p), lift), floorVertex(s.Project(inward), lift)
	}
}

// Hides reports whether high ground covers much of a unit that stands at a point.
func (l *Land) Hides(s *paint.Stage, foot paint.Spot) bool {
	const waist = 0.2 // cells
	above := relief.Rise - foot.Z - waist
	return !l.Relief.Flat() && above > 0 && l.Height(foot.Add(s.Near.Scale(above*s.SinPitch/s.CosPitch))) == relief.Rise
}

// cutShort returns about the last point, on a way from a place, up to which holds is true.
func cutShort(from, way paint.Spot, holds func(paint.Spot) bool) paint.Spot {
	const steps = 4
	for step := range steps {
		if !holds(from.Add(way.Scale(float64(step+1) / steps))) {
			return from.Add(way.Scale(float64(step) / steps))
		}
	}
	return from.Add(way)
}

package terrain

import (
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/render/camera"
	"ironstep/render/internal/paint"
)

// What a vertex's alpha holds, to tell solid.kage and shadow.kage that it is not a figure's.
const (
	bareFace   = -1
	turfedFace = -2
	wornGround = -3
	floorFace  = -4
	keptShade  = -5
)

// laidFigure stands in place of a figure's flash, to tell solid.kage to light it as the ground.
const laidFigure = -1

// AddWear adds a patch of trodden earth, which reaches so far from its middle
// along each axis, to the batch that Painter.DrawGround draws.
func AddWear(s *paint.Stage, shadows *paint.Batch, middle paint.Spot, x, y, strength float64) {
	const fringe = 0.9
	quad := shadows.Quad()
	for i := range quad {
		offset := paint.Spot{X: float64(i&1*2-1) * (x + fringe), Y: float64(i&2-1) * (y + fringe)}
		corner := middle.Add(offset)
		at := s.Project(corner)
		quad[i] = ebiten.Vertex{
			DstX: float32(at.X), DstY: float32(at.Y), ColorR: float32(x), ColorG: float32(y), ColorB: float32(strength), ColorA: wornGround,
			Custom0: float32(corner.X), Custom1: float32(corner.Y), Custom2: float32(offset.X), Custom3: float32(offset.Y),
		}
	}
}

// AddStain adds a soft patch of colour on the ground, which reaches about a cell from a point, to the batch that Painter.DrawSolids draws.
func AddStain(s *paint.Stage, solids *paint.Batch, middle paint.Spot, c paint.Color, opacity float64) {
	const reach = 1.8
	triangle := solids.Triangle()
	for i := range triangle {
		corner := middle.Add(paint.Heading(float64(i)*2*math.Pi/3, reach))
		at, under := s.Project(corner), s.Project(paint.Spot{X: corner.X, Y: corner.Y})
		var inside [3]float32 // the least of them is its opacity
		inside[i] = float32(3 * opacity)
		triangle[i] = ebiten.Vertex{
			DstX: float32(at.X), DstY: float32(at.Y), SrcX: float32(under.X) - float32(s.Viewport.Min.X), SrcY: float32(under.Y) - float32(s.Viewport.Min.Y),
			ColorR: c[0], ColorG: c[1], ColorB: c[2], ColorA: bareFace, Custom0: inside[0], Custom1: inside[1], Custom2: inside[2],
		}
	}
}

// AddBlock adds a block's faces to the batch that Painter.DrawSolids draws,
// and its shadows to the one that Painter.DrawGround does.
func (l *Land) AddBlock(s *paint.Stage, b *Block, solids, shadows *paint.Batch) {
	toViewer := s.Near.Scale(s.SinPitch).Up(s.CosPitch)
	faces := b.faces
	if s.Zoom < farZoom {
		faces = b.plain
	}
	for i := range faces {
		if f := &faces[i]; f.normal.Dot(toViewer) > 0 {
			l.project(s, f, solids)
		}
	}
	if b.Wall {
		l.cover(s, b.lip, solids)
	}
	tip := func(p paint.Spot) paint.Spot {
		if !b.Wall {
			return p.Add(s.Shadow.Scale(p.Z))
		}
		// A wall's shadow ends where the ground has risen again.
		return cutShort(p, s.Shadow.Scale(p.Z), func(at paint.Spot) bool { return l.high.at(at.X, at.Y) < 2*plateauLip })
	}
	for _, edge := range b.ledges {
		if edge.outward.Dot(s.Shadow) > 0 {
			AddShadow(s, shadows, [4]paint.Spot{edge.a, edge.b, tip(edge.a), tip(edge.b)})
		}
	}
}

// AddShadow shades the ground under a quad, whose corners come in the order of paint.Batch.Quad.
func AddShadow(s *paint.Stage, shadows *paint.Batch, corners [4]paint.Spot) {
	quad := shadows.Quad()
	for i, p := range corners {
		at := s.Project(paint.Spot{X: p.X, Y: p.Y})
		quad[i] = ebiten.Vertex{DstX: float32(at.X), DstY: float32(at.Y), ColorA: bareFace}
	}
}

// project adds a face, grown by about a pixel, across which its edges fade.
func (l *Land) project(s *paint.Stage, f *face, solids *paint.Batch) {
	a, b, c := s.Project(f.corners[0]), s.Project(f.corners[1]), s.Project(f.corners[2])
	distance := func(p, q camera.Point) float64 { return math.Sqrt((p.X-q.X)*(p.X-q.X) + (p.Y-q.Y)*(p.Y-q.Y)) }
	sides := [3]float64{distance(b, c), distance(c, a), distance(a, b)}
	around, twiceArea := sides[0]+sides[1]+sides[2], math.Abs((b.X-a.X)*(c.Y-a.Y)-(b.Y-a.Y)*(c.X-a.X))
	if twiceArea < 0.01 {
		return
	}
	// Growing it from its incentre moves all three edges alike. The sharp
	// corners of a sliver would shoot far out, so their travel is limited.
	middleX, middleY := (a.X*sides[0]+b.X*sides[1]+c.X*sides[2])/around, (a.Y*sides[0]+b.Y*sides[1]+c.Y*sides[2])/around
	growth := around / twiceArea
	if limit := 9 / around; growth > limit {
		growth = limit
	}

	// The sun wraps a little round each face, so that those that it grazes still differ.
	sun := float32(paint.Clamp(0.8*f.normal.Dot(s.Sun)+0.2) / (0.8*s.Sun.Z + 0.2))
	light := l.Theme.shadow.Mix(paint.Color{1, 1, 1}, 0.15).Mix(paint.Color{1, 1, 1}, sun)
	kind := float32(bareFace)
	if f.turfed {
		kind = turfedFace
	}
	triangle := solids.Triangle()
	for i, p := range [3]camera.Point{a, b, c} {
		x, y := p.X+(p.X-middleX)*growth, p.Y+(p.Y-middleY)*growth
		var inside [3]float32 // 0 on each grown edge, and 1 on the true one
		inside[i] = float32((1 + growth) * around / (sides[i] * growth))
		triangle[i] = ebiten.Vertex{
			DstX: float32(x), DstY: float32(y),
			SrcX:   float32(x) - float32(s.Viewport.Min.X),
			SrcY:   float32(y+f.corners[i].Z*s.SinPitch*s.Zoom) - float32(s.Viewport.Min.Y),
			ColorR: f.color[0] * light[0] * f.shade[i], ColorG: f.color[1] * light[1] * f.shade[i],
			ColorB: f.color[2] * light[2] * f.shade[i], ColorA: kind,
			Custom0: inside[0], Custom1: inside[1], Custom2: inside[2],
		}
	}
}

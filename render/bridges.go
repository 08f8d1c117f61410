package render

import (
	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/render/internal/crossing"
	"ironstep/render/internal/figure"
	"ironstep/render/internal/fx"
	"ironstep/render/internal/paint"
	"ironstep/render/internal/terrain"
)

// bridgeHeight is how high a bridge counts as standing, in cells. It is low, so that clicks land on the deck as drawn.
const bridgeHeight = 0.1

// underBridge reports whether any of a ship is under a deck, or about to be.
func underBridge(bridges *crossing.Set, ship *actor) bool {
	const ahead = 0.5 // cells past its ends, where the piers hang in front of it
	reach := paint.Heading(float64(ship.figure.Heading), ship.length()+ahead)
	for _, share := range [...]float64{0, -1, 1, -0.5, 0.5} {
		if bridges.Decked(ship.foot.Add(reach.Scale(share))) {
			return true
		}
	}
	return false
}

// addBridges lays out the bridges that can fall. Their low pieces wait for batchDecks.
func (s *solids) addBridges(r *Renderer, effects *fx.Frame) {
	s.pieces = s.pieces[:0]
	for i := range r.match.bridges.Bridges {
		b := &r.match.bridges.Bridges[i]
		length, width := b.Size()
		if !r.stage.Shows(r.stage.Project(paint.At(b.Cells.Centre())), float64(length+width)/2+shownReach) {
			continue
		}
		s.pieces = b.Pieces(s.pieces, effects.Now)
		effects.BurnBridge(b)
		for side := 0; side < 2 && !b.Fallen; side++ {
			from, to := b.Place(0, float64(side*width)), b.Place(float64(length), float64(side*width))
			if cast := r.stage.Shadow.Scale(crossing.Clearance); from.Sub(b.Place(0, float64(width)/2)).Dot(cast) > 0 {
				terrain.AddShadow(&r.stage, &s.shadows, [4]paint.Spot{from, to, from.Add(cast), to.Add(cast)})
			}
		}
	}
	for i := range s.pieces {
		if p := &s.pieces[i]; !p.Sort.Low() {
			fig := pieceFigure(r, p)
			s.addExtra(r, &fig, paint.Spot{X: p.At.X, Y: p.At.Y}, 0)
		}
	}
}

func pieceFigure(r *Renderer, p *crossing.Piece) figure.Figure {
	return figure.Figure{
		Model: variant(r.figures.Props(p.Sort.String()), p.Variant), Heading: float32(p.Heading),
		Lift: float32(p.At.Z), Fade: float32(p.Fade),
	}
}

// addLow adds a figure to the low batch, with no shadow, and returns its quads.
func (s *solids) addLow(r *Renderer, fig *figure.Figure) []ebiten.Vertex {
	first, shadows := len(s.low.Vertices), len(s.shadows.Vertices)
	s.low.Vertices, s.shadows.Vertices = r.figures.Append(s.low.Vertices, s.shadows.Vertices, fig)
	s.low.JoinQuads(first)
	s.shadows.Vertices = s.shadows.Vertices[:shadows]
	return s.low.Vertices[first:]
}

// batchDecks covers the ships in the low batch with the bridges over them.
func (s *solids) batchDecks(r *Renderer) {
	for _, i := range r.layout.posed {
		if a := &r.layout.actors[i]; a.low {
			r.match.land.CoverWithDecks(&r.stage, &s.low, a.foot, a.length()+a.height())
		}
	}
	for i := range s.pieces {
		if p := &s.pieces[i]; p.Sort.Low() {
			fig := pieceFigure(r, p)
			stand(&fig, &r.stage, p.At)
			terrain.Lay(&r.stage, s.addLow(r, &fig))
		}
	}
}

package render

import (
	"image"

	"ironstep/fog"
	"ironstep/render/internal/paint"
	"ironstep/render/internal/terrain"
	"ironstep/sim/fixed"
)

// scenery is the terrain.Scenery of a frame that has a backdrop: cliffs, trees, stones and ore.
type scenery struct {
	r       *Renderer
	solids  solids
	trifles bool
	stains  bool
	ore     []fog.Ore // as the backdrop shows it
	spare   []fog.Ore
	changed []image.Rectangle
}

// oreSteps is how many sizes of ore a backdrop shows, so that mining seldom changes it.
const oreSteps = 4

// follow notes what has changed since the last frame that had a backdrop.
func (s *scenery) follow(r *Renderer, f *Frame, level level) {
	v := f.View
	s.r, s.solids.view, s.solids.unlit, s.changed = r, v, true, s.changed[:0]
	if trifles, stains := r.stage.Zoom >= level.trifles, !f.glints(); trifles != s.trifles || stains != s.stains {
		s.trifles, s.stains, s.changed = trifles, stains, append(s.changed, image.Rectangle{Max: r.match.land.Size})
	}
	was, step := s.ore, max(v.Rules.Economy.OrePerCell/oreSteps, 1)
	s.ore, s.spare = s.spare, s.ore
	s.ore = append(s.ore[:0], v.Ore...)
	for i := range s.ore {
		ore := &s.ore[i]
		ore.Amount = (ore.Amount + step - 1) / step * step
		// Both lists are in reading order, and only an editor adds to one or takes from it.
		for ; len(was) > 0 && before(was[0].Cell, ore.Cell); was = was[1:] {
			s.change(was[0].Cell)
		}
		if len(was) > 0 && was[0] == *ore {
			was = was[1:]
		} else {
			s.change(ore.Cell)
		}
	}
	for _, gone := range was {
		s.change(gone.Cell)
	}
}

func before(a, b fixed.Cell) bool { return a.Y < b.Y || a.Y == b.Y && a.X < b.X }

func (s *scenery) change(c fixed.Cell) {
	s.changed = append(s.changed, image.Rect(int(c.X), int(c.Y), int(c.X)+1, int(c.Y)+1))
}

func (s *scenery) Changed() []image.Rectangle { return s.changed }

// Gather is given the renderer's own stage.
func (s *scenery) Gather(stage *paint.Stage) (solids, shadows *paint.Batch, exact bool) {
	lacking := s.r.figures.Lacking()
	s.solids.begin(stage, s.solids.view)
	s.r.eachOre(s.ore, func(ore *fog.Ore, at paint.Spot, left float64, dice paint.Dice) {
		if s.stains {
			terrain.AddStain(stage, &s.solids.bodies, at.Up(s.r.match.land.Height(at)), terrain.OreColor(ore.Rich), 0.6*left)
		}
		s.solids.addOre(s.r, ore, at, left, dice)
	})
	s.solids.addScenery(s.r, s.trifles)
	s.solids.batch(s.r)
	return &s.solids.bodies, &s.solids.shadows, s.r.figures.Lacking() == lacking
}

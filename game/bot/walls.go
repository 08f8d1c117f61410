package bot

import (
	"slices"

	"ironstep/game/bot/internal/survey"
	"ironstep/sim"
	"ironstep/sim/fixed"
)

const (
	// widestGap is the most cells that a bot walls up.
	widestGap = 12
	// leastDetour is how many cells a wall must add to the raiders' way.
	leastDetour = 10
	// mostGaps is how many gaps on a raid's way are tried, since each try measures the map.
	mostGaps = 2
)

// walls closes the gaps by which raiders have come, where that sends them a long way round and is not in the bot's own way.
type walls struct {
	gaps  []fixed.Rect // rows of cells from one obstacle to another; closed on the chart
	walk  survey.Walk
	trail []fixed.Cell
}

// study looks for a gap to close on the way of one raid.
func (w *walls) study(s *situation) {
	i := slices.IndexFunc(s.hurts, func(h hurt) bool { return !h.studied && !h.air })
	if i < 0 || s.kit.Wall == nil || s.kit.Wall.Size != (fixed.Cell{X: 1, Y: 1}) {
		return
	}
	h := &s.hurts[i]
	h.studied = true
	// Their way led from the enemy's base to where they were first seen, and from there to their prey.
	w.trail = w.walk.Route(w.trail[:0], s.land.chart, h.pos.Cell(), h.from.Cell())
	w.trail = s.land.fromEnemy.Back(w.trail, h.from.Cell())
	w.trail = w.trail[:min(len(w.trail), 3*int(skirmish.Floor()))]
	var gaps []fixed.Rect
	for _, c := range w.trail {
		for _, along := range [...]fixed.Cell{{X: 1}, {Y: 1}} {
			if gap, ok := s.land.chart.Gap(c, along, widestGap); ok && !slices.Contains(gaps, gap) && canWall(s, gap) {
				gaps = append(gaps, gap)
			}
		}
	}
	slices.SortStableFunc(gaps, func(a, b fixed.Rect) int { return int(a.Min.DistSq(a.Max) - b.Min.DistSq(b.Max)) })
	for _, gap := range gaps[:min(len(gaps), mostGaps)] {
		if s.land.chart.Set(gap, false); w.helps(s, gap) {
			w.gaps = append(w.gaps, gap)
			s.land.stale = true
			return
		}
		s.land.chart.Set(gap, true)
	}
}

func canWall(s *situation, gap fixed.Rect) bool {
	for c := range gap.Cells {
		if !s.maySweep() || s.v.CanPlace(s.kit.Wall, c) != sim.Accepted {
			return false
		}
	}
	return true
}

// helps reports whether closing a gap, as the chart now shows it, makes the trail much longer and none of the bot's own ways.
func (w *walls) helps(s *situation, gap fixed.Rect) bool {
	const slack = 4 // cells
	w.walk.Measure(s.land.chart, s.home.Cell())
	longer := func(c fixed.Cell, by int32) bool { return w.walk.To(c) > s.land.walk.To(c)+by }
	if longer(s.land.enemy.Cell(), slack) || slices.ContainsFunc(s.land.fields, func(f field) bool {
		return f.docks > 0 && longer(f.Heart, slack) || s.land.reachable(f.pos) && !w.walk.Reaches(f.Heart)
	}) {
		return false
	}
	beyond := int32(slices.IndexFunc(w.trail, gap.Has)) + 2
	w.walk.Measure(s.land.chart, w.trail[0])
	return int(beyond) < len(w.trail) && w.walk.To(w.trail[beyond]) > beyond+leastDetour
}

// site returns where the next wall goes, if a gap is still open. Walls in a row join up, so few need placing.
func (w *walls) site(s *situation) (site fixed.Cell, found bool) {
	for _, gap := range w.gaps {
		var open int32 // cells since the last wall
		for c := range gap.Cells {
			if !s.maySweep() || s.v.CanPlace(s.kit.Wall, c) != sim.Accepted {
				if found {
					break
				}
				continue
			}
			site, found = c, true
			if open++; c == gap.Min || open >= s.kit.Wall.WallSpan {
				break
			}
		}
		if found {
			break
		}
	}
	return site, found
}

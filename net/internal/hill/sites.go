package hill

import (
	"math"
	"slices"

	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

const (
	reach = 3 // cells from a hill's middle to its edge

	// Walks are in halves of a cell, which makes a diagonal step a whole number.
	straight, diagonal = 2, 3
	unreached          = math.MaxInt32
	// mostUnfair is how much nearer a hill on a flank may be to one team than to another.
	mostUnfair = 4 * straight
	// leastWalk keeps such a hill out of the bases.
	leastWalk = 20 * straight
)

// site is a cell that could be a hill's middle.
type site struct {
	at       fixed.Cell
	unfair   int32 // the longest of the teams' walks to it, less the shortest
	farthest int32
	flaws    int32 // cells of it that are closed, or ore
}

func (s site) cost() int32 { return 6*s.unfair + s.farthest + 2*s.flaws }

// Sites returns the hills of a map, for teams that start at the given cells: one where the teams' ways meet, and if
// there are places as fair, one on each flank. It returns none for fewer than two teams.
func Sites(m *rules.Map, teams [][]fixed.Cell) (hills []fixed.Rect) {
	if len(teams) < 2 {
		return nil
	}
	sites := survey(m, teams, true)
	if len(sites) == 0 {
		sites = survey(m, teams, false)
	}
	if len(sites) == 0 { // no place is fair, so the middle will do
		sites = []site{{at: middle(m)}}
	}
	apart := min(m.Size.X, m.Size.Y) / 4
	for len(hills) < len(hillNames) && len(sites) > 0 {
		best := slices.MinFunc(sites, func(a, b site) int { return int(a.cost() - b.cost()) })
		cells := around(best.at)
		hills = append(hills, fixed.Rect{Min: m.Bounds().Nearest(cells.Min), Max: fixed.Cell{X: min(cells.Max.X, m.Size.X), Y: min(cells.Max.Y, m.Size.Y)}})
		sites = slices.DeleteFunc(sites, func(s site) bool {
			return s.at.DistSq(best.at) < apart*apart || s.unfair > mostUnfair || s.farthest < leastWalk || s.flaws > 4*reach*reach/2
		})
	}
	if len(hills) == 2 { // each of two teams would sit on its own
		return hills[:1]
	}
	return hills
}

// middle returns the cell of firm ground that is nearest to the map's centre.
func middle(m *rules.Map) fixed.Cell {
	centre, best := m.Bounds().Centre().Cell(), m.Starts[0]
	for c := range m.Bounds().Cells {
		if m.Walkable(c) && c.DistSq(centre) < best.DistSq(centre) {
			best = c
		}
	}
	return best
}

func around(c fixed.Cell) fixed.Rect {
	return fixed.Rect{Min: c, Max: c.Add(fixed.Cell{X: 1, Y: 1})}.Grow(reach)
}

// survey returns the cells of firm ground that every team can get to, on foot or by any means, and none much sooner.
func survey(m *rules.Map, teams [][]fixed.Cell, afoot bool) (sites []site) {
	var walks [][]int32
	for _, starts := range teams {
		walks = append(walks, measure(m, starts, afoot))
	}
	for c := range m.Bounds().Cells {
		s, nearest := site{at: c}, int32(unreached)
		for _, walk := range walks {
			nearest, s.farthest = min(nearest, walk[m.Index(c)]), max(s.farthest, walk[m.Index(c)])
		}
		if s.unfair = s.farthest - nearest; s.farthest == unreached || 4*s.unfair > s.farthest || !m.Walkable(c) || m.BridgeAt(c) >= 0 {
			continue
		}
		for near := range around(c).Cells {
			if !m.Walkable(near) || m.At(near).IsOre() || m.Level(near) != m.Level(c) {
				s.flaws++
			}
		}
		sites = append(sites, s)
	}
	return sites
}

// measure returns the length of the way from the nearest of starts to each cell, in the order of the map's terrain.
func measure(m *rules.Map, starts []fixed.Cell, afoot bool) []int32 {
	walk := slices.Repeat([]int32{unreached}, len(m.Terrain))
	var due [diagonal + 1][]fixed.Cell // by their distance, in a ring
	waiting := 0
	arrive := func(c fixed.Cell, d int32) {
		if d < walk[m.Index(c)] {
			walk[m.Index(c)], due[d%int32(len(due))] = d, append(due[d%int32(len(due))], c)
			waiting++
		}
	}
	for _, c := range starts {
		arrive(c, 0)
	}
	for d := int32(0); waiting > 0; d++ {
		now := &due[d%int32(len(due))]
		for _, c := range *now {
			for next := range around(c).Grow(1 - reach).Cells {
				switch {
				case !m.Bounds().Has(next), afoot && (!m.Walkable(next) || !m.CanStep(c, next)):
				case next.X == c.X || next.Y == c.Y:
					arrive(next, d+straight)
				case !afoot || m.Walkable(fixed.Cell{X: c.X, Y: next.Y}) && m.Walkable(fixed.Cell{X: next.X, Y: c.Y}):
					arrive(next, d+diagonal)
				}
			}
		}
		waiting, *now = waiting-len(*now), (*now)[:0]
	}
	return walk
}

package path_test

import (
	"testing"

	"pgregory.net/rapid"

	"ironstep/sim/fixed"
	"ironstep/sim/internal/path"
)

// rubble draws a grid with some of its cells blocked, and lists the open ones.
func rubble(t *rapid.T) (g *path.Grid, open []fixed.Cell) {
	size := fixed.Cell{X: rapid.Int32Range(1, 24).Draw(t, "width"), Y: rapid.Int32Range(1, 24).Draw(t, "height")}
	random, percent := fixed.NewRand(rapid.Uint64().Draw(t, "seed")), rapid.Int32Range(0, 45).Draw(t, "percent")
	g = path.NewGrid(size, func(c fixed.Cell) bool {
		if c != (fixed.Cell{}) && random.Below(100) < percent {
			return false
		}
		open = append(open, c)
		return true
	})
	return g, open
}

// walks gives the cost of the best walk from each cell to goal by plain relaxation: 5 a straight step, 7 a diagonal.
func walks(g *path.Grid, open []fixed.Cell, goal fixed.Cell) map[fixed.Cell]int32 {
	cost := map[fixed.Cell]int32{goal: 0}
	for changed := true; changed; {
		changed = false
		for _, c := range open {
			for d := range path.Ring(c, 1) {
				there, known := cost[d]
				if !known || !g.Open(fixed.Cell{X: c.X, Y: d.Y}) || !g.Open(fixed.Cell{X: d.X, Y: c.Y}) {
					continue
				}
				if here, known := cost[c]; !known || there+3+2*c.DistSq(d) < here {
					cost[c], changed = there+3+2*c.DistSq(d), true
				}
			}
		}
	}
	return cost
}

func TestRoutesAreClearAndShort(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g, open := rubble(t)
		cells := rapid.SampledFrom(open)
		goal := cells.Draw(t, "goal")
		cost := walks(g, open, goal)
		var routes path.Routes
		var search path.Search
		search.Begin(g, routes, routes.Add(goal, 0), cells.Draw(t, "toward"))
		for _, from := range rapid.SliceOfN(cells, 1, 8).Draw(t, "from") {
			best, reachable := cost[from]
			id := search.From(from, &routes)
			if reachable != (id != 0) || reachable != (g.Region(from) == g.Region(goal)) {
				t.Fatalf("from %v: reachable %v, but route %d and regions %d and %d", from, reachable, id, g.Region(from), g.Region(goal))
			}
			// The grid's diagonal of 7/5 is a little under the true one.
			if length := routes.Length(from.Centre(), id); length > fixed.Ratio(best*102, 500) {
				t.Fatalf("from %v the route is %d long, and the best walk costs %d", from, length, best)
			}
			for ; id != 0; from, id = routes.At(id).Cell, routes.At(id).Next {
				if !g.Clear(from.Centre(), routes.At(id).Cell.Centre()) {
					t.Fatalf("the leg from %v to %v is blocked", from, routes.At(id).Cell)
				}
			}
			if reachable && from != goal {
				t.Fatalf("the route ends at %v", from)
			}
		}
	})
}

func pointIn(t *rapid.T, open []fixed.Cell) fixed.Vec {
	offset := rapid.Int32Range(0, int32(fixed.One)-1)
	return rapid.SampledFrom(open).Draw(t, "cell").Corner().Add(fixed.Vec{X: fixed.Num(offset.Draw(t, "x")), Y: fixed.Num(offset.Draw(t, "y"))})
}

func TestClearLinesCrossOnlyOpenCells(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g, open := rubble(t)
		for range 20 {
			a, b := pointIn(t, open), pointIn(t, open)
			for p := a; g.Clear(a, b) && p != b; p = p.Toward(b, fixed.One/8) {
				if !g.Open(p.Cell()) {
					t.Fatalf("the line from %v to %v crosses %v", a, b, p.Cell())
				}
			}
		}
	})
}

func TestSlidingNeverLeavesItsRegion(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g, open := rubble(t)
		p, random := pointIn(t, open), fixed.NewRand(rapid.Uint64().Draw(t, "steps"))
		region := g.Region(p.Cell())
		for range 200 {
			if p = g.Slide(p, random.InDisc(fixed.Int(2)), path.MaxClearance); g.Region(p.Cell()) != region {
				t.Fatalf("slid to %v", p.Cell())
			}
		}
	})
}

func TestNearestIsNearest(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g, open := rubble(t)
		from, to := rapid.SampledFrom(open).Draw(t, "from"), rapid.SampledFrom(open).Draw(t, "to")
		got, _ := g.Nearest(to, g.Region(from), from)
		for _, c := range open {
			if g.Region(got) != g.Region(from) || g.Region(c) == g.Region(from) && c.DistSq(to) < got.DistSq(to) {
				t.Fatalf("got %v, and %v is nearer", got, c)
			}
		}
	})
}

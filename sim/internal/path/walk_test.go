package path_test

import (
	"testing"

	"pgregory.net/rapid"

	"ironstep/sim/fixed"
	"ironstep/sim/internal/path"
)

func lengthOf(cost int32) fixed.Num { return fixed.Ratio(cost, 5) }

func TestAWalkMeasuresTheShortestWayWithinItsLimit(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g, open := rubble(t)
		cells := rapid.SampledFrom(open)
		from := cells.Draw(t, "from")
		cost := walks(g, open, from)
		var walk path.Walk
		walk.Begin(g, from.Centre())
		for _, to := range rapid.SliceOfN(cells, 1, 8).Draw(t, "to") {
			limit := fixed.Int(rapid.Int32Range(0, 40).Draw(t, "limit"))
			best, reachable := cost[to]
			want := max(lengthOf(best), from.Centre().Dist(to.Centre()))
			if reachable && g.Clear(from.Centre(), to.Centre()) {
				want = from.Centre().Dist(to.Centre())
			}
			if got, ok := walk.To(to.Centre(), limit); ok != (reachable && want <= limit) || ok && got != want {
				t.Fatalf("to %v within %d: %d and %v, but the way is %d, reachable %v", to, limit, got, ok, want, reachable)
			}
		}
	})
}

func TestAnAimedWalkFindsTheNearestCellOfItsCircle(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g, open := rubble(t)
		from, aim := rapid.SampledFrom(open).Draw(t, "from"), rapid.SampledFrom(open).Draw(t, "aim").Corner()
		radius := fixed.Ratio(rapid.Int32Range(0, 120).Draw(t, "tenths"), 10)
		inside := func(c fixed.Cell) bool { return c.Centre().Within(aim, radius) }
		want := path.MaxLength
		for c, cost := range walks(g, open, from) {
			if inside(c) {
				want = min(want, lengthOf(cost))
			}
		}
		var walk path.Walk
		walk.BeginToward(g, from.Centre(), aim, radius)
		if _, got, _ := walk.First(path.MaxLength, inside); got != want {
			t.Fatalf("the walk is %d, and the best is %d", got, want)
		}
	})
}

func TestAWalksWorkDependsOnItsLimitAndNotOnTheMap(t *testing.T) {
	work := func(side int32) int32 {
		g := path.NewGrid(fixed.Cell{X: side, Y: side}, func(c fixed.Cell) bool { return c.X != 21 || c.Y == side-1 })
		var walk path.Walk
		walk.Begin(g, fixed.Cell{X: 20, Y: 20}.Centre())
		if _, ok := walk.To(fixed.Cell{X: 22, Y: 20}.Centre(), fixed.Int(12)); ok {
			t.Fatal("it has walked through the cliff")
		}
		return g.Work()
	}
	if small, large := work(40), work(256); small != large {
		t.Errorf("the work is %d on a small map, and %d on a large one", small, large)
	}
}

func TestABreachLeavesByTheThinnestWall(t *testing.T) {
	land := []string{
		"....WWW....",
		"....WWW....",
		"....###....",
		"..W...W....",
		"....###....",
	}
	g := path.NewGrid(fixed.Cell{X: 11, Y: 5}, func(c fixed.Cell) bool { return land[c.Y][c.X] == '.' })
	breach := func(to fixed.Cell, weak string) (fixed.Cell, bool) {
		var walk path.Walk
		walk.BeginToward(g, fixed.Cell{Y: 1}.Centre(), to.Centre(), 0)
		for c := range (fixed.Rect{Max: fixed.Cell{X: 11, Y: 5}}).Cells {
			if string(land[c.Y][c.X]) == weak {
				walk.Weaken(fixed.Rect{Min: c, Max: c.Add(fixed.Cell{X: 1, Y: 1})})
			}
		}
		return walk.Breach(func(c fixed.Cell) bool { return c == to })
	}
	if got, ok := breach(fixed.Cell{X: 10}, "W"); !ok || got != (fixed.Cell{X: 6, Y: 3}) {
		t.Errorf("it breaks %v, %v", got, ok)
	}
	if got, ok := breach(fixed.Cell{X: 10}, ""); ok {
		t.Errorf("with nothing weakened it breaks %v", got)
	}
	if got, ok := breach(fixed.Cell{X: 5, Y: 3}, "W"); ok {
		t.Errorf("with a way round it breaks %v", got)
	}
}

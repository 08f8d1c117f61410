package mapgen_test

import (
	"slices"
	"testing"

	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// What a start may find.
const (
	ore = iota // by its worth
	highOre
	highGround
	ramps
	bridges
	houses // cells beside them
	harbours
	starts
	sights

	bySea = sights // added to a sight: what is found by a journey that sails once
)

// far is more steps than any journey takes.
const far = 4 * rules.MaxMapSide

// prospects is how much of each sight a start has within each number of steps.
type prospects [2 * sights][far + 1]int

var sides = []fixed.Cell{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}}

// journey is a cell, and how far a trip by land, sea and land has got there.
type journey struct {
	at  fixed.Cell
	leg int
}

const (
	walking = iota
	sailing
	landed
	legs
)

// travel returns the steps from a start to each cell on each leg, round the neutral buildings, and -1 where there is no way.
func travel(m *rules.Map, built []string, start fixed.Cell) (steps [legs][]int) {
	for leg := range steps {
		steps[leg] = slices.Repeat([]int{-1}, len(m.Terrain))
	}
	steps[walking][m.Index(start)] = 0
	for todo := []journey{{at: start}}; len(todo) > 0; todo = todo[1:] {
		from := todo[0]
		for _, d := range sides {
			c := from.at.Add(d)
			for leg := from.leg; leg <= min(from.leg+1, landed) && m.Bounds().Has(c); leg++ {
				open := m.Walkable(c) && built[m.Index(c)] == ""
				if leg == sailing {
					open = m.At(c).Sailable()
				}
				if open && m.CanStep(from.at, c) && steps[leg][m.Index(c)] < 0 {
					steps[leg][m.Index(c)] = steps[from.leg][m.Index(from.at)] + 1
					todo = append(todo, journey{c, leg})
				}
			}
		}
	}
	return steps
}

// sightsAt returns how much of each sight a cell has.
func sightsAt(m *rules.Map, built []string, c fixed.Cell) (found [sights]int) {
	count := func(sight int, has bool) {
		if has {
			found[sight]++
		}
	}
	t := m.At(c)
	count(ore, t.IsOre())
	count(ore, t == rules.RichOre)
	count(highOre, t.IsOre() && m.Level(c) == rules.High)
	count(highGround, m.Level(c) == rules.High)
	count(ramps, t == rules.Ramp)
	count(bridges, t == rules.Water)
	count(starts, slices.Contains(m.Starts, c))
	for _, d := range sides {
		n := c.Add(d)
		count(houses, m.Bounds().Has(n) && built[m.Index(n)] == "house")
		count(harbours, m.Level(c) == rules.Low && m.At(n) == rules.Water)
	}
	return found
}

// survey checks that all of m can be reached and that its bases are good, and returns each start's prospects.
func survey(t *testing.T, r *rules.Rules, m *rules.Map) []prospects {
	t.Helper()
	if err := m.Check(r); err != nil || m.Warnings() != nil {
		t.Fatal(err, m.Warnings())
	}
	built := make([]string, len(m.Terrain))
	for _, n := range m.Neutrals {
		for c := range r.Kind(n.Kind).FootprintAt(n.At).Cells {
			built[m.Index(c)] = n.Kind
		}
	}
	found := make([][sights]int, len(m.Terrain))
	for c := range m.Bounds().Cells {
		found[m.Index(c)] = sightsAt(m, built, c)
	}
	all := make([]prospects, len(m.Starts))
	for i, start := range m.Starts {
		steps := travel(m, built, start)
		for c := range m.Bounds().Cells {
			walked, sailed := steps[walking][m.Index(c)], steps[landed][m.Index(c)]
			if m.Walkable(c) && built[m.Index(c)] == "" && walked < 0 && sailed < 0 {
				t.Fatalf("start %d cannot get to %v", i+1, c)
			}
			for sight, n := range found[m.Index(c)] {
				if walked >= 0 {
					all[i][sight][walked] += n
				}
				if sailed >= 0 {
					all[i][sight+bySea][sailed] += n
				}
			}
		}
		for sight := range all[i] {
			for n := range far {
				all[i][sight][n+1] += all[i][sight][n]
			}
		}
		checkBase(t, m, i)
	}
	if !slices.Contains(m.Terrain, rules.RichOre) || !slices.Contains(built, "oil_derrick") {
		t.Error("the map lacks rich ore or derricks")
	}
	return all
}

func checkBase(t *testing.T, m *rules.Map, i int) {
	t.Helper()
	start, homeOre, room := m.Starts[i], 0, 0
	for c := range m.Bounds().Cells {
		switch terrain := m.At(c); {
		case m.Level(c) != m.Level(start):
		case terrain.IsOre() && c.DistSq(start) < 5*5:
			t.Errorf("start %d has ore at %v, where its base should be", i+1, c)
		case terrain.IsOre() && c.DistSq(start) <= 12*12:
			homeOre++
		case terrain.Buildable() && c.DistSq(start) <= 14*14:
			room++
		}
	}
	if homeOre < 48 || room < 420 {
		t.Errorf("start %d has %d cells of ore and %d to build on", i+1, homeOre, room)
	}
}

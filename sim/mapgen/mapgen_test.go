package mapgen_test

import (
	"flag"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"ironstep/assets"
	"ironstep/sim/fixed"
	"ironstep/sim/mapgen"
	"ironstep/sim/rules"
)

var maps = flag.Int("maps", 42, "how many random maps to check")

func standard(t *testing.T) *rules.Rules {
	t.Helper()
	r, err := rules.Parse(assets.Rules())
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// walk returns the steps from a start to each cell, round the neutral buildings, and -1 where there is no way.
func walk(r *rules.Rules, m *rules.Map, start fixed.Cell) []int {
	const blocked, unseen = -2, -1
	steps := slices.Repeat([]int{unseen}, len(m.Terrain))
	for _, n := range m.Neutrals {
		for c := range r.Kind(n.Kind).FootprintAt(n.At).Cells {
			steps[m.Index(c)] = blocked
		}
	}
	steps[m.Index(start)] = 0
	for todo := []fixed.Cell{start}; len(todo) > 0; todo = todo[1:] {
		for _, d := range []fixed.Cell{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}} {
			if c := todo[0].Add(d); m.At(c).Passable() && steps[m.Index(c)] == unseen {
				steps[m.Index(c)] = steps[m.Index(todo[0])] + 1
				todo = append(todo, c)
			}
		}
	}
	return steps
}

// prospects is what a start can reach: the worth of the ore within each walking distance.
type prospects [2 * rules.MaxMapSide * 2]int

// survey checks that m is connected and that its bases are good, and returns each start's prospects.
func survey(t *testing.T, r *rules.Rules, m *rules.Map) []prospects {
	t.Helper()
	if err := m.Check(r); err != nil {
		t.Fatal(err)
	}
	all := make([]prospects, len(m.Starts))
	for i, start := range m.Starts {
		steps, homeOre, room := walk(r, m, start), 0, 0
		for c := range m.Bounds().Cells {
			terrain, n := m.At(c), steps[m.Index(c)]
			switch {
			case terrain.Passable() && n == -1:
				t.Fatalf("start %d cannot walk to %v", i+1, c)
			case terrain.IsOre() && c.DistSq(start) < 5*5:
				t.Errorf("start %d has ore at %v, where its base should be", i+1, c)
			case terrain.IsOre() && c.DistSq(start) <= 12*12:
				homeOre++
			case terrain.Buildable() && c.DistSq(start) <= 14*14:
				room++
			}
			if terrain.IsOre() {
				all[i][n] += int(terrain-rules.Ore) + 1
			}
		}
		for n := 1; n < len(all[i]); n++ {
			all[i][n] += all[i][n-1]
		}
		if homeOre < 48 || room < 420 {
			t.Errorf("start %d has %d cells of ore and %d to build on", i+1, homeOre, room)
		}
	}
	if !slices.Contains(m.Terrain, rules.RichOre) || len(m.Neutrals) == 0 {
		t.Error("the map lacks rich ore or derricks")
	}
	return all
}

func TestRandomMapsAreConnectedAndFair(t *testing.T) {
	r := standard(t)
	for i := range *maps {
		o := mapgen.Options{Players: 2 + i%7, Seed: uint64(i), Derrick: "oil_derrick"}
		if i%5 == 4 { // the largest and the smallest, odd sides included
			o.Side = []int32{rules.MaxMapSide, []int32{64, 97, 96, 144, 145, 144, 144}[i%7]}[i/5%2]
		}
		t.Run(fmt.Sprintf("%d players, seed %d, side %d", o.Players, o.Seed, o.Side), func(t *testing.T) {
			m, err := mapgen.Generate(o)
			if err != nil {
				t.Fatal(err)
			}
			if len(m.Starts) < o.Players || o.Side != 0 && m.Size.X != o.Side {
				t.Fatalf("the map is %v, with %d starts", m.Size, len(m.Starts))
			}
			all := survey(t, r, m)
			for i := range all {
				if all[i] != all[0] {
					t.Errorf("start %d has other ore within some distance than start 1", i+1)
				}
			}
		})
	}
}

// A designed map may pair two sites that are not images of each other, so each
// start must have what any other has within a few steps more.
func TestDesignedMapsAreConnectedAndFair(t *testing.T) {
	const slack = 4
	r := standard(t)
	for _, name := range assets.MapNames() {
		t.Run(name, func(t *testing.T) {
			m, err := rules.ParseMap(assets.Map(name))
			if err != nil {
				t.Fatal(err)
			}
			all := survey(t, r, m)
			for i := range all {
				for j := range all {
					for n := range 100 {
						if all[i][n+slack] < all[j][n] {
							t.Fatalf("within %d steps start %d has ore worth %d, and start %d only %d", n, j+1, all[j][n], i+1, all[i][n+slack])
						}
					}
				}
			}
		})
	}
}

func TestTheSeedAloneDecides(t *testing.T) {
	generate := func(seed uint64) *rules.Map {
		m, err := mapgen.Generate(mapgen.Options{Players: 2, Seed: seed, Side: 80})
		if err != nil {
			t.Fatal(err)
		}
		return m
	}
	m := generate(7)
	if !reflect.DeepEqual(m, generate(7)) {
		t.Error("one seed gave two maps")
	}
	if slices.Equal(m.Terrain, generate(8).Terrain) {
		t.Error("two seeds gave one map")
	}
	if len(m.Neutrals) > 0 {
		t.Error("the map has derricks that were not asked for")
	}
}

func TestBadOptionsAreRefused(t *testing.T) {
	for want, o := range map[string]mapgen.Options{
		"not 0":   {},
		"not 9":   {Players: 9},
		"not 257": {Players: 2, Side: 257},
		"not 100": {Players: 8, Side: 100},
	} {
		if _, err := mapgen.Generate(o); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want an error with %q", o, err, want)
		}
	}
}

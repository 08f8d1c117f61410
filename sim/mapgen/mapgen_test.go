package mapgen_test

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"ironstep/assets"
	"ironstep/sim/mapgen"
	"ironstep/sim/rules"
)

var maps = flag.Int("maps", 70, "how many random maps to check")

func standard(t *testing.T) *rules.Rules {
	t.Helper()
	r, err := rules.Parse(assets.Rules())
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestRandomMapsAreConnectedAndFair(t *testing.T) {
	r := standard(t)
	for i := range *maps {
		style, round := mapgen.Style(i%int(mapgen.Styles)), i/int(mapgen.Styles)
		o := mapgen.Options{Players: 2 + round%7, Seed: uint64(i), Style: style, Derrick: "oil_derrick", House: "house"}
		if round%3 == 2 { // the smallest, an odd side, and the largest
			least := leastSide(o)
			o.Side = []int32{least, least + 1, least + 1, rules.MaxMapSide}[(round/3+int(style))%4]
		}
		t.Run(fmt.Sprintf("%v, %d players, seed %d, side %d", o.Style, o.Players, o.Seed, o.Side), func(t *testing.T) {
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
					t.Errorf("start %d has something else within some distance than start 1", i+1)
				}
			}
			if has := stylesOf(m, &all[0]); style != mapgen.Inland && !has[style] {
				t.Errorf("it is no %v map", style)
			}
		})
	}
}

// leastSide returns the smallest side that the manual allows.
func leastSide(o mapgen.Options) int32 {
	sides := map[mapgen.Style][3]int32{mapgen.Inland: {64, 96, 144}, mapgen.Island: {88, 128, 192}}[o.Style]
	if sides[0] == 0 {
		sides = [3]int32{80, 112, 176}
	}
	return sides[min((o.Players-1)/2, 2)]
}

// stylesOf says of which styles a map has the marks.
func stylesOf(m *rules.Map, p *prospects) [mapgen.Styles]bool {
	const harbourSteps, townHouses = 26, 8
	port := p[harbours][harbourSteps] > 0 && p[starts+bySea][far] == len(m.Starts)
	return [...]bool{
		mapgen.Inland: true, mapgen.Island: port && m.Islands(), mapgen.Coast: port && !m.Islands(),
		mapgen.Plateau: p[highOre][far] > 0, mapgen.Town: p[houses][far] >= townHouses,
	}
}

// The first designed maps pair some sites that are not images of each other, so
// each start must have the ore that any other has within a few steps more.
func TestDesignedMapsAreConnectedAndFair(t *testing.T) {
	const slack = 4
	r, duels, bridged := standard(t), 0, 0
	var styled [mapgen.Styles]bool
	for _, name := range assets.MapNames() {
		t.Run(name, func(t *testing.T) {
			m, err := rules.ParseMap(assets.Map(name))
			if err != nil {
				t.Fatal(err)
			}
			if m.Author == "" || m.Description == "" {
				t.Error("it lacks an author or a description")
			}
			all := survey(t, r, m)
			exact := m.Levels != nil || m.Bridges != nil || all[0][houses][far] > 0
			for i := range all {
				if exact && all[i] != all[0] {
					t.Errorf("start %d has something else within some distance than start 1", i+1)
				}
				for j := range all {
					for n := range 100 {
						if mine, theirs := all[i][ore][n+slack], all[j][ore][n]; mine < theirs {
							t.Fatalf("within %d steps start %d has ore worth %d, and start %d only %d", n, j+1, theirs, i+1, mine)
						}
					}
				}
			}
			for style, has := range stylesOf(m, &all[0]) {
				styled[style] = styled[style] || has
			}
			if len(m.Starts) == 2 {
				duels++
			}
			if whole := m.Islands(); len(m.Bridges) > 0 && !whole {
				if m.Bridges = nil; m.Islands() {
					bridged++
				}
			}
		})
	}
	if n := len(assets.MapNames()); n < 16 || duels < 8 || bridged < 2 || slices.Contains(styled[:], false) {
		t.Errorf("of %d maps, %d are for two and %d hang on their bridges; the styles are %v", n, duels, bridged, styled)
	}
}

// A link or a script names a map by its seed alone.
func TestASeedGivesTheMapThatItAlwaysHas(t *testing.T) {
	for want, o := range map[string]mapgen.Options{
		"eb1f59bd28a2e316": {Players: 2, Seed: 1},
		"4037571f3214a784": {Players: 2, Seed: 77},
		"8a07895b4e9cefcf": {Players: 3, Seed: 5},
		"4425dc3ac29524e0": {Players: 8, Seed: 9},
		"0d5a9e07e3294dd5": {Players: 2, Seed: 3, Side: 64},
		"d0d9945885422645": {Players: 6, Seed: 4, Side: 145},
	} {
		o.Derrick, o.House = "oil_derrick", "house"
		m, err := mapgen.Generate(o)
		if err != nil {
			t.Fatal(err)
		}
		if got := fmt.Sprintf("%.8x", sha256.Sum256([]byte(m.Source))); got != want {
			t.Errorf("%+v gives a map whose SHA-256 begins %s, want %s", o, got, want)
		}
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
		"not 0":    {},
		"not 9":    {Players: 9},
		"not 257":  {Players: 2, Side: 257},
		"not 80":   {Players: 2, Side: 80, Style: mapgen.Island},
		"no style": {Players: 2, Style: mapgen.Styles},
		"not 100":  {Players: 8, Side: 100},
	} {
		if _, err := mapgen.Generate(o); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want an error with %q", o, err, want)
		}
	}
}

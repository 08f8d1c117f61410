package survey

import (
	"slices"
	"strings"
	"testing"

	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

func draw(rows ...string) (m *rules.Map, ore []fixed.Cell) {
	m = &rules.Map{Size: fixed.Cell{X: int32(len(rows[0])), Y: int32(len(rows))}}
	for c := range m.Bounds().Cells {
		t := map[byte]rules.Terrain{'.': rules.Ground, '~': rules.Water, 'o': rules.Ore}[rows[c.Y][c.X]]
		if m.Terrain = append(m.Terrain, t); t.IsOre() {
			ore = append(ore, c)
		}
	}
	return m, ore
}

func TestRouteTakesTheGapAndCutsNoCorner(t *testing.T) {
	m, _ := draw(
		"...~...~.",
		"...~....~",
		"...~.....",
		".........",
	)
	var w Walk
	from, to := fixed.Cell{}, fixed.Cell{X: 6}
	route := w.Route(nil, m, from, to)
	if len(route) == 0 || route[0] != from || route[len(route)-1] != to || !slices.Contains(route, fixed.Cell{X: 3, Y: 3}) {
		t.Fatalf("route = %v", route)
	}
	for i, c := range route[1:] {
		if c.DistSq(route[i]) > 2 || !m.At(c).Passable() {
			t.Errorf("bad step from %v to %v", route[i], c)
		}
	}
	if route := w.Route(nil, m, from, fixed.Cell{X: 8}); route != nil {
		t.Errorf("route between two corners that only touch = %v", route)
	}
}

func TestDistancesAreNearlyTrueOnTheLargestMap(t *testing.T) {
	m, _ := draw(slices.Repeat([]string{strings.Repeat(".", rules.MaxMapSide)}, rules.MaxMapSide)...)
	var w Walk
	w.Measure(m, fixed.Cell{})
	for c := range m.Bounds().Cells {
		if got, want := w.To(c), c.Corner().Len().Floor(); got < want*88/100 || got > want*11/10+1 {
			t.Fatalf("distance to %v = %d, want about %d", c, got, want)
		}
	}
}

func TestFieldsJoinAcrossOneCellButNotTwo(t *testing.T) {
	m, ore := draw(
		"ooo.o..ooo",
		"ooo....ooo",
		"ooo....ooo",
	)
	fields := Fields(m, ore)
	if len(fields) != 2 || len(fields[0].Cells) != 10 || fields[1].Heart != (fixed.Cell{X: 8, Y: 1}) {
		t.Errorf("fields = %+v", fields)
	}
}

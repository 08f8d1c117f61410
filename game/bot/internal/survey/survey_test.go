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
	route := w.Route(nil, NewChart(m, rules.Land), from, to)
	if len(route) == 0 || route[0] != from || route[len(route)-1] != to || !slices.Contains(route, fixed.Cell{X: 3, Y: 3}) {
		t.Fatalf("route = %v", route)
	}
	for i, c := range route[1:] {
		if c.DistSq(route[i]) > 2 || !m.At(c).Passable() {
			t.Errorf("bad step from %v to %v", route[i], c)
		}
	}
	if route := w.Route(nil, NewChart(m, rules.Land), from, fixed.Cell{X: 8}); route != nil {
		t.Errorf("route between two corners that only touch = %v", route)
	}
}

func TestDistancesAreNearlyTrueOnTheLargestMap(t *testing.T) {
	m, _ := draw(slices.Repeat([]string{strings.Repeat(".", rules.MaxMapSide)}, rules.MaxMapSide)...)
	var w Walk
	w.Measure(NewChart(m, rules.Land), fixed.Cell{})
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

func TestRouteClimbsByTheRampAndCrossesOnlyAStandingBridge(t *testing.T) {
	m, _ := draw("..~...", "..~...", "..~...")
	span, ramp := fixed.Rect{Min: fixed.Cell{X: 2}, Max: fixed.Cell{X: 3, Y: 1}}, fixed.Cell{X: 4, Y: 2}
	m.Bridges, m.Levels = []rules.Span{{Cells: span, EastWest: true}}, make([]rules.Level, len(m.Terrain))
	m.Terrain[m.Index(ramp)] = rules.Ramp
	for y := range m.Size.Y {
		m.Levels[m.Index(fixed.Cell{X: 5, Y: y})] = rules.High
	}
	var w Walk
	chart, top := NewChart(m, rules.Land), fixed.Cell{X: 5}
	if route := w.Route(nil, chart, fixed.Cell{}, top); !slices.Contains(route, ramp) {
		t.Errorf("route = %v, want one by the ramp", route)
	}
	chart.Set(span, false)
	if route := w.Route(nil, chart, fixed.Cell{}, top); route != nil {
		t.Errorf("route over a fallen bridge = %v", route)
	}
}

func TestAWalkLeadsBackAfterItsChartHasChanged(t *testing.T) {
	size := fixed.Cell{X: 9, Y: 9}
	m := &rules.Map{Size: size, Terrain: make([]rules.Terrain, size.X*size.Y)}
	chart := NewChart(m, rules.Land)
	var walk Walk
	walk.Measure(chart, fixed.Cell{})
	corner := fixed.Cell{X: 8, Y: 8}
	want := walk.Back(nil, corner)
	chart.Set(fixed.Rect{Min: fixed.Cell{X: 1}, Max: size}, false)
	if got := walk.Back(nil, corner); !slices.Equal(got, want) || want[len(want)-1] != (fixed.Cell{}) {
		t.Errorf("the way back is %v, and was %v", got, want)
	}
}

func TestOnlyALongNarrowWayIsADefile(t *testing.T) {
	for _, c := range []struct {
		width, length int32
		want          bool
	}{{4, 8, true}, {5, 8, false}, {2, 3, false}} {
		m := &rules.Map{Size: fixed.Cell{X: 20, Y: 20}, Terrain: make([]rules.Terrain, 20*20)}
		for cell := range (fixed.Rect{Min: fixed.Cell{X: 5, Y: c.width}, Max: fixed.Cell{X: 5 + c.length, Y: 20}}).Cells {
			m.Terrain[m.Index(cell)] = rules.Water
		}
		chart := NewChart(m, rules.Land)
		route := new(Walk).Route(nil, chart, fixed.Cell{Y: 1}, fixed.Cell{X: 19, Y: 1})
		if got := chart.Defile(route); got != c.want {
			t.Errorf("a pass %d wide and %d long: Defile = %v", c.width, c.length, got)
		}
	}
}

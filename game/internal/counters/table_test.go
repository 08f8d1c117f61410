package counters

import (
	"context"
	"errors"
	"reflect"
	"testing"

	"ironstep/assets"
	"ironstep/sim/rules"
)

// standard returns a copy of the standard rules that a test may change.
func standard(t *testing.T) *rules.Rules {
	t.Helper()
	r, err := rules.Parse(assets.Rules())
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func measure(t *testing.T, r *rules.Rules, ids ...string) *Table {
	t.Helper()
	var kinds []*rules.Kind
	for _, id := range ids {
		kinds = append(kinds, r.Kind(id))
	}
	table, err := Measure(t.Context(), r, kinds, 6000, func(int, int) {})
	if err != nil {
		t.Fatal(err)
	}
	return table
}

func play(t *testing.T, r *rules.Rules, kinds []*rules.Kind, terms Terms) Matrix {
	t.Helper()
	m, err := Play(t.Context(), r, kinds, terms, func() {})
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestTheOrderOfAPairChangesOnlyTheSign(t *testing.T) {
	r := standard(t)
	for _, pair := range [][2]string{{"flak_truck", "rocketeer"}, {"strike_jet", "gunboat"}, {"monitor", "heavy_tank"}} {
		one, other := measure(t, r, pair[0], pair[1]), measure(t, r, pair[1], pair[0])
		for _, m := range [][2]Matrix{{one.Margins, other.Margins}, {one.Choke, other.Choke}, {one.Kiting, other.Kiting}} {
			if x := m[0][0][1]; !reflect.DeepEqual(m, [2]Matrix{{{0, x}, {-x, 0}}, {{0, -x}, {x, 0}}}) {
				t.Errorf("%v: %v", pair, m)
			}
		}
		if one.Margins[0][1] == 0 {
			t.Errorf("%v never met", pair)
		}
	}
}

func TestTwinsDrawUntilOneIsDearer(t *testing.T) {
	r := standard(t)
	tank, twin := r.Kind("light_tank"), r.Kind("heavy_tank")
	index, id := twin.Index, twin.ID
	*twin = *tank
	twin.Index, twin.ID = index, id
	r.Derive()
	if table := measure(t, r, tank.ID, twin.ID); table.Margins[0][1] != 0 || table.Choke[0][1] != 0 {
		t.Errorf("twins: %+v", table)
	}
	twin.Cost *= 2
	r.Derive()
	if table := measure(t, r, tank.ID, twin.ID); table.Margins[0][1] < 0.5 {
		t.Errorf("at twice the price: %+v", table)
	}
}

func TestChokesServeSplashAndKitingServesRange(t *testing.T) {
	r := standard(t)
	if table := measure(t, r, "artillery", "rifleman"); table.Choke[0][1] < table.Margins[0][1]+0.1 {
		t.Errorf("%+v", table)
	}
	if table := measure(t, r, "beam_tank", "rocketeer"); table.Margins[0][1] > 0 || table.Kiting[0][1] < Clear {
		t.Errorf("%+v", table)
	}
}

func TestWhatCannotFightBackStaysAway(t *testing.T) {
	m := measure(t, standard(t), "submarine", "heavy_tank", "gunship").Margins
	if m[0][1] != 0 || m[1][2] != -1 {
		t.Errorf("margins = %v", m)
	}
}

func TestArmiesFitAnyPrices(t *testing.T) {
	for _, c := range []struct {
		a, b rules.Credits
		want [2]int32
	}{
		{600, 2100, [2]int32{20, 6}},
		{10, 100, [2]int32{200, 20}},
		{1000, 50_000, [2]int32{50, 1}},
		{1, 100_000, [2]int32{200, 1}},
	} {
		if got := armySizes([2]*rules.Kind{{Cost: c.a}, {Cost: c.b}}, Open().Budget); got != c.want {
			t.Errorf("at %d and %d credits the armies are %v, want %v", c.a, c.b, got, c.want)
		}
	}
}

func TestPlayStopsWhenToldTo(t *testing.T) {
	r := standard(t)
	ctx, cancel := context.WithCancel(t.Context())
	if _, err := Play(ctx, r, Fighters(r), Open(), cancel); !errors.Is(err, context.Canceled) {
		t.Errorf("error = %v", err)
	}
}

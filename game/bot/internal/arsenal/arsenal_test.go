package arsenal

import (
	"slices"
	"testing"

	"ironstep/net/catalog"
	"ironstep/sim"
	"ironstep/sim/rules"
)

func ids(kinds ...*rules.Kind) (names []string) {
	for _, k := range kinds {
		names = append(names, k.ID)
	}
	return names
}

func TestKitSortsKindsByWhatTheyDo(t *testing.T) {
	r := catalog.Standard()
	foundry, _ := r.Faction("foundry")
	kit := NewKit(r, foundry, sim.Options{})
	got := ids(kit.Plant, kit.Dock, kit.Wall, kit.Super, kit.Harvester, kit.Truck, kit.Captor, kit.Producers[rules.AircraftQueue])
	want := []string{"power_plant", "refinery", "wall", "shield_dome", "harvester", "base_truck", "engineer", "airfield"}
	if !slices.Equal(got, want) {
		t.Errorf("kit = %v, want %v", got, want)
	}
	if got := ids(kit.Tech...); !slices.Equal(got, []string{"radar", "tech_lab"}) {
		t.Errorf("tech = %v", got)
	}
	if fighters := ids(kit.Fighters...); !slices.Contains(fighters, "crawler") || slices.Contains(fighters, "ghost_tank") {
		t.Errorf("fighters = %v, want only the faction's own", fighters)
	}
}

func TestNextFollowsPrerequisitesToWhatCanBeBuilt(t *testing.T) {
	r := catalog.Standard()
	kit := NewKit(r, 0, sim.Options{})
	var h sim.Holdings
	if k := kit.Next(&h, r.Kind("artillery")); k != nil {
		t.Errorf("with no buildings, next = %s", k.ID)
	}
	h.Producers[rules.StructureQueue] = 1
	if k := kit.Next(&h, r.Kind("artillery")); k != kit.Plant {
		t.Errorf("next = %v, want the power plant that a factory needs", k)
	}
	h.Owned[kit.Plant.Index] = 1
	if k := kit.Next(&h, r.Kind("artillery")); k != nil {
		t.Errorf("while the plant rises, next = %s", k.ID)
	}
}

func TestOdds(t *testing.T) {
	r := catalog.Standard()
	kit := NewKit(r, 0, sim.Options{})
	buy := func(id string, credits rules.Credits) Force { return kit.Buy(r.Kind(id), credits) }
	for _, c := range []struct {
		name      string
		a, b      Force
		low, high Odds
	}{
		{"equals", buy("light_tank", 3000), buy("light_tank", 3000), 99, 100},
		{"twice as many", buy("light_tank", 6000), buy("light_tank", 3000), 198, 202},
		{"nobody there", buy("rifleman", 120), Force{}, Certain, Certain},
		{"nobody here", Force{}, buy("rifleman", 120), 0, 0},
		{"a counter", buy("rifleman", 3000), buy("rocketeer", 3000), 200, Certain},
		{"no answer to aircraft", buy("heavy_tank", 4000), buy("airship", 4000), 0, 50},
		{"one aircraft does not rout an army", buy("heavy_tank", 20000), buy("airship", 1900), Even, Certain},
		{"an upgrade", kit.Buy(r.Kind("heavy_tank").With(r.Upgrade("slab_armour").Index.Set()), 3000), buy("heavy_tank", 3000), 105, 130},
		{"the largest armies", buy("juggernaut", 6_000_000), buy("rifleman", 120), Certain, Certain},
	} {
		if got := c.a.Against(c.b); got < c.low || got > c.high {
			t.Errorf("%s: odds = %d, want %d to %d", c.name, got, c.low, c.high)
		}
	}
}

func TestRangeCountsForMoreInALargeBattle(t *testing.T) {
	r := catalog.Standard()
	kit := NewKit(r, 0, sim.Options{})
	odds := func(id string, credits rules.Credits) Odds {
		return kit.Buy(r.Kind(id), credits).Against(kit.Buy(r.Kind("light_tank"), credits))
	}
	if few, many := odds("beam_tank", 3000), odds("beam_tank", 30_000); many < few*7/5 {
		t.Errorf("long guns have odds of %d in a skirmish, and %d in a battle", few, many)
	}
	if few, many := odds("gunship", 3000), odds("gunship", 30_000); many < few*19/20 || many > few*21/20 {
		t.Errorf("aircraft, which block nobody, have odds of %d in a skirmish, and %d in a battle", few, many)
	}
}

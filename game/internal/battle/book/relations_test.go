package book

import (
	"slices"
	"testing"

	"ironstep/net/catalog"
	"ironstep/sim/rules"
)

func TestTheTreeRunsBothWays(t *testing.T) {
	r := catalog.Standard()
	if got := ids(needs(r, r.Kind("engineer"))); !slices.Contains(got, "barracks") {
		t.Errorf("an engineer needs %v", got)
	}
	got := ids(unlocks(r, r.Kind("tech_lab"), r.Kind("juggernaut").Faction))
	if !slices.Contains(got, "juggernaut") || slices.Contains(got, "beam_tank") {
		t.Errorf("the Foundry's tech lab leads to %v", got)
	}
}

func ids(kinds []*rules.Kind) (ids []string) {
	for _, k := range kinds {
		ids = append(ids, k.ID)
	}
	return ids
}

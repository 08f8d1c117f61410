package book

import (
	"slices"
	"testing"

	"ironstep/net/catalog"
	"ironstep/sim/rules"
)

func TestCountersFollowTheRules(t *testing.T) {
	r := catalog.Standard()
	for i := range r.Kinds {
		k := &r.Kinds[i]
		beats, losesTo := counters(r, k)
		for _, other := range beats {
			if k.WeaponFor(other) == nil || slices.Contains(losesTo, other) {
				t.Errorf("%s is said to beat %s", k.ID, other.ID)
			}
		}
		if fights(k) && len(beats)+len(losesTo) == 0 {
			t.Errorf("%s has no counters either way", k.ID)
		}
	}
	tank, rocketeer := r.Kind("heavy_tank"), r.Kind("rocketeer")
	if _, losesTo := counters(r, tank); !slices.Contains(losesTo, rocketeer) {
		t.Errorf("a heavy tank loses to %v, and not to rocketeers", ids(losesTo))
	}
	rocketeer.Cost *= 20
	if _, losesTo := counters(r, tank); slices.Contains(losesTo, rocketeer) {
		t.Error("at twenty times the price, rocketeers still beat a heavy tank")
	}
}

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

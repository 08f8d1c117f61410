package sim_test

import (
	"testing"

	"ironstep/assets"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

func TestAMapsUnitsGoToWhoeverTakesTheirStart(t *testing.T) {
	r, err := rules.Parse(assets.Rules())
	if err != nil {
		t.Fatal(err)
	}
	const unit = "\n[[map.unit]]\nkind = 'juggernaut'\n"
	m, err := rules.ParseMap([]byte(string(assets.Map("four-fords")) + unit + "at = [60, 60]\nstart = 3" + unit + "at = [59, 59]\nstart = 2"))
	if err != nil || m.Check(r) != nil {
		t.Fatal(err, m.Check(r))
	}
	w, err := sim.New(sim.Setup{Rules: r, Map: m, Seats: []sim.SeatSetup{{Team: 1, Start: 0}, {Team: 2, Start: 2}}})
	if err != nil {
		t.Fatal(err)
	}
	var found []sim.Entity
	for _, e := range w.Entities() {
		if e.Kind == r.Kind("juggernaut").Index {
			found = append(found, e)
		}
	}
	if len(found) != 1 || found[0].Owner != 1 || found[0].Pos.Cell() != (fixed.Cell{X: 60, Y: 60}) {
		t.Errorf("the world has %+v", found)
	}
}

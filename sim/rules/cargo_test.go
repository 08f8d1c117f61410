package rules_test

import (
	"testing"

	"ironstep/sim/rules"
)

const carriers = `
[kind.ferry]
class = "aircraft"
cost = 100
hp = 100
armour = "air"
sight = 7
radius = 50
speed = 300
turn = 300
cargo = { slots = 5, takes = ["vehicle"] }

[kind.cottage]
class = "building"
cost = 100
hp = 100
armour = "building"
sight = 7
size = [2, 2]
house = true
cargo = { slots = 9, takes = ["infantry"], fires = true }
`

func TestACarrierTakesOnlyItsClassesAndWhatFits(t *testing.T) {
	r := parse(t, sample(t, "rules")+carriers)
	ferry, cottage, tank := r.Kind("ferry"), r.Kind("cottage"), r.Kind("tank")
	if !ferry.Carries(tank) || ferry.Carries(ferry) || ferry.Carries(cottage) || cottage.Carries(tank) || !cottage.House || !cottage.Cargo.Fires {
		t.Errorf("the ferry is %+v, and the cottage %+v", ferry, cottage)
	}
	if tank.Bulk = 6; ferry.Carries(tank) {
		t.Error("the ferry takes what is larger than itself")
	}
}

func TestEachMistakeAboutCarriersHasItsLineAndCause(t *testing.T) {
	const ferry, house = `cargo = { slots = 5, takes = ["vehicle"] }`, "house = true"
	for _, m := range []mistake{
		{"slots = 5", "slots = 65", "64", ""},
		{`takes = ["vehicle"]`, `takes = ["aircraft"]`, "infantry", ""},
		{`takes = ["vehicle"]`, `takes = []`, "or both", ""},
		{`takes = ["vehicle"]`, `takes = ["vehicle"], fires = true`, "only from a building", ""},
		{ferry, "bulk = 2", "can be carried", ""},
		{ferry, "mends_vehicles = 2", "only a building", ""},
		{house, "capturable = true\n" + house, "whoever is inside", ""},
		{house, `makes = ["infantry"]`, "a carrier cannot", ""},
		{`cargo = { slots = 9, takes = ["infantry"], fires = true }`, "", "needs cargo", house},
	} {
		m.check(t, sample(t, "rules")+carriers, func(data []byte) error {
			_, err := rules.Parse(data)
			return err
		})
	}
}

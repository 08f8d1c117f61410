package rules_test

import (
	"testing"

	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// navy is added to the sample rules.
const navy = `
[terrain]
high_sight = 3
high_range = 150
cliffs_stop_fire = true

[weapon.eel]
delivery = "bullet"
damage = 9
reload = 9
range = 300
only_afloat = true
versus = { heavy = 99 }

[kind.yard]
class = "building"
queue = "structures"
cost = 9
hp = 9
armour = "building"
sight = 9
size = [3, 2]
afloat = true
makes = ["ships"]
mends_ships = 200

[kind.boat]
class = "vehicle"
locomotor = "sea"
queue = "ships"
cost = 9
hp = 9
armour = "heavy"
sight = 9
radius = 40
speed = 200
turn = 200
sonar = 400
weapons = ["eel", "gun"]

[kind.span]
class = "building"
bridge = true
cost = 9
hp = 9
armour = "building"
sight = 1
`

func TestShipsBridgesAndHeightsAreRead(t *testing.T) {
	r := parse(t, sample(t, "rules")+navy)
	yard, boat, tank := r.Kind("yard"), r.Kind("boat"), r.Kind("tank")
	if want := (rules.Heights{Sight: 3, Range: 3 * fixed.Half, CliffsStopFire: true}); r.Heights != want || r.BridgeKind() != r.Kind("span") {
		t.Errorf("the heights are %+v, and the bridge is %v", r.Heights, r.BridgeKind())
	}
	if !boat.IsShip() || yard.IsShip() || boat.MadeIn() != rules.ShipQueue || !yard.Produces(rules.ShipQueue) || yard.Produces(rules.VehicleQueue) {
		t.Errorf("the boat is %+v, and the yard %+v", boat, yard)
	}
	if boat.WeaponFor(boat).ID != "eel" || boat.WeaponFor(tank).ID != "gun" {
		t.Errorf("a boat fires %s at a boat, and %s at a tank", boat.WeaponFor(boat).ID, boat.WeaponFor(tank).ID)
	}
	// A program from before there were ships indexes arrays of this length.
	if boat.Queue >= rules.Queues {
		t.Errorf("the boat's Queue is %d", boat.Queue)
	}
}

func TestRulesAskForNoneOfItByDefault(t *testing.T) {
	if r := parse(t, sample(t, "rules")); r.Heights != (rules.Heights{}) || r.BridgeKind() != nil || r.Kind("tank").Locomotor != rules.Land {
		t.Errorf("got %+v", r)
	}
}

func TestEachMistakeAboutShipsAndBridgesHasItsLineAndCause(t *testing.T) {
	sound := sample(t, "rules") + navy
	for _, m := range []mistake{
		{"high_sight = 3", "high_sight = 30", "8", ""},
		{`locomotor = "sea"`, `locomotor = "air"`, "amphibious", ""},
		{"afloat = true\nmakes", "afloat = false\nmakes", "no building that makes ships is afloat", `queue = "ships"`},
		{"mends_ships = 200", `locomotor = "land"`, "only a unit", ""},
		{"sonar = 400", "afloat = false", "only a building", ""},
		{"sonar = 400", "harvest = { capacity = 9, dig = 1 }", "no ore grows on water", ""},
		{"sonar = 400", `deploys_to = "span"`, "only a map", ""},
		{"heavy = 99", "air = 99", "no aircraft is afloat", "only_afloat"},
		{`["eel", "gun"]`, `["gun", "eel"]`, "would never fire", ""},
		{"bridge = true", "size = [2, 1]\nbridge = true", "the map gives it", ""},
		{"bridge = true", "capturable = true\nbridge = true", "belongs to no player", ""},
	} {
		m.check(t, sound, func(data []byte) error {
			_, err := rules.Parse(data)
			return err
		})
	}
}

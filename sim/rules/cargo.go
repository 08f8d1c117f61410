package rules

import "ironstep/sim/internal/tomlfile"

const (
	// MaxSlots is the most room that a carrier can have.
	MaxSlots = 64
	// vehicleBulk is how many slots a vehicle takes, unless its kind says otherwise. Infantry take one.
	vehicleBulk = 4
)

// Cargo is the room that a carrier has for passengers. A bunker and a house are carriers too.
type Cargo struct {
	Slots int32 // 0 for a kind that is no carrier
	Fires bool  // its passengers fire from inside

	takes [Aircraft]bool // by Class
}

// Carries reports whether an empty carrier of kind k has a place for a unit of the given kind.
func (k *Kind) Carries(unit *Kind) bool {
	return unit.Bulk > 0 && unit.Bulk <= k.Cargo.Slots && k.Cargo.takes[unit.Class]
}

// readCargo reads how a kind carries, and how it is carried. No ship and no aircraft can ride.
func readCargo(t *tomlfile.Table, k *Kind) {
	switch {
	case k.Class >= Aircraft || k.IsShip():
		t.Forbid("only infantry and land vehicles can be carried", "bulk")
	case k.Class == Infantry:
		k.Bulk = t.IntOr("bulk", 1, 1, MaxSlots)
	default:
		k.Bulk = t.IntOr("bulk", vehicleBulk, 1, MaxSlots)
	}
	if !t.Has("cargo") {
		return
	}
	cargo, classes := t.Sub("cargo"), classNames
	k.Cargo = Cargo{Slots: cargo.Int("slots", 1, MaxSlots), Fires: cargo.Bool("fires")}
	for _, name := range cargo.Strings("takes", len(k.Cargo.takes)) {
		if class := cargo.Find("takes", name, classes[:Aircraft]); class >= 0 {
			k.Cargo.takes[class] = true
		}
	}
	if k.Cargo.takes == [Aircraft]bool{} && !cargo.Failed() {
		cargo.Fail("takes", `must name "infantry", "vehicle" or both`)
	}
}

// checkCargo reports what a carrier, a house or a depot could not also do.
func (p *parser) checkCargo(t *tomlfile.Table, k *Kind) {
	if k.Cargo.Slots > 0 {
		t.Forbid("a carrier cannot have this", "makes", "harvest", "ammo", "bridge", "wall_span")
	}
	if k.Cargo.Fires && k.Class != Building {
		t.Fail("cargo", "passengers can fire only from a building")
	}
	if k.MendsVehicles > 0 {
		t.Forbid("a depot cannot have this", "unload", "cargo", "bridge")
	}
	if !k.House {
		return
	}
	t.Forbid("a house belongs to whoever is inside, and cannot have this", "queue", "capturable", "superweapon")
	if k.Cargo.Slots == 0 {
		t.Fail("house", "a house needs cargo")
	}
	if k.Index == p.rules.Start.Building {
		p.start.Fail("building", "%s is a house, so every player would start defeated", k.ID)
	}
}

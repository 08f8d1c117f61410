package figure

import (
	"ironstep/render/internal/model"
	"ironstep/sim/rules"
)

// Look returns the look of a faction's models: that of its id, or for a mod's own faction, the two looks in turn.
func Look(r *rules.Rules, faction rules.FactionID) string {
	if faction == rules.AnyFaction {
		return "neutral"
	}
	looks := [...]string{"meridian", "foundry"}
	if id := r.Factions[faction].ID; id == looks[0] || id == looks[1] {
		return id
	}
	return looks[faction%2]
}

// Library returns the models of a match: the game's own, and those that its rules bring.
func Library(r *rules.Rules) *model.Library { return model.With(r.Models.Text, r.Models.Borrowed) }

// ModelFor returns the model that a kind names, or if there is none of that name, one that suits what it does.
func ModelFor(library *model.Library, k *rules.Kind, look string) *model.Model {
	if named := library.Variants(k.Model, look); named != nil {
		return named[0]
	}
	if k.Class == rules.Building {
		return library.Variants(buildingLike(k), look)[0]
	}
	return library.Variants(unitLike(k, look), look)[0]
}

func unitLike(k *rules.Kind, look string) string {
	armed, againstAir := len(k.Weapons) > 0, k.WeaponAgainst(rules.AirArmour) != nil
	switch {
	case k.IsShip():
		return shipLike(k)
	case k.Cargo.Slots > 0 && k.Class == rules.Aircraft:
		return "lifter"
	case k.Cargo.Slots > 0:
		return "troop_carrier"
	case k.Class == rules.Aircraft && againstAir:
		return "interceptor"
	case k.Class == rules.Aircraft && look == "foundry":
		return "airship"
	case k.Class == rules.Aircraft:
		return "strike_jet"
	case k.Class == rules.Infantry && !armed:
		return "engineer"
	case k.Class == rules.Infantry && againstAir:
		return "rocketeer"
	case k.Class == rules.Infantry:
		return "rifleman"
	case k.Capacity > 0:
		return "harvester"
	case !armed:
		return "base_truck"
	case k.Weapons[0].Delivery == rules.Lob:
		return "artillery"
	case againstAir:
		return "flak_truck"
	case k.Armour == rules.HeavyArmour:
		return "heavy_tank"
	}
	return "light_tank"
}

func shipLike(k *rules.Kind) string {
	switch {
	case len(k.Weapons) == 0 || k.Cargo.Slots > 0:
		return "landing_craft"
	case k.Weapons[0].OnlyAfloat:
		return "submarine"
	case k.Weapons[0].Delivery == rules.Lob:
		return "cruiser"
	case k.Armour == rules.HeavyArmour:
		return "monitor"
	}
	return "gunboat"
}

func buildingLike(k *rules.Kind) string {
	switch {
	case k.Bridge:
		return "bridge"
	case k.Locomotor == rules.Sea:
		return "shipyard"
	case k.House:
		return "house"
	case k.Cargo.Slots > 0:
		return "bunker"
	case k.MendsVehicles > 0:
		return "repair_depot"
	case k.Super.Effect == rules.Lance:
		return "sun_lance"
	case k.Super.Effect == rules.Missile:
		return "siege_missile"
	case k.IsWall():
		return "wall"
	case k.WeaponAgainst(rules.AirArmour) != nil:
		return "flak_tower"
	case len(k.Weapons) > 0:
		return "gun_turret"
	case k.Makes[rules.StructureQueue]:
		return "hq"
	case k.Makes[rules.InfantryQueue]:
		return "barracks"
	case k.Makes[rules.VehicleQueue]:
		return "factory"
	case k.Makes[rules.AircraftQueue] || k.Rearms:
		return "airfield"
	case k.Unload > 0:
		return "refinery"
	case k.Income > 0:
		return "oil_derrick"
	case k.Power > 0:
		return "power_plant"
	case k.Radar:
		return "radar"
	}
	return "tech_lab"
}

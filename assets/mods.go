package assets

import _ "embed"

// The mods and the mission that a player can start from in the Workshop.
var (
	//go:embed mods/price.toml
	PriceMod string
	//go:embed mods/unit.toml
	UnitMod string
	//go:embed mods/raid.toml
	RaidMission string
)

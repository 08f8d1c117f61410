package assets

import _ "embed"

// The mods that a player can start from. docs/mods.md shows both.
var (
	//go:embed mods/price.toml
	PriceMod string
	//go:embed mods/unit.toml
	UnitMod string
)

package terrain

import (
	"ironstep/render/internal/paint"
	"ironstep/sim/rules"
)

// The materials of a theme, in the order of ground.kage's Palette.
const (
	lush = iota
	plain
	dry
	dirt
	beach
	road
	rock
	undergrowth
	shallows
	depths
	stone // of bridges
	materials
)

// Theme is the look of a map.
type Theme struct {
	Name   string      // as in the names of its props
	Dust   paint.Color // what wheels throw up
	Tracks paint.Color // what they leave

	palette [materials]paint.Color
	shadow  paint.Color // multiplies what the sun does not reach
	// How much there is of each feature of the ground, from 0 to 1.
	patches, ripples, ice, tufts float64
	// trees is how many grow in a cell of forest, on average.
	trees float64
}

func themeOf(theme rules.Theme) *Theme {
	hex := paint.Hex
	switch theme {
	case rules.Desert:
		return &Theme{
			Name: "desert", Dust: hex(0xf6e0b4), Tracks: hex(0x6e4423), shadow: hex(0x9c85a0),
			palette: [...]paint.Color{
				lush: hex(0xdca767), plain: hex(0xe6bc7c), dry: hex(0xeecf95), dirt: hex(0xc9925c),
				beach: hex(0x9aab55), road: hex(0xb99c80), rock: hex(0xc46f42), undergrowth: hex(0x8f974b),
				shallows: hex(0x45cdbb), depths: hex(0x0f6f92), stone: hex(0xe6cba2),
			},
			patches: 0.8, ripples: 1, tufts: 0.12, trees: 1.25,
		}
	case rules.Snow:
		return &Theme{
			Name: "snow", Dust: hex(0xf8fbff), Tracks: hex(0x4a6490), shadow: hex(0x8aa4d6),
			palette: [...]paint.Color{
				lush: hex(0xc2d6f0), plain: hex(0xd9e6f6), dry: hex(0xe9f0fa), dirt: hex(0xaebacd),
				beach: hex(0xe8f1fc), road: hex(0x9199ad), rock: hex(0x8e96ab), undergrowth: hex(0xa3bcd6),
				shallows: hex(0x3f9cbe), depths: hex(0x15406e), stone: hex(0xb4b9c6),
			},
			patches: 0.3, ripples: 0.3, ice: 1, tufts: 0.1, trees: 1.6,
		}
	}
	return &Theme{
		Name: "temperate", Dust: hex(0xdccba2), Tracks: hex(0x33290f), shadow: hex(0x6684a8),
		palette: [...]paint.Color{
			lush: hex(0x5a8a42), plain: hex(0x7fa249), dry: hex(0xa9b259), dirt: hex(0xab8e5e),
			beach: hex(0xe3cd94), road: hex(0xc4b69c), rock: hex(0xa8947e), undergrowth: hex(0x406633),
			shallows: hex(0x4cc0b4), depths: hex(0x16588a), stone: hex(0xd2c8b4),
		},
		patches: 0.7, tufts: 1, trees: 1.6,
	}
}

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
			Name: "desert", Dust: hex(0xf0d6a4), Tracks: hex(0x6e4423),
			palette: [...]paint.Color{
				lush: hex(0xd39d5e), plain: hex(0xe3b877), dry: hex(0xefd094), dirt: hex(0xc0834e),
				beach: hex(0x97a552), road: hex(0x9d7c5c), rock: hex(0xbd6c40), undergrowth: hex(0x8b9147),
				shallows: hex(0x45cdbb), depths: hex(0x0f6f92), stone: hex(0xd8bd96),
			},
			patches: 0.8, ripples: 1, tufts: 0.12, trees: 1.1,
		}
	case rules.Snow:
		return &Theme{
			Name: "snow", Dust: hex(0xf4f8ff), Tracks: hex(0x44587a),
			palette: [...]paint.Color{
				lush: hex(0xc3d3e6), plain: hex(0xe0e8f1), dry: hex(0xf2f3f4), dirt: hex(0x9a9fa6),
				beach: hex(0xeef3f8), road: hex(0x7f8088), rock: hex(0x727c8f), undergrowth: hex(0x9db0c0),
				shallows: hex(0x3f93b0), depths: hex(0x15385f), stone: hex(0xa3a9b4),
			},
			patches: 0.45, ripples: 0.4, ice: 1, tufts: 0.1, trees: 1.5,
		}
	}
	return &Theme{
		Name: "temperate", Dust: hex(0xc9b68c), Tracks: hex(0x33290f),
		palette: [...]paint.Color{
			lush: hex(0x54853a), plain: hex(0x7ba040), dry: hex(0xa5b04e), dirt: hex(0xa58555),
			beach: hex(0xe3cd94), road: hex(0xb7a382), rock: hex(0x998b7b), undergrowth: hex(0x3d612e),
			shallows: hex(0x4cc0b4), depths: hex(0x16588a), stone: hex(0xc2b9a8),
		},
		patches: 0.7, tufts: 1, trees: 1.5,
	}
}

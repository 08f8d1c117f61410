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
	stone  // of bridges
	upland // what high ground tends to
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
	// crags is how much of the border is rock and not forest, from -1 to 1.
	crags float64
}

func themeOf(theme rules.Theme) *Theme {
	hex := paint.Hex
	switch theme {
	case rules.Desert:
		return &Theme{
			Name: "desert", Dust: hex(0xf6e0b4), Tracks: hex(0x6e4423), shadow: hex(0x8e7ca8),
			palette: [...]paint.Color{
				lush: hex(0xcda872), plain: hex(0xd6ba86), dry: hex(0xdecb9e), dirt: hex(0xb69266),
				beach: hex(0x8eaa5e), road: hex(0x8e8a86), rock: hex(0xb06c48), undergrowth: hex(0x8f974b),
				shallows: hex(0x40cbca), depths: hex(0x0e6c9e), stone: hex(0xe6cba2), upland: hex(0xd4925a),
			},
			patches: 0.8, ripples: 1, tufts: 0.12, trees: 1.25, crags: 0.25,
		}
	case rules.Snow:
		return &Theme{
			Name: "snow", Dust: hex(0xf8fbff), Tracks: hex(0x4a6490), shadow: hex(0x849ed4),
			palette: [...]paint.Color{
				lush: hex(0xb8d4f4), plain: hex(0xcfe2f8), dry: hex(0xdfeafc), dirt: hex(0xa0b6d6),
				beach: hex(0xdcecfc), road: hex(0x74849e), rock: hex(0x6e7e98), undergrowth: hex(0xa3bcd6),
				shallows: hex(0x3a9aca), depths: hex(0x143e78), stone: hex(0xaebacc), upland: hex(0xe2e8f0),
			},
			patches: 0.3, ripples: 0.3, ice: 1, tufts: 0.1, trees: 1.6, crags: -0.2,
		}
	}
	return &Theme{
		Name: "temperate", Dust: hex(0xdccba2), Tracks: hex(0x33290f), shadow: hex(0x5c7cb0),
		palette: [...]paint.Color{
			lush: hex(0x5d8b4a), plain: hex(0x7f9e50), dry: hex(0xa6ab5c), dirt: hex(0x9c8860),
			beach: hex(0xd8c9a0), road: hex(0xb6b3a6), rock: hex(0x9a9686), undergrowth: hex(0x406633),
			shallows: hex(0x44bcc4), depths: hex(0x145496), stone: hex(0xc8c8bc), upland: hex(0xb0ba6c),
		},
		patches: 0.7, tufts: 1, trees: 1.6, crags: -0.35,
	}
}

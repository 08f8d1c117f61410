package render

import (
	"image/color"

	"ironstep/render/internal/paint"
	"ironstep/sim"
)

// TeamColors is how many team colours there are.
const TeamColors = sim.MaxSeats

// TeamColor returns colour i: blue, red, yellow, teal, ice, pink, purple or
// brown. They differ in lightness as well as hue, so that they stay apart
// under each kind of colour blindness. Any other i gives the grey of neutrals.
func TeamColor(i int) color.RGBA {
	if i < 0 || i >= TeamColors {
		return paint.Hex(0xb9b4a8).RGBA()
	}
	return paint.Hex([TeamColors]uint32{0x2680ff, 0xf03c22, 0xffdc2e, 0x12b886, 0xb0f4ff, 0xff8ad0, 0x5c22a8, 0x6e3a10}[i]).RGBA()
}

func (f *Frame) colorOf(seat sim.Seat) paint.Color {
	i := int(seat)
	if i >= 0 && i < len(f.Colors) {
		i = f.Colors[i]
	}
	return paint.From(TeamColor(i))
}

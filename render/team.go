package render

import (
	"image/color"

	"ironstep/render/internal/paint"
	"ironstep/sim"
)

// TeamColor returns colour i: blue, red, yellow, green, ice, pink, purple or
// wine. They differ in lightness as well as hue, so that they stay apart
// under each kind of colour blindness. Any other i gives the grey of neutrals.
func TeamColor(i int) color.RGBA {
	if i < 0 || i >= sim.MaxSeats {
		return paint.Hex(0xb9b4a8).RGBA()
	}
	return paint.Hex([sim.MaxSeats]uint32{0x2b7cff, 0xec381c, 0xffe620, 0x0fbe66, 0xa6fcff, 0xe95aaa, 0x7a14a4, 0x74102a}[i]).RGBA()
}

func (f *Frame) colorOf(seat sim.Seat) paint.Color {
	i := int(seat)
	if i >= 0 && i < len(f.Colors) {
		i = f.Colors[i]
	}
	return paint.From(TeamColor(i))
}

// seatColors returns the colours by seat, from sim.Neutral on.
func (f *Frame) seatColors() (colors [sim.MaxSeats + 1]paint.Color) {
	for i := range colors {
		colors[i] = f.colorOf(sim.Seat(i) + sim.Neutral)
	}
	return colors
}

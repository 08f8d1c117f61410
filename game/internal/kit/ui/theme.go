package ui

import "image/color"

// Color is 0xRRGGBBAA, not premultiplied.
type Color uint32

// The palette: dark steel, with amber for what matters most.
const (
	Night   Color = 0x090d12ff // behind everything
	Surface Color = 0x121921f2 // panels
	Well    Color = 0x070a0eb8 // fields and lists, sunk into a panel
	Raised  Color = 0x24303dff // buttons
	Edge    Color = 0x9db8d633 // outlines and rules
	Ink     Color = 0xeef2f6ff // text
	Dim     Color = 0x9aa9baff // lesser text
	Faint   Color = 0x627183ff // disabled text
	Accent  Color = 0xffb229ff
	Good    Color = 0x5fd68bff
	Bad     Color = 0xff6655ff
	Info    Color = 0x62c2ffff
	White   Color = 0xffffffff
	Black   Color = 0x000000ff
)

// Common lengths, in UI units.
const (
	Gap    = 8.0
	Corner = 6.0 // the chamfer of a button
)

// ColorOf converts a standard colour.
func ColorOf(c color.Color) Color {
	n := color.NRGBAModel.Convert(c).(color.NRGBA)
	return Color(n.R)<<24 | Color(n.G)<<16 | Color(n.B)<<8 | Color(n.A)
}

// Alpha returns c with its opacity multiplied by a, from 0 to 1.
func (c Color) Alpha(a float64) Color {
	return c&^0xff | Color(float64(c&0xff)*clamp(a, 0, 1))
}

// Mix returns the colour t of the way from c to d.
func (c Color) Mix(d Color, t float64) Color {
	t = clamp(t, 0, 1)
	var out Color
	for shift := 0; shift < 32; shift += 8 {
		a, b := float64(c>>shift&0xff), float64(d>>shift&0xff)
		out |= Color(a+(b-a)*t+0.5) << shift
	}
	return out
}

// Contrast returns the colour of text that is legible on c.
func (c Color) Contrast() Color {
	if 3*(c>>24)+6*(c>>16&0xff)+c>>8&0xff < 1150 {
		return White
	}
	return Night
}

func clamp(v, lo, hi float64) float64 { return max(lo, min(hi, v)) }

// Package mappic draws small pictures of maps for the server's pages, with no graphics card. It may import sim.
package mappic

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"

	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// side is the most pixels along a picture's longer side.
const side = 640

// The colours of a Terrain, by their place in its palette.
const (
	ground = iota
	highGround
	ramp
	road
	ore
	richOre
	water
	cliff
	forest
	terrainColours
)

func palette(theme rules.Theme) color.Palette {
	all := [terrainColours]uint32{0x5f8a45, 0x84aa5c, 0x9aa072, 0x9a8f78, 0xe0b040, 0x6fd6d0, 0x2c5f8f, 0x4f4a45, 0x2f5a30}
	switch theme {
	case rules.Desert:
		all[ground], all[highGround], all[ramp], all[road], all[ore], all[cliff], all[forest] = 0xc2a36c, 0xdcc08a, 0xb89868, 0x8f7d62, 0xf5c518, 0x7a5238, 0x6b7a3a
	case rules.Snow:
		all[ground], all[highGround], all[ramp], all[road], all[cliff], all[forest] = 0xc5d0da, 0xeef3f7, 0xaab4bf, 0x8d8f94, 0x565c66, 0x3c5f55
	}
	colours := make(color.Palette, len(all))
	for i, hex := range all {
		colours[i] = rgb(hex)
	}
	return colours
}

func rgb(hex uint32) color.RGBA {
	return color.RGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 0xff}
}

// PlayerColour returns one of the eight colours that the game gives to players.
func PlayerColour(i int) color.RGBA {
	all := [...]uint32{0x2b7cff, 0xec381c, 0xffe620, 0x0fbe66, 0xa6fcff, 0xe95aaa, 0x7a14a4, 0x74102a}
	return rgb(all[uint(i)%uint(len(all))])
}

// Terrain returns a map as a PNG of one pixel for each cell: a few kilobytes, which are all that Picture needs.
func Terrain(m *rules.Map) []byte {
	colours := map[rules.Terrain]uint8{
		rules.Road: road, rules.Bridge: road, rules.Ore: ore, rules.RichOre: richOre, rules.Water: water,
		rules.Cliff: cliff, rules.Forest: forest, rules.Ramp: ramp,
	}
	cells := image.NewPaletted(image.Rect(0, 0, int(m.Size.X), int(m.Size.Y)), palette(m.Theme))
	for i, terrain := range m.Terrain {
		if cells.Pix[i] = colours[terrain]; cells.Pix[i] == ground && m.Levels != nil && m.Levels[i] != rules.Low {
			cells.Pix[i] = highGround
		}
	}
	for _, bridge := range m.Bridges {
		for y := bridge.Cells.Min.Y; y < bridge.Cells.Max.Y; y++ {
			for x := bridge.Cells.Min.X; x < bridge.Cells.Max.X; x++ {
				cells.SetColorIndex(int(x), int(y), road)
			}
		}
	}
	return encode(cells)
}

func encode(picture image.Image) []byte {
	var out bytes.Buffer
	_ = png.Encode(&out, picture) // a map has cells, and a buffer takes all
	return out.Bytes()
}

// Start is a player's place on a map.
type Start struct {
	At     fixed.Cell
	Colour int
}

// Picture enlarges a Terrain to a PNG with the players' starts on it.
func Picture(terrain []byte, starts []Start) ([]byte, error) {
	decoded, err := png.Decode(bytes.NewReader(terrain))
	if err != nil {
		return nil, fmt.Errorf("a map's terrain: %w", err)
	}
	cells, ok := decoded.(*image.Paletted)
	if !ok {
		return nil, errors.New("a map's terrain has no palette")
	}
	size := cells.Rect.Size()
	zoom := max(side/max(size.X, size.Y), 1)
	out := image.NewPaletted(image.Rectangle{Max: size.Mul(zoom)}, withShadows(cells.Palette))
	for y := range out.Rect.Max.Y {
		for x := range out.Rect.Max.X {
			// What lies a little to the north-west casts its shadow here.
			here, caster := cells.ColorIndexAt(x/zoom, y/zoom), cells.ColorIndexAt(max(x-zoom/2, 0)/zoom, max(y-zoom/2, 0)/zoom)
			if height(caster) > height(here) {
				here += uint8(len(cells.Palette))
			}
			out.SetColorIndex(x, y, here)
		}
	}
	const outline, rim, centre = 22, 20, 16 // radii, in pixels
	for _, s := range starts {
		at := image.Pt(int(s.At.X)*zoom+zoom/2, int(s.At.Y)*zoom+zoom/2)
		disc(out, at, outline, color.Black)
		disc(out, at, rim, color.White)
		disc(out, at, centre, PlayerColour(s.Colour))
	}
	return encode(out), nil
}

func height(colour uint8) int {
	switch colour {
	case water:
		return -1
	case highGround, forest:
		return 1
	case cliff:
		return 2
	}
	return 0
}

// withShadows returns some colours, and then each of them darker.
func withShadows(lit color.Palette) color.Palette {
	all := append(color.Palette{}, lit...)
	for _, c := range lit {
		shade := color.RGBAModel.Convert(c).(color.RGBA)
		shade.R, shade.G, shade.B = shade.R-shade.R/4, shade.G-shade.G/4, shade.B-shade.B/4
		all = append(all, shade)
	}
	return all
}

func disc(on *image.Paletted, centre image.Point, radius int, c color.Color) {
	on.Palette = append(on.Palette, c)
	for y := -radius; y <= radius; y++ {
		for x := -radius; x <= radius; x++ {
			if x*x+y*y < radius*radius {
				on.SetColorIndex(centre.X+x, centre.Y+y, uint8(len(on.Palette)-1))
			}
		}
	}
}

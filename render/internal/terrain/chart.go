package terrain

import (
	"image"

	"ironstep/render/internal/paint"
	"ironstep/sim/rules"
)

// Chart draws a map from above, north up, at scale pixels a cell, on the CPU.
// Ore is drawn only withOre, since how much is left is not public.
func Chart(m *rules.Map, scale int, withOre bool) *image.RGBA {
	r, palette := newRegions(m), &themeOf(m.Theme).palette
	var ore field
	if withOre {
		ore = newField(m, rules.Terrain.IsOre)
	}
	chart := image.NewRGBA(image.Rect(0, 0, r.water.width*scale, r.water.height*scale))
	inside := func(depth float64) float32 { return float32(paint.Clamp(depth*float64(scale) + 0.5)) }
	for row := range chart.Rect.Dy() {
		for col := range chart.Rect.Dx() {
			x, y := (float64(col)+0.5)/float64(scale), (float64(row)+0.5)/float64(scale)
			dice := paint.Seed(col, row, 5)
			water, cliff, forest := r.water.at(x, y), r.cliff.at(x, y), r.forest.at(x, y)
			c := palette[plain].Mix(palette[lush], float32(0.25+0.6*paint.Ease(-fieldReach, 0, max(forest, cliff))))
			c = c.Mix(palette[beach], inside(water+0.6))
			c = c.Mix(palette[shallows].Mix(palette[depths], float32(paint.Ease(-1, 2.5, water))), inside(water))
			c = c.Mix(palette[road], inside(r.road.at(x, y)+0.1))
			if forest > -1 {
				c = c.Mix(paint.Hex(0x2c5630).Mix(palette[undergrowth], 0.2).Scale(float32(dice.Range(0.8, 1.15))), inside(forest))
			}
			if cliff > -2 {
				sunward := r.cliff.at(x-0.8, y+0.3)
				c = c.Scale(1 - 0.35*inside(sunward))
				c = c.Mix(palette[rock].Scale(float32(0.85+0.35*(cliff-sunward))), inside(cliff))
			}
			if withOre {
				rich := m.Terrain[ore.index(col/scale, row/scale)] == rules.RichOre
				c = c.Mix(OreColor(rich).Scale(float32(dice.Range(0.8, 1.05))), inside(ore.at(x, y)))
			}
			chart.SetRGBA(col, row, c.RGBA())
		}
	}
	return chart
}

// OreColor returns the colour of ore.
func OreColor(rich bool) paint.Color {
	if rich {
		return paint.Hex(0x40f0c8)
	}
	return paint.Hex(0xffc933)
}

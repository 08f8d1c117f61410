package terrain

import (
	"image"
	"image/draw"
	"math"

	"ironstep/render/internal/paint"
	"ironstep/render/internal/relief"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// Chart draws a map from above, north up, at scale pixels a cell, on the CPU, as it is before a match.
func Chart(m *rules.Map, scale int) *image.RGBA {
	at := func(x, y int) rules.Terrain { return m.At(fixed.Cell{X: int32(x), Y: int32(y)}) }
	r, ore := newRegions(m.Size, 0, at, relief.New(m)), newField(m.Size, 0, func(x, y int) bool { return at(x, y).IsOre() })
	return r.chart(m, areaOf(m.Bounds()), scale, ore)
}

// Chart draws some cells as the function does, with no ore or neutral buildings, since what is left of them is not public.
// m is the map that l shows.
func (l *Land) Chart(m *rules.Map, cells image.Rectangle, scale int) *image.RGBA {
	return l.chart(m, cells, scale, field{})
}

// chart draws some cells. Unless ore is empty, it draws that and the neutral buildings too.
func (r *regions) chart(m *rules.Map, cells image.Rectangle, scale int, ore field) *image.RGBA {
	palette, untouched := &themeOf(m.Theme).palette, ore.depth != nil
	chart := image.NewRGBA(image.Rectangle{cells.Min.Mul(scale), cells.Max.Mul(scale)})
	inside := func(depth float64) float32 { return float32(paint.Clamp(depth*float64(scale) + 0.5)) }
	for row := chart.Rect.Min.Y; row < chart.Rect.Max.Y; row++ {
		for col := chart.Rect.Min.X; col < chart.Rect.Max.X; col++ {
			x, y := (float64(col)+0.5)/float64(scale), (float64(row)+0.5)/float64(scale)
			dice := paint.Seed(col, row, 5)
			water, cliff, forest := r.water.at(x, y), r.cliff.at(x, y), r.forest.at(x, y)
			c := palette[plain].Mix(palette[lush], float32(0.25+0.6*paint.Ease(-fieldReach, 0, max(forest, cliff))))
			c = c.Mix(palette[beach], inside(water+0.6))
			c = c.Mix(palette[shallows].Mix(palette[depths], float32(paint.Ease(-1, 2.5, water))), inside(water))
			if m.Levels != nil {
				high, sloped := r.high.at(x, y), inside(r.ramp.at(x, y)+0.2)
				c = c.Scale(1 - 0.3*inside(r.high.at(x-1.2, y+0.4))*(1-sloped))
				c = c.Mix(palette[plain].Mix(palette[upland], 0.85), inside(high))
				c = c.Mix(palette[rock].Scale(0.55), inside(0.4-math.Abs(high)))
				c = c.Mix(palette[dirt].Mix(palette[stone], 0.6), sloped)
			}
			c = c.Mix(palette[road], inside(r.road.at(x, y)+0.1))
			if forest > -1 {
				c = c.Mix(paint.Hex(0x2c5630).Mix(palette[undergrowth], 0.2).Scale(float32(dice.Range(0.8, 1.15))), inside(forest))
			}
			if cliff > -2 {
				sunward := r.cliff.at(x-0.8, y+0.3)
				c = c.Scale(1 - 0.35*inside(sunward))
				c = c.Mix(palette[rock].Scale(float32(0.85+0.35*(cliff-sunward))), inside(cliff))
			}
			if untouched {
				rich := m.At(fixed.Cell{X: int32(col / scale), Y: int32(row / scale)}) == rules.RichOre
				c = c.Mix(OreColor(rich).Scale(float32(dice.Range(0.8, 1.05))), inside(ore.at(x, y)))
			}
			chart.SetRGBA(col, row, c.RGBA())
		}
	}
	addWorks(chart, m, scale, untouched)
	return chart
}

// addWorks draws the bridges that can fall, and may mark each neutral building.
func addWorks(chart *image.RGBA, m *rules.Map, scale int, neutrals bool) {
	const timberHue, roofHue, mark = 0xb0703c, 0x7a3428, 2
	fill := func(r fixed.Rect, hue uint32) {
		pixels := image.Rect(int(r.Min.X)*scale, int(r.Min.Y)*scale, int(r.Max.X)*scale, int(r.Max.Y)*scale)
		draw.Draw(chart, pixels, image.NewUniform(paint.Hex(hue).RGBA()), image.Point{}, draw.Src)
	}
	for _, bridge := range m.Bridges {
		fill(bridge.Cells, timberHue)
	}
	for _, n := range m.Neutrals {
		if neutrals {
			fill(fixed.Rect{Min: n.At, Max: n.At.Add(fixed.Cell{X: mark, Y: mark})}, roofHue)
		}
	}
}

// OreColor returns the colour of ore.
func OreColor(rich bool) paint.Color {
	if rich {
		return paint.Hex(0x40f0c8)
	}
	return paint.Hex(0xffc933)
}

package theatre

import (
	"math"

	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/menu/page"
)

// sites returns where each mission takes place.
func sites() map[string]ui.Point {
	return map[string]ui.Point{
		"cold-start": {X: .12, Y: .16}, "line-fault": {X: .45, Y: .36}, "night-shift": {X: .31, Y: .55}, "market-day": {X: .51, Y: .58},
		"three-bridges": {X: .7, Y: .39}, "the-stair": {X: .22, Y: .34}, "long-night": {X: .35, Y: .13}, "two-receipts": {X: .12, Y: .75},
		"low-tide": {X: .56, Y: .85}, "deep-water": {X: .7, Y: .81}, "high-noon": {X: .81, Y: .6}, "the-switch": {X: .86, Y: .84},
	}
}

// powerLine returns the pylons from the dam up to Highhearth.
func powerLine() []ui.Point {
	return []ui.Point{{X: .57, Y: .22}, {X: .52, Y: .28}, {X: .44, Y: .29}, {X: .37, Y: .27}, {X: .3, Y: .23}, {X: .26, Y: .18}, {X: .235, Y: .13}}
}

// chart is the map of the valley, where it lies on screen.
type chart struct {
	*page.Shell
	terrain *Terrain
	ui.Rect
}

func (c chart) at(p ui.Point) ui.Point { return ui.Point{X: c.X + p.X*c.W, Y: c.Y + p.Y*c.H} }

// curve returns a smooth line on screen that follows places, by cutting its corners.
func (c chart) curve(places []ui.Point) (line []ui.Point) {
	for _, p := range places {
		line = append(line, c.at(p))
	}
	for range 3 {
		cut := []ui.Point{line[0]}
		for i, p := range line[1:] {
			step := p.Sub(line[i])
			cut = append(cut, line[i].Add(step.Mul(0.25)), line[i].Add(step.Mul(0.75)))
		}
		cut = append(cut, line[len(line)-1])
		line = cut
	}
	return line
}

// draw paints the land under a tint. The current has come so far up the valley, from 0 to 1.
func (c chart) draw(tint ui.Color, current float64) {
	const gridLines, water, lamp ui.Color = 0x0a14201c, 0x2f7c96ff, 0xffd766ff
	u := c.Env.UI
	u.Fill(c.Rect, ui.Night)
	if !c.terrain.done() {
		c.Pictures.Ask(u, c.terrain.paintMore)
	}
	if c.terrain.picture != nil {
		u.Image(c.terrain.picture, c.Rect, tint)
	}
	for i := 1.0; i < 8; i++ {
		u.Fill(ui.Rect{X: c.X + c.W*i/8, Y: c.Y, W: 1, H: c.H}, gridLines)
		u.Fill(ui.Rect{X: c.X, Y: c.Y + c.H*i/8, W: c.W, H: 1}, gridLines)
	}
	size := min(c.W, c.H) / 100
	u.Polyline(c.curve(river()), false, size, water.Mix(ui.Night, 1-float64(tint>>24)/0xff))
	u.Line(c.at(ui.Point{X: .545, Y: .195}), c.at(ui.Point{X: .6, Y: .215}), 1.6*size, tint.Mix(ui.Dim, 0.3))

	pylons := powerLine()
	for i, p := range pylons[1:] {
		from, to := c.at(pylons[i]), c.at(p)
		u.Line(from, to, 1.5, ui.Night.Alpha(0.8))
		u.Disc(to, 2.5, ui.Night)
		if lit := min(current*float64(len(pylons)-1)-float64(i), 1); lit > 0 {
			u.Line(from, from.Add(to.Sub(from).Mul(lit)), 7, lamp.Alpha(0.25))
			u.Line(from, from.Add(to.Sub(from).Mul(lit)), 2, lamp)
		}
	}
	c.town(pylons[len(pylons)-1], size, lamp, smooth(0.9, 1, current))
	c.town(ui.Point{X: .585, Y: .555}, size, lamp, 1)
	u.Outline(c.Rect, 0, 1, ui.Edge.Mix(ui.Ink, 0.2))
}

// town draws a cluster of houses, whose windows are lit from 0 to 1.
func (c chart) town(place ui.Point, size float64, lamp ui.Color, lit float64) {
	const houses, goldenAngle = 16, 2.39996
	u, middle := c.Env.UI, c.at(place)
	for radius := 2.0; radius < 9; radius++ {
		u.Disc(middle, radius*size, lamp.Alpha(0.05*lit))
	}
	for i := range houses {
		sin, cos := math.Sincos(float64(i) * goldenAngle)
		at := middle.Add(ui.Point{X: cos * 1.2, Y: sin}.Mul(0.8 * size * math.Sqrt(float64(i))))
		u.Fill(ui.Rect{X: at.X - size/2, Y: at.Y - size/2, W: size, H: size}, ui.Raised.Mix(lamp, lit))
	}
}

// name writes the places' names, where the chart is large enough for them.
func (c chart) name() {
	const leastWidth, leastHeight = 520, 400
	if c.W < leastWidth || c.H < leastHeight {
		return
	}
	for _, place := range []struct {
		id string
		at ui.Point
	}{
		{"highhearth", ui.Point{X: .235, Y: .06}}, {"dam", ui.Point{X: .78, Y: .19}}, {"tessel", ui.Point{X: .67, Y: .545}},
		{"pans", ui.Point{X: .13, Y: .66}}, {"sound", ui.Point{X: .76, Y: .73}}, {"gull_rock", ui.Point{X: .86, Y: .955}},
	} {
		u, text, at := c.Env.UI, c.Env.T("place."+place.id), c.at(place.at)
		style := ui.Style{Size: 11, Bold: true, Caps: true, Align: ui.Center}
		width := u.Measure(text, style) + 12
		r := ui.Rect{X: at.X - width/2, Y: at.Y - 9, W: width, H: 18}
		u.Plate(r, 3, ui.Night.Alpha(0.5), ui.Night.Alpha(0.5))
		u.Text(r, text, style)
	}
}

// route draws marching dashes from one site to the next.
func (c chart) route(from, to ui.Point) {
	const dash, speed = 14.0, 12.0
	u, start := c.Env.UI, c.at(from)
	way := c.at(to).Sub(start)
	along := way.Mul(1 / way.Len())
	for d := math.Mod(u.In.Now.Seconds()*speed, dash); d+dash/2 < way.Len(); d += dash {
		a, b := start.Add(along.Mul(d)), start.Add(along.Mul(d+dash/2))
		u.Line(a, b, 5, ui.Night.Alpha(0.6))
		u.Line(a, b, 2.5, ui.Accent)
	}
}

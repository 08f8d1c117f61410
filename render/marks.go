package render

import (
	"image/color"
	"math"

	"ironstep/render/camera"
	"ironstep/render/internal/fx"
	"ironstep/render/internal/paint"
	"ironstep/render/internal/relief"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// Marks are what the HUD wants drawn in the world. Fog does not dim them.
// Their colours are premultiplied, as color.RGBA always is.
type Marks struct {
	Selected []sim.ID
	Hover    sim.ID
	Ghosts   []Ghost
	Tiles    []Tile
	Rings    []Ring
	Lines    []Line
	Pulses   []Pulse
}

// Ghost is a building that the viewpoint's player is about to place.
type Ghost struct {
	Kind    *rules.Kind
	At      fixed.Cell // its top-left cell
	Refused bool
}

// Tile marks a cell as fit to build on, or crosses it out.
type Tile struct {
	At      fixed.Cell
	Refused bool
}

// Ring is a range, or if Filled an area.
type Ring struct {
	Center camera.Vec
	Radius float64 // cells
	Color  color.RGBA
	Filled bool
}

// Line is a dashed line on the ground, which runs towards a dot at its end.
type Line struct {
	From, To camera.Vec
	Color    color.RGBA
}

// Pulse acknowledges an order. It closes on its place as Age goes from 0 to 1.
type Pulse struct {
	At    camera.Vec
	Age   float64
	Color color.RGBA
}

const (
	friendHue  = 0x8dffb0
	hostileHue = 0xff5a48
	neutralHue = 0xffe9a0
)

func inkOf(c color.RGBA, opacity float64) fx.Ink {
	k := float32(opacity) / 255
	return fx.Ink{float32(c.R) * k, float32(c.G) * k, float32(c.B) * k, float32(c.A) * k}
}

func spot(v camera.Vec) paint.Spot { return paint.Spot{X: v.X, Y: v.Y} }

// marker draws marks. Each has a dark rim, so that it reads on snow as on grass.
type marker struct {
	*fx.Layer
	stage  *paint.Stage
	weight float64 // of a line, in pixels
}

func (r *Renderer) addMarks(f *Frame) {
	marks := &f.Marks
	m := marker{&r.canvas.Ground, &r.stage, min(max(r.stage.Zoom/21, 1.6), 4.5)}
	for _, ring := range marks.Rings {
		m.ring(ring)
	}
	for _, line := range marks.Lines {
		m.line(line, f.Seconds)
	}
	outline := func(id sim.ID, opacity float64) {
		a := r.layout.find(id)
		if a == nil || !a.shown || a.selected {
			return
		}
		e := f.View.Entity(id)
		hue := paint.Hex(friendHue)
		if e.Owner == sim.Neutral {
			hue = paint.Hex(neutralHue)
		} else if f.View.Hostile(e.Owner) {
			hue = paint.Hex(hostileHue)
		}
		m := m
		if a.foot.Z > 0 {
			m.Layer = &r.canvas.Air
			r.canvas.Stand(a.floor)
		}
		m.outline(a, fx.Coat(hue, opacity))
	}
	outline(marks.Hover, 0.55)
	for _, id := range marks.Selected {
		outline(id, 1)
	}
	m.Layer = &r.canvas.Air
	for _, t := range marks.Tiles {
		r.canvas.Stand(r.match.land.Height(paint.At(t.At.Centre())))
		m.tile(t)
	}
	for _, p := range marks.Pulses {
		r.canvas.Stand(r.match.land.Height(spot(p.At)))
		m.pulse(p)
	}
}

func rimOf(ink fx.Ink) fx.Ink { return fx.Ink{3: 0.3 * ink[3]} }

func (m marker) stroke(from, to paint.Spot, ink fx.Ink) {
	m.Line(from, to, m.weight+2, rimOf(ink))
	m.Line(from, to, m.weight, ink)
}

func (m marker) circle(at paint.Spot, radius, fill float64, ink fx.Ink) {
	m.Ring(at, radius+1.2/m.stage.Zoom, m.weight+2.4, 0, rimOf(ink))
	m.Ring(at, radius, m.weight, fill, ink)
}

// outline puts a ring under a unit, or brackets round a building.
func (m marker) outline(a *actor, ink fx.Ink) {
	if a.kind.Class != rules.Building {
		m.circle(a.foot, a.radius()*1.25+0.08, 0.14, ink)
		return
	}
	for corner := range 4 {
		x, y := float64(corner&1*2-1), float64(corner&2-1)
		at := a.foot.Add(paint.Spot{X: x * (float64(a.size.X)/2 + 0.1), Y: y * (float64(a.size.Y)/2 + 0.1)})
		m.stroke(at, at.Sub(paint.Spot{X: x * 0.3 * float64(a.size.X)}), ink)
		m.stroke(at, at.Sub(paint.Spot{Y: y * 0.3 * float64(a.size.Y)}), ink)
	}
}

func (m marker) tile(t Tile) {
	at := paint.At(t.At.Centre())
	if !t.Refused {
		m.Tile(at, 0.48, 0.1, fx.Coat(paint.Hex(friendHue), 0.8))
		return
	}
	ink := fx.Coat(paint.Hex(hostileHue), 0.9)
	m.Tile(at, 0.48, 0.5, ink)
	for _, arm := range [...]paint.Spot{{X: 0.25, Y: 0.25}, {X: 0.25, Y: -0.25}} {
		m.stroke(at.Sub(arm), at.Add(arm), ink)
	}
}

func (m marker) ring(r Ring) {
	centre, ink := spot(r.Center), inkOf(r.Color, 1)
	if r.Filled {
		m.circle(centre, r.Radius, 0.16, ink)
		return
	}
	// Dashes cover far fewer pixels than one quad of this size would.
	dashes := min(int(r.Radius*9)+12, 160)
	step := 2 * math.Pi / float64(dashes)
	for i := range dashes {
		m.stroke(centre.Add(paint.Heading(float64(i)*step, r.Radius)), centre.Add(paint.Heading((float64(i)+0.65)*step, r.Radius)), ink)
	}
}

func (m marker) line(l Line, seconds float64) {
	from, to, ink := spot(l.From), spot(l.To), inkOf(l.Color, 1)
	length := to.Sub(from).Len()
	// Dashes are counted from the end, so that they hold still while the start moves.
	period := max(0.6, 14/m.stage.Zoom, length/200)
	_, phase := math.Modf(seconds * 1.5)
	for back := -phase * period; back < length && length > 0; back += period {
		head, tail := to.Mix(from, max(back, 0)/length), to.Mix(from, paint.Clamp((back+0.6*period)/length))
		if m.stage.Shows(m.stage.Project(head), period+relief.Rise) {
			m.stroke(tail, head, ink)
		}
	}
	m.circle(to, 0.12, 1, ink)
}

func (m marker) pulse(p Pulse) {
	age := paint.Clamp(p.Age)
	at, ink, left := spot(p.At), inkOf(p.Color, paint.Clamp(3*(1-age))), (1-age)*(1-age)
	size := max(1, 36/m.stage.Zoom)
	m.circle(at, size*(0.2+0.4*left), 0.2, ink)
	for arm := range 4 {
		heading := m.stage.Yaw + (float64(arm)+0.5)*math.Pi/2
		tip := at.Add(paint.Heading(heading, size*(0.3+0.6*left)))
		m.stroke(tip, tip.Add(paint.Heading(heading+0.7, 0.24*size)), ink)
		m.stroke(tip, tip.Add(paint.Heading(heading-0.7, 0.24*size)), ink)
	}
}

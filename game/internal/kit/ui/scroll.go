package ui

import (
	"math"

	"ironstep/game/internal/kit/input"
)

const (
	wheelStep = 56
	barGutter = 10

	// A flung list slows by a factor of e in 1/friction seconds, and stops under leastGlide units a second.
	friction, leastGlide = 3, 30
)

// Scroll shows content of the given height through r. It moves by the wheel, a
// drag or its bar. body gets the content's whole rectangle, which is narrower
// than r when there is a bar.
func (u *UI) Scroll(id string, r Rect, height float64, body func(Rect)) {
	m, in := u.remember(id), u.In
	u.add(region{id: id, rect: r})
	travel := max(0, height-r.H)
	visible := r.Intersect(u.clip)
	if in.Inside && u.hot.layer == u.layer && visible.Contains(in.Pos) && travel > 0 {
		m.offset -= in.Wheel.Y * wheelStep
	}
	if travel > 0 {
		u.dragContent(id, visible, m)
		u.scrollBar(id, r.CutRight(barGutter), height, m)
	}
	if m.offset <= 0 || m.offset >= travel {
		m.velocity = 0
	}
	m.offset, m.extent = clamp(m.offset, 0, travel), height
	offset := math.Round(m.offset*u.Scale) / u.Scale
	ringAhead := u.ring.moved && u.ring.at.Empty()
	u.Clip(r, func() { body(Rect{r.X, r.Y - offset, r.W, height}) })
	if ringAhead && !u.ring.at.Empty() { // in the middle, where a long list has placed its neighbours too
		m.offset += u.ring.at.Center().Y - r.Center().Y
	}
}

// Log is a Scroll that stays at its end as it grows, unless the player has
// scrolled back.
func (u *UI) Log(id string, r Rect, height float64, body func(Rect)) {
	m := u.remember(id)
	if !m.scrolledBack {
		m.offset = height - r.H
	}
	u.Scroll(id, r, height, body)
	m.scrolledBack = m.offset < height-r.H-1
}

// dragContent takes a vertical drag away from the widget where it began, and
// lets the content glide on after a finger. A touch that stops it clicks nothing.
func (u *UI) dragContent(id string, r Rect, m *memory) {
	g, in := &u.grab, u.In
	if g.held && !g.captured && g.layer == u.layer && r.Contains(g.start) && (m.velocity != 0 || math.Abs(in.Pos.Y-g.start.Y) > input.Slop) {
		g.id, g.captured = id, true
	}
	if g.id == id && g.captured {
		m.offset, m.velocity, g.last = m.offset+g.last.Y-in.Pos.Y, 0, in.Pos
		if in.Touch && in.Released(input.Left) {
			m.velocity = -in.Fingers[0].Velocity.Y
		}
	} else {
		slowed := m.velocity * math.Exp(-friction*in.Dt)
		m.offset, m.velocity = m.offset+(m.velocity-slowed)/friction, slowed
	}
	if math.Abs(m.velocity) < leastGlide {
		m.velocity = 0
	}
}

func (u *UI) scrollBar(id string, track Rect, height float64, m *memory) {
	response := u.Drag(id+".bar", track)
	length, travel := max(24, track.H*track.H/height), height-track.H
	if response.Held {
		m.offset = (u.In.Pos.Y - track.Y - length/2) / (track.H - length) * travel
	}
	y := track.Y + (track.H-length)*clamp(m.offset/travel, 0, 1)
	u.Fill(Rect{track.Right() - 4, track.Y, 4, track.H}, Edge.Alpha(0.4))
	u.Fill(Rect{track.Right() - 4, y, 4, length}, Faint.Mix(Accent, response.Glow))
}

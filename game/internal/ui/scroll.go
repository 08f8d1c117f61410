package ui

import (
	"math"

	"ironstep/game/internal/input"
)

const (
	wheelStep = 56
	barGutter = 10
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
	m.offset, m.extent = clamp(m.offset, 0, travel), height
	offset := math.Round(m.offset*u.Scale) / u.Scale
	u.Clip(r, func() { body(Rect{r.X, r.Y - offset, r.W, height}) })
}

// Log is a Scroll that stays at its end as it grows, unless the player has
// scrolled back.
func (u *UI) Log(id string, r Rect, height float64, body func(Rect)) {
	if m := u.remember(id); m.offset >= m.extent-r.H-1 {
		m.offset = height
	}
	u.Scroll(id, r, height, body)
}

// dragContent takes a vertical drag away from the widget where it began, and
// lets the content glide on afterwards.
func (u *UI) dragContent(id string, r Rect, m *memory) {
	g, in := &u.grab, u.In
	if g.held && !g.captured && g.layer == u.layer && r.Contains(g.start) {
		m.velocity = 0
		if math.Abs(in.Pos.Y-g.start.Y) > input.Slop {
			g.id, g.captured = id, true
		}
	}
	if g.id != id || !g.captured {
		m.offset += m.velocity * in.Dt
		m.velocity *= math.Exp(-4 * in.Dt)
		return
	}
	moved := g.last.Y - in.Pos.Y
	m.offset, g.last = m.offset+moved, in.Pos
	if in.Touch && in.Dt > 0 && in.Down(input.Left) {
		m.velocity = (m.velocity + moved/in.Dt) / 2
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

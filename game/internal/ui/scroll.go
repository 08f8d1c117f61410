package ui

import (
	"math"
	"strconv"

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

// Option is one entry of a Choice.
type Option struct {
	ID, Label string // an empty ID stands for the option's index
	Icon      Icon
	Swatch    Color // a block of this colour, unless 0
}

// Choice places a drop-down list, and reports a change of *current. While it is
// open its entries have the ids id.ID. A locked one only shows its value.
func (u *UI) Choice(id string, r Rect, options []Option, current *int, locked bool) (changed bool) {
	var shown Option
	if *current >= 0 && *current < len(options) {
		shown = options[*current]
	}
	response := u.interact(region{id: id, label: shown.Label, rect: r, disabled: locked})
	if response.Clicked {
		u.opened = id
	}
	inside := r.Pad(min(10, r.W/8), 0)
	if locked {
		u.Plate(r, Corner, Well.Alpha(0.5), Well.Alpha(0.5))
	} else {
		u.Face(r, Button{Selected: u.opened == id}, response)
		if shown.Label != "" && r.W > 72 {
			u.Icon(IconDown, inside.CutRight(14), Dim)
			inside.CutRight(2)
		}
	}
	u.option(inside, shown, Ink)
	if u.opened == id && (locked || u.Modal(func() { changed = u.optionList(id, r, options, current) })) {
		u.opened = ""
	}
	return changed
}

func (u *UI) option(r Rect, o Option, ink Color) {
	if o.Swatch != 0 {
		block := r
		if o.Label != "" {
			block = r.CutLeft(18)
			r.CutLeft(Gap)
		}
		u.Plate(block.Centered(26, 18), 4, o.Swatch, o.Swatch)
	}
	if o.Icon != "" {
		u.Icon(o.Icon, r.CutLeft(16), ink.Alpha(0.75))
		r.CutLeft(6)
	}
	u.Text(r, o.Label, Style{Color: ink})
}

func (u *UI) optionList(id string, anchor Rect, options []Option, current *int) (changed bool) {
	row := u.RowHeight() - 2
	height, width := row*float64(len(options)), anchor.W
	for _, o := range options {
		width = max(width, u.Measure(o.Label, Style{})+64)
	}
	r := Rect{anchor.X, anchor.Bottom() + 2, min(width, u.Safe.W-8), min(height+8, u.Safe.H-8)}
	if r.Bottom() > u.Safe.Bottom() && anchor.Y-r.H > u.Safe.Y {
		r.Y = anchor.Y - r.H - 2
	}
	r = u.onScreen(r)
	if u.In.Pressed(input.Left) && !r.Contains(u.In.Pos) {
		u.opened = ""
	}
	u.floating(r)
	u.Scroll(id+".list", r.Inset(4), height, func(list Rect) {
		for i, o := range options {
			if o.ID == "" {
				o.ID = strconv.Itoa(i)
			}
			cell, on := list.CutTop(row), i == *current
			response := u.interact(region{id: id + "." + o.ID, label: o.Label, rect: cell, selected: on})
			u.Fill(cell, White.Alpha(0.09*response.Glow))
			u.option(cell.Pad(Gap, 0), o, Ink.Mix(Accent, fraction(on)))
			if response.Clicked {
				*current, changed, u.opened = i, !on, ""
			}
		}
	})
	return changed
}

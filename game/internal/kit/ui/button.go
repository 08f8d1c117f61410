package ui

import (
	"cmp"

	"github.com/hajimehoshi/ebiten/v2"
)

// Look is how much a button stands out.
type Look uint8

const (
	Normal  Look = iota
	Primary      // the one thing to do next
	Danger
	Ghost // no plate until the pointer is over it
)

// Button describes a button. It has a label, an icon or both.
type Button struct {
	Label    string
	Icon     Icon
	Tip      string
	Look     Look
	Size     float64 // of the label; 0 is the body's
	Disabled bool
	Selected bool
}

// Button places a button, and reports whether it was clicked.
func (u *UI) Button(id string, r Rect, b Button) bool {
	response := u.interact(region{id: id, label: cmp.Or(b.Label, b.Tip), rect: r, disabled: b.Disabled, selected: b.Selected})
	ink := u.Face(r, b, response)
	u.Caption(r, b.Icon, b.Label, Style{Size: b.Size, Color: ink, Bold: true, Caps: b.Look == Primary})
	if response.Tip && b.Tip != "" {
		u.Tooltip(r, b.Tip)
	}
	return response.Clicked
}

// ButtonWidth returns the width at which b fits its label.
func (u *UI) ButtonWidth(b Button) float64 {
	s := Style{Size: b.Size, Bold: true, Caps: b.Look == Primary}
	return u.Measure(b.Label, s) + 32 + fraction(b.Icon != "")*(s.size()*1.3+6)
}

// Face draws a button's plate alone, and returns the colour for what goes on it.
func (u *UI) Face(r Rect, b Button, response Response) Color {
	fill, edge, ink := Raised, Edge, Ink
	switch {
	case b.Disabled && b.Look == Ghost:
		return Faint
	case b.Disabled:
		fill, edge, ink = Raised.Alpha(0.45), Edge.Alpha(0.5), Faint
	case b.Selected:
		fill, edge, ink = Raised.Mix(Accent, 0.16), Accent, Accent
	case b.Look == Primary:
		fill, edge, ink = Accent, White.Alpha(0.35), 0x1c1303ff
		u.Glow(r, 10, Accent.Alpha(0.2+0.25*response.Glow))
	case b.Look == Danger:
		fill, edge = Raised.Mix(Bad, 0.3), Bad.Alpha(0.6)
	case b.Look == Ghost:
		fill, edge, ink = Raised.Alpha(response.Glow), Edge.Alpha(response.Glow), Dim.Mix(Ink, response.Glow)
	}
	light, dark := White&^0xff|fill&0xff, fill&0xff
	fill = fill.Mix(light, 0.1*response.Glow).Mix(dark, 0.22*fraction(response.Held && response.Hover))
	u.Plate(r, Corner, fill.Mix(light, 0.04), fill.Mix(dark, 0.14))
	u.Outline(r, Corner, 1, edge.Mix(ink, 0.3*response.Glow))
	return ink
}

// Caption centres an icon and a label together in r. Either may be empty.
func (u *UI) Caption(r Rect, icon Icon, label string, s Style) {
	side := s.size() * 1.3
	if label == "" {
		if icon != "" {
			side = min(22, r.H*0.6)
			u.Icon(icon, r.Centered(side, side), cmp.Or(s.Color, Ink))
		}
		return
	}
	r, s.Align = r.Pad(6, 0), Center
	if icon != "" {
		r = r.Centered(side+6+u.Measure(label, s), r.H)
		u.Icon(icon, r.CutLeft(side), cmp.Or(s.Color, Ink))
		r.CutLeft(6)
	}
	u.Text(r, label, s)
}

// Tab is one of a row of tabs.
type Tab struct {
	ID, Label string
	Icon      Icon
}

// Tabs places a row of tabs, with ids id.ID, and reports a change of *current.
func (u *UI) Tabs(id string, r Rect, tabs []Tab, current *int) (changed bool) {
	u.Fill(Rect{r.X, r.Bottom() - 1, r.W, 1}, Edge)
	style, spare := u.fitTabs(r.W, tabs)
	for i, tab := range tabs {
		cell, on := r.CutLeft(u.Measure(tab.Label, style)+spare/float64(len(tabs))), i == *current
		response := u.interact(region{id: id + "." + tab.ID, label: tab.Label, rect: cell, selected: on})
		ink := Dim.Mix(Ink, response.Glow)
		if on {
			ink = Accent
			u.Gradient(cell, Accent.Alpha(0), Accent.Alpha(0.13))
			u.Fill(Rect{cell.X, cell.Bottom() - 2, cell.W, 2}, Accent)
		}
		style.Color = ink
		u.Caption(cell, tab.Icon, tab.Label, style)
		if response.Clicked && !on {
			*current, changed = i, true
		}
	}
	return changed
}

// fitTabs returns the largest style that leaves room between the tabs' labels, and the width that they leave.
func (u *UI) fitTabs(width float64, tabs []Tab) (style Style, spare float64) {
	const largest, smallest, between = 14, 11, 12
	for style = (Style{Size: largest, Bold: true}); ; style.Size-- {
		spare = width
		for _, tab := range tabs {
			spare -= u.Measure(tab.Label, style)
		}
		if spare >= between*float64(len(tabs)) || style.Size == smallest {
			return style, spare
		}
	}
}

// Toggle places a label with a switch at its right, and reports a change of *on.
func (u *UI) Toggle(id string, r Rect, label string, on *bool) bool {
	response := u.interact(region{id: id, label: label, rect: r, selected: *on})
	if response.Clicked {
		*on = !*on
	}
	track := r.CutRight(44).Centered(44, 24)
	r.CutRight(Gap)
	u.label(r, label)
	t := u.ease(&u.remember(id).offset, fraction(*on))
	fill := Well.Mix(Accent.Alpha(0.3), t)
	u.Plate(track, 5, fill, fill)
	u.Outline(track, 5, 1, Edge.Mix(Accent, t).Mix(Ink, 0.3*response.Glow))
	knob := Faint.Mix(Accent, t)
	u.Plate(Rect{track.X + 4 + 20*t, track.Y + 4, 16, 16}, 3, knob, knob)
	return response.Clicked
}

// Slider places a slider for *value, from 0 to 1, and reports a change.
func (u *UI) Slider(id string, r Rect, value *float64) bool {
	response, old := u.Drag(id, r), *value
	u.regions[len(u.regions)-1].stop = true
	step := fraction(u.ringKey(id, ebiten.KeyArrowRight)) - fraction(u.ringKey(id, ebiten.KeyArrowLeft))
	*value = clamp(*value+step/20, 0, 1)
	track := r.Centered(r.W-12, 4)
	if response.Held {
		*value = clamp((u.In.Pos.X-track.X)/track.W, 0, 1)
	}
	u.Fill(track, Edge)
	track.W *= *value
	u.Fill(track, Accent)
	knob := Accent.Mix(White, 0.5*response.Glow)
	u.Plate(Rect{track.Right() - 6, track.Y - 8, 12, 20}, 3, knob, knob)
	return *value != old
}

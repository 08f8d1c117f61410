package ui

import (
	"strconv"

	"ironstep/game/internal/kit/input"
)

// Option is one entry of a Choice.
type Option struct {
	ID, Label string // an empty ID stands for the option's index
	Icon      Icon
	Swatch    Color // a block of this colour, unless 0
	Tip       string
	Quiet     bool // it stands for nothing or nobody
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
	if o.Quiet && ink == Ink {
		ink = Dim
	}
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
		width = max(width, u.Measure(o.Label, Style{})+52)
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
			if ring := &u.ring; on && ring.ids[u.layer-1] == id && ring.ids[u.layer] == "" {
				ring.ids[u.layer], ring.entered = id+"."+o.ID, true
			}
			response := u.interact(region{id: id + "." + o.ID, label: o.Label, rect: cell, selected: on})
			u.Fill(cell, White.Alpha(0.09*response.Glow))
			u.option(cell.Pad(Gap, 0), o, Ink.Mix(Accent, fraction(on)))
			if response.Tip && o.Tip != "" {
				u.Tooltip(cell, o.Tip)
			}
			if response.Clicked {
				*current, changed, u.opened = i, !on, ""
			}
		}
	})
	return changed
}

package ui

import "ironstep/game/internal/kit/probe"

// Label is a line of text that the last pass drew.
type Label struct {
	Text  string
	Rect  Rect // its visible part
	Layer int
	Cut   bool // it did not fit, and ended in an ellipsis
}

// Labels returns the last pass's texts. They are valid until the next pass.
func (u *UI) Labels() []Label { return u.texts }

// Widgets returns the last pass's widgets that are in sight, in UI units.
func (u *UI) Widgets() []probe.Widget {
	widgets := []probe.Widget{}
	for _, r := range u.regions {
		if r.id != "" && !r.rect.Empty() {
			widgets = append(widgets, probe.Widget{
				ID: r.id, Label: r.label, X: r.rect.X, Y: r.rect.Y, W: r.rect.W, H: r.rect.H,
				Disabled: r.disabled || r.layer < u.nextTop, Selected: r.selected,
			})
		}
	}
	return widgets
}

package page

import (
	"ironstep/game/internal/kit/ui"
)

// The icons of the pages that others link to.
const (
	IconLadder ui.Icon = "f 9 4 15 4 15 21 9 21; f 2 10 8 10 8 21 2 21; f 16 14 22 14 22 21 16 21"
	IconQuick  ui.Icon = "f 14 2 4 14 11 14 13 10; f 10 22 20 10 13 10 11 14"
)

// Link is a button that leads to another page.
type Link struct {
	ID, Label string
	Icon      ui.Icon
	Do        func()
}

// Links places buttons from the right of a page's header. Where room is short they lose their labels, and then the
// last are left out.
func (s *Shell) Links(r ui.Rect, links ...Link) {
	const gap = 6
	u, needed := s.Env.UI, 0.0
	r = r.Centered(r.W, u.RowHeight())
	for _, link := range links {
		needed += u.ButtonWidth(ui.Button{Label: link.Label, Icon: link.Icon}) + gap
	}
	labelled := needed <= r.W
	for _, link := range links {
		button, width := ui.Button{Icon: link.Icon, Tip: link.Label}, r.H
		if labelled {
			button = ui.Button{Icon: link.Icon, Label: link.Label}
			width = u.ButtonWidth(button)
		}
		if width <= r.W && u.Button(link.ID, r.CutRight(width), button) {
			link.Do()
		}
		r.CutRight(gap)
	}
}

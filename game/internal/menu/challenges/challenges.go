// Package challenges is the page that leads to the modes for one player that lie outside the campaign. It is
// given its cards, and so knows no other page.
package challenges

import (
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/menu/page"
)

// Card is one challenge. Its texts are challenges.ID and challenges.ID_note.
type Card struct {
	ID       string
	Icon     ui.Icon
	Portrait string   // in the words of package face; if set, it takes the icon's place
	Color    ui.Color // of the icon and its ground
	Status   string   // a few words on how the player stands in it, or none
	Do       func()
}

// Page shows the cards.
type Page struct {
	*page.Shell
	// Cards is asked in every pass.
	Cards func() []Card
	Back  func()
}

// Name implements page.Page.
func (*Page) Name() string { return "challenges" }

// Update implements page.Page.
func (p *Page) Update() {
	u, cards := p.Env.UI, p.Cards()
	f := p.Frame("challenges.back", p.Env.T("title.challenges"), false)
	p.ProgressButton(&f.Header)
	columns, height := 2, 190.0
	if u.Portrait() {
		columns = 1
	}
	if u.Compact() {
		height = 136
	}
	rows, gap := (len(cards)+columns-1)/columns, p.Gap()
	total := float64(rows)*(height+gap) - gap
	u.Scroll("challenges.list", f.Body, total, func(r ui.Rect) {
		r.H = total
		for i, c := range cards {
			p.card(r.Row(i/columns, rows, gap).Column(i%columns, columns, gap), c)
		}
	})
	if f.Back {
		p.Back()
	}
}

func (p *Page) card(r ui.Rect, c Card) {
	env, u := p.Env, p.Env.UI
	name, note := ui.Style{Size: 22, Bold: true, Caps: true}, ui.Style{Color: ui.Dim}
	if u.Compact() {
		name.Size, note.Size = 16, 12
	}
	u.Panel(r)
	response := u.Hit("challenges."+c.ID, r)
	u.Describe(env.T("challenges."+c.ID), false, false)
	u.Outline(r, 12, 2, ui.Accent.Alpha(response.Glow))
	r = r.Inset(p.Gap() + 2)
	side := min(r.H, r.W*0.3)
	if picture := r.CutLeft(side).Centered(side, side); c.Portrait != "" {
		env.Portrait(picture, c.Portrait)
	} else {
		u.Gradient(picture, c.Color.Mix(ui.Night, 0.55), c.Color.Mix(ui.Night, 0.88))
		u.Outline(picture, 0, 1, ui.Edge)
		u.Icon(c.Icon, picture.Inset(side*0.22), c.Color.Mix(ui.White, 0.35))
	}
	r.CutLeft(p.Gap() + 4)
	u.Text(r.CutTop(name.Size+12), env.T("challenges."+c.ID), name)
	u.Text(r.CutBottom(20), c.Status, ui.Style{Size: note.Size, Bold: true, Color: ui.Accent})
	u.Paragraph(r, env.T("challenges."+c.ID+"_note"), note)
	if response.Clicked {
		c.Do()
	}
}

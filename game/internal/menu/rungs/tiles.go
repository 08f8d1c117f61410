package rungs

import (
	"strconv"

	"ironstep/game/bot"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/profile/gauntlet"
)

const (
	cardsFrom  = 960 // the width of a page that has room for cards
	nameHeight = 18  // under a tile's portrait
	namedFrom  = 56  // the width of a tile that has room for a name
)

// cards lists the opponents in two columns, each with its traits and the player's record.
func (p *Page) cards(r ui.Rect) {
	u := p.Env.UI
	for i := range int(bot.Rungs) {
		o := gauntlet.At(bot.Rung(i + 1))
		at := p.button(r.Column(i/inLine, lines, ui.Gap).Row(i%inLine, inLine, ui.Gap), o).Inset(ui.Gap)
		p.portrait(at.CutLeft(at.H), o)
		at.CutLeft(12)
		name := ui.Style{Size: 17, Bold: true, Caps: true}
		if !o.Open(p.Env.Progress) {
			name.Color = ui.Dim
		}
		at = at.Centered(at.W, 62)
		u.Text(at.CutTop(24), p.Env.BotName(o.ID()), name)
		u.Text(at.CutTop(19), p.traits(o), ui.Style{Size: 13, Color: ui.Dim})
		text, color := p.record(o)
		u.Text(at, text, ui.Style{Size: 12, Bold: true, Color: color})
	}
}

// tiles shows the opponents' portraits, so many abreast.
func (p *Page) tiles(r ui.Rect, columns int) {
	const gap = 4
	rows := (int(bot.Rungs) + columns - 1) / columns
	r.H = min(r.H, float64(rows)*(r.W/float64(columns)+nameHeight))
	for i := range int(bot.Rungs) {
		o := gauntlet.At(bot.Rung(i + 1))
		at := p.button(r.Row(i/columns, rows, gap).Column(i%columns, columns, gap), o).Inset(3)
		if at.W >= namedFrom {
			p.Env.UI.Text(at.CutBottom(nameHeight), p.Env.BotName(o.ID()), ui.Style{Size: 11, Bold: true, Align: ui.Center})
		}
		side := min(at.W, at.H)
		p.portrait(at.Centered(side, side), o)
	}
}

// button makes r choose an opponent, and returns it.
func (p *Page) button(r ui.Rect, o gauntlet.Opponent) ui.Rect {
	u, look := p.Env.UI, ui.Button{Selected: o == p.chosen}
	u.Plate(r, ui.Corner, ui.Surface, ui.Surface)
	response := u.Hit(widgetID(o), r)
	u.Describe(p.Env.BotName(o.ID()), false, look.Selected)
	if u.Face(r, look, response); response.Clicked {
		p.chosen = o
	}
	return r
}

// portrait shows an opponent in a square, with the number of its rung, and whether it is locked or beaten.
func (p *Page) portrait(r ui.Rect, o gauntlet.Opponent) {
	const badge = 17
	env, u := p.Env, p.Env.UI
	env.Portrait(r, o.Portrait)
	corner := ui.Rect{X: r.Right() - badge, Y: r.Bottom() - badge, W: badge, H: badge}
	switch {
	case !o.Open(env.Progress):
		u.Fill(r, ui.Night.Alpha(0.62))
		u.Icon(ui.IconLock, corner.Inset(1), ui.Dim)
	case env.Progress.Opponents[o.ID()].Wins > 0:
		u.Fill(corner, ui.Good)
		u.Icon(ui.IconCheck, corner.Inset(1), ui.Night)
	}
	number := ui.Rect{X: r.X, Y: r.Y, W: badge, H: badge}
	u.Fill(number, ui.Night.Alpha(0.85))
	u.Text(number, strconv.Itoa(int(o.Rung)), ui.Style{Size: 11, Bold: true, Align: ui.Center})
}

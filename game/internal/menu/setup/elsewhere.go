package setup

import (
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/menu/page"
	"ironstep/game/internal/session"
)

// Elsewhere is the page for a player who is in a room in another window already.
type Elsewhere struct {
	*page.Shell
	Code   string
	Choose func(session.Elsewhere)
	Back   func()
}

// Name implements page.Page.
func (*Elsewhere) Name() string { return "elsewhere" }

// Update implements page.Page.
func (p *Elsewhere) Update() {
	const width = 420
	env, u := p.Env, p.Env.UI
	f := p.Frame("elsewhere.back", p.Code, false)
	text, style, row := env.T("lobby.elsewhere"), ui.Style{Size: 16, Align: ui.Center}, u.RowHeight()+4
	w := min(width, f.Body.W)
	padding := 2 * (p.Gap() + 2)
	height := u.ParagraphHeight(w-padding, text, style)
	r := p.Panel(f.Body.Centered(w, padding+height+2*row+3*ui.Gap), "")
	u.Paragraph(r.CutTop(height+2*ui.Gap), text, style)
	if u.Button("elsewhere.move", r.CutTop(row), ui.Button{Label: env.T("lobby.move_here"), Look: ui.Primary}) {
		p.Choose(session.MoveHere)
	}
	if u.Button("elsewhere.another", r.CutBottom(row), ui.Button{Label: env.T("lobby.another_player"), Icon: ui.IconPeople}) {
		p.Choose(session.AnotherPlayer)
	}
	if f.Back {
		p.Back()
	}
}

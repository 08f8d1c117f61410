package cups

import (
	"slices"
	"time"

	"ironstep/game/internal/kit/platform"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/menu/page"
	"ironstep/net/ws"
)

const listEvery, listRow = 10 * time.Second, 58

// listPage has the player's own cups and the public ones, and leads to new ones.
type listPage struct {
	*Desk
	own, listed platform.Feed[[]snapshot]
}

// Name implements page.Page.
func (*listPage) Name() string { return "cups" }

func snapshots(cups []ws.Cup, err error) (all []snapshot, _ error) {
	for i := range cups {
		all = append(all, snapshot{Cup: &cups[i], at: time.Now()})
	}
	return all, err
}

// Update implements page.Page.
func (p *listPage) Update() {
	env, u := p.Env, p.Env.UI
	account, server := p.account, p.Server
	p.own.Follow(u.In.Now, 6*listEvery, func() ([]snapshot, error) { return snapshots(server.Own(account)) })
	p.listed.Follow(u.In.Now, listEvery, func() ([]snapshot, error) { return snapshots(server.Listed(account.Server)) })
	f := p.Frame("cups.back", env.T("cup.list"), false)
	if u.Portrait() {
		p.offers(p.Panel(f.Body.CutTop(min(f.Body.H*0.46, 270)), ""))
		f.Body.CutTop(p.Gap())
	} else {
		p.offers(p.Panel(f.Body.CutRight(min(page.SideWidth, f.Body.W*0.42)), ""))
		f.Body.CutRight(p.Gap())
	}
	p.cups(p.Panel(f.Body, ""))
	if f.Back {
		p.Back()
	}
}

func (p *listPage) offers(r ui.Rect) {
	env, u := p.Env, p.Env.UI
	u.Form("cups.offers", r, func(f *ui.Form) {
		if u.Button("cups.new_cup", f.Space(u.RowHeight()), ui.Button{Label: env.T("cup.new_knockout"), Icon: Icon, Look: ui.Primary}) {
			p.Show(newForm(p.Desk, ws.Knockout))
		}
		f.Note(env.T("cup.knockout_note"))
		f.Space(0)
		if u.Button("cups.new_series", f.Space(u.RowHeight()), ui.Button{Label: env.T("cup.new_series"), Icon: ui.IconPeople}) {
			p.Show(newForm(p.Desk, ws.Series))
		}
		f.Note(env.T("cup.series_note"))
	})
}

func (p *listPage) cups(r ui.Rect) {
	env, own := p.Env, p.own.Value
	others := slices.DeleteFunc(slices.Clone(p.listed.Value), func(s snapshot) bool {
		return slices.ContainsFunc(own, func(mine snapshot) bool { return mine.ID == s.ID })
	})
	switch {
	case !p.listed.Answered || !p.own.Answered:
		p.Placeholder(r, ui.IconGlobe, env.T("cup.loading"))
	case len(own)+len(others) > 0:
		env.UI.Form("cups.list", r, func(f *ui.Form) {
			p.section(f, env.T("cup.own"), own)
			p.section(f, env.T("cup.public"), others)
		})
	case p.listed.Err != nil:
		p.Placeholder(r, ui.IconWarning, env.T("rooms.unreachable", env.Server))
	default:
		p.Placeholder(r, Icon, env.T("cup.none"))
	}
}

func (p *listPage) section(f *ui.Form, heading string, cups []snapshot) {
	env, u := p.Env, p.Env.UI
	if len(cups) > 0 {
		f.Heading(heading)
	}
	for _, s := range cups {
		r := f.Space(listRow)
		if !f.InView(r) {
			continue
		}
		response := u.Hit("cups."+s.ID, r)
		u.Describe(s.Title, false, false)
		u.Face(r, ui.Button{}, response)
		state, colour := p.state(s)
		r = r.Pad(12, 8)
		top := r.CutTop(22)
		u.Text(top.CutRight(56), env.T("cup.taken", s.Taken(), s.Players), ui.Style{Size: 13, Color: ui.Dim, Align: ui.Right, Tabular: true})
		u.Text(top, s.Title, ui.Style{Size: 15, Bold: true})
		r.CutLeft(u.Text(r, state, ui.Style{Size: 12, Color: colour}) + 12)
		if style := (ui.Style{Size: 12, Color: ui.Dim}); u.Measure(p.format(s.Cup), style) < r.W {
			u.Text(r, p.format(s.Cup), style)
		}
		if response.Clicked {
			p.ShowCup(ws.CupLink{Server: env.Server, ID: s.ID})
		}
	}
}

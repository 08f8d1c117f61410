// Package ranks is the pages about a server's players and matches: what there is to watch, the ladders, and each
// player's ratings and history, with the player's own name and data.
package ranks

import (
	"strconv"
	"time"

	"ironstep/game/internal/kit/platform"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/menu/page"
	"ironstep/game/internal/screen"
	"ironstep/net/wire"
	"ironstep/net/ws"
)

const refreshEvery = 10 * time.Second

// Host opens what the player has chosen to watch.
type Host interface {
	Join(ws.Link)
	WatchMatch(ws.MatchLink)
	// StopSeeking ends any search for a quick match.
	StopSeeking()
}

// Site is what the pages share. It lasts as long as the menu.
type Site struct {
	*page.Shell
	Host   Host
	Server Server

	front   platform.Feed[ws.Front]
	frontOf string // the server
}

// Tab is a part of the Page.
type Tab int

// The tabs.
const (
	WatchTab Tab = iota
	DuelTab
	TeamTab
)

// Page has the matches to watch and the ladders.
type Page struct {
	*Site
	back   func()
	tab    Tab
	number int // of the ladder's page
	ladder platform.Feed[ws.Ladder]
}

// NewPage returns the page at a tab.
func (s *Site) NewPage(tab Tab, back func()) *Page {
	return &Page{Site: s, back: back, tab: tab, number: 1}
}

// Name implements page.Page.
func (*Page) Name() string { return "ladder" }

// Update implements page.Page.
func (p *Page) Update() {
	const widest = 860
	env, u := p.Env, p.Env.UI
	title := env.T("ranks.ladder")
	if p.tab == WatchTab {
		title = env.T("ranks.watch")
	}
	f := p.Frame("ranks.back", title, false)
	p.Links(f.Header, page.Link{ID: "ranks.me", Label: env.T("ranks.me"), Icon: ui.IconPerson, Do: func() { p.showPlayer(env.Player(), p) }})
	r := p.Panel(f.Body.Centered(widest, f.Body.H), "")
	tabs := []ui.Tab{{ID: "watch", Label: env.T("ranks.watch")}, {ID: "1v1", Label: env.T("ranks.ladder_of", wire.Queue1v1)}, {ID: "2v2", Label: env.T("ranks.ladder_of", wire.Queue2v2)}}
	if u.Tabs("ranks.tab", r.CutTop(u.RowHeight()), tabs, (*int)(&p.tab)) {
		p.turnTo(1)
	}
	r.CutTop(ui.Gap)
	if p.tab == WatchTab {
		p.watchList(r)
	} else {
		p.standings(r, wire.Queue(tabs[p.tab].ID))
	}
	if f.Back {
		p.back()
	}
}

func (p *Page) turnTo(number int) { p.number, p.ladder = number, platform.Feed[ws.Ladder]{} }

// pending fills the room of a list that has nothing in it, with the reason.
func (s *Site) pending(r ui.Rect, answered bool, err error, none string) {
	switch {
	case !answered:
		s.Placeholder(r, ui.IconGlobe, s.Env.T("ranks.loading"))
	case err != nil:
		s.Placeholder(r, ui.IconWarning, s.Env.T("rooms.unreachable", s.Env.Server))
	default:
		s.Placeholder(r, ui.IconPeople, none)
	}
}

func (p *Page) standings(r ui.Rect, queue wire.Queue) {
	env, u, server, number := p.Env, p.Env.UI, p.Env.Server, p.number
	p.ladder.Follow(u.In.Now, refreshEvery, func() (ws.Ladder, error) { return p.Server.Ladder(server, queue, number) })
	ladder := p.ladder.Value
	if ladder.More || number > 1 {
		foot := r.CutBottom(u.RowHeight())
		r.CutBottom(ui.Gap)
		if u.Button("ranks.higher", foot.CutLeft(2*foot.H), ui.Button{Icon: ui.IconBack, Tip: env.T("ranks.higher"), Disabled: number == 1}) {
			p.turnTo(number - 1)
		}
		if u.Button("ranks.lower", foot.CutRight(2*foot.H), ui.Button{Icon: ui.IconNext, Tip: env.T("ranks.lower"), Disabled: !ladder.More}) {
			p.turnTo(number + 1)
		}
	}
	if len(ladder.Players) == 0 {
		p.pending(r, p.ladder.Answered, p.ladder.Err, env.T("ranks.empty"))
		return
	}
	own, head := ws.FormatPlayer(env.Player()), r.CutTop(22)
	u.Form("ranks.list"+string(queue)+strconv.Itoa(number), r, func(f *ui.Form) {
		head.W = f.Width()
		for _, s := range ladder.Players {
			if row := f.Space(u.RowHeight()); f.InView(row) {
				p.standing(row, s, s.ID == own)
			}
		}
		f.Note(env.T("ranks.provisional"))
	})
	p.cells(head, [...]string{"#", env.T("result.player"), env.T("ranks.rating"), env.T("ranks.tally")}, ui.Style{Size: 12, Color: ui.Dim})
}

func (p *Page) standing(r ui.Rect, s ws.Standing, own bool) {
	u, name := p.Env.UI, p.Env.PlayerName(ws.MatchPlayer{Name: s.Name})
	response := u.Hit("ranks.rank"+strconv.Itoa(s.Rank), r)
	u.Describe(name, false, own)
	u.Fill(r, ui.Raised.Alpha(0.4+0.5*response.Glow))
	style := ui.Style{Bold: true}
	if own {
		style.Color = ui.Accent
		u.Outline(r, 0, 1, ui.Accent.Alpha(0.7))
	}
	p.cells(r, [...]string{strconv.Itoa(s.Rank), name, screen.Rating(s.Rating, s.Provisional), tally(s)}, style)
	if response.Clicked {
		p.showPlayer(ws.ParsePlayer(s.ID), p)
	}
}

func tally(s ws.Standing) string { return strconv.Itoa(s.Wins) + "–" + strconv.Itoa(s.Losses) }

// cells writes a line of the ladder: the rank, the name, the rating, and the wins and losses.
func (p *Page) cells(r ui.Rect, texts [4]string, style ui.Style) {
	u, figure := p.Env.UI, style
	figure.Align, figure.Tabular = ui.Right, true
	r = r.Pad(ui.Gap, 0)
	width := max(r.W*0.14, 56)
	u.Text(r.CutLeft(34), texts[0], figure)
	r.CutLeft(12)
	last := r.CutRight(width + 10)
	u.Text(r.CutRight(width), texts[2], figure)
	u.Text(r, elide(u, texts[1], r.W, style), style)
	figure.Bold, figure.Color = false, ui.Dim
	u.Text(last, texts[3], figure)
}

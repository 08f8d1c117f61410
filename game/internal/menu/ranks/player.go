package ranks

import (
	"errors"
	"slices"
	"strconv"
	"time"

	"ironstep/game/internal/kit/platform"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/menu/page"
	"ironstep/game/internal/screen"
	"ironstep/net/wire"
	"ironstep/net/ws"
)

// playerPage is a player's ratings and history. The player's own also has their name and data.
type playerPage struct {
	*Site
	account
	id   wire.PlayerID
	back page.Page

	player  platform.Feed[ws.Player]
	history platform.Feed[ws.MatchList]
	befores []string // where each earlier page of the history has begun
}

func (s *Site) showPlayer(id wire.PlayerID, back page.Page) {
	p := &playerPage{Site: s, id: id, back: back}
	p.account = account{site: s, typed: s.Env.Settings.Name, changed: p.reload}
	p.ask(Account.Show, nil)
	s.Show(p)
}

func (p *playerPage) reload() {
	p.player.Refresh()
	p.history.Refresh()
}

// Name implements page.Page.
func (*playerPage) Name() string { return "player" }

// Update implements page.Page.
func (p *playerPage) Update() {
	env, u, server, id := p.Env, p.Env.UI, p.Env.Server, p.id
	before := ""
	if len(p.befores) > 0 {
		before = p.befores[len(p.befores)-1]
	}
	p.finish()
	p.player.Follow(u.In.Now, refreshEvery, func() (ws.Player, error) { return p.Server.Player(server, id) })
	p.history.Follow(u.In.Now, refreshEvery, func() (ws.MatchList, error) { return p.Server.Matches(server, id, before) })
	title := env.T("result.player")
	if id == env.Player() {
		title = env.T("ranks.me")
	}
	f := p.Frame("player.back", title, false)
	if u.Portrait() {
		u.Form("player.form", p.Panel(f.Body, ""), func(f *ui.Form) {
			p.about(f)
			p.matches(f)
		})
	} else {
		u.Form("player.form", p.Panel(f.Body.CutLeft(min(page.SideWidth, f.Body.W*0.44)), ""), p.about)
		f.Body.CutLeft(p.Gap())
		u.Form("player.history"+before, p.Panel(f.Body, ""), p.matches)
	}
	if f.Back {
		p.Show(p.back)
	}
}

func (p *playerPage) about(f *ui.Form) {
	env, u, player := p.Env, p.Env.UI, p.player.Value
	own, unknown := p.id == env.Player(), errors.Is(p.player.Err, ws.ErrNotFound)
	switch {
	case unknown && own:
		f.Note(env.T("ranks.stranger"))
	case unknown:
		f.Note(env.T("ranks.deleted"))
	case player.ID == "" && p.player.Err != nil:
		f.Note(env.T("rooms.unreachable", env.Server))
	case player.ID == "":
		f.Note(env.T("ranks.loading"))
	default:
		u.Text(f.Space(32), player.Name, ui.Style{Size: 22, Bold: true})
		f.Note(env.T("ranks.joined", time.Unix(player.Joined, 0).Format(time.DateOnly)))
		for _, s := range player.Ratings {
			p.rating(f.Space(52), s)
		}
		if len(player.Ratings) == 0 {
			f.Note(env.T("ranks.unrated"))
		}
	}
	if own {
		p.placeOwn(f)
	} else if player.ID != "" {
		p.placeBlock("player.block", f.Space(u.RowHeight()), p.id, player.Name)
		f.Note(env.T("ranks.block_note"))
	}
}

func (p *playerPage) rating(r ui.Rect, s ws.Standing) {
	env, u := p.Env, p.Env.UI
	u.Sunken(r)
	r = r.Pad(12, 6)
	u.Text(r.CutRight(90), screen.Rating(s.Rating, s.Provisional), ui.Style{Size: 24, Bold: true, Color: ui.Accent, Align: ui.Right, Tabular: true})
	u.Text(r.CutTop(21), string(s.Queue), ui.Style{Bold: true})
	note := env.T("ranks.record", s.Wins, s.Losses)
	if s.Rank > 0 {
		note = "#" + strconv.Itoa(s.Rank) + " · " + note
	}
	u.Text(r, note, ui.Style{Size: 12, Color: ui.Dim})
}

func (p *playerPage) matches(f *ui.Form) {
	env, u, list := p.Env, p.Env.UI, p.history.Value
	f.Heading(env.T("ranks.history"))
	if len(list.Matches) == 0 {
		p.pending(f.Space(max(f.Spare()-ui.Gap, 120)), p.history.Answered, p.history.Err, env.T("ranks.no_history"))
	}
	for i, m := range list.Matches {
		if row := f.Space(matchRow + 4); f.InView(row) {
			p.match(row, "player.match"+strconv.Itoa(i), m)
		}
	}
	if list.Next == "" && len(p.befores) == 0 {
		return
	}
	row := f.Space(u.RowHeight())
	if u.Button("player.newer", row.Column(0, 2, ui.Gap), ui.Button{Label: env.T("ranks.newer"), Disabled: len(p.befores) == 0}) {
		p.befores, p.history = p.befores[:len(p.befores)-1], platform.Feed[ws.MatchList]{}
	}
	if u.Button("player.older", row.Column(1, 2, ui.Gap), ui.Button{Label: env.T("ranks.older"), Disabled: list.Next == ""}) {
		p.befores, p.history = append(p.befores, list.Next), platform.Feed[ws.MatchList]{}
	}
}

// match is a line of the history. It leads to the other players' pages, and its button to the replay.
func (p *playerPage) match(r ui.Rect, id string, m ws.Match) {
	env, u := p.Env, p.Env.UI
	seat := slices.IndexFunc(m.Players, func(s ws.MatchPlayer) bool { return ws.ParsePlayer(s.ID) == p.id })
	if seat < 0 {
		return
	}
	own := m.Players[seat]
	verdict, color := p.verdict(m, own)
	response := u.Hit(id, ui.Rect{X: r.X, Y: r.Y, W: r.W - r.H, H: r.H})
	u.Describe(verdict, false, false)
	u.Fill(r, ui.Raised.Alpha(0.4+0.5*response.Glow))
	u.Fill(r.CutLeft(3), color)
	r = r.Pad(ui.Gap, 5)
	replay := ui.Button{Icon: ui.IconPlay, Tip: env.T("result.replay")}
	if !m.Replay {
		replay.Tip, replay.Disabled = env.T("ranks.swept"), true
	}
	if u.Button(id+".replay", r.CutRight(r.H), replay) {
		p.replay(m)
	}
	r.CutRight(ui.Gap)
	outcome := r.CutLeft(54)
	if m.Rated {
		change, ink := screen.RatingChange(own.Change)
		u.Text(outcome.CutBottom(20), change, ui.Style{Size: 12, Bold: true, Color: ink, Tabular: true})
	}
	u.Text(outcome, verdict, ui.Style{Size: 13, Bold: true, Color: color})
	lesser := ui.Style{Size: 12, Color: ui.Dim}
	u.Text(r.CutBottom(20), elide(u, p.kind(m.Queue, m.Map, m.Players)+" · "+p.ago(m.Started), r.W, lesser), lesser)

	others := slices.Delete(slices.Clone(m.Players), seat, seat+1)
	name, foes := ui.Style{Bold: true}, slices.DeleteFunc(slices.Clone(others), func(s ws.MatchPlayer) bool { return s.Team == own.Team })
	u.Text(r, elide(u, p.sides(foes), r.W, name), name)
	if others = slices.DeleteFunc(others, func(s ws.MatchPlayer) bool { return s.ID == "" }); response.Clicked && len(others) == 1 {
		p.showPlayer(ws.ParsePlayer(others[0].ID), p)
	} else if response.Clicked && len(others) > 1 {
		p.Dialog = func() bool { return p.chooseAmong(others) }
	}
}

// chooseAmong is the dialog that leads to the page of one of a match's players.
func (p *playerPage) chooseAmong(players []ws.MatchPlayer) (closed bool) {
	env, u := p.Env, p.Env.UI
	chosen := -1
	closed = u.Dialog("players", env.T("hud.players"), 340, ui.DialogChrome+float64(len(players))*(u.RowHeight()+6), func(r ui.Rect) {
		u.Form("players.list", r, func(f *ui.Form) {
			for i, player := range players {
				if u.Button("players."+strconv.Itoa(i), f.Space(u.RowHeight()), ui.Button{Label: env.PlayerName(player)}) {
					chosen = i
				}
			}
		})
	})
	if chosen >= 0 {
		p.showPlayer(ws.ParsePlayer(players[chosen].ID), p)
	}
	return closed || chosen >= 0
}

func (p *playerPage) verdict(m ws.Match, own ws.MatchPlayer) (string, ui.Color) {
	switch {
	case !m.Over:
		return p.Env.T("ranks.unfinished"), ui.Faint
	case m.Winner == nil:
		return p.Env.T("ranks.drawn"), ui.Info
	case *m.Winner == own.Team && (!m.Rated || own.Change >= 0):
		return p.Env.T("ranks.won"), ui.Good
	}
	return p.Env.T("ranks.lost"), ui.Bad
}

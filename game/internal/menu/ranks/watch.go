package ranks

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"ironstep/game/internal/kit/platform"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/screen"
	"ironstep/net/record"
	"ironstep/net/wire"
	"ironstep/net/ws"
	"ironstep/sim/rules"
)

const matchRow = 50

// entry is a match in a list. It tells neither how long it was nor who won.
type entry struct {
	id, who, about string
	live           bool
	open           func()
}

// entries returns what there is to watch on Env.Server, the best first, and keeps that up to date.
func (s *Site) entries() (live, recent []entry) {
	env, server := s.Env, s.Env.Server
	if s.frontOf != server {
		s.front, s.frontOf = platform.Feed[ws.Front]{}, server
	}
	if s.front.Follow(env.UI.In.Now, refreshEvery, func() (ws.Front, error) { return s.Server.Front(server) }); s.front.Err != nil {
		return nil, nil
	}
	for i, m := range s.front.Value.Live {
		about := s.kind(m.Queue, m.Map, m.Players) + " · " + screen.Clock(rules.Tick(m.Ticks))
		if m.Spectators > 0 {
			about += " · " + env.T("watch.audience", m.Spectators)
		}
		live = append(live, entry{"live" + strconv.Itoa(i), s.sides(m.Players), about, true, func() { s.Host.Join(ws.Link{Server: server, Code: m.Code, Watch: true}) }})
	}
	for i, m := range s.front.Value.Recent {
		recent = append(recent, entry{"recent" + strconv.Itoa(i), s.sides(m.Players), s.kind(m.Queue, m.Map, m.Players) + " · " + s.ago(m.Started), false, func() { s.replay(m) }})
	}
	return live, recent
}

func (s *Site) replay(m ws.Match) {
	if id, err := record.ParseID(m.ID); err == nil {
		s.Host.WatchMatch(ws.MatchLink{Server: s.Env.Server, ID: id})
	}
}

// kind names a match's map and, if it is rated, its queue and its players' mean rating.
func (s *Site) kind(queue wire.Queue, mapName string, players []ws.MatchPlayer) string {
	sum := 0
	for _, p := range players {
		sum += p.Rating
	}
	if sum == 0 {
		return s.Env.Lang.MapName(mapName)
	}
	return s.Env.T("ranks.rated_at", queue, sum/len(players)) + " · " + s.Env.Lang.MapName(mapName)
}

// sides names a match's players team by team.
func (s *Site) sides(players []ws.MatchPlayer) string {
	teams := map[int][]string{}
	for _, p := range players {
		teams[p.Team] = append(teams[p.Team], s.Env.PlayerName(p))
	}
	var sides []string
	for _, team := range slices.Sorted(maps.Keys(teams)) {
		sides = append(sides, strings.Join(teams[team], ", "))
	}
	return strings.Join(sides, s.Env.T("ranks.versus"))
}

func (s *Site) ago(started int64) string {
	switch then := time.Unix(started, 0); {
	case time.Since(then) < time.Hour:
		return s.Env.T("ranks.minutes_ago", max(int(time.Since(then).Minutes()), 1))
	case time.Since(then) < 24*time.Hour:
		return s.Env.T("ranks.hours_ago", int(time.Since(then).Hours()))
	default:
		return then.Format(time.DateOnly)
	}
}

// elide shortens a text to a width, since any number of names may not fit.
func elide(u *ui.UI, text string, width float64, style ui.Style) string {
	for runes := []rune(text); len(runes) > 1 && u.Measure(text, style) > width; text = string(runes) + "…" {
		runes = runes[:len(runes)-1]
	}
	return text
}

func (s *Site) place(r ui.Rect, e entry) {
	u, icon, color := s.Env.UI, ui.IconPlay, ui.Info
	if e.live {
		icon, color = ui.IconEye, ui.Bad
	}
	response := u.Hit("watch."+e.id, r)
	u.Describe(e.who, false, false)
	u.Fill(r, ui.Raised.Alpha(0.4+0.5*response.Glow))
	u.Fill(r.CutLeft(3), color)
	u.Icon(icon, r.CutRight(40).Centered(18, 18), ui.Dim.Mix(ui.Accent, response.Glow))
	r.CutLeft(ui.Gap)
	r = r.Centered(r.W, 38)
	name, lesser := ui.Style{Bold: true}, ui.Style{Size: 12, Color: ui.Dim}
	u.Text(r.CutTop(21), elide(u, e.who, r.W, name), name)
	if e.live {
		r.CutLeft(u.Text(r, s.Env.T("watch.live"), ui.Style{Size: 10, Bold: true, Caps: true, Color: color}) + ui.Gap)
	}
	u.Text(r, elide(u, e.about, r.W, lesser), lesser)
	if response.Clicked {
		e.open()
	}
}

func (s *Site) watchList(r ui.Rect) {
	env := s.Env
	live, recent := s.entries()
	if len(live)+len(recent) == 0 {
		s.pending(r, s.front.Answered, s.front.Err, env.T("ranks.nothing"))
		return
	}
	env.UI.Form("ranks.matches", r, func(f *ui.Form) {
		list := func(heading string, entries []entry) {
			if len(entries) > 0 {
				f.Heading(heading)
			}
			for _, e := range entries {
				s.place(f.Space(matchRow), e)
			}
		}
		list(env.T("ranks.live"), live)
		list(env.T("ranks.recent"), recent)
	})
}

// Teaser puts the best few matches at the foot of a column, if there are any. more leads to the rest.
func (s *Site) Teaser(column ui.Rect, more func()) {
	const most, gap, pad, head = 3, 4, 10, 30
	env, u := s.Env, s.Env.UI
	best := slices.Concat(s.entries())
	if best = best[:min(len(best), most, max(int((column.H-head-2*pad)/(matchRow+gap)), 0))]; len(best) == 0 {
		return
	}
	r := column.CutBottom(head + float64(len(best))*(matchRow+gap) + 2*pad)
	u.Panel(r)
	r = r.Inset(pad)
	top, all := r.CutTop(head), ui.Button{Label: env.T("ranks.all"), Look: ui.Ghost, Size: 12}
	if u.Button("title.matches", top.CutRight(u.ButtonWidth(all)), all) {
		more()
	}
	u.Heading(top.Pad(4, 0), env.T("ranks.watch"))
	for _, e := range best {
		r.CutTop(gap)
		s.place(r.CutTop(matchRow), e)
	}
}

package app

import (
	"context"
	"errors"

	"ironstep/game/internal/app/flow"
	"ironstep/game/internal/battle"
	"ironstep/game/internal/kit/platform"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/session"
	"ironstep/net/ws"
	"ironstep/sim/rules"
)

// linkedMatch is a finished match whose link the player has followed.
type linkedMatch struct {
	link   ws.MatchLink
	record download
}

// shared is how the copying of a match's link went.
type shared struct {
	link string
	err  error
}

func (h host) WatchMatch(link ws.MatchLink) { h.later(func() { h.openMatchLink(link) }) }

func (a *App) openMatchLink(link ws.MatchLink) {
	m := &linkedMatch{link, startDownload(func(ctx context.Context) ([]byte, error) { return ws.MatchRecord(ctx, link.Server, link.ID) })}
	a.linked = m
	a.menu.Wait(a.env.T("match_link.title"), a.env.T("match_link.loading"), func() bool { return a.linked != m }, a.dropMatchLink)
}

func (a *App) dropMatchLink() {
	a.linked.record.stop()
	a.linked = nil
	a.system.SetAddress("")
}

func tickAt(seconds int) rules.Tick { return rules.Tick(seconds) * rules.TicksPerSecond }

// showMoment takes a spectator to the moment in their watch link, once the running match has loaded.
func (a *App) showMoment() {
	if v := &a.visit; v.moment > 0 && a.state == flow.Playing && a.match.Header() != nil && !a.match.Status().CatchingUp {
		a.match.Seek(v.moment)
		v.moment = 0
	}
}

// watchShared shows the replay of a server's match.
func (a *App) watchShared(replay *session.Match, server string) {
	var options battle.Options
	a.offerLinks(&options, ws.Link{Server: server})
	a.warn(replay)
	a.goSolo(replay, options, a.cupOr(a.menu.ShowTitle, server, replay.Header().Arranged.Tag))
}

// offerLinks lets the links of a server's match be copied. It asks now for the address that others can reach,
// since a browser copies only during the click.
func (a *App) offerLinks(options *battle.Options, room ws.Link) {
	own := room
	asking := platform.Start(func() ws.Link {
		addresses, _ := ws.FetchAddresses(own.Server) // without them the link keeps the address in use
		link, _ := addresses.Share(own)
		return link
	})
	page := func() ws.MatchLink {
		if link, answered := asking.Poll(); answered {
			room = link
		}
		return ws.MatchLink{Server: room.Server, ID: a.match.Header().ID}
	}
	options.Share = func() { a.share(page().String()) }
	options.Ways.Share = func() {
		line, _ := a.match.Timeline()
		link := page()
		if link.Seconds = max(int(line.At/rules.TicksPerSecond), 1); a.match.Kind() == session.Replay || a.match.Status().Over {
			a.share(link.String())
		} else { // a running match has no page yet
			a.share(ws.Link{Server: room.Server, Code: room.Code, Watch: true, Seconds: link.Seconds}.String())
		}
	}
}

func (a *App) share(link string) {
	a.sharing = platform.Start(func() shared { return shared{link, platform.Copy(link)} })
}

// tendMatchLinks shows a linked match once its record has come, and tells of a link that has been copied.
func (a *App) tendMatchLinks() {
	if s, done := a.sharing.Poll(); s.err != nil {
		a.env.UI.Notify(a.env.T("lobby.copy_failed", s.link, s.err), ui.Bad)
	} else if done {
		a.env.UI.Notify(a.env.T("lobby.copied", s.link), ui.Good)
	}
	switch m := a.linked; {
	case m == nil:
	case a.state != flow.Menu: // a dropped file has opened meanwhile
		m.record.stop()
		a.linked = nil
	case m.record.poll() == flow.Pending:
	case m.record.state == flow.Arrived:
		a.linked = nil
		if m.link.Seconds > 0 {
			m.record.replay.Seek(tickAt(m.link.Seconds))
		}
		a.watchShared(m.record.replay, m.link.Server)
		a.system.SetAddress(m.link.String())
	default:
		cause := a.explainDownload(m.record.err)
		if errors.Is(m.record.err, ws.ErrNotFound) {
			cause = a.env.T("match_link.missing")
		}
		a.dropMatchLink()
		a.menu.Tell(a.env.T("record.cannot_open"), cause)
	}
}

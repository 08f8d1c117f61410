package app

import (
	"context"
	"errors"

	"ironstep/game/internal/app/flow"
	"ironstep/game/internal/kit/platform"
	"ironstep/game/internal/kit/ui"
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

// sharer returns what copies the link of the room's match that is on screen. It asks now for the address
// that others can reach, since a browser copies only during the click.
func (a *App) sharer() func() {
	room := a.visit.room.Link()
	asking := platform.Start(func() ws.Link {
		addresses, _ := ws.FetchAddresses(room.Server) // without them the link keeps the address in use
		link, _ := addresses.Share(room)
		return link
	})
	server := room.Server
	return func() {
		if link, answered := asking.Poll(); answered {
			server = link.Server
		}
		a.share(ws.MatchLink{Server: server, ID: a.match.Header().ID}.String())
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
			m.record.replay.Seek(rules.Tick(m.link.Seconds) * rules.TicksPerSecond)
		}
		a.watch(m.record.replay, a.menu.ShowTitle)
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

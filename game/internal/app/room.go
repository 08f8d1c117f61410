package app

import (
	"errors"
	"path/filepath"
	"strings"

	"ironstep/game/internal/battle"
	"ironstep/game/internal/kit/platform"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/session"
	"ironstep/net/lockstep"
	"ironstep/net/wire"
	"ironstep/net/ws"
)

// visit is the client's stay in a room.
type visit struct {
	room    *session.Room
	watch   bool           // the client came by the watch link
	address string         // as last shown in the address bar
	shown   *session.Match // the latest match that has been on screen
	rematch bool           // the player has asked for one
	// fetching is set while the record of the last match is on its way, and noRecord if it did not come.
	fetching, noRecord bool
}

func (a *App) create(server string, public bool) {
	a.enter(session.Entry{Server: server, Intent: wire.IntentCreate, Public: public})
}

func (a *App) join(link ws.Link) {
	entry := session.Entry{Server: link.Server, Code: link.Code}
	if link.Watch {
		entry.Intent = wire.IntentWatch
	}
	a.enter(entry)
}

func (a *App) enter(entry session.Entry) {
	entry.Name, entry.Storage, entry.TabStorage, entry.SaveReport = a.env.Name(), a.env.Storage, a.tab, a.keepReport
	clear(a.env.Muted)
	a.visit = &visit{room: session.Enter(entry), watch: entry.Intent == wire.IntentWatch}
	a.showLobby()
}

// keepReport takes a desync's report from any goroutine. Of several in one frame, the first is enough.
func (a *App) keepReport(name string, data []byte) {
	select {
	case a.reports <- platform.File{Name: name, Data: data}:
	default:
	}
}

// offerReport lets the player have the report of a desync, if there has been one.
func (a *App) offerReport() {
	if len(a.reports) == 0 {
		return
	}
	env, report := a.env, <-a.reports
	env.UI.Offer(env.T("notice.desync"), env.T("notice.save_report"), func() {
		if err := platform.Export(env.Storage, report.Name, report.Data); err != nil {
			a.trouble(env.T("record.cannot_export"), err.Error())
		} else {
			env.UI.Notify(env.T("record.exported", filepath.Join(platform.Folder(a.options.DataDir), report.Name)), ui.Good)
		}
	})
}

func (a *App) showLobby() { a.showMenu(func() { a.menu.ShowLobby(a.visit.room) }) }

// leave gives up the room, and goes to a page of the menu.
func (a *App) leave(page func()) {
	if a.visit != nil {
		a.visit.room.Leave()
		a.visit = nil
	}
	platform.SetAddress("")
	a.showMenu(page)
}

// followRoom shows whatever the room is doing: its lobby, its match, or why it is lost.
func (a *App) followRoom() {
	v := a.visit
	if v == nil {
		return
	}
	state, you := v.room.State()
	link, match := v.room.Link(), v.room.Match()
	if c := v.room.Connection(); c.Link == session.Closed {
		switch {
		case v.fetching:
		case v.watch && state == nil && noRoom(c.Err) && !v.noRecord:
			a.watchClosed()
		default:
			a.lose(link, c.Err, state != nil)
		}
		return
	} else if state == nil {
		return
	}
	for _, refusal := range v.room.Refusals() {
		if refusal.Reason == wire.RefusedFile {
			a.menu.Tell(a.env.T("files.failed"), refusal.Detail)
		} else {
			a.env.UI.Notify(a.explain(refusal, link), ui.Bad)
		}
	}
	seated := state.SeatOf(you) != wire.NoSeat
	if !v.watch {
		a.seat.keep(a.env.Storage, link, seated && state.State == wire.RoomPlaying)
	}
	if link.Watch = v.watch; v.address != link.String() {
		v.address = link.String()
		platform.SetAddress(v.address)
	}
	a.followMatch(state, match, seated)
}

// followMatch keeps the room's match on screen. The server forgets a match when its room goes back to
// the lobby, so whoever has yet to see its end goes on in its record.
func (a *App) followMatch(state *wire.Room, match *session.Match, seated bool) {
	v := a.visit
	var line session.Timeline
	var unfinished bool
	if a.match != nil {
		line, unfinished = a.match.Timeline()
		unfinished = unfinished && !a.match.Status().Over && !v.rematch
	}
	switch lobby := state.State == wire.RoomLobby; {
	case v.fetching:
	case unfinished && a.match.IsReplay() && (lobby || !seated):
	case state.State == wire.RoomFinished && v.shown == nil && v.watch && !v.noRecord:
		a.watchFinished(0)
	case lobby && unfinished && !v.noRecord:
		a.watchFinished(line.At)
	case !lobby && match != v.shown:
		v.shown, v.rematch, v.noRecord = match, false, false
		a.showMatch(match, a.roomOptions())
	case lobby && a.match != nil && (v.rematch || !a.match.Status().Over):
		a.showLobby()
	}
}

func (a *App) roomOptions() battle.Options {
	v := a.visit
	return battle.Options{Leave: host{a}.Leave, Rematch: func() {
		if state, you := v.room.State(); state.SeatOf(you) != wire.NoSeat || state.Owner == you {
			v.room.Do(&wire.Rematch{})
		} else if state.State != wire.RoomLobby {
			a.env.UI.Notify(a.env.T("lobby.waiting_for_rematch"), ui.Info)
		}
		v.rematch = true
	}}
}

// lose leaves a room that has ended the connection for good.
func (a *App) lose(link ws.Link, cause error, entered bool) {
	heading := a.env.T("trouble.join")
	if entered {
		heading = a.env.T("trouble.room")
	}
	if noRoom(cause) {
		a.seat.keep(a.env.Storage, link, false)
	}
	a.leave(a.menu.ShowRooms)
	a.menu.Tell(heading, a.explain(cause, link))
}

// explain puts what went wrong with a room into the player's language.
func (a *App) explain(cause error, link ws.Link) string {
	if refusal, ok := errors.AsType[*wire.Refusal](cause); ok {
		return strings.TrimSpace(a.env.Lang.Or("room_refusal."+string(refusal.Reason), refusal.Text) + " " + refusal.Detail)
	}
	if errors.Is(cause, lockstep.ErrDesync) {
		return a.env.T("trouble.desync")
	}
	return a.env.T("trouble.unreachable", link.Server, cause)
}

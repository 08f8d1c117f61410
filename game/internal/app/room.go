package app

import (
	"errors"
	"strings"

	"ironstep/game/internal/app/flow"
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
	shown   *session.Match // the latest of the room's matches that has been on screen
	record  download       // of the room's last match
}

func (a *App) create(public bool) {
	a.enter(session.Entry{Server: a.env.Server, Intent: wire.IntentCreate, Public: public})
}

func (a *App) join(link ws.Link) {
	entry := session.Entry{Server: link.Server, Code: link.Code}
	if link.Watch {
		entry.Intent = wire.IntentWatch
	}
	a.enter(entry)
}

func (a *App) enter(entry session.Entry) {
	a.leaveRoom()
	entry.Name, entry.Storage, entry.TabStorage, entry.SaveReport = a.env.Name(), a.env.Storage, a.tab, a.keepReport
	clear(a.env.Muted)
	a.visit = visit{room: session.Enter(entry), watch: entry.Intent == wire.IntentWatch}
	a.moveTo(flow.Connecting)
}

// leaveRoom gives up the client's place in a room, if it has one.
func (a *App) leaveRoom() {
	if a.state.InRoom() {
		a.visit.room.Leave()
		a.visit = visit{}
		platform.SetAddress("")
	}
}

// followRoom shows whatever the room is doing: its lobby, its match, or why it is lost.
func (a *App) followRoom() {
	if !a.state.InRoom() {
		return
	}
	a.tendRoom()
	for a.state.InRoom() {
		next := flow.Next(a.state, a.facts())
		if next == a.state {
			return
		}
		a.moveTo(next)
	}
}

// tendRoom keeps the address bar and Rejoin up to date, and passes on what the server has refused.
func (a *App) tendRoom() {
	v := &a.visit
	state, you := v.room.State()
	if state == nil || v.room.Connection().Network == session.Closed {
		return
	}
	link := v.room.Link()
	for _, refusal := range v.room.Refusals() {
		if refusal.Reason == wire.RefusedFile {
			a.menu.Tell(a.env.T("files.failed"), refusal.Detail)
		} else {
			a.env.UI.Notify(a.explain(refusal, link), ui.Bad)
		}
	}
	if !v.watch {
		a.rejoin.keep(a.env.Storage, link, state.SeatOf(you) != wire.NoSeat && state.State == wire.RoomPlaying)
	}
	if link.Watch = v.watch; v.address != link.String() {
		v.address = link.String()
		platform.SetAddress(v.address)
	}
}

func (a *App) showRoomMatch(match *session.Match) {
	a.showMatch(match, battle.Options{Leave: host{a}.Leave, Rematch: a.askForRematch})
}

func (a *App) askForRematch() {
	room := a.visit.room
	if state, you := room.State(); state.SeatOf(you) != wire.NoSeat || state.Owner == you {
		room.Do(&wire.Rematch{})
	} else if state.State != wire.RoomLobby {
		a.env.UI.Notify(a.env.T("lobby.waiting_for_rematch"), ui.Info)
	}
	a.moveTo(flow.Rematching)
}

// lose leaves a room that has ended the connection for good.
func (a *App) lose() {
	room := a.visit.room
	link, cause := room.Link(), room.Connection().Err
	heading := a.env.T("trouble.room")
	if state, _ := room.State(); state == nil {
		heading = a.env.T("trouble.join")
	}
	if noRoom(cause) {
		a.rejoin.keep(a.env.Storage, link, false)
	}
	a.goToMenu(a.menu.ShowRooms)
	a.menu.Tell(heading, a.explain(cause, link))
}

// noRoom reports whether a connection ended because the server has no such room.
func noRoom(cause error) bool {
	refusal, ok := errors.AsType[*wire.Refusal](cause)
	return ok && refusal.Reason == wire.RefusedNoRoom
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

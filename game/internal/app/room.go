package app

import (
	"errors"
	"strings"

	"ironstep/game/internal/app/flow"
	"ironstep/game/internal/battle"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/session"
	"ironstep/net/lockstep"
	"ironstep/net/wire"
	"ironstep/net/ws"
	"ironstep/sim/rules"
)

// visit is the client's stay in a room.
type visit struct {
	entry   session.Entry
	room    *session.Room
	address string         // as last shown in the address bar
	shown   *session.Match // the latest of the room's matches that has been on screen
	unseen  seatInMatch    // the match whose end the player has yet to see, if they have a seat in one
	record  download       // of the room's last match
	moment  rules.Tick     // that its watch link asks for, until that has been shown
	noted   notedMatch
	mutes   mutes
	matched bool // this window's search has led here
	agenda  agenda
}

func (v *visit) byWatchLink() bool { return v.entry.Intent == wire.IntentWatch }

func (a *App) create(public bool) {
	a.enter(session.Entry{Server: a.env.Server, Intent: wire.IntentCreate, Public: public})
}

func (a *App) join(link ws.Link) {
	entry := session.Entry{Server: link.Server, Code: link.Code}
	if link.Watch {
		entry.Intent = wire.IntentWatch
	}
	a.enter(entry)
	a.visit.moment = tickAt(link.Seconds)
}

func (a *App) enter(entry session.Entry) {
	a.leaveRoom()
	if entry.Intent != wire.IntentWatch && a.seeking.search != nil {
		host{a}.StopSeeking()
		a.env.UI.Notify(a.env.T("quick.stopped"), ui.Info)
	}
	a.rejoin = readRejoinNote(a.env.Storage)
	entry.Returning = a.rejoin.leadsTo(ws.Link{Server: entry.Server, Code: entry.Code})
	v := visit{entry: entry, room: session.Enter(a.identify(entry))}
	if entry.Returning && entry.Elsewhere != session.AnotherPlayer {
		v.unseen = a.rejoin.seatInMatch
	}
	a.visitRoom(v)
}

// identify adds to an entry who the player is.
func (a *App) identify(entry session.Entry) session.Entry {
	entry.Name, entry.Key = a.env.Name(), a.env.Identity.Key()
	entry.Storage, entry.TabStorage, entry.SaveReport = a.env.Storage, a.system.Tab, a.keepReport
	return entry
}

func (a *App) visitRoom(v visit) {
	clear(a.env.Muted)
	v.mutes = mutes{}
	a.visit = v
	a.moveTo(flow.Connecting)
}

// askWhichWindow lets a player who is in the room in another window choose what this one is to be.
func (a *App) askWhichWindow() {
	link, watch := a.visit.room.Link(), a.visit.byWatchLink()
	a.menu.AskWhichWindow(link.Code, func(choice session.Elsewhere) {
		entry := session.Entry{Server: link.Server, Code: link.Code, Elsewhere: choice}
		if watch {
			entry.Intent = wire.IntentWatch
		}
		a.later(func() { a.enter(entry) })
	})
}

// leaveRoom gives up the client's place in a room, if it has one.
func (a *App) leaveRoom() {
	if a.state.InRoom() {
		a.visit.room.Leave()
		a.visit.record.stop()
		a.visit = visit{}
		a.system.SetAddress("")
	}
}

// followRoom shows whatever the room is doing: its lobby, its match, or why it is lost.
func (a *App) followRoom() {
	if !a.state.InRoom() {
		return
	}
	a.tendRoom()
	a.noteMatch()
	a.showMoment()
	for a.state.InRoom() {
		next := flow.Next(a.state, a.facts())
		if next == a.state {
			return
		}
		a.moveTo(next)
	}
}

// tendRoom keeps the address bar and the mutes up to date, and passes on what the server has refused.
func (a *App) tendRoom() {
	v := &a.visit
	state, _ := v.room.State()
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
	if v.room.StoodIn() {
		a.env.UI.Notify(a.env.T("notice.stood_in"), ui.Info)
	}
	v.mutes.follow(a.env, v.room)
	a.followAgenda()
	if link.Watch = v.byWatchLink(); v.address != link.String() {
		v.address = link.String()
		a.system.SetAddress(v.address)
	}
}

func (a *App) showRoomMatch(match *session.Match) {
	options := battle.Options{Leave: host{a}.Leave, Rematch: a.askForRematch}
	a.offerLinks(&options, a.visit.room.Link())
	options.Complete = func(o *battle.Options) { a.offerCoop(match, o) }
	a.offerQuick(&options)
	a.offerCup(&options)
	a.showMatch(match, options)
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
	if a.retryNoShow(cause) {
		return
	}
	heading := a.env.T("trouble.room")
	if state, _ := room.State(); state == nil {
		heading = a.env.T("trouble.join")
	}
	if refused(cause, wire.RefusedNoRoom) || refused(cause, wire.RefusedKicked) {
		a.seenEnd()
	}
	text := a.explain(cause, link)
	if err := a.visit.record.err; err != nil && refused(cause, wire.RefusedNoRoom) && !errors.Is(err, ws.ErrNotFound) {
		heading, text = a.env.T("record.cannot_open"), a.explainDownload(err)
	}
	a.goToMenu(a.pageAfterRoom())
	a.menu.Tell(heading, text)
}

// refused reports whether a connection ended because the server refused it for a reason.
func refused(cause error, reason wire.Reason) bool {
	refusal, ok := errors.AsType[*wire.Refusal](cause)
	return ok && refusal.Reason == reason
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

package app

import (
	"ironstep/game/internal/app/flow"
	"ironstep/game/internal/battle"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/session"
	"ironstep/net/wire"
)

// This file is the only one that sets App.state, or changes the screen.

// moveTo enters a state within a room, and does what that state asks.
func (a *App) moveTo(state flow.State) {
	v := &a.visit
	before := a.state
	a.state = state
	if before == flow.Fetching && v.record.state == flow.Failed {
		a.env.UI.Notify(a.explainDownload(v.record.err), ui.Bad)
	}
	switch state {
	case flow.Connecting:
		if v.matched {
			a.showPage(func() { a.menu.ShowGathering(v.room) })
		} else {
			a.showPage(func() { a.menu.ShowLobby(v.room) })
		}
	case flow.Lobby:
		if a.seenEnd(); before != flow.Connecting { // whose page is the lobby's
			a.showPage(func() { a.menu.ShowLobby(v.room) })
		}
		if v.entry.Intent != wire.IntentCreate {
			a.menu.AskNameOnce()
		}
	case flow.Choosing:
		a.showPage(a.askWhichWindow)
	case flow.Starting:
		v.shown = v.room.Match()
		a.showRoomMatch(v.shown)
	case flow.Fetching, flow.Searching:
		a.fetchRecord()
	case flow.Reviewing:
		a.cue(v.record.replay)
		a.warn(v.record.replay)
		a.showRoomMatch(v.record.replay)
	case flow.Found:
		link := v.room.Link()
		link.Watch = true
		a.cue(v.record.replay)
		a.watchShared(v.record.replay, link.Server)
		a.system.SetAddress(link.String())
	case flow.Lost:
		a.lose()
	}
}

// facts gathers what the state machine goes by, in a room.
func (a *App) facts() flow.Facts {
	v := &a.visit
	f := flow.Facts{WatchLink: v.byWatchLink(), Unseen: v.unseen.Match != 0 && !v.room.AnotherPlayer(), Download: v.record.poll()}
	if state, you := v.room.State(); state != nil {
		f.Connection, f.Room, f.Seated = flow.Entered, state.State, state.SeatOf(you) != wire.NoSeat
	}
	f.NewMatch = v.room.Match() != v.shown
	switch c := v.room.Connection(); {
	case refused(c.Err, wire.RefusedNoRoom):
		f.Connection = flow.NoRoom
	case refused(c.Err, wire.RefusedElsewhere):
		f.Connection = flow.Elsewhere
	case c.Network == session.Closed:
		f.Connection = flow.Closed
	}
	if a.match != nil {
		f.Screen = progressOf(a.match)
	}
	return f
}

func progressOf(match *session.Match) flow.Screen {
	line, onlooker := match.Timeline()
	switch status := match.Status(); {
	case status.Over:
		return flow.AtResult
	case !onlooker:
		return flow.InPlay
	case match.Kind() == session.Replay && status.Tick == line.Last:
		return flow.GivenUp
	}
	return flow.Watching
}

// goToMenu leaves any room or match for one of the menu's pages.
func (a *App) goToMenu(page func()) {
	a.leaveRoom()
	a.state = flow.Menu
	a.showPage(page)
}

// goSolo leaves any room for a match that needs none, from which the player comes back to a page.
func (a *App) goSolo(match *session.Match, options battle.Options, back func()) {
	a.leaveRoom()
	a.state = flow.Solo
	if a.options.Speed != 0 {
		match.SetSpeed(a.options.Speed)
	}
	options.Leave = func() {
		a.system.SetAddress("")
		a.later(func() { a.goToMenu(back) })
	}
	a.showMatch(match, options)
}

// goToEditor leaves any room or match for the map editor, to which a reload then leads as well.
func (a *App) goToEditor() {
	a.leaveRoom()
	a.closeScreen()
	a.state, a.match, a.screen = flow.Editing, nil, a.mapEditor()
	a.system.SetParameter("play", "editor")
}

func (a *App) showPage(page func()) {
	if a.screen != a.menu {
		a.closeScreen()
		a.match, a.screen = nil, a.menu
	}
	page()
}

func (a *App) showMatch(match *session.Match, options battle.Options) {
	a.closeScreen()
	options.Flat = a.options.View == "flat" || a.options.View == "" && a.env.Settings.Flat
	a.offerRecords(match, &options)
	a.offerRatings(&options)
	a.match, a.screen = match, battle.New(a.env, match, a.renderer, options)
}

func (a *App) closeScreen() {
	a.screen.Close()
	a.backdrop.Stop()
	a.records.Library.Release()
}

// later changes the screen before the next pass, so that no screen is closed in
// the middle of its own Update.
func (a *App) later(change func()) { a.next = change }

// changeScreen makes the change that waits, and reports whether there was one.
func (a *App) changeScreen() bool {
	change := a.next
	if a.next = nil; change != nil {
		change()
	}
	return change != nil
}

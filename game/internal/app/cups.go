package app

import (
	"ironstep/game/internal/app/flow"
	"ironstep/game/internal/battle"
	"ironstep/net/ws"
)

func (h host) SetAddress(link string) { h.system.SetAddress(link) }

func (a *App) tendCups() {
	var room ws.Link
	if a.state.InRoom() {
		room = a.visit.room.Link()
	}
	a.menu.Cups.Tend(a.state == flow.Menu && a.next == nil && a.linked == nil, room)
}

// cupOr returns the way to the page of the cup that a server's match has the tag of, or else another way.
func (a *App) cupOr(other func(), server, tag string) func() {
	if id, ok := ws.CupOfTag(tag); ok {
		return func() { a.menu.Cups.ShowCup(ws.CupLink{Server: server, ID: id}) }
	}
	return other
}

// pageAfterRoom returns the way to where the player goes from the room that they are in, if any.
func (a *App) pageAfterRoom() func() {
	if a.state.InRoom() {
		if state, _ := a.visit.room.State(); state != nil {
			return a.cupOr(a.menu.ShowRooms, a.visit.room.Link().Server, state.Arranged.Tag)
		}
	}
	return a.menu.ShowRooms
}

// offerCup has a cup's game lead back to its cup, where the next one opens.
func (a *App) offerCup(options *battle.Options) {
	if state, _ := a.visit.room.State(); state.Arranged.Series.BestOf > 0 {
		options.Rematch, options.LeaveLabel = nil, a.env.T("cup.back_to")
	}
}

package app

import (
	"context"

	"ironstep/game/internal/app/flow"
	"ironstep/game/internal/session"
	"ironstep/net/wire"
	"ironstep/net/ws"
)

// This file sees to it that a player gets the end of each match in a room, and its replay, whenever they go.

// notedMatch is what the library has last been told of the room's match.
type notedMatch struct {
	id   uint64
	over bool
}

// noteMatch follows the room's match that has last been on screen.
func (a *App) noteMatch() {
	v := &a.visit
	if v.shown == nil || v.shown.Header() == nil || a.state != flow.Playing {
		return
	}
	status, link := v.shown.Status(), v.room.Link()
	switch now := (notedMatch{v.shown.Header().ID, status.Over}); {
	case now.id == v.noted.id && v.noted.over:
	case now.over:
		v.noted = now
		a.seenEnd()
		a.records.Library.Want(link.Server, now.id)
	case status.Seat != wire.NoSeat:
		if v.unseen = (seatInMatch{now.id, status.Seat}); !v.room.AnotherPlayer() {
			a.rejoin.keep(a.env.Storage, link, v.unseen)
		}
		if now != v.noted {
			v.noted = now
			a.records.Library.Expect(link.Server, now.id)
		}
	}
}

// seenEnd notes that the player has nothing left to come back to the room for.
func (a *App) seenEnd() {
	v := &a.visit
	if v.unseen = (seatInMatch{}); !v.room.AnotherPlayer() {
		a.rejoin.forget(a.env.Storage, v.room.Link())
	}
}

// fetchRecord starts to download the match on screen, or the one that the player has come back for, or
// else the room's last.
func (a *App) fetchRecord() {
	v := &a.visit
	link, id := v.room.Link(), v.unseen.Match
	if a.match == nil {
		v.shown = v.room.Match()
	} else if header := a.match.Header(); header != nil {
		id = header.ID
	}
	if id == 0 {
		v.record = startDownload(func(ctx context.Context) ([]byte, error) { return ws.RoomRecord(ctx, link.Server, link.Code) })
		return
	}
	a.records.Library.Want(link.Server, id)
	v.record = startDownload(func(ctx context.Context) ([]byte, error) { return ws.MatchRecord(ctx, link.Server, id) })
}

// cue takes a record that has been fetched to where the viewer was, or a player who has missed the end to
// their result.
func (a *App) cue(replay *session.Match) {
	v := &a.visit
	var line session.Timeline
	var onlooker bool
	if a.match != nil {
		line, onlooker = a.match.Timeline()
	}
	switch {
	case onlooker:
		replay.Seek(line.At)
	case v.unseen.Match == replay.Header().ID:
		replay.ShowResult(v.unseen.Seat)
	case v.moment > 0:
		replay.Seek(v.moment)
	}
	v.moment = 0
	a.seenEnd()
}

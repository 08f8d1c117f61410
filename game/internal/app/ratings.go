package app

import (
	"errors"
	"time"

	"ironstep/game/internal/battle"
	"ironstep/game/internal/kit/platform"
	"ironstep/game/internal/kit/ui"
	"ironstep/net/wire"
	"ironstep/net/ws"
)

// ratingsEvery is how often a result asks for its ratings, until the server has counted it.
const ratingsEvery = time.Second

// ratings is a battle.Ratings that asks a server.
type ratings struct {
	*App
	server   string
	match    platform.Feed[ws.Match]
	blocking platform.Task[blocked]
	blocked  map[wire.PlayerID]bool
}

type blocked struct {
	player ws.MatchPlayer
	on     bool
	err    error
}

func (a *App) offerRatings(options *battle.Options) {
	server := a.env.Server
	if a.state.InRoom() {
		server = a.visit.room.Link().Server
	} else if !a.serverChosen() {
		return
	}
	options.Ratings = &ratings{App: a, server: server, blocked: map[wire.PlayerID]bool{}}
}

func (r *ratings) Of(id uint64) (match ws.Match, known bool) {
	if b, done := r.blocking.Poll(); b.err != nil {
		r.env.UI.Notify(r.env.T("ranks.failed")+": "+b.err.Error(), ui.Bad)
	} else if done {
		r.blocked[ws.ParsePlayer(b.player.ID)] = b.on
		r.env.NoteBlock(ws.ParsePlayer(b.player.ID), b.player.Name, b.on)
	}
	// A replay may be another server's.
	foreign := errors.Is(r.match.Err, ws.ErrNotFound) && !r.state.InRoom()
	if !foreign && (r.match.Value.ID == "" || r.match.Value.Pending) {
		r.match.Follow(r.env.UI.In.Now, ratingsEvery, func() (ws.Match, error) { return ws.FetchMatch(r.server, id) })
	}
	return r.match.Value, !foreign
}

func (r *ratings) Blocked(player wire.PlayerID) bool { return r.blocked[player] }

func (r *ratings) SetBlocked(player ws.MatchPlayer, on bool) {
	account := r.env.Account(r.server)
	request := account.Unblock
	if on {
		request = account.Block
	}
	r.blocking = platform.Start(func() blocked {
		_, err := request(ws.ParsePlayer(player.ID))
		return blocked{player, on, err}
	})
}

//go:build !js

package rooms

import (
	"fmt"
	"log/slog"
	"net/netip"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"ironstep/net/wire"
	"ironstep/net/ws"
	"ironstep/server/internal/lobby"
)

const (
	choreTime = time.Second
	// lobbyBeat is how often a lobby sends its Room unasked. That shows the players' pings, and wakes a
	// hidden tab for its heartbeat.
	lobbyBeat = 3 * time.Second
	// lingerTime is how long a room with no running match outlasts its last connection.
	lingerTime = 2 * time.Minute
	// In a room with more than crowd connections, comings and goings wait for the next chores.
	crowd = 16
	// spectatorLag keeps the spectators' writers asleep until the players have their turn.
	spectatorLag = 5 * time.Millisecond

	heavyEvery, heavyBurst = 2 * time.Second, 5
)

// room is a lobby, its connections, and its match if it has one.
type room struct {
	hub     *Hub
	code    string
	creator netip.Addr // whose allowance it counts against; none if it was resumed
	log     *slog.Logger
	wake    chan struct{} // for the clock

	listing   atomic.Pointer[ws.Listing] // nil if it is not listed
	shownTick atomic.Int32

	mu      sync.Mutex // taken by do
	closed  bool
	lobby   *lobby.Lobby
	clients map[wire.MemberID]*client
	match   *match // nil in the lobby
	heavy   *rate.Limiter

	stale                       bool // the members have not been told of a change
	publishedAt, choresAt, used time.Time
}

func (h *Hub) newRoom(code string) *room {
	return &room{
		hub: h, code: code, log: h.config.Log.With("room", code), wake: make(chan struct{}, 1),
		clients: map[wire.MemberID]*client{}, heavy: rate.NewLimiter(rate.Every(heavyEvery), heavyBurst), used: time.Now(),
	}
}

// do runs f with the room to itself, and reports false if the room had closed. A panic in f closes this
// room and no other.
func (r *room) do(f func()) (open bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.closed {
		return false
	}
	defer func() {
		if fault := recover(); fault != nil {
			r.hub.config.Metrics.Panics.Inc()
			r.log.Error("room panicked", "panic", fmt.Sprint(fault), "stack", string(debug.Stack()))
			for _, c := range r.clients {
				c.refuse(wire.Refuse(wire.RefusedBroken, ""))
			}
			// Its record goes among the finished: resuming it would only panic again.
			r.close(r.archive)
		}
	}()
	open = true
	f()
	return open
}

// heavily runs work that takes time, such as parsing a file or generating a map. A room gets only so
// much of it, and rooms take turns, so that lobbies never crowd the matches off the processor.
func (r *room) heavily(work func() error) error {
	if !r.heavy.Allow() {
		return wire.Refuse(wire.RefusedTooFast, "")
	}
	r.hub.heavy.Lock()
	defer r.hub.heavy.Unlock()
	return work()
}

// close ends the room. shelve disposes of a running match's files.
func (r *room) close(shelve func()) {
	r.closed = true
	if r.match.running() {
		shelve()
	}
	for _, c := range r.clients {
		c.dismiss()
	}
	r.hub.remove(r)
	r.nudge()
	r.log.Info("room closed")
}

func (r *room) nudge() {
	select {
	case r.wake <- struct{}{}:
	default:
	}
}

// run is the room's clock.
func (r *room) run() {
	timer := time.NewTimer(0)
	defer timer.Stop()
	for {
		select {
		case <-timer.C:
		case <-r.wake:
		case <-r.hub.ctx.Done():
			r.do(func() { r.close(r.suspend) })
			return
		}
		var next time.Time
		var spectators []*client
		if !r.do(func() { next, spectators = r.beat(time.Now()) }) {
			return
		}
		if len(spectators) > 0 {
			time.Sleep(min(spectatorLag, time.Until(next)))
			for _, c := range spectators {
				c.flush()
			}
		}
		timer.Reset(time.Until(next))
	}
}

// beat does what is due, and returns when to call it next and whom to flush.
func (r *room) beat(now time.Time) (next time.Time, spectators []*client) {
	next = now.Add(choreTime)
	if r.match != nil {
		next = r.advance(now)
	}
	if now.Sub(r.choresAt) >= choreTime {
		r.choresAt = now
		r.chores(now)
	}
	for _, c := range r.clients {
		if c.watching() {
			spectators = append(spectators, c)
		}
	}
	return next, spectators
}

func (r *room) chores(now time.Time) {
	if len(r.clients) > 0 {
		r.used = now
	}
	changed, unused := r.lobby.Expire(now), now.Sub(r.used)
	switch {
	case r.match.running() && unused > r.hub.config.AbandonTime:
		r.close(r.finish)
	case !r.match.running() && (r.lobby.Empty() || unused > lingerTime):
		r.close(nil)
	case changed || r.stale || r.match == nil && now.Sub(r.publishedAt) >= lobbyBeat:
		r.publish()
	}
}

// changed tells the members of a change: at once, unless they are a crowd.
func (r *room) changed() {
	if r.stale = true; len(r.clients) <= crowd {
		r.publish()
	}
}

func (r *room) publish() {
	view := r.lobby.View()
	r.stale, r.publishedAt = false, time.Now()
	r.broadcast(view, func(*lobby.Member) bool { return true })

	if !view.Options.Public || len(r.clients) == 0 && view.State == wire.RoomLobby {
		r.listing.Store(nil)
		return
	}
	listing := &ws.Listing{Code: r.code, State: view.State.String(), Spectators: view.Spectators, Open: len(r.lobby.BotSeats())}
	listing.Owner, listing.Map = r.lobby.Title()
	for _, s := range view.Seats {
		if s.Holder == wire.SeatOpen {
			listing.Open++
		} else if s.Holder != wire.SeatClosed {
			listing.Players++
		}
	}
	r.listing.Store(listing)
}

func (r *room) broadcast(message wire.Message, to func(*lobby.Member) bool) {
	encoded := wire.Encode(message)
	for _, c := range r.clients {
		if to(c.member) {
			c.Send(encoded)
		}
	}
}

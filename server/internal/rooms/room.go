//go:build !js

package rooms

import (
	"bytes"
	"context"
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
	"ironstep/server/internal/fair"
	"ironstep/server/internal/limits"
	"ironstep/server/internal/lobby"
	"ironstep/server/internal/store"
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
)

// room is a lobby, its connections, and its match if it has one.
type room struct {
	hub     *Hub
	code    string
	files   store.Room
	log     *slog.Logger
	wake    chan struct{} // for the clock
	answers fair.Queue    // to its spectators; see deliver

	listing   atomic.Pointer[ws.Listing]   // nil if it is not listed
	live      atomic.Pointer[ws.LiveMatch] // nil unless it is listed and playing
	shownTick atomic.Int32
	matchID   atomic.Uint64

	// ready is closed once the room has come back from the store, or has failed to. Until then only its own
	// goroutine uses the fields below.
	ready   chan struct{}
	creator netip.Addr // whose budgets it counts against; zero if that is unknown
	counted bool       // among its creator's rooms
	claim   *limits.Claim

	mu          sync.Mutex // taken by do
	closed      bool
	lobby       *lobby.Lobby
	clients     map[wire.MemberID]*client
	match       *match // nil in the lobby
	jobs        jobs
	reporting   bool                  // a no-show is on its way to the database
	held        []*lobby.Line         // from the spectators, by a broadcast delay
	delayedView []byte                // the Room that they were last sent
	stored      map[store.Part]string // as last given to the store

	stale, unsaved              bool // the members, or the store, have not been told of a change
	publishedAt, choresAt, used time.Time
}

func (h *Hub) newRoom(files store.Room) *room {
	code := files.Code()
	return &room{
		hub: h, code: code, files: files, log: h.config.Log.With("room", code), wake: make(chan struct{}, 1), ready: make(chan struct{}),
		clients: map[wire.MemberID]*client{}, jobs: jobs{allowance: rate.NewLimiter(rate.Every(jobEvery), jobBurst)},
		stored: map[store.Part]string{}, used: time.Now(),
	}
}

// do runs f with the room to itself, and reports false if the room had closed or is no longer this server's.
// A panic in f closes this
// room and no other.
func (r *room) do(f func()) (open bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.closed {
		return false
	}
	defer func() {
		if fault := recover(); fault != nil {
			r.panicked(fault)
		}
	}()
	if r.restored() && !r.files.Held() {
		r.giveUp()
		return false
	}
	open = true
	f()
	return open
}

func (r *room) restored() bool {
	select {
	case <-r.ready:
		return true
	default:
		return false
	}
}

// unlocked runs f without the room's lock, and reports false if a panic in f has closed the room.
func (r *room) unlocked(f func()) (survived bool) {
	defer func() {
		if fault := recover(); fault != nil {
			r.do(func() { r.panicked(fault) })
		}
	}()
	f()
	return true
}

func (r *room) notePanic(fault any) {
	r.hub.config.Metrics.Panics.Inc()
	r.log.Error("room panicked", "panic", fmt.Sprint(fault), "stack", string(debug.Stack()))
}

func (r *room) panicked(fault any) {
	r.notePanic(fault)
	if r.match.running() {
		r.putAway(r.match.journal.Finish, func() {}) // the host is not to be trusted, and resuming would panic again
	}
	r.close(wire.RefusedBroken)
}

// close ends the room for good, and tells its members the reason if there is one.
func (r *room) close(reason wire.Reason) {
	if r.match.running() {
		r.finish()
	}
	for _, c := range r.clients {
		if reason != "" {
			c.refuse(wire.Refuse(reason, ""))
		}
	}
	for _, part := range store.Parts() {
		r.files.SavePart(part, "")
	}
	r.stop()
	r.log.Info("room closed")
}

// suspend ends the room, and leaves it in the store for the next server.
func (r *room) suspend() {
	if r.save(); r.match.running() {
		r.closeRecord()
		r.noteStoreError("sync the record", r.match.journal.Suspend())
		r.hub.config.Metrics.Matches.Dec()
	}
	r.stop()
}

// giveUp suspends a room whose lease has ended. Its clients hear nothing more, and dial again.
func (r *room) giveUp() {
	for _, c := range r.clients {
		c.cut(nil)
	}
	r.suspend()
	r.log.Info("room given up")
}

func (r *room) stop() {
	if r.closed {
		return
	}
	r.closed = true
	for _, c := range r.clients {
		c.dismiss()
	}
	r.claim.Set(0)
	r.files.Release()
	r.hub.remove(r)
	signal(r.wake)
}

// run is the room's clock.
func (r *room) run() {
	if !r.restored() && !r.restore() {
		return
	}
	timer := time.NewTimer(0)
	defer timer.Stop()
	defer context.AfterFunc(r.hub.ctx, func() { signal(r.wake) })()
	var next plan
	due := r.hub.clock(time.Now())
	for {
		select {
		case <-timer.C:
			r.hub.lag.note(due, r.hub.clock(time.Now()))
		case <-r.wake:
		}
		if r.hub.ctx.Err() != nil {
			r.do(r.suspend)
			return
		}
		open := true
		beat := func() { open = r.do(func() { next = r.beat(time.Now()) }) }
		if next.slow > 0 {
			_, _ = r.hub.slow.Do(r.hub.ctx, r.creator, next.slow, beat) // the loop sees the hub's end
		} else {
			beat()
		}
		if !open {
			return
		}
		if len(next.spectators) > 0 {
			time.Sleep(min(spectatorLag, time.Until(next.at)))
			for _, c := range next.spectators {
				c.flush()
			}
		}
		now := time.Now()
		due = max(r.hub.clock(next.at), r.hub.clock(now)) // a match that is behind by itself shows no lag
		timer.Reset(next.at.Sub(now))
	}
}

// plan is what a room's clock does after a beat.
type plan struct {
	at         time.Time     // of the next beat
	slow       time.Duration // about what that will take, if it has to wait for the worker
	spectators []*client     // to flush meanwhile
}

// beat does what is due.
func (r *room) beat(now time.Time) plan {
	next := plan{at: now.Add(choreTime)}
	if r.match != nil {
		next.at, next.slow = r.advance(now)
	}
	if now.Sub(r.choresAt) >= choreTime && !r.closed {
		r.choresAt = now
		r.chores(now)
	}
	for _, c := range r.clients {
		if c.watching() {
			next.spectators = append(next.spectators, c)
		}
	}
	return next
}

func (r *room) chores(now time.Time) {
	if len(r.clients) > 0 || r.lobby.Awaiting() {
		r.used = now
	}
	r.keepAppointment(now)
	changed, unused := r.lobby.Expire(now), now.Sub(r.used)
	switch {
	case !r.claim.Set(r.bytes()):
		r.log.Warn("match closed: it needs more than its share of --max-room-memory-mb")
		r.close(wire.RefusedOutgrown)
	case r.match.running() && unused > r.hub.config.AbandonTime,
		!r.match.running() && (r.lobby.Empty() || unused > lingerTime):
		r.close("")
	case changed || r.stale || r.match == nil && now.Sub(r.publishedAt) >= lobbyBeat:
		r.publish()
	}
	if r.unsaved && !r.closed {
		r.save()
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
	r.broadcast(view, func(c *client) bool { return !r.delayed(c) })
	r.publishDelayed()
	if r.unsaved = true; len(r.clients) <= crowd {
		r.save()
	}

	if !view.Options.Public || view.Locked || r.lobby.Awaiting() || len(r.clients) == 0 && view.State == wire.RoomLobby {
		r.listing.Store(nil)
		r.live.Store(nil)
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
	r.live.Store(r.describe(view))
}

// publishDelayed tells the spectators under a broadcast delay of a change that they may know of. Even to send
// them the same Room again would tell them of one that they may not.
func (r *room) publishDelayed() {
	if !r.match.running() || r.lobby.Options().DelaySeconds == 0 {
		r.delayedView = nil
		return
	}
	view := r.lobby.DelayedView()
	if encoded := wire.Encode(view); !bytes.Equal(encoded, r.delayedView) {
		r.delayedView = encoded
		r.broadcast(view, r.delayed)
	}
}

func (r *room) viewFor(c *client) *wire.Room {
	if r.delayed(c) {
		return r.lobby.DelayedView()
	}
	return r.lobby.View()
}

func (r *room) broadcast(message wire.Message, to func(*client) bool) {
	full, plain := wire.Encode(message), wire.EncodePlain(message)
	for _, c := range r.clients {
		switch {
		case !to(c):
		case c.plain:
			c.Send(plain)
		default:
			c.Send(full)
		}
	}
}

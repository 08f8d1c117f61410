//go:build !js

// Package rooms runs a server's rooms: it takes sockets, passes their messages to a lobby or a match's
// host, keeps each match's clock, and journals it to the store. A room has one lock and one goroutine,
// and shares only budgets and the worker for slow jobs with its neighbours. It may
// import net, sim, game/bot and the server's other packages.
package rooms

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"ironstep/net/host"
	"ironstep/net/wire"
	"ironstep/net/ws"
	"ironstep/server/internal/fair"
	"ironstep/server/internal/limits"
	"ironstep/server/internal/lobby"
	"ironstep/server/internal/metrics"
	"ironstep/server/internal/store"
	"ironstep/sim"
)

// Config is a hub's limits and its surroundings. Every field is needed, but for Origins.
type Config struct {
	MaxRooms, MaxConnections int
	MaxSpectators            int           // in one room
	MaxMatchCPU              int           // one match's share of a core, in percent; 0 for no limit
	Buffers                  limits.Budget // for unsent messages and unfinished uploads
	Memory                   limits.Budget // for rooms' matches and files
	MaxRecordBytes           int64         // from which a match goes on in a new record
	HandshakeTime            time.Duration // for a new socket to say Hello
	IdleTime                 time.Duration // for a socket to say anything more
	AbandonTime              time.Duration // for a match to run with nobody connected
	Origins                  []string      // patterns of other hosts whose pages may open sockets

	NewBot    func(level string, seat sim.Seat, seed uint64) (host.Bot, error)
	Store     *store.Store
	Community Community
	Addresses *limits.Addresses
	Metrics   *metrics.Metrics
	Log       *slog.Logger
}

// Hub is all of a server's rooms. It is safe for concurrent use.
type Hub struct {
	config   Config
	builtins *lobby.Builtins
	origin   time.Time // of the hosts' clocks
	ctx      context.Context
	stop     context.CancelFunc
	running  sync.WaitGroup // rooms and connections
	// slow runs all that takes long, one job at a time, so that it never crowds the matches off the
	// processor: parsing, starting, resuming, and the turns of matches that are over their share.
	slow    fair.Queue
	buffers *limits.Buffers
	memory  *limits.Memory

	mu          sync.Mutex
	rooms       map[string]*room
	connections int
}

// NewHub returns a hub at once. The rooms that its store holds come back in the background, and a client of
// one waits for it.
func NewHub(config Config) (*Hub, error) {
	builtins, err := lobby.ParseBuiltins()
	if err != nil {
		return nil, err
	}
	codes, err := config.Store.Rooms()
	if err != nil {
		return nil, err
	}
	h := &Hub{
		config: config, builtins: builtins, origin: time.Now(), rooms: map[string]*room{},
		buffers: limits.NewBuffers(config.Buffers), memory: limits.NewMemory(config.Memory),
	}
	config.Metrics.WatchBudgets(h.buffers.Bytes, h.memory.Bytes)
	h.ctx, h.stop = context.WithCancel(context.Background())
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, code := range codes {
		h.add(h.newRoom(code))
	}
	h.running.Go(h.watchBans)
	return h, nil
}

// Close cuts every connection and leaves the open rooms in the store, for the next hub.
func (h *Hub) Close() {
	h.mu.Lock()
	h.stop()
	h.mu.Unlock()
	h.running.Wait()
}

func (h *Hub) all() []*room {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.Collect(maps.Values(h.rooms))
}

// Await lets a room end what it is doing, and reports whether it is open. A match's end is announced
// before its record is among the finished, and after Await it is there.
func (h *Hub) Await(code string) (open bool) {
	h.mu.Lock()
	r := h.rooms[code]
	h.mu.Unlock()
	return r != nil && r.do(func() {})
}

// AwaitMatch is Await for the room, if there is one, whose latest match has an id.
func (h *Hub) AwaitMatch(id uint64) {
	for _, r := range h.all() {
		if r.matchID.Load() == id {
			r.do(func() {})
		}
	}
}

// Ready returns why the hub cannot open and record a new room now, or nil.
func (h *Hub) Ready() error {
	switch {
	case h.ctx.Err() != nil:
		return errors.New("the server is stopping")
	case len(h.all()) >= h.config.MaxRooms:
		return errors.New("the server has all the rooms that it may")
	case h.config.Store.Check() != nil:
		return errors.New("the data folder cannot be written")
	}
	return nil
}

// List returns the public rooms: first those with a free seat, then those to watch.
func (h *Hub) List() []ws.Listing {
	list := []ws.Listing{}
	for _, r := range h.all() {
		if listing := r.listing.Load(); listing != nil {
			list = append(list, *listing)
			list[len(list)-1].Tick = int(r.shownTick.Load())
		}
	}
	rank := func(l ws.Listing) int {
		if l.Open > 0 {
			return 0
		}
		return 1 + slices.Index([]string{"playing", "lobby", "finished"}, l.State)
	}
	slices.SortFunc(list, func(a, b ws.Listing) int {
		return cmp.Or(rank(a)-rank(b), b.Spectators-a.Spectators, strings.Compare(a.Code, b.Code))
	})
	return list
}

// enter puts a client in the room with a code, which it may have to create.
func (h *Hub) enter(c *client, code string, hello *wire.Hello) (*room, error) {
	mayGuess := h.config.Addresses.MayGuess(c.addr, time.Now())
	for {
		r, err := h.findOrCreate(c, code, hello, mayGuess)
		if err != nil {
			return nil, err
		}
		select {
		case <-r.ready:
		case <-c.ctx.Done():
			return nil, c.ctx.Err()
		}
		if r.do(func() { err = r.join(c, hello, mayGuess) }) {
			return r, err
		}
		// The room closed just now, and has left the hub.
	}
}

func (h *Hub) findOrCreate(c *client, code string, hello *wire.Hello, mayGuess bool) (*room, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	switch {
	case c.ctx.Err() != nil:
		return nil, c.ctx.Err()
	case h.rooms[code] != nil:
		return h.rooms[code], nil
	case !mayGuess:
		return nil, wire.Refuse(wire.RefusedTooMany, "")
	case hello.Intent != wire.IntentCreate:
		h.config.Addresses.Missed(c.addr, time.Now())
		return nil, wire.Refuse(wire.RefusedNoRoom, "")
	case h.config.Store.Used(code): // its links lead to the replay, for as long as that is kept
		h.config.Addresses.Missed(c.addr, time.Now())
		return nil, wire.Refuse(wire.RefusedCodeTaken, "")
	case len(h.rooms) >= h.config.MaxRooms:
		return nil, wire.Refuse(wire.RefusedFull, "")
	case !h.config.Addresses.Take(c.addr, limits.Rooms, time.Now()):
		return nil, wire.Refuse(wire.RefusedTooMany, "")
	}
	r := h.newRoom(code)
	r.creator, r.counted, r.claim, r.lobby = c.addr, true, h.memory.Claim(c.addr), lobby.New(h.builtins, hello.Public)
	_, _ = r.lobby.Join(c.visitor(hello), time.Now()) // now, so that the creator is the owner; an empty lobby refuses nobody
	close(r.ready)
	r.log.Info("room opened", "public", hello.Public, "address", c.addr)
	h.add(r)
	return r, nil
}

// add needs the hub's lock.
func (h *Hub) add(r *room) {
	h.rooms[r.code] = r
	h.config.Metrics.Rooms.Inc()
	h.running.Go(r.run)
}

func (h *Hub) remove(r *room) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.rooms[r.code] != r {
		return
	}
	delete(h.rooms, r.code)
	h.config.Metrics.Rooms.Dec()
	if r.counted {
		h.config.Addresses.Release(r.creator, limits.Rooms, time.Now())
	}
}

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
	"sync/atomic"
	"time"

	"ironstep/net/host"
	"ironstep/net/ws"
	"ironstep/server/internal/fair"
	"ironstep/server/internal/limits"
	"ironstep/server/internal/lobby"
	"ironstep/server/internal/metrics"
	"ironstep/server/internal/store"
	"ironstep/sim"
)

// Config is a hub's limits and its surroundings. Every field is needed, but for Origins and Cluster.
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
	Store     store.Directory
	Cluster   Cluster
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
	slow     fair.Queue
	lag      lag
	buffers  *limits.Buffers
	memory   *limits.Memory
	passedIn atomic.Int64 // of the connections, those that come through another node

	mu          sync.Mutex
	rooms       map[string]*room
	claiming    map[string]chan struct{} // the codes of rooms that are being opened, and when that is over
	connections int
}

// NewHub returns a hub at once. The rooms that its store holds come back in the background, and a client of
// one waits for it.
func NewHub(config Config) (*Hub, error) {
	builtins, err := lobby.ParseBuiltins()
	if err != nil {
		return nil, err
	}
	h := &Hub{
		config: config, builtins: builtins, origin: time.Now(), rooms: map[string]*room{}, claiming: map[string]chan struct{}{},
		buffers: limits.NewBuffers(config.Buffers), memory: limits.NewMemory(config.Memory),
	}
	config.Metrics.WatchBudgets(h.buffers.Bytes, h.memory.Bytes)
	h.ctx, h.stop = context.WithCancel(context.Background())
	if err := config.Store.Adopt(h.adopt); err != nil {
		h.Close()
		return nil, err
	}
	h.running.Go(h.watchBans)
	return h, nil
}

// Close cuts every connection and leaves the open rooms in the store, for the next hub or another node.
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

func (h *Hub) find(code string) *room {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.rooms[code]
}

// Await lets a room end what it is doing, and reports whether it is open. A match's end is announced
// before its record is among the finished, and after Await it is there.
func (h *Hub) Await(code string) (open bool) {
	return h.ask(Query{Verb: Await, Code: code}).Done
}

// AwaitMatch is Await for the room, if there is one, whose latest match has an id.
func (h *Hub) AwaitMatch(id uint64) {
	q := Query{Verb: Await, Match: id}
	for _, r := range h.all() {
		if r.matchID.Load() == id {
			q.Code = r.code
		}
	}
	h.ask(q)
}

// Ready returns why the hub cannot open and record a new room now, or nil.
func (h *Hub) Ready() error {
	switch {
	case h.ctx.Err() != nil:
		return errors.New("the server is stopping")
	case len(h.all()) >= h.config.MaxRooms:
		return errors.New("the server has all the rooms that it may")
	}
	err := h.config.Store.Check()
	if err != nil && !errors.Is(err, store.ErrUnavailable) {
		return errors.New("the data folder cannot be written") // its path is nobody's business
	}
	return err
}

// List returns the public rooms: first those with a free seat, then those to watch.
func (h *Hub) List() []ws.Listing {
	list := h.ownListings()
	for _, reply := range h.survey() {
		list = append(list, reply.Rooms...)
	}
	return ranked(distinct(list, func(l ws.Listing) string { return l.Code }))
}

func (h *Hub) ownListings() []ws.Listing {
	list := []ws.Listing{}
	for _, r := range h.all() {
		if listing := r.listing.Load(); listing != nil {
			list = append(list, *listing)
			list[len(list)-1].Tick = int(r.shownTick.Load())
		}
	}
	return list
}

func ranked(list []ws.Listing) []ws.Listing {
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

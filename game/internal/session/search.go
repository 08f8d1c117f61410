package session

import (
	"fmt"
	"math/rand/v2"
	"sync"
	"time"

	"ironstep/net/lockstep"
	"ironstep/net/wire"
	"ironstep/net/ws"
	"ironstep/sim"
)

// Search is a player's place in a server's queue for a quick match. Like a Room it connects in the background,
// again and again, and needs no frames: it enters the match's room by itself.
type Search struct {
	entry   Entry
	changed func(wire.Stage)
	origin  time.Time
	closed  chan struct{}

	mu        sync.Mutex
	seek      wire.Seek
	window    wire.Window
	conn      conn // nil between connections
	greeted   bool // the connection takes requests
	heartbeat lockstep.Heartbeat
	status    SearchStatus
}

// SearchStatus is how a Search stands.
type SearchStatus struct {
	// Ticket is the server's last word. Until its first, and between connections, the Stage is wire.StageStalled.
	wire.Ticket
	Party   string
	Network Network
	Waited  time.Duration
	// Once the Network is Closed, Room is where the player has gone, or Err why the search has failed.
	Room *Room
	Err  error
}

// Seek begins a search. The entry, which needs a Key and no Code, is for the room too. changed is told of each
// new stage, from any goroutine, and must not call the Search.
func Seek(entry Entry, seek wire.Seek, changed func(wire.Stage)) *Search {
	s := &Search{
		entry: entry, changed: changed, origin: time.Now(), closed: make(chan struct{}), seek: seek,
		window: wire.Window{ID: rand.Uint64() | 1, Move: true},
		status: SearchStatus{Ticket: wire.Ticket{Mode: seek.Mode}, Party: seek.Party, Network: Connecting},
	}
	go redial(s.closed, func(int) bool {
		s.converse()
		return s.lost()
	})
	return s
}

// Status tells how the search stands now.
func (s *Search) Status() SearchStatus {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.status.Waited = time.Since(s.origin)
	return s.status
}

// Accept answers the ready check.
func (s *Search) Accept() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.greeted {
		s.send(&wire.Accept{Offer: s.status.Offer})
	}
}

// Prefer changes the player's faction and vetoes, at no cost to their place.
func (s *Search) Prefer(faction string, vetoes []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.seek.Faction, s.seek.Vetoes = faction, vetoes; s.greeted {
		s.send(&s.seek)
	}
}

// Leave ends the search, which declines an offer, and leaves any room that it has led to.
func (s *Search) Leave() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.end(nil); s.status.Room != nil {
		s.status.Room.Leave()
	}
}

func (s *Search) end(err error) {
	if s.status.Network == Closed {
		return
	}
	if s.greeted {
		s.send(&wire.Leave{})
	}
	s.status.Network, s.status.Err = Closed, err
	close(s.closed)
	s.hangUp()
}

func (s *Search) hangUp() {
	if s.conn != nil {
		s.conn.Close()
	}
	if s.conn, s.greeted = nil, false; s.status.Room == nil {
		s.enterStage(wire.StageStalled)
	}
}

func (s *Search) enterStage(stage wire.Stage) {
	if s.status.Stage != stage {
		s.status.Stage = stage
		s.changed(stage)
	}
}

// lost takes note of a connection's end, and reports whether to make another.
func (s *Search) lost() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.hangUp(); s.status.Network != Closed {
		s.status.Network = Reconnecting
	}
	return s.status.Network != Closed
}

func (s *Search) send(m wire.Message) { s.conn.Send(wire.Encode(m)) }

func (s *Search) hello() *wire.Hello {
	return &wire.Hello{Version: wire.Version, SimVersion: sim.Version, Name: s.entry.Name}
}

func (s *Search) converse() {
	s.mu.Lock()
	c := ws.Dial(s.entry.Server, ws.QueueCode)
	s.conn = c
	s.heartbeat.Restart()
	s.send(s.hello())
	s.mu.Unlock()
	_ = attend(c, s.closed, s.serve) // whatever has ended it, the answer is to try again
}

// serve takes a message, unless data is nil, and reports whether the connection goes on.
func (s *Search) serve(data []byte, _ bool) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	now := time.Since(s.origin)
	if data != nil && s.status.Network != Closed {
		if message, err := wire.Decode(data); err != nil {
			s.end(fmt.Errorf("cannot understand the server: %w", err))
		} else {
			s.heartbeat.Heard(message, now)
			s.take(message)
		}
	}
	if ping := s.heartbeat.Ping(now); ping != nil && s.greeted {
		s.send(ping)
	}
	return s.conn != nil && !s.heartbeat.Dead()
}

func (s *Search) take(message wire.Message) {
	switch m := message.(type) {
	case *wire.Challenge:
		hello := s.hello()
		hello.Token, hello.Window, hello.Proof = wire.NewToken(), s.window, m.Prove(s.entry.Key, hostName(s.entry.Server))
		s.send(hello)
		s.send(&s.seek)
		s.greeted = true
	case *wire.Ticket:
		s.takeTicket(*m)
	case *wire.Refusal:
		if busy := m.Reason == wire.RefusedFull || m.Reason == wire.RefusedTooMany; busy && s.status.Name != "" {
			s.hangUp() // the client's own dead connection may be what takes up the space
		} else if m.Fatal {
			s.end(m)
		}
	}
}

func (s *Search) takeTicket(t wire.Ticket) {
	s.status.Network = Online
	if s.enterStage(t.Stage); t.Name == "" { // the server has yet to reach its database
		return
	}
	// From now on a new connection does not take the search back from another window.
	s.status.Ticket, s.window.Move = t, false
	if t.Stage == wire.StageFound {
		entry := s.entry
		entry.Code, entry.Returning = t.Room, true
		s.status.Room = Enter(entry)
		s.end(nil)
	}
}

//go:build !js

package routes_test

import (
	"bytes"
	"context"
	"sync"
	"time"

	"github.com/coder/websocket"

	"ironstep/net/lockstep"
	"ironstep/net/wire"
	"ironstep/net/ws"
	"ironstep/server/internal/dev/assert"
	"ironstep/sim"
	"ironstep/sim/rules"
)

// guest is a client with a real follower. Tests read it between waits, when nothing else runs.
type guest struct {
	s        *server
	code     string
	address  byte
	released bool // its decoder is the first release's
	hello    wire.Hello
	origin   time.Time

	mu     sync.Mutex
	socket *websocket.Conn
	out    chan []byte
	seen
}

// seen is what a guest has learnt.
type seen struct {
	challenge    *wire.Challenge
	id           wire.MemberID
	room         *wire.Room
	ticket       *wire.Ticket
	refusals     []*wire.Refusal
	chats        []wire.Chat
	beacons      []wire.Beacon
	rooms, pongs int
	arrivals     map[rules.Tick]time.Duration
	follower     *lockstep.Follower
	following    int // the match that this connection has joined
	closed       bool
}

func (s *server) guest(code, name string, intent wire.Intent) *guest {
	return &guest{s: s, code: code, address: 1, origin: time.Now(), hello: wire.Hello{
		Version: wire.Version, SimVersion: sim.Version, Intent: intent, Public: true, Name: name, Token: wire.NewToken(),
	}}
}

func (s *server) enter(code, name string, intent wire.Intent) *guest {
	return s.guest(code, name, intent).connect()
}

// enterFrom is enter from the address 192.0.2.n.
func (s *server) enterFrom(n byte, code, name string, intent wire.Intent) *guest {
	g := s.guest(code, name, intent)
	g.address = n
	return g.connect()
}

// duel starts a match between two guests.
func (s *server) duel(code string, setup ...wire.Message) (ann, bob *guest) {
	ann, bob = s.enter(code, "Ann", wire.IntentCreate), s.enter(code, "Bob", wire.IntentPlay)
	ann.do(setup...)
	bob.do(&wire.SetReady{Ready: true})
	ann.do(&wire.Start{})
	assert.Equal(s.t, "the state after a start", bob.now().room.State, wire.RoomPlaying)
	return ann, bob
}

// dial opens a socket that nobody reads yet.
func (g *guest) dial() *websocket.Conn {
	g.s.t.Helper()
	query := "?" + ws.ExtensionsQuery
	if g.released {
		query = ""
	}
	socket, _, err := websocket.Dial(context.Background(), base+"/ws/"+g.code+query, &websocket.DialOptions{HTTPClient: g.s.from(g.address)})
	assert.OK(g.s.t, err)
	g.s.t.Cleanup(func() { _ = socket.CloseNow() })
	return socket
}

func write(socket *websocket.Conn, message wire.Message) error {
	return socket.Write(context.Background(), websocket.MessageBinary, wire.Encode(message))
}

func (g *guest) connect() *guest { return g.open().do(&g.hello) }

// open dials and listens, and says nothing.
func (g *guest) open() *guest {
	socket, out, ended := g.dial(), make(chan []byte, 4096), make(chan struct{})
	g.mu.Lock()
	defer g.mu.Unlock()
	g.socket, g.out, g.following, g.closed = socket, out, 0, false
	go func() {
		for {
			select {
			case data := <-out:
				_ = socket.Write(context.Background(), websocket.MessageBinary, data)
			case <-ended:
				return
			}
		}
	}()
	go func() {
		defer close(ended)
		for g.take(socket.Read(context.Background())) {
		}
	}()
	return g
}

func (g *guest) send(m wire.Message) { g.out <- wire.Encode(m) }

// do sends messages, and waits until they have had their effect.
func (g *guest) do(messages ...wire.Message) *guest {
	for _, m := range messages {
		g.send(m)
	}
	wait(0)
	return g
}

func (g *guest) order(o sim.Order) {
	g.mu.Lock()
	defer g.mu.Unlock()
	assert.OK(g.s.t, g.follower.Order(o))
}

func (g *guest) cut() {
	_ = g.socket.CloseNow()
	wait(0)
}

// reload forgets all but the token.
func (g *guest) reload() *guest {
	g.cut()
	g.mu.Lock()
	g.seen = seen{}
	g.mu.Unlock()
	return g.connect()
}

func (g *guest) now() seen {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.seen
}

// refused returns the reasons that the guest has been given since it was last asked.
func (g *guest) refused() (reasons []wire.Reason) {
	g.mu.Lock()
	defer g.mu.Unlock()
	for _, r := range g.refusals {
		reasons = append(reasons, r.Reason)
	}
	g.refusals = nil
	return reasons
}

func (g *guest) expect(reasons ...wire.Reason) {
	g.s.t.Helper()
	assert.Equal(g.s.t, g.hello.Name+"'s refusals", g.refused(), reasons)
}

func (g *guest) take(_ websocket.MessageType, data []byte, err error) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.closed = err != nil; g.closed {
		if g.follower != nil {
			g.follower.Disconnect()
		}
		return false
	}
	now := time.Since(g.origin)
	message, err := wire.Decode(data)
	if err != nil {
		g.s.t.Error(err)
	}
	if g.released && !bytes.Equal(data, wire.EncodePlain(message)) {
		g.s.t.Errorf("a released client cannot read %+v", message)
	}
	switch m := message.(type) {
	case *wire.Pong:
		g.pongs++
	case *wire.Challenge:
		g.challenge = m
	case *wire.Ticket:
		g.ticket = m
		g.send(&wire.Ping{})
	case *wire.Welcome:
		g.id = m.You
	case *wire.Refusal:
		g.refusals = append(g.refusals, m)
	case *wire.Chat:
		m.Number = 0 // which comes from the clock
		g.chats = append(g.chats, *m)
	case *wire.Beacon:
		g.beacons = append(g.beacons, *m)
	case *wire.Room:
		g.enterRoom(m)
	case *wire.Turn:
		if g.arrivals[m.Tick] = now; m.Tick%100 == 0 {
			g.send(&wire.Ping{})
		}
	}
	if g.follower != nil {
		g.follower.Receive(message, now)
		for g.follower.Play(now) {
		}
	}
	return true
}

func (g *guest) enterRoom(room *wire.Room) {
	if g.rooms++; g.room == nil || room.Match != g.room.Match {
		g.follower, g.arrivals = nil, map[rules.Tick]time.Duration{}
	}
	switch g.room = room; {
	case room.State == wire.RoomLobby:
		if g.rooms%10 == 0 {
			g.send(&wire.Ping{})
		}
	case g.following != room.Match:
		if g.following = room.Match; g.follower == nil {
			g.follower = lockstep.New(lockstep.Config{Send: g.send})
		}
		g.follower.Connect()
	}
}

// agree checks that the guests have played to at least a tick, with the host's hashes.
func (s *server) agree(tick rules.Tick, guests ...*guest) {
	s.t.Helper()
	for _, g := range guests {
		g.mu.Lock()
		f := g.follower
		behind := f == nil || f.Err() != nil || f.Tick() < tick || f.Desyncs() > 0
		g.mu.Unlock()
		if behind {
			s.t.Fatalf("%s has not followed to tick %d: %+v", g.hello.Name, tick, g.now())
		}
	}
}

// onTime checks that a guest has had every turn up to a tick, each exactly on the 50 ms grid.
func (g *guest) onTime(to rules.Tick) {
	const from = 1
	g.s.t.Helper()
	g.mu.Lock()
	defer g.mu.Unlock()
	for tick := rules.Tick(from); tick <= to; tick++ {
		at, ok := g.arrivals[tick]
		if late := at - g.arrivals[from] - time.Duration(tick-from)*wire.TickTime; !ok || late != 0 {
			g.s.t.Fatalf("%s's turn %d: arrived %v, late by %v", g.hello.Name, tick, ok, late)
		}
	}
}

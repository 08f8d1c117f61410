package session

import (
	"crypto/ed25519"
	"fmt"
	"sync"
	"time"

	"ironstep/net/lockstep"
	"ironstep/net/record"
	"ironstep/net/wire"
	"ironstep/net/ws"
	"ironstep/sim/rules"
)

// keptLines is how many lines of chat, refusals and beacons a Room holds.
const keptLines = 200

// Room is a client's place in a room of a server. It connects in the background, and connects again
// whenever it must, until Leave or Close or a fatal error.
type Room struct {
	entry  Entry
	origin time.Time
	dial   func(server, code string) conn
	closed chan struct{}

	mu        sync.Mutex
	window    wire.Window
	returning bool // the player has been in this room before
	conn      conn // nil between connections
	network   Network
	err       error
	heartbeat lockstep.Heartbeat

	you      wire.MemberID
	state    *wire.Room
	match    *Match
	source   *live // match's
	matchNo  int   // state.Match when match began
	joined   bool  // match has joined over this connection
	stoodIn  bool  // a bot has played, and the player has not been told
	chat     chatLog
	saves    []wire.Saved
	refusals []*wire.Refusal
	beacons  []wire.Beacon
}

// Enter begins to connect to a room.
func Enter(entry Entry) *Room {
	return enter(entry, func(server, code string) conn { return ws.Dial(server, code) })
}

func enter(entry Entry, dial func(server, code string) conn) *Room {
	if entry.Code == "" && entry.Intent == wire.IntentCreate {
		entry.Code = wire.NewRoomCode()
	}
	if entry.Key == nil {
		_, entry.Key, _ = ed25519.GenerateKey(nil) // which never fails with the system's own source
	}
	r := &Room{entry: entry, origin: time.Now(), dial: dial, closed: make(chan struct{}), network: Connecting}
	r.window, r.returning = entry.window()
	r.returning = r.returning || entry.Returning
	if entry.Record != nil {
		var err error
		if r.entry.Record, err = LastMoment(entry.Record); err != nil {
			r.fail(err)
		}
	}
	go r.run()
	return r
}

func (r *Room) now() time.Duration { return time.Since(r.origin) }

// Link leads others to the room, to play. A new room's code can change until State is not nil.
func (r *Room) Link() ws.Link {
	r.mu.Lock()
	defer r.mu.Unlock()
	return ws.Link{Server: r.entry.Server, Code: r.entry.Code}
}

// Connection tells how the connection to the server stands.
func (r *Room) Connection() Connection {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.connection()
}

func (r *Room) connection() Connection {
	c := Connection{Network: r.network, Ping: r.heartbeat.RoundTrip(), Err: r.err}
	if c.Network == Online && r.heartbeat.Shaky() {
		c.Network = Shaky
	}
	return c
}

// State returns the room as the server last told it, or nil before that, and the client's own id in it.
// The room is replaced, never changed, and the caller must not change it either.
func (r *Room) State() (state *wire.Room, you wire.MemberID) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.state, r.you
}

// Match returns the room's latest match, or nil if the client has seen none begin. A rematch is a new
// Match. The old one stays readable while the room is back in its lobby.
func (r *Room) Match() *Match {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.match
}

// Do sends a request: one of the lobby's, a wire.Say or a wire.Beacon. It reports false, and drops the
// request, while there is no connection. The answer is a new State, or one of the Refusals.
func (r *Room) Do(request wire.Message) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.network != Online {
		return false
	}
	r.send(request)
	return true
}

// Chat returns the latest lines, oldest first, and how many there have been in all. Do not change them.
func (r *Room) Chat() (lines []wire.Chat, total int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.chat.release(r.reached)
	return r.chat.lines, r.chat.total
}

// reached reports whether the client has been shown a tick of the room's match, or never will be.
func (r *Room) reached(tick rules.Tick) bool {
	if r.source == nil {
		return true
	}
	f := r.source.follower
	return f.Seat() != wire.NoSeat || f.Tick() >= tick || f.Over() || f.Revision() == 0 && r.state.State == wire.RoomLobby
}

// Saves returns the other players who have saved the match since the last call.
func (r *Room) Saves() []wire.Saved { return drain(&r.mu, &r.saves) }

// StoodIn reports, once, that a bot played the player's seat until they came back.
func (r *Room) StoodIn() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	stoodIn := r.stoodIn
	r.stoodIn = false
	return stoodIn
}

// AnotherPlayer reports that this window is not the key's own member of the room.
func (r *Room) AnotherPlayer() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.window.Persona > 0
}

// Refusals returns the requests that have been turned down since the last call.
func (r *Room) Refusals() []*wire.Refusal { return drain(&r.mu, &r.refusals) }

// Beacons returns the team's marks on the map since the last call.
func (r *Room) Beacons() []wire.Beacon { return drain(&r.mu, &r.beacons) }

func drain[T any](mu *sync.Mutex, items *[]T) []T {
	mu.Lock()
	defer mu.Unlock()
	taken := *items
	*items = nil
	return taken
}

// keepLast appends an item, and forgets the oldest beyond keptLines. It changes no item in place.
func keepLast[T any](items []T, item T) []T {
	return append(items[max(len(items)+1-keptLines, 0):], item)
}

// Leave tells the server that the client is going on purpose, and closes the connection.
func (r *Room) Leave() {
	r.Do(&wire.Leave{})
	r.Close()
}

// Close ends the connection as a crash would: the server keeps the client's place for a while.
func (r *Room) Close() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.fail(nil)
}

func (r *Room) fail(err error) {
	if r.network == Closed {
		return
	}
	r.network, r.err = Closed, err
	close(r.closed)
	r.hangUp()
}

func (r *Room) send(m wire.Message) {
	if r.conn != nil {
		r.conn.Send(wire.Encode(m))
	}
}

func (r *Room) saveReport(report *record.Report) {
	if r.entry.SaveReport != nil {
		name := fmt.Sprintf("desync-%s-%d.report", r.entry.Code, r.source.follower.Tick())
		r.entry.SaveReport(name, report.Encode())
	}
}

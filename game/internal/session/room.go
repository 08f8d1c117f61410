package session

import (
	"fmt"
	"sync"
	"time"

	"ironstep/net/lockstep"
	"ironstep/net/record"
	"ironstep/net/wire"
	"ironstep/net/ws"
	"ironstep/sim"
)

// keptLines is how many lines of chat, refusals and beacons a Room holds.
const keptLines = 200

// Entry says which room to enter, and how.
type Entry struct {
	Server string // the base URL
	Code   string // empty, with wire.IntentCreate, for a random one
	Intent wire.Intent
	Public bool // with wire.IntentCreate: list the room
	Name   string
	// Record, with wire.IntentCreate, is a Match's Save for the new room to go on from.
	Record []byte

	// Storage keeps the token of a seat in a running match, so that any later run of the client gets the
	// seat back. TabStorage keeps this tab's own token in any room across a reload, and so keeps two tabs
	// apart. Either may be nil. If they fail, only that is lost.
	Storage, TabStorage Storage
	// SaveReport, if set, is given the file that each desync leaves, for `ironstep-lab diff`. It may be
	// called from any goroutine, and must not call this package.
	SaveReport func(name string, data []byte)
}

// Room is a client's place in a room of a server. It connects in the background, and connects again
// whenever it must, until Leave or Close or a fatal error.
type Room struct {
	entry  Entry
	origin time.Time
	dial   func(server, code string) conn
	closed chan struct{}

	mu        sync.Mutex
	hello     wire.Hello
	returning bool // the token has been in this room before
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
	seated   bool  // Storage has the token
	chat     []wire.Chat
	chatSeen int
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
	r := &Room{entry: entry, origin: time.Now(), dial: dial, closed: make(chan struct{}), network: Connecting}
	r.hello = wire.Hello{
		Version: wire.Version, SimVersion: sim.Version,
		Intent: entry.Intent, Public: entry.Public, Name: entry.Name,
	}
	if entry.Record != nil {
		var err error
		if r.entry.Record, err = lastMoment(entry.Record); err != nil {
			r.fail(err)
		}
	}
	if r.hello.Token, r.returning = entry.findToken(); !r.returning {
		r.hello.Token = wire.NewToken()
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
	return r.chat, r.chatSeen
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

// take handles one message from the server.
func (r *Room) take(message wire.Message, now time.Duration) {
	r.heartbeat.Heard(message, now)
	switch m := message.(type) {
	case *wire.Welcome:
		r.you, r.network, r.returning = m.You, Online, true
		if r.hello.Intent == wire.IntentCreate {
			r.hello.Intent = wire.IntentPlay // a room that is lost is not to be made again, empty
		}
		r.entry.keepToken(r.entry.TabStorage, r.hello.Token)
		if r.entry.Record != nil {
			for _, part := range wire.UploadParts(wire.FileRecord, "saved match", r.entry.Record) {
				r.send(part)
			}
		}
	case *wire.Room:
		r.takeState(m)
	case *wire.Refusal:
		r.takeRefusal(m)
	case *wire.Chat:
		r.chat = keepLast(r.chat, *m)
		r.chatSeen++
	case *wire.Beacon:
		r.beacons = keepLast(r.beacons, *m)
	default:
		if r.joined {
			r.source.follower.Receive(m, now)
		}
	}
}

func (r *Room) takeRefusal(m *wire.Refusal) {
	switch {
	case m.Reason == wire.RefusedCodeTaken && r.hello.Intent == wire.IntentCreate:
		r.entry.Code = wire.NewRoomCode()
		r.hangUp()
	case r.you != 0 && (m.Reason == wire.RefusedFull || m.Reason == wire.RefusedTooMany):
		r.hangUp() // the client's own dead connection may be what takes up the space
	case m.Fatal:
		r.fail(m)
	default:
		r.refusals = keepLast(r.refusals, m)
	}
}

func (r *Room) takeState(state *wire.Room) {
	r.state = state
	if state.OwnRecord != "" || state.State != wire.RoomLobby {
		r.entry.Record = nil
	}
	if state.State == wire.RoomLobby {
		return
	}
	if r.match == nil || r.matchNo != state.Match {
		r.leaveMatch()
		r.matchNo = state.Match
		r.source = newLive(r)
		r.match = newMatch(r.source, &r.mu, r.origin)
	}
	if !r.joined {
		r.joined = true
		r.source.follower.Connect()
	}
	if !r.seated && state.SeatOf(r.you) != wire.NoSeat {
		r.seated = true
		seat := r.entry
		seat.Intent = wire.IntentPlay
		seat.keepToken(seat.Storage, r.hello.Token)
	}
}

func (r *Room) leaveMatch() {
	if r.joined {
		r.joined = false
		r.source.follower.Disconnect()
	}
}

func (r *Room) saveReport(report *record.Report) {
	if r.entry.SaveReport != nil {
		name := fmt.Sprintf("desync-%s-%d.report", r.entry.Code, r.source.follower.Tick())
		r.entry.SaveReport(name, report.Encode())
	}
}

package session

import (
	"errors"
	"io/fs"
	"sync"
	"testing"
	"time"

	"ironstep/assets"
	"ironstep/net/host"
	"ironstep/net/record"
	"ironstep/net/wire"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// tank is the id of the first seat's tank in a duel.
const tank sim.ID = 1

func duel(t testing.TB, levels ...string) Game {
	t.Helper()
	r, err := rules.Parse(assets.Rules())
	must(t, err)
	m := parseMap(t, "crossing")
	game := Game{Kind: record.KindSkirmish, Setup: sim.Setup{Rules: r, Map: m, Seed: 1}}
	game.Setup.Spawns = []sim.Spawn{{Kind: r.Kind("light_tank").Index, At: m.Starts[0].Add(fixed.Cell{X: 5})}}
	for i, level := range levels {
		game.Players = append(game.Players, record.Player{Name: "Player", Colour: i, Bot: level})
		game.Setup.Seats = append(game.Setup.Seats, sim.SeatSetup{Team: sim.Team(i + 1), Start: int32(i), Credits: 5000})
	}
	return game
}

func parseMap(t testing.TB, name string) *rules.Map {
	t.Helper()
	m, err := rules.ParseMap(assets.Map(name))
	must(t, err)
	return m
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// server is just enough of a room around a real host, in a synctest bubble. The first token that comes
// to play gets the first seat; the second seat is an idle bot's.
type server struct {
	t      *testing.T
	origin time.Time

	mu     sync.Mutex
	host   *host.Host
	room   wire.Room
	player *wire.Token
	conns  []*pipe
	dials  []time.Duration
	hellos []wire.Hello
	down   bool
	refuse func(code string) *wire.Refusal
	tamper func(wire.Message)
}

func newServer(t *testing.T) *server { return newServerWith(t, wire.Options{Pauses: 1}) }

func newServerWith(t *testing.T, options wire.Options) *server {
	s := &server{t: t, origin: time.Now()}
	s.room = wire.Room{Options: options, Seats: []wire.Seat{{Holder: wire.SeatHuman, Member: 1, Side: wire.Side{Team: 1}}}}
	s.begin()
	go func() {
		for t.Context().Err() == nil {
			s.mu.Lock()
			next := s.host.Advance(s.now())
			s.mu.Unlock()
			time.Sleep(next - s.now())
		}
	}()
	t.Cleanup(func() { time.Sleep(time.Second) }) // for that goroutine to end
	return s
}

func (s *server) now() time.Duration { return time.Since(s.origin) }

// with runs f while the server stands still.
func (s *server) with(f func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	f()
}

// begin starts the room's next match.
func (s *server) begin() {
	s.room.State = wire.RoomPlaying
	s.room.Match++
	game := duel(s.t, "", "easy")
	header := record.Header{Kind: record.KindRoom, ID: uint64(s.room.Match), Setup: game.Setup, Players: game.Players, Options: s.room.Options}
	var err error
	disk := new(recordBuffer)
	s.host, err = host.New(header, host.Config{Epoch: uint32(s.room.Match), Journal: disk, History: disk}, s.now())
	must(s.t, err)
	for _, p := range s.conns {
		p.admit()
	}
}

func (s *server) enter(entry Entry) *Room {
	entry.Server = "http://server"
	r := enter(entry, s.dial)
	s.t.Cleanup(r.Close)
	return r
}

func (s *server) dial(_, code string) conn {
	s.mu.Lock()
	defer s.mu.Unlock()
	p := &pipe{server: s, code: code, in: make(chan []byte, 4096)}
	if s.dials = append(s.dials, s.now()); s.down {
		p.end()
	}
	return p
}

// cut ends every connection, or only silences it.
func (s *server) cut(silently bool) {
	for _, p := range s.conns {
		if p.silent = true; !silently {
			p.end()
		}
	}
	s.conns = nil
}

// pipe is a connection with no delay.
type pipe struct {
	server        *server
	code          string
	seat          int
	in            chan []byte
	ended, silent bool
}

// peer is a pipe's other end.
type peer struct{ *pipe }

func (p peer) Send(data []byte) {
	if p.server.tamper != nil {
		m, _ := wire.Decode(data)
		p.server.tamper(m)
		data = wire.Encode(m)
	}
	if !p.ended && !p.silent {
		p.in <- data
	}
}

func (p *pipe) say(m wire.Message) { peer{p}.Send(wire.Encode(m)) }

func (p *pipe) admit() {
	p.say(&p.server.room)
	if err := p.server.host.Attach(peer{p}, p.seat); err != nil {
		p.server.t.Error(err)
	}
}

func (p *pipe) end() {
	if !p.ended {
		p.ended = true
		close(p.in)
		p.server.host.Detach(peer{p}, p.server.now())
	}
}

func (p *pipe) Received() <-chan []byte { return p.in }
func (p *pipe) Err() error              { return errors.New("connection refused") }
func (p *pipe) Close()                  { p.server.with(p.end) }

func (p *pipe) Send(data []byte) {
	s := p.server
	s.mu.Lock()
	defer s.mu.Unlock()
	if p.ended || p.silent {
		return
	}
	message, err := wire.Decode(data)
	switch m := message.(type) {
	case *wire.Hello:
		if m.Token == (wire.Token{}) {
			p.say(wire.NewChallenge())
		} else {
			p.greet(m)
		}
	case *wire.Ping:
		p.say(&wire.Pong{ID: m.ID})
	case *wire.Say:
		p.say(&wire.Chat{Text: m.Text})
	case *wire.Beacon:
		p.say(m)
	case *wire.Start:
		p.say(&wire.Refusal{Reason: wire.RefusedNotNow})
	case *wire.Leave:
		s.host.Vacate(p.seat)
	default:
		err = errors.Join(err, s.host.Receive(peer{p}, m, s.now()))
	}
	if err != nil {
		s.t.Error(err)
	}
}

func (p *pipe) greet(hello *wire.Hello) {
	s := p.server
	s.hellos = append(s.hellos, *hello)
	if s.refuse != nil {
		if refusal := s.refuse(p.code); refusal != nil {
			p.say(refusal)
			p.end()
			return
		}
	}
	if s.player == nil && hello.Intent != wire.IntentWatch {
		s.player = &hello.Token
	}
	you := wire.MemberID(2)
	if p.seat = wire.NoSeat; s.player != nil && *s.player == hello.Token {
		p.seat, you = 0, 1
	}
	s.conns = append(s.conns, p)
	p.say(&wire.Welcome{You: you})
	p.admit()
}

// memory is a Storage.
type memory struct{ sync.Map }

func (m *memory) Read(key string) ([]byte, error) {
	if data, ok := m.Load(key); ok {
		return data.([]byte), nil
	}
	return nil, fs.ErrNotExist
}

func (m *memory) Write(key string, data []byte) error {
	m.Store(key, data)
	return nil
}

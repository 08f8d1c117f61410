//go:build !js

package battle

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"
	"time"

	"github.com/coder/websocket"

	"ironstep/game/internal/battle/alert"
	"ironstep/game/internal/kit/i18n"
	"ironstep/game/internal/kit/platform"
	"ironstep/game/internal/session"
	"ironstep/net/host"
	"ironstep/net/record"
	"ironstep/net/wire"
	"ironstep/sim"
)

// room is just enough of a server, round a real host, for one client to be in a match of eight.
type room struct {
	t      *testing.T
	seat   int
	origin time.Time

	mu     sync.Mutex
	host   *host.Host
	socket *websocket.Conn
	server *httptest.Server
	// The host's word on who holds the seats is kept back until tellSeats.
	seatsTold bool
}

// joinRoom returns a client's match, and the room that serves it.
func joinRoom(t *testing.T, seat int) (*session.Match, *room) {
	game, r := crowd(t, seat), &room{t: t, seat: seat, origin: time.Now()}
	game.Players[0].Name = "Borislav the Bold"
	var err error
	r.host, err = host.New(record.Header{ID: 1, Setup: game.Setup, Players: game.Players, Options: wire.Options{Pauses: 3}}, host.Config{Epoch: 1}, 0)
	if err != nil {
		t.Fatal(err)
	}
	r.server = httptest.NewServer(r)
	client := session.Enter(session.Entry{Server: r.server.URL, Code: "WM7QK4"})
	t.Cleanup(r.server.Close)
	go func() {
		for ; t.Context().Err() == nil; time.Sleep(5 * time.Millisecond) {
			r.mu.Lock()
			r.host.Advance(time.Since(r.origin))
			r.mu.Unlock()
		}
	}()
	t.Cleanup(client.Close)
	for client.Match() == nil {
		if time.Sleep(time.Millisecond); time.Since(r.origin) > time.Minute {
			t.Fatalf("no match: %+v", client.Connection())
		}
	}
	return client.Match(), r
}

// cut takes the server away.
func (r *room) cut() {
	r.server.Close()
	r.mu.Lock()
	defer r.mu.Unlock()
	_ = r.socket.CloseNow() // the client's screen tells whether it worked
}

// tellSeats lets the client learn that the other players are absent, and waits until it has.
func (r *room) tellSeats(p *player) {
	r.mu.Lock()
	r.seatsTold = true
	r.Send(wire.Encode(r.host.Status()))
	r.mu.Unlock()
	p.await("the seats", func() bool { return p.players[1].Controller != wire.ByHuman })
}

// vacate gives the last n seats to stand-ins, and waits until the client knows.
func (r *room) vacate(p *player, n int) {
	r.mu.Lock()
	for seat := sim.MaxSeats - n; seat < sim.MaxSeats; seat++ {
		r.host.Vacate(seat)
	}
	r.mu.Unlock()
	p.await("the stand-ins", func() bool { return p.players[sim.MaxSeats-1].Controller == wire.ByStandIn })
}

// Send implements host.Peer. The reader reports a failure.
func (r *room) Send(data []byte) {
	message, _ := wire.Decode(data)
	if _, status := message.(*wire.Status); status && !r.seatsTold {
		return
	}
	_ = r.socket.Write(context.Background(), websocket.MessageBinary, data)
}

func (r *room) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	socket, err := websocket.Accept(w, request, nil)
	if err != nil {
		return
	}
	for {
		_, data, err := socket.Read(context.Background())
		if err != nil {
			return
		}
		r.mu.Lock()
		r.socket = socket
		if err := r.take(data); err != nil {
			r.t.Error(err)
		}
		r.mu.Unlock()
	}
}

func (r *room) take(data []byte) error {
	message, err := wire.Decode(data)
	if err != nil {
		return err
	}
	say := func(m wire.Message) { r.Send(wire.Encode(m)) }
	switch m := message.(type) {
	case *wire.Hello:
		say(&wire.Welcome{You: 1})
		say(&wire.Room{
			State: wire.RoomPlaying, Match: 1, Owner: 1, Spectators: 112,
			Seats:    []wire.Seat{{Holder: wire.SeatHuman, Member: 2, Name: "Borislav the Boldest", Side: wire.Side{Team: 1}}},
			Watchers: []wire.Watcher{{Member: 3, Name: "Eve"}},
		})
		return r.host.Attach(r, r.seat)
	case *wire.Ping:
		say(&wire.Pong{ID: m.ID})
	case *wire.Say:
		say(&wire.Chat{From: 2, Name: "Player 2", Seat: 1, Text: "They are coming over the south bridge with everything they have, so keep your tanks at home."})
		say(&wire.Chat{From: 1, Name: "Borislav the Bold", Seat: r.seat, To: wire.ToTeam, Text: m.Text})
	default:
		err = r.host.Receive(r, m, time.Since(r.origin))
	}
	return err
}

// await plays frames until the network has brought something.
func (p *player) await(what string, done func() bool) {
	p.Helper()
	for end := time.Now().Add(time.Minute); !done(); p.Frame() {
		if time.Sleep(time.Millisecond); time.Now().After(end) {
			p.Fatalf("never: %s; on screen: %v", what, p.texts())
		}
	}
}

func TestAJoinerIsAlertedOnlyToWhoLeavesLater(t *testing.T) {
	match, r := joinRoom(t, wire.NoSeat)
	p := open(t, window{1280, 720, false, i18n.English}, platform.Memory{}, match, Options{})
	p.await("the match", func() bool { return p.Has("do.chat") })
	r.tellSeats(p)
	if shown := p.notices.feed.Shown(p.UI.In.Now); len(shown) != 0 {
		t.Errorf("alerts for those who were gone already: %+v", shown)
	}
	r.vacate(p, 1)
	if shown := p.notices.feed.Shown(p.UI.In.Now); len(shown) != 1 || shown[0].Topic != alert.StandIn {
		t.Errorf("alerts for one who has just left: %+v", shown)
	}
}

func TestAMatchInARoomFitsEveryScreen(t *testing.T) {
	for _, w := range windows() {
		for role, seat := range map[string]int{"player": 0, "spectator": wire.NoSeat} {
			name := fmt.Sprintf("online-%s-%v", role, w)
			t.Run(name, func(t *testing.T) {
				match, r := joinRoom(t, seat)
				p := open(t, w, platform.Memory{}, match, Options{Save: func() {}})
				see := p.inspector(w, name, func(job func()) { job() })
				p.await("the match", func() bool { return p.Has("do.chat") })
				r.tellSeats(p)
				r.vacate(p, alert.MaxShown)
				see("alerts")
				p.push("do.chat")
				p.Type("On my way")
				p.push("chat.send")
				p.await("the answer", func() bool { return len(p.chat.recent) == 2 })
				see("lines")
				p.push("do.chat")
				see("chat")
				p.push("chat.close", "do.menu")
				see("menu")
				p.push("pause.room")
				see("room")
				p.push("room.member2.kick")
				see("kick")
				if p.push("kick.back", "room.close"); seat == wire.NoSeat {
					p.push("pause.resume")
				} else {
					p.push("pause.leave")
					see("leave")
					p.push("leave.back", "pause.pause")
					p.await("the pause", func() bool { return p.status.Paused })
					see("paused")
				}
				r.cut()
				p.await("the loss", func() bool { return p.status.Network == session.Reconnecting })
				if see("cut"); p.Has("pause.resume") {
					t.Error("a pause can be ended with no connection")
				}
			})
		}
	}
}

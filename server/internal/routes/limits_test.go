//go:build !js

package routes_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"ironstep/fog"
	"ironstep/net/host"
	"ironstep/net/wire"
	"ironstep/server/internal/dev/assert"
	"ironstep/server/internal/rooms"
	"ironstep/sim"
	"ironstep/sim/rules"
)

func TestUnrulyClientsLeaveEveryMatchOnTime(t *testing.T) {
	simulate(t, options{}, func(t *testing.T, s *server) {
		ann, bob := s.duel("ROOM")
		neighbour, _ := s.duel("NEXT")
		join := func(name string) *websocket.Conn {
			g := s.guest("ROOM", name, wire.IntentWatch)
			socket := g.dial()
			assert.OK(t, write(socket, &g.hello))
			assert.OK(t, write(socket, &wire.Join{}))
			return socket
		}
		mute := s.guest("ROOM", "Mute", wire.IntentWatch).open()
		silent, deaf, flooder := join("Silent"), join("Deaf"), join("Flooder")
		for _, socket := range []*websocket.Conn{silent, flooder} {
			go func() {
				for err := error(nil); err == nil; {
					_, _, err = socket.Read(context.Background())
				}
			}()
		}
		go func() {
			for write(deaf, &wire.Ping{}) == nil {
			}
		}()
		flood := make(chan int)
		go func() {
			sent := 0
			for start := time.Now(); time.Since(start) < 20*time.Second && write(flooder, &wire.Say{Text: "spam"}) == nil; {
				sent++
			}
			flood <- sent
		}()

		if sent := <-flood; sent < 2000 || sent > 2410 {
			t.Errorf("the server read %d messages in 20 s", sent)
		}
		assert.Equal(t, "the mute client is cut", mute.now().closed, true)
		wait(75 * time.Second)
		assert.Equal(t, "slow readers dropped", s.metric(`dropped_connections_total{reason="slow_reader"}`), 1)
		assert.Equal(t, "silent clients dropped", s.metric(`dropped_connections_total{reason="silent"}`), 2)
		for _, g := range []*guest{ann, bob, neighbour} {
			g.onTime(1900)
		}
	})
}

// ponderer is a bot that takes two fifths of every tick.
type ponderer struct{}

func (ponderer) Due(rules.Tick) bool { return true }

func (ponderer) Think(*fog.View) []sim.Order {
	time.Sleep(wire.TickTime * 2 / 5)
	return nil
}

func TestAHeavyMatchIsHeldToItsShareOfACore(t *testing.T) {
	heavy := func(c *rooms.Config) {
		c.MaxMatchCPU, c.NewBot = 25, func(string, sim.Seat, uint64) (host.Bot, error) { return ponderer{}, nil }
	}
	simulate(t, options{adjust: heavy}, func(t *testing.T, s *server) {
		// Its owner leaves it to two bots: the simulated clock stops while a socket waits for a room that is thinking.
		s.enter("HEAVY", "Cat", wire.IntentCreate).do(&wire.SetHolder{Seat: 1, Holder: wire.SeatBot, Level: "easy"}, &wire.Start{}, &wire.Leave{})
		neighbour, _ := s.duel("NEXT")
		wait(40 * time.Second)
		neighbour.onTime(790)
		// A quarter of these 40 s and of the 4 s of credit is 275 such ticks, give or take a burst.
		if ticks := s.metric("turns_total") - 800; ticks < 250 || ticks > 330 {
			t.Errorf("the heavy match has had %d ticks", ticks)
		}
		assert.Equal(t, "warnings", strings.Count(s.log.String(), "match slowed"), 1)
	})
}

func TestACrowdCostsThePlayersLittle(t *testing.T) {
	simulate(t, options{adjust: func(c *rooms.Config) { c.MaxSpectators = 60 }}, func(t *testing.T, s *server) {
		ann, _ := s.duel("ROOM")
		before := ann.now().rooms
		var last *guest
		for range 60 {
			last = s.enter("ROOM", "Fan", wire.IntentWatch)
		}
		s.enter("ROOM", "One more", wire.IntentWatch).expect(wire.RefusedFull)
		wait(2 * time.Second)
		s.agree(30, last)
		ann.onTime(40)
		if now := ann.now(); now.rooms-before > 20 || now.room.Spectators != 60 {
			t.Errorf("a player got %d Rooms, and the last has %d spectators", now.rooms-before, now.room.Spectators)
		}
		if player, fan := ann.origin.Add(ann.now().arrivals[30]), last.origin.Add(last.now().arrivals[30]); !fan.After(player) {
			t.Error("a spectator was served as early as a player")
		}
	})
}

func TestBadMessagesAreRefusedInWords(t *testing.T) {
	simulate(t, options{}, func(t *testing.T, s *server) {
		ann, _ := s.duel("ROOM")
		for want, data := range map[string][]byte{
			"empty":         {},
			"unknown":       {255},
			"ends early":    wire.Encode(&wire.Say{Text: "cut"})[:3],
			"over the lim":  make([]byte, wire.MaxMessage+100),
			"*wire.Chat":    wire.Encode(&wire.Chat{Name: "Ann"}),
			"*wire.Turn":    wire.Encode(&wire.Turn{Tick: 1}),
			"*wire.Hello":   wire.Encode(&ann.hello),
			"not valid UTF": wire.Encode(&wire.Say{Text: "\xff"}),
		} {
			eve := s.enter("ROOM", "Eve", wire.IntentWatch)
			eve.out <- data
			wait(3 * time.Second)
			if now := eve.now(); !now.closed || len(now.refusals) != 1 || !strings.Contains(now.refusals[0].Error(), want) {
				t.Errorf("want a refusal with %q, and an end: got %v, closed %v", want, now.refusals, now.closed)
			}
		}
		s.guest("ROOM", "Rude", wire.IntentPlay).open().do(&wire.Start{}).expect(wire.RefusedProtocol)
		ann.onTime(400)
	})
}

func TestAnotherVersionIsSentToTheBrowser(t *testing.T) {
	simulate(t, options{}, func(t *testing.T, s *server) {
		for _, versions := range [][2]int{{wire.Version + 1, sim.Version}, {wire.Version, sim.Version + 1}} {
			g := s.guest("room", "Old", wire.IntentPlay)
			g.hello.Version, g.hello.SimVersion = versions[0], versions[1]
			if r := g.connect().now().refusals; len(r) != 1 || !r[0].Fatal || !strings.HasSuffix(r[0].Error(), "browser: "+base+"/r/ROOM") {
				t.Errorf("versions %v got %v", versions, r)
			}
		}
	})
}

func TestOneAddressGetsOnlySoManyConnectionsAndRooms(t *testing.T) {
	simulate(t, options{perAddress: 2}, func(t *testing.T, s *server) {
		ann, bob := s.enter("ONE", "Ann", wire.IntentCreate), s.enter("TWO", "Bob", wire.IntentCreate)
		s.enter("ONE", "Third", wire.IntentPlay).expect(wire.RefusedTooMany)
		elsewhere := s.guest("ONE", "Elsewhere", wire.IntentPlay)
		elsewhere.address = 2
		elsewhere.connect().expect()

		ann.cut()
		s.enter("THREE", "Cat", wire.IntentCreate).expect(wire.RefusedTooMany)
		bob.do(&wire.Leave{})
		wait(2 * time.Second)
		s.enter("THREE", "Cat", wire.IntentCreate).expect()
	})
}

func TestOneAddressGetsOnlySoMuchOverHTTP(t *testing.T) {
	simulate(t, options{perAddress: 2}, func(t *testing.T, s *server) {
		sample, err := os.ReadFile("testdata/upgrade/running/ROOM.ironstep")
		assert.OK(t, err)
		for code, size := range map[string]int64{"SMALL": 1 << 20, "LARGE": 100 << 20} {
			path := filepath.Join(s.data, "finished", code+".ironstep")
			assert.OK(t, errors.Join(os.WriteFile(path, sample, 0o600), os.Truncate(path, size)))
		}
		var unread []io.Closer
		begin := func(address byte, path string) int {
			response, err := s.from(address).Get(base + path)
			assert.OK(t, err)
			unread = append(unread, response.Body)
			return response.StatusCode
		}
		abandon := func() {
			for _, body := range unread {
				assert.OK(t, body.Close())
			}
			wait(time.Second)
		}
		defer abandon()

		for range 40 {
			assert.Equal(t, "a download among a few", begin(1, "/api/rooms/SMALL/record"), http.StatusOK)
		}
		assert.Equal(t, "more files, and another's", []int{begin(1, "/files/x"), begin(2, "/files/x")}, []int{http.StatusTooManyRequests, http.StatusNotFound})
		abandon()
		const large = "/api/rooms/LARGE/record"
		assert.Equal(t, "300 MiB at once", []int{begin(1, large), begin(1, large), begin(1, large)}, []int{http.StatusOK, http.StatusOK, http.StatusTooManyRequests})
		wait(25 * time.Second)
		assert.Equal(t, "429s counted", s.metric(`refusals_total{reason="too_many_requests"}`), 2)
		assert.Equal(t, "the last of them, later", begin(1, large), http.StatusOK)
	})
}

func TestTheServerHasOnlySoManyConnectionsAndRooms(t *testing.T) {
	small := func(c *rooms.Config) { c.MaxRooms, c.MaxConnections = 1, 2 }
	simulate(t, options{adjust: small}, func(_ *testing.T, s *server) {
		s.enter("ONE", "Ann", wire.IntentCreate).expect()
		s.enter("ONE", "Bob", wire.IntentCreate).expect(wire.RefusedCodeTaken)
		s.enter("TWO", "Bob", wire.IntentCreate).expect(wire.RefusedFull)
		s.enter("ONE", "Bob", wire.IntentPlay).expect()
		s.enter("ONE", "Cat", wire.IntentWatch).expect(wire.RefusedFull)
	})
}

func TestAGuesserLearnsNothingAndLocksNoPlayerOut(t *testing.T) {
	simulate(t, options{perAddress: 64}, func(t *testing.T, s *server) {
		ann := s.enter("SECRET", "Ann", wire.IntentCreate)
		for range 30 {
			status, _ := s.get("/api/rooms/SECRET/record")
			assert.Equal(t, "a record that is still to come", status, http.StatusNotFound)
		}
		for i := range 10 {
			s.enter(fmt.Sprint("GUESS", i), "Eve", wire.IntentPlay).expect(wire.RefusedNoRoom)
			status, _ := s.get(fmt.Sprintf("/api/rooms/GUESS%d/record", i))
			assert.Equal(t, "a missing record", status, http.StatusNotFound)
		}
		s.enter("WRONG", "Eve", wire.IntentPlay).expect(wire.RefusedTooMany)
		s.enter("SECRET", "Eve", wire.IntentPlay).expect(wire.RefusedTooMany)
		status, _ := s.get("/api/rooms/WRONG/record")
		assert.Equal(t, "a further guess at a record", status, http.StatusTooManyRequests)
		ann.reload().expect()
		wait(4 * time.Second)
		s.enter("SECRET", "Bob", wire.IntentPlay).expect()

		served := 0
		for range 200 {
			if status, _ := s.get("/api/rooms"); status == http.StatusOK {
				served++
			}
		}
		assert.Equal(t, "requests served at once", served, 127)
	})
}

func TestChatAndLobbyRequestsAreRationed(t *testing.T) {
	simulate(t, options{}, func(t *testing.T, s *server) {
		ann := s.enter("ROOM", "Ann", wire.IntentCreate)
		for range 50 {
			ann.do(&wire.Say{Text: "hi"})
		}
		assert.Equal(t, "lines passed on and refused", []int{len(ann.now().chats), len(ann.refused())}, []int{6, 44})
		for range 50 {
			ann.do(&wire.SetReady{})
		}
		assert.Equal(t, "requests refused", len(ann.refused()), 20)
		for range 7 {
			ann.do(upload(wire.FileRules, "", nil)...)
		}
		ann.expect(wire.RefusedTooFast, wire.RefusedTooFast)
	})
}

func TestOnlyAllowedOriginsGetASocket(t *testing.T) {
	allow := func(c *rooms.Config) { c.Origins = []string{"*.friend.test"} }
	simulate(t, options{adjust: allow}, func(t *testing.T, s *server) {
		for origin, want := range map[string]int{
			base:                      http.StatusSwitchingProtocols,
			"https://www.friend.test": http.StatusSwitchingProtocols,
			"https://stranger.test":   http.StatusForbidden,
			"null":                    http.StatusForbidden,
		} {
			socket, response, err := websocket.Dial(context.Background(), base+"/ws/ROOM",
				&websocket.DialOptions{HTTPClient: s.from(1), HTTPHeader: http.Header{"Origin": {origin}}})
			if err == nil {
				_ = socket.CloseNow()
			}
			assert.Equal(t, origin, response.StatusCode, want)
		}
	})
}

func TestOddRequestsGetAPlainAnswer(t *testing.T) {
	simulate(t, options{}, func(t *testing.T, s *server) {
		for path, want := range map[string]int{
			"/readyz":                              http.StatusOK,
			"/m/00000000000000ab":                  http.StatusNotFound,
			"/api/matches/00000000000000ab/record": http.StatusNotFound,
			"/api/matches/..%2Fx/record":           http.StatusNotFound,
			"/healthz":                             http.StatusOK,
			"/":                                    http.StatusServiceUnavailable, // built with no web client
			"/nothing":                             http.StatusNotFound,
			"/ws/ROOM":                             http.StatusUpgradeRequired,
			"/ws/no!":                              http.StatusBadRequest,
			"/api/rooms/..%2F..%2Fx/record":        http.StatusNotFound,
			"/api/rooms/NOSUCHROOM/record":         http.StatusNotFound,
			"/api/rooms/NOSUCHROOM/anything":       http.StatusNotFound,
		} {
			status, _ := s.get(path)
			assert.Equal(t, path, status, want)
		}
	})
}

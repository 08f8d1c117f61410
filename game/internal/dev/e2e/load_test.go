//go:build !js

package e2e_test

import (
	"fmt"
	"net"
	"net/http"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"ironstep/game/internal/dev/e2e"
	"ironstep/game/internal/lab/load"
	"ironstep/net/wire"
	"ironstep/net/ws"
	"ironstep/sim"
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// releasedDuel is what midGame gave in the last release.
const releasedDuel = "testdata/duel-0a6d5e1.ironstep"

// playing reports whether a load run's line of progress is its countdown, which begins once all have joined.
func playing(progress string) bool { return strings.HasSuffix(progress, "left") }

func TestLabLoadAccountsForEveryOrder(t *testing.T) {
	server := e2e.StartServer(t)
	r := e2e.Lab[load.Report](t, "load", "--server", server.URL, "--matches", "2", "--spectators", "3", "--seconds", "2")
	if r.Matches != 2 || r.Turns == 0 || r.Desyncs != 0 || r.OrdersSent == 0 || r.OrdersApplied != r.OrdersSent ||
		r.JoinP95 <= 0 || r.BytesPerClientSecond <= 0 {
		t.Errorf("got %+v", r)
	}
}

func TestBlindPlayersOrderASavedMatchAbout(t *testing.T) {
	saved, err := filepath.Abs(releasedDuel)
	check(t, err)
	r := e2e.Lab[load.Report](t, "load", "--server", e2e.StartServer(t).URL, "--from", saved,
		"--matches", "2", "--blind", "2", "--per-second", "5", "--spectators", "1", "--seconds", "1")
	if r.Turns == 0 || r.OrdersSent < 4 || r.OrdersApplied != r.OrdersSent || r.JoinP95 <= 0 {
		t.Errorf("got %+v", r)
	}
}

func TestNoOrderIsLostOrRepeatedWhenTheServerStops(t *testing.T) {
	server := e2e.StartServer(t)
	stops := []func(){server.Kill, server.Terminate}
	plan := load.Plan{Server: server.URL, Matches: 3, Spectators: 1, Duration: time.Second}
	r, err := load.Run(t.Context(), plan, func(doing string) {
		for ; playing(doing) && len(stops) > 0; stops = stops[1:] {
			stops[0]()
			server.Restart()
			var from []ws.Listing
			e2e.Await(t, "everyone to be back, and a second of play", func() bool {
				rooms, _ := ws.Rooms(server.URL)
				if len(rooms) < plan.Matches { // some are still being resumed
					return false
				}
				if from == nil {
					from = rooms
				}
				ticks, spectators := 0, 0
				for i := range rooms {
					ticks, spectators = ticks+rooms[i].Tick-from[i].Tick, spectators+rooms[i].Spectators
				}
				return spectators == 3 && ticks >= 3*20
			})
		}
	})
	check(t, err)
	if r.Reconnects < 2*9 || r.Desyncs != 0 || r.OrdersSent == 0 || r.OrdersApplied != r.OrdersSent {
		t.Errorf("got %+v", r)
	}
}

func TestNginxShardsRoomsOverTwoServers(t *testing.T) {
	e2e.Need(t, "nginx", "nginx")
	const matches = 24 // so many that chance all but never puts them on one node
	nodes := []*e2e.Server{e2e.StartService(t, "--max-per-address", "0"), e2e.StartService(t, "--max-per-address", "0")}
	front := e2e.StartNginx(t, nodes...)
	r, err := load.Run(t.Context(), load.Plan{Server: front, Matches: matches, Spectators: 1, Duration: time.Second}, func(string) {})
	if check(t, err); r.Desyncs != 0 || r.OrdersApplied != r.OrdersSent {
		t.Errorf("got %+v", r)
	}
	total := 0
	for _, node := range nodes {
		rooms, err := ws.Rooms(node.URL)
		if check(t, err); len(rooms) == 0 {
			t.Errorf("%s has no room", node.URL)
		}
		for _, room := range rooms {
			total++
			e2e.Await(t, "the record of "+room.Code, func() bool {
				_, err := ws.Record(front, room.Code)
				return err == nil
			})
			link := ws.MatchLink{Server: front, ID: node.Record(room.Code).ID}
			if _, err := link.Record(); err != nil {
				t.Errorf("the record of %s by its id: %v", room.Code, err)
			}
		}
	}
	if total != matches {
		t.Errorf("the nodes have %d rooms between them", total)
	}
}

func TestTheManualsServiceAndNginxHoldACrowd(t *testing.T) {
	e2e.Need(t, "nginx", "nginx")
	const crowd, addresses = 600, 12 // nginx's own default stops at 256
	server := e2e.StartService(t)
	front := e2e.StartNginx(t, server)
	for i := range crowd {
		transport := http.DefaultTransport.(*http.Transport).Clone()
		transport.DialContext = (&net.Dialer{LocalAddr: &net.TCPAddr{IP: net.IPv4(127, 0, 0, byte(2+i%addresses))}}).DialContext
		socket, _, err := websocket.Dial(t.Context(), front+"/ws/CROWD", &websocket.DialOptions{HTTPClient: &http.Client{Transport: transport}})
		if err != nil {
			t.Fatalf("socket %d: %v", i, err)
		}
		defer func() { _ = socket.CloseNow() }()
		hello := wire.Hello{Version: wire.Version, SimVersion: sim.Version, Intent: wire.IntentWatch, Token: wire.NewToken()}
		if i == 0 {
			hello.Intent = wire.IntentCreate
		}
		check(t, socket.Write(t.Context(), websocket.MessageBinary, wire.Encode(&hello)))
		_, data, err := socket.Read(t.Context())
		check(t, err)
		if answer, _ := wire.Decode(data); fmt.Sprint(answer) != fmt.Sprint(&wire.Welcome{You: wire.MemberID(i + 1)}) {
			t.Fatalf("socket %d got %v", i, answer)
		}
	}
}

func TestLabLoadWatchesARunningRoom(t *testing.T) {
	server := e2e.StartServer(t)
	var crowd load.Report
	_, err := load.Run(t.Context(), load.Plan{Server: server.URL, Matches: 1, Duration: time.Second}, func(doing string) {
		if playing(doing) && crowd.Matches == 0 {
			crowd = e2e.Lab[load.Report](t, "load", "--server", server.URL, "--room", onlyRoom(t, server), "--spectators", "3", "--seconds", "1")
		}
	})
	if check(t, err); crowd.OrdersSent != 0 || crowd.Desyncs != 0 || crowd.JoinP95 <= 0 || crowd.BytesPerClientSecond <= 0 {
		t.Errorf("got %+v", crowd)
	}
}

func onlyRoom(t testing.TB, server *e2e.Server) (code string) {
	rooms, err := ws.Rooms(server.URL)
	if check(t, err); len(rooms) != 1 {
		t.Fatalf("the rooms are %v", rooms)
	}
	return rooms[0].Code
}

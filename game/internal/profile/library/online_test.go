//go:build !js

package library

import (
	"bytes"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/coder/websocket"

	"ironstep/game/internal/dev/e2e"
	"ironstep/game/internal/session"
	"ironstep/net/host"
	"ironstep/net/wire"
	"ironstep/sim"
)

// peer is a host's way to a socket.
type peer struct {
	socket  *websocket.Conn
	request *http.Request
}

func (p peer) Send(message []byte) {
	_ = p.socket.Write(p.request.Context(), websocket.MessageBinary, message) // the read fails too
}

// finishedRoom returns a server whose room ROOM has a match that is over, and the match's record.
func finishedRoom(t *testing.T) (*http.ServeMux, []byte) {
	var file bytes.Buffer
	h, err := host.New(*skirmish(t).Header(), host.Config{Journal: &file}, 0)
	must(t, err)
	h.Step(sim.Order{Verb: sim.Surrender})
	mux := http.NewServeMux()
	mux.HandleFunc("/ws/ROOM", func(w http.ResponseWriter, r *http.Request) {
		socket, err := websocket.Accept(w, r, nil)
		if err != nil {
			return
		}
		p := peer{socket, r}
		p.Send(wire.Encode(&wire.Welcome{You: 1}))
		p.Send(wire.Encode(&wire.Room{State: wire.RoomFinished, Match: 1}))
		for err = h.Attach(p, 0); err == nil; {
			var data []byte
			_, data, err = socket.Read(r.Context())
			if m, _ := wire.Decode(data); m != nil {
				_ = h.Receive(p, m, 0) // what is not the host's is let go by
			}
		}
	})
	return mux, file.Bytes()
}

// keepOnline follows the match of ROOM to its end, and returns the library that kept it.
func keepOnline(t *testing.T, handler http.Handler) (*Store, error) {
	server := httptest.NewServer(handler)
	defer server.Close()
	room := session.Enter(session.Entry{Server: server.URL, Code: "ROOM"})
	defer room.Close()
	e2e.Await(t, "the match", func() bool { return room.Match() != nil })
	l, m := OpenStore(t.TempDir()), room.Match()
	k := l.Keep(m)
	e2e.Await(t, "the match to be filed", func() bool {
		m.Update(nil)
		must(t, k.Update())
		return k.filed
	})
	return l, <-k.Close()
}

func TestAnOnlineMatchIsFiledFromTheServersRecord(t *testing.T) {
	mux, want := finishedRoom(t)
	mux.HandleFunc("/api/rooms/ROOM/record", func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(want) })
	l, err := keepOnline(t, mux)
	must(t, err)
	items := list(t, l)
	if len(items) != 1 || items[0].Kind != Replay || items[0].Winner != 2 {
		t.Fatalf("the library has %+v", items)
	}
	if got, err := l.Read(items[0].Key); !bytes.Equal(got, want) {
		t.Errorf("the replay is not the server's record: %v", err)
	}
}

func TestAnOnlineMatchWithNoRecordSaysSo(t *testing.T) {
	mux, _ := finishedRoom(t)
	if l, err := keepOnline(t, mux); err == nil || !strings.Contains(err.Error(), "404") || list(t, l) != nil {
		t.Errorf("got %v, and the library has %+v", err, list(t, l))
	}
}

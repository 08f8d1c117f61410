package rooms

import (
	"bytes"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/coder/websocket"
)

// connect returns both ends of a socket over loopback, and the line under the server's.
func connect(t *testing.T) (near, far *websocket.Conn, under *line) {
	under = new(line)
	accepted := make(chan *websocket.Conn, 1)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		socket, _ := websocket.Accept(tap{w, under}, r, nil) // the dial fails with it
		accepted <- socket
	}))
	t.Cleanup(server.Close)
	far, _, err := websocket.Dial(t.Context(), server.URL, nil)
	if err != nil {
		t.Fatal(err)
	}
	near = <-accepted
	t.Cleanup(func() { _, _ = near.CloseNow(), far.CloseNow() })
	return near, far, under
}

func expectMessages(t *testing.T, socket *websocket.Conn, messages [][]byte) {
	t.Helper()
	for i, want := range messages {
		if kind, got, err := socket.Read(t.Context()); err != nil || kind != websocket.MessageBinary || !bytes.Equal(got, want) {
			t.Fatalf("message %d is %v, with the error %v", i, got, err)
		}
	}
}

func TestOffersNeverWaitForAReaderThatHasStopped(t *testing.T) {
	near, far, l := connect(t)
	if begun, _ := l.offer(make([]byte, maxOffer+1)); begun {
		t.Fatal("a long message was taken")
	}
	var sent [][]byte
	for begun := true; begun; {
		message := bytes.Repeat([]byte{byte(len(sent))}, maxOffer-len(sent)%3)
		if begun, _ = l.offer(message); begun {
			sent = append(sent, message)
		}
	}
	if len(sent) == 0 {
		t.Fatal("no offer was taken")
	}
	long, written := make([]byte, 10_000), make(chan error)
	go func() { written <- near.Write(t.Context(), websocket.MessageBinary, long) }()
	expectMessages(t, far, append(sent, long))
	if err := <-written; err != nil {
		t.Error(err)
	}
}

func TestAnOfferThatWasOnlyBegunIsFinishedBeforeAllElse(t *testing.T) {
	near, far, l := connect(t)
	send := l.attempt.send
	l.attempt.send = func(fd uintptr) {
		l.attempt.data = l.attempt.data[:3]
		send(fd)
	}
	first, second := []byte("first"), []byte("second")
	if begun, finished := l.offer(first); !begun || finished {
		t.Fatalf("begun is %t, and finished %t", begun, finished)
	}
	if begun, _ := l.offer(second); begun {
		t.Fatal("an offer was taken in the middle of another")
	}
	if err := near.Write(t.Context(), websocket.MessageBinary, second); err != nil {
		t.Fatal(err)
	}
	expectMessages(t, far, [][]byte{first, second})
}

package ws

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"syscall/js"

	"ironstep/net/wire"
)

// maxUnread is the messages that may wait to be read. A browser cannot hold a server back, so the
// connection ends beyond that.
const maxUnread = 1 << 15

// socket is the browser's own WebSocket. The library's wrapper of it links net/http and TLS, which
// would add a twelfth to the download.
type socket struct {
	dom      js.Value
	listener js.Func
	opened   chan struct{}
	messages chan js.Value // closed with the socket
	err      error         // set before that
}

// knock asks over HTTP whether a room's server is up. Firefox holds each socket back for longer the more
// have failed, by up to a minute, so none may be tried in vain. It asks for the room's page rather than
// /healthz, because that is what a proxy sends to the room's own node.
func knock(ctx context.Context, room Link) error {
	const firstServerError = 500
	abort := js.Global().Get("AbortController").New()
	defer context.AfterFunc(ctx, func() { abort.Call("abort") })()
	// Without CORS, another origin's answer has the status 0.
	options := map[string]any{"method": "HEAD", "mode": "no-cors", "cache": "no-store", "signal": abort.Get("signal")}
	response, err := await(room.String(), js.Global().Call("fetch", room.String(), options))
	if err == nil && response.Get("status").Int() >= firstServerError {
		return statusError(room.String(), response.Get("status").Int())
	}
	return err
}

func dial(ctx context.Context, room Link) (_ *socket, err error) {
	if err := knock(ctx, room); err != nil {
		return nil, err
	}
	defer func() {
		// The constructor throws on an address that the page may not use.
		if thrown := recover(); thrown != nil {
			err = thrown.(js.Error)
		}
	}()
	s := &socket{opened: make(chan struct{}), messages: make(chan js.Value, maxUnread)}
	s.dom = js.Global().Get("WebSocket").New(strings.Replace(room.socketURL(), "http", "ws", 1))
	s.dom.Set("binaryType", "arraybuffer")
	s.listener = js.FuncOf(func(_ js.Value, args []js.Value) any {
		s.hear(args[0])
		return nil
	})
	s.listen(s.listener.Value)
	select {
	case <-s.opened:
	case <-ctx.Done():
		s.end(ctx.Err())
	}
	return s, s.err
}

func (s *socket) listen(listener js.Value) {
	for _, event := range [...]string{"onopen", "onmessage", "onclose"} {
		s.dom.Set(event, listener)
	}
}

func (s *socket) hear(event js.Value) {
	switch event.Get("type").String() {
	case "open":
		close(s.opened)
	case "close":
		s.end(fmt.Errorf("the socket closed with code %d", event.Get("code").Int()))
	default:
		select {
		case s.messages <- event.Get("data"):
		default:
			s.end(errors.New("too many messages are waiting"))
		}
	}
}

func (s *socket) end(cause error) {
	if s.err != nil {
		return
	}
	s.err = cause
	s.listen(js.Null())
	s.listener.Release()
	s.dom.Call("close", 1000) // the browser still sends what has been written
	close(s.messages)
	select {
	case <-s.opened:
	default:
		close(s.opened)
	}
}

func (s *socket) read() ([]byte, error) {
	data, open := <-s.messages
	if !open {
		return nil, s.err
	}
	if data.Type() != js.TypeObject || data.Get("byteLength").Int() > wire.MaxMessage {
		return nil, errors.New("the server sent text, or too long a message")
	}
	message := make([]byte, data.Get("byteLength").Int())
	js.CopyBytesToGo(message, js.Global().Get("Uint8Array").New(data))
	return message, nil
}

func (s *socket) write(message []byte) {
	if s.err == nil {
		data := js.Global().Get("Uint8Array").New(len(message))
		js.CopyBytesToJS(data, message)
		s.dom.Call("send", data)
	}
}

func (s *socket) close() { s.end(errClosed) }

// cut has nothing to end, since neither write nor close waits.
func (*socket) cut() {}

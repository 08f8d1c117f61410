//go:build !js

package ws

import (
	"bytes"
	"context"
	"net"
	"net/http/httptrace"

	"github.com/coder/websocket"

	"ironstep/net/wire"
)

type socket struct {
	conn   *websocket.Conn
	line   net.Conn
	buffer bytes.Buffer // of the message that is being read
}

func dial(ctx context.Context, room Link) (*socket, error) {
	s := new(socket)
	ctx = httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{GotConn: func(got httptrace.GotConnInfo) { s.line = got.Conn }})
	var err error
	if s.conn, _, err = websocket.Dial(ctx, room.socketURL(), nil); err != nil {
		return nil, err
	}
	s.conn.SetReadLimit(wire.MaxMessage)
	return s, nil
}

func (s *socket) read() ([]byte, error) {
	_, message, err := s.conn.Reader(context.Background())
	if err != nil {
		return nil, err
	}
	s.buffer.Reset()
	_, err = s.buffer.ReadFrom(message)
	return bytes.Clone(s.buffer.Bytes()), err
}

func (s *socket) write(message []byte) {
	_ = s.conn.Write(context.Background(), websocket.MessageBinary, message)
}

func (s *socket) close() { _ = s.conn.Close(websocket.StatusNormalClosure, "") }

// cut ends any read, write or close at once. A context for each would cost more than the message.
func (s *socket) cut() { _ = s.line.Close() }

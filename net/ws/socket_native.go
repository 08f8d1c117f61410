//go:build !js

package ws

import (
	"context"

	"github.com/coder/websocket"

	"ironstep/net/wire"
)

type socket struct{ conn *websocket.Conn }

func dial(ctx context.Context, room Link) (*socket, error) {
	conn, _, err := websocket.Dial(ctx, room.socketURL(), nil)
	if err != nil {
		return nil, err
	}
	conn.SetReadLimit(wire.MaxMessage)
	return &socket{conn}, nil
}

func (s *socket) read(ctx context.Context) ([]byte, error) {
	_, message, err := s.conn.Read(ctx)
	return message, err
}

func (s *socket) write(ctx context.Context, message []byte) {
	_ = s.conn.Write(ctx, websocket.MessageBinary, message)
}

func (s *socket) close() { _ = s.conn.Close(websocket.StatusNormalClosure, "") }

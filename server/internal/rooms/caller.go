//go:build !js

package rooms

import (
	"net/http"
	"net/netip"
	"time"

	"github.com/coder/websocket"

	"ironstep/net/wire"
	"ironstep/net/ws"
	"ironstep/server/internal/community"
)

// Caller is a socket that is in no room. It has proved a key, and is held to the same limits as any other.
type Caller struct {
	Key   community.Key
	Hello *wire.Hello

	client *client
	next   func() (wire.Message, error)
}

// Next waits for a message. It answers pings itself.
func (c *Caller) Next() (wire.Message, error) {
	for {
		message, err := c.next()
		ping, ok := message.(*wire.Ping)
		if !ok {
			return message, err
		}
		c.Tell(&wire.Pong{ID: ping.ID})
	}
}

// Tell sends a message. It never blocks, and may be called from any goroutine.
func (c *Caller) Tell(message wire.Message) { c.client.tell(message) }

// Refuse is Tell, and ends the connection if the refusal is fatal.
func (c *Caller) Refuse(refusal *wire.Refusal) { c.client.refuse(refusal) }

// ServeCaller upgrades a request to a server at a base URL, and passes the socket to serve. If that returns a
// *wire.Refusal, the caller is told of it.
func (h *Hub) ServeCaller(w http.ResponseWriter, request *http.Request, server string, hosts community.Hosts, addr netip.Addr, serve func(*Caller) error) {
	v := Visit{Link: ws.Link{Code: ws.QueueCode}, Addr: addr, Plain: !request.URL.Query().Has(ws.ExtensionsQuery)}
	h.accept(w, request, v, func(c *client, socket *websocket.Conn, silence *time.Timer) {
		hello, err := c.prove(socket, ws.Link{Server: server}, hosts)
		if err == nil && c.key.Player() == 0 {
			err = wire.Refuse(wire.RefusedUnproven, "")
		}
		if err == nil {
			err = serve(&Caller{Key: c.key, Hello: hello, client: c, next: func() (wire.Message, error) {
				silence.Reset(h.config.IdleTime)
				return c.read(socket)
			}})
		}
		c.refuseIfAtFault(err)
	})
}

// Online returns how many players' sockets are open, on all nodes.
func (h *Hub) Online() int {
	others, _ := h.others()
	return h.Sockets() + others
}

// Sockets is Online for this node alone. It leaves out those that another has passed on.
func (h *Hub) Sockets() int {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.connections - int(h.passedIn.Load())
}

// Vacancies returns how many more rooms may be opened, on all nodes.
func (h *Hub) Vacancies() int {
	_, others := h.others()
	h.mu.Lock()
	defer h.mu.Unlock()
	return max(h.config.MaxRooms-len(h.rooms), 0) + others
}

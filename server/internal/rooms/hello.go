//go:build !js

package rooms

import (
	"fmt"
	"net/url"
	"strings"

	"github.com/coder/websocket"

	"ironstep/net/wire"
	"ironstep/net/ws"
	"ironstep/sim"
)

// greet learns who a client is, and puts it in its room.
func (h *Hub) greet(c *client, socket *websocket.Conn, link ws.Link) (*room, error) {
	hello, err := c.readHello(socket, link)
	if err != nil {
		return nil, err
	}
	var challenge *wire.Challenge
	if hello.Token == (wire.Token{}) {
		challenge = wire.NewChallenge()
		c.tell(challenge)
		if hello, err = c.readHello(socket, link); err != nil {
			return nil, err
		}
	}
	switch proof := hello.Proof; {
	case hello.Token == wire.Token{}:
		return nil, wire.Refuse(wire.RefusedProtocol, "the Hello has no token")
	case proof == wire.Proof{}:
	case challenge == nil || !challenge.Check(proof):
		return nil, wire.Refuse(wire.RefusedProtocol, "the Hello's proof does not answer the challenge")
	case !isNamed(link.Server, proof.Host):
		h.config.Log.Debug("a guest: its proof is for another host", "host", proof.Host, "server", link.Server)
		hello.Proof = wire.Proof{}
	}
	return h.enter(c, link.Code, hello)
}

func (c *client) readHello(socket *websocket.Conn, link ws.Link) (*wire.Hello, error) {
	first, err := c.read(socket)
	hello, ok := first.(*wire.Hello)
	switch {
	case err != nil:
		return nil, err
	case !ok:
		return nil, wire.Refuse(wire.RefusedProtocol, fmt.Sprintf("the first message is a %T, not a Hello", first))
	case hello.Version != wire.Version || hello.SimVersion != sim.Version:
		if link.Watch = hello.Intent == wire.IntentWatch; hello.Intent == wire.IntentCreate {
			return nil, wire.Refuse(wire.RefusedVersion, link.Server+"/")
		}
		return nil, wire.Refuse(wire.RefusedVersion, link.String())
	}
	return hello, nil
}

// isNamed reports whether a host name is that of the server at a base URL.
func isNamed(server, host string) bool {
	u, err := url.Parse(server)
	return err == nil && strings.EqualFold(u.Hostname(), host)
}

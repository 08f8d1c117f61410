//go:build !js

package rooms

import (
	"fmt"

	"github.com/coder/websocket"

	"ironstep/net/wire"
	"ironstep/net/ws"
	"ironstep/server/internal/community"
	"ironstep/sim"
)

// greet learns who a client is, and puts it in its room.
func (h *Hub) greet(c *client, socket *websocket.Conn, v Visit) (*room, error) {
	link := v.Link
	hello, err := c.prove(socket, link, v.Hosts)
	if err != nil {
		return nil, err
	}
	if c.admission = h.config.Community.Admit(c.ctx, c.key, hello.Name); c.admission.Banned {
		return nil, wire.Refuse(wire.RefusedBanned, "")
	}
	if hello.Proof != (wire.Proof{}) && c.admission.Guest {
		h.config.Log.Debug("a guest: its proof is for another host", "host", hello.Proof.Host, "server", link.Server)
		hello.Proof, c.key = wire.Proof{}, community.Key{}
	}
	r, err := h.enter(c, v, hello)
	if err == nil {
		h.noteName(c, c.admission.Names)
	}
	return r, err
}

// prove takes a client's Hello, and notes the key that it proves to this server, if any.
func (c *client) prove(socket *websocket.Conn, link ws.Link, hosts community.Hosts) (*wire.Hello, error) {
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
	default:
		c.key, c.persona = hosts.Key(proof.Key, proof.Host), hello.Window.Persona
	}
	return hello, nil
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
		if link.Watch = hello.Intent == wire.IntentWatch; hello.Intent == wire.IntentCreate || link.Code == "" {
			return nil, wire.Refuse(wire.RefusedVersion, link.Server+"/")
		}
		return nil, wire.Refuse(wire.RefusedVersion, link.String())
	}
	return hello, nil
}

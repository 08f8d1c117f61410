package netsim

import (
	"fmt"
	"time"

	"ironstep/net/host"
	"ironstep/net/wire"
)

// hostIdleTime is how long the server takes to notice a connection that died silently.
const hostIdleTime = 10 * time.Second

// conn is one connection. Like a socket it delivers in order or not at all.
type conn struct {
	client   *Client
	host     *host.Host
	dead     bool
	up, down time.Duration // when each direction's last message arrives
}

// carry delivers a message after the network's delay, and after every earlier one in its direction.
func (n *conn) carry(last *time.Duration, data []byte, deliver func(wire.Message)) {
	c, s := n.client, n.client.sim
	delay := max(c.Path.RoundTrip/2+s.between(-c.Path.Jitter, c.Path.Jitter), 0)
	*last = max(*last, max(s.now, c.stalledUntil)+delay)
	s.After(*last-s.now, func() {
		if n.dead {
			return
		}
		m, err := wire.Decode(data)
		if err != nil {
			s.fail(err)
			return
		}
		if s.config.Tamper != nil {
			s.config.Tamper(m)
		}
		deliver(m)
	})
}

// Send implements host.Peer.
func (n *conn) Send(data []byte) {
	n.client.BytesIn += len(data)
	n.carry(&n.down, data, n.client.receive)
}

// toHost does the server's part too: it answers pings.
func (n *conn) toHost(m wire.Message) {
	s := n.client.sim
	n.carry(&n.up, wire.Encode(m), func(m wire.Message) {
		if ping, ok := m.(*wire.Ping); ok {
			n.Send(wire.Encode(&wire.Pong{ID: ping.ID}))
		}
		if err := n.host.Receive(n, m, s.now); err != nil {
			s.fail(fmt.Errorf("the host drops %v: %w", n.client, err))
		}
	})
}

// kill loses all that is on its way. The host learns of it after a time.
func (n *conn) kill(noticed time.Duration) {
	s := n.client.sim
	n.dead = true
	s.After(noticed, func() {
		if s.Host == n.host {
			n.host.Detach(n, s.now)
		}
	})
}

package wire

import (
	"math"

	"ironstep/net/internal/bounds"
	"ironstep/net/internal/codec"
)

// Ping is the client's heartbeat, in the lobby and in a match. The server answers each with a Pong.
type Ping struct {
	ID uint8
	// RTTMillis and RTT95Millis are the median and the 95th percentile of the client's recent round
	// trips; both are 0 before the first.
	RTTMillis, RTT95Millis int
}

func (*Ping) kind() kind { return kindPing }

func (m *Ping) code(c *codec.Coder) {
	codec.Uint(c, &m.ID, math.MaxUint8)
	codec.Uint(c, &m.RTTMillis, bounds.RTTMillis)
	codec.Uint(c, &m.RTT95Millis, bounds.RTTMillis)
}

// Pong answers the Ping with the same ID.
type Pong struct{ ID uint8 }

func (*Pong) kind() kind { return kindPong }

func (m *Pong) code(c *codec.Coder) { codec.Uint(c, &m.ID, math.MaxUint8) }

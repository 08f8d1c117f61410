package wire

import (
	"time"

	"ironstep/net/internal/bounds"
	"ironstep/net/internal/codec"
	"ironstep/sim"
	"ironstep/sim/rules"
)

// TickTime is the time from one Turn to the next.
const TickTime = time.Second / rules.TicksPerSecond

// maxTurnOrders bounds what decoding a Turn can allocate.
const maxTurnOrders = 4096

// Turn is one step of a match. Records hold turns in this encoding too.
type Turn struct {
	Tick   rules.Tick // the world's, after the step
	Hash   uint32     // the low bits of the world's, after the step
	Orders []Stamped
}

// Stamped is an order to which the host has put its sender's seat.
type Stamped struct {
	sim.Order
	// Numbered means that it is a player's Order, with the seat's next Seq, and not a bot's.
	Numbered bool
}

func (*Turn) kind() kind { return kindTurn }

func (m *Turn) code(c *codec.Coder) {
	codeTick(c, &m.Tick)
	c.Fixed32(&m.Hash)
	if len(m.Orders) == 0 && (!c.Reading() || len(c.Data()) == 0) {
		return // most turns are idle, and end here; one with an extension must count its orders
	}
	codec.List(c, &m.Orders, maxTurnOrders, func(o *Stamped) {
		sender := o.Seat * 2
		if o.Numbered {
			sender++
		}
		if codec.Signed(c, &sender); c.Reading() {
			o.Seat, o.Numbered = sender>>1, sender&1 == 1
		}
		codeOrder(c, &o.Order)
	})
}

func codeTick(c *codec.Coder, t *rules.Tick) { codec.Uint(c, t, bounds.Tick) }

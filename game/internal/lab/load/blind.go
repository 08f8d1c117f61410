package load

import (
	"math/rand/v2"

	"ironstep/fog"
	"ironstep/net/record"
	"ironstep/net/wire"
	"ironstep/sim"
)

// The clients of a blind table do not simulate, since a thousand simulations would measure this process and not the
// server. They time their turns, and in a saved match they order about the units that it began with.

// openingViews returns what each player of a saved match sees at its end.
func openingViews(saved []byte) ([]fog.View, error) {
	rec, err := record.Open(saved)
	if err != nil {
		return nil, err
	}
	end, err := rec.Seek(rec.Last)
	if err != nil {
		return nil, err
	}
	views := make([]fog.View, len(rec.Players))
	for seat := range views {
		end.State.Look(&views[seat], sim.Seat(seat))
	}
	return views, nil
}

// followBlind joins a room's match once it has begun.
func (c *client) followBlind(room *wire.Room) {
	if c.done = room.State == wire.RoomFinished; !c.done && !c.following {
		c.following, c.synced, c.since, c.script.surrendered = true, false, c.now(), false
		c.send(&wire.Join{})
	}
}

// workBlind is play, and all else that is due, at a blind table.
func (c *client) workBlind() {
	if c.joinTime == 0 && c.synced {
		c.noteLive()
	}
	switch s := &c.script; {
	case !c.player():
		c.done = c.timeUp()
	case !c.synced:
	case !c.timeUp():
		if c.Record != nil && c.key == nil && c.now() >= s.next {
			s.next = c.now() + orderEvery/2 + rand.N(orderEvery)
			c.sent++
			c.send(&wire.Order{Seq: uint32(c.sent), Order: sortie(&c.views[c.number])})
		}
	case !s.settled:
		if s.settled = len(s.carried) >= c.sent; s.settled {
			c.table.unsettled.Add(-1)
		}
	case !s.surrendered && c.number == 1 && c.table.unsettled.Load() == 0:
		s.surrendered = true
		c.send(&wire.Order{Seq: uint32(c.sent + 1), Order: sim.Order{Verb: sim.Surrender}})
	}
	if !c.script.surrendered {
		c.applied = len(c.script.carried)
	}
}

// syncBlind numbers the orders on from the last that a host has, since it keeps none to send again.
func (c *client) syncBlind(m *wire.Sync) {
	if c.synced = true; !c.script.settled {
		c.sent = int(m.Seq)
	}
}

package host

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"ironstep/net/internal/bounds"
	"ironstep/net/wire"
	"ironstep/sim"
	"ironstep/sim/rules"
)

const (
	// ordersPerTurn is how many of one seat's orders a turn carries. The rest wait for the next.
	ordersPerTurn = 32
	// maxBotBacklog is how far ahead a bot's orders may pile up before more are dropped.
	maxBotBacklog = 20

	// The ticks from an order to its turn under strict lockstep, fixed and adaptive.
	strictDelay        = 3
	minDelay, maxDelay = 2, 10
	delayMargin        = 10 * time.Millisecond
)

// booking is the last turn that has orders of a seat, and how much of the seat's share they fill.
type booking struct {
	tick          rules.Tick
	orders, bytes int
}

// delay is how many ticks after the last turn that its sender had an order takes effect. Without strict
// lockstep it is 0, and an order takes the next turn.
func (h *Host) delay() rules.Tick {
	switch h.header.Options.Pacing {
	case wire.PaceStrict:
		return strictDelay
	case wire.PaceAdaptive:
		var worst time.Duration
		for i := range h.seats {
			if f := h.seats[i].follower; f != nil && h.inPlay(i) {
				worst = max(worst, f.rtt95)
			}
		}
		return min(max(rules.Tick((worst+delayMargin)/wire.TickTime)+2, minDelay), maxDelay)
	}
	return 0
}

// order takes a player's order, once.
func (h *Host) order(f *follower, m *wire.Order) error {
	if f.seat == wire.NoSeat {
		return errors.New("a spectator cannot give orders")
	}
	s := &h.seats[f.seat]
	switch size := orderSize(m.Order); {
	case m.Seq <= s.accepted || h.Over():
		return nil
	case m.Seq != s.accepted+1:
		return fmt.Errorf("order %d follows order %d", m.Seq, s.accepted)
	case size > bounds.OrderBytes:
		return fmt.Errorf("an order of %d bytes is over the limit of %d", size, bounds.OrderBytes)
	case m.Seq-h.state.Applied[f.seat] > bounds.Unconfirmed:
		return fmt.Errorf("more than %d orders are waiting", bounds.Unconfirmed)
	}
	s.accepted++
	h.schedule(f.seat, wire.Stamped{Order: h.withoutJunk(sim.Seat(f.seat), m.Order), Numbered: true}, f.progress+h.delay())
	return nil
}

// withoutJunk returns an order that has the same effect, and names only units that the world would heed,
// each once. So what a player can add to the record is bounded by what they own.
func (h *Host) withoutJunk(sender sim.Seat, o sim.Order) sim.Order {
	var units []sim.ID
	for _, id := range o.Units {
		e := h.state.World.Entity(id)
		if e != nil && e.Owner != sender {
			o.Units = []sim.ID{id} // one is enough to have the order refused
			return o
		}
		if e != nil {
			units = append(units, id)
		}
	}
	slices.Sort(units)
	o.Units = slices.Compact(units)
	return o
}

func (h *Host) botOrder(seat int, o sim.Order) {
	due := h.Tick() + h.delay()
	for _, part := range wire.Compact(o) {
		if h.seats[seat].booking.tick < due+maxBotBacklog {
			h.schedule(seat, wire.Stamped{Order: part}, due)
		}
	}
}

// orderSize is no less than what an order takes in a Turn.
func orderSize(o sim.Order) int { return len(wire.Encode(&wire.Order{Order: o})) }

// schedule stamps an order, and puts it in the first turn from due on that is not sealed, that keeps the
// seat's orders in sequence, and that has room.
func (h *Host) schedule(seat int, o wire.Stamped, due rules.Tick) {
	o.Seat = sim.Seat(seat)
	b, size := &h.seats[seat].booking, orderSize(o.Order)
	due = max(due, h.Tick()+1, b.tick)
	if due == b.tick && (b.orders >= ordersPerTurn || b.bytes+size > bounds.OrderBytes) {
		due++
	}
	b.add(due, size)
	i, found := slices.BinarySearchFunc(h.scheduled, due, func(t wire.Turn, due rules.Tick) int {
		return cmp.Compare(t.Tick, due)
	})
	if !found {
		h.scheduled = slices.Insert(h.scheduled, i, wire.Turn{Tick: due})
	}
	h.scheduled[i].Orders = append(h.scheduled[i].Orders, o)
}

func (b *booking) add(tick rules.Tick, size int) {
	if tick != b.tick {
		*b = booking{tick: tick}
	}
	b.orders++
	b.bytes += size
}

// rebook accounts for the orders that a keyframe had scheduled.
func (h *Host) rebook() {
	for _, turn := range h.scheduled {
		for _, o := range turn.Orders {
			if o.Seat < 0 || int(o.Seat) >= len(h.seats) {
				continue
			}
			s := &h.seats[o.Seat]
			if s.booking.add(turn.Tick, orderSize(o.Order)); o.Numbered {
				s.accepted++
			}
		}
	}
}

// takeScheduled returns the next turn, with its orders and as yet no hash.
func (h *Host) takeScheduled() wire.Turn {
	turn := wire.Turn{Tick: h.Tick() + 1}
	if len(h.scheduled) > 0 && h.scheduled[0].Tick == turn.Tick {
		turn.Orders = h.scheduled[0].Orders
		h.scheduled = slices.Delete(h.scheduled, 0, 1)
	}
	return turn
}

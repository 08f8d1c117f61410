package lockstep

import (
	"errors"

	"ironstep/net/internal/bounds"
	"ironstep/net/wire"
	"ironstep/sim"
)

const (
	// maxWaiting is how many orders may be unconfirmed.
	maxWaiting = bounds.Unconfirmed / 2
	// keptOrders is how many confirmed orders are kept, for a host that restarts without its last turns.
	keptOrders = bounds.Unconfirmed / 4
)

// The reasons for which an order is not taken.
var (
	ErrNoSeat  = errors.New("only a player in a running match can give orders")
	ErrBacklog = errors.New("too many orders are waiting for the server")
)

// Order gives an order for the player's seat. Once taken it reaches the match exactly once, in sequence,
// however often the connection is lost. The follower keeps a copy.
func (f *Follower) Order(o sim.Order) error {
	if f.seat == wire.NoSeat || f.state == nil || f.err != nil || f.status.Over {
		return ErrNoSeat
	}
	o.Seat = sim.Seat(f.seat)
	parts := wire.Compact(o)
	if max(f.Unconfirmed(), len(f.book.orders)-keptOrders)+len(parts) > maxWaiting {
		return ErrBacklog
	}
	for _, part := range parts {
		p := pending{order: part}
		if !f.shared {
			p.wait = f.guess.ordered(f.state.World, &part)
		}
		f.book.orders = append(f.book.orders, p)
		if f.conn.synced {
			f.config.Send(&wire.Order{Seq: f.book.last(), Order: part})
		}
	}
	return nil
}

// Unconfirmed is the number of the seat's orders that no turn played so far has carried.
func (f *Follower) Unconfirmed() int {
	if f.seat == wire.NoSeat || f.state == nil {
		return 0
	}
	return int(f.book.last() - min(f.applied(), f.book.last()))
}

// AppendUnconfirmed appends those orders to dst. The caller must not change their Units.
func (f *Follower) AppendUnconfirmed(dst []sim.Order) []sim.Order {
	if f.Unconfirmed() > 0 {
		for _, p := range f.book.after(f.applied()) {
			dst = append(dst, p.order)
		}
	}
	return dst
}

func (f *Follower) applied() uint32 { return f.state.Applied[f.seat] }

// Pause asks the host to halt the match or to go on. The Status tells whether it did.
func (f *Follower) Pause(on bool) {
	if f.conn.synced {
		f.config.Send(&wire.Pause{On: on})
	}
}

// orderBook holds the player's latest orders. Their Seqs run on from base+1.
type orderBook struct {
	base   uint32
	orders []pending
}

type pending struct {
	order sim.Order
	// wait is how many steps a prediction takes before it gives the order.
	wait int
}

func (b *orderBook) last() uint32 { return b.base + uint32(len(b.orders)) }

// after returns the orders with a Seq above seq.
func (b *orderBook) after(seq uint32) []pending {
	return b.orders[min(max(seq, b.base), b.last())-b.base:]
}

// align makes the numbering continue from the host's, where the two no longer meet.
func (b *orderBook) align(taken uint32) {
	switch {
	case taken < b.base: // the host has lost more than was kept
		b.base = taken
	case taken > b.last(): // another client has played the seat
		*b = orderBook{base: taken}
	}
}

// trim forgets all but the last few confirmed orders.
func (b *orderBook) trim(applied uint32) {
	if extra := len(b.orders) - len(b.after(applied)) - keptOrders; extra > 0 {
		b.base, b.orders = b.base+uint32(extra), b.orders[extra:]
	}
}

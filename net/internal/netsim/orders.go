package netsim

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"ironstep/fog"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// randomOrder makes up an order that reads no Target. Most are valid.
func randomOrder(r *rand.Rand, v *fog.View) sim.Order {
	if r.IntN(6) == 0 {
		return sim.Order{Verb: sim.Produce, Kind: rules.KindID(r.IntN(len(v.Rules.Kinds))), Count: 1}
	}
	o := sim.Order{
		Verb: []sim.Verb{sim.Move, sim.Move, sim.AttackMove, sim.Patrol, sim.Stop}[r.IntN(5)], Queued: r.IntN(5) == 0,
		To: fixed.Vec{X: fixed.Num(r.Int32N(int32(fixed.Int(v.Map.Size.X)))), Y: fixed.Num(r.Int32N(int32(fixed.Int(v.Map.Size.Y))))},
	}
	for i := range v.Entities {
		if e := &v.Entities[i]; e.Owner == v.Seat && e.Kind.Speed > 0 && len(e.Kind.Weapons) > 0 && r.IntN(3) > 0 {
			o.Units = append(o.Units, e.ID)
		}
	}
	return o
}

// scriptedBot is a host.Bot that gives a random order every second.
type scriptedBot struct{ rand *rand.Rand }

func (scriptedBot) Due(tick rules.Tick) bool { return tick%rules.TicksPerSecond == 0 }

func (b scriptedBot) Think(v *fog.View) []sim.Order { return []sim.Order{randomOrder(b.rand, v)} }

// Act gives a random order, which carries a serial number in its Target for Finish to look for.
func (c *Client) Act() {
	if !c.Look() {
		return
	}
	o := randomOrder(c.sim.rand, &c.View)
	o.Target = sim.ID(len(c.ledger.orders) + 1)
	if c.Follower.Order(o) == nil {
		c.ledger.orders = append(c.ledger.orders, always)
	}
}

// ledger is what a client has been promised of each order that its follower took, by serial from 1.
type ledger struct {
	orders []promise
	fresh  int // the first order of the present follower
}

// promise is the condition on which an order must be applied. None may ever be applied twice.
type promise uint8

const (
	always promise = iota // its follower is alive, to send it again
	// Its follower was thrown away:
	ifRecordWhole // after it was confirmed, so only a record that loses its end can lose it
	none          // before
)

func (l *ledger) reloaded(unconfirmed int) {
	for i := l.fresh; i < len(l.orders); i++ {
		if l.orders[i] = ifRecordWhole; i >= len(l.orders)-unconfirmed {
			l.orders[i] = none
		}
	}
	l.fresh = len(l.orders)
}

// check compares the ledger with the serials that the record has, in the record's order.
func (l *ledger) check(applied []sim.ID, recordWhole bool) error {
	if distinct := slices.Compact(slices.Sorted(slices.Values(applied))); len(distinct) < len(applied) {
		return fmt.Errorf("an order was applied twice: %v", applied)
	}
	for i, p := range l.orders {
		switch serial := sim.ID(i + 1); {
		case len(applied) > 0 && applied[0] == serial:
			applied = applied[1:]
		case p == always || p == ifRecordWhole && recordWhole:
			return fmt.Errorf("order %d was lost, or is out of sequence", serial)
		}
	}
	if len(applied) > 0 {
		return fmt.Errorf("order %d is out of sequence", applied[0])
	}
	return nil
}

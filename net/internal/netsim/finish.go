package netsim

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"ironstep/net/record"
	"ironstep/net/wire"
	"ironstep/sim"
)

// settleTime is more than any client needs to come back from the faults that it has been dealt.
const settleTime = 3 * time.Minute

// Settle runs until every client is connected, and has had all its orders confirmed.
func (s *Sim) Settle() error {
	return s.RunUntil(settleTime, "every order is confirmed", func() bool {
		return s.Host != nil && !s.disk.behind && s.all(func(c *Client) bool {
			return c.conn != nil && !c.conn.dead && c.Follower.Live() && c.Follower.Unconfirmed() == 0
		})
	})
}

func (s *Sim) all(holds func(*Client) bool) bool {
	return !slices.ContainsFunc(s.Clients, func(c *Client) bool {
		c.audit()
		return !holds(c)
	})
}

// Finish has every player outside the first seat's team surrender, and then checks the match: every
// client has ended on the host's hash with no false desync, the record replays to that hash, and it has
// each order of Act exactly once.
func (s *Sim) Finish() error {
	if err := s.Settle(); err != nil {
		return err
	}
	s.surrender()
	if err := s.RunUntil(settleTime, "the match is over", func() bool {
		return s.Host.Over() && s.all(func(c *Client) bool { return c.Follower.Over() })
	}); err != nil {
		return err
	}
	tick, hash := s.Host.Tick(), s.Host.State().Hash
	for _, c := range s.Clients {
		if got, _ := c.Follower.HashAt(tick); c.Follower.Tick() != tick || got != hash {
			return fmt.Errorf("%v ends at tick %d on %016x, and the host at %d on %016x", c, c.Follower.Tick(), got, tick, hash)
		}
	}
	s.disk.full = false
	if err := s.Host.Close(); err != nil {
		return err
	}
	serials, err := s.replay(hash)
	if err != nil {
		return fmt.Errorf("the record: %w", err)
	}
	for _, c := range s.Clients {
		if c.Seat == wire.NoSeat {
			continue
		}
		if err := c.ledger.check(serials[c.Seat], !s.lossy); err != nil {
			return fmt.Errorf("%v: %w", c, err)
		}
	}
	return nil
}

func (s *Sim) surrender() {
	if s.Host.Over() {
		return
	}
	seats := s.config.Header.Setup.Seats
	for _, c := range s.Clients {
		if c.Seat != wire.NoSeat && seats[c.Seat].Team != seats[0].Team {
			_ = c.Follower.Order(sim.Order{Verb: sim.Surrender}) // a client that is reloading has another go
		}
	}
	s.After(2*time.Second, s.surrender)
}

// replay plays the record from its start to a hash, and returns each seat's serials.
func (s *Sim) replay(hash uint64) (serials [sim.MaxSeats][]sim.ID, err error) {
	rec, err := record.Open(s.disk.data)
	if err != nil {
		return serials, err
	}
	p, err := rec.Seek(rec.First)
	for err == nil {
		if err = p.Next(); err != nil {
			break
		}
		for _, o := range p.Turn.Orders {
			if o.Numbered && o.Target != 0 {
				serials[o.Seat] = append(serials[o.Seat], o.Target)
			}
		}
	}
	switch {
	case !errors.Is(err, io.EOF):
		return serials, err
	case rec.Truncated || p.State.Hash != hash:
		return serials, errors.New("it does not end where the host did")
	}
	return serials, nil
}

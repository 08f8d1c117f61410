package load

import (
	"context"
	"fmt"
	"sync"
	"time"

	"ironstep/net/wire"
	"ironstep/net/ws"
)

// queueSimulated is how many of the queue's matches are simulated. The rest are blind.
const queueSimulated = 10

// queue is the rooms that quick match has given to a run's players.
type queue struct {
	mu      sync.Mutex
	tables  map[string]*table
	matched int
	full    chan struct{} // closed when all have a room who can
}

// seat returns the table of a room that a player has been sent to.
func (r *run) seat(code string) (*table, error) {
	q := &r.queue
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.tables[code] == nil {
		q.tables[code] = &table{code: code, running: make(chan struct{}), blind: len(q.tables) >= queueSimulated}
	}
	if q.matched++; q.matched == r.Queue-r.Queue%2 {
		close(q.full)
	}
	if q.tables[code].unsettled.Add(1) > 2 || len(q.tables) > r.Queue/2 {
		return nil, fmt.Errorf("room %s: quick match has not put the players two to a room", code)
	}
	return q.tables[code], nil
}

// seek waits in the queue until the client has a table, or is the odd one out.
func (c *client) seek(ctx context.Context) error {
	began := time.Now()
	for dials := 1; ; dials++ {
		if over, err := c.wait(ctx); over {
			c.waited = time.Since(began)
			return err
		}
		if dials == firstDials {
			return fmt.Errorf("%s: %w", c.Server, c.conn.Err())
		}
		_ = sleep(ctx, redialTime)
	}
}

// wait serves one connection to the queue. It reports false if that has been lost.
func (c *client) wait(ctx context.Context) (over bool, err error) {
	c.conn = ws.Dial(c.Server, ws.QueueCode)
	defer c.conn.Close()
	defer c.send(&wire.Leave{})
	c.send(c.hello(nil))
	for c.table == nil && err == nil {
		select {
		case <-ctx.Done():
			return true, nil
		case <-c.queue.full:
			return true, nil
		case data, ok := <-c.conn.Received():
			if !ok {
				return false, nil
			}
			err = c.takeFromQueue(data)
		}
	}
	return true, err
}

func (c *client) takeFromQueue(data []byte) error {
	message, err := wire.Decode(data)
	switch m := message.(type) {
	case *wire.Refusal:
		err = explain(m)
	case *wire.Challenge:
		c.send(c.hello(m))
		c.send(&wire.Seek{Mode: wire.Mode1v1})
	case *wire.Ticket:
		switch m.Stage {
		case wire.StageOffered:
			c.send(&wire.Accept{Offer: m.Offer})
		case wire.StageFound:
			c.table, err = c.seat(m.Room)
		default:
			c.send(&wire.Ping{})
		}
	}
	return err
}

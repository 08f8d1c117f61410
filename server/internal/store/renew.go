//go:build !js

package store

import (
	"context"
	"crypto/rand"
	"time"
)

// handOverTime is for how long a node sends its batches through another before it gives its rooms away.
const handOverTime = 2 * time.Second

// contact is how a node stands with the database.
type contact struct {
	renewed  time.Time // when the last batch that was taken set out
	direct   time.Time // when the node last had a receipt by its own connection
	caughtUp time.Time // the database has everything from before then
	whole    int64     // the number of the last batch that left nothing waiting
	failing  bool      // its own connection has failed, and not just once
	logged   bool      // and that has been logged
	pleaded  bool      // since then it has asked the others
	courier  *Member   // a node that has said that it can reach the database, or nil
	cutSince time.Time // since when a courier has been needed, or zero
	left     bool
	halvings int // of the size of a batch
}

func (n *Node) sendBatches() {
	for {
		next := time.After(batchEvery)
		partial := n.sendBatch()
		if !n.sleep(batchRest) {
			return
		}
		if !partial {
			select {
			case <-n.wake:
			case <-next:
			case <-n.ctx.Done():
				return
			}
		}
	}
}

// sendBatch reports whether it has left something for the next, which should follow at once.
func (n *Node) sendBatch() (partial bool) {
	n.mu.Lock()
	courier, left := n.courier, n.left
	if !n.failing {
		courier = nil
	}
	n.mu.Unlock()
	if left {
		return false
	}
	if n.Secret() == nil {
		if err := n.learnSecret(n.ctx); err != nil {
			n.mu.Lock()
			defer n.mu.Unlock()
			return n.noteFailure(err, false)
		}
	}
	sent := time.Now()
	s := n.gather()
	ctx, cancel := context.WithTimeout(n.ctx, batchTime)
	defer cancel()
	var receipt *Receipt
	var err error
	if courier == nil {
		receipt, err = deliver(ctx, n.config.Leases, &s.Batch)
	} else {
		receipt, err = n.config.Peers.Deliver(ctx, n.Secret(), *courier, &s.Batch)
	}

	n.mu.Lock()
	defer n.mu.Unlock()
	close(n.progress)
	n.progress = make(chan struct{})
	if err != nil {
		if ctx.Err() != nil {
			n.halvings = min(n.halvings+halvingsAtOnce, maxHalvings)
		}
		return n.noteFailure(err, courier != nil)
	}
	n.halvings = max(n.halvings-1, 0)
	n.noteContact(courier != nil)
	if receipt.Evicted {
		n.startAfresh()
		return true
	}
	n.takeReceipt(s, receipt, sent)
	if courier == nil {
		n.noteVacancies(receipt)
		n.announce(receipt.Finished)
	}
	return s.partial || receipt.Rewound
}

// noteFailure reports whether there is another way to try at once. It needs the lock, as do all that follow.
func (n *Node) noteFailure(err error, byCourier bool) (again bool) {
	if byCourier {
		n.courier = nil
	} else if !n.logged && time.Since(n.direct) >= doubtTime && n.ctx.Err() == nil {
		n.failing, n.logged = true, true
		n.config.Log.Error("cannot reach the database; matches play on, and no new ones start here", "error", err)
	}
	return n.failing && n.courier != nil
}

func (n *Node) noteContact(byCourier bool) {
	now := time.Now()
	if byCourier {
		if n.cutSince.IsZero() {
			n.cutSince = now
			n.config.Log.Warn("only this node is cut off from the database; another delivers its records")
		}
		if now.Sub(n.cutSince) >= handOverTime {
			for _, l := range n.leases {
				l.ended.Store(true)
			}
		}
		return
	}
	if n.logged {
		n.config.Log.Info("the database can be reached again")
	}
	if n.failing || now.Sub(n.direct) > leaseTime { // the others may have had no chance to renew either
		for _, m := range n.members {
			m.renewed = now
		}
	}
	n.direct, n.failing, n.logged, n.pleaded, n.courier, n.cutSince = now, false, false, false, nil, time.Time{}
}

// startAfresh ends every lease of a node that has been evicted, and has it join under a new id.
func (n *Node) startAfresh() {
	if len(n.leases) > 0 {
		n.config.Log.Warn("this node has lost its leases; others have its rooms", "rooms", len(n.leases))
	}
	n.lost.Add(int64(len(n.leases)))
	for _, l := range n.leases {
		l.drop()
	}
	n.id, n.confirmed, n.left = rand.Text(), 0, n.closing
}

func (n *Node) takeReceipt(s *shipment, receipt *Receipt, sent time.Time) {
	number := s.Node.Batch
	if receipt.Rewound {
		n.config.Log.Error("the database has lost what it had confirmed; the open rooms are sent again")
		for _, l := range n.leases {
			l.resend()
		}
		n.confirmed = 0
		return
	}
	for i := range s.rooms {
		if p := &s.rooms[i]; !p.lease.dropped {
			p.confirm(s.Rooms[i])
		}
	}
	for code, l := range n.leases {
		if fence, held := receipt.Fences[code]; l.since < number && (!held || fence != l.fence) {
			l.drop()
		}
	}
	first := n.confirmed == 0
	n.confirmed, n.renewed, n.blamed, n.left = number, sent, nil, s.Leave
	n.bytes.Add(int64(s.bytes))
	if !s.partial {
		n.whole, n.caughtUp = number, sent
	}
	n.extend(sent)
	if n.noteMembers(receipt.Members, number); first {
		n.greet()
	}
}

// Settle implements Directory.
func (n *Node) Settle(ctx context.Context) {
	n.flush(ctx, func(l *lease) bool { return len(l.records) > 0 && l.records[0].State != running })
}

// flush waits for a batch that leaves nothing behind, if any lease is due one. due is called with the lock.
func (n *Node) flush(ctx context.Context, due func(*lease) bool) {
	n.mu.Lock()
	wanted, after := false, n.number
	for _, l := range n.leases {
		wanted = wanted || due(l)
	}
	n.mu.Unlock()
	if wanted {
		ctx, cancel := context.WithTimeout(ctx, batchTime)
		defer cancel()
		n.await(ctx, func() bool { return n.whole > after || n.failing && n.courier == nil })
	}
}

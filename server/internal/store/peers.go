//go:build !js

package store

import (
	"context"
	"errors"
	"sync"
	"time"

	"ironstep/server/internal/database"
)

// A node that is in doubt asks the others every pleaEvery, and waits for pleaTime.
const pleaEvery, pleaTime = 250 * time.Millisecond, time.Second

// ErrStopped is matched by the error for a node at whose address nothing is listening.
var ErrStopped = errors.New("the node is not running")

// Peers is a node's way to the others, which it needs only when it cannot reach the database.
type Peers interface {
	// Plead calls Hear on another node.
	Plead(ctx context.Context, secret []byte, to, from Member) (connected bool, err error)
	// Deliver calls Deliver on another node.
	Deliver(ctx context.Context, secret []byte, through Member, b *Batch) (*Receipt, error)
}

// Peer is another node.
type Peer struct {
	Member
	// Present ends once it has left, or has been evicted.
	Present context.Context
}

// member is what a node knows of another. The lock guards it.
type member struct {
	Peer
	leave   context.CancelFunc
	since   int64     // the number of the last batch that was sent before it was heard of
	renewed time.Time // no earlier than its leases were last extended, as far as that depends on this node
	twin    bool      // it has this node's URL, and that has been logged
}

// meet returns the member with an id, who may be new. It needs the lock.
func (n *Node) meet(id, url string) *member {
	if n.members[id] == nil {
		m := &member{since: n.number, renewed: time.Now()}
		m.ID, m.URL = id, url
		m.Present, m.leave = context.WithCancel(context.Background())
		n.members[id] = m
	}
	return n.members[id]
}

// noteMembers takes the list in the receipt of a batch. It needs the lock.
func (n *Node) noteMembers(list []Member, number int64) {
	listed := map[string]bool{}
	for _, row := range list {
		if listed[row.ID] = true; row.ID == n.id {
			continue
		}
		m := n.meet(row.ID, row.URL)
		if m.Batch != row.Batch {
			m.renewed = time.Now()
			if m.Batch != 0 && m.URL == n.config.URL && !m.twin {
				m.twin = true
				n.config.Log.Error("another node has the same --advertise; each needs its own", "url", m.URL)
			}
		}
		m.Member, m.since = row, 0
	}
	for id, m := range n.members {
		if !listed[id] && m.since < number {
			m.leave()
			delete(n.members, id)
		}
	}
}

// Peers returns the other nodes, in no order.
func (n *Node) Peers() []Peer {
	n.mu.Lock()
	defer n.mu.Unlock()
	return n.peers()
}

func (n *Node) peers() (all []Peer) {
	for _, m := range n.members {
		all = append(all, m.Peer)
	}
	return all
}

// Hear answers a node that cannot reach the database, or has just joined, and reports whether this one can. To say
// that it cannot is to promise that it will not evict the other for evictTime.
func (n *Node) Hear(from Member) (connected bool) {
	n.mu.Lock()
	defer n.mu.Unlock()
	connected = time.Since(n.direct) < doubtTime
	if from.ID != n.id {
		if m := n.meet(from.ID, from.URL); !connected {
			m.renewed = time.Now()
		}
	}
	return connected
}

// greet makes a node that has just joined known to the others, who may be playing on without the database on
// each other's word. It needs the lock.
func (n *Node) greet() {
	self := n.self()
	for _, peer := range n.peers() {
		n.workers.Go(func() {
			ctx, cancel := context.WithTimeout(n.ctx, queryTime)
			defer cancel()
			if _, err := n.config.Peers.Plead(ctx, n.Secret(), peer.Member, self); err != nil && n.ctx.Err() == nil {
				n.config.Log.Warn("another node does not answer at its --advertise", "url", peer.URL, "error", err)
			}
		})
	}
}

// plead keeps a node's leases through an outage of the database, and finds a courier if the fault is its own.
func (n *Node) plead() {
	for held := true; n.sleep(pleaEvery); {
		n.mu.Lock()
		doubting := !n.left && n.secret != nil && (n.failing || time.Since(n.renewed) >= doubtTime)
		self, peers, rooms := n.self(), n.peers(), len(n.leases)
		n.mu.Unlock()
		if doubting {
			n.askAll(self, peers)
		}
		was := held
		if held = n.leased(); was && !held && rooms > 0 {
			n.config.Log.Error("this node cannot tell whether others have its rooms, and has stopped them", "rooms", rooms)
		}
	}
}

// askAll extends the leases if every other node has promised, or is not running. It never revives leases that have
// lapsed: one that has promised now may have evicted this node before it lost the database itself.
func (n *Node) askAll(self Member, peers []Peer) {
	asked, spared := time.Now(), true
	ctx, cancel := context.WithTimeout(n.ctx, pleaTime)
	defer cancel()
	var asking sync.WaitGroup
	for _, peer := range peers {
		asking.Go(func() {
			connected, err := n.config.Peers.Plead(ctx, n.Secret(), peer.Member, self)
			n.mu.Lock()
			defer n.mu.Unlock()
			spared = spared && (err == nil && !connected || errors.Is(err, ErrStopped))
			if err == nil && connected && n.courier == nil {
				if n.courier = &peer.Member; n.failing {
					signal(n.wake)
				}
			}
		})
	}
	asking.Wait()
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.pleaded = n.failing; spared && n.leased() && len(peers) == len(n.members) {
		n.extend(asked)
	}
}

// tryDirect ends a node's need of a courier once its own connection works again. A batch that tried that itself
// could be held up for most of a lease.
func (n *Node) tryDirect() {
	for n.sleep(batchEvery) {
		if n.Courier() == nil {
			continue
		}
		ctx, cancel := context.WithTimeout(n.ctx, batchTime)
		err := n.config.Leases.WriteLocking(ctx, func(tx *database.Tx) error {
			return tx.Exec(`UPDATE cluster_state SET takeovers = 0 WHERE one = 0`) // which a read-only database refuses
		})
		if cancel(); err == nil {
			n.mu.Lock()
			n.noteContact(false)
			n.mu.Unlock()
		}
	}
}

// Courier returns a node that can reach the database while this one cannot, or nil.
func (n *Node) Courier() *Peer {
	n.mu.Lock()
	defer n.mu.Unlock()
	if !n.failing || n.courier == nil || n.members[n.courier.ID] == nil {
		return nil
	}
	return new(n.members[n.courier.ID].Peer)
}

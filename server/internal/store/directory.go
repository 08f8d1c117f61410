//go:build !js

package store

import (
	"context"
	"database/sql"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"ironstep/net/record"
	"ironstep/server/internal/database"
	"ironstep/sim"
)

const (
	// A node opens a room itself, which saves passing its socket on, unless it is fuller than another by more
	// than this share of its capacity.
	imbalance = 0.1
	// nearlyFull is the number of free places below which a node's own count of its rooms is too old to go by.
	nearlyFull = 32
	// lateTime is how long after its last renewal a node is given no more rooms.
	lateTime = 3 * batchEvery
)

// Claim implements Directory.
func (n *Node) Claim(ctx context.Context, code string) (Room, error) {
	n.awaitStart(ctx)
	n.flush(ctx, func(l *lease) bool { return l.code == code && l.released }) // one that has just closed
	n.mu.Lock()
	id, failing, busy := n.id, n.failing || !n.leased(), n.leases[code] != nil || n.opening[code] || n.draining
	if !failing && !busy {
		n.opening[code] = true
	}
	n.mu.Unlock()
	if failing {
		return nil, ErrUnavailable
	} else if busy {
		return nil, ErrElsewhere
	}

	const firstFence = 1
	ctx, cancel := context.WithTimeout(ctx, queryTime)
	defer cancel()
	err := n.config.DB.WriteLocking(ctx, func(tx *database.Tx) error {
		return claim(tx, code, sql.NullString{String: id, Valid: true}, firstFence)
	})
	n.mu.Lock()
	defer n.mu.Unlock()
	delete(n.opening, code)
	switch {
	case errors.Is(err, ErrUsed), errors.Is(err, ErrElsewhere):
		return nil, err
	case err != nil:
		return nil, unavailable(err)
	case id != n.id:
		return nil, ErrElsewhere
	}
	n.leases[code] = n.newLease(code, firstFence)
	return n.leases[code], nil
}

func claim(tx *database.Tx, code string, node sql.NullString, fence int64) error {
	fresh, err := tx.Changed(`INSERT INTO rooms (code, node, fence, version) VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING`, code, node, fence, sim.Version)
	if err == nil && !fresh {
		return ErrElsewhere
	}
	var used bool
	if err == nil {
		err = tx.Row(`SELECT EXISTS (SELECT 1 FROM records WHERE room = $1)`, code).Scan(&used)
	}
	if used {
		return ErrUsed
	}
	return err
}

// Place is where a room is. One that is Open, and is neither Here nor has a Holder, is between nodes.
type Place struct {
	Open, Here bool
	Holder     *Peer
}

// Locate finds a room. Without the database it finds only this node's.
func (n *Node) Locate(ctx context.Context, code string) (Place, error) {
	n.mu.Lock()
	here := n.leases[code] != nil && n.leases[code].Held() && !n.opening[code]
	n.mu.Unlock()
	if here {
		return Place{Open: true, Here: true}, nil
	}
	var place Place
	var id, url sql.NullString
	err := n.query(ctx, func(tx *database.Tx) (err error) {
		place.Open, err = database.Found(tx.Row(`SELECT id, url FROM rooms LEFT JOIN nodes ON id = node WHERE code = $1`, code).Scan(&id, &url))
		return err
	})
	n.mu.Lock()
	defer n.mu.Unlock()
	switch {
	case err != nil || !place.Open:
	case !id.Valid:
		signal(n.wake) // someone is waiting for it
	case id.String != n.id:
		place.Holder = new(n.meet(id.String, url.String).Peer)
	}
	return place, err
}

// query reads for a player who is waiting, and does not try a connection that is known to fail.
func (n *Node) query(ctx context.Context, f func(*database.Tx) error) error {
	if n.awaitStart(ctx); !n.Connected() {
		return ErrUnavailable
	}
	ctx, cancel := context.WithTimeout(ctx, queryTime)
	defer cancel()
	return unavailable(n.config.DB.Read(ctx, f))
}

// Vacant implements Directory.
func (n *Node) Vacant(ctx context.Context, code string) error {
	place, err := n.Locate(ctx, code)
	if err == nil && place.Open {
		return ErrElsewhere
	}
	return err
}

// RoomOf returns the code of the room in which a match is running, as far as the database knows, or "".
func (n *Node) RoomOf(ctx context.Context, match uint64) (code string, err error) {
	err = n.query(ctx, func(tx *database.Tx) error {
		_, err := database.Found(tx.Row(`SELECT room FROM records WHERE match_id = $1 AND state = 'running'`, record.FormatID(match)).Scan(&code))
		return err
	})
	return code, err
}

func (m *member) taking() bool { return m.Capacity > 0 && time.Since(m.renewed) < lateTime }

func (m Member) load() float64 {
	if m.Rooms >= m.Capacity {
		return math.Inf(1)
	}
	return float64(m.Rooms) / float64(m.Capacity)
}

// Choose returns the node that should open a new room, or nil for this one.
func (n *Node) Choose(ctx context.Context) *Peer {
	n.mu.Lock()
	own := n.self().load()
	var others []Peer
	for _, m := range n.members {
		if m.taking() && m.load()+imbalance < own {
			others = append(others, m.Peer)
		}
	}
	n.mu.Unlock()
	for len(others) > 0 {
		// The better of two, since all nodes would otherwise pick the same until they next hear from it.
		i, j := rand.N(len(others)), rand.N(len(others))
		if others[j].load() < others[i].load() {
			i = j
		}
		if peer := others[i]; n.hasRoom(ctx, peer.Member) {
			return &peer
		}
		others = slices.Delete(others, i, i+1)
	}
	return nil
}

func (n *Node) hasRoom(ctx context.Context, m Member) bool {
	if m.Capacity-m.Rooms < nearlyFull {
		_ = n.query(ctx, func(tx *database.Tx) error { // its own count is the next best
			return tx.Row(`SELECT COUNT(*) FROM rooms WHERE node = $1`, m.ID).Scan(&m.Rooms)
		})
	}
	return m.Rooms < m.Capacity
}

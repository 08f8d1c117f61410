//go:build !js

package cluster

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"ironstep/server/internal/rooms"
	"ironstep/server/internal/store"
)

const (
	// A survey is good for surveyEvery, and waits for surveyTime.
	surveyEvery, surveyTime = 250 * time.Millisecond, time.Second
	// The other nodes list about listedRooms between them, and each at least listedEach if it has them.
	listedRooms, listedEach = 2000, 20
)

// survey is the other nodes' listings. They change with every tick, so they are asked for and not stored.
type survey struct {
	turn    chan struct{} // a lock that a context can give up on
	at      time.Time
	replies map[string]*rooms.Reply // by node
}

// Survey implements rooms.Cluster. A node that does not answer keeps its last reply until it is evicted.
func (c *Cluster) Survey(ctx context.Context) []*rooms.Reply {
	s := &c.survey
	select {
	case s.turn <- struct{}{}:
		defer func() { <-s.turn }()
	case <-ctx.Done():
		return nil
	}
	if time.Since(s.at) >= surveyEvery {
		peers, replies := c.Peers(), map[string]*rooms.Reply{}
		for _, peer := range peers {
			if last := s.replies[peer.ID]; last != nil {
				replies[peer.ID] = last
			}
		}
		q := rooms.Query{Verb: rooms.List, Limit: max(listedRooms/max(len(peers), 1), listedEach)}
		c.askAll(ctx, peers, q, func(peer *store.Peer, reply *rooms.Reply) bool {
			replies[peer.ID] = reply
			return false
		})
		s.at, s.replies = time.Now(), replies
	}
	return slices.Collect(maps.Values(s.replies))
}

// askWhoHolds finds a room without the database.
func (c *Cluster) askWhoHolds(ctx context.Context, code string) (holder *store.Peer) {
	c.askAll(ctx, c.Peers(), rooms.Query{Verb: rooms.Holds, Code: code}, func(peer *store.Peer, reply *rooms.Reply) bool {
		if reply.Done {
			holder = peer
		}
		return reply.Done
	})
	return holder
}

// askAll passes the replies that come in time to take, one after another. It stops waiting once take has enough.
func (c *Cluster) askAll(ctx context.Context, peers []store.Peer, q rooms.Query, take func(*store.Peer, *rooms.Reply) (enough bool)) {
	ctx, cancel := context.WithTimeout(ctx, surveyTime)
	defer cancel()
	var asking sync.WaitGroup
	var mu sync.Mutex
	for _, peer := range peers {
		asking.Go(func() {
			reply, err := c.query(ctx, &peer, q)
			mu.Lock()
			defer mu.Unlock()
			if err == nil && take(&peer, reply) {
				cancel()
			}
		})
	}
	asking.Wait()
}

//go:build !js

// Package cluster makes several servers one. It finds the node for a room, passes sockets and queries on to it,
// and answers the other nodes, who prove themselves with a secret from the database. Who holds which room is
// for the store to say. docs/cluster.md is its manual. It may import net and the server's rooms and store.
package cluster

import (
	"context"
	"encoding/json"
	"math/rand/v2"
	"net/http"
	"time"

	"github.com/coder/websocket"

	"ironstep/net/wire"
	"ironstep/server/internal/rooms"
	"ironstep/server/internal/store"
)

const (
	// waitTime is how long a socket waits for a room that is between nodes: less than a client bears in silence.
	waitTime = 5 * time.Second
	// lookEvery is about how often it looks meanwhile, and callTime how long a node has to answer.
	lookEvery, callTime = 250 * time.Millisecond, 2 * time.Second
)

// Cluster is a node, with its way to the others. It is safe for concurrent use.
type Cluster struct {
	*store.Node
	url    string
	caller caller
	survey survey
}

// Join is store.Join, with Peers that are called through a transport.
func Join(config store.NodeConfig, transport http.RoundTripper) (*Cluster, error) {
	c := &Cluster{url: config.URL, survey: survey{turn: make(chan struct{}, 1)}}
	c.caller.client = &http.Client{
		Transport:     transport,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	config.Peers = c.caller
	var err error
	c.Node, err = store.Join(config)
	return c, err
}

// Close is that of the Node.
func (c *Cluster) Close() error {
	defer c.caller.client.CloseIdleConnections()
	return c.Node.Close()
}

// errand is something to be done at a room's node.
type errand struct {
	code  string
	opens bool // if there is no such room, it goes to the node that should open one
	stays bool // it goes to no other node, and only waits for a room that is on its way here
	hasty bool // it does not wait
	do    func(context.Context, *store.Peer) error
}

// run reports whether another node has done the errand. If none has, this one is left with it, and its store will
// say what there is to say: that the room is here, or does not exist, or cannot be found.
func (c *Cluster) run(ctx context.Context, e errand) (done bool) {
	ctx, cancel := context.WithTimeout(ctx, waitTime)
	defer cancel()
	for {
		peer, wait := c.find(ctx, e)
		if peer != nil && c.try(ctx, e, peer) {
			return true
		}
		if peer == nil && !wait || e.hasty {
			return false
		}
		select {
		case <-time.After(lookEvery/2 + rand.N(lookEvery)):
		case <-ctx.Done():
			return false
		}
	}
}

func (c *Cluster) try(ctx context.Context, e errand, peer *store.Peer) bool {
	ctx, cancel := context.WithTimeout(ctx, callTime)
	defer cancel()
	defer context.AfterFunc(peer.Present, cancel)()
	return e.do(ctx, peer) == nil
}

// find returns the node to go to, or else whether to look again.
func (c *Cluster) find(ctx context.Context, e errand) (peer *store.Peer, wait bool) {
	switch place, err := c.Locate(ctx, e.code); {
	case place.Here || e.stays && (err != nil || !place.Open):
		return nil, false
	case e.stays:
		return nil, place.Holder == nil || place.Holder.URL == c.url // its predecessor, who has yet to be evicted
	case err != nil:
		if peer = c.askWhoHolds(ctx, e.code); peer == nil {
			peer = c.Courier()
		}
		return peer, false
	case place.Open:
		return place.Holder, true
	case e.opens:
		return c.Choose(ctx), false
	}
	return nil, false
}

// Pass implements rooms.Cluster. A socket is passed on at most once.
func (c *Cluster) Pass(ctx context.Context, v rooms.Visit) (far *websocket.Conn, present context.Context) {
	claim, _ := json.Marshal(v) // it has no value that JSON lacks
	dial := func(ctx context.Context, peer *store.Peer) (err error) {
		url := peer.URL + socketPath
		far, _, err = websocket.Dial(ctx, url, &websocket.DialOptions{HTTPClient: c.caller.client, HTTPHeader: proof(c.Secret(), url, claim)})
		present = peer.Present
		return err
	}
	if !c.run(ctx, errand{code: v.Link.Code, opens: !v.Guessing, stays: v.Passed, do: dial}) {
		return nil, nil
	}
	far.SetReadLimit(wire.MaxMessage)
	return far, present
}

// Ask implements rooms.Cluster.
func (c *Cluster) Ask(ctx context.Context, q rooms.Query) (reply *rooms.Reply) {
	if q.Code == "" {
		if q.Code, _ = c.RoomOf(ctx, q.Match); q.Code == "" { // without the database there is no record to wait for
			return nil
		}
	}
	ask := func(ctx context.Context, peer *store.Peer) (err error) {
		reply, err = c.query(ctx, peer, q)
		return err
	}
	if !c.run(ctx, errand{code: q.Code, opens: q.Verb == rooms.Arrange, hasty: q.Verb == rooms.Await, do: ask}) {
		return nil
	}
	return reply
}

func (c *Cluster) query(ctx context.Context, peer *store.Peer, q rooms.Query) (*rooms.Reply, error) {
	return call[rooms.Reply](ctx, c.caller, c.Secret(), peer.URL+queryPath, q)
}

// Others implements rooms.Cluster.
func (c *Cluster) Others() (sockets, vacancies int) {
	for _, peer := range c.Peers() {
		sockets, vacancies = sockets+peer.Sockets, vacancies+max(peer.Capacity-peer.Rooms, 0)
	}
	return sockets, vacancies
}

//go:build !js

package rooms

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/coder/websocket"

	"ironstep/net/catalog"
	"ironstep/net/wire"
	"ironstep/net/ws"
	"ironstep/server/internal/lobby"
	"ironstep/server/internal/store"
)

// Cluster is the other nodes of a server that has some; see cluster.Cluster.
type Cluster interface {
	// Pass returns a socket to the node that holds a visit's room or should open it, and a context that ends if
	// that node is lost. With no socket, the visit is this node's to answer.
	Pass(context.Context, Visit) (*websocket.Conn, context.Context)
	// Ask puts a query to such a node. With no reply, it is this node's to answer.
	Ask(context.Context, Query) *Reply
	// Survey returns the other nodes' recent replies to a List. They are shared, and must not be changed.
	Survey(context.Context) []*Reply
	// Others adds up the other nodes' Sockets, and the rooms that they may still open. It never waits.
	Others() (sockets, vacancies int)
}

// Verb is what a Query asks for. Nodes of different releases exchange them.
type Verb string

// The verbs. Most are the methods of a Hub with the same name.
const (
	Await   Verb = "await"
	File    Verb = "file"
	Arrange Verb = "arrange"
	CallOff Verb = "call_off"
	List    Verb = "list"  // the best Limit of the node's own Rooms, and of its Live matches
	Holds   Verb = "holds" // whether the node has the room
)

// Query is a call of a hub's method that may have to be carried out on another node.
type Query struct {
	Verb        Verb
	Code        string
	Match       uint64 // finds the room if there is no Code
	Tag         string
	File        catalog.FileID
	Arrangement *lobby.Arrangement
	Limit       int
}

// Reply is the answer to a Query.
type Reply struct {
	Done    bool // the room was there, and has done what was asked
	Failure string
	File    []byte
	Rooms   []ws.Listing
	Live    []ws.LiveMatch
}

func (r *Reply) err() error {
	if r.Failure == "" {
		return nil
	}
	for _, known := range []error{ErrCodeTaken, ErrFull, store.ErrElsewhere, store.ErrUnavailable} {
		if r.Failure == known.Error() {
			return known
		}
	}
	return errors.New(r.Failure)
}

// ask has a query answered by the node that holds its room.
func (h *Hub) ask(q Query) *Reply {
	if h.config.Cluster != nil && h.find(q.Code) == nil {
		if reply := h.config.Cluster.Ask(h.ctx, q); reply != nil {
			return reply
		}
	}
	return new(h.Answer(h.ctx, q))
}

// Answer carries out a query on this node's own rooms.
func (h *Hub) Answer(ctx context.Context, q Query) (reply Reply) {
	switch r := h.find(q.Code); {
	case q.Verb == List:
		reply.Rooms, reply.Live = ranked(h.ownListings()), h.ownLive()
		slices.SortFunc(reply.Live, func(a, b ws.LiveMatch) int { return cmp.Or(b.Spectators-a.Spectators, cmp.Compare(a.Code, b.Code)) })
		reply.Rooms, reply.Live = reply.Rooms[:min(len(reply.Rooms), q.Limit)], reply.Live[:min(len(reply.Live), q.Limit)]
	case q.Verb == Arrange && q.Arrangement != nil:
		if err := h.arrange(q.Code, *q.Arrangement); errors.Is(err, store.ErrUnavailable) {
			reply.Failure = store.ErrUnavailable.Error()
		} else if err != nil {
			reply.Failure = err.Error()
		}
	case q.Verb == Await:
		reply.Done = r != nil && r.do(func() {})
		h.config.Store.Settle(ctx)
	case r == nil:
	case q.Verb == Holds:
		reply.Done = r.files.Held()
	case q.Verb == File:
		reply.File = []byte(r.file(q.File))
	case q.Verb == CallOff:
		reply.Done = r.ifArranged(q.Tag, func() { r.close(wire.RefusedCalledOff) })
	}
	return reply
}

func (h *Hub) survey() []*Reply {
	if h.config.Cluster == nil {
		return nil
	}
	return h.config.Cluster.Survey(h.ctx)
}

func (h *Hub) others() (sockets, vacancies int) {
	if h.config.Cluster == nil {
		return 0, 0
	}
	return h.config.Cluster.Others()
}

// distinct drops the later listings of a room that has just moved between nodes.
func distinct[Item any](list []Item, code func(Item) string) []Item {
	seen := map[string]bool{}
	return slices.DeleteFunc(list, func(item Item) bool {
		again := seen[code(item)]
		seen[code(item)] = true
		return again
	})
}

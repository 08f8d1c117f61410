//go:build !js

package rooms

import (
	"context"
	"errors"
	"time"

	"ironstep/net/wire"
	"ironstep/server/internal/limits"
	"ironstep/server/internal/lobby"
	"ironstep/server/internal/store"
)

// enter puts a client in the room with a code, which it may have to create.
func (h *Hub) enter(c *client, v Visit, hello *wire.Hello) (*room, error) {
	mayGuess := h.mayGuess(v)
	for {
		r, err := h.findOrCreate(c, v.Link.Code, hello, mayGuess)
		if errors.Is(err, store.ErrUnavailable) {
			refusal := wire.Refuse(wire.RefusedUnavailable, "")
			refusal.Fatal = hello.Intent == wire.IntentCreate // any other may have a place to come back to
			return nil, refusal
		} else if err != nil {
			return nil, err // after store.ErrElsewhere the client dials again, and is passed on
		}
		select {
		case <-r.ready:
		case <-c.ctx.Done():
			return nil, c.ctx.Err()
		}
		if r.do(func() { err = r.join(c, hello, mayGuess) }) {
			return r, err
		}
		// The room closed just now, and has left the hub.
	}
}

func (h *Hub) mayGuess(v Visit) bool {
	return !v.Guessing && h.config.Addresses.MayGuess(v.Addr, time.Now())
}

func (h *Hub) findOrCreate(c *client, code string, hello *wire.Hello, mayGuess bool) (*room, error) {
	addresses := h.config.Addresses
	switch r := h.find(code); {
	case c.ctx.Err() != nil:
		return nil, c.ctx.Err()
	case r != nil:
		return r, nil
	case !mayGuess:
		return nil, wire.Refuse(wire.RefusedTooMany, "")
	case hello.Intent != wire.IntentCreate:
		if err := h.config.Store.Vacant(c.ctx, code); err != nil {
			return nil, err
		}
		addresses.Missed(c.addr, time.Now())
		return nil, wire.Refuse(wire.RefusedNoRoom, "")
	case !addresses.Take(c.addr, limits.Rooms, time.Now()):
		return nil, wire.Refuse(wire.RefusedTooMany, "")
	}
	created := false
	r, err := h.findOrOpen(c.ctx, code, func(r *room) {
		r.creator, r.counted, r.claim, r.lobby = c.addr, true, h.memory.Claim(c.addr), lobby.New(h.builtins, hello.Public)
		_, _ = r.lobby.Join(c.visitor(hello), time.Now()) // now, so that the creator is the owner; an empty lobby refuses nobody
		r.log.Info("room opened", "public", hello.Public, "address", c.addr)
		created = true
	})
	if !created {
		addresses.Release(c.addr, limits.Rooms, time.Now())
	}
	switch {
	case errors.Is(err, store.ErrUsed): // its links lead to the replay, for as long as that is kept
		addresses.Missed(c.addr, time.Now())
		return nil, wire.Refuse(wire.RefusedCodeTaken, "")
	case errors.Is(err, ErrFull):
		return nil, wire.Refuse(wire.RefusedFull, "")
	}
	return r, err
}

// findOrOpen returns the room with a code. If there is none it claims the code, which may take a while, and has
// furnish give the new room its lobby.
func (h *Hub) findOrOpen(ctx context.Context, code string, furnish func(*room)) (*room, error) {
	if r, err := h.findOrReserve(code); r != nil || err != nil {
		return r, err
	}
	files, err := h.config.Store.Claim(ctx, code)
	h.mu.Lock()
	defer h.mu.Unlock()
	close(h.claiming[code])
	delete(h.claiming, code)
	if err != nil {
		return nil, err
	}
	if h.ctx.Err() != nil {
		files.Release()
		return nil, h.ctx.Err()
	}
	r := h.newRoom(files)
	furnish(r)
	close(r.ready)
	h.add(r)
	return r, nil
}

// findOrReserve returns neither a room nor an error if the code is now the caller's to claim.
func (h *Hub) findOrReserve(code string) (*room, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for over := h.claiming[code]; over != nil; over = h.claiming[code] {
		h.mu.Unlock()
		<-over
		h.mu.Lock()
	}
	switch {
	case h.ctx.Err() != nil:
		return nil, h.ctx.Err()
	case h.rooms[code] != nil:
		return h.rooms[code], nil
	case len(h.rooms)+len(h.claiming) >= h.config.MaxRooms:
		return nil, ErrFull
	}
	h.claiming[code] = make(chan struct{})
	return nil, nil
}

// adopt brings back a stored room, however many the hub has. It displaces one of the same code that has yet to
// find that its lease is lost.
func (h *Hub) adopt(files store.Room) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.ctx.Err() != nil {
		files.Release()
		return
	}
	h.add(h.newRoom(files))
}

// add needs the hub's lock.
func (h *Hub) add(r *room) {
	h.rooms[r.code] = r
	h.config.Metrics.Rooms.Inc()
	h.running.Go(r.run)
}

func (h *Hub) remove(r *room) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.rooms[r.code] == r {
		delete(h.rooms, r.code)
	}
	h.config.Metrics.Rooms.Dec()
	if r.counted {
		h.config.Addresses.Release(r.creator, limits.Rooms, time.Now())
	}
}

//go:build !js

package rooms

import (
	"bytes"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"golang.org/x/time/rate"

	"ironstep/net/wire"
	"ironstep/sim/rules"
)

const (
	// A room may ask for jobBurst slow jobs at once, and then for one in each jobEvery.
	jobEvery, jobBurst = 2 * time.Second, 5
	// byteCost is a guess at what parsing takes, for a job's place in the queue.
	byteCost = time.Microsecond
	// maxWaiting is how many of one client's requests may wait for a job.
	maxWaiting = requestBurst
)

// jobs is a room's slow work. While a job is under way the room's lock is free, so pings and chat are
// answered, but requests wait: each is carried out on the lobby that its sender expected.
type jobs struct {
	allowance *rate.Limiter
	busy      bool
	lastTook  time.Duration
	waiting   []request
}

// request is a message for the lobby or the match.
type request struct {
	by      *client
	message wire.Message
	file    upload // with the last part of one
}

// upload is a file's parts so far. Its client's account holds each.
type upload struct {
	kind  wire.FileKind
	name  string
	parts [][]byte
	size  int
}

func (c *client) release(u upload) {
	for _, part := range u.parts {
		c.buffers.Release(part)
	}
}

// inOrder carries out a request once those before it are done.
func (r *room) inOrder(q request) {
	waiting := 0
	for _, other := range r.jobs.waiting {
		if other.by.member == q.by.member {
			waiting++
		}
	}
	if waiting >= maxWaiting {
		q.by.release(q.file)
		q.by.refuse(wire.Refuse(wire.RefusedTooFast, ""))
		return
	}
	r.jobs.waiting = append(r.jobs.waiting, q)
	r.catchUp()
}

func (r *room) catchUp() {
	for !r.jobs.busy && len(r.jobs.waiting) > 0 {
		q := r.jobs.waiting[0]
		r.jobs.waiting = slices.Delete(r.jobs.waiting, 0, 1)
		if current := r.clients[q.by.member.ID]; !r.lobby.Has(q.by.member) || current != nil && current != q.by {
			continue // its sender has been removed, or has begun afresh
		}
		if err := r.carryOut(q); err != nil {
			q.by.release(q.file)
			q.by.refuse(err)
		}
	}
}

// forgetUploads lets go of the files of a client that is gone, which no budget counts any more.
func (r *room) forgetUploads(c *client) {
	c.upload = upload{}
	r.jobs.waiting = slices.DeleteFunc(r.jobs.waiting, func(q request) bool { return q.by == c && q.file.parts != nil })
}

// slowly has the hub's worker run work, about a file of a size, and then the commit that it returns, with
// the room's lock. The commit's error goes to the client. If ctx ends first, nothing happens.
func (r *room) slowly(ctx context.Context, c *client, size int, work func() (commit func() error)) error {
	if !r.jobs.allowance.Allow() {
		return wire.Refuse(wire.RefusedTooFast, "")
	}
	cost := max(r.jobs.lastTook, time.Duration(size)*byteCost)
	r.jobs.busy = true
	r.hub.running.Go(func() {
		took, _ := r.hub.slow.Do(ctx, c.addr, cost, func() {
			r.hub.giveWay()
			var commit func() error
			if !r.unlocked(func() { commit = work() }) {
				return
			}
			r.hub.giveWay()
			r.do(func() {
				if err := commit(); err != nil {
					c.refuse(err)
				}
			})
		})
		r.do(func() {
			r.jobs.busy, r.jobs.lastTook = false, took
			r.catchUp()
		})
	})
	return nil
}

// gather takes a part of a file. After a refusal the rest of its parts do not follow on, and are let go by.
func (r *room) gather(c *client, part *wire.Upload) error {
	if part.Offset == 0 {
		c.release(c.upload)
		c.upload = upload{}
		if err := r.lobby.MaySetUp(c.member); err != nil {
			return err
		}
		if part.Kind != wire.FileRecord && part.Size > rules.MaxFileBytes {
			return wire.Refuse(wire.RefusedFile, fmt.Sprintf("it is over the limit of %d KiB", rules.MaxFileBytes>>10))
		}
		c.upload = upload{kind: part.Kind, name: part.Name}
	}
	if part.Offset != c.upload.size {
		return nil
	}
	data := slices.Clone(part.Data) // without the spare room of the buffer that it was read into
	c.buffers.Hold(data)
	if c.upload.parts, c.upload.size = append(c.upload.parts, data), c.upload.size+len(data); c.upload.size >= part.Size {
		file := c.upload
		c.upload = upload{}
		r.inOrder(request{by: c, message: &wire.Upload{}, file: file})
	}
	return nil
}

func (r *room) parse(c *client, u upload) error {
	if err := r.lobby.MaySetUp(c.member); err != nil {
		return err
	}
	return r.slowly(c.ctx, c, u.size, func() func() error {
		file, err := r.hub.builtins.Parse(u.kind, u.name, bytes.Join(u.parts, nil))
		c.release(u)
		return func() error {
			if err == nil {
				err = r.lobby.Use(c.member, file, r.claim.Ask)
			}
			if err == nil {
				r.publish()
			}
			return err
		}
	})
}

func (r *room) start(c *client) error {
	if r.lobby.RunBy(c.member) {
		r.freeSeats()
	}
	draft, err := r.lobby.Draft(c.member, rand.Uint64())
	if err != nil {
		return err
	}
	return r.slowly(r.hub.ctx, c, draft.Bytes(), func() func() error {
		state, err := draft.Make()
		return func() error {
			if err != nil {
				return err
			}
			if !r.claim.Ask(r.lobby.Bytes() + matchBytes(state.World)) {
				return wire.Refuse(wire.RefusedHeavy, "")
			}
			header, err := r.lobby.Start(c.member, draft)
			if header.ID = r.lobby.ArrangedID(); err == nil {
				r.launch(header, state, "match started")
			}
			return err
		}
	})
}

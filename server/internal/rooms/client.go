//go:build !js

package rooms

import (
	"context"
	"errors"
	"net/netip"
	"sync"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"
	"golang.org/x/time/rate"

	"ironstep/net/wire"
	"ironstep/server/internal/community"
	"ironstep/server/internal/limits"
	"ironstep/server/internal/lobby"
	"ironstep/server/internal/metrics"
	"ironstep/server/internal/store"
)

// A connection's limits. One that sends faster is read more slowly, so that no order is ever lost.
const (
	messagesPerSecond, messageBurst = 100, 400
	// A message also counts once more for each bytesPerMessage in it, which makes 1 MB a second.
	bytesPerMessage = 10 << 10

	requestsPerSecond, requestBurst = 10, 30 // to the lobby
	chatsPerSecond, chatBurst       = 1, 6   // lines and beacons

	// A reader that falls this far behind is dropped. Each message counts for queueOverhead more than
	// its length, so that about seven minutes of idle turns also fill the queue.
	maxQueuedBytes = 16 << 20
	queueOverhead  = 2 << 10

	// A request for a keyframe or for history waits until no more than this is queued.
	drainedBytes = 256 << 10

	// farewellTime is how long a dismissed client has to take its last messages.
	farewellTime = 2 * time.Second
)

// Why the server cuts a connection. The texts are labels of a metric.
var (
	errSlowReader = errors.New(metrics.SlowReader)
	errSilent     = errors.New(metrics.Silent)
	errOverBudget = errors.New(metrics.OverBudget)
)

// client is one socket. Its own two goroutines do all the waiting, so a room never does.
type client struct {
	addr       netip.Addr
	line       line
	metrics    *metrics.Metrics
	ctx        context.Context // ends with the connection
	cut        context.CancelCauseFunc
	pace       *rate.Limiter
	wake, sent chan struct{}
	buffers    *limits.Account // counts its queue and its upload
	plain      bool            // its decoder takes no extensions
	spoke      atomic.Bool     // something has been written since keepAlive last looked

	// These are set before it joins a room.
	key       community.Key // zero for a guest
	persona   int
	admission community.Admission

	mu        sync.Mutex
	queue     [][]byte
	queued    int // bytes, with those being written
	dismissed bool
	lease     store.Room // its room's, or nil

	// The room's lock guards the rest.
	room                   *room // nil until it has joined
	member                 *lobby.Member
	window                 uint64 // its wire.Window's ID
	requests, chats, saves *rate.Limiter
	upload                 upload
}

func (h *Hub) newClient(addr netip.Addr, plain bool) *client {
	c := &client{
		addr: addr, plain: plain, metrics: h.config.Metrics, wake: make(chan struct{}, 1), sent: make(chan struct{}, 1),
		pace:     rate.NewLimiter(messagesPerSecond, messageBurst),
		requests: rate.NewLimiter(requestsPerSecond, requestBurst),
		saves:    rate.NewLimiter(chatsPerSecond, 1),
		chats:    rate.NewLimiter(chatsPerSecond, chatBurst),
	}
	c.ctx, c.cut = context.WithCancelCause(h.ctx)
	c.buffers = h.buffers.Open(addr, func() { c.cut(errOverBudget) })
	return c
}

// Send sends or queues an encoded message. It never blocks.
func (c *client) Send(message []byte) {
	watching := c.watching()
	c.mu.Lock()
	if !watching && c.sendAtOnce(message) {
		c.mu.Unlock()
		return
	}
	if c.queued += len(message) + queueOverhead; c.queued > maxQueuedBytes {
		c.cut(errSlowReader)
	} else if !c.dismissed && c.ctx.Err() == nil {
		c.buffers.Hold(message)
		c.queue = append(c.queue, message)
	}
	c.mu.Unlock()
	if !watching {
		c.flush()
	}
}

// sendAtOnce reports whether the line has taken a message, without the writer. It needs the client's lock.
func (c *client) sendAtOnce(message []byte) bool {
	if c.queued > 0 || c.dismissed || c.lapsed() {
		return false
	}
	begun, finished := c.line.offer(message)
	if begun {
		c.noteSent(len(message))
	}
	if begun && !finished {
		c.flush()
	}
	return begun
}

// lapsed reports that the client's room is no longer this server's, as when the node has been frozen in the middle
// of a turn. It needs the client's lock.
func (c *client) lapsed() bool { return c.lease != nil && !c.lease.Held() }

func (c *client) noteSent(size int) {
	c.spoke.Store(true)
	c.metrics.SentBytes.Add(float64(size))
}

// watching reports whether the client is a spectator of a match. Its messages then wait for flush.
func (c *client) watching() bool {
	return c.room != nil && c.room.match != nil && c.room.lobby.SeatOf(c.member) == wire.NoSeat
}

func (c *client) tell(message wire.Message) {
	if c.plain {
		c.Send(wire.EncodePlain(message))
	} else {
		c.Send(wire.Encode(message))
	}
}

func (c *client) flush() { signal(c.wake) }

// signal wakes whoever waits on a channel with room for one, now or next.
func signal(to chan struct{}) {
	select {
	case to <- struct{}{}:
	default:
	}
}

// awaitDrain returns when the client has taken nearly all that it has been sent, or is gone.
func (c *client) awaitDrain() {
	for c.ctx.Err() == nil {
		c.mu.Lock()
		drained := c.queued <= drainedBytes
		c.mu.Unlock()
		if drained {
			return
		}
		c.flush()
		select {
		case <-c.sent:
		case <-c.ctx.Done():
		}
	}
}

// refuse tells the client of a *wire.Refusal, and dismisses it if that is fatal.
func (c *client) refuse(err error) {
	refusal, ok := errors.AsType[*wire.Refusal](err)
	if !ok {
		refusal = wire.Refuse(wire.RefusedProtocol, err.Error())
	}
	c.metrics.Refusals.WithLabelValues(string(refusal.Reason)).Inc()
	if c.tell(refusal); refusal.Fatal {
		c.dismiss()
	}
}

// bind has a client sent nothing but a farewell once a room is no longer held.
func (c *client) bind(lease store.Room) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.lease = lease
}

// dismiss ends the connection once what is queued has been sent.
func (c *client) dismiss() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.dismissed {
		c.dismissed = true
		c.flush()
		time.AfterFunc(farewellTime, func() { c.cut(nil) })
	}
}

// write sends what is queued until the connection ends.
func (c *client) write(socket *websocket.Conn) {
	defer c.cut(nil)
	var batch [][]byte
	for last := false; !last; {
		select {
		case <-c.wake:
		case <-c.ctx.Done():
			return
		}
		c.mu.Lock()
		batch, c.queue, last = c.queue, batch[:0], c.dismissed
		lapsed := !last && c.lapsed()
		c.mu.Unlock()
		if lapsed {
			return
		}
		if _, err := c.line.Write(nil); err != nil {
			return
		}

		size := 0
		for i, message := range batch {
			if socket.Write(context.Background(), websocket.MessageBinary, message) != nil {
				return
			}
			c.buffers.Release(message)
			size, batch[i] = size+len(message), nil
		}
		if size > 0 {
			c.noteSent(size)
		}
		c.mu.Lock()
		c.queued -= size + len(batch)*queueOverhead
		c.mu.Unlock()
		signal(c.sent)
	}
	_ = socket.Close(websocket.StatusNormalClosure, "")
}

// throttle waits until the client may have sent a message of a size.
func (c *client) throttle(size int) {
	if wait := c.pace.ReserveN(time.Now(), 1+size/bytesPerMessage).Delay(); wait > 0 {
		c.metrics.Throttled.Inc()
		select {
		case <-time.After(wait):
		case <-c.ctx.Done():
		}
	}
}

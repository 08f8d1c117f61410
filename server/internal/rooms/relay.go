//go:build !js

package rooms

import (
	"context"
	"sync"
	"time"

	"github.com/coder/websocket"
)

const (
	// A node leaves no socket silent for over twice quietTime, so that a balancer can soon tell a frozen one.
	quietTime = 500 * time.Millisecond
	pongTime  = 5 * time.Second
)

// passOn serves a socket to its end if its room is on another node, and reports whether it was.
func (h *Hub) passOn(c *client, socket *websocket.Conn, silence *time.Timer, v Visit) bool {
	if h.config.Cluster == nil {
		return false
	}
	if r := h.find(v.Link.Code); r != nil && r.files.Held() {
		return false
	}
	v.Guessing = !h.mayGuess(v)
	far, node := h.config.Cluster.Pass(c.ctx, v)
	if far == nil {
		return false
	}
	silence.Stop()
	h.config.Metrics.Passed.Inc()
	defer h.config.Metrics.Passed.Dec()
	// What a node that has only left said last is still to be delivered.
	defer context.AfterFunc(node, func() { time.AfterFunc(quietTime, func() { c.cut(nil) }) })()
	c.relay(socket, far)
	return true
}

// relay copies messages both ways until either side ends. The far node judges them, and times the silences.
func (c *client) relay(near, far *websocket.Conn) {
	var down sync.WaitGroup
	down.Go(func() {
		defer c.dismiss()
		for {
			_, data, err := far.Read(context.Background()) // closing far ends it
			if err != nil {
				return
			}
			c.Send(data)
			c.awaitDrain()
		}
	})
	for {
		data, err := c.readBytes(near)
		if c.refuseIfAtFault(err); err != nil || far.Write(c.ctx, websocket.MessageBinary, data) != nil {
			break
		}
	}
	c.dismiss()
	defer time.AfterFunc(quietTime, func() { _ = far.CloseNow() }).Stop()
	_ = far.Close(websocket.StatusNormalClosure, "") // in order, so that a Leave is read
	down.Wait()
}

// keepAlive pings a socket on which nothing else is being sent, until the connection ends.
func (c *client) keepAlive(socket *websocket.Conn) {
	var pings sync.WaitGroup
	defer pings.Wait()
	for {
		select {
		case <-time.After(quietTime):
		case <-c.ctx.Done():
			return
		}
		c.mu.Lock()
		idle := c.queued == 0
		c.mu.Unlock()
		if !c.spoke.Swap(false) && idle {
			pings.Go(func() {
				ctx, cancel := context.WithTimeout(c.ctx, pongTime)
				defer cancel()
				_ = socket.Ping(ctx) // the answer does not matter
			})
		}
	}
}

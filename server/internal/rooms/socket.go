//go:build !js

package rooms

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/netip"
	"slices"
	"sync"
	"time"

	"github.com/coder/websocket"

	"ironstep/net/wire"
	"ironstep/net/ws"
	"ironstep/server/internal/community"
	"ironstep/server/internal/limits"
	"ironstep/server/internal/metrics"
)

// Visit is what is known of a socket before it speaks.
type Visit struct {
	Link  ws.Link
	Hosts community.Hosts
	Addr  netip.Addr
	Plain bool // its decoder takes no extensions

	// Passed means that it comes through another node; Guessing, that its address has tried too many codes there.
	Passed, Guessing bool
}

// Serve upgrades a request for a room, and returns when the connection has ended.
func (h *Hub) Serve(w http.ResponseWriter, request *http.Request, v Visit) {
	h.accept(w, request, v, func(c *client, socket *websocket.Conn, silence *time.Timer) {
		if !h.passOn(c, socket, silence, v) {
			h.converse(c, socket, silence, v)
		}
	})
}

// accept upgrades a request and, if the limits allow, has talk read the socket. That is cut when silence runs out.
func (h *Hub) accept(w http.ResponseWriter, request *http.Request, v Visit, talk func(c *client, socket *websocket.Conn, silence *time.Timer)) {
	addr := v.Addr
	serving, roomy := h.connect()
	if !serving {
		http.Error(w, "The server is stopping.", http.StatusServiceUnavailable)
		return
	}
	defer h.disconnect()

	c := h.newClient(addr, v.Plain)
	defer c.buffers.Close()
	defer c.cut(nil)
	socket, err := websocket.Accept(tap{w, &c.line}, request, &websocket.AcceptOptions{
		OriginPatterns: h.config.Origins,
		OnPingReceived: func(context.Context, []byte) bool { c.throttle(0); return true },
		OnPongReceived: func(context.Context, []byte) { c.throttle(0) },
	})
	if err != nil {
		h.config.Metrics.Refusals.WithLabelValues(metrics.BadHandshake).Inc() // Accept has answered with the cause
		return
	}
	// This ends any read or write. A context for each would cost more than the message.
	context.AfterFunc(c.ctx, func() { _ = c.line.Close() })
	socket.SetReadLimit(-1) // the reader refuses a long message in words
	var writer sync.WaitGroup
	writer.Go(func() { c.write(socket) })
	if v.Passed {
		h.passedIn.Add(1)
		defer h.passedIn.Add(-1)
	} else if h.config.Cluster != nil {
		writer.Go(func() { c.keepAlive(socket) })
	}

	switch {
	case !roomy:
		c.refuse(wire.Refuse(wire.RefusedFull, ""))
	case !h.config.Addresses.Take(addr, limits.Connections, time.Now()):
		c.refuse(wire.Refuse(wire.RefusedTooMany, ""))
	default:
		silence := time.AfterFunc(h.config.HandshakeTime, func() { c.cut(errSilent) })
		talk(c, socket, silence)
		silence.Stop()
		h.config.Addresses.Release(addr, limits.Connections, time.Now())
	}

	c.dismiss()
	<-c.ctx.Done()
	_ = socket.CloseNow()
	writer.Wait()
	if cause := context.Cause(c.ctx); slices.Contains([]error{errSlowReader, errSilent, errOverBudget}, cause) {
		h.config.Metrics.Drops.WithLabelValues(cause.Error()).Inc()
		h.config.Log.Info("connection dropped", "room", v.Link.Code, "address", addr, "reason", cause.Error())
	}
}

// connect counts a connection in, unless the hub is no longer serving. One too many is still counted
// while it is being refused.
func (h *Hub) connect() (serving, roomy bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.ctx.Err() != nil {
		return false, false
	}
	h.running.Add(1)
	h.connections++
	h.config.Metrics.Connections.Inc()
	return true, h.connections <= h.config.MaxConnections
}

func (h *Hub) disconnect() {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.connections--
	h.config.Metrics.Connections.Dec()
	h.running.Done()
}

// converse takes a client's Hello, and then passes its messages to its room.
func (h *Hub) converse(c *client, socket *websocket.Conn, silence *time.Timer, v Visit) {
	r, err := h.greet(c, socket, v)
	if err != nil {
		c.refuseIfAtFault(err)
		return
	}
	for present := true; present && err == nil; {
		silence.Reset(h.config.IdleTime)
		var message wire.Message
		if message, err = c.read(socket); err == nil {
			present = r.deliver(c, h.vet(c, message))
		}
	}
	r.do(func() {
		c.refuseIfAtFault(err)
		r.part(c)
	})
}

// refuseIfAtFault tells a client why its connection ends, unless it has simply been lost.
func (c *client) refuseIfAtFault(err error) {
	if refusal, ok := errors.AsType[*wire.Refusal](err); ok {
		c.refuse(refusal)
	}
}

// read returns the next message. Its error is a *wire.Refusal if the message is at fault.
func (c *client) read(socket *websocket.Conn) (wire.Message, error) {
	data, err := c.readBytes(socket)
	if err != nil {
		return nil, err
	}
	message, err := wire.Decode(data)
	if err != nil {
		return nil, wire.Refuse(wire.RefusedProtocol, err.Error())
	}
	return message, nil
}

func (c *client) readBytes(socket *websocket.Conn) ([]byte, error) {
	_, reader, err := socket.Reader(context.Background())
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(io.LimitReader(reader, wire.MaxMessage+1))
	if err != nil {
		return nil, err
	}
	c.metrics.ReceivedBytes.Add(float64(len(data)))
	c.throttle(len(data))
	if len(data) > wire.MaxMessage {
		return nil, wire.Refuse(wire.RefusedProtocol, fmt.Sprintf("it is over the limit of %d bytes", wire.MaxMessage))
	}
	return data, nil
}

package lockstep

import (
	"slices"
	"time"

	"ironstep/net/internal/bounds"
	"ironstep/net/wire"
)

const (
	pingInterval = 500 * time.Millisecond
	// rttWindow is the number of round trips that the figures rest on.
	rttWindow = 32
	// Silence is counted in pings rather than seconds, so that a client that was itself frozen does not
	// blame the link.
	shakyPings, deadPings = 3, 12
)

// Heartbeat measures a connection's round trips and notices its silence. The zero value is ready.
type Heartbeat struct {
	id         uint8
	sent       [256]time.Duration // by ID
	next       time.Duration
	unanswered int

	recent      [rttWindow]time.Duration
	count       int
	median, p95 time.Duration
}

// Ping returns the ping to send, or nil if none is due.
func (h *Heartbeat) Ping(now time.Duration) *wire.Ping {
	if now < h.next {
		return nil
	}
	h.id++
	h.unanswered++
	h.sent[h.id], h.next = now, now+pingInterval
	return &wire.Ping{ID: h.id, RTTMillis: int(h.median.Milliseconds()), RTT95Millis: int(h.p95.Milliseconds())}
}

// Heard takes note of any message from the server, and of a Pong's round trip.
func (h *Heartbeat) Heard(m wire.Message, now time.Duration) {
	h.unanswered = 0
	pong, ok := m.(*wire.Pong)
	if !ok {
		return
	}
	h.recent[h.count%rttWindow] = min(now-h.sent[pong.ID], bounds.RTTMillis*time.Millisecond)
	h.count++
	window := h.recent
	sorted := window[:min(h.count, rttWindow)]
	slices.Sort(sorted)
	h.median, h.p95 = sorted[(len(sorted)-1)/2], sorted[len(sorted)*95/100]
}

// Restart forgets the silence of a connection that has been replaced.
func (h *Heartbeat) Restart() { h.unanswered, h.next = 0, 0 }

// RoundTrip is the median of recent round trips.
func (h *Heartbeat) RoundTrip() time.Duration { return h.median }

// jitter is how much longer than the median the 95th percentile is.
func (h *Heartbeat) jitter() time.Duration { return h.p95 - h.median }

// Shaky reports that the server has been silent for a second or more.
func (h *Heartbeat) Shaky() bool { return h.unanswered >= shakyPings }

// Dead reports that the server has been silent for so long that a new connection is the better bet.
func (h *Heartbeat) Dead() bool { return h.unanswered >= deadPings }

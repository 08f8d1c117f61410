package load

import (
	"slices"
	"sync"
	"time"
)

// hosts is the epochs that the clients of one match have met, in that order.
type hosts struct {
	mu     sync.Mutex
	epochs []uint32
}

func (h *hosts) meet(epoch uint32) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if !slices.Contains(h.epochs, epoch) {
		h.epochs = append(h.epochs, epoch)
	}
}

// replaced reports that a later host has been met than one that has.
func (h *hosts) replaced(epoch uint32) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	return len(h.epochs) > 0 && h.epochs[len(h.epochs)-1] != epoch
}

// continuity is how well a client's turns have followed on, across connections and hosts.
type continuity struct {
	epoch                uint32
	lastTurn, longestGap time.Duration
	staleTurns           int
}

// noteTurn takes a turn that was sealed after the client had joined.
func (c *client) noteTurn(now time.Duration) {
	if c.table.hosts.replaced(c.epoch) {
		c.staleTurns++
	}
	if c.lastTurn > 0 {
		c.longestGap = max(c.longestGap, now-c.lastTurn)
	}
	c.lastTurn = now
}

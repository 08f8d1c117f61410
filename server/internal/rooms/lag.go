//go:build !js

package rooms

import (
	"sync/atomic"
	"time"

	"ironstep/net/wire"
)

const (
	// usualLag is how late a timer wakes on a machine that has time to spare.
	usualLag = 3 * time.Millisecond
	// For waryTime after a lag, a slow job rests before each of its halves, so that a row of them never keeps a core
	// from the turns. While the lag lasts it goes on resting, for a lagRest at a time, up to maxLagRest.
	waryTime                       = time.Second
	leastRest, lagRest, maxLagRest = time.Millisecond, 10 * time.Millisecond, 100 * time.Millisecond
)

// lag is whether the rooms' clocks are waking late, by which slow jobs give way to the matches that are running.
// It is safe for concurrent use.
type lag struct {
	until atomic.Int64 // on the hub's clock
}

// note takes a room's waking, which was due at a time. The later it is, the longer the lag is taken to last.
func (l *lag) note(due, now time.Duration) {
	const lasts = 10
	if excess := now - due - usualLag; excess > 0 {
		l.until.Store(max(l.until.Load(), int64(now+min(lasts*excess, 2*wire.TickTime))))
	}
}

// giveWay returns once the rooms are on time, or it has waited for long enough.
func (h *Hub) giveWay() {
	if until := time.Duration(h.lag.until.Load()); until > 0 && h.clock(time.Now()) < until+waryTime {
		time.Sleep(leastRest)
	}
	for rested := time.Duration(0); rested < maxLagRest && h.clock(time.Now()) < time.Duration(h.lag.until.Load()); rested += lagRest {
		time.Sleep(lagRest)
	}
}

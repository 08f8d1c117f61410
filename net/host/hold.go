package host

import (
	"time"

	"ironstep/net/wire"
)

const (
	// gatherTime is how long a host that has just started waits for its players.
	gatherTime = 5 * time.Second
	// After an outage a host waits firstReturn for any player, and from then on otherReturns for the rest.
	firstReturn, otherReturns = 2 * time.Minute, 10 * time.Second

	// A pause ends by itself after maxPause. Its maker can end it at any time, and others after minPause.
	minPause, maxPause = 10 * time.Second, 2 * time.Minute

	// patience is how long strict lockstep waits for one player in all. Each turn for which the player
	// is on time wins forgiveness back.
	patience    = 3 * time.Second
	forgiveness = 5 * time.Millisecond
	// noticeable is the wait from which players are told whom it is for.
	noticeable = 500 * time.Millisecond

	// pollTime is how soon a host that waits for a message looks again.
	pollTime = 5 * time.Millisecond
	// keepAliveTime is the longest silence: a hidden tab sends its heartbeat only when it is woken.
	keepAliveTime = 2 * time.Second
)

// hold is the reasons for which a host seals no turn.
type hold struct {
	gatherUntil time.Duration
	pausedBy    int // or wire.NoSeat
	pausedAt    time.Duration
	lagged      time.Duration // how long this turn has waited for laggards
	spokeAt     time.Duration // the last broadcast
}

// AfterOutage tells a host that has sealed no turn yet that its players were cut off through no fault of
// theirs. It waits for them for longer, with no stand-ins. Unless pausedBy is wire.NoSeat, that seat's pause
// goes on.
func (h *Host) AfterOutage(pausedBy int) {
	if h.Over() {
		return
	}
	h.hold.gatherUntil = h.now + firstReturn
	for i := range h.seats {
		if s := &h.seats[i]; s.Controller == wire.ByStandIn {
			s.Controller, s.bot = wire.ByNobody, nil
		}
	}
	if pausedBy >= 0 && pausedBy < len(h.seats) {
		h.hold.pausedBy, h.hold.pausedAt = pausedBy, h.now
	}
}

// PausedBy returns the seat that has paused the match, or wire.NoSeat.
func (h *Host) PausedBy() int { return h.hold.pausedBy }

// waiting returns 0 if the next turn can be sealed, or else how soon to ask again. It is told the time
// since it was last asked.
func (h *Host) waiting(elapsed time.Duration) time.Duration {
	if h.hold.pausedBy != wire.NoSeat && h.now-h.hold.pausedAt >= maxPause {
		h.hold.pausedBy = wire.NoSeat
		h.announce()
	}
	switch {
	case h.Over() || h.hold.pausedBy != wire.NoSeat || h.gathering():
		return wire.TickTime
	case h.lagging(min(elapsed, pollTime)):
		return pollTime
	}
	return 0
}

func (h *Host) gathering() bool {
	if h.hold.gatherUntil == 0 {
		return false
	}
	missing := func(i int) bool {
		return h.now < h.hold.gatherUntil && h.seats[i].Controller == wire.ByNobody && h.inPlay(i)
	}
	if h.await(missing, true) {
		return true
	}
	h.hold.gatherUntil = 0
	return false
}

// lagging reports whether, under strict lockstep, a player could still send an order for the next turn.
func (h *Host) lagging(elapsed time.Duration) bool {
	delay := h.delay()
	if delay == 0 {
		return false
	}
	behind := func(i int) bool {
		s := &h.seats[i]
		return s.Controller == wire.ByHuman && h.inPlay(i) && s.follower.progress+delay <= h.Tick()+1
	}
	awaited := func(i int) bool { return behind(i) && h.seats[i].waited < patience }
	waiting := h.await(awaited, h.hold.lagged >= noticeable)
	for i := range h.seats {
		switch s := &h.seats[i]; {
		case awaited(i):
			s.waited += elapsed
		case !waiting && !behind(i) && h.hold.lagged == 0:
			s.waited = max(s.waited-forgiveness, 0)
		}
	}
	if h.hold.lagged += elapsed; !waiting {
		h.hold.lagged = 0
	}
	return waiting
}

// await reports whether any seat is waited for, and if tell is set marks those that are.
func (h *Host) await(isAwaited func(seat int) bool, tell bool) (waiting bool) {
	changed := false
	for i := range h.seats {
		awaited := isAwaited(i)
		waiting = waiting || awaited
		if s := &h.seats[i]; s.Awaited != (awaited && tell) {
			s.Awaited, changed = !s.Awaited, true
		}
	}
	if changed {
		h.announce()
	}
	return waiting
}

// pause grants what it can. A request that it cannot grant has merely crossed a Status.
func (h *Host) pause(f *follower, on bool, now time.Duration) {
	if f.seat == wire.NoSeat || !h.inPlay(f.seat) || h.Over() {
		return
	}
	s, paused := &h.seats[f.seat], h.hold.pausedBy != wire.NoSeat
	switch {
	case on && !paused && s.PausesLeft > 0:
		s.PausesLeft--
		h.hold.pausedBy, h.hold.pausedAt = f.seat, now
		h.checkpoint()
	case !on && paused && (f.seat == h.hold.pausedBy || now-h.hold.pausedAt >= minPause):
		h.hold.pausedBy = wire.NoSeat
	default:
		return
	}
	h.announce()
}

func (h *Host) keepAlive() {
	if h.now-h.hold.spokeAt >= keepAliveTime {
		h.announce()
	}
}

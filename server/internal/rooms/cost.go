//go:build !js

package rooms

import (
	"time"

	"ironstep/sim"
)

// cpuCredit is how much unused time a match saves up its share of, for a burst of work.
const cpuCredit = 4 * time.Second

// cpuShare holds a match to a share of a core, so that a huge army slows its own match and no other.
type cpuShare struct {
	percent time.Duration // or 0 for no limit
	paidAt  time.Duration // when the share will have made up for the work so far
	warned  bool
}

func newCPUShare(percent int) cpuShare {
	return cpuShare{percent: time.Duration(percent), paidAt: -cpuCredit}
}

// charge counts work from start to done, and returns the time before which there should be no more.
func (s *cpuShare) charge(start, done time.Duration) time.Duration {
	if s.percent > 0 {
		s.paidAt = max(s.paidAt, start-cpuCredit) + (done-start)*100/s.percent
	}
	return s.paidAt
}

// What a match takes in memory, rounded up from measurements with a bot in every seat.
const (
	bytesPerMatch    = 300 << 10
	bytesPerCell     = 35
	bytesPerSeatCell = 9 // for fog and a bot
	bytesPerEntity   = 1 << 10
)

func matchBytes(w *sim.World) int {
	cells := int(w.Map().Size.X) * int(w.Map().Size.Y)
	return bytesPerMatch + cells*(bytesPerCell+bytesPerSeatCell*len(w.Players())) + bytesPerEntity*(len(w.Entities())+len(w.Passengers()))
}

// bytes estimates the room's memory.
func (r *room) bytes() int {
	if r.match == nil {
		return r.lobby.Bytes()
	}
	return r.lobby.Bytes() + matchBytes(r.match.host.State().World)
}

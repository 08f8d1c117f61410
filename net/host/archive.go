package host

import (
	"ironstep/net/record"
	"ironstep/net/wire"
	"ironstep/sim/rules"
)

// archive holds what a joiner needs, encoded once for all of them. Its size does not grow with the match.
type archive struct {
	header [][]byte
	// keyframe is at most record.KeyframeTicks old, or nil until someone needs one.
	keyframe   [][]byte
	keyframeAt rules.Tick
	// repair is the answer to a Repair during this tick, or nil.
	repair [][]byte

	turns  [record.KeyframeTicks][]byte // by tick, round and round
	oldest rules.Tick                   // the turns after this tick are held
	closed bool                         // the record ends with an end mark
}

func (a *archive) add(tick rules.Tick, turn []byte) {
	a.turns[tick%record.KeyframeTicks] = turn
	a.oldest = max(a.oldest, tick-record.KeyframeTicks)
	a.repair, a.closed = nil, false
}

// makeKeyframe encodes the match as it stands, and keeps that for joiners.
func (h *Host) makeKeyframe() []byte {
	k := record.Keyframe{State: h.state, Seats: h.Status().Seats, Scheduled: h.scheduled}
	encoded := k.Encode()
	h.archive.keyframe, h.archive.keyframeAt = wire.EncodeParts(wire.CargoKeyframe, encoded), h.Tick()
	return encoded
}

// sendSince sends the turns after a tick, which the archive must hold.
func (h *Host) sendSince(l *link, tick rules.Tick) {
	for t := tick + 1; t <= h.Tick(); t++ {
		l.peer.Send(h.archive.turns[t%record.KeyframeTicks])
	}
}

// sendKeyframe sends the latest keyframe and the turns after it.
func (h *Host) sendKeyframe(l *link) {
	if h.archive.keyframe == nil {
		h.makeKeyframe()
	}
	l.sendAll(h.archive.keyframe)
	h.sendSince(l, h.archive.keyframeAt)
}

// sendRepair sends a keyframe of this very tick: from an older one, a follower would only play into
// the same mismatch again.
func (h *Host) sendRepair(l *link) {
	if h.archive.repair == nil {
		h.archive.repair = wire.EncodeParts(wire.CargoRepair, h.makeKeyframe())
	}
	l.sendAll(h.archive.repair)
}

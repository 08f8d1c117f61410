package host

import (
	"ironstep/net/internal/bounds"
	"ironstep/net/internal/journal"
	"ironstep/net/record"
	"ironstep/net/wire"
	"ironstep/sim/rules"
)

// feed is the match up to some tick, encoded once for all who follow it. Its size does not grow with
// the match. Players follow the live feed; under a broadcast delay spectators follow another.
type feed struct {
	tick   rules.Tick
	oldest rules.Tick                   // the turns after this tick are held
	turns  [record.KeyframeTicks][]byte // by tick, round and round
	// keyframe is at most record.KeyframeTicks old. The live feed's may be nil until someone needs one.
	keyframe   [][]byte
	keyframeAt rules.Tick
	// repair is the answer to a Repair during this tick, or nil.
	repair [][]byte
}

func (f *feed) take(e journal.Entry) {
	switch e.Kind {
	case journal.Turn:
		f.turns[e.Tick%record.KeyframeTicks] = e.Data
		f.tick, f.oldest, f.repair = e.Tick, max(f.oldest, e.Tick-record.KeyframeTicks), nil
	case journal.Keyframe:
		f.keyframe, f.keyframeAt = encodeParts(wire.CargoKeyframe, e.Data), e.Tick
	}
}

// encodeParts cuts data into encoded Parts.
func encodeParts(cargo wire.Cargo, data []byte) [][]byte {
	var parts [][]byte
	for last := false; !last; {
		n := min(len(data), bounds.PartBytes)
		last = n == len(data)
		parts = append(parts, wire.Encode(&wire.Part{Cargo: cargo, Last: last, Data: data[:n]}))
		data = data[n:]
	}
	return parts
}

// sendSince sends the turns after a tick, which the feed must hold.
func (f *feed) sendSince(to *follower, tick rules.Tick) {
	for t := tick + 1; t <= f.tick; t++ {
		to.peer.Send(f.turns[t%record.KeyframeTicks])
	}
}

// feedOf returns the only feed that a peer may be told anything from.
func (h *Host) feedOf(f *follower) *feed {
	if f.seat == wire.NoSeat && h.delayed != nil {
		return &h.delayed.feed
	}
	return &h.live
}

// shutOut reports that a peer's feed has nothing that it may be shown yet. A match that goes on from the
// middle of another, such as after an upgrade, has no past, and its first keyframe is still fresh news.
func (h *Host) shutOut(f *follower) bool { return h.feedOf(f) != &h.live && h.delayed.shut }

// publish passes what has just been recorded to the feeds and their followers. The players come first,
// so that they never wait for the spectators.
func (h *Host) publish(e journal.Entry) {
	h.live.take(e)
	if e.Kind != journal.Keyframe {
		h.tellPlayers(e.Data)
	}
	if d := h.delayed; d != nil {
		d.withheld = append(d.withheld, e)
		h.release(h.Tick() - d.delay)
		h.releaseSeats()
	} else if e.Kind != journal.Keyframe {
		h.tellSpectators(e.Data)
	}
}

// freshKeyframe encodes the match as it stands, and keeps that for those who join the live feed.
func (h *Host) freshKeyframe() []byte {
	encoded := h.Keyframe().Encode()
	h.live.take(journal.Entry{Kind: journal.Keyframe, Tick: h.Tick(), Data: encoded})
	return encoded
}

func (h *Host) sendHeader(f *follower) {
	if h.headerParts == nil {
		h.headerParts = encodeParts(wire.CargoHeader, h.header.Encode())
	}
	f.sendAll(h.headerParts)
}

// sendKeyframe sends the latest keyframe and the turns after it.
func (h *Host) sendKeyframe(f *follower) {
	source := h.feedOf(f)
	if source.keyframe == nil {
		h.freshKeyframe()
	}
	f.sendAll(source.keyframe)
	source.sendSince(f, source.keyframeAt)
}

// sendRepair sends a keyframe of the last turn that the peer was sent: from an older one it would only
// play into the same mismatch again. The delayed feed has to wait for its next.
func (h *Host) sendRepair(f *follower) {
	if f.wantsRepair = h.feedOf(f) != &h.live; f.wantsRepair {
		return
	}
	if h.live.repair == nil {
		h.live.repair = encodeParts(wire.CargoRepair, h.freshKeyframe())
	}
	f.sendAll(h.live.repair)
}

func (h *Host) tellPlayers(message []byte) {
	for i := range h.seats {
		if f := h.seats[i].follower; f != nil && f.joined {
			f.peer.Send(message)
		}
	}
}

func (h *Host) tellSpectators(message []byte) {
	for _, f := range h.spectators {
		f.peer.Send(message)
	}
	h.hold.spokeAt = h.now
}

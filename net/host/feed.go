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
func (f *feed) sendSince(l *link, tick rules.Tick) {
	for t := tick + 1; t <= f.tick; t++ {
		l.peer.Send(f.turns[t%record.KeyframeTicks])
	}
}

// gallery is the spectators' feed under a broadcast delay, and what is being kept from it.
type gallery struct {
	feed
	delay    rules.Tick
	withheld []journal.Entry
	shut     bool // see shutOut
}

// feedOf returns the only feed that a peer may be told anything from.
func (h *Host) feedOf(l *link) *feed {
	if l.seat == wire.NoSeat && h.gallery != nil {
		return &h.gallery.feed
	}
	return &h.live
}

// shutOut reports that a peer's feed has nothing that it may be shown yet. A match that goes on from the
// middle of another, such as after an upgrade, has no past, and its first keyframe is still fresh news.
func (h *Host) shutOut(l *link) bool { return h.feedOf(l) != &h.live && h.gallery.shut }

// publish passes what has just been recorded to the feeds and their followers. The players come first,
// so that they never wait for the spectators.
func (h *Host) publish(e journal.Entry) {
	h.live.take(e)
	if e.Kind != journal.Keyframe {
		h.tellPlayers(e.Data)
	}
	if g := h.gallery; g != nil {
		g.withheld = append(g.withheld, e)
		h.release(h.Tick() - g.delay)
	} else if e.Kind != journal.Keyframe {
		h.tellWatchers(e.Data)
	}
}

// release lets the gallery have all up to a tick.
func (h *Host) release(horizon rules.Tick) {
	g := h.gallery
	if g.shut && horizon >= h.first {
		g.shut = false
		for _, l := range h.watchers {
			h.admit(l, l.early)
		}
	}
	for len(g.withheld) > 0 && g.withheld[0].Tick <= max(horizon, g.tick) {
		e := g.withheld[0]
		g.withheld[0], g.withheld = journal.Entry{}, g.withheld[1:]
		if g.take(e); e.Kind != journal.Keyframe {
			h.tellWatchers(e.Data)
			continue
		}
		var repair [][]byte
		for _, l := range h.watchers {
			if l.wantsRepair && repair == nil {
				repair = encodeParts(wire.CargoRepair, e.Data)
			}
			if l.wantsRepair {
				l.wantsRepair = false
				l.sendAll(repair)
			}
		}
	}
}

// endDelay gives the gallery the rest of a match that is over.
func (h *Host) endDelay() {
	if h.gallery != nil {
		h.release(h.Tick())
		h.gallery = nil
	}
}

// freshKeyframe encodes the match as it stands, and keeps that for those who join the live feed.
func (h *Host) freshKeyframe() []byte {
	encoded := h.Keyframe().Encode()
	h.live.take(journal.Entry{Kind: journal.Keyframe, Tick: h.Tick(), Data: encoded})
	return encoded
}

func (h *Host) sendHeader(l *link) {
	if h.headerParts == nil {
		h.headerParts = encodeParts(wire.CargoHeader, h.header.Encode())
	}
	l.sendAll(h.headerParts)
}

// sendKeyframe sends the latest keyframe and the turns after it.
func (h *Host) sendKeyframe(l *link) {
	f := h.feedOf(l)
	if f.keyframe == nil {
		h.freshKeyframe()
	}
	l.sendAll(f.keyframe)
	f.sendSince(l, f.keyframeAt)
}

// sendRepair sends a keyframe of the last turn that the peer was sent: from an older one it would only
// play into the same mismatch again. The gallery has to wait for its next.
func (h *Host) sendRepair(l *link) {
	if l.wantsRepair = h.feedOf(l) != &h.live; l.wantsRepair {
		return
	}
	if h.live.repair == nil {
		h.live.repair = encodeParts(wire.CargoRepair, h.freshKeyframe())
	}
	l.sendAll(h.live.repair)
}

// sendHistory answers a Fetch, with nothing newer than the peer's feed.
func (h *Host) sendHistory(l *link, m *wire.Fetch) {
	horizon := h.feedOf(l).tick
	if m.Chronicle {
		l.sendAll(encodeParts(wire.CargoChronicle, h.scribe.chronicle.Before(horizon).Encode()))
		return
	}
	var excerpt []byte
	if h.journal != nil && h.config.History != nil {
		var err error
		if excerpt, err = h.journal.Excerpt(h.config.History, min(m.Tick, horizon), horizon); err != nil {
			h.config.Log.Debug("cannot read the record", "tick", m.Tick, "error", err)
		}
	}
	l.sendAll(encodeParts(wire.CargoExcerpt, excerpt))
}

func (h *Host) tellPlayers(message []byte) {
	for i := range h.seats {
		if l := h.seats[i].link; l != nil && l.joined {
			l.peer.Send(message)
		}
	}
}

func (h *Host) tellWatchers(message []byte) {
	for _, l := range h.watchers {
		l.peer.Send(message)
	}
	h.hold.spokeAt = h.now
}

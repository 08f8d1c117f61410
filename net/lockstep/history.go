package lockstep

import (
	"errors"
	"slices"
	"time"

	"ironstep/net/record"
	"ironstep/net/wire"
	"ironstep/sim/rules"
)

const (
	// fetchGap keeps a follower within the host's limit. One request is under way at a time.
	fetchGap = 120 * time.Millisecond
	// keptExcerptBytes bounds the history that a follower holds.
	keptExcerptBytes = 16 << 20
)

// history is as much of the match's past as has been fetched.
type history struct {
	first rules.Tick

	chronicle record.Chronicle
	asked     bool
	whole     bool // it has been fetched, and each Chapter since has been added

	excerpts []*record.Record // the latest last
	wanted   rules.Tick
	fetching bool
	missing  bool // the answer for wanted did not hold it
	next     time.Duration
}

// First is the tick at which the match's record starts.
func (f *Follower) First() rules.Tick { return f.past.first }

// Chronicle returns the match's chapters so far. It asks the host for them if it must, and so the first
// calls give none. Do not change them.
func (f *Follower) Chronicle() record.Chronicle {
	if !f.past.asked && f.Live() {
		f.past.asked = true
		f.config.Send(&wire.Fetch{Chronicle: true})
	}
	return f.past.chronicle
}

// Excerpt returns a part of the record that has a keyframe before a tick of the past, and that tick's
// turn. It returns nil while it is being fetched: ask again. Of First, the keyframe is enough.
func (f *Follower) Excerpt(tick rules.Tick, now time.Duration) (*record.Record, error) {
	h := &f.past
	if rec := h.holding(tick); rec != nil {
		return rec, nil
	}
	if h.missing && h.wanted == tick {
		h.missing = false
		return nil, errors.New("the server does not have that part of the match")
	}
	if !h.fetching && f.Live() && (now >= h.next || f.shared) {
		h.wanted, h.fetching, h.missing, h.next = tick, true, false, now+fetchGap
		f.config.Send(&wire.Fetch{Tick: max(tick-1, 0)})
	}
	return nil, nil
}

func (h *history) holding(tick rules.Tick) *record.Record {
	for _, rec := range h.excerpts {
		if rec.First <= max(tick-1, h.first) && tick <= rec.Last {
			return rec
		}
	}
	return nil
}

func (h *history) take(header *record.Header, cargo wire.Cargo, data []byte) (err error) {
	if cargo == wire.CargoChronicle {
		h.chronicle, err = record.DecodeChronicle(data, len(header.Players))
		h.whole = true
		return err
	}
	if len(data) > 0 {
		rec, err := record.OpenExcerpt(header, data)
		if err != nil {
			return err
		}
		h.keep(rec)
	}
	h.fetching, h.missing = false, h.holding(h.wanted) == nil
	return nil
}

func (h *history) keep(rec *record.Record) {
	h.excerpts = append(slices.DeleteFunc(h.excerpts, func(old *record.Record) bool { return old.First == rec.First }), rec)
	size := 0
	for i, kept := range slices.Backward(h.excerpts) {
		if size += kept.Whole; size > keptExcerptBytes && kept != rec {
			h.excerpts = slices.Delete(h.excerpts, 0, i+1)
			return
		}
	}
}

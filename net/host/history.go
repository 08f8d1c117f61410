package host

import (
	"slices"
	"time"

	"ironstep/net/wire"
	"ironstep/sim/rules"
)

// The answers to Fetches are kept for a while, so that those who ask for the same share its bytes.
const (
	keptAnswerBytes = 4 << 20 // but always the latest
	keptAnswerTime  = 10 * time.Second
)

// span is the part of the past that an answer holds.
type span struct {
	cargo    wire.Cargo
	from, to rules.Tick
}

type answer struct {
	span
	parts  [][]byte
	bytes  int
	madeAt time.Duration
}

// sendHistory answers a Fetch, with nothing newer than the peer's feed.
func (h *Host) sendHistory(f *follower, m *wire.Fetch) {
	horizon := h.feedOf(f).tick
	if m.Chronicle {
		chronicle := h.chronicler.chronicle.Before(horizon)
		s := span{cargo: wire.CargoChronicle, to: -1}
		if n := len(chronicle); n > 0 {
			s.to = chronicle[n-1].Tick
		}
		f.sendAll(h.shared(s, chronicle.Encode))
		return
	}
	if h.journal == nil || h.config.History == nil {
		f.sendAll(encodeParts(wire.CargoExcerpt, nil))
		return
	}
	tick := min(m.Tick, horizon)
	s := span{cargo: wire.CargoExcerpt}
	s.from, s.to = h.journal.Span(tick, horizon)
	f.sendAll(h.shared(s, func() []byte {
		excerpt, err := h.journal.Excerpt(h.config.History, tick, horizon)
		if err != nil {
			h.config.Log.Debug("cannot read the record", "tick", m.Tick, "error", err)
		}
		return excerpt
	}))
}

// shared returns the Parts of a span, and calls read only if they are not at hand.
func (h *Host) shared(s span, read func() []byte) [][]byte {
	if i := slices.IndexFunc(h.answers, func(a answer) bool { return a.span == s }); i >= 0 {
		return h.answers[i].parts
	}
	data := read()
	a := answer{span: s, parts: encodeParts(s.cargo, data), bytes: len(data), madeAt: h.now}
	if len(data) == 0 || h.journalError != nil {
		return a.parts // the disk may have more of it soon
	}
	total := a.bytes
	for i, older := range slices.Backward(h.answers) {
		if total += older.bytes; total > keptAnswerBytes {
			h.answers = slices.Delete(h.answers, 0, i+1)
			break
		}
	}
	h.answers = append(h.answers, a)
	return a.parts
}

func (h *Host) forgetAnswers() {
	h.answers = slices.DeleteFunc(h.answers, func(a answer) bool { return h.now-a.madeAt > keptAnswerTime })
}

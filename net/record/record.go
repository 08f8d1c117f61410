package record

import (
	"errors"
	"fmt"

	"ironstep/net/internal/journal"
	"ironstep/net/wire"
	"ironstep/sim"
	"ironstep/sim/rules"
)

// Record is an opened record.
type Record struct {
	Header
	// First and Last are the ticks that it spans. A match that went on from a save starts after 0.
	First, Last rules.Tick
	// Truncated means that the file stops without an end mark: it was cut, or is still being written.
	Truncated bool
	// Whole is the number of bytes up to the end of its last whole chunk.
	Whole     int
	Chronicle Chronicle

	data      []byte
	body      int // the offset of the first chunk after the header
	keyframes journal.Marks
}

// Open checks and indexes a record, and keeps data. A file that was cut short opens up to its last
// whole chunk. If the damage in a file lies past its first keyframe, Open returns both an error that
// wraps ErrDamaged and the Record up to the damage.
func Open(data []byte) (*Record, error) {
	header, at, err := readOpening(data)
	if err != nil {
		return nil, err
	}
	r, err := open(header, data, at)
	if r != nil {
		r.inferKind()
	}
	return r, err
}

// OpenExcerpt opens what a host has sent of its record, as a short record of the match. It keeps data.
func OpenExcerpt(header *Header, data []byte) (*Record, error) { return open(*header, data, 0) }

// open indexes the chunks from an offset on.
func open(header Header, data []byte, at int) (*Record, error) {
	var err error
	r := &Record{Header: header, Truncated: true, Whole: at, body: at}
	for err == nil && r.Whole < len(data) {
		err = r.index(data)
	}
	if len(r.keyframes) == 0 {
		if err == nil {
			err = journal.ErrCut
		}
		return nil, err
	}
	r.data, r.First = data[:r.Whole], r.keyframes[0].Tick
	r.Truncated = r.Truncated || err != nil
	if errors.Is(err, journal.ErrCut) {
		err = nil
	}
	return r, err
}

// index takes in the chunk at r.Whole.
func (r *Record) index(data []byte) error {
	kind, payload, next, err := readChunk(data, r.Whole)
	if err != nil {
		return err
	}
	started := len(r.keyframes) > 0
	switch {
	case kind == journal.Report:
		return fmt.Errorf("%w: this is a desync report, for `ironstep-lab diff`", ErrNotRecord)
	case kind == journal.Keyframe:
		label, _, err := readLabel(payload)
		if err != nil {
			return damagedAt(r.Whole, err)
		}
		if started && label.tick != r.Last {
			return damagedAt(r.Whole, fmt.Errorf("the keyframe of tick %d follows tick %d", label.tick, r.Last))
		}
		r.Last, r.keyframes = label.tick, append(r.keyframes, journal.Mark{Tick: label.tick, Offset: r.Whole})
	case kind == journal.Turn && started:
		turn, err := decode[*wire.Turn](payload)
		if err != nil {
			return damagedAt(r.Whole, err)
		}
		if turn.Tick != r.Last+1 {
			return damagedAt(r.Whole, fmt.Errorf("the turn of tick %d follows tick %d", turn.Tick, r.Last))
		}
		if turn.Tick-r.keyframes[len(r.keyframes)-1].Tick > KeyframeTicks {
			return damagedAt(r.Whole, fmt.Errorf("a keyframe is missing before tick %d", turn.Tick))
		}
		r.Last++
	case kind == journal.Chapter && started:
		if err := r.Chronicle.addEncoded(payload, len(r.Players)); err != nil {
			return damagedAt(r.Whole, err)
		}
	case kind != journal.End:
		return damagedAt(r.Whole, fmt.Errorf("a chunk of kind %d is out of place", kind))
	}
	r.Whole, r.Truncated = next, kind != journal.End
	return nil
}

// Exact reports whether this build replays the record bit for bit. If not, a Replay is right at each
// keyframe and approximate in between.
func (r *Record) Exact() bool { return r.SimVersion == sim.Version }

// Bytes returns the record's Whole bytes, which must not be changed.
func (r *Record) Bytes() []byte { return r.data[:r.Whole:r.Whole] }

// Branch returns a copy of an Exact record, with all its past, as a new match of that ID.
func (r *Record) Branch(id uint64) []byte {
	header := r.Header
	header.ID, header.Parent = id, r.ID
	return append(journal.Opening(header.Encode()), r.data[r.body:]...)
}

// Until returns the record as far as a tick from First to Last, as if it had been cut short there. It must not be changed.
func (r *Record) Until(tick rules.Tick) ([]byte, error) {
	p, err := r.Seek(tick)
	if err != nil {
		return nil, err
	}
	return r.data[:p.offset:p.offset], nil
}

// Since returns the excerpt from the keyframe at or before a tick to the record's end. It must not be changed.
func (r *Record) Since(tick rules.Tick) []byte {
	return r.Bytes()[r.keyframes[r.keyframes.Before(tick)].Offset:]
}

// Ending returns the chunks that make any record whole that stops at the tick of a keyframe.
func Ending(k *Keyframe) []byte {
	return journal.Append(journal.Append(nil, journal.Keyframe, k.Encode()), journal.End, nil)
}

// Moment returns a record of no turns, from which a match can go on.
func Moment(header *Header, k *Keyframe) []byte {
	return append(journal.Opening(header.Encode()), Ending(k)...)
}

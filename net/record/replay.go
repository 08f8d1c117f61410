package record

import (
	"fmt"
	"io"

	"ironstep/net/internal/journal"
	"ironstep/net/wire"
	"ironstep/sim/rules"
)

// mismatch says that this build does not reach a hash that a record of its own version holds.
func mismatch(of string, tick rules.Tick) error {
	return fmt.Errorf("the %s of tick %d does not have the hash that was recorded", of, tick)
}

// Replay is a position in a Record. Its Keyframe is the last one loaded, with State played on to the
// position.
type Replay struct {
	Keyframe
	// Turn is the last one played, or nil.
	Turn *wire.Turn

	record *Record
	offset int
}

// Seek returns a Replay at a tick from First to Last, played from the keyframe before it.
func (r *Record) Seek(tick rules.Tick) (*Replay, error) {
	if tick < r.First || tick > r.Last {
		return nil, fmt.Errorf("tick %d is outside the record, which runs from %d to %d", tick, r.First, r.Last)
	}
	from := r.keyframes[r.keyframes.Before(tick)]
	_, payload, next, err := readChunk(r.data, from.Offset)
	p := &Replay{record: r, offset: next}
	if err == nil {
		err = p.load(payload)
	}
	for t := from.Tick; t < tick && err == nil; t++ {
		err = p.Next()
	}
	if err != nil {
		return nil, err
	}
	return p, nil
}

// KeyframeBefore returns the last tick, at or before the given one, to which Seek need play no turn.
func (r *Record) KeyframeBefore(tick rules.Tick) rules.Tick {
	return r.keyframes[r.keyframes.Before(tick)].Tick
}

// Next plays one turn, or returns io.EOF after the last. In an Exact record it checks the hash; in any
// other it snaps to each keyframe that it comes to, which replaces State.
func (p *Replay) Next() error {
	played := false
	for p.offset < len(p.record.data) {
		kind, payload, next, err := readChunk(p.record.data, p.offset)
		switch {
		case err != nil:
		case kind == journal.Turn && played:
			return nil
		case kind == journal.Turn:
			played, err = true, p.play(payload)
		case kind == journal.Keyframe && !p.record.Exact():
			err = p.load(payload)
		}
		if err != nil {
			return err
		}
		p.offset = next
	}
	if !played {
		return io.EOF
	}
	return nil
}

func (p *Replay) play(payload []byte) (err error) {
	if p.Turn, err = decode[*wire.Turn](payload); err != nil {
		return err
	}
	if hash := p.State.Step(p.Turn.Orders); p.record.Exact() && uint32(hash) != p.Turn.Hash {
		return mismatch("turn", p.Turn.Tick)
	}
	for len(p.Scheduled) > 0 && p.Scheduled[0].Tick <= p.Turn.Tick {
		p.Scheduled = p.Scheduled[1:]
	}
	return nil
}

func (p *Replay) load(payload []byte) error {
	k, err := DecodeKeyframe(&p.record.Header, payload)
	if err != nil {
		return err
	}
	p.Keyframe = *k
	return nil
}

// Verify plays the whole record, and returns the state at its end. In an Exact record every turn must
// give its hash, and every keyframe must restore to the world that was played. Each tick is passed to
// progress, whose error stops it.
func (r *Record) Verify(progress func(rules.Tick) error) (*State, error) {
	p, err := r.Seek(r.First)
	if err != nil {
		return nil, err
	}
	for tick, marks := r.First, r.keyframes; ; tick++ {
		for ; r.Exact() && len(marks) > 0 && marks[0].Tick == tick; marks = marks[1:] {
			stored, err := r.Seek(tick)
			if err != nil {
				return nil, err
			}
			if stored.State.Hash != p.State.Hash {
				return nil, mismatch("keyframe", tick)
			}
		}
		if err := progress(tick); err != nil {
			return nil, err
		}
		if tick == r.Last {
			return p.State, nil
		}
		if err := p.Next(); err != nil {
			return nil, err
		}
	}
}

package record

import (
	"errors"
	"fmt"
	"math"

	"ironstep/fog"
	"ironstep/net/internal/bounds"
	"ironstep/net/internal/codec"
	"ironstep/net/wire"
	"ironstep/sim"
	"ironstep/sim/rules"
)

// KeyframeTicks is the most ticks from one of a record's keyframes to the next.
const KeyframeTicks = 10 * rules.TicksPerSecond

// maxScheduled bounds the turns that a keyframe holds orders for.
const maxScheduled = 2 * bounds.Unconfirmed

// Keyframe is all that it takes to go on from a tick, as a follower or as the host.
type Keyframe struct {
	State *State
	Seats []wire.SeatStatus
	// Scheduled holds the orders of turns still to come, by rising tick. Their hashes are 0.
	Scheduled []wire.Turn
}

// Encode returns k as a record stores it and the wire carries it.
func (k *Keyframe) Encode() []byte {
	w := k.State.World
	s := storedKeyframe{
		snapshot: w.AppendSnapshot(nil), memories: k.State.Fog.Append(nil),
		applied: k.State.Applied, seats: k.Seats,
	}
	for i := range k.Scheduled {
		s.scheduled = append(s.scheduled, wire.Encode(&k.Scheduled[i]))
	}
	c, label := codec.Writer(nil), label{tick: w.Tick(), hash: k.State.Hash}
	label.code(c)
	return pack(c.Data(), s.code)
}

// DecodeKeyframe undoes Encode. One from another simulation version is migrated.
func DecodeKeyframe(h *Header, data []byte) (*Keyframe, error) {
	label, packed, err := readLabel(data)
	if err != nil {
		return nil, err
	}
	var s storedKeyframe
	if err = unpack(packed, s.code); err != nil {
		return nil, fmt.Errorf("keyframe: %w", err)
	}
	world, err := h.Setup.Restore(s.snapshot)
	switch {
	case err != nil:
		return nil, fmt.Errorf("keyframe: %w", err)
	case world.Tick() != label.tick:
		return nil, fmt.Errorf("the keyframe of tick %d holds tick %d", label.tick, world.Tick())
	case len(s.seats) != len(h.Players) || len(world.Players()) != len(h.Players):
		return nil, errors.New("a keyframe's seats are not the header's")
	}
	k := &Keyframe{State: &State{World: world, Hash: world.Hash(), Applied: s.applied}, Seats: s.seats}
	if h.SimVersion == sim.Version && k.State.Hash != label.hash {
		return nil, mismatch("keyframe", label.tick)
	}
	if k.State.Fog, err = fog.Decode(world, s.memories); err != nil {
		return nil, fmt.Errorf("keyframe: %w", err)
	}
	last := label.tick
	for _, data := range s.scheduled {
		turn, err := decode[*wire.Turn](data)
		if err != nil {
			return nil, fmt.Errorf("keyframe: %w", err)
		}
		if turn.Tick <= last {
			return nil, errors.New("a keyframe schedules orders out of turn")
		}
		last = turn.Tick
		k.Scheduled = append(k.Scheduled, *turn)
	}
	return k, nil
}

// decode reads a message that a record holds.
func decode[M wire.Message](data []byte) (wanted M, err error) {
	m, err := wire.Decode(data)
	if err != nil {
		return wanted, err
	}
	wanted, ok := m.(M)
	if !ok {
		return wanted, fmt.Errorf("a %T stands where a %T belongs", m, wanted)
	}
	return wanted, nil
}

// label stands uncompressed before a keyframe, so that opening a record inflates none.
type label struct {
	tick rules.Tick
	hash uint64
}

func (l *label) code(c *codec.Coder) {
	codec.Uint(c, &l.tick, bounds.Tick)
	codec.Uint(c, &l.hash, math.MaxUint64)
}

func readLabel(keyframe []byte) (l label, rest []byte, err error) {
	c := codec.Reader(keyframe)
	if l.code(c); c.Err() != nil {
		return l, nil, fmt.Errorf("keyframe: %w", c.Err())
	}
	return l, c.Data(), nil
}

type storedKeyframe struct {
	snapshot, memories []byte
	applied            [sim.MaxSeats]uint32
	seats              []wire.SeatStatus
	scheduled          [][]byte
}

func (s *storedKeyframe) code(c *codec.Coder) {
	c.Bytes(&s.snapshot, maxUnpacked)
	c.Bytes(&s.memories, maxUnpacked)
	for i := range s.applied {
		codec.Uint(c, &s.applied[i], math.MaxUint32)
	}
	codec.List(c, &s.seats, sim.MaxSeats, func(seat *wire.SeatStatus) {
		c.String(&seat.Name, maxNameBytes)
		codec.Uint(c, &seat.Controller, wire.ByBot)
		codec.Uint(c, &seat.PausesLeft, wire.MaxPauses)
	})
	codec.List(c, &s.scheduled, maxScheduled, func(turn *[]byte) { c.Bytes(turn, wire.MaxMessage) })
}

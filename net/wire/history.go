package wire

import (
	"math"

	"ironstep/net/internal/bounds"
	"ironstep/net/internal/codec"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// Fetch asks for a part of the match's past. The answer is a run of Parts.
type Fetch struct {
	// Chronicle asks for all the Chapters so far, as CargoChronicle. Otherwise the answer is CargoExcerpt:
	// the record from the keyframe at or before Tick up to the next, or nothing if that cannot be had.
	Chronicle bool
	Tick      rules.Tick
}

func (*Fetch) kind() kind { return kindFetch }

func (m *Fetch) code(c *codec.Coder) {
	c.Flags(&m.Chronicle)
	codeTick(c, &m.Tick)
}

// Chapter sums up a match at its start, every ten seconds and at its end, for timelines and graphs.
// Records hold chapters in this encoding too.
type Chapter struct {
	Tick  rules.Tick
	Seats []Sample
	Marks []Mark // since the chapter before
}

// Sample is how one seat stands. All but Credits and Army are totals since the start.
type Sample struct {
	Credits, Army, Earned, Lost, Destroyed rules.Credits
	Orders                                 int32
}

// MarkKind is what a Mark stands for.
type MarkKind uint8

// The kinds of mark.
const (
	MarkBattle      MarkKind = 0
	MarkSuperweapon MarkKind = 1
	MarkDefeat      MarkKind = 2
)

// Mark is a moment worth going back to.
type Mark struct {
	Kind   MarkKind
	Tick   rules.Tick
	Seat   sim.Seat      // who fired or fell; in a battle, who had the dearest loss
	At     fixed.Cell    // where; for a defeat, the seat's start
	Weight rules.Credits // the cost of all that a battle destroyed
}

func (*Chapter) kind() kind { return kindChapter }

func (m *Chapter) code(c *codec.Coder) {
	codeTick(c, &m.Tick)
	codec.List(c, &m.Seats, MaxSeats, func(s *Sample) {
		for _, amount := range []*rules.Credits{&s.Credits, &s.Army, &s.Earned, &s.Lost, &s.Destroyed} {
			codec.Signed(c, amount)
		}
		codec.Signed(c, &s.Orders)
	})
	codec.List(c, &m.Marks, bounds.Marks, func(k *Mark) {
		codec.Uint(c, &k.Kind, MarkDefeat)
		codeTick(c, &k.Tick)
		codec.Uint(c, &k.Seat, MaxSeats-1)
		codec.Uint(c, &k.At.X, math.MaxUint8)
		codec.Uint(c, &k.At.Y, math.MaxUint8)
		codec.Signed(c, &k.Weight)
	})
}

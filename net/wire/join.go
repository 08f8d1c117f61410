package wire

import (
	"math"

	"ironstep/net/internal/bounds"
	"ironstep/net/internal/codec"
	"ironstep/sim/rules"
)

// Join asks for a match's turns, and says what the client has already. The answer is a Sync, any
// Parts, the turns up to now, and a Status.
type Join struct {
	Match uint64 // the match whose header it has, or 0
	// Loaded means that it has a world from the host of Epoch, and that host's turns up to Tick.
	Loaded bool
	Epoch  uint32
	Tick   rules.Tick
}

func (*Join) kind() kind { return kindJoin }

func (m *Join) code(c *codec.Coder) {
	codec.Uint(c, &m.Match, math.MaxUint64)
	c.Flags(&m.Loaded)
	c.Fixed32(&m.Epoch)
	codeTick(c, &m.Tick)
}

// Sync tells a client its place in the match: after a Join, and when its seat changes.
type Sync struct {
	Epoch uint32
	// First and Tick span the match, as far as the client may know it.
	First, Tick rules.Tick
	Seat        int    // or NoSeat
	Seq         uint32 // the seat's last Order that the host has taken
	// Reload means that a keyframe follows, and replaces whatever the client has.
	Reload bool
}

func (*Sync) kind() kind { return kindSync }

func (m *Sync) code(c *codec.Coder) {
	c.Fixed32(&m.Epoch)
	codeTick(c, &m.First)
	codeTick(c, &m.Tick)
	codeSeat(c, &m.Seat)
	codec.Uint(c, &m.Seq, math.MaxUint32)
	c.Flags(&m.Reload)
}

// Cargo is what a run of Parts carries, in the encoding that a record has for it.
type Cargo uint8

// The cargoes.
const (
	CargoHeader    Cargo = 0
	CargoKeyframe  Cargo = 1 // the one that a Sync announced
	CargoRepair    Cargo = 2 // a keyframe of the last turn sent, in answer to a Repair
	CargoExcerpt   Cargo = 3 // in answer to a Fetch
	CargoChronicle Cargo = 4 // likewise
)

// Part is a piece of something too large for one message. Nothing comes between the parts of one cargo.
type Part struct {
	Cargo Cargo
	Last  bool
	Data  []byte
}

func (*Part) kind() kind { return kindPart }

func (m *Part) code(c *codec.Coder) {
	codec.Uint(c, &m.Cargo, CargoChronicle)
	c.Flags(&m.Last)
	c.Bytes(&m.Data, bounds.PartBytes)
}

// Repair says that the client's hash differed from the host's at Tick, and asks for a fresh keyframe.
type Repair struct{ Tick rules.Tick }

func (*Repair) kind() kind { return kindRepair }

func (m *Repair) code(c *codec.Coder) { codeTick(c, &m.Tick) }

// Progress says that a player has the turns up to Tick. Only strict lockstep uses it.
type Progress struct{ Tick rules.Tick }

func (*Progress) kind() kind { return kindProgress }

func (m *Progress) code(c *codec.Coder) { codeTick(c, &m.Tick) }

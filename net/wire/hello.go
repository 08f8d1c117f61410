package wire

import (
	"crypto/rand"
	"math"

	"ironstep/net/internal/codec"
)

// Token is a client's secret for one room. Whoever presents it is that member, with that member's
// seat. The client makes it, so that no lost reply can strand a seat.
type Token [16]byte

// NewToken returns a random token.
func NewToken() (t Token) {
	rand.Read(t[:])
	return t
}

// Intent is what a newcomer wants of a room.
type Intent uint8

// The intents. One who wants to play and finds no free seat watches.
const (
	IntentPlay   Intent = 0
	IntentWatch  Intent = 1
	IntentCreate Intent = 2
)

// Hello is a connection's first message. The answer is a Welcome and a Room, or a fatal Refusal.
// A known key, or for a guest a known Token, gets its place back whatever the Intent. To prove a key, a
// client first sends a Hello with no Token, and is sent a Challenge.
type Hello struct {
	// Version and SimVersion come first in every version of the protocol. When Version is not this
	// build's, the other fields are not read.
	Version, SimVersion int
	Intent              Intent
	Public              bool // with IntentCreate: list the room
	Name                string
	Token               Token
	Proof               Proof
	Window              Window
}

func (*Hello) kind() kind { return kindHello }

func (m *Hello) code(c *codec.Coder) {
	codec.Uint(c, &m.Version, math.MaxInt32)
	codec.Uint(c, &m.SimVersion, math.MaxInt32)
	if m.Version != Version {
		if c.Reading() {
			c.Raw(make([]byte, len(c.Data())))
		}
		return
	}
	codec.Uint(c, &m.Intent, IntentCreate)
	c.Flags(&m.Public)
	c.String(&m.Name, maxTypedBytes)
	c.Raw(m.Token[:])
	c.Extensions(
		codec.Extension{Tag: 1, Set: m.Proof != Proof{}, Code: m.Proof.code},
		codec.Extension{Tag: 2, Set: m.Window != Window{}, Code: m.Window.code},
	)
}

// MemberID names a player or spectator within a room. Zero is nobody.
type MemberID uint32

func (id *MemberID) code(c *codec.Coder) { codec.Uint(c, id, math.MaxUint32) }

// Welcome accepts a Hello.
type Welcome struct {
	You MemberID
	// StoodIn means that a bot has played the member's seat while they were away.
	StoodIn bool
}

func (*Welcome) kind() kind { return kindWelcome }

func (m *Welcome) code(c *codec.Coder) {
	m.You.code(c)
	c.Extensions(codec.Extension{Tag: 1, Set: m.StoodIn, Code: func(c *codec.Coder) { c.Flags(&m.StoodIn) }})
}

// Leave gives up the sender's place at once; a mere disconnection keeps it for a while. In a running
// match the seat stays the sender's to come back to.
type Leave struct{}

func (*Leave) kind() kind { return kindLeave }

func (*Leave) code(*codec.Coder) {}

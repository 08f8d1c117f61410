package wire

import (
	"math"

	"ironstep/net/internal/codec"
)

// MaxChatRunes is where the server cuts a line of chat.
const MaxChatRunes = 240

// Say is a line of chat on its way to the server. It names no sender: the server does that.
type Say struct {
	Team bool // only to the sender's team
	Text string
}

func (*Say) kind() kind { return kindSay }

func (m *Say) code(c *codec.Coder) {
	c.Flags(&m.Team)
	c.String(&m.Text, maxTypedBytes)
}

// Audience is who got a line of chat.
type Audience uint8

// The audiences. While a match runs, all that a spectator says goes to the spectators alone.
const (
	ToAll        Audience = 0
	ToTeam       Audience = 1
	ToSpectators Audience = 2
)

// Chat is a Say as the server passes it on, to its sender too: cleaned of control characters, and stamped.
type Chat struct {
	From MemberID
	Name string
	Seat int // or NoSeat
	To   Audience
	Text string
}

func (*Chat) kind() kind { return kindChat }

func (m *Chat) code(c *codec.Coder) {
	m.From.code(c)
	c.String(&m.Name, maxIDBytes)
	codeSeat(c, &m.Seat)
	codec.Uint(c, &m.To, ToSpectators)
	c.String(&m.Text, maxTypedBytes)
}

// Beacon marks a cell of the map for the sender's team, the sender included. The server fills in Seat.
type Beacon struct {
	Seat int
	X, Y int
}

func (*Beacon) kind() kind { return kindBeacon }

func (m *Beacon) code(c *codec.Coder) {
	codeSeat(c, &m.Seat)
	codec.Uint(c, &m.X, math.MaxUint8)
	codec.Uint(c, &m.Y, math.MaxUint8)
}

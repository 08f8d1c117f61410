package wire

import (
	"math"

	"ironstep/net/internal/codec"
	"ironstep/sim/rules"
)

// MaxChatRunes is where the server cuts a line of chat.
const MaxChatRunes = 240

// Say is a line of chat on its way to the server. It names no sender: the server does that.
type Say struct {
	Team bool // only to the sender's team
	Text string
	// For, unless it is ToAll, is whom the writer was told that the line is for. If the writer's place has
	// changed so that it would reach others, it is refused.
	For Audience
}

func (*Say) kind() kind { return kindSay }

func (m *Say) code(c *codec.Coder) {
	c.Flags(&m.Team)
	c.String(&m.Text, maxTypedBytes)
	c.Extensions(codec.Extension{Tag: 1, Set: m.For != ToAll, Code: func(c *codec.Coder) { codec.Uint(c, &m.For, ToSpectators) }})
}

// Audience is who got a line of chat.
type Audience uint8

// The audiences. While a match runs, a spectator is heard by the spectators alone. A player whose team
// is out sees all that they do, and counts as one.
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

	// Number tells a line that is sent again, to a member who comes back, from a new one.
	Number uint64
	Player PlayerID
	// Tick, if it is not 0, is when a player said it. A delayed spectator should not be shown it sooner.
	Tick rules.Tick
}

func (*Chat) kind() kind { return kindChat }

func (m *Chat) code(c *codec.Coder) {
	m.From.code(c)
	c.String(&m.Name, maxIDBytes)
	codeSeat(c, &m.Seat)
	codec.Uint(c, &m.To, ToSpectators)
	c.String(&m.Text, maxTypedBytes)
	c.Extensions(codec.Extension{Tag: 1, Set: m.Number != 0, Code: func(c *codec.Coder) {
		codec.Uint(c, &m.Number, math.MaxUint64)
		m.Player.code(c)
		codec.Uint(c, &m.Tick, math.MaxInt32)
	}})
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

// Saved tells the players that one of them has saved the running match, and so could look through its fog.
// The server fills in Seat.
type Saved struct{ Seat int }

func (*Saved) kind() kind { return kindSaved }

func (m *Saved) code(c *codec.Coder) { codeSeat(c, &m.Seat) }

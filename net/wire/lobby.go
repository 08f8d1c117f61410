package wire

import (
	"reflect"
	"slices"
	"strings"

	"ironstep/net/internal/codec"
)

// The requests of a lobby. The server answers one with a new Room to everyone, or with a Refusal to
// its sender. A change of map, rules or options clears every player's Ready.

func codeSeat(c *codec.Coder, seat *int) { codec.Int(c, seat, NoSeat, MaxSeats-1) }

// Sit moves the sender to an open seat, or with NoSeat to the spectators. In a match that allows
// Takeover, a spectator may name a bot's seat.
type Sit struct{ Seat int }

func (*Sit) kind() kind { return kindSit }

func (m *Sit) code(c *codec.Coder) { codeSeat(c, &m.Seat) }

// SetSide sets the sender's own seat, or any seat if the sender owns the room. Taking a colour that
// another seat has swaps the two; only the owner may take one from a human.
type SetSide struct {
	Seat int
	Side
}

func (*SetSide) kind() kind { return kindSetSide }

func (m *SetSide) code(c *codec.Coder) {
	codeSeat(c, &m.Seat)
	m.Side.code(c)
	c.Extensions(
		codec.Extension{Tag: 1, Set: m.Handicap != 0, Code: m.codeHandicap},
		codec.Extension{Tag: 2, Set: m.hasArmy(), Code: m.codeArmy},
	)
}

// SetHolder opens a seat, closes it, or gives it to a bot. A human in it becomes a spectator. Owner only.
type SetHolder struct {
	Seat   int
	Holder Holder
	Level  string // for SeatBot
}

func (*SetHolder) kind() kind { return kindSetHolder }

func (m *SetHolder) code(c *codec.Coder) {
	codeSeat(c, &m.Seat)
	codec.Uint(c, &m.Holder, SeatBot)
	c.String(&m.Level, maxIDBytes)
}

// SetMap picks a map, and drops an uploaded map or record. On a smaller map the bots give way first,
// and then the last humans become spectators. Owner only.
type SetMap struct{ MapChoice }

func (*SetMap) kind() kind { return kindSetMap }

// SetOptions replaces the room's options. Owner only.
type SetOptions struct {
	Options
	// Only, unless it is empty, names the fields of Options to set, with spaces between. The others stay as
	// the server has them, so that a change on a slow link undoes no earlier one.
	Only string
}

// ChangeOptions returns the request for the differences between two sets of options.
func ChangeOptions(from, to Options) *SetOptions {
	m := &SetOptions{Options: to}
	before := reflect.ValueOf(from)
	for field, value := range reflect.ValueOf(to).Fields() {
		if !value.Equal(before.FieldByIndex(field.Index)) {
			m.Only = strings.TrimSpace(m.Only + " " + field.Name)
		}
	}
	return m
}

// Onto returns what the request makes of a room's options.
func (m *SetOptions) Onto(options Options) Options {
	result := reflect.ValueOf(&options).Elem()
	for field, value := range reflect.ValueOf(m.Options).Fields() {
		if m.Only == "" || slices.Contains(strings.Fields(m.Only), field.Name) {
			result.FieldByIndex(field.Index).Set(value)
		}
	}
	return options
}

func (*SetOptions) kind() kind { return kindSetOptions }

func (m *SetOptions) code(c *codec.Coder) {
	m.Options.code(c)
	c.Extensions(
		m.matchExtension(1),
		codec.Extension{Tag: 2, Set: m.Only != "", Code: func(c *codec.Coder) { c.String(&m.Only, maxTypedBytes) }},
		m.hillExtension(),
	)
}

// SetReady says whether the sender is ready to start.
type SetReady struct{ Ready bool }

func (*SetReady) kind() kind { return kindSetReady }

func (m *SetReady) code(c *codec.Coder) { c.Flags(&m.Ready) }

// SetName renames the sender. The server cleans the name and makes it unique in the room.
type SetName struct{ Name string }

func (*SetName) kind() kind { return kindSetName }

func (m *SetName) code(c *codec.Coder) { c.String(&m.Name, maxTypedBytes) }

// Kick removes a member, whose token cannot come back. Their seat in a match goes to a bot. Owner only.
type Kick struct{ Member MemberID }

func (*Kick) kind() kind { return kindKick }

func (m *Kick) code(c *codec.Coder) { m.Member.code(c) }

// HandOver gives the room to another member, who must be connected. Owner only.
type HandOver struct{ Member MemberID }

func (*HandOver) kind() kind { return kindHandOver }

func (m *HandOver) code(c *codec.Coder) { m.Member.code(c) }

// SetLock shuts the room to newcomers, players and spectators alike, or opens it again. Owner only.
type SetLock struct{ Locked bool }

func (*SetLock) kind() kind { return kindSetLock }

func (m *SetLock) code(c *codec.Coder) { c.Flags(&m.Locked) }

// Start begins the match, once every other seated human is connected and ready. Owner only.
type Start struct{}

func (*Start) kind() kind { return kindStart }

func (*Start) code(*codec.Coder) {}

// Rematch takes a finished room back to its lobby with the same seats, and marks the sender ready.
// Any player or the owner may send it, also when another has already done so. It ends a match that has
// OnlyBots.
type Rematch struct{}

func (*Rematch) kind() kind { return kindRematch }

func (*Rematch) code(*codec.Coder) {}

package wire

import (
	"math"

	"ironstep/net/internal/codec"
)

// The kinds of quick match.
const (
	kindSeek   kind = 96
	kindAccept kind = 97
	kindTicket kind = 98
)

func blankQuick(k kind) Message {
	switch k {
	case kindSeek:
		return new(Seek)
	case kindAccept:
		return new(Accept)
	case kindTicket:
		return new(Ticket)
	}
	return nil
}

const maxVetoes = 16

// Mode is a kind of quick match.
type Mode string

// The modes.
const (
	Mode1v1  Mode = "1v1"
	Mode2v2  Mode = "2v2"
	ModeCoop Mode = "coop" // two players against two bots
)

// Modes returns them all.
func Modes() []Mode { return []Mode{Mode1v1, Mode2v2, ModeCoop} }

// Players returns how many humans a match of the mode has, or 0 if there is no such mode.
func (m Mode) Players() int { return map[Mode]int{Mode1v1: 2, Mode2v2: 4, ModeCoop: 2}[m] }

// Queue returns the rating that the mode's matches move, or Unrated.
func (m Mode) Queue() Queue { return map[Mode]Queue{Mode1v1: Queue1v1, Mode2v2: Queue2v2}[m] }

// Tag returns that of the Terms of the mode's rooms.
func (m Mode) Tag() string { return "quick:" + string(m) }

// Seek asks for a quick match. It follows the Hello on the queue's socket, and is answered by Tickets. Sent
// again, it changes only the Faction and the Vetoes. A Leave ends the search, and declines an offer.
type Seek struct {
	Mode Mode
	// Party is empty, or a code from NewRoomCode that two friends share. They get one team, in the Mode of
	// whoever came first.
	Party   string
	Level   string   // of the bots, in ModeCoop
	Faction string   // empty for a random one
	Vetoes  []string // maps of the mode's pool
}

func (*Seek) kind() kind { return kindSeek }

func (m *Seek) code(c *codec.Coder) {
	for _, text := range []*string{(*string)(&m.Mode), &m.Party, &m.Level, &m.Faction} {
		c.String(text, maxIDBytes)
	}
	codec.List(c, &m.Vetoes, maxVetoes, func(name *string) { c.String(name, maxIDBytes) })
}

// Accept answers the ready check of a Ticket's Offer.
type Accept struct{ Offer uint64 }

func (*Accept) kind() kind { return kindAccept }

func (m *Accept) code(c *codec.Coder) { codec.Uint(c, &m.Offer, math.MaxUint64) }

// Stage is how far a search has come.
type Stage uint8

// The stages.
const (
	StageStalled  Stage = 0 // the server can arrange nothing just now, and goes on trying
	StageAlone    Stage = 1 // the other of the party has yet to come
	StageSeeking  Stage = 2
	StageOffered  Stage = 3 // the ready check
	StageAccepted Stage = 4
	StageFound    Stage = 5
)

// Ticket is how a search stands. The server sends it after each change, and every few seconds.
type Ticket struct {
	Stage Stage
	Mode  Mode
	// Name is what the server calls the player, and Friend the other of their party.
	Name, Friend string
	Rating       int // in the mode's queue; for ModeCoop, in Queue1v1
	Provisional  bool
	// Online counts the server's open sockets, and Waiting those who seek this Mode. Both include the player.
	Online, Waiting int

	// From StageOffered on. An offer names no opponent, so that nobody can pick theirs.
	Offer       uint64
	SecondsLeft int    // to accept it
	Accepted    int    // of its players
	Level       string // of its bots
	Room        string // its code, at StageFound
}

func (*Ticket) kind() kind { return kindTicket }

func (m *Ticket) code(c *codec.Coder) {
	codec.Uint(c, &m.Stage, StageFound)
	for _, text := range []*string{(*string)(&m.Mode), &m.Name, &m.Friend, &m.Level, &m.Room} {
		c.String(text, maxIDBytes)
	}
	codec.Int(c, &m.Rating, math.MinInt16, math.MaxInt16)
	c.Flags(&m.Provisional)
	for _, count := range []*int{&m.Online, &m.Waiting, &m.SecondsLeft, &m.Accepted} {
		codec.Uint(c, count, math.MaxInt32)
	}
	codec.Uint(c, &m.Offer, math.MaxUint64)
}

package session

import (
	"time"

	"ironstep/net/wire"
	"ironstep/sim/rules"
)

// Network is how the connection to a server stands.
type Network uint8

// The states of a connection.
const (
	NoNetwork    Network = iota // a skirmish or a replay needs none
	Connecting                  // for the first time
	Online                      // the server answers
	Shaky                       // it has been silent for a second or more
	Reconnecting                // the connection was lost, and is being made again
	Closed                      // for good: the client has left, or there is an Err
)

// Connection is what a player is told about the network.
type Connection struct {
	Network Network
	Ping    time.Duration // the median round trip, or 0 before the first
	// Err is why it is Closed. It may be a *wire.Refusal, or wrap lockstep.ErrDesync.
	Err error
}

// Status is how a match stands, apart from its world.
type Status struct {
	Connection
	Seat int        // the player's, or wire.NoSeat for a spectator
	Tick rules.Tick // the last one played, which in a hidden window is past the View's
	// CatchingUp means that the match is loading, or that the View is well behind it.
	CatchingUp bool
	Paused     bool // the match itself; Timeline tells of a spectator's own pause
	PausedBy   int  // a seat, or wire.NoSeat
	Over       bool // the match has ended, and its end is what is shown
	Desyncs    int
}

// Status tells how the match stands now.
func (m *Match) Status() Status {
	m.mu.Lock()
	defer m.mu.Unlock()
	s := m.source.status(m.pace)
	if m.playback == nil {
		s.CatchingUp = m.blank() || m.feed().behind(time.Since(m.origin), false)
		return s
	}
	// A match that has a present is over only when that is shown.
	_, hasPresent := m.source.present()
	s.Tick, s.CatchingUp = m.view.Tick, m.blank()
	s.Over = !hasPresent && m.view.Tick == m.source.timeline().Last && m.view.Outcome.Over
	return s
}

// Player is who is in a seat.
type Player struct {
	wire.SeatStatus
	Colour int
	Level  string // the level of the bot that began in the seat, or empty
	// Assumed means that the host has yet to say who holds the seat, so the status is the match's first.
	Assumed bool
}

// Players returns the seats in the simulation's order. There are none until View is not nil.
func (m *Match) Players() []Player {
	m.mu.Lock()
	defer m.mu.Unlock()
	header, seats := m.source.header(), m.source.seats()
	if header == nil {
		return nil
	}
	players := make([]Player, len(header.Players))
	for i, p := range header.Players {
		players[i] = Player{SeatStatus: wire.SeatStatus{Name: p.Name}, Colour: p.Colour, Level: p.Bot, Assumed: seats == nil}
		if seats != nil {
			players[i].SeatStatus = seats[i]
		} else if p.Bot != "" {
			players[i].Controller = wire.ByBot
		}
	}
	return players
}

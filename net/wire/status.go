package wire

import (
	"ironstep/net/internal/codec"
	"ironstep/sim/rules"
)

// Controller is who plays a seat. The values are stored in records.
type Controller uint8

// The controllers.
const (
	ByHuman   Controller = 0
	ByNobody  Controller = 1 // its player has dropped, or has not arrived yet
	ByStandIn Controller = 2 // a bot, until its player is back
	ByBot     Controller = 3
)

// SeatStatus is what the host knows of a seat and the world does not.
type SeatStatus struct {
	Name       string
	Controller Controller
	PausesLeft int
	Awaited    bool // the match stands still for its player
}

// Status is the host's own state. The host sends it after each change, and every few seconds while
// there are no turns.
type Status struct {
	Seats    []SeatStatus
	PausedBy int // a seat, or NoSeat while the match is not paused
	// Over means that the match has ended, at the tick End. A spectator behind a broadcast delay is told so
	// first, and then gets all the turns that are left.
	Over bool
	End  rules.Tick
}

func (*Status) kind() kind { return kindStatus }

func (m *Status) code(c *codec.Coder) {
	codec.List(c, &m.Seats, MaxSeats, func(s *SeatStatus) {
		c.String(&s.Name, maxIDBytes)
		codec.Uint(c, &s.Controller, ByBot)
		codec.Uint(c, &s.PausesLeft, MaxPauses)
		c.Flags(&s.Awaited)
	})
	codeSeat(c, &m.PausedBy)
	c.Flags(&m.Over)
	codeTick(c, &m.End)
}

// Pause asks the host to halt the match, which uses up one of the sender's pauses, or to go on.
type Pause struct{ On bool }

func (*Pause) kind() kind { return kindPause }

func (m *Pause) code(c *codec.Coder) { c.Flags(&m.On) }

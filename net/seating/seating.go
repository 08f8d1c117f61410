// Package seating holds the rules for setting up a match: who may take which seat, side and options, and
// what match they make. The skirmish page and the server's lobby both edit their wire.Room through it.
// It may import sim, net/wire and net/record, and does no I/O.
package seating

import (
	"fmt"
	"slices"

	"ironstep/net/wire"
	"ironstep/sim"
	"ironstep/sim/muster"
)

// Editor changes the Seats, Options and Factions of a Room that has a seat for each of its map's starts.
// A method that returns an error, always a *wire.Refusal, has changed nothing.
type Editor struct {
	Room *wire.Room
	// BotLevel returns the proper name of a bot's level, and whether there is such a level.
	BotLevel func(typed string) (name string, known bool)
	// Filler is the level of the bot that takes each new or vacated seat; a human may then sit in any seat
	// but another human's. Without a Filler such seats are open, and a human may sit only in an open one.
	Filler string
	// Saved means that the seats are a saved match's, which fixes their factions, teams and handicaps, and the match's options.
	Saved bool
}

// Levels makes an Editor's BotLevel from a bot package's own parser.
func Levels[Level fmt.Stringer](parse func(string) (Level, error)) func(string) (string, bool) {
	return func(typed string) (string, bool) {
		level, err := parse(typed)
		return level.String(), err == nil
	}
}

// Apply carries out a member's Sit, SetSide, SetReady, SetHolder or SetOptions.
func (e Editor) Apply(by wire.MemberID, request wire.Message) error {
	switch r := request.(type) {
	case *wire.Sit:
		return e.sit(by, r.Seat)
	case *wire.SetSide:
		return e.setSide(by, r)
	case *wire.SetReady:
		if mine := e.Room.SeatOf(by); mine != wire.NoSeat {
			e.Room.Seats[mine].Ready = r.Ready
		}
		return nil
	}
	if by != e.Room.Owner {
		return wire.Refuse(wire.RefusedNotOwner, "")
	}
	switch r := request.(type) {
	case *wire.SetHolder:
		return e.setHolder(r)
	case *wire.SetOptions:
		return e.setOptions(r.Onto(e.Room.Options))
	}
	return wire.Refuse(wire.RefusedChoice, "request")
}

func (e Editor) seat(number int) (*wire.Seat, error) {
	if number < 0 || number >= len(e.Room.Seats) {
		return nil, wire.Refuse(wire.RefusedChoice, "seat")
	}
	return &e.Room.Seats[number], nil
}

// vacant returns a seat that no human has asked for.
func (e Editor) vacant(side wire.Side) wire.Seat {
	if e.Filler == "" {
		return wire.Seat{Holder: wire.SeatOpen, Side: side}
	}
	return wire.Seat{Holder: wire.SeatBot, Level: e.Filler, Side: side}
}

func (e Editor) sit(member wire.MemberID, to int) error {
	seats, from := e.Room.Seats, e.Room.SeatOf(member)
	if from == to {
		return nil
	}
	if to == wire.NoSeat {
		seats[from] = e.vacant(seats[from].Side)
		return nil
	}
	s, err := e.seat(to)
	if err != nil {
		return err
	}
	if s.Holder == wire.SeatHuman || s.Holder != wire.SeatOpen && e.Filler == "" {
		return wire.Refuse(wire.RefusedSeatTaken, "")
	}
	side := s.Side
	if from != wire.NoSeat {
		displaced := *s
		if e.Saved {
			displaced.Side = seats[from].Side
		} else {
			side = seats[from].Side // a player's choices move with them
		}
		seats[from] = displaced
	}
	*s = wire.Seat{Holder: wire.SeatHuman, Member: member, Side: side}
	return nil
}

func (e Editor) setSide(by wire.MemberID, r *wire.SetSide) error {
	s, err := e.seat(r.Seat)
	if err != nil {
		return err
	}
	seats, owns := e.Room.Seats, by == e.Room.Owner
	wearer := slices.IndexFunc(seats, func(other wire.Seat) bool { return other.Colour == r.Colour })
	switch {
	case !owns && s.Member != by:
		return wire.Refuse(wire.RefusedNotOwner, "")
	case r.Faction != "" && !slices.Contains(e.Room.Factions, r.Faction):
		return wire.Refuse(wire.RefusedChoice, "faction")
	case r.Handicap < 0 || r.Handicap > sim.MaxHandicap:
		return wire.Refuse(wire.RefusedChoice, "handicap")
	case e.Saved && (r.Faction != s.Faction || r.Team != s.Team || r.Handicap != s.Handicap):
		return wire.Refuse(wire.RefusedNotNow, "")
	case wearer >= 0 && wearer != r.Seat && seats[wearer].Holder == wire.SeatHuman && !owns:
		return wire.Refuse(wire.RefusedSeatTaken, "")
	case wearer >= 0:
		seats[wearer].Colour = s.Colour
	}
	switch {
	case s.Handicap != r.Handicap: // which changes everyone's match
		e.unready()
	case s.Team != r.Team && Playing(*s):
		e.unreadyOthers(by)
	case s.Member != by && s.Side != r.Side:
		s.Ready = false
	}
	stale := s.Faction != r.Faction && s.Army == r.Army // it counts the other faction's kinds
	if s.Side = r.Side; stale {
		s.Army = muster.Army{}
	}
	return nil
}

func (e Editor) setHolder(r *wire.SetHolder) error {
	s, err := e.seat(r.Seat)
	if err != nil {
		return err
	}
	filled := wire.Seat{Holder: r.Holder, Side: s.Side}
	if r.Holder == wire.SeatBot {
		var known bool
		if filled.Level, known = e.BotLevel(r.Level); !known {
			return wire.Refuse(wire.RefusedChoice, "level")
		}
	}
	if Playing(*s) || Playing(filled) {
		e.unready()
	}
	*s = filled
	return nil
}

func (e Editor) setOptions(o wire.Options) error {
	if o.DelaySeconds != 0 && o.DelaySeconds != 30 && o.DelaySeconds != 120 {
		return wire.Refuse(wire.RefusedChoice, "delay")
	}
	if err := o.Match.Check(); err != nil {
		return wire.Refuse(wire.RefusedChoice, "options")
	}
	if e.Saved && (o.Match != e.Room.Options.Match || o.HillMinutes != e.Room.Options.HillMinutes) {
		return wire.Refuse(wire.RefusedNotNow, "")
	}
	o.Takeover = o.Takeover && o.DelaySeconds == 0
	e.Room.Options.Public = o.Public // which is no reason to ask everyone again
	if o != e.Room.Options {
		e.Room.Options = o
		e.unready()
	}
	return nil
}

func (e Editor) unready() { e.unreadyOthers(0) }

// unreadyOthers asks everyone to be ready again but the member who has made a change.
func (e Editor) unreadyOthers(by wire.MemberID) {
	for i, s := range e.Room.Seats {
		e.Room.Seats[i].Ready = s.Ready && s.Member == by && by != 0
	}
}

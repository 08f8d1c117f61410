package lobby

import (
	"slices"

	"ironstep/game/bot"
	"ironstep/net/wire"
)

// Apply carries out a request to set up the next match.
func (l *Lobby) Apply(by *Member, request wire.Message) error {
	if l.state != wire.RoomLobby {
		return Refuse(wire.RefusedNotNow, "")
	}
	switch r := request.(type) {
	case *wire.Sit:
		return l.sit(by, r.Seat)
	case *wire.SetSide:
		return l.setSide(by, r)
	case *wire.SetReady:
		l.setReady(by, r.Ready)
		return nil
	case *wire.SetName:
		l.rename(by, r.Name)
		return nil
	}
	if err := l.MaySetUp(by); err != nil {
		return err
	}
	switch r := request.(type) {
	case *wire.SetHolder:
		return l.setHolder(r)
	case *wire.SetMap:
		return l.setMap(r.MapChoice)
	case *wire.SetOptions:
		return l.setOptions(r.Options)
	}
	return Refuse(wire.RefusedChoice, "request")
}

// MaySetUp returns a refusal unless the member can change the room's game now.
func (l *Lobby) MaySetUp(by *Member) error {
	if by.ID != l.owner {
		return Refuse(wire.RefusedNotOwner, "")
	}
	if l.state != wire.RoomLobby {
		return Refuse(wire.RefusedNotNow, "")
	}
	return nil
}

func (l *Lobby) seat(number int) (*wire.Seat, error) {
	if seats := l.seats(); number >= 0 && number < len(seats) {
		return seats[number], nil
	}
	return nil, Refuse(wire.RefusedChoice, "seat")
}

// fill changes who has a seat. Its side stays.
func fill(s *wire.Seat, holder wire.Holder, member wire.MemberID, level string) {
	*s = wire.Seat{Holder: holder, Member: member, Level: level, Side: s.Side}
}

// unseat opens the member's seat and returns it, if there is one.
func (l *Lobby) unseat(m *Member) *wire.Seat {
	s, err := l.seat(l.SeatOf(m))
	if err == nil {
		fill(s, wire.SeatOpen, 0, "")
	}
	return s
}

func (l *Lobby) sit(m *Member, number int) error {
	if number == wire.NoSeat {
		l.unseat(m)
		return nil
	}
	s, err := l.seat(number)
	if err != nil || s.Member == m.ID {
		return err
	}
	if s.Holder != wire.SeatOpen {
		return Refuse(wire.RefusedSeatTaken, "")
	}
	if old := l.unseat(m); old != nil && l.game.saved == nil {
		s.Side, old.Side = old.Side, s.Side // a player's choices move with them
	}
	fill(s, wire.SeatHuman, m.ID, "")
	return nil
}

func (l *Lobby) setSide(by *Member, r *wire.SetSide) error {
	s, err := l.seat(r.Seat)
	if err != nil {
		return err
	}
	owns := by.ID == l.owner
	_, known := l.game.rules.Faction(r.Faction)
	wearer := slices.IndexFunc(l.table, func(other wire.Seat) bool { return other.Colour == r.Colour })
	switch {
	case !owns && s.Member != by.ID:
		return Refuse(wire.RefusedNotOwner, "")
	case !known && r.Faction != "":
		return Refuse(wire.RefusedChoice, "faction")
	case l.game.saved != nil && (r.Faction != s.Faction || r.Team != s.Team):
		return Refuse(wire.RefusedNotNow, "")
	case wearer >= 0 && wearer != r.Seat && l.table[wearer].Holder == wire.SeatHuman && !owns:
		return Refuse(wire.RefusedSeatTaken, "")
	case wearer >= 0:
		l.table[wearer].Colour = s.Colour
	}
	if s.Member != by.ID && s.Side != r.Side {
		s.Ready = false
	}
	s.Side = r.Side
	return nil
}

func (l *Lobby) setHolder(r *wire.SetHolder) error {
	s, err := l.seat(r.Seat)
	if err != nil {
		return err
	}
	level, known := botLevel(r.Level)
	if r.Holder != wire.SeatBot {
		level = ""
	} else if !known {
		return Refuse(wire.RefusedChoice, "level")
	}
	fill(s, r.Holder, 0, level)
	return nil
}

func botLevel(typed string) (name string, known bool) {
	level, err := bot.ParseLevel(typed)
	return level.String(), err == nil
}

func (l *Lobby) setReady(m *Member, ready bool) {
	if s, err := l.seat(l.SeatOf(m)); err == nil {
		s.Ready = ready
	}
}

func (l *Lobby) setOptions(o wire.Options) error {
	if o.DelaySeconds != 0 && o.DelaySeconds != 30 && o.DelaySeconds != 120 {
		return Refuse(wire.RefusedChoice, "delay")
	}
	o.Takeover = o.Takeover && o.DelaySeconds == 0
	l.options.Public = o.Public // which is no reason to ask everyone again
	if o != l.options {
		l.options = o
		l.unready()
	}
	return nil
}

func (l *Lobby) unready() {
	for i := range l.table {
		l.table[i].Ready = false
	}
}

// resize gives the table n seats. Empty seats go first, then bots, then the last humans.
func (l *Lobby) resize(n int) {
	for _, holder := range []wire.Holder{wire.SeatClosed, wire.SeatOpen, wire.SeatBot, wire.SeatHuman} {
		for i := len(l.table) - 1; i >= 0 && len(l.table) > n; i-- {
			if l.table[i].Holder == holder {
				l.table = slices.Delete(l.table, i, i+1)
			}
		}
	}
	for len(l.table) < n {
		side := wire.Side{Team: 1}
		for slices.ContainsFunc(l.table, func(s wire.Seat) bool { return s.Team == side.Team }) {
			side.Team++
		}
		for slices.ContainsFunc(l.table, func(s wire.Seat) bool { return s.Colour == side.Colour }) {
			side.Colour++
		}
		l.table = append(l.table, wire.Seat{Side: side})
	}
	l.unready()
}

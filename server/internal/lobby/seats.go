package lobby

import (
	"ironstep/game/bot"
	"ironstep/net/seating"
	"ironstep/net/wire"
)

// Apply carries out a request to set up the next match.
func (l *Lobby) Apply(by *Member, request wire.Message) error {
	if l.room.State != wire.RoomLobby {
		return wire.Refuse(wire.RefusedNotNow, "")
	}
	if l.arranged != nil && !l.leftToChoose(by, request) {
		return wire.Refuse(wire.RefusedArranged, "")
	}
	defer l.appoint() // one who stands in for the owner needs a seat
	switch r := request.(type) {
	case *wire.SetName:
		l.rename(by, r.Name)
		return nil
	case Rename:
		l.rename(by, r.Choices...)
		return nil
	case *wire.SetMap:
		if err := l.MaySetUp(by); err != nil {
			return err
		}
		return l.setMap(r.MapChoice)
	case *wire.SetMission:
		if err := l.MaySetUp(by); err != nil {
			return err
		}
		return l.setMission(r)
	case *wire.SetSide:
		if l.game.mission != nil {
			return wire.Refuse(wire.RefusedNotNow, "")
		}
	}
	return l.editor().Apply(by.ID, request)
}

func (l *Lobby) editor() seating.Editor {
	return seating.Editor{Room: &l.room, BotLevel: seating.Levels(bot.Parse), Saved: l.game.saved != nil || l.game.mission != nil}
}

// MaySetUp returns a refusal unless the member can change the room's game now.
func (l *Lobby) MaySetUp(by *Member) error {
	if by.ID != l.room.Owner {
		return wire.Refuse(wire.RefusedNotOwner, "")
	}
	if l.room.State != wire.RoomLobby {
		return wire.Refuse(wire.RefusedNotNow, "")
	}
	return nil
}

// fill changes who has a seat. Its side stays.
func fill(s *wire.Seat, holder wire.Holder, member wire.MemberID, level string) {
	*s = wire.Seat{Holder: holder, Member: member, Level: level, Side: s.Side}
}

// seats yields the seats as messages number them: all of them in the lobby, and the players' in a match.
// No seat fills or empties during a match, so the numbers hold.
func (l *Lobby) seats(yield func(int, *wire.Seat) bool) {
	number := 0
	for i := range l.room.Seats {
		if s := &l.room.Seats[i]; l.room.State == wire.RoomLobby || seating.Playing(*s) {
			if !yield(number, s) {
				return
			}
			number++
		}
	}
}

// SeatOf returns the number of a member's seat, or wire.NoSeat. Nothing else on the server records it.
func (l *Lobby) SeatOf(m *Member) int {
	for number, s := range l.seats {
		if s.Member == m.ID {
			return number
		}
	}
	return wire.NoSeat
}

package lobby

import "ironstep/net/wire"

// Say cleans and stamps a line of chat, and returns it with who may hear it. It returns nil if no text
// is left.
func (l *Lobby) Say(by *Member, say *wire.Say) (*wire.Chat, func(*Member) bool) {
	chat := &wire.Chat{From: by.ID, Name: by.Name, Seat: l.SeatOf(by), Text: clean(say.Text, wire.MaxChatRunes)}
	switch {
	case chat.Text == "":
		return nil, nil
	case chat.Seat == wire.NoSeat && (say.Team || l.room.State == wire.RoomPlaying):
		chat.To = wire.ToSpectators
	case say.Team:
		chat.To = wire.ToTeam
	default:
		return chat, func(*Member) bool { return true }
	}
	return chat, l.Allies(by)
}

// Allies returns a test for being on a member's team. The spectators count as one.
func (l *Lobby) Allies(of *Member) func(*Member) bool {
	teams := map[wire.MemberID]int{}
	for _, s := range l.room.Seats {
		teams[s.Member] = s.Team
	}
	return func(m *Member) bool { return teams[m.ID] == teams[of.ID] }
}

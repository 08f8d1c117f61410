package lobby

import (
	"slices"
	"time"

	"ironstep/net/wire"
	"ironstep/server/internal/names"
	"ironstep/sim/rules"
)

// keptLines is how much of the chat a member who comes back is sent again.
const keptLines = 50

// Line is a line of chat, and whom it is for: some of those who were members when it was said.
type Line struct {
	wire.Chat
	newest     wire.MemberID   // of those members
	seated     []wire.MemberID // those in seats who may read it
	unseated   bool            // the others may
	wereSeated []wire.MemberID
}

// Reaches reports whether a member may read the line.
func (line *Line) Reaches(m *Member) bool {
	if slices.Contains(line.wereSeated, m.ID) {
		return slices.Contains(line.seated, m.ID)
	}
	return line.unseated && m.ID <= line.newest
}

// Say cleans and stamps a line of chat, said at a tick of the room's match. It returns nil if no text is left.
func (l *Lobby) Say(by *Member, say *wire.Say, tick rules.Tick, now time.Time) (*Line, error) {
	seat, text := l.SeatOf(by), names.Clean(say.Text, wire.MaxChatRunes)
	to, err := l.audience(seat, say)
	if text == "" || err != nil {
		return nil, err
	}
	l.lastLine = max(l.lastLine+1, uint64(now.UnixMilli())) // so that a restart repeats no number
	line := Line{
		Chat:   wire.Chat{From: by.ID, Name: by.Name, Seat: seat, To: to, Text: text, Number: l.lastLine, Player: by.player},
		newest: l.lastID, unseated: to != wire.ToTeam,
	}
	if seat != wire.NoSeat {
		line.Tick = tick
	}
	allied := l.Allies(by)
	for number, s := range l.seats {
		m := l.member(s.Member)
		if m == nil {
			continue
		}
		line.wereSeated = append(line.wereSeated, m.ID)
		if to == wire.ToAll || to == wire.ToTeam && allied(m) || to == wire.ToSpectators && l.standing(number) == TeamOut {
			line.seated = append(line.seated, m.ID)
		}
	}
	l.lines = append(l.lines[max(0, len(l.lines)+1-keptLines):], line)
	return &line, nil
}

// audience returns who gets a line from a seat, or from wire.NoSeat.
func (l *Lobby) audience(seat int, say *wire.Say) (wire.Audience, error) {
	seated, team := seat != wire.NoSeat, say.Team || say.For == wire.ToTeam
	onlooker := !seated || l.standing(seat) == TeamOut
	switch {
	case say.For == wire.ToTeam && !seated, say.For == wire.ToSpectators && !onlooker:
		return 0, wire.Refuse(wire.RefusedAudience, "")
	case say.For == wire.ToSpectators:
		return wire.ToSpectators, nil
	case team && seated:
		return wire.ToTeam, nil
	case team || onlooker && l.room.State == wire.RoomPlaying:
		return wire.ToSpectators, nil
	}
	return wire.ToAll, nil
}

// Lines returns the latest lines, oldest first. Do not change them.
func (l *Lobby) Lines() []Line { return l.lines }

// Allies returns a test for being on a member's team. The spectators count as one.
func (l *Lobby) Allies(of *Member) func(*Member) bool {
	teams := map[wire.MemberID]int{}
	for _, s := range l.room.Seats {
		teams[s.Member] = s.Team
	}
	return func(m *Member) bool { return teams[m.ID] == teams[of.ID] }
}

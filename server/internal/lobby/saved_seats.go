package lobby

import (
	"slices"

	"ironstep/net/record"
	"ironstep/net/wire"
	"ironstep/server/internal/names"
)

// setSavedGame lays out a save's seats. The member who has brought it gets the seat that it was saved from,
// and the others who are seated now get theirs.
func (l *Lobby) setSavedGame(g game, by *Member) {
	seated := slices.DeleteFunc(slices.Clone(l.members), func(m *Member) bool { return l.SeatOf(m) == wire.NoSeat })
	header := &g.saved.header
	l.game, l.room.Seats = g, recordedSeats(header)
	l.room.Options.Match = header.Setup.Options
	for i, p := range header.Players {
		if level, ok := l.editor().BotLevel(p.Bot); ok {
			fill(&l.room.Seats[i], wire.SeatBot, 0, level)
		}
	}
	if mine := header.MySeat(); mine != wire.NoSeat && slices.Contains(seated, by) {
		fill(&l.room.Seats[mine], wire.SeatHuman, by.ID, "")
	}
	for _, choose := range []func(*Member) int{l.formerSeat, l.savedSeatFor} {
		for _, m := range seated {
			if seat := choose(m); seat >= 0 && l.SeatOf(m) == wire.NoSeat {
				fill(&l.room.Seats[seat], wire.SeatHuman, m.ID, "")
			}
		}
	}
	l.editor().ChangeRules(g.playedRules(), g.playedRules()) // a save has its own credits
}

// savedSeat returns the first seat that has a holder now, and whose player in the save passes a test.
func (l *Lobby) savedSeat(holder wire.Holder, match func(record.Player) bool) int {
	for i, p := range l.game.saved.header.Players {
		if l.room.Seats[i].Holder == holder && match(p) {
			return i
		}
	}
	return wire.NoSeat
}

// formerSeat returns the open seat that a member had in the save: by their key, or else by their name.
func (l *Lobby) formerSeat(m *Member) int {
	if seat := l.savedSeat(wire.SeatOpen, func(p record.Player) bool { return p.ID == m.player && p.ID != 0 }); seat >= 0 {
		return seat
	}
	return l.savedSeat(wire.SeatOpen, func(p record.Player) bool { return p.Name == m.Name })
}

// savedSeatFor returns a member's former seat, or else an open one. In a save of one player's, which has
// none, a friend takes a bot's place. A match among bots stays one.
func (l *Lobby) savedSeatFor(m *Member) int {
	anyone := func(record.Player) bool { return true }
	if seat := l.formerSeat(m); seat >= 0 {
		return seat
	}
	seat := l.savedSeat(wire.SeatOpen, anyone)
	header := l.game.saved.header
	if seat < 0 && header.Kind != record.KindRoom && slices.ContainsFunc(header.Players, func(p record.Player) bool { return p.Bot == "" }) {
		return l.savedSeat(wire.SeatBot, anyone)
	}
	return seat
}

func (s *save) summary() wire.SaveSummary {
	summary := wire.SaveSummary{Map: names.Clean(s.header.Setup.Map.Name, maxFileNameRunes), Tick: s.tick}
	for _, p := range s.header.Players {
		if p.Bot != "" {
			p.Name = ""
		}
		summary.Names = append(summary.Names, names.Clean(p.Name, wire.MaxNameRunes))
	}
	return summary
}

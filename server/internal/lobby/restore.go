package lobby

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"ironstep/game/bot"
	"ironstep/net/catalog"
	"ironstep/net/record"
	"ironstep/net/seating"
	"ironstep/net/wire"
	"ironstep/server/internal/names"
	"ironstep/sim/rules"
)

// RestoreMatch completes a restored lobby with the record of its match, which is running or finished. If
// the room's file was lost, or is not of that match, the seats are recovered from the record: each waits
// for a member or a visitor of its player's name. It reports whether they were.
func (l *Lobby) RestoreMatch(notes Notes, header *record.Header, seats []wire.SeatStatus, now time.Time) (recovered bool) {
	recovered = l.room.State == wire.RoomLobby || notes.MatchID != 0 && notes.MatchID != header.ID ||
		len(seating.Players(&l.room)) != len(header.Players)
	if l.arranged == nil && header.Arranged.Tag != "" {
		l.arranged, l.room.Owner = &arranged{Terms: header.Arranged}, 0
	}
	if recovered || header.Setup.Scripted() {
		l.game = l.gameOf(header, missionOf(header), cmp.Or(names.Clean(header.Setup.Map.Name, maxFileNameRunes), "map"))
	} else if l.game.parsedMap = header.Setup.Map; l.game.ownRules != "" { // otherwise a rematch gets this build's
		l.game.rules = header.Setup.Rules
	}
	if recovered {
		l.recoverSeats(header, seats, now)
	}
	l.room.State, l.room.Options, l.players = wire.RoomPlaying, header.Options, header.Players
	l.room.Options.Match = header.Setup.Options
	l.editor().ChangeRules(l.game.playedRules(), l.game.playedRules())
	l.appoint()
	return recovered
}

func (l *Lobby) recoverSeats(header *record.Header, seats []wire.SeatStatus, now time.Time) {
	l.room.Seats = recordedSeats(header)
	l.room.Match++
	for i, status := range seats {
		if status.Controller == wire.ByBot {
			fill(&l.room.Seats[i], wire.SeatBot, 0, cmp.Or(header.Players[i].Bot, bot.Normal.String()))
			continue
		}
		m := l.find(func(m *Member) bool { return m.Name == status.Name && l.room.SeatOf(m.ID) == wire.NoSeat })
		if m == nil {
			m = l.add(now, status.Name)
			m.player = header.Players[i].ID
		}
		fill(&l.room.Seats[i], wire.SeatHuman, m.ID, "")
	}
}

// RestoreFiles completes a restored lobby that has no match. It is slow. A file that cannot be read gives
// way to a built-in one, and is named in the error.
func (l *Lobby) RestoreFiles(files Files) error {
	g := l.game
	var mapErr, rulesErr, missionErr, saveErr error
	if g.ownRules != "" {
		if g.rules, rulesErr = rules.ParseStored([]byte(files.Rules)); rulesErr != nil {
			g.rules, g.ownRules = l.builtins.rules, ""
		}
	}
	if g.ownMap != "" {
		if g.parsedMap, mapErr = rules.ParseStoredMap([]byte(files.Map)); mapErr != nil {
			g.ownMap = ""
		}
	}
	if g.ownMap == "" {
		var known bool
		if g.parsedMap, known = l.builtins.find(g.choice); !known {
			g.choice = wire.MapChoice{Name: catalog.DefaultMap(len(l.room.Seats))}
			g.parsedMap, _ = l.builtins.find(g.choice)
		}
	}
	if files.Mission != "" && g.mission == nil {
		g.mission, missionErr = storedMission(files.Mission)
	}
	if g.ownRecord != "" && l.room.State == wire.RoomLobby {
		g.saved, saveErr = parseSave([]byte(files.Save))
	}
	l.dropCast()
	seats := slices.Clone(l.room.Seats)
	l.room.State, l.game = wire.RoomLobby, g
	if saveErr == nil && g.saved != nil && len(g.saved.header.Players) == len(seats) {
		l.editor().ChangeRules(g.playedRules(), g.playedRules())
	} else {
		l.setGame(g)
	}
	err := errors.Join(mapErr, rulesErr, missionErr, saveErr)
	if err == nil && len(seats) == len(l.room.Seats) { // nothing has changed that they were ready for
		for i, s := range seats {
			l.room.Seats[i].Ready = s.Ready
		}
	}
	return err
}

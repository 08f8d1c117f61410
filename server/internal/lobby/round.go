package lobby

import (
	"slices"
	"strings"

	"ironstep/game/bot"
	"ironstep/net/record"
	"ironstep/net/seating"
	"ironstep/net/wire"
	"ironstep/sim"
)

// Start begins the match that has been set up, and returns its header and its first state.
func (l *Lobby) Start(by *Member, seed uint64) (record.Header, *record.State, error) {
	if err := l.MayStart(by); err != nil {
		return record.Header{}, nil, err
	}
	from := l.game.saved
	if from == nil {
		m, err := l.game.makeMap()
		setup := seating.Setup(&l.room, l.game.rules, m, seed)
		var world *sim.World
		if err == nil {
			world, err = sim.New(setup)
		}
		if err != nil {
			return record.Header{}, nil, wire.Refuse(wire.RefusedFile, l.game.mapName()+": "+err.Error())
		}
		from = &save{record.Header{Setup: setup}, record.NewState(world)}
	} else {
		for i := range l.room.Seats { // every base of a saved match needs someone
			if !seating.Playing(l.room.Seats[i]) {
				fill(&l.room.Seats[i], wire.SeatBot, 0, bot.Normal.String())
			}
		}
	}
	l.room.State, l.game.saved = wire.RoomPlaying, nil
	l.room.Match++
	return l.Header(from.header.Setup), from.state, nil
}

// MayStart returns a refusal unless the seats are ready for the member to Start.
func (l *Lobby) MayStart(by *Member) error {
	if err := l.MaySetUp(by); err != nil {
		return err
	}
	var unready []string
	for _, s := range l.room.Seats {
		if m := l.member(s.Member); m != nil && m != by && (!s.Ready || !m.connected) {
			unready = append(unready, m.Name)
		}
	}
	if !l.editor().Contested() {
		return wire.Refuse(wire.RefusedOneTeam, "")
	}
	if unready != nil {
		return wire.Refuse(wire.RefusedNotReady, strings.Join(unready, ", "))
	}
	return nil
}

// Header describes the running match with its players as they are now. It has no ID yet.
func (l *Lobby) Header(setup sim.Setup) record.Header {
	return record.Header{Kind: record.KindRoom, Setup: setup, Options: l.room.Options, Players: seating.Players(l.View())}
}

// BotSeats returns the seats that the room would let a newcomer take over now.
func (l *Lobby) BotSeats() (numbers []int) {
	for i, s := range l.seats {
		if l.room.State == wire.RoomPlaying && l.room.Options.Takeover && s.Holder == wire.SeatBot {
			numbers = append(numbers, i)
		}
	}
	return numbers
}

// MayTakeOver reports whether a member could have a bot's seat in the running match.
func (l *Lobby) MayTakeOver(m *Member, seat int) bool {
	return l.SeatOf(m) == wire.NoSeat && slices.Contains(l.BotSeats(), seat)
}

// TakeOver gives a member a seat that MayTakeOver allows.
func (l *Lobby) TakeOver(m *Member, seat int) {
	for number, s := range l.seats {
		if number == seat {
			fill(s, wire.SeatHuman, m.ID, "")
		}
	}
}

// Finish notes that the match has its result.
func (l *Lobby) Finish() { l.room.State = wire.RoomFinished }

// Rematch goes back to the lobby, unless another player already has, and marks the member ready.
func (l *Lobby) Rematch(by *Member) error {
	switch {
	case l.room.State == wire.RoomPlaying:
		return wire.Refuse(wire.RefusedNotNow, "")
	case l.SeatOf(by) == wire.NoSeat && by.ID != l.room.Owner:
		return wire.Refuse(wire.RefusedNotOwner, "")
	case l.room.State == wire.RoomFinished:
		l.room.State = wire.RoomLobby
		l.setGame(l.game)
	}
	return l.editor().Apply(by.ID, &wire.SetReady{Ready: true})
}

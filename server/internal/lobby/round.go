package lobby

import (
	"math/rand/v2"
	"slices"
	"strings"

	"ironstep/game/bot"
	"ironstep/net/record"
	"ironstep/net/wire"
	"ironstep/sim"
	"ironstep/sim/rules"
)

// Start begins the match that has been set up, and returns its header and its first state.
func (l *Lobby) Start(by *Member, seed uint64) (record.Header, *record.State, error) {
	if err := l.MayStart(by); err != nil {
		return record.Header{}, nil, err
	}
	from := l.game.saved
	if from == nil {
		setup, err := l.setup(seed)
		var world *sim.World
		if err == nil {
			world, err = sim.New(setup)
		}
		if err != nil {
			return record.Header{}, nil, Refuse(wire.RefusedFile, l.game.mapName()+": "+err.Error())
		}
		from = &save{record.Header{Setup: setup}, record.NewState(world)}
	} else {
		for i := range l.table { // every base of a saved match needs someone
			if !occupied(l.table[i]) {
				fill(&l.table[i], wire.SeatBot, 0, bot.Normal.String())
			}
		}
	}
	l.state, l.game.saved = wire.RoomPlaying, nil
	l.match++
	return l.Header(from.header.Setup), from.state, nil
}

// MayStart returns a refusal unless the seats are ready for the member to Start.
func (l *Lobby) MayStart(by *Member) error {
	if err := l.MaySetUp(by); err != nil {
		return err
	}
	var unready []string
	teams := map[int]bool{}
	for _, s := range l.table {
		if occupied(s) || l.game.saved != nil {
			teams[s.Team] = true
		}
		if m := l.member(s.Member); m != nil && m != by && (!s.Ready || !m.connected) {
			unready = append(unready, m.Name)
		}
	}
	if len(teams) < 2 {
		return Refuse(wire.RefusedOneTeam, "")
	}
	if unready != nil {
		return Refuse(wire.RefusedNotReady, strings.Join(unready, ", "))
	}
	return nil
}

// setup puts each player on the start of the same number as their seat.
func (l *Lobby) setup(seed uint64) (setup sim.Setup, err error) {
	setup = sim.Setup{Rules: l.game.rules, Seed: seed}
	dice := rand.New(rand.NewPCG(seed, 0))
	for i, s := range l.table {
		if !occupied(s) {
			continue
		}
		faction, chosen := setup.Rules.Faction(s.Faction)
		if !chosen {
			faction = rules.FactionID(dice.IntN(len(setup.Rules.Factions)))
		}
		setup.Seats = append(setup.Seats, sim.SeatSetup{
			Faction: faction, Team: sim.Team(s.Team), Start: int32(i), Credits: rules.Credits(l.options.Credits),
		})
	}
	setup.Map, err = l.game.makeBoard()
	return setup, err
}

// Header describes the running match with its players as they are now. It has no ID yet.
func (l *Lobby) Header(setup sim.Setup) record.Header {
	header := record.Header{Setup: setup, Options: l.options}
	for _, s := range l.View().Seats {
		header.Players = append(header.Players, record.Player{Name: s.Name, Colour: s.Colour, Bot: s.Level})
	}
	return header
}

// BotSeats returns the seats that the room would let a newcomer take over now.
func (l *Lobby) BotSeats() (numbers []int) {
	for i, s := range l.seats() {
		if l.state == wire.RoomPlaying && l.options.Takeover && s.Holder == wire.SeatBot {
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
func (l *Lobby) TakeOver(m *Member, seat int) { fill(l.seats()[seat], wire.SeatHuman, m.ID, "") }

// Finish notes that the match has its result.
func (l *Lobby) Finish() { l.state = wire.RoomFinished }

// Rematch goes back to the lobby, unless another player already has, and marks the member ready.
func (l *Lobby) Rematch(by *Member) error {
	switch {
	case l.state == wire.RoomPlaying:
		return Refuse(wire.RefusedNotNow, "")
	case l.SeatOf(by) == wire.NoSeat && by.ID != l.owner:
		return Refuse(wire.RefusedNotOwner, "")
	case l.state == wire.RoomFinished:
		l.state = wire.RoomLobby
		l.setGame(l.game)
	}
	l.setReady(by, true)
	return nil
}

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

// Draft is a match on its way from a lobby's set-up to its start.
type Draft struct {
	builtins *Builtins
	game     game
	room     wire.Room
	setup    sim.Setup
	state    *record.State
}

// Draft notes the match that a member asks to start.
func (l *Lobby) Draft(by *Member, seed uint64) (*Draft, error) {
	d := &Draft{builtins: l.builtins, game: l.game, room: l.room, setup: sim.Setup{Seed: seed}}
	d.room.Seats = slices.Clone(l.room.Seats)
	return d, l.MayStart(by)
}

// Bytes returns the size of the files that Make has to read.
func (d *Draft) Bytes() int {
	files := d.game.files()
	return len(files.Save) + len(files.Mission)
}

// Make builds the match's first state. It is slow, and touches no lobby.
func (d *Draft) Make() (*record.State, error) {
	if err := d.make(); err != nil {
		return nil, wire.Refuse(wire.RefusedFile, d.game.mapName()+": "+err.Error())
	}
	return d.state, nil
}

func (d *Draft) make() error {
	if d.game.saved != nil {
		header, end, err := lastKeyframe([]byte(d.game.saved.moment))
		if err == nil {
			d.setup, d.state = header.Setup, end.State
		}
		return err
	}
	setup, err := d.newSetup()
	if err != nil {
		return err
	}
	world, err := sim.New(setup)
	if err == nil {
		d.setup, d.state = setup, record.NewState(world)
	}
	return err
}

func (d *Draft) newSetup() (sim.Setup, error) {
	if d.game.mission != nil {
		return d.missionSetup()
	}
	m, err := d.game.makeMap(d.builtins)
	if err != nil {
		return sim.Setup{}, err
	}
	return seating.Setup(&d.room, d.game.rules, m, d.setup.Seed), nil
}

// Start begins a match that has been made, and returns its header, which has no ID yet. Since its Draft,
// members may have come and gone, but no request may have been applied.
func (l *Lobby) Start(by *Member, d *Draft) (record.Header, error) {
	if err := l.MayStart(by); err != nil {
		return record.Header{}, err
	}
	if !slices.Equal(l.room.Seats, d.room.Seats) {
		return record.Header{}, wire.Refuse(wire.RefusedNotNow, "")
	}
	for i, s := range l.room.Seats {
		if l.game.saved != nil && !seating.Playing(s) { // every base of a saved match needs someone
			fill(&l.room.Seats[i], wire.SeatBot, 0, bot.Normal.String())
		}
	}
	l.room.State, l.game.saved, l.standings = wire.RoomPlaying, nil, nil
	if d.setup.Scripted() {
		l.addCast(d.setup.Mission)
	}
	return l.NextRecord(d.setup), nil
}

// MayStart returns a refusal unless the seats are ready for the member to Start.
func (l *Lobby) MayStart(by *Member) error {
	if l.Gathered() {
		return nil
	}
	if err := l.MaySetUp(by); err != nil {
		return err
	}
	var unready []string
	for _, s := range l.room.Seats {
		if m := l.member(s.Member); m != nil && m != by && (!s.Ready || !m.connected) {
			unready = append(unready, m.Name)
		}
	}
	if !l.contested() {
		return wire.Refuse(wire.RefusedOneTeam, "")
	}
	if unready != nil {
		return wire.Refuse(wire.RefusedNotReady, strings.Join(unready, ", "))
	}
	return nil
}

// contested reports whether the match would have two sides. A mission brings the second.
func (l *Lobby) contested() bool {
	if l.game.mission != nil {
		return slices.ContainsFunc(l.room.Seats, seating.Playing)
	}
	return l.editor().Contested()
}

// NextRecord counts a new record of the running match, which every client has to join. It returns its header,
// with the players as they are now and no ID yet.
func (l *Lobby) NextRecord(setup sim.Setup) record.Header {
	l.room.Match++
	l.players = seating.Players(l.View())
	if setup.Scripted() {
		nameCast(l.players, setup.Mission)
	}
	return record.Header{Kind: record.KindRoom, Setup: setup, Options: l.room.Options, Players: l.players, Arranged: l.terms(), Locked: l.room.Locked}
}

// BotSeats returns the seats that the room would let a newcomer take over now.
func (l *Lobby) BotSeats() (numbers []int) {
	for i, s := range l.seats {
		if l.room.State == wire.RoomPlaying && l.room.Options.Takeover && s.Holder == wire.SeatBot && !inCast(*s) {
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
	l.appoint()
}

// Standing is how far a seat has come in the running match.
type Standing uint8

// The standings.
const (
	InPlay   Standing = iota
	Defeated          // while an ally fights on
	TeamOut           // and so it sees through the fog
)

// SetStandings takes note of each seat's, and reports whether any has changed.
func (l *Lobby) SetStandings(standings []Standing) bool {
	changed := !slices.Equal(l.standings, standings)
	if changed {
		l.standings = slices.Clone(standings)
	}
	return changed
}

func (l *Lobby) standing(seat int) Standing {
	if l.room.State != wire.RoomPlaying || seat < 0 || seat >= len(l.standings) {
		return InPlay
	}
	return l.standings[seat]
}

// onlyBots reports that every human of the running match is defeated, or has left on purpose.
// An arranged match is played to its result even so.
func (l *Lobby) onlyBots() bool {
	for number, s := range l.seats {
		if m := l.member(s.Member); m != nil && !m.since.IsZero() && l.standing(number) == InPlay {
			return false
		}
	}
	return l.room.State == wire.RoomPlaying && l.arranged == nil
}

// Finish notes that the match has its result.
func (l *Lobby) Finish() { l.room.State = wire.RoomFinished }

// Rematch goes back to the lobby, unless another player already has, and marks the member ready. It
// gives up a running match that only bots are left in.
func (l *Lobby) Rematch(by *Member) error {
	switch {
	case l.arranged != nil:
		return wire.Refuse(wire.RefusedArranged, "")
	case l.room.State == wire.RoomPlaying && !l.onlyBots():
		return wire.Refuse(wire.RefusedNotNow, "")
	case l.SeatOf(by) == wire.NoSeat && by.ID != l.room.Owner:
		return wire.Refuse(wire.RefusedNotOwner, "")
	case l.room.State != wire.RoomLobby:
		l.room.State = wire.RoomLobby
		for i := range l.lines {
			l.lines[i].Tick = 0 // which means nothing in the next match
		}
		l.dropCast()
		l.setGame(l.game)
	}
	return l.editor().Apply(by.ID, &wire.SetReady{Ready: true})
}

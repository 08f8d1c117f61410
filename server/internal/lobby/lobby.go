// Package lobby holds who is in a room and what they have agreed to play: members, seats, the map and
// the options. It does no I/O and reads no clock. It may import net, sim, assets and game/bot.
package lobby

import (
	"fmt"

	"ironstep/assets"
	"ironstep/net/catalog"
	"ironstep/net/wire"
	"ironstep/sim/rules"
)

const defaultPauses = 3

// Stock is the built-in rules and maps, parsed once for all rooms.
type Stock struct {
	rules *rules.Rules
	maps  map[string]*rules.Map
}

// NewStock parses the embedded files.
func NewStock() (stock *Stock, err error) {
	stock = &Stock{rules: catalog.Standard(), maps: map[string]*rules.Map{}}
	for _, name := range assets.MapNames() {
		if stock.maps[name], err = rules.ParseMap(assets.Map(name)); err != nil {
			return nil, fmt.Errorf("the map %s: %w", name, err)
		}
	}
	return stock, nil
}

// Lobby is one room's state. A method that returns an error, always a *wire.Refusal, has changed nothing.
type Lobby struct {
	stock   *Stock
	state   wire.RoomState
	match   int
	options wire.Options

	members []*Member // in order of arrival
	lastID  wire.MemberID
	owner   wire.MemberID
	kicked  []tokenHash

	// table has a seat for each of the map's starts. Only Holder, Level, Side, Member and Ready are set.
	table []wire.Seat
	game  game
}

// New returns a lobby with nobody in it.
func New(stock *Stock, public bool) *Lobby {
	duel := catalog.DefaultMap(2)
	l := &Lobby{
		stock:   stock,
		options: wire.Options{Public: public, Credits: int(stock.rules.Start.Credits), Pauses: defaultPauses},
		game:    game{rules: stock.rules, choice: wire.MapChoice{Name: duel}, board: stock.maps[duel]},
	}
	l.resize(l.game.starts())
	return l
}

// State returns where the room is in its round.
func (l *Lobby) State() wire.RoomState { return l.state }

// Options returns the owner's settings.
func (l *Lobby) Options() wire.Options { return l.options }

// seats returns the seats as messages number them: all of them in the lobby, and the players' in a
// match. No seat fills or empties during a match, so the numbers hold.
func (l *Lobby) seats() []*wire.Seat {
	seats := make([]*wire.Seat, 0, wire.MaxSeats)
	for i := range l.table {
		if l.state == wire.RoomLobby || occupied(l.table[i]) {
			seats = append(seats, &l.table[i])
		}
	}
	return seats
}

func occupied(s wire.Seat) bool { return s.Holder == wire.SeatHuman || s.Holder == wire.SeatBot }

// SeatOf returns the number of a member's seat, or wire.NoSeat.
func (l *Lobby) SeatOf(m *Member) int {
	for i, s := range l.seats() {
		if s.Member == m.ID {
			return i
		}
	}
	return wire.NoSeat
}

// View returns the room as its members see it.
func (l *Lobby) View() *wire.Room {
	room := &wire.Room{
		State: l.state, Match: l.match, Owner: l.owner, Options: l.options, Map: l.game.choice,
		OwnMap: l.game.ownMap, OwnRules: l.game.ownRules, OwnRecord: l.game.ownRecord,
	}
	for _, f := range l.game.rules.Factions {
		room.Factions = append(room.Factions, f.ID)
	}
	for _, s := range l.seats() {
		room.Seats = append(room.Seats, *s)
	}
	for _, m := range l.members {
		if i := room.SeatOf(m.ID); i != wire.NoSeat {
			s := &room.Seats[i]
			s.Name, s.Connected, s.PingMillis = m.Name, m.connected, m.PingMillis
		} else if m.connected {
			if room.Spectators++; room.Spectators <= wire.MaxWatchers {
				room.Watchers = append(room.Watchers, wire.Watcher{Member: m.ID, Name: m.Name})
			}
		}
	}
	return room
}

// Title returns what a list of rooms shows: the owner's name and the map's.
func (l *Lobby) Title() (owner, mapName string) {
	if m := l.member(l.owner); m != nil {
		owner = m.Name
	}
	return owner, l.game.mapName()
}

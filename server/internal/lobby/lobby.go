// Package lobby holds who is in a room and what they have agreed to play: members, seats, the map and
// the options. It does no I/O and reads no clock. It may import net, sim, assets and game/bot.
package lobby

import (
	"fmt"
	"sync"

	"ironstep/assets"
	"ironstep/net/catalog"
	"ironstep/net/record"
	"ironstep/net/wire"
	"ironstep/sim/rules"
)

const defaultPauses = 3

// Builtins are the built-in rules, maps and missions, parsed once for all rooms.
type Builtins struct {
	rules    *rules.Rules
	maps     map[string]*rules.Map
	missions map[string]func() (*missionFile, error) // each is parsed when a room first asks for it
}

// ParseBuiltins parses the embedded files, once for the process.
func ParseBuiltins() (*Builtins, error) { return parsedBuiltins() }

var parsedBuiltins = sync.OnceValues(readBuiltins)

func readBuiltins() (builtins *Builtins, err error) {
	builtins = &Builtins{rules: catalog.Standard(), maps: map[string]*rules.Map{}}
	for _, name := range assets.MapNames() {
		if builtins.maps[name], err = rules.ParseMap(assets.Map(name)); err != nil {
			return nil, fmt.Errorf("the map %s: %w", name, err)
		}
	}
	builtins.missions = map[string]func() (*missionFile, error){}
	for _, id := range catalog.MissionIDs() {
		builtins.missions[id] = sync.OnceValues(func() (*missionFile, error) { return newMissionFile(catalog.Mission(id)) })
	}
	return builtins, nil
}

func (b *Builtins) defaultGame() game {
	duel := catalog.DefaultMap(2)
	return game{rules: b.rules, choice: wire.MapChoice{Name: duel}, parsedMap: b.maps[duel]}
}

// Lobby is one room's state. A method that returns an error, always a *wire.Refusal, has changed nothing.
type Lobby struct {
	builtins *Builtins
	// room has the State, Match, Owner, Locked, Options and Factions, and a seat for each of the map's starts. View
	// adds what the game and the members know.
	room wire.Room
	game game
	// arranged is nil in a room that its members run.
	arranged *arranged
	shown    shownFiles

	members []*Member // in order of arrival
	lastID  wire.MemberID
	kicked  []Identity
	// rightful owns the room, though another member may be standing in. It is zero until the next is appointed.
	rightful  Identity
	players   []record.Player // as the latest match began
	standings []Standing      // of the running match's seats, as last told
	lines     []Line          // the latest of the chat
	lastLine  uint64
}

// New returns a lobby with nobody in it.
func New(builtins *Builtins, public bool) *Lobby {
	l := &Lobby{builtins: builtins, room: wire.Room{Options: wire.Options{Public: public, Pauses: defaultPauses}}}
	l.setGame(builtins.defaultGame())
	return l
}

// State returns where the room is in its round.
func (l *Lobby) State() wire.RoomState { return l.room.State }

// Options returns the owner's settings.
func (l *Lobby) Options() wire.Options { return l.room.Options }

// View returns the room as its members see it.
func (l *Lobby) View() *wire.Room {
	room := new(l.room)
	room.Seats, room.Map = nil, l.game.choice
	room.OwnMap, room.OwnRules, room.OwnRecord = l.game.ownMap, l.game.ownRules, l.game.ownRecord
	if l.game.saved != nil {
		room.Save = l.game.saved.summary()
	}
	room.OnlyBots, room.Arranged = l.onlyBots(), l.terms()
	if l.Awaiting() && l.arranged.AwaitReady {
		room.Deadline = l.arranged.Deadline.Unix()
	}
	room.Files, room.Mission = l.fileIDs(), l.game.missionChoice()
	for _, s := range l.seats {
		room.Seats = append(room.Seats, *s)
	}
	for _, m := range l.members {
		if i := room.SeatOf(m.ID); i != wire.NoSeat {
			s := &room.Seats[i]
			s.Name, s.Connected, s.PingMillis, s.Player = m.Name, m.connected, m.PingMillis, m.player
		} else if m.connected {
			if room.Spectators++; room.Spectators <= wire.MaxWatchers {
				room.Watchers = append(room.Watchers, wire.Watcher{Member: m.ID, Name: m.Name, Player: m.player})
			}
		}
	}
	return room
}

// DelayedView is View for a spectator under a broadcast delay, who must not learn yet who has gone.
func (l *Lobby) DelayedView() *wire.Room {
	room := l.View()
	room.OnlyBots = false
	for i := range room.Seats {
		room.Seats[i].Connected, room.Seats[i].PingMillis = room.Seats[i].Holder == wire.SeatHuman, 0
	}
	if owner := l.identified(l.rightful); owner != nil {
		room.Owner = owner.ID
	}
	return room
}

// Title returns what a list of rooms shows: the owner's name, or a cup's title, and the map's name.
func (l *Lobby) Title() (owner, mapName string) {
	owner = l.terms().Series.Title
	if m := l.member(l.room.Owner); m != nil {
		owner = m.Name
	}
	return owner, l.game.mapName()
}

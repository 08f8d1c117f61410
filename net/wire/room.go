package wire

import (
	"math"
	"slices"

	"ironstep/net/internal/bounds"
	"ironstep/net/internal/codec"
	"ironstep/net/internal/options"
	"ironstep/sim"
	"ironstep/sim/muster"
	"ironstep/sim/rules"
)

// The bounds of a room.
const (
	MaxSeats     = sim.MaxSeats
	Colours      = 8  // a colour is an index below this
	MaxWatchers  = 24 // spectators that a Room names
	MaxNameRunes = 20 // the server cuts a longer name
	MaxCredits   = 1_000_000
	MaxPauses    = 9
	MaxDelaySecs = 120

	maxIDBytes    = 128  // a faction, level, map or file name
	maxTypedBytes = 2000 // a name or a line of chat, before the server cuts it
)

// NoSeat stands for a spectator where a seat's index is wanted.
const NoSeat = -1

// RoomState is where a room is in its round from lobby to match and back.
type RoomState uint8

// The states.
const (
	RoomLobby    RoomState = 0
	RoomPlaying  RoomState = 1
	RoomFinished RoomState = 2
)

// String returns "lobby", "playing" or "finished".
func (s RoomState) String() string { return [...]string{"lobby", "playing", "finished"}[s] }

// Room is all that a member sees of a room. The server sends it whole after each change.
type Room struct {
	State RoomState
	// Match counts the matches begun here. When it rises, a client joins the new match.
	Match   int
	Owner   MemberID
	Options Options
	Map     MapChoice
	// OwnMap, OwnRules and OwnRecord name the files that the owner has uploaded, or are empty. A map
	// file stands in for Map. A record fixes the map, the rules, and the seats' factions and teams.
	OwnMap, OwnRules, OwnRecord string
	Factions                    []string // those of the room's rules
	// Seats has one entry for each of the map's starts. In a match it has one for each player, in the
	// simulation's order.
	Seats      []Seat
	Spectators int
	Watchers   []Watcher // the first spectators
	Locked     bool      // no newcomer is let in
	// OnlyBots means that no human is left to play the running match, so that a Rematch may end it.
	OnlyBots bool
	Save     SaveSummary // of OwnRecord
	Arranged Terms
	// Deadline is when an arranged match that waits for its players to be ready is off, in Unix seconds.
	Deadline int64     `json:",omitzero"`
	Files    RoomFiles `json:",omitzero"`
	// Mission stands in for the map, the rules and Options.Match. In its match, the seats that are no player's follow the others.
	Mission MissionChoice `json:",omitzero"`
}

// SaveSummary tells a lobby which match it is to go on with.
type SaveSummary struct {
	Map   string // the name in its file
	Tick  rules.Tick
	Names []string // of each seat's player, or empty for a bot
}

func (s *SaveSummary) code(c *codec.Coder) {
	c.String(&s.Map, maxIDBytes)
	codec.Uint(c, &s.Tick, math.MaxInt32)
	codec.List(c, &s.Names, MaxSeats, func(name *string) { c.String(name, maxIDBytes) })
}

// SeatOf returns the index of a member's seat, or NoSeat.
func (m *Room) SeatOf(id MemberID) int {
	for i, s := range m.Seats {
		if s.Holder == SeatHuman && s.Member == id {
			return i
		}
	}
	return NoSeat
}

func (*Room) kind() kind { return kindRoom }

func (m *Room) code(c *codec.Coder) {
	codec.Uint(c, &m.State, RoomFinished)
	codec.Uint(c, &m.Match, math.MaxInt32)
	m.Owner.code(c)
	m.Options.code(c)
	m.Map.code(c)
	c.String(&m.OwnMap, maxIDBytes)
	c.String(&m.OwnRules, maxIDBytes)
	c.String(&m.OwnRecord, maxIDBytes)
	codec.List(c, &m.Factions, bounds.Factions, func(f *string) { c.String(f, maxIDBytes) })
	codec.List(c, &m.Seats, MaxSeats, func(s *Seat) { s.code(c) })
	codec.Uint(c, &m.Spectators, math.MaxInt32)
	codec.List(c, &m.Watchers, MaxWatchers, func(w *Watcher) {
		w.Member.code(c)
		c.String(&w.Name, maxIDBytes)
	})
	c.Extensions(
		codec.Extension{Tag: 1, Set: m.Locked, Code: func(c *codec.Coder) { c.Flags(&m.Locked) }},
		m.Options.matchExtension(2),
		codec.Extension{Tag: 3, Set: slices.ContainsFunc(m.Seats, handicapped), Code: m.codeHandicaps},
		codec.Extension{Tag: 4, Set: m.hasPlayers(), Code: m.codePlayers},
		codec.Extension{Tag: 5, Set: m.OnlyBots, Code: func(c *codec.Coder) { c.Flags(&m.OnlyBots) }},
		codec.Extension{Tag: 6, Set: len(m.Save.Names) > 0, Code: m.Save.code},
		codec.Extension{Tag: 7, Set: slices.ContainsFunc(m.Seats, Seat.hasArmy), Code: m.codeArmies},
		codec.Extension{Tag: 20, Set: m.Files != RoomFiles{}, Code: m.Files.code},
		codec.Extension{Tag: 21, Set: m.Mission != MissionChoice{}, Code: m.Mission.code},
		codec.Extension{Tag: 30, Set: m.Arranged != Terms{}, Code: m.Arranged.code},
		codec.Extension{Tag: 31, Set: m.Arranged.Series != Series{}, Code: m.Arranged.Series.code},
		codec.Extension{Tag: 32, Set: m.Deadline != 0, Code: func(c *codec.Coder) { codec.Uint(c, &m.Deadline, math.MaxInt64) }},
		m.Options.hillExtension(),
	)
}

func (m *Room) hasPlayers() bool {
	return slices.ContainsFunc(m.Seats, func(s Seat) bool { return s.Player != 0 }) ||
		slices.ContainsFunc(m.Watchers, func(w Watcher) bool { return w.Player != 0 })
}

func (m *Room) codePlayers(c *codec.Coder) {
	for i := range m.Seats {
		m.Seats[i].Player.code(c)
	}
	for i := range m.Watchers {
		m.Watchers[i].Player.code(c)
	}
}

func handicapped(s Seat) bool { return s.Handicap != 0 }

func (m *Room) codeHandicaps(c *codec.Coder) {
	for i := range m.Seats {
		m.Seats[i].codeHandicap(c)
	}
}

func (m *Room) codeArmies(c *codec.Coder) {
	for i := range m.Seats {
		m.Seats[i].codeArmy(c)
	}
}

// Watcher is a spectator in a Room.
type Watcher struct {
	Member MemberID
	Name   string
	Player PlayerID
}

// Holder is what fills a seat.
type Holder uint8

// The holders.
const (
	SeatOpen   Holder = 0
	SeatClosed Holder = 1
	SeatBot    Holder = 2
	SeatHuman  Holder = 3
)

// Seat is one of a room's seats.
type Seat struct {
	Holder Holder
	Level  string // a bot's name: a level such as hard, a level with a style, or a named opponent
	Side
	// The rest describes a human.
	Member           MemberID
	Name             string
	Ready, Connected bool
	PingMillis       int
	Player           PlayerID
}

func (s *Seat) code(c *codec.Coder) {
	codec.Uint(c, &s.Holder, SeatHuman)
	c.String(&s.Level, maxIDBytes)
	s.Side.code(c)
	s.Member.code(c)
	c.String(&s.Name, maxIDBytes)
	c.Flags(&s.Ready, &s.Connected)
	codec.Uint(c, &s.PingMillis, bounds.RTTMillis)
}

// Side is what a player chooses.
type Side struct {
	Faction string // empty for a random one
	Team    int    // 1 to MaxSeats
	Colour  int    // no two seats share one
	// Handicap is as in sim.SeatSetup. It travels in an extension of the message.
	Handicap int `json:",omitzero"`
	// Army is that of a grand battle, and travels likewise.
	Army muster.Army `json:",omitzero"`
}

func (s Side) hasArmy() bool { return s.Army != muster.Army{} }

func (s *Side) codeArmy(c *codec.Coder) { options.CodeArmy(c, &s.Army) }

func (s *Side) codeHandicap(c *codec.Coder) { codec.Uint(c, &s.Handicap, sim.MaxHandicap) }

func (s *Side) code(c *codec.Coder) {
	c.String(&s.Faction, maxIDBytes)
	codec.Int(c, &s.Team, 1, MaxSeats)
	codec.Uint(c, &s.Colour, Colours-1)
}

// RandomMap is the name that asks for a generated map.
const RandomMap = "random"

// MapChoice is a built-in map, or a generated one.
type MapChoice struct {
	Name    string
	Seed    uint64 // for RandomMap
	Players int    // for RandomMap: the number of starts
}

func (m *MapChoice) code(c *codec.Coder) {
	c.String(&m.Name, maxIDBytes)
	codec.Uint(c, &m.Seed, math.MaxUint64)
	codec.Uint(c, &m.Players, MaxSeats)
}

// Pacing is when a match's orders take effect.
type Pacing uint8

// The pacings.
const (
	PaceFree     Pacing = 0 // in the next turn; the host waits for nobody
	PaceStrict   Pacing = 1 // 3 ticks ahead; the host waits a while for a lagging player
	PaceAdaptive Pacing = 2 // as PaceStrict, but 2 to 10 ticks ahead, by the worst round trip
)

// Options are the owner's settings for a room.
type Options struct {
	Public  bool // listed for anyone to join or watch
	Credits int  // each player's at the start
	Pacing  Pacing
	Pauses  int // for each player
	// DelaySeconds holds spectators behind the match: 0, 30 or 120.
	DelaySeconds int
	// Takeover lets a newcomer take a bot's seat mid-game. A delay turns it off, since a seat sees the
	// live match.
	Takeover bool
	// Match is how the game itself is played. It travels in an extension of the message.
	Match sim.Options `json:",omitzero"`
	// HillMinutes makes the match one of hold the hill, which a team wins by holding the most of its hills for
	// so long. It is 0 for an ordinary match, and travels in an extension too.
	HillMinutes int `json:",omitzero"`
}

// MaxHillMinutes bounds Options.HillMinutes.
const MaxHillMinutes = 60

func (o *Options) hillExtension() codec.Extension {
	return codec.Extension{Tag: 40, Set: o.HillMinutes != 0, Code: func(c *codec.Coder) { codec.Uint(c, &o.HillMinutes, MaxHillMinutes) }}
}

func (o *Options) matchExtension(tag uint64) codec.Extension {
	return codec.Extension{Tag: tag, Set: o.Match != sim.Options{}, Code: func(c *codec.Coder) { options.Code(c, &o.Match) }}
}

func (o *Options) code(c *codec.Coder) {
	c.Flags(&o.Public, &o.Takeover)
	codec.Uint(c, &o.Credits, MaxCredits)
	codec.Uint(c, &o.Pacing, PaceAdaptive)
	codec.Uint(c, &o.Pauses, MaxPauses)
	codec.Uint(c, &o.DelaySeconds, MaxDelaySecs)
}

// Package record is the one file format of a match: its replay, its saved game and the server's crash
// journal. A record is a header, then turns with their hashes, and a keyframe at the start, every ten
// seconds and at the end. docs/records.md gives the bytes. It may import sim, fog and net/wire.
package record

import (
	"fmt"
	"math"
	"slices"

	"ironstep/net/internal/bounds"
	"ironstep/net/internal/codec"
	"ironstep/net/internal/options"
	"ironstep/net/wire"
	"ironstep/sim"
)

// maxNameBytes bounds a player's name and a bot's level.
const maxNameBytes = 128

// Header is what never changes in a match.
type Header struct {
	ID      uint64 // tells this match from others
	Started int64  // Unix seconds, or 0
	// SimVersion is the sim.Version that made the record. Encode stores this build's.
	SimVersion int
	// Setup's Spawns are not stored: the first keyframe has them.
	Setup   sim.Setup
	Players []Player // by seat
	// Options are a room's. Their Match is not stored, since Setup.Options is what the match is played by.
	Options wire.Options
	Kind    Kind
	// Parent is the ID of the match that this one branched from, or 0.
	Parent uint64
	// Arranged is as in its wire.Room.
	Arranged wire.Terms
	Locked   bool // its room let no newcomer in, and so was not listed
}

// Player is who had a seat at the start.
type Player struct {
	Name   string
	Colour int
	Bot    string // a bot's name, such as its level, or empty for a human
	// Mine marks the seat of the player whose client made the record. A server's record has none.
	Mine bool
	ID   wire.PlayerID // of a room's human who is not a guest
}

// Check reports whether h can be stored and read back.
func (h *Header) Check() error {
	if len(h.Players) != len(h.Setup.Seats) {
		return fmt.Errorf("%d players are named for %d seats", len(h.Players), len(h.Setup.Seats))
	}
	var s stored
	w := codec.Writer(nil)
	(&stored{Header: *h}).code(w)
	r := codec.Reader(w.Data())
	s.code(r)
	return r.Finish()
}

// Encode returns h as a record stores it and the wire carries it, with its rules, its map and any mission.
func (h *Header) Encode() []byte {
	s := stored{Header: *h, rules: h.Setup.Rules.Source, terrain: h.Setup.Map.Source}
	s.SimVersion = sim.Version
	if m := h.Setup.Mission; m != nil {
		s.mission = storedMission{m.Source, m.Terms}
	}
	return pack(nil, s.code)
}

// DecodeHeader undoes Encode. The rules and the map may be shared with other headers, and must not be changed.
func DecodeHeader(data []byte) (Header, error) {
	var s stored
	err := unpack(data, s.code)
	if err != nil {
		return Header{}, fmt.Errorf("header: %w", err)
	}
	if len(s.Players) != len(s.Setup.Seats) {
		return Header{}, fmt.Errorf("header: %d players are named for %d seats", len(s.Players), len(s.Setup.Seats))
	}
	if s.Setup.Rules, err = storedRules.get(s.rules); err != nil {
		return Header{}, fmt.Errorf("the match's rules: %w", err)
	}
	for i, seat := range s.Setup.Seats {
		if int(seat.Faction) >= len(s.Setup.Rules.Factions) {
			return Header{}, fmt.Errorf("header: seat %d has a faction that the rules do not", i)
		}
	}
	if s.Setup.Map, err = storedMaps.get(s.terrain); err != nil {
		return Header{}, fmt.Errorf("the match's map: %w", err)
	}
	if s.mission.source != "" {
		if err = s.mission.compile(&s.Setup); err != nil {
			return Header{}, fmt.Errorf("the match's mission: %w", err)
		}
	}
	if s.Kind == KindUnstated && s.plainRoom() {
		s.Kind = KindRoom
	}
	return s.Header, nil
}

// stored is a Header with its rules and map as text.
type stored struct {
	Header
	rules, terrain string
	mission        storedMission
}

// code lists the fields of the first release. Later ones are extensions, as docs/records.md describes.
func (s *stored) code(c *codec.Coder) {
	codec.Uint(c, &s.SimVersion, math.MaxInt32)
	codec.Uint(c, &s.ID, math.MaxUint64)
	codec.Uint(c, &s.Started, math.MaxInt64)
	codec.Uint(c, &s.Setup.Seed, math.MaxUint64)
	c.Flags(&s.Setup.Sandbox, &s.Options.Public, &s.Options.Takeover)
	codec.Uint(c, &s.Options.Credits, wire.MaxCredits)
	codec.Uint(c, &s.Options.Pacing, wire.PaceAdaptive)
	codec.Uint(c, &s.Options.Pauses, wire.MaxPauses)
	codec.Uint(c, &s.Options.DelaySeconds, wire.MaxDelaySecs)
	codec.List(c, &s.Setup.Seats, sim.MaxSeats, func(seat *sim.SeatSetup) {
		codec.Uint(c, &seat.Faction, bounds.Factions-1)
		codec.Uint(c, &seat.Team, sim.MaxSeats)
		codec.Uint(c, &seat.Start, sim.MaxSeats-1)
		codec.Uint(c, &seat.Credits, sim.MaxCredits)
	})
	codec.List(c, &s.Players, sim.MaxSeats, func(p *Player) {
		c.String(&p.Name, maxNameBytes)
		codec.Uint(c, &p.Colour, wire.Colours-1)
		c.String(&p.Bot, maxNameBytes)
	})
	c.String(&s.rules, maxUnpacked)
	c.String(&s.terrain, maxUnpacked)
	c.Extensions(
		codec.Extension{Tag: 1, Set: s.Kind != KindUnstated && (s.Kind != KindRoom || !s.plainRoom()), Code: s.codeKind},
		codec.Extension{Tag: 2, Set: s.Parent != 0, Code: func(c *codec.Coder) { codec.Uint(c, &s.Parent, math.MaxUint64) }},
		codec.Extension{Tag: 3, Set: slices.ContainsFunc(s.Players, func(p Player) bool { return p.ID != 0 }), Code: s.codeIDs},
		codec.Extension{Tag: 10, Set: s.hasMatchOptions(), Code: s.codeMatchOptions},
		codec.Extension{Tag: 20, Set: s.mission.source != "", Code: s.mission.code},
		codec.Extension{Tag: 30, Set: s.Arranged != wire.Terms{} || s.Locked, Code: s.codeRoom},
		codec.Extension{Tag: 31, Set: s.Arranged.Series != wire.Series{}, Code: s.codeSeries},
	)
}

func (s *stored) hasMatchOptions() bool {
	return s.Setup.Options != sim.Options{} || slices.ContainsFunc(s.Setup.Seats, func(seat sim.SeatSetup) bool { return seat.Handicap != 0 })
}

func (s *stored) codeMatchOptions(c *codec.Coder) {
	options.Code(c, &s.Setup.Options)
	for i := range s.Setup.Seats {
		codec.Uint(c, &s.Setup.Seats[i].Handicap, sim.MaxHandicap)
		if s.Setup.Options.GrandBattle > 0 {
			options.CodeArmy(c, &s.Setup.Seats[i].Army)
		}
	}
}

func (s *stored) codeIDs(c *codec.Coder) {
	for i := range s.Players {
		codec.Uint(c, &s.Players[i].ID, math.MaxUint64)
	}
}

func (s *stored) codeKind(c *codec.Coder) {
	codec.Uint(c, &s.Kind, math.MaxUint8)
	for i := range s.Players {
		c.Flags(&s.Players[i].Mine)
	}
}

func (s *stored) codeRoom(c *codec.Coder) {
	c.String(&s.Arranged.Tag, wire.MaxTagBytes)
	c.String((*string)(&s.Arranged.Queue), maxNameBytes)
	c.Flags(&s.Arranged.Forfeits, &s.Locked)
}

func (s *stored) codeSeries(c *codec.Coder) {
	series := &s.Arranged.Series
	c.String(&series.Title, wire.MaxTitleBytes)
	for _, games := range []*int{&series.BestOf, &series.Score[0], &series.Score[1]} {
		codec.Uint(c, games, wire.MaxBestOf)
	}
}

package lobby

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"ironstep/net/catalog"
	"ironstep/net/record"
	"ironstep/net/wire"
	"ironstep/sim/rules"
)

const maxFileNameRunes = 30

// game is what the next match is played by and on.
type game struct {
	rules  *rules.Rules
	choice wire.MapChoice
	// parsedMap is nil for a random map, which costs too much to make each time that the seed changes.
	parsedMap *rules.Map
	saved     *save // or nil

	ownMap, ownRules, ownRecord string // the names of uploaded files
}

// save is the end of an uploaded record.
type save struct {
	header record.Header
	state  *record.State
}

func (g *game) starts() int {
	if g.parsedMap == nil {
		return g.choice.Players
	}
	return len(g.parsedMap.Starts)
}

func (g *game) mapName() string {
	if g.ownMap != "" {
		return g.ownMap
	}
	return g.choice.Name
}

// makeMap returns the map, checked against the rules.
func (g *game) makeMap() (*rules.Map, error) {
	if g.parsedMap == nil {
		return catalog.Match{Rules: g.rules, Players: g.choice.Players, Seed: g.choice.Seed}.Map(g.choice.Name)
	}
	return g.parsedMap, g.parsedMap.Check(g.rules)
}

func (l *Lobby) setMap(choice wire.MapChoice) error {
	parsed := l.builtins.maps[choice.Name]
	side, random := strings.CutPrefix(choice.Name, catalog.Random)
	random = random && strings.Trim(side, "-0123456789") == ""
	if parsed == nil && (!random || choice.Players < 2) {
		return wire.Refuse(wire.RefusedChoice, "map")
	}
	g := l.game
	g.choice, g.parsedMap, g.ownMap = choice, parsed, ""
	l.setGame(g)
	return nil
}

// setGame replaces the game with one that starts afresh.
func (l *Lobby) setGame(g game) {
	g.saved, g.ownRecord = nil, ""
	l.editor().ChangeRules(l.game.rules, g.rules)
	l.game = g
	l.editor().Fit(g.starts())
}

// Use takes a file that the owner has uploaded. A map and rules are checked against each other at the
// start, so that a mod's two files may come in either order.
func (l *Lobby) Use(by *Member, kind wire.FileKind, name string, data []byte) (err error) {
	if err := l.MaySetUp(by); err != nil {
		return err
	}
	if name = clean(name, maxFileNameRunes); name == "" {
		name = "file"
	}
	switch kind {
	case wire.FileMap:
		err = l.useMap(name, data)
	case wire.FileRules:
		err = l.useRules(name, data)
	case wire.FileRecord:
		err = l.useRecord(name, data)
	}
	if err != nil {
		return wire.Refuse(wire.RefusedFile, fmt.Sprintf("%s: %v", name, err))
	}
	return nil
}

func (l *Lobby) useMap(name string, data []byte) (err error) {
	g := l.game
	if g.parsedMap, err = rules.ParseMap(data); err != nil {
		return err
	}
	if g.starts() < 2 {
		return g.parsedMap.Check(g.rules)
	}
	g.ownMap = name
	l.setGame(g)
	return nil
}

func (l *Lobby) useRules(name string, data []byte) (err error) {
	g := l.game
	g.rules, g.ownRules = l.builtins.rules, ""
	if len(data) > 0 {
		if g.rules, err = rules.Parse(data); err != nil {
			return err
		}
		g.ownRules = name
	}
	if err := checkFactions(g.rules); err != nil {
		return err
	}
	l.setGame(g)
	return nil
}

// checkFactions makes sure that a Room can list them.
func checkFactions(r *rules.Rules) error {
	room := wire.Room{}
	for _, f := range r.Factions {
		room.Factions = append(room.Factions, f.ID)
	}
	if _, err := wire.Decode(wire.Encode(&room)); err != nil {
		return fmt.Errorf("its factions are too many, or their ids too long: %w", err)
	}
	return nil
}

func (l *Lobby) useRecord(name string, data []byte) error {
	rec, err := record.Open(data)
	if err != nil {
		return err
	}
	// A whole record ends on a keyframe. The turns after a cut one's last could take any time to play,
	// while every other room waits to start.
	end, err := rec.Seek(rec.KeyframeBefore(rec.Last))
	if err != nil {
		return err
	}
	if rec.Setup.Sandbox || end.State.World.Outcome().Over {
		return errors.New("it has no match left to play")
	}
	if err := checkFactions(rec.Setup.Rules); err != nil {
		return err
	}
	seats, err := l.savedSeats(&rec.Header)
	if err != nil {
		return err
	}
	l.room.Seats = seats
	l.editor().ChangeRules(rec.Setup.Rules, rec.Setup.Rules) // a save has its own credits
	l.game = game{
		rules: rec.Setup.Rules, parsedMap: rec.Setup.Map, choice: l.game.choice,
		saved: &save{rec.Header, end.State}, ownMap: name, ownRecord: name,
	}
	if rec.Setup.Rules.Source != l.builtins.rules.Source {
		l.game.ownRules = name
	}
	return nil
}

// savedSeats lays out a record's seats, and gives its humans' seats to those who are seated now.
func (l *Lobby) savedSeats(h *record.Header) ([]wire.Seat, error) {
	humans := slices.DeleteFunc(slices.Clone(l.room.Seats), func(s wire.Seat) bool { return s.Holder != wire.SeatHuman })
	var seats []wire.Seat
	for i, p := range h.Players {
		setup := h.Setup.Seats[i]
		if int(setup.Faction) >= len(h.Setup.Rules.Factions) || setup.Team < 1 || i >= len(h.Setup.Map.Starts) {
			return nil, fmt.Errorf("its player %d has no faction, team or start", i+1)
		}
		s := wire.Seat{Side: wire.Side{Faction: h.Setup.Rules.Factions[setup.Faction].ID, Team: int(setup.Team), Colour: p.Colour}}
		for slices.ContainsFunc(seats, func(other wire.Seat) bool { return other.Colour == s.Colour }) {
			s.Colour = (s.Colour + 1) % wire.Colours
		}
		if level, ok := l.editor().BotLevel(p.Bot); ok {
			fill(&s, wire.SeatBot, 0, level)
		} else if len(humans) > 0 {
			fill(&s, wire.SeatHuman, humans[0].Member, "")
			humans = humans[1:]
		}
		seats = append(seats, s)
	}
	return seats, nil
}

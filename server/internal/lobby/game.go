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
	// board is nil for a random map, which costs too much to make each time that the seed changes.
	board *rules.Map
	saved *save // or nil

	ownMap, ownRules, ownRecord string // the names of uploaded files
}

// save is the end of an uploaded record.
type save struct {
	header record.Header
	state  *record.State
}

func (g *game) starts() int {
	if g.board == nil {
		return g.choice.Players
	}
	return len(g.board.Starts)
}

func (g *game) mapName() string {
	if g.ownMap != "" {
		return g.ownMap
	}
	return g.choice.Name
}

// makeBoard returns the map, checked against the rules.
func (g *game) makeBoard() (*rules.Map, error) {
	if g.board == nil {
		return catalog.Match{Rules: g.rules, Players: g.choice.Players, Seed: g.choice.Seed}.Map(g.choice.Name)
	}
	return g.board, g.board.Check(g.rules)
}

func (l *Lobby) setMap(choice wire.MapChoice) error {
	board := l.stock.maps[choice.Name]
	side, random := strings.CutPrefix(choice.Name, catalog.Random)
	random = random && strings.Trim(side, "-0123456789") == ""
	if board == nil && (!random || choice.Players < 2) {
		return Refuse(wire.RefusedChoice, "map")
	}
	g := l.game
	g.choice, g.board, g.ownMap = choice, board, ""
	l.setGame(g)
	return nil
}

// setGame replaces the game with one that starts afresh.
func (l *Lobby) setGame(g game) {
	g.saved, g.ownRecord = nil, ""
	l.game = g
	l.resize(g.starts())
	for i := range l.table {
		if _, known := g.rules.Faction(l.table[i].Faction); !known {
			l.table[i].Faction = ""
		}
	}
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
		return Refuse(wire.RefusedFile, fmt.Sprintf("%s: %v", name, err))
	}
	return nil
}

func (l *Lobby) useMap(name string, data []byte) (err error) {
	g := l.game
	if g.board, err = rules.ParseMap(data); err != nil {
		return err
	}
	if g.starts() < 2 {
		return g.board.Check(g.rules)
	}
	g.ownMap = name
	l.setGame(g)
	return nil
}

func (l *Lobby) useRules(name string, data []byte) (err error) {
	g := l.game
	g.rules, g.ownRules = l.stock.rules, ""
	if len(data) > 0 {
		if g.rules, err = rules.Parse(data); err != nil {
			return err
		}
		g.ownRules = name
	}
	if err := checkFactions(g.rules); err != nil {
		return err
	}
	if g.rules.Start.Credits != l.game.rules.Start.Credits {
		l.options.Credits = min(int(g.rules.Start.Credits), wire.MaxCredits)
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
	table, err := l.savedTable(&rec.Header)
	if err != nil {
		return err
	}
	l.table = table
	l.game = game{
		rules: rec.Setup.Rules, board: rec.Setup.Map, choice: l.game.choice,
		saved: &save{rec.Header, end.State}, ownMap: name, ownRecord: name,
	}
	if rec.Setup.Rules.Source != l.stock.rules.Source {
		l.game.ownRules = name
	}
	return nil
}

// savedTable lays out a record's seats, and gives its humans' seats to those who are seated now.
func (l *Lobby) savedTable(h *record.Header) ([]wire.Seat, error) {
	humans := slices.DeleteFunc(slices.Clone(l.table), func(s wire.Seat) bool { return s.Holder != wire.SeatHuman })
	var table []wire.Seat
	for i, p := range h.Players {
		setup := h.Setup.Seats[i]
		if int(setup.Faction) >= len(h.Setup.Rules.Factions) || setup.Team < 1 || i >= len(h.Setup.Map.Starts) {
			return nil, fmt.Errorf("its player %d has no faction, team or start", i+1)
		}
		s := wire.Seat{Side: wire.Side{Faction: h.Setup.Rules.Factions[setup.Faction].ID, Team: int(setup.Team), Colour: p.Colour}}
		for slices.ContainsFunc(table, func(other wire.Seat) bool { return other.Colour == s.Colour }) {
			s.Colour = (s.Colour + 1) % wire.Colours
		}
		if level, ok := botLevel(p.Bot); ok {
			fill(&s, wire.SeatBot, 0, level)
		} else if len(humans) > 0 {
			fill(&s, wire.SeatHuman, humans[0].Member, "")
			humans = humans[1:]
		}
		table = append(table, s)
	}
	return table, nil
}

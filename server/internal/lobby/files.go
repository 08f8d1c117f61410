package lobby

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"ironstep/net/catalog"
	"ironstep/net/record"
	"ironstep/net/wire"
	"ironstep/server/internal/names"
	"ironstep/sim/mission"
	"ironstep/sim/rules"
)

const maxFileNameRunes = 30

// File is an upload that has been parsed. It has one of its map, rules, mission and save.
type File struct {
	name      string
	parsedMap *rules.Map
	rules     *rules.Rules
	mission   *missionFile
	save      *save
}

// save is the end of an uploaded record. Its world is kept packed, since a lobby may wait for long.
type save struct {
	header  record.Header // with only the seats that a lobby has
	tick    rules.Tick
	moment  string
	mission *missionFile // or nil
}

func (f *File) refuse(cause error) error {
	return wire.Refuse(wire.RefusedFile, fmt.Sprintf("%s: %v", f.name, cause))
}

// Parse reads an uploaded file. It is slow, and touches no lobby.
func (b *Builtins) Parse(kind wire.FileKind, name string, data []byte) (f *File, err error) {
	f = &File{name: cmp.Or(names.Clean(name, maxFileNameRunes), "file")}
	switch {
	case kind == wire.FileMap:
		f.parsedMap, err = rules.ParseMap(data)
	case kind == wire.FileRecord:
		f.save, err = parseSave(data)
	case kind == wire.FileMission:
		f.mission, err = newMissionFile(catalog.ParseMission(data))
	case len(data) == 0:
		f.rules, f.name = b.rules, ""
	default:
		if f.rules, err = catalog.ParseRules(data); err == nil {
			err = checkFactions(f.rules)
		}
	}
	if err != nil {
		return nil, f.refuse(err)
	}
	return f, nil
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

// lastKeyframe opens a record at its end. A whole record ends on a keyframe; the turns after a cut one's
// last could take any time to play.
func lastKeyframe(data []byte) (*record.Header, *record.Keyframe, error) {
	rec, err := record.Open(data)
	if err != nil {
		return nil, nil, err
	}
	end, err := rec.Seek(rec.KeyframeBefore(rec.Last))
	if err != nil {
		return nil, nil, err
	}
	return new(rec.Header), &record.Keyframe{State: end.State, Seats: end.Seats}, nil
}

func parseSave(data []byte) (*save, error) {
	header, end, err := lastKeyframe(data)
	if err != nil {
		return nil, err
	}
	if header.Setup.Sandbox || end.State.World.Outcome().Over {
		return nil, errors.New("it has no match left to play")
	}
	for i, seat := range header.Setup.Seats {
		if seat.Team < 1 || i >= len(header.Setup.Map.Starts) && !header.Setup.Scripted() {
			return nil, fmt.Errorf("its player %d has no team or start", i+1)
		}
	}
	return &save{withoutCast(*header), end.State.World.Tick(), string(record.Moment(header, end)), missionOf(header)}, checkFactions(header.Setup.Rules)
}

// Use takes a file that the owner has uploaded, if afford grants the memory that the lobby would then take.
// A map and rules are checked against each other at the start, so that a mod's files may come in either order.
func (l *Lobby) Use(by *Member, f *File, afford func(bytes int) bool) error {
	if err := l.MaySetUp(by); err != nil {
		return err
	}
	g := l.game
	g.saved, g.ownRecord, g.mission = nil, "", nil
	switch {
	case f.save != nil:
		g = l.gameOf(&f.save.header, f.save.mission, f.name)
		g.saved, g.ownRecord = f.save, f.name
	case f.mission != nil:
		g = l.builtins.missionGame(f.mission, mission.Normal)
	case f.rules != nil:
		g.rules, g.ownRules = f.rules, f.name
	case len(f.parsedMap.Starts) < 2:
		return f.refuse(cmp.Or(f.parsedMap.Check(g.rules), errors.New("it has fewer than two starts")))
	default:
		g.parsedMap, g.ownMap = f.parsedMap, f.name
	}
	if !afford(g.bytes()) {
		return wire.Refuse(wire.RefusedHeavy, "")
	}
	if f.save == nil {
		l.setGame(g)
	} else {
		l.setSavedGame(g, by)
	}
	l.appoint()
	return nil
}

// gameOf returns a record's map and rules, as files of a name; or its mission, if it has one.
func (l *Lobby) gameOf(h *record.Header, m *missionFile, name string) game {
	if m != nil {
		return l.builtins.missionGame(m, h.Setup.Mission.Difficulty)
	}
	g := game{rules: l.builtins.rules, choice: l.game.choice, parsedMap: h.Setup.Map, ownMap: name}
	if h.Setup.Rules.Source != g.rules.Source {
		g.rules, g.ownRules = h.Setup.Rules, name
	}
	return g
}

// recordedSeats returns an open seat with the side of each of a record's players.
func recordedSeats(h *record.Header) (seats []wire.Seat) {
	for i, p := range h.Players {
		setup := h.Setup.Seats[i]
		side := wire.Side{Faction: h.Setup.Rules.Factions[setup.Faction].ID, Team: max(int(setup.Team), 1), Colour: p.Colour, Handicap: int(setup.Handicap)}
		for slices.ContainsFunc(seats, func(other wire.Seat) bool { return other.Colour == side.Colour }) {
			side.Colour = (side.Colour + 1) % wire.Colours
		}
		seats = append(seats, wire.Seat{Side: side})
	}
	return seats
}

// Files are the contents of a lobby's uploads, each empty if there is none.
type Files struct {
	Map, Rules, Mission, Save string
	Mod                       string // what Rules was made from, if that differs
}

// Files returns what RestoreFiles needs.
func (l *Lobby) Files() Files { return l.game.files() }

func (g *game) files() (f Files) {
	if g.ownMap != "" && g.parsedMap != nil { // which it is until a restored lobby has its files
		f.Map = g.parsedMap.Source
	}
	if g.ownRules != "" {
		f.Rules, f.Mod = g.rules.Source, g.rules.Original
	}
	if g.mission != nil && !g.mission.builtin {
		f.Mission = g.mission.sample.Source
	}
	if g.saved != nil {
		f.Save = g.saved.moment
	}
	return f
}

// Bytes estimates the memory that the lobby's files take.
func (l *Lobby) Bytes() int { return l.game.bytes() }

func (g *game) bytes() int {
	const parsedGrowth = 4 // of a map or rules, over their text
	const missionGrowth = 24
	f := g.files()
	return parsedGrowth*(len(f.Map)+len(f.Rules)) + missionGrowth*len(f.Mission) + len(f.Save) + len(f.Mod)
}

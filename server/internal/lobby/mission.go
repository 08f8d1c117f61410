package lobby

import (
	"cmp"
	"errors"
	"slices"

	"ironstep/net/catalog"
	"ironstep/net/record"
	"ironstep/net/seating"
	"ironstep/net/wire"
	"ironstep/server/internal/names"
	"ironstep/sim"
	"ironstep/sim/mission"
)

// A lobby that plays a mission has only its seats for players. The others, its cast, join them for the match.

// missionFile is a mission that rooms can play. It never changes.
type missionFile struct {
	document *mission.Document
	// sample is compiled for two players. Its seats and its title hold at any difficulty.
	sample  *mission.Mission
	builtin bool
}

func newMissionFile(document *mission.Document, err error) (*missionFile, error) {
	if err != nil {
		return nil, err
	}
	sample, err := catalog.Compile(document, mission.Terms{Difficulty: mission.Normal})
	switch {
	case err != nil:
		return nil, err
	case sample.AddOn():
		return nil, errors.New("it has no map")
	}
	return &missionFile{document, sample, catalog.IsBuiltin(sample)}, checkFactions(sample.Rules)
}

func storedMission(source string) (*missionFile, error) {
	return newMissionFile(mission.ParseStored([]byte(source)))
}

// missionOf returns the mission of a record, or nil if it has none. One that this build cannot start anew, such as
// one whose mod it would refuse, keeps the rules that the record has.
func missionOf(h *record.Header) *missionFile {
	if !h.Setup.Scripted() {
		return nil
	}
	if file, err := storedMission(h.Setup.Mission.Source); err == nil {
		return file
	}
	document, _ := mission.ParseStored([]byte(h.Setup.Mission.Source)) // as the record has been
	return &missionFile{document: document, sample: h.Setup.Mission}
}

// missionGame returns the game of a mission. Under it lies the default one, for when the room leaves the mission.
func (b *Builtins) missionGame(file *missionFile, difficulty mission.Difficulty) game {
	g := b.defaultGame()
	g.mission, g.difficulty = file, difficulty
	return g
}

func (g *game) missionChoice() (choice wire.MissionChoice) {
	if g.mission == nil {
		return choice
	}
	m := g.mission.sample
	if g.mission.builtin {
		choice.ID = m.ID
	}
	choice.Title, choice.Difficulty = cmp.Or(names.Clean(m.Title.In(""), maxFileNameRunes), "mission"), g.difficulty
	return choice
}

func (l *Lobby) setMission(r *wire.SetMission) error {
	file := l.game.mission
	if r.ID != "" {
		file = l.builtins.mission(r.ID)
	}
	if file == nil {
		return wire.Refuse(wire.RefusedChoice, "mission")
	}
	l.setGame(l.builtins.missionGame(file, r.Difficulty))
	return nil
}

// mission returns a built-in one, or nil.
func (b *Builtins) mission(id string) (file *missionFile) {
	if parse := b.missions[id]; parse != nil {
		file, _ = parse() // a test holds that they are sound
	}
	return file
}

// seatMission gives the lobby's seats the sides of the mission's players.
func (l *Lobby) seatMission() {
	m := l.game.mission.sample
	l.editor().Fit(m.Humans)
	header := record.MissionHeader(m, 0)
	for i, seat := range recordedSeats(&header)[:min(m.Humans, len(m.Seats))] {
		l.room.Seats[i].Side = seat.Side
	}
	l.room.Options.Match = header.Setup.Options
}

// leaveMission puts the sides and the options back as they are in a new room.
func (l *Lobby) leaveMission() {
	l.room.Options.Match = sim.Options{}
	for i := range l.room.Seats {
		l.room.Seats[i].Side = wire.Side{Team: i + 1, Colour: i}
	}
}

// missionSetup compiles the mission for the seats that are taken.
func (d *Draft) missionSetup() (sim.Setup, error) {
	terms := mission.Terms{Difficulty: d.game.difficulty, Solo: len(seating.Players(&d.room)) < 2}
	m, err := d.game.mission.document.Compile(d.game.mission.sample.Rules, terms)
	if err != nil {
		return sim.Setup{}, err
	}
	return sim.MissionSetup(m, d.setup.Seed), nil
}

// addCast adds a mission's other seats to those of its players, who get the sides that they have in the match.
func (l *Lobby) addCast(m *mission.Mission) {
	header := record.MissionHeader(m, 0)
	seats := recordedSeats(&header)
	for number, s := range l.seats {
		s.Side = seats[number].Side
	}
	for i, p := range header.Players {
		if p.Bot == record.Scripted {
			fill(&seats[i], wire.SeatBot, 0, p.Bot)
			l.room.Seats = append(l.room.Seats, seats[i])
		}
	}
}

func inCast(s wire.Seat) bool { return s.Level == record.Scripted }

func (l *Lobby) dropCast() { l.room.Seats = slices.DeleteFunc(l.room.Seats, inCast) }

// nameCast gives the seats that are no player's the names that their mission has for them.
func nameCast(players []record.Player, m *mission.Mission) {
	for i, p := range record.MissionHeader(m, 0).Players {
		if p.Bot == record.Scripted {
			players[i].Name = p.Name
		}
	}
}

// withoutCast returns a header with only the seats that a lobby has.
func withoutCast(h record.Header) record.Header {
	if h.Setup.Scripted() {
		players := slices.IndexFunc(h.Setup.Mission.Seats, func(s mission.Seat) bool { return s.Role != mission.Human })
		h.Players, h.Setup.Seats = h.Players[:players], h.Setup.Seats[:players]
	}
	return h
}

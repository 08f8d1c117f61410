package skirmish

import (
	"encoding/json"
	"fmt"

	"ironstep/game/bot"
	"ironstep/game/internal/session"
	"ironstep/net/wire"
	"ironstep/sim"
	"ironstep/sim/muster"
)

const (
	storageKey = "skirmish.json"
	version    = 1
)

// stored is a Plan between runs of the client. It has the player's own files whole, since a browser
// cannot open them again.
type stored struct {
	Version      int          `json:"version"`
	Map          string       `json:"map"`
	Players      int          `json:"players"` // of a random map
	Seed         uint64       `json:"seed,string"`
	OwnMap       *storedFile  `json:"own_map,omitempty"`
	OwnRules     *storedFile  `json:"own_rules,omitempty"`
	Seats        []storedSeat `json:"seats"`
	Credits      int          `json:"credits"`
	Options      sim.Options  `json:"options,omitzero"`
	HillMinutes  int          `json:"hill_minutes,omitempty"`
	SpeedPercent int          `json:"speed_percent"`
}

type storedFile struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

type storedSeat struct {
	Holder   wire.Holder `json:"holder"`
	Level    string      `json:"level,omitempty"`
	Faction  string      `json:"faction,omitempty"`
	Team     int         `json:"team"`
	Colour   int         `json:"colour"`
	Handicap int         `json:"handicap,omitempty"`
	Army     muster.Army `json:"army,omitzero"`
}

// grandKey keeps a grand battle's plan apart from the ordinary one.
const grandKey = "grand-battle.json"

// Save keeps the plan for Load or, if it is a grand battle's, for LoadGrand.
func (p *Plan) Save(storage session.Storage) error {
	room := &p.Room
	s := stored{
		Version: version, Map: room.Map.Name, Players: room.Map.Players, Seed: room.Map.Seed,
		Credits: room.Options.Credits, Options: room.Options.Match, HillMinutes: room.Options.HillMinutes, SpeedPercent: p.SpeedPercent,
	}
	if room.OwnMap != "" {
		s.OwnMap = &storedFile{room.OwnMap, p.Map.Source}
	}
	if room.OwnRules != "" {
		s.OwnRules = &storedFile{room.OwnRules, p.Rules.Written()}
	}
	for _, seat := range room.Seats {
		s.Seats = append(s.Seats, storedSeat{seat.Holder, seat.Level, seat.Faction, seat.Team, seat.Colour, seat.Handicap, seat.Army})
	}
	data, err := json.Marshal(s)
	if err != nil {
		return err
	}
	if room.Options.Match.GrandBattle > 0 {
		return storage.Write(grandKey, data)
	}
	return storage.Write(storageKey, data)
}

// Load returns the plan that was last saved. It is set up again by the requests that the page would send,
// so that nothing stored gets past the rules.
func Load(storage session.Storage) (*Plan, error) { return load(storage, storageKey) }

// LoadGrand is Load for the last grand battle.
func LoadGrand(storage session.Storage) (*Plan, error) { return load(storage, grandKey) }

func load(storage session.Storage, key string) (*Plan, error) {
	data, err := storage.Read(key)
	if err != nil {
		return nil, err
	}
	var s stored
	if err := json.Unmarshal(data, &s); err != nil {
		return nil, err
	}
	if s.Version != version {
		return nil, fmt.Errorf("the set-up has version %d, and this build reads version %d", s.Version, version)
	}
	p, err := New("", s.Seed, bot.Easy)
	if err == nil {
		err = p.restoreFiles(&s)
	}
	if err != nil {
		return nil, err
	}
	if len(s.Seats) != len(p.Room.Seats) {
		return nil, fmt.Errorf("the set-up has %d seats, and its map %d", len(s.Seats), len(p.Room.Seats))
	}
	for _, request := range s.requests() {
		if _, err := wire.Decode(wire.Encode(request)); err != nil { // which holds each number to its range
			return nil, err
		}
		if err := p.Apply(request); err != nil {
			return nil, err
		}
	}
	p.SpeedPercent = min(max(s.SpeedPercent, minSpeedPercent), maxSpeedPercent)
	return p, nil
}

func (p *Plan) restoreFiles(s *stored) error {
	err := p.setMap(wire.MapChoice{Name: s.Map, Seed: s.Seed, Players: s.Players})
	if file := s.OwnRules; file != nil && err == nil {
		err = p.Load(wire.FileRules, file.Name, []byte(file.Text))
	}
	if file := s.OwnMap; file != nil && err == nil {
		err = p.Load(wire.FileMap, file.Name, []byte(file.Text))
	}
	return err
}

// requests gives each seat to its holder before its side, which would otherwise move with the player.
func (s *stored) requests() []wire.Message {
	requests := []wire.Message{&wire.Sit{Seat: wire.NoSeat}, &wire.SetOptions{Options: wire.Options{Credits: s.Credits, Match: s.Options, HillMinutes: s.HillMinutes}}}
	for i, seat := range s.Seats {
		if seat.Holder == wire.SeatHuman {
			requests = append(requests, &wire.Sit{Seat: i})
		} else {
			requests = append(requests, &wire.SetHolder{Seat: i, Holder: seat.Holder, Level: seat.Level})
		}
		requests = append(requests, &wire.SetSide{Seat: i, Side: wire.Side{Faction: seat.Faction, Team: seat.Team, Colour: seat.Colour, Handicap: seat.Handicap, Army: seat.Army}})
	}
	return requests
}

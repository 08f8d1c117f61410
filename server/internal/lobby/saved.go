package lobby

import (
	"encoding/hex"
	"encoding/json"
	"fmt"
	"time"

	"ironstep/net/record"
	"ironstep/net/wire"
)

const savedVersion = 1

// saved is what a running match's room needs beside its record. Tokens appear only as hashes.
type saved struct {
	Version  int            `json:"version"`
	Match    int            `json:"match"`
	Owner    wire.MemberID  `json:"owner"`
	LastID   wire.MemberID  `json:"last_id"`
	Map      wire.MapChoice `json:"map"`
	OwnMap   string         `json:"own_map"`
	OwnRules string         `json:"own_rules"`
	Seats    []savedSeat    `json:"table"`
	Members  []savedMember  `json:"members"`
	Kicked   []tokenHash    `json:"kicked"`
}

type savedSeat struct {
	Holder  wire.Holder   `json:"holder"`
	Member  wire.MemberID `json:"member"`
	Level   string        `json:"level"`
	Faction string        `json:"faction"`
	Team    int           `json:"team"`
	Colour  int           `json:"colour"`
}

type savedMember struct {
	ID    wire.MemberID `json:"id"`
	Name  string        `json:"name"`
	Token tokenHash     `json:"token_sha256"`
}

func (h tokenHash) MarshalText() ([]byte, error) { return hex.AppendEncode(nil, h[:]), nil }

func (h *tokenHash) UnmarshalText(text []byte) error {
	if len(text) != hex.EncodedLen(len(h)) {
		return fmt.Errorf("a token's hash has %d digits", len(text))
	}
	_, err := hex.Decode(h[:], text)
	return err
}

// Save returns what Restore needs to bring a running match's room back.
func (l *Lobby) Save() []byte {
	s := saved{
		Version: savedVersion, Match: l.room.Match, Owner: l.room.Owner, LastID: l.lastID, Kicked: l.kicked,
		Map: l.game.choice, OwnMap: l.game.ownMap, OwnRules: l.game.ownRules,
	}
	for _, seat := range l.room.Seats {
		s.Seats = append(s.Seats, savedSeat{seat.Holder, seat.Member, seat.Level, seat.Faction, seat.Team, seat.Colour})
	}
	for _, m := range l.members {
		s.Members = append(s.Members, savedMember{m.ID, m.Name, m.token})
	}
	data, _ := json.Marshal(s) // none of these types can fail
	return data
}

// Restore returns the room of a running match, with all its members just disconnected.
func Restore(builtins *Builtins, data []byte, header *record.Header, now time.Time) (*Lobby, error) {
	var s saved
	if err := json.Unmarshal(data, &s); err != nil {
		return nil, fmt.Errorf("the room's file: %w", err)
	}
	if s.Version != savedVersion {
		return nil, fmt.Errorf("the room's file is of version %d, and this build reads %d", s.Version, savedVersion)
	}
	l := &Lobby{
		builtins: builtins, lastID: s.LastID, kicked: s.Kicked,
		room: wire.Room{State: wire.RoomPlaying, Match: s.Match, Owner: s.Owner, Options: header.Options},
		game: game{rules: header.Setup.Rules, parsedMap: header.Setup.Map, choice: s.Map, ownMap: s.OwnMap, ownRules: s.OwnRules},
	}
	if s.OwnRules == "" {
		l.game.rules = builtins.rules // a rematch gets this build's
	}
	l.editor().ChangeRules(l.game.rules, l.game.rules)
	for _, seat := range s.Seats {
		side := wire.Side{Faction: seat.Faction, Team: seat.Team, Colour: seat.Colour}
		l.room.Seats = append(l.room.Seats, wire.Seat{Holder: seat.Holder, Member: seat.Member, Level: seat.Level, Side: side})
	}
	for _, m := range s.Members {
		l.members = append(l.members, &Member{ID: m.ID, Name: m.Name, skeleton: skeleton(m.Name), token: m.Token, goneAt: now})
	}
	if _, err := wire.Decode(wire.Encode(l.View())); err != nil {
		return nil, fmt.Errorf("the room's file: %w", err)
	}
	if seats := l.View().Seats; len(seats) != len(header.Players) {
		return nil, fmt.Errorf("the room's file has %d players, and its record %d", len(seats), len(header.Players))
	}
	return l, nil
}

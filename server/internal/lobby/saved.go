package lobby

import (
	"cmp"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"net/netip"
	"time"

	"ironstep/net/wire"
	"ironstep/server/internal/names"
	"ironstep/sim/mission"
	"ironstep/sim/muster"
)

// savedVersion 1 was written only during a match, and had none of the fields from State on.
const savedVersion = 2

// saved is a room's file.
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
	Kicked   []Identity     `json:"kicked"`

	State      wire.RoomState     `json:"state"`
	Options    wire.Options       `json:"options"`
	OwnRecord  string             `json:"own_record"`
	Rightful   Identity           `json:"rightful_owner"`
	Locked     bool               `json:"locked"`
	Arranged   *arranged          `json:"arranged,omitempty"`
	Mission    string             `json:"mission,omitempty"` // the id of a built-in one
	Difficulty mission.Difficulty `json:"difficulty,omitzero"`
	Notes
}

// Notes are what a room's file keeps for the server, beside the lobby.
type Notes struct {
	Creator  netip.Addr `json:"creator"`         // zero if it is unknown
	MatchID  uint64     `json:"match_id,string"` // of the match that is running or finished; 0 if it is unknown
	PausedBy int        `json:"paused_by"`       // a seat, or wire.NoSeat
	// Gone marks the seats whose players had dropped out of a match that absence loses, with no outage to blame.
	Gone [wire.MaxSeats]bool `json:"gone,omitzero"`
}

type savedSeat struct {
	Holder  wire.Holder   `json:"holder"`
	Member  wire.MemberID `json:"member"`
	Level   string        `json:"level"`
	Faction string        `json:"faction"`
	Team    int           `json:"team"`
	Colour  int           `json:"colour"`
	Ready   bool          `json:"ready"`

	Handicap int         `json:"handicap,omitzero"`
	Army     muster.Army `json:"army,omitzero"`
}

type savedMember struct {
	ID       wire.MemberID `json:"id"`
	Name     string        `json:"name"`
	Identity Identity      `json:"token_sha256"`
	Key      Identity      `json:"key_sha256,omitzero"`
	Player   wire.PlayerID `json:"player,string,omitzero"`
}

// MarshalText writes an Identity in hexadecimal.
func (id Identity) MarshalText() ([]byte, error) { return hex.AppendEncode(nil, id[:]), nil }

// UnmarshalText undoes MarshalText.
func (id *Identity) UnmarshalText(text []byte) error {
	if len(text) != hex.EncodedLen(len(id)) {
		return fmt.Errorf("an identity has %d digits", len(text))
	}
	_, err := hex.Decode(id[:], text)
	return err
}

// Save returns the room's file.
func (l *Lobby) Save(notes Notes) string {
	s := saved{
		Version: savedVersion, Match: l.room.Match, Owner: l.room.Owner, LastID: l.lastID, Kicked: l.kicked,
		Map: l.game.choice, OwnMap: l.game.ownMap, OwnRules: l.game.ownRules, OwnRecord: l.game.ownRecord,
		State: l.room.State, Options: l.room.Options, Rightful: l.rightful, Locked: l.room.Locked, Notes: notes,
		Arranged: l.arranged, Mission: l.game.missionChoice().ID, Difficulty: l.game.difficulty,
	}
	for _, seat := range l.room.Seats {
		s.Seats = append(s.Seats, savedSeat{seat.Holder, seat.Member, seat.Level, seat.Faction, seat.Team, seat.Colour, seat.Ready, seat.Handicap, seat.Army})
	}
	for _, m := range l.members {
		s.Members = append(s.Members, savedMember{m.ID, m.Name, m.identity, m.key, m.player})
	}
	data, _ := json.Marshal(s) // none of these types can fail
	return string(data)
}

// Restore reads a room's file, with all its members just disconnected. The lobby is whole after
// RestoreMatch or RestoreFiles. With an error it is an empty one, which RestoreMatch can fill.
func Restore(builtins *Builtins, file string, now time.Time) (*Lobby, Notes, error) {
	l, notes := New(builtins, false), Notes{PausedBy: wire.NoSeat}
	s := saved{State: wire.RoomPlaying, Options: l.room.Options, Notes: notes}
	if err := cmp.Or(json.Unmarshal([]byte(file), &s), s.check()); err != nil {
		return l, notes, fmt.Errorf("the room's file: %w", err)
	}
	l.lastID, l.kicked, l.rightful, l.arranged = s.LastID, s.Kicked, s.Rightful, s.Arranged
	l.allowForOutage(now)
	l.room = wire.Room{State: s.State, Match: s.Match, Owner: s.Owner, Options: s.Options, Locked: s.Locked}
	l.game = game{rules: builtins.rules, choice: s.Map, ownMap: s.OwnMap, ownRules: s.OwnRules, ownRecord: s.OwnRecord}
	l.game.mission, l.game.difficulty = builtins.mission(s.Mission), s.Difficulty
	for _, seat := range s.Seats {
		side := wire.Side{Faction: seat.Faction, Team: seat.Team, Colour: seat.Colour, Handicap: seat.Handicap, Army: seat.Army}
		l.room.Seats = append(l.room.Seats, wire.Seat{Holder: seat.Holder, Member: seat.Member, Level: seat.Level, Side: side, Ready: seat.Ready})
	}
	for _, m := range s.Members {
		l.members = append(l.members, &Member{
			ID: m.ID, Name: m.Name, looks: names.LooksOf(m.Name), identity: m.Identity, key: m.Key, player: m.Player, since: now, presence: maxClaim,
		})
	}
	whole := l.View()
	whole.Seats = append(whole.Seats[:0:0], l.room.Seats...) // with those that a match leaves out
	for _, view := range []*wire.Room{l.View(), whole} {
		if _, err := wire.Decode(wire.Encode(view)); err != nil {
			return New(builtins, false), notes, fmt.Errorf("the room's file: %w", err)
		}
	}
	l.appoint()
	return l, s.Notes, nil
}

func (s *saved) check() error {
	if s.Version < 1 || s.Version > savedVersion {
		return fmt.Errorf("it is of version %d, and this build reads 1 to %d", s.Version, savedVersion)
	}
	if s.Difficulty < 0 || s.Difficulty >= mission.Difficulties {
		return fmt.Errorf("there is no difficulty number %d", s.Difficulty)
	}
	known := map[wire.MemberID]bool{}
	for _, m := range s.Members {
		known[m.ID] = m.ID != 0 && m.ID <= s.LastID
	}
	for _, seat := range s.Seats {
		if (seat.Holder == wire.SeatHuman) != known[seat.Member] {
			return errors.New("a seat's holder is not among its members")
		}
	}
	return nil
}

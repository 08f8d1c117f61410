package library

import (
	"fmt"
	"time"

	"github.com/cespare/xxhash/v2"

	"ironstep/game/internal/session"
	"ironstep/net/record"
	"ironstep/net/wire"
	"ironstep/sim"
	"ironstep/sim/rules"
)

// Kind is why a record is kept.
type Kind string

// The kinds.
const (
	Replay   Kind = "replay"   // a match that has ended for the player
	Imported Kind = "imported" // a replay that the player has brought
	Save     Kind = "save"     // a moment that the player has saved, or brought
	Autosave Kind = "autosave" // the latest moment of a skirmish that is unfinished
)

// Item describes a record.
type Item struct {
	Key     string         `json:"-"`
	Version int            `json:"version"`
	Kind    Kind           `json:"kind"`
	Name    string         `json:"name"`
	Saved   time.Time      `json:"saved"`
	Match   uint64         `json:"match,string"`
	Map     string         `json:"map"`
	Players []Player       `json:"players"`
	Ticks   rules.Tick     `json:"ticks"` // the last one
	Over    bool           `json:"over"`
	Winner  sim.Team       `json:"winner"` // 0 for a draw, or while it is not Over
	Bytes   int            `json:"bytes"`
	Extras  session.Extras `json:"extras,omitzero"`
	// Mission is the id of the mission, if the match is one. Checkpoint is its last, if the player has played it here.
	Mission    string     `json:"mission,omitempty"`
	Checkpoint rules.Tick `json:"checkpoint,omitempty"`
}

// Player is a seat of an Item.
type Player struct {
	Name   string   `json:"name"`
	Colour int      `json:"colour"`
	Team   sim.Team `json:"team"`
	Bot    string   `json:"bot"` // a bot's level, or empty for a human
}

// IsSave reports whether the item is there to be played on, and not to be watched.
func (i Item) IsSave() bool { return i.Kind == Save || i.Kind == Autosave }

func describe(key string, kind Kind, h *record.Header, last rules.Tick, outcome sim.Outcome) Item {
	item := Item{
		Key: key, Version: cardVersion, Kind: kind, Saved: time.Now(),
		Match: h.ID, Map: h.Setup.Map.Name, Ticks: last, Over: outcome.Over, Winner: outcome.Winner,
	}
	if m := h.Setup.Mission; m != nil && !m.AddOn() {
		item.Mission = m.ID
	}
	for i, p := range h.Players {
		item.Players = append(item.Players, Player{Name: p.Name, Colour: p.Colour, Team: h.Setup.Seats[i].Team, Bot: p.Bot})
	}
	return item
}

// Describe checks a record and returns its Item. That is keyed by the content, so a record replaces only
// a copy of itself. An Imported record that someone has saved to play on is a Save. It is slow.
func Describe(kind Kind, data []byte) (Item, error) {
	rec, err := record.Open(data)
	if err != nil {
		return Item{}, err
	}
	end, err := rec.Seek(rec.Last)
	if err != nil {
		return Item{}, err
	}
	outcome := end.State.World.Outcome()
	// The first release marked no seat in a room's saves, which are records with no turns.
	if saved := rec.MySeat() != wire.NoSeat || rec.First == rec.Last; kind == Imported && saved && !outcome.Over {
		kind = Save
	}
	return describe(fmt.Sprintf("%s-%016x", kind, xxhash.Sum64(data)), kind, &rec.Header, rec.Last, outcome), nil
}

package library

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"sync"
	"time"

	"ironstep/net/record"
	"ironstep/sim"
	"ironstep/sim/rules"
)

const (
	// Extension ends the name of a record's file.
	Extension = ".ironstep"

	// A record has a card beside it, so that listing opens no record.
	cardExtension = ".json"
	cardVersion   = 1

	// keptReplays is how many Replay items there are before the oldest goes. No other kind ever does.
	keptReplays = 50
)

// Kind is why a record is kept.
type Kind string

// The kinds.
const (
	Replay   Kind = "replay"   // filed when a match ended or was left
	Imported Kind = "imported" // brought by the player
	Save     Kind = "save"     // saved by the player
	Autosave Kind = "autosave" // the last skirmish, if it is unfinished; there is one at most
)

// Item describes a record.
type Item struct {
	Key     string     `json:"-"`
	Version int        `json:"version"`
	Kind    Kind       `json:"kind"`
	Name    string     `json:"name"`
	Saved   time.Time  `json:"saved"`
	Match   uint64     `json:"match,string"`
	Map     string     `json:"map"`
	Players []Player   `json:"players"`
	Ticks   rules.Tick `json:"ticks"` // the last one
	Over    bool       `json:"over"`
	Winner  sim.Team   `json:"winner"` // 0 for a draw, or while it is not Over
	Bytes   int        `json:"bytes"`
}

// Player is a seat of an Item.
type Player struct {
	Name   string   `json:"name"`
	Colour int      `json:"colour"`
	Team   sim.Team `json:"team"`
	Bot    string   `json:"bot"` // a bot's level, or empty for a human
}

// shelf holds files by name.
type shelf interface {
	names() ([]string, error)
	// read returns fs.ErrNotExist for a name that holds nothing.
	read(name string) ([]byte, error)
	// write replaces files, and if it fails for want of space leaves them all as they were.
	write(files ...file) error
	remove(names ...string) error
}

type file struct {
	name string
	data content
}

// content is a file's bytes in pieces, so that a long record is saved without a copy of it.
type content [][]byte

func (c content) size() (bytes int) {
	for _, part := range c {
		bytes += len(part)
	}
	return bytes
}

// Store holds a client's records. Its methods wait for the storage, so call them off the goroutine that
// draws. They are safe for concurrent use.
type Store struct {
	mu    sync.Mutex
	shelf shelf
}

// List returns the items, the newest first. It passes over any whose card cannot be understood.
func (s *Store) List() ([]Item, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.list()
}

func (s *Store) list() ([]Item, error) {
	names, err := s.shelf.names()
	if err != nil {
		return nil, fmt.Errorf("cannot list the records: %w", err)
	}
	var items []Item
	for _, name := range names {
		key, isCard := strings.CutSuffix(name, cardExtension)
		if !isCard || !slices.Contains(names, key+Extension) {
			continue
		}
		item := Item{Key: key}
		if card, err := s.shelf.read(name); err == nil && json.Unmarshal(card, &item) == nil && item.Version == cardVersion {
			items = append(items, item)
		}
	}
	slices.SortFunc(items, func(a, b Item) int { return cmp.Or(b.Saved.Compare(a.Saved), cmp.Compare(a.Key, b.Key)) })
	return items, nil
}

// Read returns an item's record.
func (s *Store) Read(key string) ([]byte, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	data, err := s.shelf.read(key + Extension)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, errors.New("that record is no longer there")
	}
	return data, err
}

// Delete removes an item.
func (s *Store) Delete(key string) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.delete(key)
}

func (s *Store) delete(key string) error {
	if err := s.shelf.remove(key+cardExtension, key+Extension); err != nil {
		return fmt.Errorf("cannot delete the record: %w", err)
	}
	return nil
}

// Put checks a record and keeps it. It replaces the Autosave, an unfinished Replay of the same match, or
// an item of the same kind, match and tick. If it fails, that item stays whole.
func (s *Store) Put(kind Kind, name string, data []byte) (Item, error) {
	rec, err := record.Open(data)
	if err != nil {
		return Item{}, err
	}
	end, err := rec.Seek(rec.Last)
	if err != nil {
		return Item{}, err
	}
	item := describe(kind, &rec.Header, rec.Last, end.State.World.Outcome())
	item.Name = name
	return s.put(item, content{data})
}

func describe(kind Kind, h *record.Header, last rules.Tick, outcome sim.Outcome) Item {
	item := Item{
		Key: fmt.Sprintf("%s-%016x-%d", kind, h.ID, last), Version: cardVersion, Kind: kind, Saved: time.Now(),
		Match: h.ID, Map: h.Setup.Map.Name, Ticks: last, Over: outcome.Over, Winner: outcome.Winner,
	}
	switch {
	case kind == Autosave:
		item.Key = string(kind)
	case kind == Replay && !outcome.Over: // a finished one is never replaced, though a save may lead to another end
		item.Key = fmt.Sprintf("%s-%016x", kind, h.ID)
	}
	for i, p := range h.Players {
		item.Players = append(item.Players, Player{Name: p.Name, Colour: p.Colour, Team: h.Setup.Seats[i].Team, Bot: p.Bot})
	}
	return item
}

func (s *Store) put(item Item, data content) (Item, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	item.Bytes = data.size()
	card, err := json.Marshal(item)
	if err == nil {
		err = s.shelf.write(file{item.Key + Extension, data}, file{item.Key + cardExtension, content{card}})
	}
	if err != nil {
		return Item{}, fmt.Errorf("cannot save the record: %w", err)
	}
	if item.Kind == Replay {
		s.tidy(item)
	}
	return item, nil
}

// tidy removes what a new replay makes needless. What it fails to remove is only tried again next time.
func (s *Store) tidy(added Item) {
	items, _ := s.list()
	replays := 0
	for _, item := range items {
		ended := added.Over && item.Match == added.Match && (item.Kind == Autosave || item.Kind == Replay && !item.Over)
		if item.Kind == Replay && !ended {
			replays++
		}
		if ended || item.Kind == Replay && replays > keptReplays {
			_ = s.delete(item.Key)
		}
	}
}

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
)

const (
	// Extension ends the name of a record's file.
	Extension = ".ironstep"

	// A record has a card beside it, so that listing opens no record.
	cardExtension = ".json"
	cardVersion   = 1

	// Past keptReplays the oldest Replay goes, and past keptAutosaves the shortest Autosave. No other kind ever does.
	keptReplays, keptAutosaves = 50, 50
)

// Store holds a client's records. Its methods wait for the storage, so call them off the goroutine that
// draws. They are safe for concurrent use.
type Store struct {
	mu    sync.Mutex
	shelf Shelf
}

// NewStore returns the store on a shelf.
func NewStore(shelf Shelf) *Store { return &Store{shelf: shelf} }

// List returns the items, the newest first. It passes over any whose card cannot be understood.
func (s *Store) List() ([]Item, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.list()
}

func (s *Store) list() ([]Item, error) {
	names, err := s.shelf.Names()
	if err != nil {
		return nil, fmt.Errorf("cannot list the records: %w", err)
	}
	var items []Item
	for _, name := range names {
		key, isCard := strings.CutSuffix(name, cardExtension)
		if !isCard || !slices.Contains(names, key+Extension) {
			continue
		}
		if item, ok := s.card(key); ok {
			items = append(items, item)
		}
	}
	slices.SortFunc(items, func(a, b Item) int { return cmp.Or(b.Saved.Compare(a.Saved), cmp.Compare(a.Key, b.Key)) })
	return items, nil
}

func (s *Store) card(key string) (item Item, ok bool) {
	item.Key = key
	card, err := s.shelf.Read(key + cardExtension)
	return item, err == nil && json.Unmarshal(card, &item) == nil && item.Version == cardVersion
}

// Read returns an item and its record.
func (s *Store) Read(key string) (Item, []byte, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	item, listed := s.card(key)
	data, err := s.shelf.Read(key + Extension)
	if errors.Is(err, fs.ErrNotExist) || err == nil && !listed {
		err = errors.New("that record is no longer there")
	}
	return item, data, err
}

// Delete removes an item.
func (s *Store) Delete(key string) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.delete(key)
}

func (s *Store) delete(key string) error {
	if err := s.shelf.Remove(key+cardExtension, key+Extension); err != nil {
		return fmt.Errorf("cannot delete the record: %w", err)
	}
	return nil
}

// Put keeps the record that Describe has given an item for. If it fails, what was there stays whole.
func (s *Store) Put(item Item, data []byte) error { return s.put(item, Content{data}, 0) }

// put writes an item's record, of which the first kept bytes have been put before.
func (s *Store) put(item Item, data Content, kept int) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	old, existed := s.card(item.Key)
	if !existed { // another window has deleted it, or has continued it as its own
		kept = 0
	}
	item.Bytes = data.size()
	card, err := json.Marshal(item)
	if err == nil {
		err = s.shelf.Write(File{item.Key + Extension, data, kept}, File{Name: item.Key + cardExtension, Data: Content{card}})
	}
	if err != nil {
		return fmt.Errorf("cannot save the record: %w", err)
	}
	if !existed || old.Kind != item.Kind {
		s.trim(item)
	}
	return nil
}

// trim holds the kind of an item that has been added to its limit. What it fails to remove is tried again
// next time.
func (s *Store) trim(added Item) {
	limit, limited := map[Kind]int{Replay: keptReplays, Autosave: keptAutosaves}[added.Kind]
	if !limited {
		return
	}
	items, _ := s.list()
	others := slices.DeleteFunc(items, func(item Item) bool { return item.Kind != added.Kind || item.Key == added.Key })
	if added.Kind == Autosave {
		slices.SortStableFunc(others, func(a, b Item) int { return cmp.Compare(b.Ticks, a.Ticks) })
	}
	for _, item := range others[min(len(others), limit-1):] {
		_ = s.delete(item.Key)
	}
}

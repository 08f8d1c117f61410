package mine

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"ironstep/game/internal/profile/library"
	"ironstep/net/catalog"
)

// What one player may keep.
const (
	MaxFiles = 500
	MaxBytes = 16 << 20
)

// ErrFull says that a file would pass MaxFiles or MaxBytes.
var ErrFull = fmt.Errorf("at most %d files and %d MB are kept", MaxFiles, MaxBytes>>20)

const (
	version   = 1
	extension = ".json"
	keyLength = 12
)

// Item is a file that is kept, or with no Key one that is not.
type Item struct {
	Key   string
	Saved time.Time
	catalog.File
}

// stored is an Item on the shelf.
type stored struct {
	Version int          `json:"version"`
	Kind    catalog.Kind `json:"kind"`
	Saved   time.Time    `json:"saved"`
	Text    string       `json:"text"`
}

// store is the shelf, and what was last seen on it. Only the queue's jobs use it.
type store struct {
	shelf library.Shelf
	items []Item // the newest first; replaced, and never changed
}

func (s *store) read(key string) (Item, bool) {
	data, err := s.shelf.Read(key + extension)
	var file stored
	if err != nil || json.Unmarshal(data, &file) != nil || file.Version != version {
		return Item{}, false
	}
	described, err := file.Kind.File([]byte(file.Text))
	return Item{key, file.Saved, described}, err == nil
}

// list passes over what it cannot understand, such as a later release's, and leaves that on the shelf.
func (s *store) list() error {
	names, err := s.shelf.Names()
	if err != nil {
		return err
	}
	var items []Item
	for _, name := range names {
		if key, ours := strings.CutSuffix(name, extension); ours {
			if item, ok := s.read(key); ok {
				items = append(items, item)
			}
		}
	}
	slices.SortFunc(items, func(a, b Item) int { return cmp.Or(b.Saved.Compare(a.Saved), cmp.Compare(a.Key, b.Key)) })
	s.items = items
	return nil
}

func (s *store) without(key string) []Item {
	return slices.DeleteFunc(slices.Clone(s.items), func(item Item) bool { return item.Key == key })
}

func newKey() string { return strings.ToLower(rand.Text()[:keyLength]) }

// write keeps a file under a key. If it fails, what was there stays whole.
func (s *store) write(key string, file catalog.File) (Item, error) {
	others, bytes := s.without(key), len(file.Text)
	for _, item := range others {
		bytes += len(item.Text)
	}
	if len(others) >= MaxFiles || bytes > MaxBytes {
		return Item{}, ErrFull
	}
	item := Item{key, time.Now(), file}
	data, err := json.Marshal(stored{version, file.Kind, item.Saved, file.Text})
	if err == nil {
		err = s.shelf.Write(library.File{Name: key + extension, Data: library.Content{data}})
	}
	if err != nil {
		return Item{}, err
	}
	s.items = slices.Insert(others, 0, item)
	return item, nil
}

// replace writes a file in place of old. If another window has changed that meanwhile, both are kept.
func (s *store) replace(old Item, file catalog.File) (Item, error) {
	now, there := s.read(old.Key)
	switch {
	case there && now.Text == file.Text:
		s.items = slices.Insert(s.without(now.Key), 0, now)
		return now, nil
	case there && now.Text != old.Text:
		if err := s.list(); err != nil {
			return Item{}, err
		}
		return s.write(newKey(), file)
	}
	return s.write(old.Key, file)
}

// add writes a file, unless the same text is kept already.
func (s *store) add(file catalog.File) (Item, error) {
	if i := slices.IndexFunc(s.items, func(item Item) bool { return item.Text == file.Text }); i >= 0 {
		if item, there := s.read(s.items[i].Key); there && item.Text == file.Text {
			return item, nil
		}
	}
	return s.write(newKey(), file)
}

var errGone = errors.New("that file is no longer there")

// rename names a file as it is now, which another window may have changed.
func (s *store) rename(key, name string) (Item, error) {
	item, there := s.read(key)
	if !there {
		return Item{}, errGone
	}
	file, err := item.Renamed(name)
	if err != nil {
		return Item{}, err
	}
	return s.write(key, file)
}

func (s *store) remove(key string) error {
	err := s.shelf.Remove(key + extension)
	if err == nil {
		s.items = s.without(key)
	}
	return err
}

package store

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"ironstep/net/durable"
)

// Part is one of the files of an open room, by its extension.
type Part string

// The parts.
const (
	RoomState  Part = ".room"
	OwnMap     Part = ".map"
	OwnRules   Part = ".rules"
	OwnMod     Part = ".mod"
	OwnMission Part = ".mission"
	OwnSave    Part = ".save"
)

// Parts returns them all.
func Parts() []Part { return []Part{RoomState, OwnMap, OwnRules, OwnMod, OwnMission, OwnSave} }

// change is a file's next content, which is empty if the file is to go.
type change struct {
	path   string
	data   string
	failed bool // and that has been reported
}

// folderRoom is a Room in a data folder, which its server holds for as long as it runs.
type folderRoom struct {
	store *Store
	code  string
}

// Adopt calls arrive at once, for each room that was open when the last server stopped.
func (s *Store) Adopt(arrive func(Room)) error {
	codes, err := s.openRooms()
	if err != nil {
		return err
	}
	for _, code := range codes {
		arrive(folderRoom{s, code})
	}
	return nil
}

// Claim implements Directory.
func (s *Store) Claim(_ context.Context, code string) (Room, error) {
	if r := (folderRoom{s, code}); !r.Used() {
		return r, nil
	}
	return nil, ErrUsed
}

// Vacant implements Directory.
func (*Store) Vacant(context.Context, string) error { return nil }

// Settle implements Directory.
func (*Store) Settle(context.Context) {}

// Connected implements Directory.
func (*Store) Connected() bool { return true }

func (r folderRoom) Code() string { return r.code }
func (folderRoom) Held() bool     { return true }
func (folderRoom) Release()       {}

func (r folderRoom) base() string { return filepath.Join(r.store.running, r.code) }

func (r folderRoom) SavePart(part Part, data string) {
	s, c := r.store, &change{path: r.base() + string(part), data: data}
	s.mu.Lock()
	defer s.mu.Unlock()
	if i := slices.IndexFunc(s.unsaved, func(old *change) bool { return old.path == c.path }); i >= 0 {
		c.failed, s.unsaved[i] = s.unsaved[i].failed, c
	} else {
		s.unsaved = append(s.unsaved, c)
	}
	s.nudge()
}

func (r folderRoom) LoadPart(part Part) (string, error) {
	data, err := os.ReadFile(r.base() + string(part))
	return string(data), absent(err)
}

func (r folderRoom) Begin() *Journal { return &Journal{keeper: r, base: r.base()} }

func (r folderRoom) Reopen() *Journal {
	if _, err := os.Lstat(r.base() + recordExt); errors.Is(err, os.ErrNotExist) {
		return nil
	}
	return &Journal{keeper: r, base: r.base(), exists: true}
}

func (r folderRoom) Last() (*Record, error) { return r.store.Last(context.Background(), r.code) }
func (r folderRoom) Used() bool             { return len(r.store.kept(r.code)) > 0 }

func (r folderRoom) fail(err error) { r.store.report(err) }
func (folderRoom) cut(int64)        {}
func (folderRoom) trust()           {}

func (r folderRoom) take(j *Journal, withheld bool) {
	f := &filed{code: r.code, size: j.size, tail: j.tail, withheld: withheld}
	if j.exists {
		f.path = j.path(recordExt)
	}
	r.store.add(f)
}

func (s *Store) saveRooms() {
	s.mu.Lock()
	changes := slices.Clone(s.unsaved)
	s.mu.Unlock()
	for _, c := range changes {
		var err error
		if c.data == "" {
			err = absent(os.Remove(c.path))
		} else {
			err = durable.WriteFile(c.path, []byte(c.data))
		}
		s.mu.Lock()
		fresh := err != nil && !c.failed
		if c.failed = err != nil; !c.failed {
			s.unsaved = slices.DeleteFunc(s.unsaved, func(other *change) bool { return other == c })
		}
		s.mu.Unlock()
		if fresh {
			s.report(fmt.Errorf("saving a room: %w", err))
		}
	}
}

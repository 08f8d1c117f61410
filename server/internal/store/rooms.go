package store

import (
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
	RoomState Part = ".room"
	OwnMap    Part = ".map"
	OwnRules  Part = ".rules"
	OwnMod    Part = ".mod"
	OwnSave   Part = ".save"
)

// Parts returns them all.
func Parts() []Part { return []Part{RoomState, OwnMap, OwnRules, OwnMod, OwnSave} }

// change is a file's next content, which is empty if the file is to go.
type change struct {
	path   string
	data   string
	failed bool // and that has been reported
}

// SavePart replaces a part of a room in one step, soon. Empty data removes it.
func (s *Store) SavePart(code string, part Part, data string) {
	c := &change{path: filepath.Join(s.running, code+string(part)), data: data}
	s.mu.Lock()
	defer s.mu.Unlock()
	if i := slices.IndexFunc(s.unsaved, func(old *change) bool { return old.path == c.path }); i >= 0 {
		c.failed, s.unsaved[i] = s.unsaved[i].failed, c
	} else {
		s.unsaved = append(s.unsaved, c)
	}
	s.nudge()
}

// LoadPart returns a part of a room as the last server left it, or "" if there is none.
func (s *Store) LoadPart(code string, part Part) (string, error) {
	data, err := os.ReadFile(filepath.Join(s.running, code+string(part)))
	return string(data), absent(err)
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

// Package store keeps a server's open rooms, the records of their matches, and the records of all that are over.
// A Store keeps them in a data folder, and a Node in a database that several servers share; the rest of the
// server sees either as a Directory and an Archive. No room waits for a database or for the disk to sync, and what
// either refuses is written later. Codes must be as wire.ParseRoomCode returns them. It may import net, sim's
// Version and the server's database.
package store

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/gofrs/flock"
)

const (
	ownerOnlyFolder, ownerOnlyFile = 0o700, 0o600

	// retryTime is how soon a write that has failed is tried again, and how long a Check holds.
	retryTime = time.Second
)

// Store is a data folder, which no other server may use meanwhile: in running/ the open rooms, and in finished/ the
// records. docs/hosting.md lists the files. It is safe for concurrent use.
type Store struct {
	running, finished string
	lock              *flock.Flock
	report            func(error)

	wake, stop, indexed, ending chan struct{}
	workers                     sync.WaitGroup

	mu      sync.Mutex
	unsaved []*change // oldest first
	byCode  map[string][]*filed
	byID    map[uint64]*filed
	unfiled []*filed // not yet whole, named and synced; oldest first
	found   []*filed // by Open, until Found has taken them
	ended   []uint64 // until Ended has taken them

	probe probe
}

// Open takes a data folder, which it makes if it is missing. report is told of each failure that comes
// after the call that caused it has returned.
func Open(dir string, report func(error)) (*Store, error) {
	s := &Store{
		running: filepath.Join(dir, "running"), finished: filepath.Join(dir, finishedFolder),
		report: report,
		wake:   make(chan struct{}, 1), stop: make(chan struct{}), indexed: make(chan struct{}), ending: make(chan struct{}, 1),
		byCode: map[string][]*filed{}, byID: map[uint64]*filed{},
	}
	if err := errors.Join(os.MkdirAll(s.running, ownerOnlyFolder), os.MkdirAll(s.finished, ownerOnlyFolder)); err != nil {
		return nil, fmt.Errorf("making the data folder: %w", err)
	}
	var err error
	if s.lock, err = lockFolder(dir); err != nil {
		return nil, err
	}
	// A full disk is no reason to refuse: the matches that are under way go on from memory.
	if err := s.Check(); forbidden(err) {
		return nil, errors.Join(err, s.lock.Close())
	}
	found, err := s.list()
	if err != nil {
		return nil, errors.Join(err, s.lock.Close())
	}
	s.found = found
	s.workers.Go(func() { s.index(found) })
	s.workers.Go(s.work)
	return s, nil
}

// Close writes what is still waiting, as far as the disk allows, and lets go of the folder.
func (s *Store) Close() error {
	close(s.stop)
	s.workers.Wait()
	return s.lock.Close()
}

// Check reports whether the folder can be written.
func (s *Store) Check() error { return s.probe.check(s.running, s.finished) }

// openRooms returns the codes of the rooms that were open when the last server stopped.
func (s *Store) openRooms() (codes []string, err error) {
	entries, err := os.ReadDir(s.running)
	for _, entry := range entries {
		code, ext, _ := strings.Cut(entry.Name(), ".")
		switch ext = "." + ext; {
		case code == "" || ext == ".room.new": // a draft that a crash left
			_ = os.Remove(filepath.Join(s.running, entry.Name())) // it does no harm if it stays
		case ext == recordExt || ext == string(RoomState):
			codes = append(codes, code)
		}
	}
	return slices.Compact(codes), err
}

func (s *Store) nudge() { signal(s.wake) }

func signal(to chan struct{}) {
	select {
	case to <- struct{}{}:
	default:
	}
}

// work does all that waits for the disk.
func (s *Store) work() {
	for stopped := false; ; {
		s.saveRooms()
		s.fileRecords()
		if stopped {
			return
		}
		select {
		case <-s.wake:
		case <-time.After(retryTime):
		case <-s.stop:
			stopped = true
		}
	}
}

// absent takes a file's being missing for no error.
func absent(err error) error {
	if errors.Is(err, os.ErrNotExist) {
		return nil
	}
	return err
}

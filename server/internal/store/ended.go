package store

import (
	"context"
	"os"
	"slices"
	"time"

	"ironstep/net/record"
)

// Found returns the ids of the finished matches that were there at Open, by the time of their ending. It
// waits for the folder to be read, and a second call returns none.
func (s *Store) Found(ctx context.Context) (ids []uint64) {
	select {
	case <-s.indexed:
	case <-ctx.Done():
		return nil
	}
	s.mu.Lock()
	paths := map[uint64]string{}
	for _, f := range s.found {
		if f.id != 0 && !f.withheld {
			ids, paths[f.id] = append(ids, f.id), f.path
		}
	}
	s.found = nil
	s.mu.Unlock()

	ended := map[uint64]time.Time{}
	for id, path := range paths {
		if info, err := os.Stat(path); err == nil {
			ended[id] = info.ModTime()
		}
	}
	slices.SortStableFunc(ids, func(a, b uint64) int { return ended[a].Compare(ended[b]) })
	return ids
}

// Ending is ready to receive when Ended may have something new.
func (s *Store) Ending() <-chan struct{} { return s.ending }

// Ended returns the ids of the matches that have finished since it was last called, in that order.
func (s *Store) Ended() (ids []uint64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	ids, s.ended = s.ended, nil
	return ids
}

// Counted does nothing: the next start offers every record again.
func (*Store) Counted(context.Context, uint64) error { return nil }

// announce needs the lock.
func (s *Store) announce(f *filed) {
	if f.id != 0 && !f.withheld {
		s.ended = append(s.ended, f.id)
		signal(s.ending)
	}
}

// idOf returns the id of the match in a file, or 0 if it is no record.
func idOf(path string) uint64 {
	file, err := openShared(path, os.O_RDONLY)
	if err != nil {
		return 0
	}
	defer func() { _ = file.Close() }() // it was only read
	id, err := record.Identify(file)
	if err != nil {
		return 0
	}
	return id
}

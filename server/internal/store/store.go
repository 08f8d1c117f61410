// Package store keeps a server's files: running/CODE.ironstep with its CODE.room for each match under
// way, and finished/CODE.ironstep for each room's last match. It knows nothing of their contents, and
// imports nothing of ours. Codes must be as wire.ParseRoomCode returns them.
package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

const recordExt, roomExt = ".ironstep", ".room"

// Store is a data folder. It is safe for concurrent use.
type Store struct{ running, finished string }

// Open makes the data folder if it is missing.
func Open(dir string) (*Store, error) {
	s := &Store{running: filepath.Join(dir, "running"), finished: filepath.Join(dir, "finished")}
	for _, dir := range []string{s.running, s.finished} {
		if err := os.MkdirAll(dir, 0o700); err != nil {
			return nil, fmt.Errorf("making the data folder: %w", err)
		}
	}
	return s, nil
}

// Running returns the codes of the matches that were left under way.
func (s *Store) Running() ([]string, error) {
	entries, err := os.ReadDir(s.running)
	var codes []string
	for _, entry := range entries {
		if code, ok := strings.CutSuffix(entry.Name(), recordExt); ok {
			codes = append(codes, code)
		}
	}
	return codes, err
}

// Finished opens the record of a room's last finished match.
func (s *Store) Finished(code string) (*os.File, error) {
	return os.Open(filepath.Join(s.finished, code+recordExt))
}

// Expire removes the finished records from before a time, and then the oldest until the rest fit in
// maxBytes. It returns how many went. A zero time or size sets no limit.
func (s *Store) Expire(before time.Time, maxBytes int64) (removed int, err error) {
	entries, err := os.ReadDir(s.finished)
	var records []fs.FileInfo
	var total int64
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && strings.HasSuffix(entry.Name(), recordExt) {
			records = append(records, info)
			total += info.Size()
		}
	}
	slices.SortFunc(records, func(a, b fs.FileInfo) int { return a.ModTime().Compare(b.ModTime()) })
	for _, info := range records {
		if !info.ModTime().Before(before) && (maxBytes == 0 || total <= maxBytes) {
			break
		}
		if failure := os.Remove(filepath.Join(s.finished, info.Name())); failure != nil {
			err = errors.Join(err, failure)
			continue
		}
		total -= info.Size()
		removed++
	}
	return removed, err
}

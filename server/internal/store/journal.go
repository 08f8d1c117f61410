package store

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// ErrInUse means that another server, on the same data folder, is running the match.
var ErrInUse = errors.New("another server is writing this record")

// Journal is the files of one running match. What fails on a full disk is tried again with each Write.
// One goroutine uses it at a time.
type Journal struct {
	store    *Store
	code     string
	file     *os.File // nil until it has been opened
	unsaved  []byte   // a room's state that has not reached the disk
	finished bool
}

// Begin returns the journal of a new match. Its record is made at the first Write.
func (s *Store) Begin(code string) *Journal { return &Journal{store: s, code: code} }

// Reopen returns the journal of one of the Running matches.
func (s *Store) Reopen(code string) (*Journal, error) {
	j := s.Begin(code)
	return j, j.open(0)
}

func (j *Journal) path(ext string) string { return filepath.Join(j.store.running, j.code+ext) }

func (j *Journal) open(flags int) error {
	file, err := os.OpenFile(j.path(recordExt), os.O_RDWR|flags, 0o600)
	if err != nil {
		return err
	}
	if !lock(file) {
		return errors.Join(ErrInUse, file.Close())
	}
	j.file = file
	return nil
}

// Load returns all of a reopened journal's record, and its room as last saved.
func (j *Journal) Load() (record, room []byte, err error) {
	if room, err = os.ReadFile(j.path(roomExt)); err != nil {
		return nil, nil, err
	}
	record, err = io.ReadAll(j.file)
	return record, room, err
}

// Cut drops what follows the record's first size bytes. Writes go on from there.
func (j *Journal) Cut(size int64) error {
	if err := j.file.Truncate(size); err != nil {
		return err
	}
	_, err := j.file.Seek(size, io.SeekStart)
	return err
}

// Write appends to the record. Once it returns the bytes outlive the process, but not a power cut.
func (j *Journal) Write(p []byte) (int, error) {
	if j.file == nil {
		if err := j.open(os.O_CREATE); err != nil {
			return 0, err
		}
		if err := j.Cut(0); err != nil {
			return 0, err
		}
	}
	n, err := j.file.Write(p)
	if err == nil && j.unsaved != nil {
		_ = j.SaveRoom(j.unsaved) // its first failure has been reported
	}
	return n, err
}

// ReadAt reads the record back, also once it is among the finished.
func (j *Journal) ReadAt(p []byte, offset int64) (int, error) {
	if !j.finished {
		return j.file.ReadAt(p, offset)
	}
	file, err := j.store.Finished(j.code)
	if err != nil {
		return 0, err
	}
	defer func() { _ = file.Close() }() // it was only read
	return file.ReadAt(p, offset)
}

// SaveRoom replaces, in one step, what is kept beside the record.
func (j *Journal) SaveRoom(room []byte) error {
	j.unsaved = room
	draft := j.path(roomExt + ".new")
	if err := os.WriteFile(draft, room, 0o600); err != nil {
		_ = os.Remove(draft)
		return err
	}
	j.unsaved = nil
	return os.Rename(draft, j.path(roomExt))
}

// Close leaves the match on disk, to be resumed.
func (j *Journal) Close() error {
	if j.file == nil {
		return nil
	}
	return errors.Join(j.file.Sync(), j.file.Close())
}

// Finish makes the record its room's last finished one. The one before stays, under its time, until
// it expires.
func (j *Journal) Finish() error {
	err := j.Close()
	j.finished = true
	if j.file != nil {
		last := filepath.Join(j.store.finished, j.code+recordExt)
		if failure := j.putAside(last); !errors.Is(failure, fs.ErrNotExist) {
			err = errors.Join(err, failure)
		}
		err = errors.Join(err, os.Rename(j.path(recordExt), last))
	}
	if failure := os.Remove(j.path(roomExt)); !errors.Is(failure, fs.ErrNotExist) {
		err = errors.Join(err, failure)
	}
	return err
}

// Supersede puts a reopened record aside, for the match to go on in a new one. It does not become the
// room's last finished record, which anyone may fetch: its match is still being played.
func (j *Journal) Supersede() error { return errors.Join(j.Close(), j.putAside(j.path(recordExt))) }

// putAside files a record among the finished under its time, a name that no code has.
func (j *Journal) putAside(path string) error {
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	name := fmt.Sprintf("%s-%s%s", j.code, info.ModTime().UTC().Format("20060102-150405.000"), recordExt)
	return os.Rename(path, filepath.Join(j.store.finished, name))
}

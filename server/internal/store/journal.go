package store

import (
	"errors"
	"fmt"
	"io"
	"os"

	"ironstep/net/record"
)

const recordExt, trialExt = ".ironstep", ".trial"

// ErrFatal means that the last server died while it was resuming the match.
var ErrFatal = errors.New("the server died while it was resuming this match")

// Journal is the record of one running match, in a file. One goroutine uses it at a time.
type Journal struct {
	keeper keeper
	base   string // the path of its files, less their extensions
	exists bool
	fatal  bool     // its keeper knows that it has killed servers
	file   *os.File // nil until it has been opened
	size   int64

	ending bool
	tail   []byte   // what the disk has not taken of the ending
	trial  *os.File // or nil; see Try
}

// keeper is the store that a journal belongs to.
type keeper interface {
	fail(error)
	// cut is told the size from which a reopened record goes on.
	cut(size int64)
	// trust is told that the match is no longer on trial.
	trust()
	// take is given the record once it has ended.
	take(j *Journal, withheld bool)
}

func (j *Journal) path(ext string) string { return j.base + ext }

// Size returns how much of the record has been written.
func (j *Journal) Size() int64 { return j.size }

// The contents of a trial's file.
const trying, resting = "1", "0"

// BeginTrial is the first thing to do with a reopened journal. It returns ErrFatal if the last server died
// during a Try.
func (j *Journal) BeginTrial() error {
	if j.fatal || diedTrying(j.path(trialExt)) {
		return ErrFatal
	}
	j.trial, _ = os.OpenFile(j.path(trialExt), os.O_WRONLY|os.O_CREATE, ownerOnlyFile) // a full disk goes without
	return nil
}

func diedTrying(path string) bool {
	mark, _ := os.ReadFile(path) // with no file there was no trial
	return string(mark) == trying
}

// Try runs work. If the process dies meanwhile and the match is on trial, the match gets the blame.
func (j *Journal) Try(work func()) {
	if trial := j.trial; trial != nil {
		_, _ = trial.WriteAt([]byte(trying), 0) // as in BeginTrial
		defer func() { _, _ = trial.WriteAt([]byte(resting), 0) }()
	}
	work()
}

// EndTrial clears a match that has run for long enough to be trusted again.
func (j *Journal) EndTrial() {
	if j.trial != nil {
		_ = j.trial.Close() // nothing in it matters now
		j.trial = nil
	}
	if err := absent(os.Remove(j.path(trialExt))); err != nil {
		j.keeper.fail(err)
	}
	j.keeper.trust()
}

// Load returns all of a reopened journal's record.
func (j *Journal) Load() (data []byte, err error) {
	if j.file, err = os.OpenFile(j.path(recordExt), os.O_RDWR, ownerOnlyFile); err != nil {
		return nil, err
	}
	if j.size, err = j.file.Seek(0, io.SeekEnd); err != nil {
		return nil, err
	}
	if j.size > record.MaxBytes {
		return nil, fmt.Errorf("the record is over the limit of %d MiB", record.MaxBytes>>20)
	}
	data = make([]byte, j.size)
	_, err = j.file.ReadAt(data, 0)
	return data, err
}

// Cut drops what follows a loaded record's first size bytes. Writes go on from there.
func (j *Journal) Cut(size int64) error {
	j.size = size
	defer j.keeper.cut(size)
	return j.file.Truncate(size)
}

// Write appends to the record. Once it returns the bytes outlive the process, but not a power cut.
func (j *Journal) Write(p []byte) (n int, err error) {
	if len(j.tail) == 0 {
		n, err = j.append(p)
	}
	if j.ending && n < len(p) {
		j.tail = append(j.tail, p[n:]...)
		return len(p), nil
	}
	return n, err
}

func (j *Journal) append(p []byte) (n int, err error) {
	if j.file == nil {
		// The room's last record may still be waiting to be moved.
		if j.file, err = os.OpenFile(j.path(recordExt), os.O_RDWR|os.O_CREATE|os.O_EXCL, ownerOnlyFile); err != nil {
			return 0, err
		}
		j.exists = true
	}
	n, err = j.file.WriteAt(p, j.size)
	j.size += int64(n)
	return n, err
}

// ReadAt reads the record back.
func (j *Journal) ReadAt(p []byte, offset int64) (int, error) { return j.file.ReadAt(p, offset) }

// Suspend leaves the match on disk, to be resumed. It waits for the disk.
func (j *Journal) Suspend() error {
	if j.EndTrial(); j.file == nil {
		return nil
	}
	return errors.Join(j.file.Sync(), j.file.Close())
}

// Finish makes the record its room's last finished one. It first calls end, whose Writes never fail: what
// the disk does not take waits in memory, and is read from there.
func (j *Journal) Finish(end func()) { j.putAway(end, false) }

// Supersede is Finish for a match that goes on in a new record. Nobody can fetch this one until then.
func (j *Journal) Supersede(end func()) { j.putAway(end, true) }

func (j *Journal) putAway(end func(), withheld bool) {
	j.ending = true
	end()
	j.EndTrial()
	if j.file != nil {
		if err := j.file.Close(); err != nil {
			j.keeper.fail(err)
		}
	}
	j.keeper.take(j, withheld)
}

package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"ironstep/net/durable"
)

const (
	withheldExt = ".part"
	stampLayout = "20060102-150405.000"
	// maxTailBytes is how much of all finished records may wait in memory for a full disk.
	maxTailBytes = 64 << 20
)

// filed is a finished record. A room's last is CODE.ironstep; the others are CODE-STAMP.ironstep.
type filed struct {
	code     string
	id       uint64 // 0 until it has been read, and for a file that is no record
	path     string // where it is now; empty if no byte has reached the disk
	stamp    string // empty until it is needed
	withheld bool   // its match goes on in another record

	// tail is what the disk has yet to take, after the first size bytes.
	size   int64
	tail   []byte
	failed bool // and that has been reported
}

// list learns what finished/ holds from its names alone, each room's records in the order of their ending.
func (s *Store) list() (found []*filed, err error) {
	entries, err := os.ReadDir(s.finished) // sorted, and "-" comes before "."
	for _, entry := range entries {
		ext := filepath.Ext(entry.Name())
		if ext != recordExt && ext != withheldExt {
			continue
		}
		f := &filed{path: filepath.Join(s.finished, entry.Name())}
		f.code, f.stamp, _ = strings.Cut(strings.TrimSuffix(entry.Name(), ext), "-")
		f.withheld = ext == withheldExt && folderRoom{s, f.code}.Reopen() != nil
		s.byCode[f.code] = append(s.byCode[f.code], f)
		found = append(found, f)
	}
	return found, err
}

// index reads the id of each record that Open has found.
func (s *Store) index(found []*filed) {
	defer close(s.indexed)
	for _, f := range found {
		select {
		case <-s.stop:
			return
		default:
			s.identify(f)
		}
	}
}

func (s *Store) identify(f *filed) {
	r, err := s.open(f)
	if err != nil {
		return // no route will serve it
	}
	_ = r.Close() // it was only read
	s.mu.Lock()
	defer s.mu.Unlock()
	f.id, s.byID[r.ID] = r.ID, f
}

// add files a record whose match has just ended.
func (s *Store) add(f *filed) {
	s.identify(f)
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, part := range s.byCode[f.code] {
		if part.withheld && !f.withheld {
			part.withheld, s.unfiled = false, append(s.unfiled, part)
			s.announce(part)
		}
	}
	s.announce(f)
	s.byCode[f.code], s.unfiled = append(s.byCode[f.code], f), append(s.unfiled, f)
	_ = s.settle(f) // fileRecords tries again, and reports
	waiting := 0
	for _, f := range slices.Backward(s.unfiled) {
		if waiting += len(f.tail); waiting > maxTailBytes && f.tail != nil {
			f.tail = nil
			s.report(fmt.Errorf("a record of room %s stays cut short: too much is waiting for the disk", f.code))
		}
	}
	s.nudge()
}

// settle makes a record whole, and gives it its name. Only a whole record that opens displaces its
// room's last. It needs the lock.
func (s *Store) settle(f *filed) error {
	last, all := filepath.Join(s.finished, f.code+recordExt), s.byCode[f.code]
	if !slices.Contains(all, f) || f.path == last { // it has expired, or is settled
		return nil
	}
	if err := s.putAside(f); err != nil {
		return err
	}
	if len(f.tail) > 0 {
		file, err := os.OpenFile(f.path, os.O_WRONLY|os.O_CREATE, ownerOnlyFile)
		if err != nil {
			return err
		}
		_, err = file.WriteAt(f.tail, f.size)
		if err = errors.Join(err, file.Close()); err != nil {
			return err
		}
		f.tail = nil
	}
	if f.withheld || f.id == 0 || f != all[len(all)-1] {
		return nil
	}
	for _, earlier := range all {
		if earlier.path == last {
			if err := s.putAside(earlier); err != nil {
				return err
			}
		}
	}
	return f.move(last)
}

// putAside names a record by the time of its ending, a name that no room's code has.
func (s *Store) putAside(f *filed) error {
	ended := time.Now()
	if info, err := os.Stat(f.path); err == nil {
		ended = info.ModTime()
	} else if absent(err) == nil {
		f.path = "" // someone has removed it, or it was never made
	}
	for ; f.stamp == ""; ended = ended.Add(time.Millisecond) {
		stamp := ended.UTC().Format(stampLayout)
		if !slices.ContainsFunc(s.byCode[f.code], func(other *filed) bool { return other.stamp == stamp }) {
			f.stamp = stamp
		}
	}
	ext := recordExt
	if f.withheld {
		ext = withheldExt
	}
	return f.move(filepath.Join(s.finished, f.code+"-"+f.stamp+ext))
}

func (f *filed) move(to string) error {
	if f.path != "" && f.path != to {
		if err := os.Rename(f.path, to); err != nil {
			return err
		}
	}
	f.path = to
	return nil
}

// fileRecords settles and syncs the records that need it.
func (s *Store) fileRecords() {
	s.mu.Lock()
	unfiled := slices.Clone(s.unfiled)
	s.mu.Unlock()
	for _, f := range unfiled {
		err := s.file(f)
		s.mu.Lock()
		fresh := err != nil && !f.failed
		if f.failed = err != nil; !f.failed {
			s.unfiled = slices.DeleteFunc(s.unfiled, func(other *filed) bool { return other == f })
		}
		s.mu.Unlock()
		if fresh {
			s.report(fmt.Errorf("filing a record of room %s: %w", f.code, err))
		}
	}
}

func (s *Store) file(f *filed) error {
	s.mu.Lock()
	if err := s.settle(f); err != nil {
		s.mu.Unlock()
		return err
	}
	file, err := openShared(f.path, os.O_RDWR)
	s.mu.Unlock()
	if err != nil {
		return absent(err) // it has expired
	}
	return errors.Join(file.Sync(), file.Close(), durable.SyncFolder(s.finished), durable.SyncFolder(s.running))
}

// Expire implements Archive. A folder does not know which matches have been counted.
func (s *Store) Expire(_ context.Context, before time.Time, maxBytes int64, leaving func(id uint64) error) (removed int, err error) {
	files, err := finishedFiles(filepath.Dir(s.finished))
	records := slices.Collect(maps.Values(files))
	var total int64
	for _, info := range records {
		total += info.Size()
	}
	slices.SortFunc(records, func(a, b fs.FileInfo) int {
		return cmp.Or(a.ModTime().Compare(b.ModTime()), strings.Compare(a.Name(), b.Name()))
	})
	for _, info := range records {
		if !info.ModTime().Before(before) && (maxBytes == 0 || total <= maxBytes) {
			break
		}
		if id := idOf(filepath.Join(s.finished, info.Name())); id != 0 {
			if failure := leaving(id); failure != nil {
				return removed, errors.Join(err, failure)
			}
		}
		if failure := s.remove(info); failure != nil {
			err = errors.Join(err, absent(failure))
			continue
		}
		total -= info.Size()
		removed++
	}
	return removed, err
}

// remove deletes a record, unless another has taken its name since it was listed.
func (s *Store) remove(listed fs.FileInfo) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	path := filepath.Join(s.finished, listed.Name())
	if info, err := os.Lstat(path); err != nil || !info.ModTime().Equal(listed.ModTime()) {
		return fs.ErrNotExist
	}
	if err := os.Remove(path); err != nil {
		return err
	}
	code, _, _ := strings.Cut(strings.TrimSuffix(listed.Name(), filepath.Ext(path)), "-")
	s.byCode[code] = slices.DeleteFunc(s.byCode[code], func(f *filed) bool {
		if f.path == path && s.byID[f.id] == f {
			delete(s.byID, f.id)
		}
		return f.path == path
	})
	if len(s.byCode[code]) == 0 {
		delete(s.byCode, code)
	}
	return nil
}

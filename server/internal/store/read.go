package store

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"ironstep/net/record"
)

// Record is a finished record that is open for reading. It stays as it is, whatever becomes of its file.
type Record struct {
	*io.SectionReader
	ID   uint64
	Code string // of its room
	file *os.File
}

// Close lets go of the file.
func (r *Record) Close() error {
	if r.file == nil {
		return nil
	}
	return r.file.Close()
}

// kept returns a room's records, the last last.
func (s *Store) kept(code string) []*filed {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.byCode[code]) == 0 { // one may have been put back from a backup
		f := &filed{code: code, path: filepath.Join(s.finished, code+recordExt)}
		if _, err := os.Lstat(f.path); err == nil {
			s.byCode[code] = []*filed{f}
		}
	}
	return slices.DeleteFunc(slices.Clone(s.byCode[code]), func(f *filed) bool { return f.withheld })
}

// Last opens the record of a room's last finished match, passing over files that are no records.
func (s *Store) Last(_ context.Context, code string) (*Record, error) {
	for _, f := range slices.Backward(s.kept(code)) {
		if r, err := s.open(f); err == nil {
			return r, nil
		}
	}
	return nil, fs.ErrNotExist
}

// Match opens a finished match's record. Just after Open it waits for the folder to be read.
func (s *Store) Match(ctx context.Context, id uint64) (*Record, error) {
	f, err := s.find(ctx, id)
	if err != nil {
		return nil, err
	}
	return s.open(f)
}

// Kept implements Archive.
func (s *Store) Kept(ctx context.Context, ids ...uint64) map[uint64]bool {
	kept := map[uint64]bool{}
	for _, id := range ids {
		kept[id] = s.has(ctx, id)
	}
	return kept
}

func (s *Store) has(ctx context.Context, id uint64) bool {
	f, err := s.find(ctx, id)
	if err != nil {
		return false
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	_, err = os.Lstat(f.path) // someone may have removed it
	return err == nil || len(f.tail) > 0
}

func (s *Store) find(ctx context.Context, id uint64) (*filed, error) {
	select {
	case <-s.indexed:
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if f := s.byID[id]; f != nil && !f.withheld {
		return f, nil
	}
	return nil, fs.ErrNotExist
}

func (s *Store) open(f *filed) (*Record, error) {
	s.mu.Lock()
	r, err := openSpliced(f.code, f.path, f.size, f.tail)
	s.mu.Unlock()
	return identified(r, err)
}

// identified fails for a file that is not whole up to its first keyframe.
func identified(r *Record, err error) (*Record, error) {
	if err != nil {
		return nil, err
	}
	if r.ID, err = record.Identify(io.NewSectionReader(r, 0, r.Size())); err != nil {
		return nil, errors.Join(err, r.Close())
	}
	return r, nil
}

// openSpliced opens a file; or, if there is a tail, the first size bytes of the file and then that.
func openSpliced(code, path string, size int64, tail []byte) (r *Record, err error) {
	r, whole := &Record{Code: code}, spliced{size: size, tail: bytes.NewReader(tail)}
	if len(tail) == 0 || size > 0 {
		if r.file, err = openShared(path, os.O_RDONLY); err != nil {
			return nil, err
		}
	}
	if whole.file = r.file; len(tail) == 0 {
		if whole.size, err = r.file.Seek(0, io.SeekEnd); err != nil {
			return nil, errors.Join(err, r.Close())
		}
	}
	r.SectionReader = io.NewSectionReader(whole, 0, whole.size+whole.tail.Size())
	return r, nil
}

// openShared opens a file that can be renamed and removed meanwhile. On Windows, os.Open forbids both.
func openShared(path string, flag int) (*os.File, error) {
	root, err := os.OpenRoot(filepath.Dir(path))
	if err != nil {
		return nil, err
	}
	defer func() { _ = root.Close() }() // the file outlasts it
	return root.OpenFile(filepath.Base(path), flag, 0)
}

// spliced is the first size bytes of a file, and then a tail.
type spliced struct {
	file *os.File
	size int64
	tail *bytes.Reader
}

func (s spliced) ReadAt(p []byte, offset int64) (n int, err error) {
	if offset < s.size {
		if n, err = s.file.ReadAt(p[:min(int64(len(p)), s.size-offset)], offset); err != nil || n == len(p) {
			return n, err
		}
	}
	more, err := s.tail.ReadAt(p[n:], offset+int64(n)-s.size)
	return n + more, err
}

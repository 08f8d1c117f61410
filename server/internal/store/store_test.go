package store

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newStore(t *testing.T) *Store {
	s, err := Open(filepath.Join(t.TempDir(), "new", "data"))
	must(t, err)
	return s
}

func write(t *testing.T, j *Journal, text string) {
	t.Helper()
	_, err := io.WriteString(j, text)
	must(t, err)
}

func names(t *testing.T, dir string) (list []string) {
	entries, err := os.ReadDir(dir)
	must(t, err)
	for _, entry := range entries {
		list = append(list, entry.Name())
	}
	return list
}

func TestAJournalIsResumedFromItsLastWholeByte(t *testing.T) {
	s := newStore(t)
	j := s.Begin("ROOM")
	must(t, j.SaveRoom([]byte("seats")))
	write(t, j, "whole, half")
	if _, err := s.Reopen("ROOM"); runtime.GOOS != "windows" && !errors.Is(err, ErrInUse) {
		t.Errorf("reopening a journal in use: %v", err)
	}
	must(t, j.Close())

	if codes, err := s.Running(); err != nil || !slices.Equal(codes, []string{"ROOM"}) {
		t.Fatalf("running: %v, %v", codes, err)
	}
	j, err := s.Reopen("ROOM")
	must(t, err)
	if record, room, err := j.Load(); string(record) != "whole, half" || string(room) != "seats" {
		t.Fatalf("loaded %q and %q, %v", record, room, err)
	}
	must(t, j.Cut(5))
	write(t, j, " again")
	must(t, j.Finish())

	file, err := s.Finished("ROOM")
	must(t, err)
	defer func() { must(t, file.Close()) }()
	if record, _ := io.ReadAll(file); string(record) != "whole again" {
		t.Errorf("the finished record is %q", record)
	}
	if left := names(t, s.running); left != nil {
		t.Errorf("left behind: %v", left)
	}
}

func TestARematchKeepsTheEarlierRecord(t *testing.T) {
	s := newStore(t)
	for _, text := range []string{"first", "second"} {
		j := s.Begin("ROOM")
		write(t, j, text)
		must(t, j.Finish())
	}
	last, err := os.ReadFile(filepath.Join(s.finished, "ROOM"+recordExt))
	if list := names(t, s.finished); len(list) != 2 || string(last) != "second" {
		t.Errorf("finished holds %v, and the last is %q, %v", list, last, err)
	}
}

func TestAJournalCatchesUpWhenTheDiskIsBack(t *testing.T) {
	s := newStore(t)
	must(t, os.Remove(s.running))
	j := s.Begin("ROOM")
	if _, err := io.WriteString(j, "turn"); err == nil || j.SaveRoom([]byte("seats")) == nil {
		t.Fatal("writing into a missing folder did not fail")
	}
	must(t, os.Mkdir(s.running, 0o700))
	write(t, j, "turn")
	must(t, j.Close())
	if list := names(t, s.running); !slices.Equal(list, []string{"ROOM" + recordExt, "ROOM" + roomExt}) {
		t.Errorf("running holds %v", list)
	}
}

func TestExpiry(t *testing.T) {
	now := time.Now()
	for _, c := range []struct {
		name     string
		before   time.Time
		maxBytes int64
		want     string
	}{
		{"no limits", time.Time{}, 0, "A B C"},
		{"by age", now.Add(-150 * time.Minute), 0, "A C"},
		{"by size, oldest first", time.Time{}, 19, "A"},
		{"exactly at the size", time.Time{}, 30, "A B C"},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := newStore(t)
			for code, hours := range map[string]time.Duration{"A": 1, "B": 3, "C": 2} {
				path := filepath.Join(s.finished, code+recordExt)
				must(t, os.WriteFile(path, make([]byte, 10), 0o600))
				must(t, os.Chtimes(path, now, now.Add(-hours*time.Hour)))
			}
			removed, err := s.Expire(c.before, c.maxBytes)
			left := names(t, s.finished)
			if got := strings.ReplaceAll(strings.Join(left, " "), recordExt, ""); got != c.want || removed != 3-len(left) {
				t.Errorf("left %q after removing %d, %v; want %q", got, removed, err, c.want)
			}
		})
	}
}

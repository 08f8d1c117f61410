package store

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"ironstep/net/catalog"
	"ironstep/net/record"
	"ironstep/net/wire"
	"ironstep/server/internal/dev/assert"
	"ironstep/sim"
)

// simulate runs a test on a new store, whose retries take no time.
func simulate(t *testing.T, test func(t *testing.T, s *Store)) {
	dir := filepath.Join(t.TempDir(), "new", "data")
	synctest.Test(t, func(t *testing.T) {
		s, err := Open(dir, func(err error) { t.Log(err) })
		assert.OK(t, err)
		defer func() { assert.OK(t, s.Close()) }()
		test(t, s)
	})
}

func room(s *Store, code string) Room { return folderRoom{s, code} }

func settle() {
	time.Sleep(2 * retryTime)
	synctest.Wait()
}

// sample returns the record of a match with an id.
func sample(t *testing.T, id uint64) []byte {
	setup := sim.Setup{Rules: catalog.Standard(), Seats: []sim.SeatSetup{{Team: 1}, {Team: 2, Start: 1}}}
	var err error
	setup.Map, err = catalog.Match{Rules: setup.Rules}.Map("")
	assert.OK(t, err)
	world, err := sim.New(setup)
	assert.OK(t, err)
	return record.Moment(&record.Header{ID: id, Setup: setup, Players: make([]record.Player, 2)},
		&record.Keyframe{State: record.NewState(world), Seats: make([]wire.SeatStatus, 2)})
}

func write(t *testing.T, j *Journal, data []byte) {
	t.Helper()
	_, err := j.Write(data)
	assert.OK(t, err)
}

func finish(t *testing.T, s *Store, data []byte) {
	j := room(s, "ROOM").Begin()
	j.Finish(func() { write(t, j, data) })
}

// read returns a reader of what an opening call returns.
func read(t *testing.T) func(*Record, error) []byte {
	return func(r *Record, err error) []byte {
		t.Helper()
		assert.OK(t, err)
		data, err := io.ReadAll(r)
		assert.OK(t, errors.Join(err, r.Close()))
		return data
	}
}

func expectLastFile(t *testing.T, s *Store, want []byte) {
	t.Helper()
	if got, err := os.ReadFile(filepath.Join(s.finished, "ROOM"+recordExt)); !bytes.Equal(got, want) {
		t.Errorf("the room's last record has %d bytes, not the %d expected: %v", len(got), len(want), err)
	}
}

func names(t *testing.T, dir string) (list []string) {
	entries, err := os.ReadDir(dir)
	assert.OK(t, err)
	for _, entry := range entries {
		list = append(list, entry.Name())
	}
	return list
}

func TestAJournalIsResumedFromItsLastWholeByte(t *testing.T) {
	simulate(t, func(t *testing.T, s *Store) {
		whole, j := sample(t, 1), room(s, "ROOM").Begin()
		write(t, j, append(whole[:100:100], "torn"...))
		assert.OK(t, j.Suspend())
		room(s, "ROOM").SavePart(RoomState, "seats")
		room(s, "LOBBY").SavePart(RoomState, "seats")
		settle()
		if codes, err := s.openRooms(); err != nil || !slices.Equal(codes, []string{"LOBBY", "ROOM"}) || room(s, "LOBBY").Reopen() != nil {
			t.Fatalf("rooms: %v, %v", codes, err)
		}
		j = room(s, "ROOM").Reopen()
		assert.OK(t, j.BeginTrial())
		if data, err := j.Load(); len(data) != 104 {
			t.Fatalf("loaded %d bytes, %v", len(data), err)
		}
		assert.OK(t, j.Cut(100))
		j.Finish(func() { write(t, j, whole[100:]) })
		expectLastFile(t, s, whole)
		if left := names(t, s.running); !slices.Equal(left, []string{"LOBBY.room", "ROOM.room"}) {
			t.Errorf("left behind: %v", left)
		}
	})
}

func TestAFolderHasOneServer(t *testing.T) {
	simulate(t, func(t *testing.T, s *Store) {
		if _, err := Open(filepath.Dir(s.running), nil); err == nil || !strings.Contains(err.Error(), "another server") {
			t.Errorf("a second server got %v", err)
		}
	})
}

// Windows renames and removes no file that was opened in the usual way.
func TestADownloadOutlastsARematchAndExpiry(t *testing.T) {
	simulate(t, func(t *testing.T, s *Store) {
		first, second := sample(t, 1), sample(t, 2)
		finish(t, s, first)
		download, opened := s.Last(t.Context(), "ROOM")
		finish(t, s, second)
		expectLastFile(t, s, second)
		if removed, err := s.Expire(t.Context(), time.Time{}, 1, func(uint64) error { return nil }); removed != 2 || room(s, "ROOM").Used() || len(s.byID) > 0 {
			t.Errorf("%d records expired, %v", removed, err)
		}
		if !bytes.Equal(read(t)(download, opened), first) {
			t.Error("the download has changed")
		}
	})
}

func TestAMatchThatEndsOnAFullDiskIsMadeWhole(t *testing.T) {
	simulate(t, func(t *testing.T, s *Store) {
		first, second := sample(t, 1), sample(t, 2)
		finish(t, s, first)
		j := room(s, "ROOM").Begin()
		write(t, j, second[:len(second)/2])

		// From here on nothing can be written or moved.
		assert.OK(t, j.file.Close())
		assert.OK(t, os.Rename(s.finished, s.finished+".away"))
		j.Finish(func() { write(t, j, second[len(second)/2:]) })
		if _, err := room(s, "ROOM").Begin().Write([]byte("a rematch")); err == nil {
			t.Error("a rematch has taken the record's place")
		}
		if settle(); !bytes.Equal(read(t)(s.Last(t.Context(), "ROOM")), second) || s.Check() == nil {
			t.Error("meanwhile the record is not whole, or the folder passes its check")
		}

		assert.OK(t, os.Rename(s.finished+".away", s.finished))
		settle()
		expectLastFile(t, s, second)
		if !bytes.Equal(read(t)(s.Match(t.Context(), 1)), first) || s.Check() != nil {
			t.Error("the first match is gone, or the folder fails its check")
		}
	})
}

func TestWhatIsNoRecordDisplacesNone(t *testing.T) {
	simulate(t, func(t *testing.T, s *Store) {
		good := sample(t, 1)
		for _, data := range [][]byte{good, nil, sample(t, 2)[:500]} {
			finish(t, s, data)
		}
		if expectLastFile(t, s, good); !bytes.Equal(read(t)(s.Last(t.Context(), "ROOM")), good) {
			t.Error("a broken record is served")
		}
	})
}

func TestARoomIsSavedWhenTheDiskIsBack(t *testing.T) {
	simulate(t, func(t *testing.T, s *Store) {
		assert.OK(t, os.Remove(s.running))
		room(s, "ROOM").SavePart(RoomState, "old")
		settle()
		room(s, "ROOM").SavePart(RoomState, "new")
		settle()
		assert.OK(t, os.Mkdir(s.running, 0o700))
		settle()
		if got, err := room(s, "ROOM").LoadPart(RoomState); got != "new" {
			t.Errorf("got %q, %v", got, err)
		}
	})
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
			s, err := Open(t.TempDir(), nil)
			assert.OK(t, err)
			defer func() { assert.OK(t, s.Close()) }()
			for code, hours := range map[string]time.Duration{"A": 1, "B": 3, "C": 2} {
				path := filepath.Join(s.finished, code+recordExt)
				assert.OK(t, os.WriteFile(path, make([]byte, 10), 0o600))
				assert.OK(t, os.Chtimes(path, now, now.Add(-hours*time.Hour)))
			}
			removed, err := s.Expire(t.Context(), c.before, c.maxBytes, func(uint64) error { return nil })
			left := names(t, s.finished)
			if got := strings.ReplaceAll(strings.Join(left, " "), recordExt, ""); got != c.want || removed != 3-len(left) {
				t.Errorf("left %q after removing %d, %v; want %q", got, removed, err, c.want)
			}
		})
	}
}

//go:build !js

package routes_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"ironstep/net/record"
	"ironstep/server/internal/database"
	"ironstep/server/internal/dev/assert"
)

// files returns some files of a server, which is stopped for that.
func (s *server) files(names ...string) (contents [][]byte) {
	s.stop()
	for _, name := range names {
		data, err := os.ReadFile(filepath.Join(s.data, name))
		assert.OK(s.t, err)
		contents = append(contents, data)
	}
	s.start()
	return contents
}

// A match's end changes three files, each in its own time: the record grows and moves, the room's file is
// replaced, and the database takes the result. A kill leaves some mixture of before and after.
func TestAResultCountsOnceWhateverAKillHasLeft(t *testing.T) {
	const running, finished, roomFile = "running/ROOM.ironstep", "finished/ROOM.ironstep", "running/ROOM.room"
	var before, after [][]byte
	simulate(t, options{}, func(t *testing.T, s *server) {
		s.ratedDuel("ROOM")
		before = s.files(running, roomFile, database.FileName)
		_, bob := s.come("ROOM", 1), s.come("ROOM", 2)
		bob.order(surrender)
		wait(time.Second)
		after = s.files(finished, roomFile, database.FileName)
	})
	whole := after[0]
	steps := []map[string][]byte{
		{finished: whole, roomFile: after[1]}, {finished: whole, roomFile: before[1]}, {finished: whole}, {running: whole},
	}
	// The end is a turn, a chapter, a keyframe and a mark. Each is there whole, in part or not at all.
	for size, chunks := len(whole), 0; chunks < 4; chunks++ {
		rec, err := record.Open(whole[:size-1])
		assert.OK(t, err)
		steps = append(steps, map[string][]byte{running: whole[:size], roomFile: before[1]}, map[string][]byte{running: whole[:size-1], roomFile: before[1]})
		size = rec.Whole
	}
	replayed := 0
	for i, files := range steps {
		for counted, db := range [][]byte{before[2], after[2]} {
			t.Run(fmt.Sprint("step ", i, " counted ", counted), func(t *testing.T) {
				simulate(t, options{}, func(t *testing.T, s *server) {
					s.stop()
					// A server that is stopped as it starts can leave a log, which SQLite would lay over the file.
					for _, beside := range []string{"-wal", "-shm"} {
						assert.OK(t, os.RemoveAll(filepath.Join(s.data, database.FileName+beside)))
					}
					files[database.FileName] = db
					for name, data := range files {
						assert.OK(t, os.WriteFile(filepath.Join(s.data, name), data, 0o600))
					}
					s.start()
					wait(time.Second)
					if _, err := os.Stat(filepath.Join(s.data, running)); err == nil { // the kill came before the last turn
						replayed++
						s.come("ROOM", 1)
						s.come("ROOM", 2).order(surrender)
						wait(time.Second)
					}
					assert.Equal(t, "the ladder", s.ladder(), annHasWon)
					s.record("ROOM")
				})
			})
		}
	}
	assert.Equal(t, "the cases in which the match had to be ended again", replayed, 2)
}

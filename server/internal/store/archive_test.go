//go:build !js

package store

import (
	"bytes"
	"errors"
	"io/fs"
	"slices"
	"testing"
	"time"

	"ironstep/server/internal/dev/assert"
)

type whole interface {
	Directory
	Archive
}

// eachStore runs a test on a data folder, and on a node with either kind of database.
func eachStore(t *testing.T, test func(t *testing.T, s whole)) {
	t.Run("folder", func(t *testing.T) { simulate(t, func(t *testing.T, s *Store) { test(t, s) }) })
	eachSite(t, func(t *testing.T, s *site) { test(t, s.join("a")) })
}

func claimRoom(t *testing.T, s whole) Room {
	r, err := s.Claim(t.Context(), "ROOM")
	assert.OK(t, err)
	return r
}

func TestEachMatchOfARoomIsKeptAndReportedOnce(t *testing.T) {
	eachStore(t, func(t *testing.T, s whole) {
		r, ctx := claimRoom(t, s), t.Context()
		for _, data := range [][]byte{sample(t, 1), sample(t, 2), []byte("no record")} {
			begin(t, r, data).Finish(func() {})
			settle()
		}
		expectBytes(t, "the first", read(t)(s.Match(ctx, 1)), sample(t, 1))
		expectBytes(t, "the last", read(t)(s.Last(ctx, "ROOM")), sample(t, 2))
		_, err := s.Match(ctx, 3)
		if kept, ended := s.Kept(ctx, 2, 3), s.Ended(); !kept[2] || kept[3] || !slices.Equal(ended, []uint64{1, 2}) || !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("kept %v, ended %v, %v", kept, ended, err)
		}
		if pass(time.Minute); len(s.Ended()) > 0 {
			t.Error("a match is reported again")
		}
	})
}

func TestAnEarlierRecordIsWithheldUntilItsMatchEnds(t *testing.T) {
	eachStore(t, func(t *testing.T, s whole) {
		r, ctx := claimRoom(t, s), t.Context()
		begin(t, r, sample(t, 1)).Supersede(func() {})
		j := begin(t, r, sample(t, 2))
		settle()
		if _, err := s.Match(ctx, 1); !errors.Is(err, fs.ErrNotExist) || s.Kept(ctx, 1, 2)[1] || len(s.Ended()) > 0 {
			t.Errorf("it is given out: %v", err)
		}
		j.Finish(func() {})
		s.Settle(ctx)
		if ended := s.Ended(); !slices.Equal(ended, []uint64{1, 2}) {
			t.Errorf("ended %v", ended)
		}
		expectBytes(t, "the earlier", read(t)(s.Match(ctx, 1)), sample(t, 1))
	})
}

func TestACountedRecordIsMergedAndCanThenExpire(t *testing.T) {
	eachSite(t, func(t *testing.T, s *site) {
		a, ctx := s.join("a"), t.Context()
		r, records := a.open("ROOM"), map[uint64][]byte{}
		for id := uint64(1); id <= 3; id++ {
			records[id] = sample(t, id)
			j := begin(t, r, records[id])
			for i := range 6 {
				more := bytes.Repeat([]byte{byte(i)}, chunkBytes/4)
				records[id] = append(records[id], more...)
				write(t, j, more)
				pass(batchEvery)
			}
			j.Finish(func() {})
			pass(time.Second)
		}
		expire := func(before time.Time, maxBytes int) int {
			removed, err := a.Expire(ctx, before, int64(maxBytes), nil)
			assert.OK(t, err)
			return removed
		}
		if expire(time.Now(), 1) > 0 {
			t.Error("a record has gone before its result was taken")
		}
		download, opened := a.Match(ctx, 3)
		for id := range records {
			assert.OK(t, a.Counted(ctx, id))
		}
		if expectBytes(t, "the merged record", read(t)(download, opened), records[3]); s.count(`SELECT COUNT(*) FROM chunks`) != 6 {
			t.Errorf("%d chunks are left", s.count(`SELECT COUNT(*) FROM chunks`))
		}
		if got := []int{expire(time.Time{}, 0), expire(time.Time{}, s.storedBytes()-1), expire(time.Now().Add(-2*time.Second), 0)}; !slices.Equal(got, []int{0, 1, 1}) {
			t.Errorf("with no limit, by size and by age, %v have gone", got)
		}
		if assert.OK(t, RemoveShared(ctx, s.db, 3)); s.storedBytes() > 0 || a.Kept(ctx, 3)[3] {
			t.Errorf("%d bytes are left", s.storedBytes())
		}
	})
}

func TestAResultThatItsNodeLeftUncountedComesToAnother(t *testing.T) {
	eachSite(t, func(t *testing.T, s *site) {
		a, b := s.join("a"), s.join("b")
		_, j := a.start("ROOM", sample(t, 1))
		j.Finish(func() {})
		a.Settle(t.Context())
		a.kill()
		pass(failover + uncountedEvery)
		if ended := b.Ended(); !slices.Equal(ended, []uint64{1}) {
			t.Errorf("ended %v", ended)
		}
	})
}

func TestAFolderMovesToACluster(t *testing.T) {
	eachSite(t, func(t *testing.T, s *site) {
		dir, ctx := t.TempDir(), t.Context()
		folder, err := Open(dir, nil)
		assert.OK(t, err)
		r, long := claimRoom(t, folder), append(sample(t, 3), make([]byte, 2*chunkBytes)...)
		begin(t, r, sample(t, 1)).Finish(func() {})
		begin(t, r, sample(t, 2)).Supersede(func() {})
		assert.OK(t, begin(t, r, long).Suspend())
		room(folder, "LOBBY").SavePart(RoomState, "seats")
		assert.OK(t, folder.Close())

		folder, err = Open(dir, nil)
		assert.OK(t, err)
		defer func() { assert.OK(t, folder.Close()) }()
		first, err := folder.MoveTo(ctx, s.db)
		assert.OK(t, err)
		again, err := folder.MoveTo(ctx, s.db)
		if err != nil || first.Records != 2 || first.Rooms != 2 || again.Records+again.Rooms > 0 || len(again.Skipped) != 2 {
			t.Fatalf("moved %+v, and then %+v, %v", first, again, err)
		}
		a := s.join("a")
		pass(uncountedEvery)
		data, j := a.resume("ROOM")
		expectBytes(t, "the running record", data, long)
		expectBytes(t, "the finished record", read(t)(a.Last(ctx, "ROOM")), sample(t, 1))
		j.Finish(func() {})
		a.Settle(ctx)
		if state, _ := a.room("LOBBY").LoadPart(RoomState); state != "seats" || !slices.Equal(a.Ended(), []uint64{1, 2, 3}) {
			t.Errorf("the lobby is %q, or a result is missing", state)
		}
	})
}

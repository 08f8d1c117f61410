//go:build !js

package database_test

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"ironstep/server/internal/database"
	"ironstep/server/internal/database/dbtest"
	"ironstep/server/internal/dev/assert"
)

func TestMain(m *testing.M) { dbtest.Main(m) }

func ban(ctx context.Context, db *database.DB, player string) error {
	return db.Write(ctx, func(tx *database.Tx) error {
		return tx.Exec(`INSERT INTO bans (player, reason, since) VALUES ($1, '', 0)`, player)
	})
}

func number(t *testing.T, db *database.DB, query string) (n int) {
	t.Helper()
	assert.OK(t, db.Read(t.Context(), func(tx *database.Tx) error { return tx.Row(query).Scan(&n) }))
	return n
}

func TestServersThatStartAndWriteAtOnceLoseNoUpdate(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, open func() *database.DB) {
		const servers, writes = 4, 15
		var all sync.WaitGroup
		for range servers {
			db := open()
			all.Go(func() {
				for range writes {
					if err := db.Write(t.Context(), func(tx *database.Tx) error {
						var n int
						if _, err := database.Found(tx.Row(`SELECT since FROM bans`).Scan(&n)); err != nil {
							return err
						}
						return tx.Exec(`INSERT INTO bans VALUES ('a', '', $1) ON CONFLICT (player) DO UPDATE SET since = $1`, n+1)
					}); err != nil {
						t.Error(err)
					}
				}
			})
		}
		all.Wait()
		if n := number(t, open(), `SELECT since FROM bans`); n != servers*writes {
			t.Errorf("counted to %d", n)
		}
	})
}

func TestValuesComeBackAsTheyWentIn(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, open func() *database.DB) {
		db, key, name := open(), []byte("0012\x00\xff"), "'); DROP TABLE players; -- 铁"
		assert.OK(t, db.Write(t.Context(), func(tx *database.Tx) error {
			return tx.Exec(`INSERT INTO players (id, name, public_key, name_fixed, joined) VALUES ('007', $2, $1, $3, $4)`, key, name, true, int64(1)<<40)
		}))
		type row struct {
			id, name string
			key      []byte
			fixed    bool
			joined   int64
		}
		assert.OK(t, db.Read(t.Context(), func(tx *database.Tx) error {
			rows, err := database.Rows(tx, func(r *row) []any { return []any{&r.id, &r.name, &r.key, &r.fixed, &r.joined} },
				`SELECT id, name, public_key, name_fixed, joined FROM players WHERE name_fixed`)
			if len(rows) != 1 || rows[0].id != "007" || rows[0].name != name || !bytes.Equal(rows[0].key, key) || !rows[0].fixed || rows[0].joined != 1<<40 {
				t.Errorf("got %+v", rows)
			}
			return err
		}))
	})
}

func TestAFailedWriteAndAReadChangeNothing(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, open func() *database.DB) {
		db, fault := open(), errors.New("a planted fault")
		insert := func(tx *database.Tx) error { return tx.Exec(`INSERT INTO bans VALUES ('a', '', 0)`) }
		if err := db.Write(t.Context(), func(tx *database.Tx) error { return errors.Join(insert(tx), fault) }); !errors.Is(err, fault) {
			t.Errorf("the write gave %v", err)
		}
		if db.Read(t.Context(), insert) == nil {
			t.Error("a read wrote")
		}
		if db.Write(t.Context(), func(tx *database.Tx) error { return tx.Exec(`INSERT INTO blocks VALUES ('nobody', 'a')`) }) == nil {
			t.Error("a foreign key was not checked")
		}
		if n := number(t, db, `SELECT COUNT(*) FROM bans`); n != 0 {
			t.Errorf("%d rows stayed", n)
		}
	})
}

func TestALockedFileIsReadAndNotWritten(t *testing.T) {
	open := dbtest.SQLite(t)
	db := open()
	assert.OK(t, ban(t.Context(), db, "a"))
	assert.OK(t, open().Write(t.Context(), func(*database.Tx) error {
		soon, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
		defer cancel()
		if ban(soon, db, "b") == nil || number(t, db, `SELECT COUNT(*) FROM bans`) != 1 {
			t.Error("a write passed the lock")
		}
		return nil
	}))
	assert.OK(t, ban(t.Context(), db, "b"))
}

func TestALostFileTakesNoWritesUntilItIsBack(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "odd ?#%41 名")
	assert.OK(t, os.Mkdir(dir, 0o700))
	db, path := database.OpenFolder(dir), filepath.Join(dir, database.FileName)
	assert.OK(t, ban(t.Context(), db, "a"))
	assert.OK(t, os.Rename(path, path+".away"))
	if err := ban(t.Context(), db, "b"); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("a write to a lost file gave %v", err)
	}
	assert.OK(t, os.Rename(path+".away", path))
	assert.OK(t, ban(t.Context(), db, "b"))

	copied := t.TempDir()
	assert.OK(t, db.BackUp(t.Context(), filepath.Join(copied, database.FileName)))
	assert.OK(t, db.Close())
	if err := ban(t.Context(), db, "c"); !errors.Is(err, database.ErrClosed) {
		t.Errorf("a write after Close gave %v", err)
	}
	db = database.OpenFolder(copied)
	if n := number(t, db, `SELECT COUNT(*) FROM bans`); n != 2 {
		t.Errorf("the backup has %d rows", n)
	}
	assert.OK(t, db.Close())
}

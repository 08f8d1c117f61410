//go:build !js

package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"slices"
	"time"

	"ironstep/net/record"
	"ironstep/server/internal/database"
)

// Moved counts what MoveTo has copied.
type Moved struct {
	Records, Rooms int
	// Skipped has the codes of the open rooms that the database had already.
	Skipped []string
}

// MoveTo copies the folder's finished records and open rooms into a cluster's database, where any node takes them
// up. It leaves out what is there already, so after a failure it can be run again.
func (s *Store) MoveTo(ctx context.Context, db Database) (moved Moved, err error) {
	select {
	case <-s.indexed:
	case <-ctx.Done():
		return moved, ctx.Err()
	}
	s.mu.Lock()
	found := slices.Clone(s.found)
	s.mu.Unlock()
	for _, f := range found {
		state := finished
		if f.withheld {
			state = withheld
		}
		copied, err := copyRecord(ctx, db, f.path, func(tx *database.Tx, r *upload) error { return r.describe(tx, f.code, state) })
		if err != nil {
			return moved, fmt.Errorf("%s: %w", f.path, err)
		} else if copied {
			moved.Records++
		}
	}
	codes, err := s.openRooms()
	for _, code := range codes {
		if fresh, err := (folderRoom{s, code}).moveTo(ctx, db); err != nil {
			return moved, fmt.Errorf("room %s: %w", code, err)
		} else if fresh {
			moved.Rooms++
		} else {
			moved.Skipped = append(moved.Skipped, code)
		}
	}
	return moved, err
}

func (r folderRoom) moveTo(ctx context.Context, db Database) (fresh bool, err error) {
	open := func(tx *database.Tx) error {
		if err := claim(tx, r.code, sql.NullString{}, 0); err != nil && !errors.Is(err, ErrUsed) { // by its own earlier matches
			return err
		}
		for _, part := range Parts() {
			data, err := r.LoadPart(part)
			if err == nil {
				err = storePart(tx, r.code, part, []byte(data))
			}
			if err != nil {
				return err
			}
		}
		return nil
	}
	if idOf(r.base()+recordExt) == 0 {
		fresh, err = true, db.WriteLocking(ctx, open)
	} else {
		fresh, err = copyRecord(ctx, db, r.base()+recordExt, func(tx *database.Tx, u *upload) error {
			if err := open(tx); err != nil {
				return err
			}
			return u.describe(tx, r.code, running)
		})
	}
	if errors.Is(err, ErrElsewhere) {
		return false, nil
	}
	return fresh, err
}

// upload is a record whose bytes the database has been given.
type upload struct {
	id, size int64
	match    uint64
	ended    time.Time
}

func (u *upload) describe(tx *database.Tx, code string, state recordState) error {
	_, err := (&RecordRow{Match: u.match, State: state}).store(tx, u.id, code, u.size, u.ended)
	return err
}

// copyRecord gives the database a file's bytes, and then has finish make them known. It reports false for a file
// that is no record, and for a match that the database has.
func copyRecord(ctx context.Context, db Database, path string, finish func(*database.Tx, *upload) error) (copied bool, err error) {
	u := &upload{id: rand.Int64(), match: idOf(path)}
	var known bool
	err = db.Read(ctx, func(tx *database.Tx) error {
		return tx.Row(`SELECT EXISTS (SELECT 1 FROM records WHERE match_id = $1)`, record.FormatID(u.match)).Scan(&known)
	})
	if err != nil || known || u.match == 0 {
		return false, err
	}
	file, err := os.Open(path)
	if err != nil {
		return false, err
	}
	defer func() { _ = file.Close() }() // it was only read
	info, err := file.Stat()
	if err != nil {
		return false, err
	}
	for u.ended = info.ModTime(); err == nil && u.size < info.Size(); {
		data := make([]byte, min(info.Size()-u.size, chunkBytes))
		if _, err = io.ReadFull(file, data); err == nil {
			err = db.WriteLocking(ctx, func(tx *database.Tx) error { return insertChunks(tx, []chunk{{u.id, u.size, 0, data}}) })
		}
		u.size += int64(len(data))
	}
	if err == nil {
		err = db.WriteLocking(ctx, func(tx *database.Tx) error { return finish(tx, u) })
	}
	if err != nil {
		_ = db.WriteLocking(context.WithoutCancel(ctx), func(tx *database.Tx) error { // bytes that stay only take up space
			return tx.Exec(`DELETE FROM chunks WHERE record_id = $1 AND NOT EXISTS (SELECT 1 FROM records WHERE id = $1)`, u.id)
		})
	}
	return err == nil, err
}

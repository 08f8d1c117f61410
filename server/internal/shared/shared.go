//go:build !js

// Package shared keeps the maps, mods and missions that players have shared, each under the hash of its text.
// It reads no clock, and may import database and net/catalog.
package shared

import (
	"cmp"
	"context"
	"errors"
	"time"

	"ironstep/net/catalog"
	"ironstep/server/internal/database"
)

const (
	// staleAfter is how long a file must have gone unopened before it makes way for a new one.
	staleAfter = 90 * 24 * time.Hour
	// noteEvery is how often the opening of a file is written down.
	noteEvery = 24 * time.Hour
	// rowBytes is what a file counts beyond its text, so that the total bounds their number too.
	rowBytes = 1 << 10
)

// Why a file is not kept, or not found.
var (
	ErrFull    = errors.New("this server has no room for more shared files")
	ErrRemoved = errors.New("this server's operator has removed that file")
	ErrMissing = errors.New("this server has no such file")
)

// Files is the files in a database.
type Files struct {
	DB       *database.DB
	MaxBytes int64 // in all; 0 for no limit
}

// Put keeps a file that has been checked. One that is there already counts as opened.
func (f Files) Put(ctx context.Context, file catalog.File, now time.Time) (catalog.FileID, error) {
	id, bytes := catalog.IDOf(file.Text), int64(len(file.Text)+rowBytes)
	return id, f.DB.Write(ctx, func(tx *database.Tx) error {
		if err := refuseRemoved(tx, id); err != nil {
			return err
		}
		if there, err := noteOpened(tx, id, now); there || err != nil {
			return err
		}
		if err := f.makeRoom(tx, bytes, now); err != nil {
			return err
		}
		return tx.Exec(`INSERT INTO shared_files (id, kind, name, bytes, shared, opened, content) VALUES ($1, $2, $3, $4, $5, $5, $6)`,
			id.String(), string(file.Kind), file.Name, bytes, now.Unix(), file.Text)
	})
}

func refuseRemoved(tx *database.Tx, id catalog.FileID) error {
	removed, err := database.Found(tx.Row(`SELECT removed FROM removed_files WHERE id = $1`, id.String()).Scan(new(int64)))
	if removed {
		return ErrRemoved
	}
	return err
}

func noteOpened(tx *database.Tx, id catalog.FileID, now time.Time) (there bool, err error) {
	return tx.Changed(`UPDATE shared_files SET opened = $2 WHERE id = $1`, id.String(), now.Unix())
}

// makeRoom drops stale files until there is room. It drops no others, so that a flood of uploads breaks no link in use.
func (f Files) makeRoom(tx *database.Tx, bytes int64, now time.Time) error {
	if f.MaxBytes == 0 {
		return nil
	}
	var total int64
	if err := tx.Row(`SELECT CAST(COALESCE(SUM(bytes), 0) AS BIGINT) FROM shared_files`).Scan(&total); err != nil {
		return err
	}
	for total+bytes > f.MaxBytes {
		var id string
		var freed int64
		stale, err := database.Found(tx.Row(`SELECT id, bytes FROM shared_files WHERE opened < $1 ORDER BY opened LIMIT 1`,
			now.Add(-staleAfter).Unix()).Scan(&id, &freed))
		if !stale {
			return cmp.Or(err, ErrFull)
		}
		if err := tx.Exec(`DELETE FROM shared_files WHERE id = $1`, id); err != nil {
			return err
		}
		total -= freed
	}
	return nil
}

// Open returns a file's text.
func (f Files) Open(ctx context.Context, id catalog.FileID, now time.Time) (text string, err error) {
	var opened int64
	err = f.DB.Read(ctx, func(tx *database.Tx) error {
		found, err := database.Found(tx.Row(`SELECT content, opened FROM shared_files WHERE id = $1`, id.String()).Scan(&text, &opened))
		if found || err != nil {
			return err
		}
		return cmp.Or(refuseRemoved(tx, id), ErrMissing)
	})
	if err == nil && now.Sub(time.Unix(opened, 0)) > noteEvery {
		_ = f.DB.Write(ctx, func(tx *database.Tx) error { // a database that takes no writes still serves the file
			_, err := noteOpened(tx, id, now)
			return err
		})
	}
	return text, err
}

// Remove deletes a file, and refuses it from now on. It reports whether the file was there.
func (f Files) Remove(ctx context.Context, id catalog.FileID, now time.Time) (was bool, err error) {
	err = f.DB.Write(ctx, func(tx *database.Tx) (err error) {
		if was, err = tx.Changed(`DELETE FROM shared_files WHERE id = $1`, id.String()); err != nil {
			return err
		}
		return tx.Exec(`INSERT INTO removed_files (id, removed) VALUES ($1, $2) ON CONFLICT DO NOTHING`, id.String(), now.Unix())
	})
	return was, err
}

// Listing describes a file. Its times are in Unix seconds.
type Listing struct {
	ID, Kind, Name        string
	Bytes, Shared, Opened int64
}

// List returns every file, the newest first.
func (f Files) List(ctx context.Context) (list []Listing, err error) {
	err = f.DB.Read(ctx, func(tx *database.Tx) (err error) {
		list, err = database.Rows(tx, func(l *Listing) []any { return []any{&l.ID, &l.Kind, &l.Name, &l.Bytes, &l.Shared, &l.Opened} },
			`SELECT id, kind, name, bytes, shared, opened FROM shared_files ORDER BY shared DESC, id`)
		return err
	})
	return list, err
}

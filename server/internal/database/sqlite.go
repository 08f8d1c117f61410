//go:build !js

package database

import (
	"context"
	"database/sql"
	"errors"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/pressly/goose/v3"
	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

// FileName is the name of the SQLite file in a data folder.
const FileName = "ironstep.db"

const (
	ownerOnlyFile = 0o600
	sqliteReaders = 4
)

// sqliteFile is the engine of a single server.
type sqliteFile struct {
	path string
	// opened keeps a file that goes missing from being replaced by an empty one, in which all names would be free.
	opened bool
}

// OpenFolder returns the SQLite database of a data folder. Its file is made if it is missing at first.
// Other processes may use it at the same time.
func OpenFolder(dir string) *DB { return newDB(&sqliteFile{path: filepath.Join(dir, FileName)}) }

func (f *sqliteFile) connect(ctx context.Context) (*pools, error) {
	if !f.opened {
		// An existing file is not opened here: closing it would drop the locks that SQLite holds on it.
		if made, err := os.OpenFile(f.path, os.O_CREATE|os.O_EXCL, ownerOnlyFile); err == nil {
			_ = made.Close() // it is empty
		} else if !errors.Is(err, os.ErrExist) {
			return nil, err
		}
	}
	info, err := os.Stat(f.path)
	if err != nil {
		return nil, err
	}
	write, err := f.pool(1, "_txlock=immediate&_pragma=journal_mode(wal)&_pragma=synchronous(full)&_pragma=foreign_keys(on)&_pragma=secure_delete(on)")
	if err != nil {
		return nil, err
	}
	read, err := f.pool(sqliteReaders, "_pragma=query_only(on)")
	if err != nil {
		return nil, errors.Join(err, write.Close())
	}
	p := &pools{read: read, write: write, file: info}
	if err := migrate(ctx, goose.DialectSQLite3, write); err != nil {
		return nil, errors.Join(err, p.close())
	}
	f.opened = true
	return p, nil
}

func (f *sqliteFile) pool(size int, options string) (*sql.DB, error) {
	path, err := filepath.Abs(f.path)
	if err != nil {
		return nil, err
	}
	name := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: "mode=rw&" + options}
	pool := sql.OpenDB(newPreparing(name.String()))
	pool.SetMaxOpenConns(size)
	pool.SetMaxIdleConns(size)
	return pool, nil
}

// current is needed since SQLite would go on writing to a file that has been removed.
func (f *sqliteFile) current(p *pools) bool {
	info, err := os.Stat(f.path)
	return err == nil && os.SameFile(info, p.file)
}

func (*sqliteFile) contended(err error) bool {
	const primaryCode = 0xff
	failure, ok := errors.AsType[*sqlite.Error](err)
	return ok && failure.Code()&primaryCode == sqlite3.SQLITE_BUSY
}

func (*sqliteFile) hurry(*Tx) error { return nil }

// BackUp writes a whole copy of an SQLite database to a new file, while others go on using it.
func (db *DB) BackUp(ctx context.Context, path string) error {
	file, ok := db.engine.(*sqliteFile)
	if !ok {
		return errors.New("a PostgreSQL database is backed up with pg_dump")
	}
	if err := db.Read(ctx, func(*Tx) error { return nil }); err != nil {
		return err
	}
	pool, err := file.pool(1, "_pragma=busy_timeout(10000)")
	if err != nil {
		return err
	}
	_, err = pool.ExecContext(ctx, "VACUUM INTO $1", path)
	if err = errors.Join(err, pool.Close()); err != nil {
		return err
	}
	return os.Chmod(path, ownerOnlyFile)
}

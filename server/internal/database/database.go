//go:build !js

// Package database is the server's one way to SQL: an SQLite file, or a PostgreSQL that several servers
// share. It owns the connections, the transactions and the schema's migrations; the package that uses a
// table owns its queries. Each query must run unchanged on both; docs/community.md says how. It imports
// nothing of ours.
package database

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"sync/atomic"
	"time"

	"github.com/pressly/goose/v3"
)

//go:embed migrations/*.sql
var migrations embed.FS

const (
	// patience is the longest that a transaction takes, with all its attempts.
	patience = 10 * time.Second
	// The wait between attempts doubles from firstRetry to lastRetry.
	firstRetry, lastRetry = time.Millisecond, 100 * time.Millisecond
)

// ErrClosed is the error of a transaction after Close.
var ErrClosed = errors.New("the database is closed")

// engine is what differs between SQLite and PostgreSQL.
type engine interface {
	// connect returns connections to a database whose schema is up to date.
	connect(context.Context) (*pools, error)
	// current reports whether the connections still lead to the database.
	current(*pools) bool
	// contended reports that a transaction has failed only because of another.
	contended(error) bool
	// hurry has a transaction ended soon if its server freezes.
	hurry(*Tx) error
}

type pools struct {
	read, write *sql.DB
	file        fs.FileInfo // that SQLite has opened
}

func (p *pools) close() error { return errors.Join(p.read.Close(), p.write.Close()) }

// DB is a database. It connects and migrates when it is first used, and again after a failure, so one that
// is locked, full or away is never a reason not to start. It is safe for concurrent use.
type DB struct {
	engine engine
	pools  atomic.Pointer[pools]

	connecting chan struct{} // a lock that a context can give up on
	closed     bool
}

func newDB(e engine) *DB { return &DB{engine: e, connecting: make(chan struct{}, 1)} }

// Close waits for the queries under way, and ends the connections.
func (db *DB) Close() error {
	db.connecting <- struct{}{}
	defer func() { <-db.connecting }()
	db.closed = true
	if p := db.pools.Swap(nil); p != nil {
		return p.close()
	}
	return nil
}

func (db *DB) connected(ctx context.Context) (*pools, error) {
	if p := db.pools.Load(); p != nil && db.engine.current(p) {
		return p, nil
	}
	select {
	case db.connecting <- struct{}{}:
		defer func() { <-db.connecting }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	switch p := db.pools.Load(); {
	case db.closed:
		return nil, ErrClosed
	case p != nil && db.engine.current(p):
		return p, nil
	case p != nil:
		db.pools.Store(nil)
		_ = p.close() // they lead nowhere
	}
	p, err := db.engine.connect(ctx)
	if err != nil {
		return nil, fmt.Errorf("opening the database: %w", err)
	}
	db.pools.Store(p)
	return p, nil
}

// Read runs queries on one unchanging view of the database. It never waits for a writer. See Write for how
// f may be called.
func (db *DB) Read(ctx context.Context, f func(*Tx) error) error {
	return db.retry(ctx, func(ctx context.Context, p *pools) error {
		return transact(ctx, p.read, sql.TxOptions{Isolation: sql.LevelRepeatableRead, ReadOnly: true}, f)
	})
}

// Write runs f as if no other transaction, of any server, ran meanwhile, and commits unless f returns an
// error. After a collision f is called again, so it must have no effect outside the transaction, and must
// set its results afresh. It may not start another transaction. An error does not prove that nothing was
// committed, so make a write safe to repeat.
func (db *DB) Write(ctx context.Context, f func(*Tx) error) error {
	return db.write(ctx, sql.LevelSerializable, f)
}

// WriteLocking is Write for what all servers do all the time. It is kept apart from other transactions only by the
// rows that it has changed, which it locks, and so never collides with one that changes others.
func (db *DB) WriteLocking(ctx context.Context, f func(*Tx) error) error {
	return db.write(ctx, sql.LevelReadCommitted, func(tx *Tx) error {
		if err := db.engine.hurry(tx); err != nil {
			return err
		}
		return f(tx)
	})
}

func (db *DB) write(ctx context.Context, isolation sql.IsolationLevel, f func(*Tx) error) error {
	return db.retry(ctx, func(ctx context.Context, p *pools) error {
		err := transact(ctx, p.write, sql.TxOptions{Isolation: isolation}, f)
		if err == nil && !db.engine.current(p) {
			return errors.New("the database was taken away during a write")
		}
		return err
	})
}

func (db *DB) retry(ctx context.Context, attempt func(context.Context, *pools) error) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	for wait := firstRetry; ; wait = min(2*wait, lastRetry) {
		p, err := db.connected(ctx)
		if err == nil {
			err = attempt(ctx, p)
		}
		if !db.engine.contended(err) {
			return err
		}
		select {
		case <-time.After(wait/2 + rand.N(wait)):
		case <-ctx.Done():
			return err
		}
	}
}

// migrate applies the migrations that a database lacks.
func migrate(ctx context.Context, dialect goose.Dialect, pool *sql.DB, options ...goose.ProviderOption) error {
	files, _ := fs.Sub(migrations, "migrations") // the name is valid
	options = append(options, goose.WithDisableGlobalRegistry(true), goose.WithAllowOutofOrder(true))
	provider, err := goose.NewProvider(dialect, pool, files, options...)
	if err == nil {
		_, err = provider.Up(ctx)
	}
	return err
}

//go:build !js

package database

import (
	"context"
	"errors"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
	"github.com/pressly/goose/v3/lock"
)

const (
	postgresConnections = 16
	// A frozen server keeps its connections, and so its locks, until PostgreSQL ends a transaction for being idle.
	idleSetting, idleTime, hurriedIdleTime = "idle_in_transaction_session_timeout", "5s", "2s"
)

// postgres is the engine of servers that share a database.
type postgres struct{ config *pgx.ConnConfig }

// OpenPostgres returns the PostgreSQL database at a URL. It fails only if that is malformed.
func OpenPostgres(url string) (*DB, error) {
	config, err := pgx.ParseConfig(url)
	if err != nil {
		return nil, err
	}
	if config.RuntimeParams[idleSetting] == "" {
		config.RuntimeParams[idleSetting] = idleTime
	}
	return newDB(postgres{config}), nil
}

func (e postgres) connect(ctx context.Context) (*pools, error) {
	const probeSeconds, probes = 1, 60
	oneAtATime, err := lock.NewPostgresSessionLocker(lock.WithLockTimeout(probeSeconds, probes))
	if err != nil {
		return nil, err
	}
	pool := stdlib.OpenDB(*e.config)
	pool.SetMaxOpenConns(postgresConnections)
	pool.SetMaxIdleConns(postgresConnections)
	if err := migrate(ctx, goose.DialectPostgres, pool, goose.WithSessionLocker(oneAtATime)); err != nil {
		return nil, errors.Join(err, pool.Close())
	}
	return &pools{read: pool, write: pool}, nil
}

// current is always true, as the pool replaces a broken connection by itself.
func (postgres) current(*pools) bool { return true }

func (postgres) contended(err error) bool {
	const serializationFailure, deadlock = "40001", "40P01"
	failure, ok := errors.AsType[*pgconn.PgError](err)
	return ok && (failure.Code == serializationFailure || failure.Code == deadlock)
}

func (postgres) hurry(tx *Tx) error {
	return tx.Exec(`SET LOCAL ` + idleSetting + ` = '` + hurriedIdleTime + `'`)
}

// Rejected reports that PostgreSQL has answered, and that its user, password, rights or database are wrong.
func Rejected(err error) bool {
	const authorization, noDatabase, noRight = "28", "3D000", "42501"
	failure, ok := errors.AsType[*pgconn.PgError](err)
	return ok && (strings.HasPrefix(failure.Code, authorization) || failure.Code == noDatabase || failure.Code == noRight)
}

//go:build !js

// Package dbtest runs a test against both kinds of database. It starts a real PostgreSQL on loopback, one
// for all of a package's tests, whose TestMain must call Main. It may import database and dev/postgres.
package dbtest

import (
	"os"
	"testing"

	"ironstep/server/internal/database"
)

// Main runs a package's tests, stops the PostgreSQL if they have started it, and exits.
func Main(m *testing.M) { Exit(m.Run()) }

// Exit is Main for tests that have been run.
func Exit(code int) {
	stopCluster()
	os.Exit(code)
}

// Each runs a test on an empty SQLite database, and on an empty PostgreSQL one. Each call of open connects
// to it anew, as another server would, until the test ends.
func Each(t *testing.T, test func(t *testing.T, open func() *database.DB)) {
	t.Run("sqlite", func(t *testing.T) { test(t, SQLite(t)) })
	t.Run("postgres", func(t *testing.T) { test(t, Postgres(t)) })
}

// SQLite makes an empty database, and returns how to connect to it.
func SQLite(t testing.TB) (open func() *database.DB) {
	dir := t.TempDir()
	return func() *database.DB { return closing(t, database.OpenFolder(dir)) }
}

// Postgres is SQLite for the other kind.
func Postgres(t testing.TB) (open func() *database.DB) {
	url := PostgresURL(t)
	return func() *database.DB {
		db, err := database.OpenPostgres(url)
		if err != nil {
			t.Fatal(err)
		}
		return closing(t, db)
	}
}

func closing(t testing.TB, db *database.DB) *database.DB {
	t.Cleanup(func() {
		if err := db.Close(); err != nil {
			t.Error(err)
		}
	})
	return db
}

package dbtest

import (
	"errors"
	"os"
	"strconv"
	"sync"
	"testing"

	"ironstep/server/internal/dev/postgres"
)

// cluster is the test program's PostgreSQL.
var cluster struct {
	sync.Mutex
	server    *postgres.Server
	databases int
}

// PostgresURL makes an empty database, and returns its URL. Without Debian's postgresql package it skips the
// test, or fails it if CI is set.
func PostgresURL(t testing.TB) string {
	t.Helper()
	cluster.Lock()
	defer cluster.Unlock()
	if cluster.server == nil {
		var err error
		if cluster.server, err = postgres.New(false); errors.Is(err, postgres.ErrMissing) && os.Getenv("CI") == "" {
			t.Skip(err)
		} else if err != nil {
			t.Fatal(err)
		}
	}
	cluster.databases++
	name := "test" + strconv.Itoa(cluster.databases)
	if err := cluster.server.Exec("CREATE DATABASE " + name); err != nil {
		t.Fatal(err)
	}
	return cluster.server.URL(name)
}

func stopCluster() {
	if cluster.server != nil {
		cluster.server.Remove()
	}
}

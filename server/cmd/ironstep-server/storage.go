//go:build !js

package main

import (
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"

	"ironstep/server/internal/cluster"
	"ironstep/server/internal/database"
	"ironstep/server/internal/rooms"
	"ironstep/server/internal/store"
)

// storage is where a server keeps things: its data folder, or the database of a cluster.
type storage struct {
	db      *database.DB
	rooms   store.Directory
	records store.Archive
	node    *cluster.Cluster // or nil
	close   func()
}

func (s *storage) fate() string {
	if s.node != nil {
		return "go to the other nodes"
	}
	return "come back at the next start"
}

func openStorage(o *options, bound *net.TCPAddr, config rooms.Config) (*storage, error) {
	report := func(err error) {
		config.Metrics.StoreErrors.Inc()
		config.Log.Error("cannot write the data folder; play goes on", "error", err)
	}
	if o.database != "" {
		return joinCluster(o, bound, config, report)
	}
	files, err := store.Open(o.data, report)
	if err != nil {
		return nil, fmt.Errorf("%w; choose another with --data", err)
	}
	db := database.OpenFolder(o.data)
	return &storage{db: db, rooms: files, records: files, close: func() {
		_, _ = db.Close(), files.Close() // all that was committed is on the disk, and the process's end lets go of the lock
	}}, nil
}

func joinCluster(o *options, bound *net.TCPAddr, config rooms.Config, report func(error)) (*storage, error) {
	url := o.advertise
	if url == "" && bound.IP.IsUnspecified() {
		return nil, fmt.Errorf("a node that listens on every interface needs --advertise, such as http://10.0.0.2:%d", bound.Port)
	} else if url == "" {
		url = "http://" + bound.String()
	}
	db, err := openPostgres(o.database)
	if err != nil {
		return nil, err
	}
	leases, _ := openPostgres(o.database) // as above
	const idleCalls = 8
	node, err := cluster.Join(store.NodeConfig{
		DB: db, Leases: leases, Dir: o.data, URL: url, Capacity: config.MaxRooms, Log: config.Log, Report: report,
	}, &http.Transport{MaxIdleConnsPerHost: idleCalls, IdleConnTimeout: config.IdleTime / 2})
	if errors.Is(err, store.ErrUnavailable) {
		return nil, errors.Join(fmt.Errorf("%w; check --database", err), leases.Close())
	} else if err != nil {
		return nil, fmt.Errorf("%w; choose another with --data", err)
	}
	config.Metrics.WatchNode(node.Status)
	mentionOwnData(o.data, config.Log)
	return &storage{db: db, rooms: node, records: node, node: node, close: func() {
		if err := node.Close(); err != nil {
			report(err)
		}
		_, _ = db.Close(), leases.Close() // all that was committed is in the database
	}}, nil
}

func openPostgres(url string) (*database.DB, error) {
	db, err := database.OpenPostgres(strings.TrimSpace(url))
	if err != nil {
		return nil, fmt.Errorf("--database must look like postgres://user@host/ironstep: %w", err)
	}
	return db, nil
}

// hasOwnData reports whether a single server has run in a folder.
func hasOwnData(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, "finished"))
	return err == nil
}

func mentionOwnData(dir string, log *slog.Logger) {
	if hasOwnData(dir) {
		log.Info("a node does not use a single server's data; `ironstep-server move` copies it to the database", "data", dir)
	}
}

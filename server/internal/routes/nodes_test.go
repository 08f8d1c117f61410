//go:build !js

package routes_test

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"ironstep/server/internal/cluster"
	"ironstep/server/internal/database"
	"ironstep/server/internal/dev/assert"
	"ironstep/server/internal/rooms"
	"ironstep/server/internal/store"
)

// network is the servers of a cluster, which share an SQLite file and reach each other over pipes.
type network struct {
	t       *testing.T
	options options
	shared  string

	mu      sync.Mutex
	servers map[string]*server // by host
}

// node is a server's part in a network. It is its store's database, which can be cut.
type node struct {
	*cluster.Cluster
	network *network
	host    string
	db      *database.DB
	// A cut node's store has no database. A silent one neither hears the others nor reaches them.
	cut, silent atomic.Bool
}

// simulateCluster runs a test against three fresh nodes.
func simulateCluster(t *testing.T, o options, test func(t *testing.T, a, b, c *server)) {
	synctest.Test(t, func(t *testing.T) {
		n := &network{t: t, options: o, shared: t.TempDir(), servers: map[string]*server{}}
		t.Cleanup(func() { time.Sleep(time.Minute) }) // for the timers of closed connections
		test(t, n.add(), n.add(), n.add())
	})
}

func (n *network) add() *server {
	n.mu.Lock()
	s := &server{t: n.t, options: n.options, data: n.t.TempDir(), node: &node{network: n, host: fmt.Sprint("node", len(n.servers))}}
	n.mu.Unlock()
	s.start()
	n.mu.Lock()
	n.servers[s.node.host] = s
	n.mu.Unlock()
	n.t.Cleanup(func() {
		if s.stop(); n.t.Failed() {
			n.t.Logf("%s:\n%s", s.node.host, s.log.String())
		}
	})
	wait(time.Second)
	return s
}

func (n *node) join(s *server, report func(error)) (storage, *database.DB) {
	config := rooms.Config{MaxRooms: 100}
	if s.options.adjust != nil {
		s.options.adjust(&config)
	}
	n.db = database.OpenFolder(n.network.shared)
	var err error
	n.Cluster, err = cluster.Join(store.NodeConfig{
		DB: n, Leases: n, Dir: s.data, URL: "http://" + n.host, Capacity: config.MaxRooms, Log: slog.New(slog.NewTextHandler(&s.log, nil)), Report: report,
	}, &http.Transport{DialContext: n.dial, DisableKeepAlives: true})
	assert.OK(s.t, err)
	return n.Cluster, n.db
}

func (n *node) dial(ctx context.Context, _, address string) (net.Conn, error) {
	n.network.mu.Lock()
	far := n.network.servers[strings.TrimSuffix(address, ":80")]
	n.network.mu.Unlock()
	if far == nil {
		return nil, syscall.ECONNREFUSED
	}
	if n.silent.Load() || far.node.silent.Load() {
		time.Sleep(10 * time.Second)
		return nil, context.DeadlineExceeded
	}
	conn, err := far.from(200).Transport.(*http.Transport).DialContext(ctx, "", "")
	if err != nil {
		return nil, syscall.ECONNREFUSED
	}
	return conn, nil
}

var errCut = errors.New("a planted fault")

func (n *node) Read(ctx context.Context, f func(*database.Tx) error) error {
	if n.cut.Load() {
		return errCut
	}
	return n.db.Read(ctx, f)
}

func (n *node) WriteLocking(ctx context.Context, f func(*database.Tx) error) error {
	if n.cut.Load() {
		return errCut
	}
	return n.db.WriteLocking(ctx, f)
}

func (s *server) isolate(on bool) {
	s.node.cut.Store(on)
	s.node.silent.Store(on)
}

// kill ends a node with no word to the database or the others.
func (s *server) kill() {
	s.isolate(true)
	go s.stop()
	wait(0)
}

// via has a guest dial another node from now on.
func (g *guest) via(s *server) *guest {
	g.s = s
	return g
}

// comeBack has guests redial as a client does, and returns how long it is until all get new turns.
func comeBack(guests ...*guest) time.Duration {
	began := time.Now()
	for {
		back, heard := 0, make([]time.Duration, len(guests))
		for i, g := range guests {
			if g.now().closed {
				g.connect()
			}
			heard[i] = g.lastTurn()
		}
		wait(250 * time.Millisecond)
		for i, g := range guests {
			if g.lastTurn() > heard[i] && !g.now().closed {
				back++
			}
		}
		if back == len(guests) || time.Since(began) > time.Minute {
			return time.Since(began)
		}
	}
}

func (g *guest) lastTurn() (at time.Duration) {
	g.mu.Lock()
	defer g.mu.Unlock()
	for _, arrival := range g.arrivals {
		at = max(at, arrival)
	}
	return at
}

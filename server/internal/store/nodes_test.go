//go:build !js

package store

import (
	"context"
	"errors"
	"log/slog"
	"os"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"ironstep/server/internal/database"
	"ironstep/server/internal/database/dbtest"
	"ironstep/server/internal/dev/assert"
)

// These fixtures run real nodes on a real database in simulated time, with faults between them.

func TestMain(m *testing.M) { dbtest.Main(m) }

var errCut = errors.New("a planted fault")

// site is a database and its nodes. It is their Peers.
type site struct {
	t  *testing.T
	db *database.DB

	mu    sync.Mutex
	nodes map[string]*testNode // by URL
}

type testNode struct {
	*Node
	site     *site
	url, dir string
	// A cut node's calls of the database hang, and a forgetful one's get no answer once they have been carried out.
	// A silent one neither hears the others nor reaches them.
	cut, forgetful, silent, stopped atomic.Bool

	mu    sync.Mutex
	rooms map[string]Room // the last of each code that has arrived
}

// eachSite runs a test on both kinds of database.
func eachSite(t *testing.T, test func(t *testing.T, s *site)) {
	dbtest.Each(t, func(t *testing.T, open func() *database.DB) { onSite(t, open(), test) })
}

func onSite(t *testing.T, db *database.DB, test func(t *testing.T, s *site)) {
	synctest.Test(t, func(t *testing.T) {
		t.Cleanup(func() { assert.OK(t, db.Close()) })
		test(t, &site{t: t, db: db, nodes: map[string]*testNode{}})
	})
}

func pass(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

func (s *site) join(url string) *testNode { return s.joinAt(url, s.t.TempDir(), false) }

func (s *site) joinAt(url, dir string, cut bool) *testNode {
	n := &testNode{site: s, url: url, dir: dir, rooms: map[string]Room{}}
	n.cut.Store(cut)
	var err error
	n.Node, err = Join(NodeConfig{
		DB: n, Leases: n, Dir: dir, URL: url, Capacity: 100, Peers: s,
		Log: slog.New(slog.NewTextHandler(s.t.Output(), nil)).With("node", url), Report: func(err error) { s.t.Log(err) },
	})
	assert.OK(s.t, err)
	assert.OK(s.t, n.Adopt(func(r Room) {
		n.mu.Lock()
		defer n.mu.Unlock()
		n.rooms[r.Code()] = r
	}))
	s.mu.Lock()
	s.nodes[url] = n
	s.mu.Unlock()
	s.t.Cleanup(n.kill)
	pass(batchEvery + batchRest)
	return n
}

// kill leaves the database and the folder as they are.
func (n *testNode) kill() {
	if !n.stopped.Swap(true) {
		n.stop()
		n.workers.Wait()
		assert.OK(n.site.t, n.lock.Close())
	}
}

func (n *testNode) leave() {
	n.stopped.Store(true)
	assert.OK(n.site.t, n.Close())
}

func (n *testNode) isolate(on bool) {
	n.cut.Store(on)
	n.silent.Store(on)
}

func (n *testNode) room(code string) Room {
	n.mu.Lock()
	defer n.mu.Unlock()
	return n.rooms[code]
}

func (n *testNode) arrivals() int {
	n.mu.Lock()
	defer n.mu.Unlock()
	return len(n.rooms)
}

func (n *testNode) open(code string) Room {
	n.site.t.Helper()
	r, err := n.Claim(n.site.t.Context(), code)
	assert.OK(n.site.t, err)
	r.SavePart(RoomState, "lobby")
	return r
}

// start opens a room whose match has recorded something.
func (n *testNode) start(code string, data []byte) (Room, *Journal) {
	n.site.t.Helper()
	r := n.open(code)
	return r, begin(n.site.t, r, data)
}

func begin(t *testing.T, r Room, data []byte) *Journal {
	j := r.Begin()
	write(t, j, data)
	r.SavePart(RoomState, "playing "+time.Now().String())
	return j
}

// resume returns the record of a room that has arrived, and its journal, which goes on from its end.
func (n *testNode) resume(code string) ([]byte, *Journal) {
	t := n.site.t
	t.Helper()
	r := n.room(code)
	if r == nil || !r.Held() || r.Reopen() == nil {
		t.Fatalf("%s does not have the match of %s", n.url, code)
	}
	j := r.Reopen()
	assert.OK(t, j.BeginTrial())
	data, err := j.Load()
	assert.OK(t, errors.Join(err, j.Cut(int64(len(data)))))
	return data, j
}

func (n *testNode) Read(ctx context.Context, f func(*database.Tx) error) error {
	if n.cut.Load() {
		return hang(ctx)
	}
	return n.site.db.Read(ctx, f)
}

func (n *testNode) WriteLocking(ctx context.Context, f func(*database.Tx) error) error {
	if n.cut.Load() {
		return hang(ctx)
	}
	err := n.site.db.WriteLocking(ctx, f)
	if n.forgetful.Load() {
		return errCut
	}
	return err
}

func hang(ctx context.Context) error {
	select {
	case <-ctx.Done():
	case <-time.After(queryTime):
	}
	return errCut
}

func (s *site) reach(ctx context.Context, to, from Member) (*testNode, error) {
	s.mu.Lock()
	far, near := s.nodes[to.URL], s.nodes[from.URL]
	s.mu.Unlock()
	switch {
	case far != nil && far.silent.Load(), near != nil && near.silent.Load():
		return nil, hang(ctx)
	case far == nil || far.stopped.Load():
		return nil, ErrStopped
	}
	return far, nil
}

func (s *site) Plead(ctx context.Context, _ []byte, to, from Member) (bool, error) {
	n, err := s.reach(ctx, to, from)
	return err == nil && n.Hear(from), err
}

func (s *site) Deliver(ctx context.Context, _ []byte, through Member, b *Batch) (*Receipt, error) {
	n, err := s.reach(ctx, through, b.Node)
	if err != nil {
		return nil, err
	}
	return n.Deliver(ctx, b)
}

func (s *site) count(query string) (n int) {
	s.t.Helper()
	assert.OK(s.t, s.db.Read(s.t.Context(), func(tx *database.Tx) error { return tx.Row(query).Scan(&n) }))
	return n
}

func (s *site) exec(statement string) {
	s.t.Helper()
	assert.OK(s.t, s.db.Write(s.t.Context(), func(tx *database.Tx) error { return tx.Exec(statement) }))
}

func (s *site) storedBytes() int { return s.count(`SELECT COALESCE(SUM(length(data)), 0) FROM chunks`) }

func (n *testNode) expectEmptySpool() {
	n.site.t.Helper()
	if left, _ := os.ReadDir(n.spool); len(left) > 0 {
		n.site.t.Errorf("%s has left %v", n.url, left)
	}
}

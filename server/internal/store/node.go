//go:build !js

package store

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gofrs/flock"

	"ironstep/server/internal/database"
)

// The times that docs/cluster.md reasons with. Each is measured on one node's own clock.
const (
	// A batch goes out every batchEvery, and after batchRest if something is urgent. It may take batchTime.
	batchEvery, batchRest, batchTime = 500 * time.Millisecond, 50 * time.Millisecond, 2 * time.Second
	// leaseTime is for how long a node may run its rooms, from when it sent its last renewal.
	leaseTime = 3500 * time.Millisecond
	// evictTime is for how long a node must have seen no renewal of another before it ends that one's leases.
	evictTime = 4 * time.Second
	// doubtTime without the database sets a node asking the others.
	doubtTime = time.Second

	// joinTime is how long a start waits for the database. The others may be waiting for this node's promise.
	joinTime = 1500 * time.Millisecond
	// queryTime bounds what a player waits for, and leaveTime the hand-over at Close.
	queryTime, leaveTime = 3 * time.Second, 10 * time.Second
)

const spoolFolder = "spool"

// Database is what a Node needs of a database.DB.
type Database interface {
	Read(context.Context, func(*database.Tx) error) error
	WriteLocking(context.Context, func(*database.Tx) error) error
}

// NodeConfig is a node's surroundings. Every field is needed.
type NodeConfig struct {
	// Leases is the same database as DB, by connections of its own, so that no crowd of readers delays a batch.
	DB, Leases Database
	Dir        string // the data folder
	URL        string // at which the other nodes reach this one
	Capacity   int    // in rooms
	Peers      Peers
	Log        *slog.Logger
	// Report is told of each failure of the disk.
	Report func(error)
}

// Node is the store of one of several servers that share a database, which has the directory of rooms, their
// leases and the records. A match writes its record to a file, from which it is sent on in batches. Nothing in
// the folder is needed once the database has it. docs/cluster.md has the reasoning. It is safe for concurrent use.
type Node struct {
	config NodeConfig
	spool  string
	lock   *flock.Flock
	probe  probe

	ctx                  context.Context
	stop                 context.CancelFunc
	workers              sync.WaitGroup
	wake, tend, ending   chan struct{}
	downloads            chan struct{} // holds one for each that is under way
	tried                chan struct{} // closed once the database has been tried
	until                atomic.Pointer[time.Time]
	adopted, lost, bytes atomic.Int64

	mu sync.Mutex
	// id changes if the node is evicted. number is that of its last batch, and confirmed that of the last which is
	// known to have been taken under this id.
	id                string
	number, confirmed int64
	leases            map[string]*lease
	contact
	members  map[string]*member // the others, by id
	opening  map[string]bool    // the codes that are being claimed or downloaded
	arrive   func(Room)         // nil until Adopt
	sockets  func() int
	secret   []byte
	blamed   []Blame
	diskFull bool
	draining bool
	closing  bool
	progress chan struct{} // closed and replaced after each batch

	vacant      int       // rooms that have no holder
	vacantSince time.Time // of any
	ended       []uint64
	uncounted   map[uint64]bool // those that Ended has or had, until they are Counted
}

// Join takes a data folder, and makes its server a node. If the database cannot be reached, the node goes on
// trying; Join fails only if the database turns it away.
func Join(config NodeConfig) (*Node, error) {
	n := &Node{
		config: config, spool: filepath.Join(config.Dir, spoolFolder),
		wake: make(chan struct{}, 1), tend: make(chan struct{}, 1), ending: make(chan struct{}, 1), downloads: make(chan struct{}, maxDownloads),
		id: rand.Text(), leases: map[string]*lease{}, tried: make(chan struct{}), members: map[string]*member{}, opening: map[string]bool{}, uncounted: map[uint64]bool{},
		sockets: func() int { return 0 }, progress: make(chan struct{}),
	}
	n.until.Store(new(time.Time))
	n.caughtUp, n.failing = time.Now(), true
	if err := os.MkdirAll(n.spool, ownerOnlyFolder); err != nil {
		return nil, fmt.Errorf("making the data folder: %w", err)
	}
	var err error
	if n.lock, err = lockFolder(config.Dir); err != nil {
		return nil, err
	}
	if err = n.probe.check(n.spool); !forbidden(err) {
		err = n.readSpool()
	}
	if err != nil {
		return nil, errors.Join(err, n.lock.Close())
	}
	n.ctx, n.stop = context.WithCancel(context.Background())
	first := make(chan error, 1)
	n.workers.Go(func() {
		first <- n.begin()
		n.sendBatches()
	})
	for _, work := range []func(){n.plead, n.tryDirect, n.watchOthers, n.keepBacklog, n.findUncounted} {
		n.workers.Go(work)
	}
	select {
	case err := <-first:
		if database.Rejected(err) {
			return nil, errors.Join(unavailable(err), n.Close())
		}
	case <-time.After(joinTime):
	}
	return n, nil
}

func (n *Node) begin() error {
	defer close(n.tried)
	err := n.learnSecret(n.ctx)
	if err == nil {
		n.sendBatch()
	} else if !database.Rejected(err) {
		n.mu.Lock()
		defer n.mu.Unlock()
		n.noteFailure(err, false)
	}
	return err
}

// awaitStart gives a node that has only just started the time to reach the database.
func (n *Node) awaitStart(ctx context.Context) {
	select {
	case <-n.tried:
	case <-time.After(queryTime):
	case <-ctx.Done():
	}
}

func (n *Node) learnSecret(ctx context.Context) error {
	const secretBytes = 32
	secret := make([]byte, secretBytes)
	rand.Read(secret)
	var kept []byte
	err := n.config.Leases.WriteLocking(ctx, func(tx *database.Tx) error {
		if err := tx.Exec(`INSERT INTO cluster_state (one, secret, takeovers) VALUES (1, $1, 0) ON CONFLICT DO NOTHING`, secret); err != nil {
			return err
		}
		return tx.Row(`SELECT secret FROM cluster_state`).Scan(&kept)
	})
	if err == nil {
		n.mu.Lock()
		defer n.mu.Unlock()
		n.secret = kept
	}
	return err
}

// Secret returns what only the nodes know, or nil if this one has never reached the database.
func (n *Node) Secret() []byte {
	n.mu.Lock()
	defer n.mu.Unlock()
	return n.secret
}

// CountSockets has the node tell the others what count returns.
func (n *Node) CountSockets(count func() int) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.sockets = count
}

// Drain makes the node take no more rooms, and evict no other. Call it before the node stops listening.
func (n *Node) Drain() {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.draining = true
	signal(n.wake)
}

// Close hands the rooms, which must have been released, to the other nodes. What the database cannot be given
// stays in the folder, for the next start.
func (n *Node) Close() error {
	n.mu.Lock()
	n.draining, n.closing = true, true
	n.mu.Unlock()
	ctx, cancel := context.WithTimeout(n.ctx, leaveTime)
	defer cancel()
	n.await(ctx, func() bool { return n.left || n.secret == nil || n.failing && n.courier == nil && n.pleaded })
	n.stop()
	n.workers.Wait()
	return errors.Join(n.saveBacklog(), n.lock.Close())
}

// await hurries the batches until done, which is called with the lock, or until ctx ends.
func (n *Node) await(ctx context.Context, done func() bool) {
	for ctx.Err() == nil {
		n.mu.Lock()
		over, next := done(), n.progress
		n.mu.Unlock()
		if over {
			return
		}
		signal(n.wake)
		select {
		case <-next:
		case <-ctx.Done():
		}
	}
}

// sleep reports false if the node has stopped first.
func (n *Node) sleep(d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-n.ctx.Done():
		return false
	}
}

// leased reports whether the node's leases hold. It asks both clocks, since the monotonic one stands still
// while a machine is suspended, and the wall clock can be set back.
func (n *Node) leased() bool {
	now, until := time.Now(), *n.until.Load()
	return now.Before(until) && now.Round(0).Before(until.Round(0))
}

// extend needs the lock.
func (n *Node) extend(asked time.Time) {
	if until := asked.Add(leaseTime); until.After(*n.until.Load()) {
		n.until.Store(&until)
	}
}

// Connected implements Directory.
func (n *Node) Connected() bool {
	n.mu.Lock()
	defer n.mu.Unlock()
	return !n.failing
}

// Check implements Directory.
func (n *Node) Check() error {
	if !n.Connected() {
		return ErrUnavailable
	}
	return n.probe.check(n.spool)
}

// Status is a node's figures, for its metrics.
type Status struct {
	Nodes, Vacant int
	Connected     bool
	// Lag is the age of the oldest thing that the database may lack.
	Lag time.Duration
	// These count from the start: rooms taken over, rooms lost to an eviction, and the bytes of batches.
	Adopted, Lost, Bytes int64
}

// Status returns how the node stands.
func (n *Node) Status() Status {
	n.mu.Lock()
	defer n.mu.Unlock()
	return Status{
		Nodes: 1 + len(n.members), Vacant: n.vacant, Connected: !n.failing, Lag: time.Since(n.caughtUp),
		Adopted: n.adopted.Load(), Lost: n.lost.Load(), Bytes: n.bytes.Load(),
	}
}

// unavailable marks a failure of the database.
func unavailable(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%w: %w", ErrUnavailable, err)
}

//go:build !js

package store

import (
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"
)

// recordState is where a record stands. The values are stored.
type recordState string

const (
	running  recordState = "running"
	withheld recordState = "withheld" // its match goes on in another record
	finished recordState = "finished"
)

// lease is a Room that a node holds, with what the database has yet to be given of it. The node's lock guards it.
type lease struct {
	node  *Node
	code  string
	fence int64
	since int64       // the number of the last batch that was sent before the node had it
	ended atomic.Bool // the room may not go on, whatever becomes of the node's other leases

	parts   map[Part]string
	unsent  map[Part]bool
	records []*spooled // those that the database does not have to their end, oldest first
	last    *spooled   // the last finished one, or nil
	all     []*spooled // whose files are to be removed
	// midway is set from the start or the superseding of a record until the RoomState that goes with that.
	midway            bool
	unread            bool // it could not be downloaded, and is only to be given back
	released, dropped bool // by its room; by the node
}

// spooled is a record of a lease, in a file of the spool. The exported fields are those of the backlog's file.
type spooled struct {
	ID    int64       `json:"id,string"`
	Match uint64      `json:"match,string"` // 0 until it has been read
	State recordState `json:"state"`
	Sent  int64       `json:"sent"` // how many bytes the database has
	// Tail is what the disk has not taken of the ending, after the first Size bytes.
	Size int64  `json:"size"`
	Tail []byte `json:"tail"`
	// Loading is set until a reopened record is known to go on from Sent. Trim then says that the database may
	// have more than that.
	Loading bool `json:"loading"`
	Trim    bool `json:"trim"`
	OnTrial bool `json:"on_trial"`

	lease         *lease
	fatal         bool
	changes, told int // of its row, and how many of those the database has
	unreadable    bool
}

// newLease needs the lock.
func (n *Node) newLease(code string, fence int64) *lease {
	return &lease{node: n, code: code, fence: fence, since: n.number, parts: map[Part]string{}, unsent: map[Part]bool{}}
}

func (l *lease) Code() string { return l.code }

func (l *lease) Held() bool { return !l.ended.Load() && l.node.leased() }

func (l *lease) Release() {
	l.node.mu.Lock()
	defer l.node.mu.Unlock()
	l.ended.Store(true)
	l.released, l.midway = true, false
	l.tidy()
	signal(l.node.wake)
}

// drop takes a lease from its node. It needs the lock.
func (l *lease) drop() {
	l.ended.Store(true)
	l.dropped = true
	delete(l.node.leases, l.code)
	l.tidy()
}

// tidy removes the files that neither the room nor the database has any more use for. It needs the lock.
func (l *lease) tidy() {
	l.all = slices.DeleteFunc(l.all, func(r *spooled) bool {
		if gone := l.released && l.dropped; !gone && (r == l.last || slices.Contains(l.records, r)) {
			return false
		}
		_ = os.Remove(r.base() + recordExt) // the next start clears what stays
		_ = os.Remove(r.base() + trialExt)
		return true
	})
}

func (l *lease) SavePart(part Part, data string) {
	l.node.mu.Lock()
	defer l.node.mu.Unlock()
	if part == RoomState && (l.midway || l.parts[part] == "") {
		l.midway = false
		signal(l.node.wake)
	}
	if l.parts[part] != data {
		l.parts[part], l.unsent[part] = data, true
	}
}

func (l *lease) LoadPart(part Part) (string, error) {
	l.node.mu.Lock()
	defer l.node.mu.Unlock()
	return l.parts[part], nil
}

func (l *lease) Begin() *Journal {
	l.node.mu.Lock()
	defer l.node.mu.Unlock()
	r := &spooled{ID: rand.Int64(), State: running, changes: 1}
	l.keep(r)
	l.records, l.midway = append(l.records, r), true
	return &Journal{keeper: r, base: r.base()}
}

func (l *lease) keep(r *spooled) { r.lease, l.all = l, append(l.all, r) }

func (l *lease) Reopen() *Journal {
	l.node.mu.Lock()
	defer l.node.mu.Unlock()
	for _, r := range l.records {
		if r.Loading {
			return &Journal{keeper: r, base: r.base(), exists: true, fatal: r.fatal}
		}
	}
	return nil
}

func (l *lease) Last() (*Record, error) {
	l.node.mu.Lock()
	r := l.last // which no longer changes
	l.node.mu.Unlock()
	if r == nil {
		return nil, fs.ErrNotExist
	}
	return identified(openSpliced(l.code, r.base()+recordExt, r.Size, r.Tail))
}

func (l *lease) Used() bool {
	l.node.mu.Lock()
	defer l.node.mu.Unlock()
	return l.last != nil
}

// spoolName has the fence in it, since a node can take a room back while its old self still has the file.
const spoolName = "%016x-%d"

func (r *spooled) base() string {
	return filepath.Join(r.lease.node.spool, fmt.Sprintf(spoolName, r.ID, r.lease.fence))
}

func (r *spooled) fail(err error) { r.lease.node.config.Report(err) }

func (r *spooled) cut(size int64) {
	r.lease.node.mu.Lock()
	defer r.lease.node.mu.Unlock()
	r.Loading, r.Trim, r.Sent = false, size < r.Sent, size
}

func (r *spooled) trust() {
	r.lease.node.mu.Lock()
	defer r.lease.node.mu.Unlock()
	if r.OnTrial {
		r.OnTrial = false
		r.changes++
	}
}

func (r *spooled) take(j *Journal, withhold bool) {
	l := r.lease
	l.node.mu.Lock()
	defer l.node.mu.Unlock()
	r.Size, r.Tail, r.Loading = j.size, j.tail, false
	r.changes++
	if withhold {
		r.State, l.midway = withheld, true
		return
	}
	r.State, l.last = finished, r
	signal(l.node.wake)
}

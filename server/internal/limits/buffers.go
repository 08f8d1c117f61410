package limits

import (
	"net/netip"
	"sync"
)

const (
	// sharedFrom is the size from which a buffer that several sockets hold is counted only once.
	sharedFrom = 1 << 10
	// holdOverhead is about what it takes to keep a buffer in a queue.
	holdOverhead = 48
)

// Buffers keeps the bytes that sockets hold within a Budget. When an address or the server is over it,
// the socket that has been stalled for longest is evicted, so one that keeps up never pays for the others.
// It is safe for concurrent use.
type Buffers struct {
	budget Budget

	mu        sync.Mutex
	server    pool
	addresses map[Key]*pool
	moves     uint64 // counts the accounts' progress, in place of a clock
}

// pool is what some accounts hold between them.
type pool struct {
	bytes    int
	holds    map[*byte]int // of each shared buffer, by its first byte
	accounts map[*Account]bool
}

func newPool() *pool { return &pool{holds: map[*byte]int{}, accounts: map[*Account]bool{}} }

// count adds holds on a buffer, or with a negative number takes them away.
func (p *pool) count(first *byte, size, holds int) {
	before := p.holds[first]
	if p.holds[first] += holds; before == 0 {
		p.bytes += size
	} else if before+holds == 0 {
		p.bytes -= size
		delete(p.holds, first)
	}
}

// Account is what one socket holds.
type Account struct {
	buffers *Buffers
	key     Key
	address *pool // nil once the account is closed
	evict   func()

	own     int // bytes that are not shared
	shared  map[*byte]holding
	movedAt uint64 // when it last made progress, or began to hold anything
}

type holding struct{ size, holds int }

// NewBuffers returns buffers of which none is held.
func NewBuffers(budget Budget) *Buffers {
	return &Buffers{budget: budget, server: *newPool(), addresses: map[Key]*pool{}}
}

// Bytes returns what all the sockets hold.
func (b *Buffers) Bytes() int {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.server.bytes
}

// Open begins a socket's account. If it has to go, it is closed and evict is called, which must neither
// block nor call this package.
func (b *Buffers) Open(addr netip.Addr, evict func()) *Account {
	b.mu.Lock()
	defer b.mu.Unlock()
	key := KeyOf(addr)
	if b.addresses[key] == nil {
		b.addresses[key] = newPool()
	}
	a := &Account{buffers: b, key: key, address: b.addresses[key], evict: evict, shared: map[*byte]holding{}}
	a.address.accounts[a], b.server.accounts[a] = true, true
	return a
}

// Hold counts a buffer, which must not be changed until it is released.
func (a *Account) Hold(buffer []byte) {
	b := a.buffers
	b.mu.Lock()
	defer b.mu.Unlock()
	address := a.address
	if address == nil {
		return
	}
	if a.own == 0 {
		a.moved()
	}
	a.count(buffer, 1)
	address.trim(b.budget.PerAddress)
	b.server.trim(b.budget.Total)
}

// Release undoes a Hold, and counts as progress.
func (a *Account) Release(buffer []byte) {
	a.buffers.mu.Lock()
	defer a.buffers.mu.Unlock()
	if a.address != nil {
		a.count(buffer, -1)
		a.moved()
	}
}

// Close releases all that the account holds. It counts nothing afterwards.
func (a *Account) Close() {
	a.buffers.mu.Lock()
	defer a.buffers.mu.Unlock()
	a.close()
}

func (a *Account) moved() {
	a.buffers.moves++
	a.movedAt = a.buffers.moves
}

func (a *Account) count(buffer []byte, holds int) {
	own := holds * holdOverhead
	if size := len(buffer); size < sharedFrom {
		own += holds * size
	} else {
		first := &buffer[0]
		if a.shared[first] = (holding{size, a.shared[first].holds + holds}); a.shared[first].holds == 0 {
			delete(a.shared, first)
		}
		a.address.count(first, size, holds)
		a.buffers.server.count(first, size, holds)
	}
	a.own += own
	a.address.bytes += own
	a.buffers.server.bytes += own
}

func (a *Account) close() {
	if a.address == nil {
		return
	}
	for _, p := range []*pool{a.address, &a.buffers.server} {
		for first, h := range a.shared {
			p.count(first, h.size, -h.holds)
		}
		p.bytes -= a.own
		delete(p.accounts, a)
	}
	if len(a.address.accounts) == 0 {
		delete(a.buffers.addresses, a.key)
	}
	a.address, a.shared = nil, nil
}

// trim evicts accounts until the pool is within a limit.
func (p *pool) trim(limit int) {
	for over(p.bytes, limit) {
		var stalled *Account
		for a := range p.accounts {
			if a.own > 0 && (stalled == nil || a.movedAt < stalled.movedAt) {
				stalled = a
			}
		}
		stalled.close()
		stalled.evict()
	}
}

// Package limits decides how much one network address, and all of them together, may ask of the server. It reads no clock, and
// imports nothing of ours.
package limits

import (
	"net/netip"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

const (
	// An address may make twice its cap of requests at once, and requestsPerSecond from then on.
	requestsPerSecond = 20
	// An address may try guessBurst wrong room codes at once, and one more every guessEvery.
	guessBurst = 20
	guessEvery = 3 * time.Second
	// An address may fetch downloadBurst bytes of records at once, and downloadRate a second from then on.
	downloadBurst, downloadRate = 256 << 20, 4 << 20
	// An address may send shareBurst files to be shared at once, and one more every shareEvery.
	shareBurst = 20
	shareEvery = 5 * time.Second
	// keptPerDay is the bytes of shared files that an address may add in a day, or at once.
	keptPerDay = 16 << 20
	// An address may make or change cups orderBurst times at once, as a hall of players does, and once more every orderEvery.
	orderBurst = 100
	orderEvery = 10 * time.Second
	// forgetAfter is long enough for an idle address's allowances to have filled up again, but for those two.
	forgetAfter = 2 * time.Minute
)

// Resource is something of which one address may hold only so many.
type Resource int

// The resources.
const (
	Connections Resource = iota
	Rooms
	Responses // to plain HTTP requests, while they are being sent
	resources
)

// Addresses tracks what each address holds and asks. It is safe for concurrent use.
type Addresses struct {
	max int

	mu     sync.Mutex
	usages map[Key]*usage
}

type usage struct {
	held                         [resources]int
	requests, guesses, downloads *rate.Limiter
	shares, kept, orders         *rate.Limiter
	seen                         time.Time
}

// NewAddresses caps each address at most connections and as many rooms. Zero lifts every limit.
func NewAddresses(most int) *Addresses {
	return &Addresses{max: most, usages: map[Key]*usage{}}
}

// Limited reports whether there are limits for each address.
func (a *Addresses) Limited() bool { return a.max > 0 }

// burst is how many requests an address may make at once. However low its cap, a page has to load.
func (a *Addresses) burst() int { return 2 * max(a.max, requestsPerSecond) }

// with runs f on an address's entry and returns its answer, or true when there are no limits.
func (a *Addresses) with(addr netip.Addr, now time.Time, f func(*usage) bool) bool {
	if a.max == 0 {
		return true
	}
	key := KeyOf(addr)
	a.mu.Lock()
	defer a.mu.Unlock()
	u := a.usages[key]
	if u == nil {
		u = &usage{
			requests:  rate.NewLimiter(requestsPerSecond, a.burst()),
			guesses:   rate.NewLimiter(rate.Every(guessEvery), guessBurst),
			shares:    rate.NewLimiter(rate.Every(shareEvery), shareBurst),
			kept:      rate.NewLimiter(keptPerDay*rate.Every(24*time.Hour), keptPerDay),
			orders:    rate.NewLimiter(rate.Every(orderEvery), orderBurst),
			downloads: rate.NewLimiter(downloadRate, downloadBurst),
		}
		a.usages[key] = u
	}
	u.seen = now
	return f(u)
}

// Take claims one of r, and reports whether the address was under its cap.
func (a *Addresses) Take(addr netip.Addr, r Resource, now time.Time) bool {
	return a.with(addr, now, func(u *usage) bool {
		most := a.max
		if r == Responses {
			most = a.burst()
		}
		if u.held[r] >= most {
			return false
		}
		u.held[r]++
		return true
	})
}

// Release gives back what Take granted.
func (a *Addresses) Release(addr netip.Addr, r Resource, now time.Time) {
	a.with(addr, now, func(u *usage) bool {
		u.held[r]--
		return true
	})
}

// Request counts a request for a socket, the room list or a record, and reports whether to serve it.
func (a *Addresses) Request(addr netip.Addr, now time.Time) bool {
	return a.with(addr, now, func(u *usage) bool { return u.requests.AllowN(now, 1) })
}

// Download counts a record of a size, and reports whether to serve it.
func (a *Addresses) Download(addr netip.Addr, size int64, now time.Time) bool {
	return a.with(addr, now, func(u *usage) bool { return u.downloads.AllowN(now, int(min(size, downloadBurst))) })
}

// Share counts a file that is sent to be shared, and reports whether to read it.
func (a *Addresses) Share(addr netip.Addr, now time.Time) bool {
	return a.with(addr, now, func(u *usage) bool { return u.shares.AllowN(now, 1) })
}

// Keep counts the size of a shared file that is valid, and reports whether to keep it.
func (a *Addresses) Keep(addr netip.Addr, size int, now time.Time) bool {
	return a.with(addr, now, func(u *usage) bool { return u.kept.AllowN(now, size) })
}

// Organise counts an order that changes a cup, and reports whether to carry it out.
func (a *Addresses) Organise(addr netip.Addr, now time.Time) bool {
	return a.with(addr, now, func(u *usage) bool { return u.orders.AllowN(now, 1) })
}

// MayGuess reports whether the address may learn if a room code is in use. One that may not must get
// the same answer for a right code as for a wrong one.
func (a *Addresses) MayGuess(addr netip.Addr, now time.Time) bool {
	return a.with(addr, now, func(u *usage) bool { return u.guesses.TokensAt(now) >= 1 })
}

// Missed counts a wrong room code.
func (a *Addresses) Missed(addr netip.Addr, now time.Time) {
	a.with(addr, now, func(u *usage) bool { return u.guesses.AllowN(now, 1) })
}

// Sweep forgets the addresses that hold nothing and have been quiet.
func (a *Addresses) Sweep(now time.Time) {
	a.mu.Lock()
	defer a.mu.Unlock()
	for key, u := range a.usages {
		if u.held == [resources]int{} && now.Sub(u.seen) > forgetAfter && u.kept.TokensAt(now) >= keptPerDay && u.orders.TokensAt(now) >= orderBurst {
			delete(a.usages, key)
		}
	}
}

// Package fair shares one worker's time among addresses. It may import the server's limits.
package fair

import (
	"context"
	"net/netip"
	"slices"
	"sync"
	"time"

	"ironstep/server/internal/limits"
)

// patience is for how many times its own cost a job lets cheaper jobs of its address go first.
const patience = 64

// Queue runs one job at a time. The next is from the address that has had the least time, so a job waits
// for about one job of each other busy address, however many they have queued. The zero value is ready,
// and it is safe for concurrent use.
type Queue struct {
	mu      sync.Mutex
	busy    bool
	waiting []*job
	// served is how much time each address has had, on a scale on which a newcomer starts at floor.
	served map[limits.Key]time.Duration
	floor  time.Duration
}

type job struct {
	key   limits.Key
	cost  time.Duration
	due   time.Time
	begin chan struct{}
}

// Do waits for its turn and runs work, which is expected to take about cost. It returns the time taken,
// or the context's error if that ends first.
func (q *Queue) Do(ctx context.Context, addr netip.Addr, cost time.Duration, work func()) (took time.Duration, err error) {
	j := &job{key: limits.KeyOf(addr), cost: cost, due: time.Now().Add(patience * cost), begin: make(chan struct{})}
	q.add(j)
	defer func() { q.remove(j, took) }()
	select {
	case <-j.begin:
	case <-ctx.Done():
	}
	if ctx.Err() != nil {
		return 0, ctx.Err()
	}
	start := time.Now()
	work()
	return time.Since(start), nil
}

func (q *Queue) add(j *job) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.waiting = append(q.waiting, j); !q.busy {
		q.served, q.floor = map[limits.Key]time.Duration{}, 0
		q.beginNext()
	}
}

// remove takes out a job that has been done, or given up.
func (q *Queue) remove(j *job, took time.Duration) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if i := slices.Index(q.waiting, j); i >= 0 {
		q.waiting = slices.Delete(q.waiting, i, i+1)
		return
	}
	q.served[j.key] = max(q.served[j.key], q.floor) + took
	if q.busy = false; len(q.waiting) > 0 {
		q.beginNext()
	}
}

func (q *Queue) beginNext() {
	firsts := map[limits.Key]*job{}
	for _, j := range q.waiting {
		if first := firsts[j.key]; first == nil || j.due.Before(first.due) {
			firsts[j.key] = j
		}
	}
	var next *job
	for _, j := range q.waiting {
		if j != firsts[j.key] {
			continue
		}
		if _, known := q.served[j.key]; !known {
			q.served[j.key] = q.floor
		}
		if next == nil || q.served[j.key]+j.cost < q.served[next.key]+next.cost {
			next = j
		}
	}
	q.floor = max(q.floor, q.served[next.key])
	for key, served := range q.served {
		if firsts[key] == nil && served <= q.floor {
			delete(q.served, key)
		}
	}
	q.waiting = slices.DeleteFunc(q.waiting, func(j *job) bool { return j == next })
	q.busy = true
	close(next.begin)
}

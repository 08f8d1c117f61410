package fair

import (
	"context"
	"net/netip"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

const slow = 300 * time.Millisecond

func address(n int) netip.Addr { return netip.AddrFrom4([4]byte{192, 0, 2, byte(n)}) }

// hog keeps 20 slow jobs in a queue until it is stopped.
func hog(q *Queue, from func(i int) netip.Addr) (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	var hogs sync.WaitGroup
	for i := range 20 {
		hogs.Go(func() {
			for ctx.Err() == nil {
				_, _ = q.Do(ctx, from(i), slow, func() { time.Sleep(slow) })
			}
		})
	}
	return func() { cancel(); hogs.Wait() }
}

func TestAJobWaitsForOneOfAHogs(t *testing.T) {
	one := func(int) netip.Addr { return address(1) }
	for name, c := range map[string]struct {
		hogs func(int) netip.Addr
		from int
		cost time.Duration
	}{
		"a slow job of another address": {one, 2, slow},
		"a quick job of the same":       {one, 1, 0},
		"a quick job among many hogs":   {address, 99, 0},
	} {
		synctest.Test(t, func(t *testing.T) {
			var q Queue
			defer hog(&q, c.hogs)()
			for range 10 {
				time.Sleep(1010 * time.Millisecond)
				asked := time.Now()
				_, _ = q.Do(t.Context(), address(c.from), c.cost, func() {
					if waited := time.Since(asked); waited > slow {
						t.Errorf("%s waited %v", name, waited)
					}
					time.Sleep(c.cost)
				})
			}
		})
	}
}

func TestNoJobStarves(t *testing.T) {
	for _, from := range []int{1, 2} {
		synctest.Test(t, func(t *testing.T) {
			var q Queue
			defer hog(&q, func(int) netip.Addr { return address(1) })()
			time.Sleep(time.Second)
			ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
			defer cancel()
			if _, err := q.Do(ctx, address(from), 2*slow, func() {}); err != nil {
				t.Errorf("a dearer job of address %d: %v", from, err)
			}
		})
	}
}

//go:build !js

package store

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"ironstep/server/internal/database/dbtest"
)

var ordeals = flag.Int("ordeals", 6, "how many seeds of faults to try")

// hosting is one node's run of a match. Each turn is a byte: the number of its hosting.
type hosting struct {
	node    *testNode
	room    Room
	journal *Journal
}

// ordeal is three nodes and a match, among faults.
type ordeal struct {
	*site
	nodes    []*testNode
	hostings []*hosting
	record   []byte // as the last hosting has it
}

// turn does what each node's room would.
func (o *ordeal) turn() {
	for _, n := range o.nodes {
		r := n.room("ROOM")
		if r == nil || n.stopped.Load() || slices.ContainsFunc(o.hostings, func(h *hosting) bool { return h.room == r }) {
			continue
		}
		if !r.Held() {
			r.Release()
			continue
		}
		data, j := n.resume("ROOM")
		if j.EndTrial(); len(data) == 0 || len(data) > len(o.record) || !slices.IsSorted(data) {
			o.t.Fatalf("%s resumes %v, after %v", n.url, data, o.record)
		}
		o.hostings, o.record = append(o.hostings, &hosting{n, r, j}), data
	}
	for i, h := range o.hostings {
		switch {
		case h.node.stopped.Load():
		case !h.room.Held():
			h.room.Release()
		case i < len(o.hostings)-1:
			o.t.Fatalf("%s and %s both hold the room", h.node.url, o.hostings[len(o.hostings)-1].node.url)
		default:
			write(o.t, h.journal, []byte{byte(i)})
			o.record = append(o.record, byte(i))
		}
	}
	pass(100 * time.Millisecond)
}

func (o *ordeal) play(d time.Duration) {
	for end := time.Now().Add(d); time.Now().Before(end); {
		o.turn()
	}
}

func (o *ordeal) strike(random *rand.Rand) {
	i := random.IntN(len(o.nodes))
	switch n := o.nodes[i]; random.IntN(8) {
	case 0:
		for _, n := range o.nodes {
			n.cut.Store(true)
		}
	case 1:
		n.cut.Store(!n.cut.Load())
	case 2:
		n.isolate(!n.silent.Load())
	case 3:
		n.forgetful.Store(!n.forgetful.Load())
	case 4:
		n.kill()
		o.nodes[i] = o.joinAt(n.url, n.dir, n.cut.Load())
	case 5:
		n.kill()
		o.nodes[i] = o.joinAt(n.url, o.t.TempDir(), n.cut.Load())
	default:
		o.heal()
	}
}

func (o *ordeal) heal() {
	for _, n := range o.nodes {
		n.isolate(false)
		n.forgetful.Store(false)
	}
}

func TestAMatchHasOneHostAtATimeWhateverFails(t *testing.T) {
	for seed := range uint64(*ordeals) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			onSite(t, dbtest.SQLite(t)(), func(t *testing.T, s *site) {
				o := &ordeal{site: s, nodes: []*testNode{s.join("a"), s.join("b"), s.join("c")}, record: []byte{0}}
				r, j := o.nodes[0].start("ROOM", o.record)
				o.hostings = []*hosting{{o.nodes[0], r, j}}
				o.play(time.Second)
				random := rand.New(rand.NewPCG(seed, 0))
				for range 15 {
					o.strike(random)
					o.play(time.Duration(random.Int64N(int64(2 * evictTime))))
				}
				o.heal()
				o.play(2 * failover)
				pass(time.Second)
				if last := o.hostings[len(o.hostings)-1]; last.node.stopped.Load() || !last.room.Held() || s.storedBytes() != len(o.record) {
					t.Errorf("the match has no host, or the database has %d of its %d turns", s.storedBytes(), len(o.record))
				}
			})
		})
	}
}

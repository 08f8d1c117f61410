//go:build !js

package store

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"ironstep/server/internal/database/dbtest"
	"ironstep/server/internal/dev/assert"
)

// failover is the longest from a node's loss until another has its rooms.
const failover = evictTime + 3*batchEvery

func expectBytes(t *testing.T, what string, got, want []byte) {
	t.Helper()
	if !bytes.Equal(got, want) {
		t.Fatalf("%s has %d bytes that end in %q, not %d that end in %q", what, len(got), got[max(0, len(got)-20):], len(want), want[max(0, len(want)-20):])
	}
}

func TestACodeIsOneRoomsOnAllNodes(t *testing.T) {
	eachSite(t, func(t *testing.T, s *site) {
		a, b, ctx := s.join("a"), s.join("b"), t.Context()
		lobby := a.open("LOBBY")
		played, j := a.start("PLAYED", sample(t, 1))
		_, err := b.Claim(ctx, "LOBBY")
		if place, _ := b.Locate(ctx, "LOBBY"); !errors.Is(err, ErrElsewhere) || place.Holder.URL != "a" || b.Vacant(ctx, "LOBBY") == nil || b.Vacant(ctx, "FREE") != nil {
			t.Fatalf("an open room's code: %v, %+v", err, place)
		}
		j.Finish(func() {})
		for _, r := range []Room{lobby, played} {
			r.SavePart(RoomState, "")
			r.Release()
		}
		a.open("LOBBY") // at once
		if _, err := b.Claim(ctx, "PLAYED"); !errors.Is(err, ErrUsed) {
			t.Errorf("the code of a kept record: %v", err)
		}
		a.expectEmptySpool()
	})
}

func TestARecordIsAtMostOneBatchBehind(t *testing.T) {
	eachSite(t, func(t *testing.T, s *site) {
		_, j := s.join("a").start("ROOM", []byte{0})
		for turn := 1; turn < 60; turn++ {
			write(t, j, []byte{0})
			if pass(50 * time.Millisecond); turn+1-s.storedBytes() > 10 {
				t.Fatalf("the database has %d of %d turns", s.storedBytes(), turn+1)
			}
		}
		if chunks := s.count(`SELECT COUNT(*) FROM chunks`); chunks > 8 {
			t.Errorf("three seconds took %d batches", chunks)
		}
	})
}

func TestUploadsHoldUpNoOtherRoomsRecord(t *testing.T) {
	onSite(t, dbtest.SQLite(t)(), func(t *testing.T, s *site) {
		a := s.join("a")
		_, j := a.start("ROOM", []byte{0})
		var heavy []Room
		for i := range 12 {
			heavy = append(heavy, a.open(fmt.Sprint("HEAVY", i)))
		}
		pass(time.Second)
		a.kill()
		for _, r := range heavy {
			r.SavePart(OwnSave, strings.Repeat("x", batchBytes))
		}
		write(t, j, []byte{0})
		if b := a.gather(); len(b.Rooms) != 2 || b.Rooms[0].Code != "ROOM" || !b.partial {
			t.Errorf("the batch has %d rooms, from %s", len(b.Rooms), b.Rooms[0].Code)
		}
	})
}

func TestBatchesShrinkUntilASlowDatabaseTakesThem(t *testing.T) {
	onSite(t, dbtest.SQLite(t)(), func(t *testing.T, s *site) {
		const rooms = 30
		a, b := s.join("a"), s.join("b")
		for i := range rooms {
			a.open(fmt.Sprint("ROOM", i))
		}
		pass(time.Second)
		a.kill()
		a.ctx, a.failing, a.config.Peers = t.Context(), true, slowCourier{s, b}
		b.Drain() // so that it evicts nobody
		for _, l := range a.leases {
			l.Release()
		}
		for range 2 * rooms {
			a.courier = &Member{}
			a.sendBatch()
		}
		if len(a.leases) > 0 {
			t.Errorf("%d rooms have not been handed over", len(a.leases))
		}
	})
}

// slowCourier takes a quarter of a second for each room of a batch.
type slowCourier struct {
	Peers
	node *testNode
}

func (c slowCourier) Deliver(ctx context.Context, _ []byte, _ Member, b *Batch) (*Receipt, error) {
	select {
	case <-time.After(time.Duration(len(b.Rooms)) * batchTime / 8):
		return c.node.Deliver(ctx, b)
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func TestALeavingNodeHandsEverythingOver(t *testing.T) {
	eachSite(t, func(t *testing.T, s *site) {
		a, b := s.join("a"), s.join("b")
		first, long, save := sample(t, 1), bytes.Repeat([]byte("turn"), batchBytes), "\x00\xff a save"
		over, j := a.start("OVER", first)
		j.Finish(func() {})
		over.SavePart(OwnSave, save)
		playing, j := a.start("ROOM", long)
		assert.OK(t, j.Suspend())
		over.Release()
		playing.Release()
		a.leave()
		pass(shareTime)

		data, _ := b.resume("ROOM")
		expectBytes(t, "the running record", data, long)
		expectBytes(t, "the finished record", read(t)(b.room("OVER").Last()), first)
		if got, _ := b.room("OVER").LoadPart(OwnSave); got != save || b.room("OVER").Reopen() != nil || !b.room("OVER").Used() || len(b.Peers()) > 0 {
			t.Errorf("the save is %q, and the peers are %v", got, b.Peers())
		}
		a.expectEmptySpool()
	})
}

func TestALostNodesRoomsAreSharedOut(t *testing.T) {
	eachSite(t, func(t *testing.T, s *site) {
		a, b, c := s.join("a"), s.join("b"), s.join("c")
		for i := range 4 {
			b.open(fmt.Sprint("OWN", i))
		}
		for i := range 10 {
			a.open(fmt.Sprint("ROOM", i))
		}
		pass(time.Second)
		a.kill()
		if pass(failover); b.arrivals() != 3 || c.arrivals() != 7 {
			t.Errorf("b has taken %d, and c %d", b.arrivals(), c.arrivals())
		}
	})
}

func TestANodeThatWasCutOffFromEveryoneWritesNothingMore(t *testing.T) {
	eachSite(t, func(t *testing.T, s *site) {
		a, b, whole := s.join("a"), s.join("b"), sample(t, 1)
		old, stale := a.start("ROOM", whole)
		pass(time.Second)
		a.isolate(true)
		for began := time.Now(); b.room("ROOM") == nil; pass(batchRest) {
			if time.Since(began) > failover {
				t.Fatal("nobody has taken the room over")
			}
		}
		if old.Held() {
			t.Fatal("two nodes hold the room")
		}
		_, j := b.resume("ROOM")
		write(t, j, []byte("b's turns"))

		// As if it had been frozen between its check of the lease and its write.
		stale.Finish(func() { write(t, stale, []byte("a's ending")) })
		old.SavePart(RoomState, "")
		old.Release()
		a.isolate(false)
		pass(2 * batchTime)
		if _, err := a.Match(t.Context(), 1); !errors.Is(err, fs.ErrNotExist) || len(a.Ended()) > 0 || a.Status().Lost != 1 || !b.room("ROOM").Held() {
			t.Errorf("the old host's ending counts: %v, %+v", err, a.Status())
		}
		j.Finish(func() {})
		b.Settle(t.Context())
		expectBytes(t, "the record", read(t)(a.Match(t.Context(), 1)), append(whole, "b's turns"...))
		a.expectEmptySpool()
		a.open("ANOTHER")
	})
}

func TestABatchWithAnOldFenceOrNumberChangesNothing(t *testing.T) {
	eachSite(t, func(t *testing.T, s *site) {
		a := s.join("a")
		r, j := a.start("ROOM", []byte("first"))
		pass(time.Second)
		write(t, j, []byte(" late"))
		late := a.gather()
		assert.OK(t, j.Cut(5))
		r.Release()
		pass(time.Second) // in which the same node takes the room back
		if receipt, err := a.Deliver(t.Context(), &late.Batch); err != nil || !receipt.Evicted {
			t.Errorf("an old number: %+v, %v", receipt, err)
		}
		a.kill()
		late.Node.Batch += 100
		if receipt, err := a.Deliver(t.Context(), &late.Batch); err != nil || receipt.Evicted || receipt.Fences["ROOM"] != 2 || s.storedBytes() != 5 {
			t.Errorf("an old fence: %+v, %v, and %d bytes", receipt, err, s.storedBytes())
		}
	})
}

func TestNodesPlayOnWithoutTheDatabaseAndCatchUp(t *testing.T) {
	eachSite(t, func(t *testing.T, s *site) {
		a, b, c, whole := s.join("a"), s.join("b"), s.join("c"), sample(t, 1)
		r, j := a.start("ROOM", whole[:100])
		pass(time.Second)
		for _, n := range []*testNode{a, b, c} {
			n.cut.Store(true)
		}
		for i := range 200 {
			if pass(100 * time.Millisecond); !r.Held() {
				t.Fatalf("the room has stopped after %d ms", 100*i)
			} else if i == 100 {
				c.kill() // which can evict nobody
			}
		}
		if _, err := a.Claim(t.Context(), "NEW"); !errors.Is(err, ErrUnavailable) || a.Connected() || !errors.Is(a.Check(), ErrUnavailable) {
			t.Errorf("a new room: %v", err)
		}
		j.Finish(func() { write(t, j, whole[100:]) })

		b.cut.Store(false) // the first to be back takes nothing from the second
		pass(time.Second)
		a.cut.Store(false)
		pass(failover + batchTime)
		expectBytes(t, "the record", read(t)(b.Match(t.Context(), 1)), whole)
		if ended := append(a.Ended(), b.Ended()...); !r.Held() || b.room("ROOM") != nil || !slices.Contains(ended, 1) || a.Check() != nil {
			t.Errorf("afterwards: held %v, ended %v", r.Held(), ended)
		}
	})
}

func TestANodeThatAloneHasLostTheDatabaseHandsOverThroughAnother(t *testing.T) {
	eachSite(t, func(t *testing.T, s *site) {
		a, b := s.join("a"), s.join("b")
		r, j := a.start("ROOM", []byte{0})
		pass(time.Second)
		a.cut.Store(true)
		for began := time.Now(); r.Held(); pass(50 * time.Millisecond) {
			if write(t, j, []byte{0}); time.Since(began) > 2*failover {
				t.Fatal("the node keeps its room")
			}
		}
		r.Release()
		pass(shareTime)
		if data, _ := b.resume("ROOM"); int64(len(data)) != j.Size() || a.Courier().URL != "b" || a.Choose(t.Context()).URL != "b" {
			t.Errorf("%d of %d turns have arrived", len(data), j.Size())
		}
		a.cut.Store(false)
		pass(2 * batchTime)
		a.open("ANOTHER")
	})
}

func TestANodeThatCannotTellWhoIsCutOffStopsAndLosesNothing(t *testing.T) {
	eachSite(t, func(t *testing.T, s *site) {
		a, b := s.join("a"), s.join("b")
		r, j := a.start("ROOM", []byte("before"))
		pass(time.Second)
		a.cut.Store(true)
		b.isolate(true)
		write(t, j, []byte(" and during"))
		if pass(leaseTime); r.Held() {
			t.Fatal("the room goes on")
		}
		b.silent.Store(false) // it might have evicted a before it lost the database
		if pass(leaseTime); r.Held() {
			t.Fatal("a promise has revived a lease")
		}
		r.Release()
		a.cut.Store(false)
		pass(batchTime + shareTime)
		data, _ := a.resume("ROOM")
		expectBytes(t, "the record", data, []byte("before and during"))
	})
}

func TestANodeThatJoinsInAnOutageIsHeard(t *testing.T) {
	eachSite(t, func(t *testing.T, s *site) {
		a := s.join("a")
		r, j := a.start("ROOM", []byte("before"))
		pass(time.Second)
		a.cut.Store(true)
		write(t, j, []byte(" and during"))
		if pass(2 * failover); !r.Held() {
			t.Fatal("a lone node has stopped")
		}
		b := s.join("b")
		if pass(failover + handOverTime); r.Held() || b.room("ROOM") != nil {
			t.Fatal("the room has been kept, or taken by force")
		}
		r.Release()
		pass(shareTime)
		data, _ := b.resume("ROOM")
		expectBytes(t, "the record", data, []byte("before and during"))
	})
}

func TestLostAnswersDoNoHarm(t *testing.T) {
	eachSite(t, func(t *testing.T, s *site) {
		a, whole := s.join("a"), sample(t, 1)
		_, j := a.start("ROOM", whole[:100])
		pass(time.Second)
		a.forgetful.Store(true)
		if _, err := a.Claim(t.Context(), "LOST"); !errors.Is(err, ErrUnavailable) {
			t.Errorf("a claim with no answer: %v", err)
		}
		write(t, j, whole[100:200])
		pass(time.Second)
		j.Finish(func() { write(t, j, whole[200:]) })
		pass(time.Second)
		a.forgetful.Store(false)
		pass(uncountedEvery + time.Second)
		expectBytes(t, "the record", read(t)(a.Match(t.Context(), 1)), whole)
		if ended := a.Ended(); !slices.Equal(ended, []uint64{1}) || s.storedBytes() != len(whole) || a.room("LOST") != nil {
			t.Errorf("ended %v, with %d bytes", ended, s.storedBytes())
		}
		a.open("LOST")
	})
}

func TestATornEndIsCutFromTheDatabase(t *testing.T) {
	eachSite(t, func(t *testing.T, s *site) {
		a, b, whole := s.join("a"), s.join("b"), sample(t, 1)
		_, j := a.start("ROOM", append(whole[:100:100], "torn"...))
		pass(time.Second)
		write(t, j, []byte("and more"))
		pass(time.Second)
		a.kill()
		pass(failover)
		j = b.room("ROOM").Reopen()
		_, err := j.Load()
		assert.OK(t, errors.Join(err, j.Cut(100)))
		j.Finish(func() { write(t, j, whole[100:]) })
		b.Settle(t.Context())
		expectBytes(t, "the record", read(t)(b.Last(t.Context(), "ROOM")), whole)
	})
}

func TestADatabaseThatLosesConfirmedBatchesIsSentThemAgain(t *testing.T) {
	eachSite(t, func(t *testing.T, s *site) {
		a, whole := s.join("a"), sample(t, 1)
		_, j := a.start("ROOM", whole[:100])
		pass(time.Second)
		write(t, j, whole[100:200])
		pass(time.Second)
		s.exec(`DELETE FROM chunks WHERE start > 0`)
		s.exec(`DELETE FROM room_parts`)
		s.exec(`UPDATE nodes SET batch = batch - 2`)
		j.Finish(func() { write(t, j, whole[200:]) })
		pass(time.Second)
		if expectBytes(t, "the record", read(t)(a.Match(t.Context(), 1)), whole); s.count(`SELECT COUNT(*) FROM room_parts`) != 1 {
			t.Error("the room's state is still lost")
		}
	})
}

func TestANodeThatRestartsInAnOutageKeepsItsBacklog(t *testing.T) {
	for name, stop := range map[string]func(*testNode){"killed": (*testNode).kill, "stopped": (*testNode).leave} {
		t.Run(name, func(t *testing.T) {
			eachSite(t, func(t *testing.T, s *site) {
				a, whole := s.join("a"), sample(t, 1)
				_, playing := a.start("ROOM", []byte("before"))
				_, ending := a.start("OVER", whole[:100])
				pass(time.Second)
				a.cut.Store(true)
				ending.Finish(func() { write(t, ending, whole[100:]) })
				pass(leaseTime)
				write(t, playing, []byte(" and during"))
				stop(a)

				a = s.joinAt("a", a.dir, true)
				pass(failover)
				a.cut.Store(false)
				pass(queryTime + shareTime)
				data, _ := a.resume("ROOM")
				expectBytes(t, "the running record", data, []byte("before and during"))
				expectBytes(t, "the finished record", read(t)(a.Match(t.Context(), 1)), whole)
				if _, err := os.Stat(a.backlogPath()); !errors.Is(err, fs.ErrNotExist) {
					t.Errorf("the backlog is still there: %v", err)
				}
			})
		})
	}
}

func TestTheFirstVersionsBacklogOpens(t *testing.T) {
	data, err := os.ReadFile(filepath.Join("testdata", "backlog1.json"))
	assert.OK(t, err)
	b, err := parseBacklog(data)
	assert.OK(t, err)
	room, r := b.Rooms[0], b.Rooms[0].Records[0]
	if got := fmt.Sprintln(b.Node, b.Number, b.Confirmed, room.Code, room.Fence, string(room.Parts[RoomState]), r.ID, r.Match, r.State, r.Sent, r.Size,
		string(r.Tail), r.Trim, r.OnTrial); got != "NODE 12 9 ROOM 2 seats 9007199254740993 18446744073709551615 finished 100 150 end true true\n" {
		t.Errorf("got %s", got)
	}
}

func FuzzBacklog(f *testing.F) {
	data, _ := os.ReadFile(filepath.Join("testdata", "backlog1.json")) // the test above fails without it
	f.Add(data)
	f.Fuzz(func(t *testing.T, data []byte) {
		b, err := parseBacklog(data)
		if err != nil {
			return
		}
		n := &Node{spool: t.TempDir(), leases: map[string]*lease{}, sockets: func() int { return 0 }, config: NodeConfig{Report: func(error) {}}}
		n.takeUp(b, map[string]bool{})
		for _, room := range n.gather().Rooms {
			if n.leases[room.Code].Held() {
				t.Errorf("the room %s goes on with no lease", room.Code)
			}
		}
	})
}

func TestAMatchThatKillsItsNodesIsSetAside(t *testing.T) {
	for _, c := range []struct {
		name       string
		keepFolder bool
		deaths     int
	}{{"by its mark", true, 1}, {"by its strikes", false, maxStrikes}} {
		t.Run(c.name, func(t *testing.T) {
			eachSite(t, func(t *testing.T, s *site) {
				n := s.join("n")
				n.start("FATAL", sample(t, 1))
				n.start("SOUND", sample(t, 2))
				pass(time.Second)
				n.kill()
				n = s.join("n")
				for range c.deaths {
					pass(failover)
					_, sound := n.resume("SOUND")
					sound.EndTrial()
					pass(time.Second)
					_, fatal := n.resume("FATAL")
					fatal.Try(func() {
						dir := n.dir
						if n.kill(); !c.keepFolder {
							dir = t.TempDir()
						}
						n = s.joinAt("n", dir, false)
					})
				}
				pass(failover)
				n.resume("SOUND")
				j := n.room("FATAL").Reopen()
				if err := j.BeginTrial(); !errors.Is(err, ErrFatal) {
					t.Fatalf("it is resumed again: %v", err)
				}
				j.Finish(func() {})
				n.Settle(t.Context())
				expectBytes(t, "its record", read(t)(n.Match(t.Context(), 1)), sample(t, 1))
			})
		})
	}
}

func TestARoomOfALaterSimulationWaitsForANodeThatKnowsIt(t *testing.T) {
	eachSite(t, func(t *testing.T, s *site) {
		a, b := s.join("a"), s.join("b")
		a.open("LATER")
		a.open("SAME")
		s.exec(`UPDATE rooms SET version = version + 1 WHERE code = 'LATER'`)
		pass(time.Second)
		a.kill()
		if pass(2 * failover); b.room("LATER") != nil || b.room("SAME") == nil {
			t.Errorf("b has %v", b.rooms)
		}
	})
}

func TestAReceiptFromBeforeATakeoverGivesNoSecondShare(t *testing.T) {
	eachSite(t, func(t *testing.T, s *site) {
		a, b, c := s.join("a"), s.join("b"), s.join("c")
		assert.OK(t, b.Adopt(nil)) // so that its share stays vacant
		for i := range 10 {
			a.open(fmt.Sprint("ROOM", i))
		}
		pass(time.Second)
		a.kill()
		for began := time.Now(); c.arrivals() == 0 && time.Since(began) < failover; {
			pass(batchRest)
		}
		c.Node.mu.Lock()
		c.noteVacancies(&Receipt{Vacant: 10})
		c.Node.mu.Unlock()
		if pass(batchRest); c.arrivals() != 5 {
			t.Errorf("c has taken %d of 10 rooms", c.arrivals())
		}
	})
}

//go:build !js

package routes_test

import (
	"net/http"
	"testing"
	"time"

	"ironstep/net/record"
	"ironstep/net/wire"
	"ironstep/server/internal/dev/assert"
	"ironstep/sim/rules"
)

// rewind fetches the part of the record that has a tick.
func (g *guest) rewind(tick rules.Tick) (excerpt *record.Record) {
	g.s.t.Helper()
	for range 2 {
		var err error
		g.mu.Lock()
		excerpt, err = g.follower.Excerpt(tick, time.Since(g.origin))
		g.mu.Unlock()
		assert.OK(g.s.t, err)
		wait(time.Second)
	}
	return excerpt
}

// What the host's own messages give away is tested in net/host.
func TestABroadcastDelayHoldsOnEveryRoute(t *testing.T) {
	simulate(t, options{}, func(t *testing.T, s *server) {
		ann := s.enter("LATE", "Ann", wire.IntentCreate)
		ann.do(&wire.SetHolder{Seat: 1, Holder: wire.SeatBot, Level: "easy"},
			&wire.SetOptions{Options: wire.Options{Public: true, DelaySeconds: 30, Takeover: true}}, &wire.Start{}).expect()
		wait(55 * time.Second)

		spy := s.enter("LATE", "Spy", wire.IntentPlay) // a bot's seat would be live
		spy.do(&wire.Sit{Seat: 1}).expect(wire.RefusedNotNow)
		ann.do(&wire.Beacon{X: 3}, &wire.Say{Team: true, Text: "rush"})
		expectBehind := func() {
			t.Helper()
			wait(time.Second)
			seen, horizon := spy.now(), s.list()[0].Tick
			for tick := range seen.arrivals {
				if int(tick) > horizon {
					t.Errorf("the spectator has tick %d, and the list shows %d", tick, horizon)
				}
			}
			if behind := ann.now().follower.Tick() - rules.Tick(horizon); behind < 595 || behind > 600 || len(seen.beacons)+len(seen.chats) > 0 {
				t.Errorf("the list is %d ticks behind, and the spectator has heard %v, %v", behind, seen.beacons, seen.chats)
			}
			s.agree(rules.Tick(horizon-5), spy)
			status, _ := s.get("/api/rooms/LATE/record")
			assert.Equal(t, "the status of a running match's record", status, http.StatusNotFound)
			assert.Equal(t, "the end of the first excerpt", spy.rewind(7).Last, record.KeyframeTicks)
		}
		expectBehind()

		s.stop()
		s.start()
		ann.reload()
		spy.reload()
		expectBehind()

		ann.order(surrender)
		wait(2 * time.Second)
		rec, _ := s.record("LATE")
		assert.Equal(t, "the end of the last excerpt, from the finished record", spy.rewind(rec.Last).Last, rec.Last)
	})
}

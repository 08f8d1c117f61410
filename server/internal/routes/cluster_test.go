//go:build !js

package routes_test

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"ironstep/assets"
	"ironstep/fog"
	"ironstep/net/catalog"
	"ironstep/net/host"
	"ironstep/net/record"
	"ironstep/net/wire"
	"ironstep/net/ws"
	"ironstep/server/internal/community"
	"ironstep/server/internal/dev/assert"
	"ironstep/server/internal/rooms"
	"ironstep/server/internal/store"
	"ironstep/sim"
	"ironstep/sim/rules"
)

// spreadDuel starts a match on one node, whose players come through two others.
func spreadDuel(host, first, second *server) (ann, bob *guest) {
	ann, bob = host.duel("ROOM")
	ann.hello.Intent = wire.IntentPlay
	ann.via(first).reload()
	bob.via(second).reload()
	wait(2 * time.Second)
	host.agree(30, ann, bob)
	return ann, bob
}

// finishOnce ends a duel, and checks that a node serves a record with so many orders of the first player.
func (s *server) finishOnce(ann, bob *guest, orders int) {
	s.t.Helper()
	bob.order(surrender)
	wait(time.Second)
	status, data := s.get("/api/matches/" + ann.matchID() + "/record")
	rec, err := record.Open(data)
	if err != nil {
		s.t.Fatalf("the record: %d, %v", status, err)
	}
	end, err := rec.Verify(func(rules.Tick) error { return nil })
	assert.OK(s.t, err)
	assert.Equal(s.t, "the orders in the record", end.Applied[:2], []uint32{uint32(orders), 1})
	s.agree(rec.Last-2, ann, bob)
	assert.Equal(s.t, "the listed matches", len(getJSON[ws.MatchList](s, "/api/matches").Matches), 1)
}

var idleOrder = sim.Order{Verb: sim.Stop}

func TestAnyNodeServesAnyLink(t *testing.T) {
	simulateCluster(t, options{}, func(t *testing.T, a, b, c *server) {
		ann := a.enter("ROOM", "Ann", wire.IntentCreate)
		bob := b.enter("ROOM", "Bob", wire.IntentPlay)
		c.enter("ROOM", "Eve", wire.IntentCreate).expect(wire.RefusedCodeTaken)
		c.enter("NONE", "Eve", wire.IntentPlay).expect(wire.RefusedNoRoom)
		b.enter("OTHER", "Dan", wire.IntentCreate)
		for _, part := range wire.UploadParts(wire.FileRules, "mod", []byte(assets.UnitMod)) {
			ann.do(part)
		}
		bob.do(&wire.SetReady{Ready: true})
		ann.do(&wire.Start{})
		cat := c.enter("ROOM", "Cat", wire.IntentWatch)
		wait(3 * time.Second)
		a.agree(50, ann, bob, cat)
		bob.onTime(50)
		assert.Equal(t, "the sockets that are passed on", []int{a.metric("passed_connections"), b.metric("passed_connections"), c.metric("passed_connections")}, []int{0, 1, 1})
		for _, s := range []*server{a, b, c} {
			list := getJSON[ws.RoomList](s, "/api/rooms").Rooms
			assert.Equal(t, "the rooms, the live matches and those online", []any{len(list), list[1].Code, list[1].Tick > 40, len(getJSON[ws.Front](s, "/api/front").Live), s.hub.Online()}, []any{2, "ROOM", true, 1, 4})
			_, mod := s.get("/api/rooms/ROOM/files/" + catalog.IDOf(assets.UnitMod).String())
			assert.Equal(t, "the room's mod", string(mod), assets.UnitMod)
		}

		bob.order(surrender)
		for bob.now().room.State != wire.RoomFinished {
			wait(time.Millisecond)
		}
		for _, path := range []string{"/api/rooms/ROOM/record", "/api/matches/" + bob.matchID() + "/record", "/api/matches/" + bob.matchID()} {
			status, _ := c.get(path)
			assert.Equal(t, "at once, "+path, status, http.StatusOK)
		}
		bob.do(&wire.Leave{})
		assert.Equal(t, "a socket that has left", bob.now().closed, true)
	})
}

func TestNewRoomsGoWhereThereIsRoom(t *testing.T) {
	simulateCluster(t, options{adjust: func(c *rooms.Config) { c.MaxRooms = 2 }}, func(t *testing.T, a, b, c *server) {
		for i := range 5 {
			a.enter(fmt.Sprint("ROOM", i), "Ann", wire.IntentCreate).expect()
		}
		wait(time.Second)
		assert.Equal(t, "the vacancies", a.hub.Vacancies(), 1)
		assert.OK(t, a.hub.Arrange("RATED", ratedMatch(wire.Queue1v1)))
		a.enter("MORE", "Ann", wire.IntentCreate).expect(wire.RefusedFull)
		assert.Equal(t, "each node's rooms", []int{a.metric("rooms"), b.metric("rooms"), c.metric("rooms")}, []int{2, 2, 2})
		for _, s := range []*server{a, b, c} {
			assert.OK(t, s.hub.Arrange("RATED", ratedMatch(wire.Queue1v1)))
			assert.Equal(t, "arranging another's code", s.hub.Arrange("ROOM0", ratedMatch(wire.Queue1v1)), rooms.ErrCodeTaken)
		}
		var called []bool
		for _, s := range []*server{a, b, c} {
			called = append(called, s.hub.CallOff("RATED", "test"))
		}
		assert.Equal(t, "calling it off", called, []bool{true, false, false})
	})
}

func TestAnAddressIsPassedOnOnlyWithProof(t *testing.T) {
	simulateCluster(t, options{perAddress: 2}, func(t *testing.T, a, b, _ *server) {
		a.enterFrom(7, "ROOM", "Ann", wire.IntentCreate)
		b.enterFrom(7, "ROOM", "Bob", wire.IntentPlay).expect()
		b.enterFrom(7, "ROOM", "Cat", wire.IntentWatch).expect(wire.RefusedTooMany)
		b.enterFrom(8, "ROOM", "Dan", wire.IntentWatch).expect()

		for range 25 {
			b.enterFrom(9, "WRONG", "Eve", wire.IntentPlay)
			wait(60 * time.Millisecond)
		}
		b.enterFrom(9, "ROOM", "Eve", wire.IntentPlay).expect(wire.RefusedTooMany)

		for _, route := range []string{"GET socket", "POST query", "POST batch", "POST plea"} {
			for _, proof := range []string{"", "e30.", "e30." + strings.Repeat("A", 43)} {
				method, path, _ := strings.Cut(route, " ")
				request, err := http.NewRequestWithContext(t.Context(), method, base+"/cluster/"+path, strings.NewReader("{}"))
				assert.OK(t, err)
				request.Header.Set("Ironstep-Proof", proof)
				response, err := a.from(1).Do(request)
				assert.OK(t, err)
				assert.OK(t, response.Body.Close())
				assert.Equal(t, route, response.StatusCode, http.StatusForbidden)
			}
		}
	})
}

func TestTheNodesAreOneCommunity(t *testing.T) {
	simulateCluster(t, options{}, func(t *testing.T, a, b, c *server) {
		seekers := []*guest{a.seek(1, duelSeek), b.seek(2, duelSeek)}
		assert.Equal(t, "those online", getJSON[ws.Crowd](c, "/api/queue").Online, 2)
		players := c.meet(seekers...)
		players[1].order(surrender)
		wait(time.Second)

		b.wantShared(1, assets.UnitMod, http.StatusOK)
		made, _ := a.orderCup(1, ws.CupOrder{Verb: ws.CupMake, Terms: ws.CupTerms{Kind: ws.Knockout, Title: "Cup", Players: 4, FinalBestOf: 1, WaitMinutes: 3}})
		for key := range byte(4) {
			[]*server{a, b, c}[key%3].orderCup(key+1, ws.CupOrder{Verb: ws.CupJoin, Cup: made.ID})
		}
		for round := range 2 {
			wait(3 * time.Second)
			cup := getJSON[ws.Cup](c, "/api/cups/"+made.ID)
			for _, game := range cup.Rounds[round] {
				var sides []*guest
				for i, s := range []*server{b, c} {
					key := slices.Index(playerNames, cup.Seats[game.Sides[i].Seats[0]].Name)
					sides = append(sides, s.come(game.Room, byte(key)).do(&wire.SetReady{Ready: true}))
				}
				wait(time.Second)
				sides[1].order(surrender)
			}
		}
		wait(3 * time.Second)
		for _, s := range []*server{a, b, c} {
			_, file := s.get("/api/files/" + catalog.IDOf(assets.UnitMod).String())
			assert.Equal(t, "the ladder", s.ladder(), annHasWon)
			assert.Equal(t, "the shared file", string(file), assets.UnitMod)
			assert.Equal(t, "the cup", getJSON[ws.Cup](s, "/api/cups/"+made.ID).State, ws.CupFinished)
			assert.Equal(t, "the replay", getJSON[ws.Match](s, "/api/matches/"+players[0].matchID()).Replay, true)
		}

		twin := a.enter("NAMES", "Ann", wire.IntentCreate)
		assert.Equal(t, "a guest has a name that is owned", twin.seat().Name == "Ann", false)
		bob := b.come("NAMES", 2)
		_, err := community.New(community.Config{DB: c.db}).Ban(t.Context(), "Bob", "")
		assert.OK(t, err)
		wait(6 * time.Second)
		bob.expect(wire.RefusedBanned)
		c.come("NAMES", 2).expect(wire.RefusedBanned)
	})
}

func TestAMatchOutlivesItsNode(t *testing.T) {
	for _, c := range []struct {
		name   string
		fault  func(*server)
		within time.Duration
	}{
		{"killed", (*server).kill, 6 * time.Second},
		{"drained", func(s *server) { s.stop() }, time.Second},
		{"cut from the database", func(s *server) { s.node.cut.Store(true) }, time.Second},
		{"cut from everything", func(s *server) { s.isolate(true) }, 3 * time.Second},
	} {
		t.Run(c.name, func(t *testing.T) {
			simulateCluster(t, options{}, func(t *testing.T, host, first, second *server) {
				ann, bob := spreadDuel(host, first, second)
				orders := 0
				give := func() {
					ann.order(idleOrder)
					orders++
					wait(60 * time.Millisecond)
				}
				for range 20 {
					give()
				}
				for c.fault(host); !ann.now().closed && orders < 200; {
					give()
				}
				give()
				if took := comeBack(ann, bob); took > c.within {
					t.Errorf("the players are back after %v", took)
				}
				assert.Equal(t, "the matches of the old host, and of the others", []int{host.metric("matches"), first.metric("matches") + second.metric("matches")}, []int{0, 1})
				if c.name != "killed" {
					host.isolate(false)
				}
				wait(5 * time.Second)
				ann.expect()
				first.finishOnce(ann, bob, orders)
			})
		})
	}
}

func TestALobbyAndAnArrangedRoomOutliveTheirNode(t *testing.T) {
	simulateCluster(t, patient, func(t *testing.T, a, b, c *server) {
		ann := a.enter("ROOM", "Ann", wire.IntentCreate).do(&wire.SetLock{Locked: true})
		assert.OK(t, a.hub.Arrange("RATED", ratedMatch(wire.Queue1v1)))
		wait(time.Second)
		a.kill()
		wait(6 * time.Second)
		ann.via(b).reload()
		assert.Equal(t, "her room", []any{ann.now().room.Locked, ann.now().room.Owner}, []any{true, ann.now().id})
		b.come("RATED", 1)
		bob := c.come("RATED", 2)
		wait(time.Second)
		bob.order(surrender)
		wait(time.Second)
		assert.Equal(t, "the ladder", c.ladder(), annHasWon)
	})
}

func TestWithoutTheDatabaseMatchesPlayOnAndNewOnesAreRefused(t *testing.T) {
	simulateCluster(t, options{}, func(t *testing.T, a, b, c *server) {
		ann, bob := a.duel("ROOM")
		owner := b.enter("LOBBY", "Cat", wire.IntentCreate).do(&wire.SetHolder{Seat: 1, Holder: wire.SeatBot, Level: "easy"})
		wait(time.Second)
		outage := func(on bool) {
			for _, s := range []*server{a, b, c} {
				s.node.cut.Store(on)
			}
		}
		outage(true)
		wait(20 * time.Second)
		ann.onTime(400)
		bob.via(c).reload()
		owner.do(&wire.Start{}).expect(wire.RefusedUnavailable)
		for intent, fatal := range map[wire.Intent]bool{wire.IntentCreate: true, wire.IntentPlay: false} {
			g := c.enter("NEW", "Dan", intent)
			assert.Equal(t, "whether the refusal is final", g.now().refusals[0].Fatal, fatal)
			g.expect(wire.RefusedUnavailable)
		}
		for _, path := range []string{"/readyz", "/api/rooms/ROOM/record"} {
			status, body := b.get(path)
			assert.Equal(t, path, []any{status, strings.Contains(string(body), "database")}, []any{http.StatusServiceUnavailable, true})
		}
		assert.Equal(t, "the rooms", len(getJSON[ws.RoomList](c, "/api/rooms").Rooms), 2)
		ann.order(idleOrder)
		wait(time.Second)

		outage(false)
		wait(10 * time.Second)
		ann.onTime(600)
		c.finishOnce(ann, bob, 1)
		owner.do(&wire.Start{}).expect()
	})
}

func TestANewNodeDisturbsNobodyAndTakesNewRooms(t *testing.T) {
	simulateCluster(t, options{adjust: func(c *rooms.Config) { c.MaxRooms = 1 }}, func(t *testing.T, a, b, c *server) {
		ann, bob := a.enter("ROOM", "Ann", wire.IntentCreate), b.enter("ROOM", "Bob", wire.IntentPlay).do(&wire.SetReady{Ready: true})
		ann.do(&wire.Start{})
		b.enter("SECOND", "Cat", wire.IntentCreate)
		c.enter("THIRD", "Dan", wire.IntentCreate)
		d := a.node.network.add()
		a.enter("FOURTH", "Eve", wire.IntentCreate).expect()
		wait(10 * time.Second)
		ann.onTime(200)
		bob.onTime(200)
		assert.Equal(t, "its rooms", d.metric("rooms"), 1)
	})
}

// lapsing is a store whose leases end at a word, and a bot that says it in the middle of its 20th turn.
type lapsing struct {
	store.Directory
	store.Room
	lapsed *atomic.Bool
}

func (l lapsing) Claim(ctx context.Context, code string) (_ store.Room, err error) {
	l.Room, err = l.Directory.Claim(ctx, code)
	return l, err
}

func (l lapsing) Held() bool             { return !l.lapsed.Load() }
func (lapsing) Due(tick rules.Tick) bool { return tick == 19 }
func (l lapsing) Think(*fog.View) []sim.Order {
	l.lapsed.Store(true)
	return nil
}

func TestANodeThatWakesInTheMiddleOfATurnDoesNotSendIt(t *testing.T) {
	simulate(t, options{adjust: func(c *rooms.Config) {
		l := lapsing{Directory: c.Store, lapsed: new(atomic.Bool)}
		c.Store, c.NewBot = l, func(string, sim.Seat, uint64) (host.Bot, error) { return l, nil }
	}}, func(t *testing.T, s *server) {
		ann := s.enter("ROOM", "Ann", wire.IntentCreate).do(&wire.SetHolder{Seat: 1, Holder: wire.SeatBot, Level: "easy"}, &wire.Start{})
		wait(2 * time.Second)
		assert.Equal(t, "her turns, whether she is cut off, and the turns sealed", []any{len(ann.now().arrivals), ann.now().closed, s.metric("turns_total")}, []any{19, true, 20})
	})
}

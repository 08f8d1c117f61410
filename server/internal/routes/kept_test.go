//go:build !js

package routes_test

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"ironstep/assets"
	"ironstep/net/wire"
	"ironstep/server/internal/dev/assert"
	"ironstep/server/internal/rooms"
)

// lose has a player surrender, and returns the match's id.
func (g *guest) lose() uint64 {
	wait(time.Second)
	g.order(surrender)
	wait(2 * time.Second)
	return g.now().follower.Header().ID
}

func rematch(ann, bob *guest) {
	bob.do(&wire.Rematch{})
	ann.do(&wire.Start{}).expect()
}

func (s *server) expectWhole(ids ...uint64) {
	s.t.Helper()
	for _, id := range ids {
		if rec, end := s.verify(matchPath(id)); rec.ID != id || rec.Truncated || !end.World.Outcome().Over {
			s.t.Errorf("the record of %x is that of %x, to tick %d", id, rec.ID, rec.Last)
		}
	}
}

func TestEveryGameOfASeriesStaysReachable(t *testing.T) {
	simulate(t, options{}, func(t *testing.T, s *server) {
		ann, bob := s.duel("ROOM")
		var ids []uint64
		for range 3 {
			ids = append(ids, bob.lose())
			rematch(ann, bob)
		}
		s.expectWhole(ids...)
		status, _ := s.get(matchPath(bob.now().follower.Header().ID))
		assert.Equal(t, "the status of the game under way", status, http.StatusNotFound)
		s.crash(bytes.Clone)
		s.expectWhole(ids...)
		last, _ := s.record("ROOM")
		assert.Equal(t, "the room's last", last.ID, ids[2])
	})
}

func TestAStrangerCannotTakeOverAClosedRoomsLinks(t *testing.T) {
	simulate(t, options{}, func(t *testing.T, s *server) {
		ann, bob := s.duel("ROOM")
		bob.lose()
		ann.cut()
		bob.cut()
		wait(3 * time.Minute)
		s.enter("ROOM", "Late", wire.IntentWatch).expect(wire.RefusedNoRoom)
		s.enter("ROOM", "Eve", wire.IntentCreate).expect(wire.RefusedCodeTaken)

		s.enter("UNUSED", "Cat", wire.IntentCreate).do(&wire.Leave{})
		wait(2 * time.Second)
		s.enter("UNUSED", "Eve", wire.IntentCreate).expect()
	})
}

func TestMatchesThatEndWhileTheDiskFailsAreWholeAfterwards(t *testing.T) {
	simulate(t, options{}, func(t *testing.T, s *server) {
		ann, bob := s.duel("ROOM")
		ids := []uint64{bob.lose()}
		assert.OK(t, os.Rename(s.data, s.data+".away"))
		for range 2 {
			rematch(ann, bob)
			ids = append(ids, bob.lose())
		}
		ready, _ := s.get("/readyz")
		healthy, _ := s.get("/healthz")
		assert.Equal(t, "readiness and health", []int{ready, healthy}, []int{http.StatusServiceUnavailable, http.StatusOK})

		assert.OK(t, os.Rename(s.data+".away", s.data))
		wait(2 * time.Second)
		s.crash(bytes.Clone)
		last, _ := s.record("ROOM")
		assert.Equal(t, "the room's last", last.ID, ids[2])
		s.expectWhole(ids...)
	})
}

func TestAMatchOutlivesItsRoomsFile(t *testing.T) {
	for name, damage := range map[string]func(path string, asALobby []byte) error{
		"missing":     func(path string, _ []byte) error { return os.Remove(path) },
		"empty":       func(path string, _ []byte) error { return os.Truncate(path, 0) },
		"torn":        func(path string, _ []byte) error { return os.Truncate(path, 100) },
		"out of date": func(path string, asALobby []byte) error { return os.WriteFile(path, asALobby, 0o600) },
	} {
		t.Run(name, func(t *testing.T) {
			simulate(t, options{}, func(t *testing.T, s *server) {
				path := filepath.Join(s.data, "running", "ROOM.room")
				ann, twin := s.enter("ROOM", "Ann", wire.IntentCreate), s.enter("ROOM", "ann", wire.IntentPlay)
				twin.do(&wire.SetReady{Ready: true})
				asALobby, _ := os.ReadFile(path)
				ann.do(&wire.Start{})
				wait(3 * time.Second)
				s.stop()
				assert.OK(t, damage(path, asALobby))
				s.start()

				eve := s.enter("ROOM", "Eve", wire.IntentPlay)
				twin.connect().expect()
				ann.connect().expect()
				late := s.enter("ROOM", "Ann", wire.IntentPlay)
				wait(time.Second)
				s.agree(75, ann, twin, eve)
				var seats []int
				for _, g := range []*guest{ann, twin, eve, late} {
					seats = append(seats, g.now().follower.Seat())
				}
				assert.Equal(t, "the seats", seats, []int{0, 1, wire.NoSeat, wire.NoSeat})
				assert.Equal(t, "the owner", ann.now().room.Owner, ann.now().id)
				s.expectWhole(twin.lose())
				rematch(ann, twin)
			})
		})
	}
}

func TestAFileThatIsNoRecordIsNotServed(t *testing.T) {
	simulate(t, options{}, func(t *testing.T, s *server) {
		assert.OK(t, os.WriteFile(filepath.Join(s.data, "finished", "EMPTY.ironstep"), nil, 0o600))
		status, _ := s.get("/api/rooms/EMPTY/record")
		assert.Equal(t, "the status", status, http.StatusNotFound)
	})
}

func TestARecordsDownloadGoesOnFromTheMiddle(t *testing.T) {
	simulate(t, options{}, func(t *testing.T, s *server) {
		_, bob := s.duel("ROOM")
		path := matchPath(bob.lose())
		_, whole := s.get(path)
		head, err := s.from(1).Head(base + "/api/rooms/ROOM/record")
		assert.OK(t, err)
		assert.OK(t, head.Body.Close())
		assert.Equal(t, "the lasting address", head.Header.Get("Content-Location"), path)

		request, err := http.NewRequest(http.MethodGet, base+path, nil)
		assert.OK(t, err)
		request.Header = http.Header{"Range": {"bytes=100-"}, "If-Range": {head.Header.Get("ETag")}}
		response, err := s.from(1).Do(request)
		assert.OK(t, err)
		rest, _ := io.ReadAll(response.Body)
		if assert.OK(t, response.Body.Close()); response.StatusCode != http.StatusPartialContent || !bytes.Equal(rest, whole[100:]) {
			t.Errorf("got %d bytes of %d, with status %d", len(rest), len(whole), response.StatusCode)
		}
	})
}

// afterEachRestart runs a test once with a clean stop, and once with a crash.
func afterEachRestart(t *testing.T, test func(t *testing.T, s *server, restart func())) {
	t.Run("stop", func(t *testing.T) {
		simulate(t, options{}, func(t *testing.T, s *server) { test(t, s, func() { s.stop(); wait(time.Second); s.start() }) })
	})
	t.Run("crash", func(t *testing.T) {
		simulate(t, options{}, func(t *testing.T, s *server) { test(t, s, func() { s.crash(bytes.Clone) }) })
	})
}

func TestAPauseOutlivesARestart(t *testing.T) {
	afterEachRestart(t, func(t *testing.T, s *server, restart func()) {
		ann, bob := s.duel("ROOM")
		wait(time.Second)
		bob.do(&wire.Pause{On: true})
		restart()
		ann.connect()
		bob.connect()
		wait(30 * time.Second)
		f := ann.now().follower
		assert.Equal(t, "the tick, who has paused, and the pauses left", fmt.Sprint(f.Tick(), f.Status().PausedBy, f.Status().Seats[1].PausesLeft), "20 1 2")
		bob.do(&wire.Pause{})
		wait(time.Second)
		s.agree(35, ann, bob)
	})
}

func TestAResultOutlivesARestart(t *testing.T) {
	afterEachRestart(t, func(t *testing.T, s *server, restart func()) {
		ann, bob := s.duel("ROOM")
		id := bob.lose()
		restart()
		ann.connect().expect()
		bob.reload().expect()
		wait(time.Second)
		for _, g := range []*guest{ann, bob} {
			if now := g.now(); now.room.State != wire.RoomFinished || !now.follower.Over() || now.follower.Header().ID != id {
				t.Fatalf("%s is back in %+v", g.hello.Name, now.room)
			}
		}
		assert.Equal(t, "where rewinding leads", bob.rewind(5).First, 0)
		s.expectWhole(id)
		rematch(ann, bob)
	})
}

func TestALobbyOutlivesARestartWithItsFiles(t *testing.T) {
	mod := upload(wire.FileRules, "mod.toml", []byte(strings.Replace(string(assets.Rules()), `name = "Standard"`, `name = "Modded"`, 1)))
	ownMap := upload(wire.FileMap, "mine.toml", []byte(strings.Replace(string(assets.Map("crossing")), `"Crossing"`, `"Mine"`, 1)))
	afterEachRestart(t, func(t *testing.T, s *server, restart func()) {
		comeBack := func(code string, setup []wire.Message) *guest {
			ann, bob := s.enter(code, "Ann", wire.IntentCreate), s.enter(code, "Bob", wire.IntentPlay)
			ann.do(setup...).do(&wire.SetOptions{Options: wire.Options{Credits: 1234, DelaySeconds: 30}})
			before := bob.do(&wire.SetReady{Ready: true}).now().room
			restart()
			bob.connect().expect()
			ann.connect().expect()
			if after := ann.now().room; !reflect.DeepEqual(after, before) {
				t.Errorf("%+v came back as %+v", before, after)
			}
			ann.do(&wire.Start{}).expect()
			setUp := bob.now().follower.Header().Setup
			assert.Equal(t, "the rules and the map", setUp.Rules.Name+" "+setUp.Map.Name, "Modded Mine")
			return bob
		}
		bob := comeBack("FIRST", append(mod, ownMap...))
		wait(11 * time.Second)
		_, file := s.get(matchPath(bob.lose()))
		bob = comeBack("SECOND", upload(wire.FileRecord, "saved.ironstep", file[:len(file)-100]))
		assert.Equal(t, "where the save goes on from", bob.now().follower.First(), 200)
	})
}

func TestAMatchGoesOnInANewRecordBeforeItsOwnIsTooLarge(t *testing.T) {
	simulate(t, options{adjust: func(c *rooms.Config) { c.MaxRecordBytes = 16 << 10 }}, func(t *testing.T, s *server) {
		ann, bob := s.duel("ROOM")
		first := bob.now().follower.Header().ID
		for range 60 {
			if wait(time.Second); bob.now().follower.Header().ID != first {
				break
			}
		}
		s.crash(bytes.Clone)
		for _, path := range []string{matchPath(first), "/api/rooms/ROOM/record"} {
			status, _ := s.get(path)
			assert.Equal(t, "the status of a part of the match under way", status, http.StatusNotFound)
		}
		ann.connect()
		bob.connect()
		second, _ := s.verify(matchPath(bob.lose()))
		part, _ := s.verify(matchPath(first))
		if s.agree(second.Last-5, ann); part.Truncated || part.Last != second.First || second.First == 0 {
			t.Errorf("the first record ends at tick %d, and the second begins at %d", part.Last, second.First)
		}
	})
}

func TestEveryCounterStartsAtZero(t *testing.T) {
	simulate(t, options{}, func(t *testing.T, s *server) {
		for _, series := range []string{`refusals_total{reason="no_room"}`, `refusals_total{reason="too_many_requests"}`, `dropped_connections_total{reason="silent"}`} {
			if !strings.Contains(s.scrape(), series+" 0\n") {
				t.Errorf("%s is missing", series)
			}
		}
	})
}

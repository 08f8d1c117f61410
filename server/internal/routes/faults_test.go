//go:build !js

package routes_test

import (
	"bytes"
	"encoding/hex"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"ironstep/net/record"
	"ironstep/net/wire"
	"ironstep/server/internal/dev/assert"
	"ironstep/sim"
)

// crash restarts the server on its files as they are at this moment, as if it had been killed.
func (s *server) crash(damage func(record []byte) []byte) {
	files := map[string][]byte{}
	paths, _ := filepath.Glob(filepath.Join(s.data, "running", "*"))
	for _, path := range paths {
		data, err := os.ReadFile(path)
		assert.OK(s.t, err)
		if files[path] = data; strings.HasSuffix(path, ".ironstep") {
			files[path] = damage(data)
		}
	}
	s.stop()
	for path, data := range files {
		assert.OK(s.t, os.WriteFile(path, data, 0o600))
	}
	wait(time.Second)
	s.start()
}

func TestAMatchResumesAfterAnyStop(t *testing.T) {
	for name, stop := range map[string]func(*server){
		"clean stop":  func(s *server) { s.stop(); wait(time.Second); s.start() },
		"crash":       func(s *server) { s.crash(bytes.Clone) },
		"lost writes": func(s *server) { s.crash(func(r []byte) []byte { return r[:len(r)-500] }) },
		"damaged end": func(s *server) { s.crash(func(r []byte) []byte { r[len(r)-200] ^= 0xff; return r }) },
	} {
		t.Run(name, func(t *testing.T) {
			simulate(t, options{}, func(t *testing.T, s *server) {
				ann, bob := s.duel("ROOM")
				eve := s.enter("ROOM", "Eve", wire.IntentWatch)
				wait(14 * time.Second)
				ann.order(sim.Order{Verb: sim.Stop})
				wait(time.Second)

				stop(s)
				ann.order(sim.Order{Verb: sim.Stop})
				ann.connect()
				bob.reload()
				eve.connect()
				wait(5 * time.Second)
				s.agree(340, ann, bob, eve)
				assert.Equal(t, "resumed", s.metric("resumed_matches_total"), 1)

				bob.order(surrender)
				wait(time.Second)
				rec, end := s.record("ROOM")
				assert.Equal(t, "the first tick", rec.First, 0)
				assert.Equal(t, "the orders applied", end.Applied[:2], []uint32{2, 1})
				bob.do(&wire.Rematch{})
				ann.do(&wire.Start{}).expect()
			})
		})
	}
}

// testdata/upgrade is the data folder of a server of simulation version 0, stopped at tick 40.
func TestAMatchOutlivesAnUpgrade(t *testing.T) {
	simulate(t, options{}, func(t *testing.T, s *server) {
		s.stop()
		assert.OK(t, os.CopyFS(s.data, os.DirFS("testdata/upgrade")))
		s.start()
		ann := s.guest("ROOM", "", wire.IntentPlay)
		ann.hello.Token = wire.Token{1}
		ann.connect().expect()
		wait(2 * time.Second)
		s.agree(70, ann)
		status, _ := s.get("/api/rooms/ROOM/record")
		assert.Equal(t, "the status of the record so far, which no broadcast delay would hold back", status, http.StatusNotFound)
		ann.order(surrender)
		wait(time.Second)
		rec, end := s.record("ROOM")
		assert.Equal(t, "the new record", fmt.Sprint(rec.Exact(), rec.First, end.Applied[0], rec.Parent != 0), "true 40 2 true")
		assert.Equal(t, "its players", rec.Players, []record.Player{{Name: "Ann"}, {Colour: 1, Bot: "easy"}})
		kept, _ := filepath.Glob(filepath.Join(s.data, "finished", "*"))
		assert.Equal(t, "records kept", len(kept), 2)
	})
}

func TestAMatchThatCannotResumeStopsNoOther(t *testing.T) {
	simulate(t, options{}, func(t *testing.T, s *server) {
		ann, _ := s.duel("GOOD")
		lost, _ := s.duel("LOST")
		wait(time.Second)
		s.stop()
		assert.OK(t, os.WriteFile(filepath.Join(s.data, "running", "LOST.trial"), []byte("1"), 0o600))
		assert.OK(t, os.WriteFile(filepath.Join(s.data, "running", "JUNK.ironstep"), []byte("junk"), 0o600))
		s.start()
		ann.connect().expect()
		lost.hello.Intent = wire.IntentPlay
		lost.connect().expect(wire.RefusedNoRoom)
		rec, _ := s.record("LOST")
		assert.Equal(t, "the last tick that can still be watched", rec.Last, 20)
		assert.Equal(t, "complaints", strings.Count(s.log.String(), "match not resumed"), 2)
		assert.Equal(t, "matches", s.metric("matches"), 1)
	})
}

func TestAPanicClosesOnlyItsOwnRoom(t *testing.T) {
	simulate(t, options{}, func(t *testing.T, s *server) {
		ann, _ := s.duel("GOOD")
		cat := s.enter("BAD", "Cat", wire.IntentCreate)
		cat.do(&wire.SetHolder{Seat: 1, Holder: wire.SeatBot, Level: "brutal"}, &wire.Start{})
		wait(10 * time.Second)
		cat.expect(wire.RefusedBroken)
		ann.onTime(200)
		rec, _ := s.record("BAD")
		assert.Equal(t, "the broken match's last tick", rec.Last, 100)
		assert.Equal(t, "panics, rooms and matches", []int{s.metric("room_panics_total"), s.metric("rooms"), s.metric("matches")}, []int{1, 1, 1})
		if !strings.Contains(s.log.String(), "a planted fault") {
			t.Error("the panic is not logged")
		}
	})
}

func TestPlayGoesOnWhenTheDiskFails(t *testing.T) {
	simulate(t, options{}, func(t *testing.T, s *server) {
		running := filepath.Join(s.data, "running")
		assert.OK(t, os.Remove(running))
		ann, bob := s.duel("ROOM")
		wait(12 * time.Second)
		ann.onTime(240)
		assert.Equal(t, "complaints", strings.Count(s.log.String(), "cannot write the record"), 1)
		if s.metric("store_errors_total") < 240 {
			t.Error("the failures are not counted")
		}

		assert.OK(t, os.Mkdir(running, 0o700))
		wait(time.Second)
		s.crash(bytes.Clone)
		ann.connect()
		bob.connect()
		wait(time.Second)
		s.agree(270, ann, bob)
	})
}

func TestTokensAreNeitherLoggedNorStored(t *testing.T) {
	simulate(t, options{}, func(t *testing.T, s *server) {
		ann, _ := s.duel("ROOM")
		ann.reload()
		s.stop()
		paths, _ := filepath.Glob(filepath.Join(s.data, "*", "*"))
		assert.Equal(t, "files", len(paths), 2)
		all := s.log.String()
		for _, path := range paths {
			data, err := os.ReadFile(path)
			assert.OK(t, err)
			all += string(data)
		}
		if token := ann.hello.Token[:]; strings.Contains(all, string(token)) || strings.Contains(all, hex.EncodeToString(token)) {
			t.Error("a token has been written down")
		}
	})
}

//go:build !js

package routes_test

import (
	"bytes"
	"crypto/ed25519"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"testing"
	"time"

	"ironstep/net/record"
	"ironstep/net/wire"
	"ironstep/net/ws"
	"ironstep/server/internal/community"
	"ironstep/server/internal/database"
	"ironstep/server/internal/dev/assert"
	"ironstep/server/internal/lobby"
	"ironstep/server/internal/results"
	"ironstep/server/internal/rooms"
	"ironstep/sim"
)

// The keys of these tests are numbered from 1, as their players are here.
var playerNames = []string{"", "Ann", "Bob", "Cat", "Dan"}

func publicKey(n byte) [ed25519.PublicKeySize]byte {
	return [ed25519.PublicKeySize]byte(ed25519.NewKeyFromSeed(bytes.Repeat([]byte{n}, ed25519.SeedSize)).Public().(ed25519.PublicKey))
}

func playerID(n byte) string { return ws.FormatPlayer(wire.Proof{Key: publicKey(n)}.Player()) }

// come connects the player of a key.
func (s *server) come(code string, key byte) *guest {
	return s.guest(code, playerNames[key], wire.IntentPlay).signed(key, "game.test", nil)
}

// ratedMatch arranges a queue's match for the first keys, with the odd ones against the even.
func ratedMatch(queue wire.Queue) lobby.Arrangement {
	a := lobby.Arrangement{Terms: wire.Terms{Tag: "test", Queue: queue}, Deadline: time.Now().Add(time.Minute)}
	a.Map.Name = map[wire.Queue]string{wire.Queue1v1: "crossing", wire.Queue2v2: "four-fords"}[queue]
	for i := range 2 * queue.TeamSize() {
		a.Seats = append(a.Seats, lobby.Reservation{Key: publicKey(byte(i + 1)), Name: playerNames[i+1], Team: 1 + i%2})
	}
	return a
}

func (s *server) ratedDuel(code string) (ann, bob *guest) {
	assert.OK(s.t, s.hub.Arrange(code, ratedMatch(wire.Queue1v1)))
	ann, bob = s.come(code, 1), s.come(code, 2)
	wait(time.Second)
	return ann, bob
}

var patient = options{adjust: func(c *rooms.Config) { c.AbandonTime = 10 * time.Minute }}

func getJSON[Body any](s *server, path string) (body Body) {
	s.t.Helper()
	status, data := s.get(path)
	if err := json.Unmarshal(data, &body); status != http.StatusOK || err != nil {
		s.t.Fatalf("%s answered %d: %s", path, status, data)
	}
	return body
}

func (s *server) ladder() (lines []string) {
	s.t.Helper()
	for _, p := range getJSON[ws.Ladder](s, "/api/ladder?queue=1v1").Players {
		lines = append(lines, fmt.Sprintf("%s %d %d-%d", p.Name, p.Rating, p.Wins, p.Losses))
	}
	return lines
}

var annHasWon = []string{"Ann 1662 1-0", "Bob 1338 0-1"}

func (s *server) tagged(tag string) (all []*results.Result) {
	assert.OK(s.t, s.db.Read(s.t.Context(), func(tx *database.Tx) (err error) {
		all, err = community.Tagged(tx, tag)
		return err
	}))
	return all
}

func (g *guest) matchID() string {
	g.mu.Lock()
	defer g.mu.Unlock()
	return record.FormatID(g.follower.Header().ID)
}

func TestARatedRoomKeepsItsSeatsAndTermsAndMovesRatings(t *testing.T) {
	simulate(t, options{}, func(t *testing.T, s *server) {
		a := ratedMatch(wire.Queue1v1)
		a.Options = wire.Options{Credits: 99_999, Takeover: true, Match: sim.Options{ShortGame: true}}
		assert.OK(t, s.hub.Arrange("ROOM", a))
		stranger := s.come("ROOM", 3)
		stranger.do(&wire.Sit{Seat: 1}, &wire.Start{}, &wire.Kick{Member: 1}).expect(wire.RefusedArranged, wire.RefusedNotOwner, wire.RefusedNotOwner)
		ann := s.come("ROOM", 1)
		side := ann.now().room.Seats[0].Side
		side.Faction = "foundry"
		ann.do(&wire.SetSide{Seat: 0, Side: side}).expect()
		side.Handicap = 10
		ann.do(&wire.SetSide{Seat: 0, Side: side}, &wire.SetOptions{}, &wire.SetName{Name: "Bob"}).expect(wire.RefusedArranged, wire.RefusedArranged, wire.RefusedArranged)
		assert.Equal(t, "the rooms listed while it waits", len(s.list()), 0)

		s.stop()
		s.start()
		assert.OK(t, s.hub.Arrange("ROOM", a))
		a.Tag = "another"
		assert.Equal(t, "arranging over it", s.hub.Arrange("ROOM", a), rooms.ErrCodeTaken)
		ann, bob := s.come("ROOM", 1), s.come("ROOM", 2)
		wait(time.Second)
		s.agree(10, ann, bob)
		room, id := ann.now().room, ann.matchID()
		assert.Equal(t, "its options", room.Options, wire.Options{Public: true, Credits: room.Options.Credits, DelaySeconds: 120})
		assert.Equal(t, "the credits are standard", room.Options.Credits != 99_999, true)
		assert.Equal(t, "the front page", getJSON[ws.Front](s, "/api/front").Live[0].Players[0],
			ws.MatchPlayer{ID: playerID(1), Name: "Ann", Faction: "foundry", Team: 1, Rating: 1500, Provisional: true})
		for _, path := range []string{"/m/" + id, "/m/" + id + "?t=0", "/m/" + id + "/map.png", "/api/matches/" + id, "/api/matches/" + id + "/record"} {
			if status, _ := s.get(path); status == http.StatusOK {
				t.Errorf("%s answers while the match runs", path)
			}
		}

		bob.order(surrender)
		wait(time.Second)
		assert.Equal(t, "the ladder", s.ladder(), annHasWon)
		if m := getJSON[ws.Match](s, "/api/matches/"+id); !m.Rated || *m.Winner != 1 || m.Players[1].Change != -162 || !m.Replay {
			t.Errorf("the match is %+v", m)
		}
		assert.Equal(t, "the recent matches", getJSON[ws.Front](s, "/api/front").Recent[0].ID, id)
		ann.do(&wire.Rematch{}).expect(wire.RefusedArranged)
		s.stop()
		s.start()
		wait(time.Second)
		assert.Equal(t, "the ladder after a restart", s.ladder(), annHasWon)
	})
}

func TestAnArrangementThatCannotBePlayedIsRefused(t *testing.T) {
	simulate(t, options{}, func(t *testing.T, s *server) {
		for name, spoil := range map[string]func(*lobby.Arrangement){
			"no tag":          func(a *lobby.Arrangement) { a.Tag = "" },
			"an unknown map":  func(a *lobby.Arrangement) { a.Map.Name = "atlantis" },
			"a rated bot":     func(a *lobby.Arrangement) { a.Seats[1] = lobby.Reservation{Bot: "easy", Team: 2} },
			"one key twice":   func(a *lobby.Arrangement) { a.Seats[1].Key = a.Seats[0].Key },
			"one team":        func(a *lobby.Arrangement) { a.Queue, a.Seats[1].Team = wire.Unrated, 1 },
			"no team":         func(a *lobby.Arrangement) { a.Seats[1].Team = 0 },
			"too few for 2v2": func(a *lobby.Arrangement) { a.Queue = wire.Queue2v2 },
		} {
			a := ratedMatch(wire.Queue1v1)
			if spoil(&a); s.hub.Arrange("ROOM", a) == nil {
				t.Fatalf("%s was arranged", name)
			}
		}
	})
}

func TestANoShowIsReportedOnceWhateverFails(t *testing.T) {
	simulate(t, options{}, func(t *testing.T, s *server) {
		a := ratedMatch(wire.Queue1v1)
		a.AwaitReady = true
		assert.OK(t, s.hub.Arrange("ROOM", a))
		wait(50 * time.Second)
		s.stop()
		wait(time.Hour)
		s.start()
		ann, _ := s.come("ROOM", 1).do(&wire.SetReady{Ready: true}), s.come("ROOM", 2)
		wait(100 * time.Second)
		ann.expect()
		back := s.loseDatabase()
		wait(30 * time.Second)
		ann.expect(wire.RefusedNoShow)
		back()
		s.stop()
		s.start()
		wait(2 * time.Second)
		reports := s.tagged("test")
		if len(reports) != 1 || reports[0].Ending != results.NoShow || reports[0].Seats[0].Presence != results.Present || reports[0].Seats[1].Presence != results.Absent {
			t.Fatalf("the reports are %+v", reports)
		}
		assert.Equal(t, "open rooms, listed matches and rated players",
			[]int{s.metric("rooms"), len(getJSON[ws.MatchList](s, "/api/matches").Matches), len(s.ladder())}, []int{0, 0, 0})
	})
}

func TestTwoMinutesAwayInAllLoseARatedMatch(t *testing.T) {
	simulate(t, patient, func(t *testing.T, s *server) {
		ann, bob := s.ratedDuel("ROOM")
		for _, away := range []time.Duration{15 * time.Second, 60 * time.Second} { // the first is too short to count
			bob.cut()
			wait(away)
			bob = s.come("ROOM", 2)
			wait(time.Second)
		}
		bob.cut()
		wait(58 * time.Second)
		assert.Equal(t, "the state just before", ann.now().room.State, wire.RoomPlaying)
		wait(3 * time.Second)
		assert.Equal(t, "the ladder", s.ladder(), annHasWon)
		assert.Equal(t, "his presence", s.tagged("test")[0].Seats[1].Presence, results.Absent)
		s.record("ROOM")
	})
}

func TestAStandInsWinEarnsNothingAndAForfeitIsALoss(t *testing.T) {
	simulate(t, patient, func(t *testing.T, s *server) {
		assert.OK(t, s.hub.Arrange("ROOM", ratedMatch(wire.Queue2v2)))
		ann, bob, cat, dan := s.come("ROOM", 1), s.come("ROOM", 2), s.come("ROOM", 3), s.come("ROOM", 4)
		wait(time.Second)
		ann.cut()
		wait(121 * time.Second)
		s.come("ROOM", 1) // too late
		cat.do(&wire.Leave{})
		bob.order(surrender)
		dan.order(surrender)
		wait(time.Second)
		var changes []int
		for _, p := range getJSON[ws.Match](s, "/api/matches/"+bob.matchID()).Players {
			changes = append(changes, p.Change)
		}
		assert.Equal(t, "the changes", changes, []int{-162, -162, 0, -162})
	})
}

func TestARestartCostsNobody(t *testing.T) {
	for name, c := range map[string]struct {
		left, returns bool
		ladder        []string
	}{
		"he comes back late":  {returns: true, ladder: []string{"Bob 1662 1-0", "Ann 1338 0-1"}},
		"he never comes back": {},
		"he had left before":  {left: true, ladder: annHasWon},
	} {
		t.Run(name, func(t *testing.T) {
			simulate(t, patient, func(t *testing.T, s *server) {
				_, bob := s.ratedDuel("ROOM")
				if c.left {
					bob.do(&wire.Leave{})
					wait(time.Second)
				}
				s.stop()
				wait(time.Hour)
				s.start()
				ann := s.come("ROOM", 1)
				wait(2 * time.Minute)
				if c.returns {
					s.come("ROOM", 2)
					wait(15 * time.Second)
					ann.order(surrender)
				}
				wait(15 * time.Second)
				assert.Equal(t, "the ladder", s.ladder(), c.ladder)
				assert.Equal(t, "the results", len(s.tagged("test")), 1)
				if c.ladder == nil {
					ann.expect(wire.RefusedCalledOff)
				}
			})
		})
	}
}

// loseDatabase takes the file away, until the function that it returns is called.
func (s *server) loseDatabase() (back func()) {
	path := filepath.Join(s.data, database.FileName)
	assert.OK(s.t, os.Rename(path, path+".away"))
	return func() { assert.OK(s.t, os.Rename(path+".away", path)) }
}

func (s *server) lockDatabase() (back func()) {
	other, release := database.OpenFolder(s.data), make(chan struct{})
	locked := func(*database.Tx) error {
		<-release
		return errors.New("nothing to write")
	}
	go func() { _ = other.Write(s.t.Context(), locked) }()
	wait(0)
	return func() {
		close(release)
		assert.OK(s.t, other.Close())
	}
}

// fillDatabase leaves the file no page to grow by, and none free that a match's row fits in.
func (s *server) fillDatabase() (back func()) {
	write := func(statements ...string) {
		for _, statement := range statements {
			assert.OK(s.t, s.db.Write(s.t.Context(), func(tx *database.Tx) error { return tx.Exec(statement) }))
		}
	}
	write(`CREATE TABLE ballast (b BYTEA)`, `CREATE TRIGGER weigh AFTER INSERT ON seats BEGIN INSERT INTO ballast VALUES (zeroblob(100000)); END`,
		`PRAGMA max_page_count = 1`)
	return func() { write(`PRAGMA max_page_count = 1000000`) }
}

func TestPlayGoesOnWithoutTheDatabaseAndTheResultArrivesLater(t *testing.T) {
	for name, fail := range map[string]func(*server) func(){"locked": (*server).lockDatabase, "full": (*server).fillDatabase, "lost": (*server).loseDatabase} {
		t.Run(name, func(t *testing.T) {
			simulate(t, options{}, func(t *testing.T, s *server) {
				ann, bob := s.ratedDuel("RATED")
				back, began := fail(s), time.Now()
				cat := s.guest("FRIENDS", "Cat", wire.IntentCreate).signed(3, "game.test", nil)
				dan := s.come("FRIENDS", 4).do(&wire.SetReady{Ready: true})
				cat.do(&wire.Start{})
				assert.Equal(t, "the time to open a private room and start", time.Since(began), 0)
				bob.order(surrender)
				wait(5 * time.Second)
				cat.onTime(90)
				dan.onTime(90)
				assert.Equal(t, "the rated room", ann.now().room.State, wire.RoomFinished)
				assert.Equal(t, "the results that wait", s.metric("results_waiting"), 1)
				if m := getJSON[ws.Match](s, "/api/matches/"+ann.matchID()); !m.Pending || *m.Winner != 1 {
					t.Errorf("meanwhile the match is %+v", m)
				}
				back()
				wait(5 * time.Second)
				assert.Equal(t, "the ladder", s.ladder(), annHasWon)
				assert.Equal(t, "the results that wait then", s.metric("results_waiting"), 0)
				assert.Equal(t, "a name that was used meanwhile", getJSON[ws.Player](s, "/api/players/cat").ID, playerID(3))
			})
		})
	}
}

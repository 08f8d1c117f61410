//go:build !js

package routes_test

import (
	"encoding/json"
	"fmt"
	"log/slog"
	"net/http"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"ironstep/assets"
	"ironstep/fog"
	"ironstep/game/bot"
	"ironstep/net/host"
	"ironstep/net/record"
	"ironstep/net/wire"
	"ironstep/net/ws"
	"ironstep/server/internal/dev/assert"
	"ironstep/server/internal/rooms"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

var surrender = sim.Order{Verb: sim.Surrender}

func (s *server) list() []ws.Listing {
	s.t.Helper()
	var list ws.RoomList
	_, body := s.get("/api/rooms")
	assert.OK(s.t, json.Unmarshal(body, &list))
	return list.Rooms
}

// record fetches a room's last record, and replays it against its hashes.
func (s *server) record(code string) (*record.Record, *record.State) {
	s.t.Helper()
	return s.verify("/api/rooms/" + code + "/record")
}

func matchPath(id uint64) string { return fmt.Sprintf("/api/matches/%016x/record", id) }

func (s *server) verify(path string) (*record.Record, *record.State) {
	s.t.Helper()
	_, body := s.get(path)
	rec, err := record.Open(body)
	assert.OK(s.t, err)
	end, err := rec.Verify(func(rules.Tick) error { return nil })
	assert.OK(s.t, err)
	return rec, end
}

func upload(kind wire.FileKind, name string, data []byte) (messages []wire.Message) {
	for _, part := range wire.UploadParts(kind, name, data) {
		messages = append(messages, part)
	}
	return messages
}

func TestARoomGoesFromLobbyToResultAndRematch(t *testing.T) {
	simulate(t, options{}, func(t *testing.T, s *server) {
		if _, body := s.get("/api/rooms"); strings.TrimSpace(string(body)) != `{"rooms":[]}` {
			t.Errorf("an empty list is %s", body)
		}
		ann := s.enter("ROOM42", "Ann", wire.IntentCreate)
		assert.Equal(t, "the list", s.list(), []ws.Listing{{Code: "ROOM42", State: "lobby", Players: 1, Open: 1, Owner: "Ann", Map: "crossing"}})
		bob := s.enter("room42", "Bob", wire.IntentPlay)
		ann.do(&wire.Start{}).expect(wire.RefusedNotReady)
		bob.do(&wire.Ping{RTTMillis: 42}, &wire.SetReady{Ready: true}, &wire.Start{}).expect(wire.RefusedNotOwner)
		assert.Equal(t, "Bob's ping", ann.now().room.Seats[1].PingMillis, 42)
		ann.do(&wire.Start{}).expect()

		wait(12 * time.Second)
		late := s.enter("ROOM42", "Late", wire.IntentPlay)
		wait(time.Second)
		s.agree(250, ann, bob, late)
		assert.Equal(t, "the latecomer's seat", late.now().follower.Seat(), wire.NoSeat)
		assert.Equal(t, "the list", s.list(), []ws.Listing{{Code: "ROOM42", State: "playing", Players: 2, Spectators: 1, Tick: 260, Owner: "Ann", Map: "crossing"}})
		status, _ := s.get("/api/rooms/ROOM42/record")
		assert.Equal(t, "a running match's record", status, http.StatusNotFound)

		bob.order(surrender)
		wait(3 * time.Second)
		assert.Equal(t, "the state", s.list()[0].State, "finished")
		rec, end := s.record("room42")
		assert.Equal(t, "the result", fmt.Sprint(rec.Truncated, end.World.Outcome()), fmt.Sprint(false, sim.Outcome{Over: true, Winner: 1}))

		late.do(&wire.Rematch{}).expect(wire.RefusedNotOwner)
		bob.do(&wire.Rematch{})
		ann.do(&wire.Rematch{}, &wire.Start{}).expect()
		wait(2 * time.Second)
		s.agree(30, ann, bob, late)
		if second := late.now(); second.room.Match != 2 || second.follower.Header().ID == rec.ID {
			t.Errorf("the rematch is not a new match: %+v", second.room)
		}
	})
}

// logHook is given each line of a log.
type logHook func(line string)

func (hook logHook) Write(p []byte) (int, error) {
	hook(string(p))
	return len(p), nil
}

func TestTheRecordIsThereAsSoonAsTheEndIsAnnounced(t *testing.T) {
	var fetch func() int
	var status chan int
	// The server logs a match's end between announcing it and shelving the record.
	hook := logHook(func(line string) {
		if strings.Contains(line, "match finished") {
			go func() { status <- fetch() }()
			for i := 0; i < 100_000 && len(status) == 0; i++ {
				runtime.Gosched()
			}
		}
	})
	simulate(t, options{adjust: func(c *rooms.Config) { c.Log = slog.New(slog.NewTextHandler(hook, nil)) }}, func(t *testing.T, s *server) {
		status, fetch = make(chan int, 1), func() int { code, _ := s.get("/api/rooms/ROOM/record"); return code }
		ann, _ := s.duel("ROOM")
		ann.order(surrender)
		assert.Equal(t, "the status", <-status, http.StatusOK)
	})
}

func TestAPlayerComesBackWithEveryOrderAppliedOnce(t *testing.T) {
	simulate(t, options{}, func(t *testing.T, s *server) {
		ann, bob := s.duel("ROOM")
		wait(time.Second)
		bob.order(sim.Order{Verb: sim.Stop})
		bob.cut()
		bob.order(sim.Order{Verb: sim.Stop})
		wait(3 * time.Second)
		assert.Equal(t, "Bob is shown as connected", ann.now().room.Seats[1].Connected, false)
		bob.connect()
		wait(15 * time.Second)
		bob.reload()

		twin := s.guest("ROOM", "Not Bob", wire.IntentWatch)
		twin.hello.Token = bob.hello.Token
		twin.connect()
		bob.expect(wire.RefusedReplaced)
		wait(time.Second)
		s.agree(380, ann, twin)
		twin.order(surrender)
		wait(time.Second)
		_, end := s.record("ROOM")
		assert.Equal(t, "the orders applied", end.Applied[:2], []uint32{0, 3})
		ann.onTime(400)
	})
}

func TestANewcomerTakesOverABotWhereTheRoomAllows(t *testing.T) {
	for _, c := range []struct {
		options wire.Options
		seat    int
	}{
		{wire.Options{}, wire.NoSeat},
		{wire.Options{Takeover: true}, 1},
		{wire.Options{Takeover: true, DelaySeconds: 30}, wire.NoSeat},
	} {
		simulate(t, options{}, func(t *testing.T, s *server) {
			ann := s.enter("ROOM", "Ann", wire.IntentCreate)
			ann.do(&wire.SetOptions{Options: c.options}, &wire.SetHolder{Seat: 1, Holder: wire.SeatBot, Level: "easy"}, &wire.Start{})
			wait(time.Second)
			watcher, bob := s.enter("ROOM", "Watcher", wire.IntentWatch), s.enter("ROOM", "Bob", wire.IntentPlay)
			assert.Equal(t, "Bob's seat in the room", ann.now().room.SeatOf(bob.now().id), c.seat)
			assert.Equal(t, "Bob's seat in the match", bob.now().follower.Seat(), c.seat)
			watcher.do(&wire.Sit{Seat: 1}, &wire.Sit{Seat: 0}).expect(wire.RefusedNotNow, wire.RefusedNotNow)
		})
	}
}

func TestTheListKeepsToTheDelayAndLeavesOutPrivateRooms(t *testing.T) {
	simulate(t, options{}, func(t *testing.T, s *server) {
		s.duel("SECRET", &wire.SetOptions{})
		s.duel("LATE", &wire.SetOptions{Options: wire.Options{Public: true, DelaySeconds: 30}})
		wait(31 * time.Second)
		if list := s.list(); len(list) != 1 || list[0].Code != "LATE" || list[0].Tick != 20 {
			t.Errorf("the list is %+v", list)
		}
	})
}

func TestChatAndBeaconsReachOnlyTheirAudience(t *testing.T) {
	simulate(t, options{}, func(t *testing.T, s *server) {
		ann, bob := s.duel("ROOM")
		eve := s.enter("ROOM", "ann\u202e", wire.IntentWatch)
		ann.do(&wire.Say{Text: "<b>gl</b>\n\u202ehf"}, &wire.Say{Team: true, Text: "rush"}, &wire.Beacon{Seat: 1, X: 3, Y: 4})
		eve.do(&wire.Say{Text: "Bob is north"}, &wire.Beacon{}).expect(wire.RefusedNotNow)
		wait(time.Second)

		all := wire.Chat{From: 1, Name: "Ann", Seat: 0, To: wire.ToAll, Text: "<b>gl</b> hf"}
		assert.Equal(t, "Ann's chat", ann.now().chats, []wire.Chat{all, {From: 1, Name: "Ann", Seat: 0, To: wire.ToTeam, Text: "rush"}})
		assert.Equal(t, "Bob's chat", bob.now().chats, []wire.Chat{all})
		assert.Equal(t, "Eve's chat", eve.now().chats, []wire.Chat{all, {From: 3, Name: "ann 2", Seat: wire.NoSeat, To: wire.ToSpectators, Text: "Bob is north"}})
		assert.Equal(t, "the beacons", [][]wire.Beacon{ann.now().beacons, bob.now().beacons, eve.now().beacons}, [][]wire.Beacon{{{Seat: 0, X: 3, Y: 4}}, nil, nil})
	})
}

func TestABeaconCallsAnAlliedBot(t *testing.T) {
	withBots := func(c *rooms.Config) { c.NewBot = host.Bots(bot.Parse, bot.Profile.New) }
	simulate(t, options{adjust: withBots}, func(t *testing.T, s *server) {
		ann, _ := s.duel("ROOM", &wire.SetMap{MapChoice: wire.MapChoice{Name: "four-fords"}}, &wire.SetHolder{Seat: 2, Holder: wire.SeatBot, Level: "easy"},
			&wire.SetSide{Seat: 2, Side: wire.Side{Team: 1, Colour: 2}})
		wait(20 * time.Second)
		var v fog.View
		ann.now().follower.Look(&v, 0)
		at := v.Players[2].Start.Centre().Toward(v.Map.Bounds().Centre(), 20*fixed.One).Cell()
		there := func() bool {
			return ann.now().follower.Look(&v, 0) && slices.ContainsFunc(v.Entities, func(e fog.Entity) bool {
				return e.Owner == 2 && e.Pos.Within(at.Centre(), 5*fixed.One)
			})
		}
		assert.Equal(t, "the ally goes there unasked", there(), false)
		ann.do(&wire.Beacon{X: int(at.X), Y: int(at.Y)})
		wait(20 * time.Second)
		assert.Equal(t, "the ally goes there", there(), true)
	})
}

func TestTheOwnersFilesReachEveryoneWithTheMatch(t *testing.T) {
	simulate(t, options{}, func(t *testing.T, s *server) {
		mod := strings.Replace(string(assets.Rules()), `name = "Standard"`, `name = "Modded"`, 1)
		ownMap := "\ufeff" + strings.ReplaceAll(strings.Replace(string(assets.Map("crossing")), `"Crossing"`, `"Mine"`, 1), "\n", "\r\n")
		ann, bob := s.duel("ROOM", append(upload(wire.FileRules, "mod.toml", []byte(mod)), upload(wire.FileMap, "mine.toml", []byte(ownMap))...)...)
		wait(time.Second)
		s.agree(10, ann, bob)
		setup := bob.now().follower.Header().Setup
		assert.Equal(t, "Bob's rules and map", setup.Rules.Name+" "+setup.Map.Name, "Modded Mine")

		cat := s.enter("OTHER", "Cat", wire.IntentCreate)
		cat.do(upload(wire.FileMap, "bad.toml", []byte("[map]\nterrain = 7\n"))...)
		if refusals := cat.now().refusals; len(refusals) != 1 || !strings.Contains(refusals[0].Detail, "bad.toml") {
			t.Errorf("a broken map got %v", refusals)
		}
		cat.do(upload(wire.FileMap, "huge.toml", make([]byte, rules.MaxFileBytes+1))...)
		cat.do(upload(wire.FileRecord, "photo.png", []byte("\x89PNG\r\n"))...)
		cat.expect(wire.RefusedFile, wire.RefusedFile, wire.RefusedFile)
		assert.Equal(t, "the map after bad files", cat.now().room.OwnMap, "")
	})
}

func TestASavedMatchGoesOnInANewRoom(t *testing.T) {
	simulate(t, options{}, func(t *testing.T, s *server) {
		ann, bob := s.duel("OLD", &wire.SetMap{MapChoice: wire.MapChoice{Name: wire.RandomMap, Seed: 7, Players: 2}})
		wait(5 * time.Second)
		ann.cut()
		bob.cut()
		wait(63 * time.Second)
		assert.Equal(t, "rooms after the match was abandoned", s.metric("rooms")+s.metric("matches"), 0)
		_, file := s.get("/api/rooms/OLD/record")
		old, _ := s.record("OLD")

		cat, dan := s.duel("NEW", upload(wire.FileRecord, "old.ironstep", file)...)
		wait(2 * time.Second)
		s.agree(old.Last+20, cat, dan)
		assert.Equal(t, "the map", dan.now().follower.Header().Setup.Map.Name, "Random 7")

		eve, _ := s.duel("CUT", upload(wire.FileRecord, "cut.ironstep", file[:len(file)-100])...)
		assert.Equal(t, "where a cut record goes on from", eve.now().follower.First(), old.Last/record.KeyframeTicks*record.KeyframeTicks)
	})
}

func TestALobbyOutlastsABreakAndThenCloses(t *testing.T) {
	simulate(t, options{}, func(t *testing.T, s *server) {
		ann, bob, eve := s.enter("ROOM", "Ann", wire.IntentCreate), s.enter("ROOM", "Bob", wire.IntentPlay), s.enter("ROOM", "Eve", wire.IntentWatch)
		ann.do(&wire.Kick{Member: eve.now().id})
		eve.connect().expect(wire.RefusedKicked, wire.RefusedKicked)

		ann.reload()
		assert.Equal(t, "the owner after a reload", bob.now().room.Owner, ann.now().id)
		ann.cut()
		wait(20 * time.Second)
		assert.Equal(t, "the owner after a while", bob.now().room.Owner, bob.now().id)
		wait(10 * time.Minute)
		assert.Equal(t, "Ann's seat much later", bob.now().room.Seats[0].Holder, wire.SeatOpen)

		bob.expect()
		bob.do(&wire.Leave{})
		wait(2 * time.Second)
		s.enter("ROOM", "Cat", wire.IntentPlay).expect(wire.RefusedNoRoom)
	})
}

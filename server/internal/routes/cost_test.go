//go:build !js

package routes_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"ironstep/fog"
	"ironstep/net/catalog"
	"ironstep/net/host"
	"ironstep/net/record"
	"ironstep/net/wire"
	"ironstep/server/internal/dev/assert"
	"ironstep/server/internal/limits"
	"ironstep/server/internal/rooms"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

var againstABot = []wire.Message{&wire.SetHolder{Seat: 1, Holder: wire.SeatBot, Level: "easy"}, &wire.Start{}}

// hookedBots calls hook whenever a bot is made, as it is when its match is resumed, and whenever one could think.
func hookedBots(made, thinks *atomic.Pointer[func()]) options {
	return options{adjust: func(c *rooms.Config) {
		c.NewBot = func(string, sim.Seat, uint64) (host.Bot, error) {
			call(made)
			return hookedBot{thinks}, nil
		}
	}}
}

type hookedBot struct{ thinks *atomic.Pointer[func()] }

func (b hookedBot) Due(rules.Tick) bool {
	call(b.thinks)
	return false
}

func (hookedBot) Think(*fog.View) []sim.Order { return nil }

// call runs a hook once, if it is set.
func call(hook *atomic.Pointer[func()]) {
	if f := hook.Swap(nil); f != nil {
		(*f)()
	}
}

func TestSlowWorkHoldsUpNeitherListeningNorPings(t *testing.T) {
	var made, thinks atomic.Pointer[func()]
	simulate(t, hookedBots(&made, &thinks), func(t *testing.T, s *server) {
		cat := s.enter("HEAVY", "Cat", wire.IntentCreate).do(againstABot...)
		wait(time.Second)
		s.stop()
		made.Store(new(func() { time.Sleep(8 * time.Second) }))
		began := time.Now()
		s.start()
		assert.Equal(t, "the time to listen", time.Since(began), 0)
		wait(0)
		cat.connect()

		ann := s.enter("ROOM", "Ann", wire.IntentCreate)
		ann.do(upload(wire.FileRules, "", nil)...).do(againstABot...).do(&wire.Ping{}, &wire.Say{Text: "soon"})
		assert.Equal(t, "pongs, lines and the state meanwhile", fmt.Sprint(ann.now().pongs, len(ann.now().chats), ann.now().room.State), "1 1 lobby")
		wait(9 * time.Second)
		ann.expect()
		s.agree(15, ann)
		s.agree(35, cat)
	})
}

func TestAResumedMatchWaitsForItsPlayers(t *testing.T) {
	simulate(t, options{}, func(t *testing.T, s *server) {
		ann, bob := s.duel("ROOM")
		wait(time.Second)
		s.crash(bytes.Clone)
		wait(40 * time.Second)
		ann.connect()
		wait(8 * time.Second)
		assert.Equal(t, "the tick before both are back", ann.now().follower.Tick(), 20)
		bob.connect()
		wait(time.Second)
		s.agree(35, ann, bob)
	})
}

func TestAMatchThatKillsTheServerAgainIsSetAside(t *testing.T) {
	for _, when := range []string{"in resuming", "in its next turn"} {
		var made, thinks atomic.Pointer[func()]
		simulate(t, hookedBots(&made, &thinks), func(t *testing.T, s *server) {
			cat := s.enter("FATAL", "Cat", wire.IntentCreate).do(againstABot...)
			ann, bob := s.duel("GOOD")
			wait(time.Second)
			s.stop()

			// The hook notes the folder as the death would leave it.
			running, remains := filepath.Join(s.data, "running"), filepath.Join(s.data, "remains")
			die := new(func() {
				time.Sleep(time.Millisecond) // for the other rooms to come to rest
				if err := os.CopyFS(remains, os.DirFS(running)); err != nil {
					t.Error(err)
				}
			})
			if when == "in resuming" {
				made.Store(die)
			} else {
				thinks.Store(die)
			}
			s.start()
			cat.connect()
			wait(time.Second)
			s.stop()
			assert.OK(t, os.RemoveAll(running))
			assert.OK(t, os.Rename(remains, running))

			s.start()
			cat.hello.Intent = wire.IntentPlay
			cat.connect().expect(wire.RefusedNoRoom)
			rec, _ := s.record("FATAL")
			assert.Equal(t, "the last tick that is kept after a death "+when, rec.Last, 20)
			ann.connect()
			bob.connect()
			wait(time.Second)
			s.agree(35, ann, bob)
			s.crash(bytes.Clone) // a death between its turns is not its fault
			ann.connect().expect()
		})
	}
}

// crowdedSave returns the upload of a saved duel in which the first player has many idle riflemen.
func crowdedSave(t *testing.T, riflemen int32) []wire.Message {
	standard := catalog.Standard()
	open, err := rules.ParseMap([]byte("[map]\nterrain = \"\"\"\n" + strings.Repeat(strings.Repeat(".", 128)+"\n", 120) +
		strings.Repeat(".", 10) + "1" + strings.Repeat(".", 106) + "2" + strings.Repeat(".", 10) + "\n" +
		strings.Repeat(strings.Repeat(".", 128)+"\n", 7) + "\"\"\"\n"))
	assert.OK(t, err)
	header := record.Header{Players: make([]record.Player, 2), Setup: sim.Setup{Rules: standard, Map: open, Seats: []sim.SeatSetup{{Team: 1}, {Team: 2, Start: 1}}}}
	for i := range riflemen {
		header.Setup.Spawns = append(header.Setup.Spawns, sim.Spawn{Kind: standard.Kind("rifleman").Index, At: fixed.Cell{X: i % 100, Y: i / 100}})
	}
	var file bytes.Buffer
	_, err = host.New(header, host.Config{Journal: &file}, 0)
	assert.OK(t, err)
	return upload(wire.FileRecord, "crowd.ironstep", file.Bytes())
}

func TestAnAddressGetsOnlySoMuchMemoryForItsMatches(t *testing.T) {
	save := crowdedSave(t, 3000)
	tight := func(c *rooms.Config) { c.Memory = limits.Budget{PerAddress: 10 << 20, Total: 100 << 20} }
	simulate(t, options{adjust: tight}, func(t *testing.T, s *server) {
		start := func(address byte, code string) *guest {
			return s.enterFrom(address, code, "Eve", wire.IntentCreate).do(save...).do(&wire.Start{})
		}
		first := start(1, "ONE")
		start(1, "TWO").expect()
		start(1, "THREE").expect(wire.RefusedHeavy)
		start(2, "FOUR").expect()
		s.duel("DUEL")

		// A lower budget after a restart is how a match that has grown looks to it.
		s.options.adjust = func(c *rooms.Config) { c.Memory = limits.Budget{PerAddress: 5 << 20} }
		s.crash(bytes.Clone)
		wait(2 * time.Second)
		assert.Equal(t, "matches left, and closed", []int{s.metric("matches"), strings.Count(s.log.String(), "match closed")}, []int{3, 1})
		first.expect()
	})
}

func TestSpectatorsWhoNeverReadCostLittle(t *testing.T) {
	simulate(t, options{}, func(t *testing.T, s *server) {
		ann, _ := s.duel("ROOM")
		wait(60 * time.Second)
		for i := range 60 {
			g := s.guest("ROOM", "Deaf", wire.IntentWatch)
			socket := g.dial()
			assert.OK(t, write(socket, &g.hello))
			assert.OK(t, write(socket, &wire.Join{}))
			go func() {
				for n := i; write(socket, &wire.Fetch{Tick: rules.Tick(n % 6 * record.KeyframeTicks)}) == nil; n++ {
					time.Sleep(100 * time.Millisecond)
				}
			}()
		}
		wait(20 * time.Second)
		ann.onTime(1600)
		if held := s.metric("buffer_bytes"); held == 0 || held > 60*50_000 { // a copy of each answer would be 60 MB
			t.Errorf("the sockets hold %d bytes", held)
		}
	})
}

func TestUploadsThatNeverEndAreHeldToABudget(t *testing.T) {
	const budget = 1 << 20
	simulate(t, options{adjust: func(c *rooms.Config) { c.Buffers.PerAddress = budget }}, func(t *testing.T, s *server) {
		ann, _ := s.duel("ROOM")
		parts := upload(wire.FileRecord, "endless", make([]byte, 400<<10))
		for i := range 10 {
			s.enter(fmt.Sprint("EVE", i), "Eve", wire.IntentCreate).do(parts[:len(parts)-1]...)
		}
		wait(5 * time.Second)
		ann.onTime(100)
		if held, cut := s.metric("buffer_bytes"), s.metric(`dropped_connections_total{reason="over_budget"}`); held > budget || cut != 8 {
			t.Errorf("the sockets hold %d bytes, after %d were cut", held, cut)
		}
	})
}

func TestAJoinOnTheHeelsOfAStartIsAnswered(t *testing.T) {
	simulate(t, options{}, func(t *testing.T, s *server) {
		g := s.guest("ROOM", "Script", wire.IntentCreate)
		socket := g.dial()
		for _, m := range []wire.Message{&g.hello, againstABot[0], &wire.Start{}, &wire.Join{}} {
			assert.OK(t, write(socket, m))
		}
		for synced := false; !synced; {
			_, data, err := socket.Read(t.Context())
			assert.OK(t, err)
			message, _ := wire.Decode(data)
			_, synced = message.(*wire.Sync)
		}
	})
}

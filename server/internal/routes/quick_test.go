//go:build !js

package routes_test

import (
	"testing"
	"time"

	"ironstep/net/wire"
	"ironstep/net/ws"
	"ironstep/server/internal/database"
	"ironstep/server/internal/dev/assert"
	"ironstep/server/internal/rooms"
)

var duelSeek = wire.Seek{Mode: wire.Mode1v1}

// seekIn queues the player of a key, from a window.
func (s *server) seekIn(window wire.Window, key byte, seek wire.Seek) *guest {
	g := s.guest(ws.QueueCode, playerNames[key], wire.IntentPlay)
	g.hello.Window = window
	g.signed(key, "game.test", nil).do(&seek)
	wait(time.Second)
	return g
}

func (s *server) seek(key byte, seek wire.Seek) *guest {
	return s.seekIn(wire.Window{ID: uint64(time.Now().UnixNano()), Move: true}, key, seek)
}

func (s *server) at(stage wire.Stage, guests ...*guest) {
	s.t.Helper()
	for _, g := range guests {
		if ticket := g.now().ticket; ticket == nil || ticket.Stage != stage {
			s.t.Fatalf("%s has %+v, and not stage %d", g.hello.Name, ticket, stage)
		}
	}
}

func accept(guests ...*guest) {
	for _, g := range guests {
		g.do(&wire.Accept{Offer: g.now().ticket.Offer})
	}
	wait(time.Second)
}

// meet takes the players of the first keys from their offer into its match, and returns them there.
func (s *server) meet(seekers ...*guest) (players []*guest) {
	s.t.Helper()
	s.at(wire.StageOffered, seekers...)
	accept(seekers...)
	s.at(wire.StageFound, seekers...)
	for i, g := range seekers {
		players = append(players, s.come(g.now().ticket.Room, byte(i+1)))
		g.do(&wire.Leave{})
	}
	wait(time.Second)
	s.agree(10, players...)
	return players
}

func (g *guest) seat() wire.Seat {
	now := g.now()
	return now.room.Seats[now.room.SeatOf(now.id)]
}

func TestStrangersMeetByQuickMatchAndTheirRatingsMove(t *testing.T) {
	simulate(t, options{}, func(t *testing.T, s *server) {
		ann := s.seek(1, wire.Seek{Mode: wire.Mode1v1, Vetoes: []string{"crossing"}})
		assert.Equal(t, "her ticket", *ann.now().ticket, wire.Ticket{Stage: wire.StageSeeking, Mode: wire.Mode1v1, Name: "Ann", Rating: 1500, Provisional: true, Online: 1, Waiting: 1})
		assert.Equal(t, "the crowd", getJSON[ws.Crowd](s, "/api/queue"), ws.Crowd{Online: 1, Waiting: map[wire.Mode]int{"1v1": 1, "2v2": 0, "coop": 0}})
		ann.do(&wire.Seek{Faction: "foundry", Vetoes: []string{"cold-lake", "drawbridge", "dry-gulch"}})
		wait(10 * time.Minute)
		players := s.meet(ann, s.seek(2, wire.Seek{Mode: wire.Mode1v1, Vetoes: []string{"high-table", "longshore", "market-town"}}))
		room := players[0].now().room
		assert.Equal(t, "the map, her faction and the queue", []string{room.Map.Name, players[0].seat().Faction, string(room.Arranged.Queue)}, []string{"crossing", "foundry", "1v1"})
		players[1].order(surrender)
		wait(time.Second)
		assert.Equal(t, "the ladder", s.ladder(), annHasWon)

		ann, bob := s.seek(1, duelSeek), s.seek(2, duelSeek)
		assert.Equal(t, "her rating then", ann.now().ticket.Rating, 1662)
		s.at(wire.StageSeeking, ann, bob)
		wait(30 * time.Second)
		s.at(wire.StageOffered, ann, bob)
	})
}

func TestWhoeverFailsTheReadyCheckCostsTheOtherOnlyThatTime(t *testing.T) {
	for name, fail := range map[string]func(*guest){
		"declines": func(g *guest) { g.do(&wire.Leave{}) },
		"closes":   (*guest).cut,
		"sleeps": func(g *guest) {
			g.do(&wire.Accept{Offer: g.now().ticket.Offer + 2})
			wait(20 * time.Second)
			g.expect(wire.RefusedNotAccepted)
		},
	} {
		t.Run(name, func(t *testing.T) {
			simulate(t, options{}, func(t *testing.T, s *server) {
				ann, cat := s.seek(1, duelSeek), s.seek(3, duelSeek)
				accept(ann)
				assert.Equal(t, "how many have accepted", cat.now().ticket.Accepted, 1)
				fail(cat)
				wait(time.Second)
				s.at(wire.StageSeeking, ann, s.seek(3, duelSeek)) // who has to rest
				assert.Equal(t, "the rooms", s.metric("rooms"), 0)
				s.meet(ann, s.seek(2, duelSeek))
			})
		})
	}
}

func TestAKeyHasOneSearchAndNeverMeetsItself(t *testing.T) {
	simulate(t, options{}, func(t *testing.T, s *server) {
		first := s.seekIn(wire.Window{ID: 1, Move: true}, 1, duelSeek)
		second := s.seekIn(wire.Window{ID: 2, Move: true}, 1, duelSeek)
		first.expect(wire.RefusedSeekingElsewhere)
		s.seekIn(wire.Window{ID: 1}, 1, duelSeek).expect(wire.RefusedSeekingElsewhere)
		wait(time.Minute)
		s.at(wire.StageSeeking, second)
		assert.Equal(t, "those who wait", second.now().ticket.Waiting, 1)
	})
}

func TestASearchOutlastsARestartAtEveryStage(t *testing.T) {
	for _, down := range []time.Duration{time.Second, 40 * time.Second} {
		simulate(t, options{}, func(t *testing.T, s *server) {
			var ann, bob *guest
			restart := func() {
				s.stop()
				wait(down)
				s.start()
				ann, bob = s.seekIn(wire.Window{ID: 1}, 1, duelSeek), s.seekIn(wire.Window{ID: 2}, 2, duelSeek)
			}
			restart()
			accept(ann)
			restart()
			s.at(wire.StageOffered, ann, bob)
			accept(ann, bob)
			code := ann.now().ticket.Room
			restart()
			assert.Equal(t, "their rooms", []string{ann.now().ticket.Room, bob.now().ticket.Room}, []string{code, code})
			ann, bob = s.come(code, 1), s.come(code, 2)
			wait(time.Second)
			s.agree(10, ann, bob)
		})
	}
}

func TestFriendsGetOneTeamAgainstStrangers(t *testing.T) {
	simulate(t, options{}, func(t *testing.T, s *server) {
		ann, cat, dan := s.seek(1, wire.Seek{Mode: wire.Mode2v2, Party: "ABCDEF"}), s.seek(3, wire.Seek{Mode: wire.Mode2v2}), s.seek(4, wire.Seek{Mode: wire.Mode2v2})
		s.at(wire.StageAlone, ann)
		bob := s.seek(2, wire.Seek{Mode: wire.ModeCoop, Level: "easy", Party: " abc-def"})
		assert.Equal(t, "his friend and mode", []string{bob.now().ticket.Friend, string(bob.now().ticket.Mode)}, []string{"Ann", "2v2"})
		s.seek(0, wire.Seek{Mode: wire.Mode2v2, Party: "ABCDEF"}).expect(wire.RefusedPartyFull)
		players := s.meet(ann, bob, cat, dan)
		if ours := players[0].seat().Team; players[1].seat().Team != ours || players[2].seat().Team == ours {
			t.Errorf("the seats are %+v", players[0].now().room.Seats)
		}
	})
}

func TestCoopIsUnratedAndHasTheEasierLevel(t *testing.T) {
	simulate(t, options{}, func(t *testing.T, s *server) {
		ann, bob := s.seek(1, wire.Seek{Mode: wire.ModeCoop, Level: "hard"}), s.seek(2, wire.Seek{Mode: wire.ModeCoop, Level: "normal"})
		s.at(wire.StageSeeking, ann, bob)
		wait(20 * time.Second)
		assert.Equal(t, "the level offered", ann.now().ticket.Level, "normal")
		room := s.meet(ann, bob)[0].now().room
		assert.Equal(t, "the terms", room.Arranged, wire.Terms{Tag: "quick:coop"})
		assert.Equal(t, "the bots", []string{room.Seats[1].Level, room.Seats[3].Level}, []string{"normal", "normal"})
	})
}

func TestTheBlockedAndTheBannedAreNotMatched(t *testing.T) {
	simulate(t, options{}, func(t *testing.T, s *server) {
		ann := s.seek(1, duelSeek)
		assert.OK(t, s.db.Write(t.Context(), func(tx *database.Tx) error {
			if err := tx.Exec(`INSERT INTO bans VALUES ($1, '', 0)`, playerID(4)); err != nil {
				return err
			}
			return tx.Exec(`INSERT INTO blocks VALUES ($1, $2)`, playerID(1), playerID(3))
		}))
		s.seek(4, duelSeek).expect(wire.RefusedBanned)
		cat := s.seek(3, duelSeek)
		wait(5 * time.Minute)
		s.at(wire.StageSeeking, ann, cat)
		s.at(wire.StageOffered, s.seek(2, duelSeek), ann)
	})
}

func TestTheQueueNamesWhatItCannotTake(t *testing.T) {
	simulate(t, options{}, func(t *testing.T, s *server) {
		for _, seek := range []wire.Seek{
			{}, {Mode: "3v3"}, {Mode: wire.Mode1v1, Party: "ABCDEF"}, {Mode: wire.Mode2v2, Party: "?"}, {Mode: wire.ModeCoop}, {Mode: wire.Mode1v1, Faction: "elves"},
		} {
			s.seek(1, seek).expect(wire.RefusedProtocol)
		}
		s.enter(ws.QueueCode, "Guest", wire.IntentPlay).expect(wire.RefusedUnproven)
		s.guest(ws.QueueCode, "Ann", wire.IntentPlay).signed(1, "other.test", nil).expect(wire.RefusedUnproven)
		assert.Equal(t, "those who wait", getJSON[ws.Crowd](s, "/api/queue").Waiting[wire.Mode1v1], 0)
	})
}

func TestTheQueueWaitsForTheDatabaseAndForSpace(t *testing.T) {
	simulate(t, options{adjust: func(c *rooms.Config) { c.MaxRooms = 1 }}, func(t *testing.T, s *server) {
		owner := s.enter("ROOM", "Cat", wire.IntentCreate)
		ann, bob := s.seek(1, duelSeek), s.seek(2, duelSeek)
		s.at(wire.StageStalled, ann, bob)
		back := s.loseDatabase()
		owner.do(&wire.Leave{})
		wait(2 * time.Minute)
		s.at(wire.StageStalled, ann, bob)
		back()
		wait(time.Second)
		s.meet(ann, bob)
	})
}

//go:build !js

package routes_test

import (
	"bytes"
	"testing"
	"time"

	"ironstep/net/wire"
	"ironstep/server/internal/dev/assert"
)

// sevenBots starts a match of Ann against seven bots that anyone may take over.
func (s *server) sevenBots() *guest {
	ann := s.enter("ROOM", "Ann", wire.IntentCreate)
	ann.do(&wire.SetMap{MapChoice: wire.MapChoice{Name: "crown"}}, &wire.SetOptions{Options: wire.Options{Public: true, Takeover: true, Pauses: 3}})
	for seat := 1; seat < wire.MaxSeats; seat++ {
		ann.do(&wire.SetHolder{Seat: seat, Holder: wire.SeatBot, Level: "hard"})
	}
	ann.do(&wire.Start{}).expect()
	return ann
}

func TestAnAddressTakesOverOneBot(t *testing.T) {
	simulate(t, options{perAddress: 64}, func(t *testing.T, s *server) {
		ann := s.sevenBots()
		var eve *guest
		for range 7 {
			eve = s.enterFrom(66, "ROOM", "Eve", wire.IntentPlay)
		}
		eve.do(&wire.Sit{Seat: 5}).expect("one_seat")
		s.enterFrom(2, "ROOM", "Bob", wire.IntentPlay)
		var names []string
		for _, seat := range ann.now().room.Seats {
			names = append(names, seat.Name+seat.Level)
		}
		assert.Equal(t, "the seats", names, []string{"Ann", "Eve", "Bob", "hard", "hard", "hard", "hard", "hard"})
	})
}

func TestTheOwnerKicksDuringAMatch(t *testing.T) {
	simulate(t, options{perAddress: 64}, func(t *testing.T, s *server) {
		ann := s.sevenBots()
		eve := s.enterFrom(66, "ROOM", "Eve", wire.IntentPlay)
		eve.do(&wire.Pause{On: true}, &wire.Kick{Member: ann.now().id}).expect(wire.RefusedNotOwner)
		ann.do(&wire.Kick{Member: eve.now().id}).expect()
		eve.expect(wire.RefusedKicked)
		expectBot := func(tick int) {
			t.Helper()
			wait(time.Second)
			seat, status := ann.now().room.Seats[1], ann.now().follower.Status()
			if seat.Level != "hard" || status.Seats[1].Controller != wire.ByBot || status.Seats[1].Name != "" || int(ann.now().follower.Tick()) < tick {
				t.Errorf("at tick %d the seat is %+v, and the host has %+v", ann.now().follower.Tick(), seat, status)
			}
			eve.connect().expect(wire.RefusedKicked)
		}
		expectBot(15)
		assert.Equal(t, "Eve's seat under a new token", ann.now().room.SeatOf(s.enterFrom(66, "ROOM", "Eve", wire.IntentPlay).now().id), wire.NoSeat)
		s.crash(bytes.Clone)
		ann.connect()
		expectBot(30)
	})
}

func TestSocketsThatComeAndGoHoldNoSeat(t *testing.T) {
	simulate(t, options{}, func(t *testing.T, s *server) {
		ann := s.enter("ROOM", "Ann", wire.IntentCreate).do(&wire.SetMap{MapChoice: wire.MapChoice{Name: "crown"}})
		flit := func() {
			for range 10 {
				eve := s.enter("ROOM", "Eve", wire.IntentPlay)
				wait(200 * time.Millisecond)
				eve.cut()
			}
		}
		flit()
		bob := s.enter("ROOM", "Bob", wire.IntentPlay).do(&wire.SetReady{Ready: true})
		if ann.now().room.SeatOf(bob.now().id) == wire.NoSeat {
			t.Error("a friend finds no seat")
		}
		flit()
		ann.do(&wire.Start{}).expect()
		assert.Equal(t, "the players", len(ann.now().room.Seats), 2)
	})
}

func TestAPlayerWhoHasStayedKeepsTheSeatThroughABreak(t *testing.T) {
	simulate(t, options{}, func(t *testing.T, s *server) {
		ann, bob := s.enter("ROOM", "Ann", wire.IntentCreate), s.enter("ROOM", "Bob", wire.IntentPlay)
		wait(15 * time.Second)
		bob.cut()
		wait(110 * time.Second)
		s.enter("ROOM", "Eve", wire.IntentPlay)
		ann.do(&wire.Start{}).expect(wire.RefusedNotReady)
		assert.Equal(t, "Bob's seat", bob.connect().now().room.SeatOf(bob.now().id), 1)
	})
}

func TestASpectatorInheritsNoRoomFromOneWhoIsExpectedBack(t *testing.T) {
	for _, playing := range []bool{false, true} {
		simulate(t, options{}, func(t *testing.T, s *server) {
			ann, eve := s.enter("ROOM", "Ann", wire.IntentCreate), s.enter("ROOM", "Eve", wire.IntentWatch)
			if playing {
				ann.do(&wire.SetHolder{Seat: 1, Holder: wire.SeatBot, Level: "easy"}, &wire.Start{})
			}
			ann.cut()
			wait(time.Minute)
			eve.do(&wire.Kick{Member: ann.now().id}).expect(wire.RefusedNotOwner)
			ann.connect().expect()
		})
	}
}

func TestAnOwnerWhoReturnsGetsTheRoomBack(t *testing.T) {
	simulate(t, options{}, func(t *testing.T, s *server) {
		ann, bob := s.enter("ROOM", "Ann", wire.IntentCreate), s.enter("ROOM", "Bob", wire.IntentPlay)
		for _, away := range []time.Duration{20 * time.Second, 10 * time.Minute} {
			ann.cut()
			wait(20 * time.Second)
			assert.Equal(t, "the owner meanwhile", bob.now().room.Owner, bob.now().id)
			bob.do(&wire.Kick{Member: ann.now().id}).expect("stand_in")
			wait(away)
			ann.connect().expect()
			assert.Equal(t, "the owner afterwards", bob.now().room.Owner, ann.now().id)
		}
	})
}

func TestTheOwnerHandsTheRoomOnAndLocksIt(t *testing.T) {
	simulate(t, options{}, func(t *testing.T, s *server) {
		ann, bob := s.duel("ROOM")
		old := s.guest("ROOM", "Old", wire.IntentWatch)
		old.released = true
		old.connect()
		bob.do(&wire.SetLock{Locked: true}, &wire.HandOver{Member: old.now().id}).expect(wire.RefusedNotOwner, wire.RefusedNotOwner)
		ann.do(&wire.SetLock{Locked: true}, &wire.HandOver{Member: bob.now().id}).expect()
		expectLocked := func() {
			t.Helper()
			s.enter("ROOM", "Eve", wire.IntentWatch).expect(wire.RefusedLocked)
			for _, member := range []*guest{ann, bob, old} {
				member.reload().expect()
			}
			if room := ann.now().room; !room.Locked || room.Owner != bob.now().id || len(s.list()) > 0 {
				t.Errorf("the room is %+v, and the list %v", room, s.list())
			}
		}
		expectLocked()
		s.crash(bytes.Clone)
		expectLocked()
		bob.do(&wire.SetLock{})
		s.enter("ROOM", "Eve", wire.IntentWatch).expect()
	})
}

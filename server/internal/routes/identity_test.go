//go:build !js

package routes_test

import (
	"bytes"
	"crypto/ed25519"
	"encoding/json"
	"net/http"
	"testing"
	"time"

	"ironstep/net/wire"
	"ironstep/net/ws"
	"ironstep/server/internal/community"
	"ironstep/server/internal/dev/assert"
)

// signed connects as the holder of a key, with a proof for a host that tamper may spoil.
func (g *guest) signed(key byte, host string, tamper func(*wire.Hello)) *guest {
	g.s.t.Helper()
	hello := g.hello
	hello.Token = wire.Token{}
	g.open().do(&hello)
	hello = g.hello
	hello.Proof = g.now().challenge.Prove(ed25519.NewKeyFromSeed(bytes.Repeat([]byte{key}, ed25519.SeedSize)), host)
	if tamper != nil {
		tamper(&hello)
	}
	return g.do(&hello)
}

func TestOnlyAFreshProofForThisServerIsTheKeysMember(t *testing.T) {
	simulate(t, options{}, func(t *testing.T, s *server) {
		var recorded wire.Proof
		ann := s.guest("ROOM", "Ann", wire.IntentCreate).signed(1, "Game.Test", func(h *wire.Hello) { recorded = h.Proof })
		ann.cut()

		replayed := s.guest("ROOM", "Eve", wire.IntentPlay).signed(2, "game.test", func(h *wire.Hello) { h.Proof = recorded })
		unasked := s.guest("ROOM", "Eve", wire.IntentPlay)
		unasked.hello.Proof = recorded
		for _, g := range []*guest{replayed, unasked.connect()} {
			if got := g.now(); got.id != 0 || len(got.refusals) != 1 || got.refusals[0].Reason != wire.RefusedProtocol {
				t.Errorf("a proof that was recorded makes member %d, with %v", got.id, got.refusals)
			}
		}
		relayed := s.guest("ROOM", "Eve", wire.IntentPlay).signed(1, "other.test", nil)
		assert.Equal(t, "the member of a proof for another server", relayed.now().id, 2)
		assert.Equal(t, "the member of the key, with a new token", s.guest("ROOM", "Ann", wire.IntentWatch).signed(1, "game.test", nil).now().id, 1)
	})
}

func TestAGuestsSeatPassesToTheirKeyAndOutlastsARestart(t *testing.T) {
	simulate(t, options{}, func(t *testing.T, s *server) {
		ann, _ := s.duel("ROOM")
		ann.signed(1, "game.test", nil)
		s.stop()
		s.start()
		back := s.guest("ROOM", "Someone", wire.IntentPlay).signed(1, "game.test", nil).now()
		if back.room.SeatOf(back.id) != 0 || back.room.Owner != back.id {
			t.Errorf("she comes back as member %d of %+v", back.id, back.room)
		}
	})
}

func TestAServerThatKnowsItsNameTakesNoProofForTheOneInARequest(t *testing.T) {
	simulate(t, options{publicURL: "https://play.test"}, func(t *testing.T, s *server) {
		s.guest("ROOM", "Ann", wire.IntentCreate).signed(1, "play.test", nil).cut()
		assert.Equal(t, "the member of a proof that was passed on", s.come("ROOM", 1).now().id, 2)
	})
}

func TestNobodyPassesForAnOwnedNameInAnyRoom(t *testing.T) {
	simulate(t, options{}, func(t *testing.T, s *server) {
		s.guest("FIRST", "Ann", wire.IntentCreate).signed(1, "game.test", nil)
		s.guest("FIRST", "Zed 2", wire.IntentPlay).signed(2, "game.test", nil)
		eve := s.guest("OTHER", "Аnn", wire.IntentCreate).signed(3, "game.test", nil)
		guest := s.enter("OTHER", "Zed", wire.IntentPlay)
		seats := func() []string { return []string{eve.now().room.Seats[0].Name, eve.now().room.Seats[1].Name} }
		assert.Equal(t, "a look-alike, and a free name", seats(), []string{"Аnn 2", "Zed"})
		eve.do(&wire.SetName{Name: "Zed"})
		guest.do(&wire.SetName{Name: "ann"})
		assert.Equal(t, "a namesake's number, and a guest's new name", seats(), []string{"Zed 3", "ann 2"})
		assert.Equal(t, "its owner, elsewhere", s.come("OTHER", 1).now().room.Watchers[0].Name, "Ann")
	})
}

func TestBansAndBlocksReachRooms(t *testing.T) {
	simulate(t, options{}, func(t *testing.T, s *server) {
		challenge := getJSON[ws.Challenge](s, "/api/challenge").Challenge
		request := ws.Request{Challenge: challenge, Host: "game.test", Action: ws.ActBlock, Subject: playerID(2)}
		request.Sign(ed25519.NewKeyFromSeed(bytes.Repeat([]byte{1}, ed25519.SeedSize)))
		body, _ := json.Marshal(request)
		for _, want := range []int{http.StatusOK, http.StatusForbidden} { // the second is a repeat
			response, err := s.from(1).Post(base+"/api/me", "application/json", bytes.NewReader(body))
			assert.OK(t, err)
			assert.OK(t, response.Body.Close())
			assert.Equal(t, "the status", response.StatusCode, want)
		}
		s.guest("HERS", "Ann", wire.IntentCreate).signed(1, "game.test", nil)
		s.come("HERS", 2).expect(wire.RefusedLocked)

		cat := s.guest("ROOM", "Cat", wire.IntentCreate).signed(3, "game.test", nil)
		ann, bob := s.come("ROOM", 1), s.come("ROOM", 2).do(&wire.Say{Text: "boo"})
		assert.Equal(t, "who reads him", []int{len(cat.now().chats), len(ann.now().chats)}, []int{1, 0})

		_, err := community.New(community.Config{DB: s.db}).Ban(t.Context(), "Bob", "")
		assert.OK(t, err)
		wait(6 * time.Second)
		bob.expect(wire.RefusedBanned)
		s.come("ROOM", 2).expect(wire.RefusedBanned)
		cat.expect()
	})
}

//go:build !js

package routes_test

import (
	"bytes"
	"crypto/ed25519"
	"testing"

	"ironstep/net/wire"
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
		equal(t, "the member of a proof for another server", relayed.now().id, 2)
		equal(t, "the member of the key, with a new token", s.guest("ROOM", "Ann", wire.IntentWatch).signed(1, "game.test", nil).now().id, 1)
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

//go:build !js

package quick

import (
	"crypto/ed25519"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"ironstep/net/catalog"
	"ironstep/net/wire"
	"ironstep/net/ws"
	"ironstep/server/internal/community"
	"ironstep/server/internal/database"
	"ironstep/server/internal/database/dbtest"
	"ironstep/server/internal/lobby"
	"ironstep/server/internal/rooms"
)

func TestMain(m *testing.M) { dbtest.Main(m) }

func newRequest(n int) request {
	key := community.Hosts{Own: []string{"game.test"}}.Key([ed25519.PublicKeySize]byte{1, byte(n), byte(n >> 8)}, "game.test")
	s := &seeker{Caller: &rooms.Caller{Key: key, Hello: &wire.Hello{Name: fmt.Sprint("P", n)}}, id: newID(), search: newID(), player: ws.FormatPlayer(key.Player())}
	return request{s, wish{Seek: wire.Seek{Mode: wire.Mode1v1}}}
}

func TestServersThatPassAtOnceGiveEachPlayerOneMatch(t *testing.T) {
	const servers, each = 3, 14
	dbtest.Each(t, func(t *testing.T, open func() *database.DB) {
		var mu sync.Mutex
		seated, told := map[string]string{}, map[string]string{} // each player's room: as arranged, and as they were told
		var running sync.WaitGroup
		for server := range servers {
			db := open()
			if err := db.Read(t.Context(), func(*database.Tx) error { return nil }); err != nil {
				t.Fatal(err)
			}
			running.Go(func() {
				var requests []request
				opened := map[string]bool{}
				for round, found, end := 0, 0, time.Now().Add(time.Minute); (found < each || len(opened) > 0) && time.Now().Before(end); round++ {
					if round < each { // one at a time, so that most meet someone of another server
						requests = append(requests, newRequest(server*each+round))
					}
					var p *pass
					if err := db.Write(t.Context(), func(tx *database.Tx) (err error) {
						p, err = runPass(tx, requests, opened, servers*each)
						return err
					}); err != nil {
						t.Error(err)
						return
					}
					mu.Lock()
					clear(opened)
					for _, group := range p.agreed {
						for _, member := range group {
							seated[member.player] += member.room
						}
						opened[group[0].room] = true
					}
					found = 0
					for i, r := range requests {
						held := p.held(r.seeker)
						if requests[i].wish.accepted = held.offer; held.stage == placed {
							told[r.player] = held.room
							found++
						}
					}
					mu.Unlock()
					time.Sleep(passRest / 5)
				}
			})
		}
		running.Wait()
		if len(told) != servers*each || fmt.Sprint(told) != fmt.Sprint(seated) {
			t.Errorf("the rooms have %v, and the players were told %v", seated, told)
		}
	})
}

func TestTheTicketsOfADeadServerHoldNobodyUp(t *testing.T) {
	for _, s := range []stage{waiting, offered, accepted, placing} {
		b := &board{tickets: map[string]*ticket{
			"dead":  {player: "dead", holder: 1, mode: wire.Mode1v1, stage: s, offer: 1, due: moment(0).plus(answerTime)},
			"alive": {player: "alive", holder: 2, mode: wire.Mode1v1, stage: s, offer: 1, due: moment(0).plus(answerTime)},
		}}
		for _, after := range []time.Duration{presentTime, keepTime + time.Second} {
			b.now = moment(0).plus(after)
			b.tickets["alive"].seen = b.now
			agreed := b.settle()
			if b.pair(1, nil); agreed != nil || b.tickets["alive"].stage != waiting || (b.tickets["dead"] == nil) != (after > keepTime) {
				t.Errorf("%s, after %v: the other's is %+v, among %d", s, after, b.tickets["alive"], len(b.tickets))
			}
		}
	}
}

func TestEveryMapOfAPoolCanBePlayedAndVetoed(t *testing.T) {
	builtins, err := lobby.ParseBuiltins()
	if err != nil {
		t.Fatal(err)
	}
	for _, mode := range wire.Modes() {
		pool, most := catalog.Pool(mode)
		for i, name := range pool {
			others := slices.Delete(slices.Clone(pool), i, i+1)
			group := make([]*ticket, mode.Players())
			for n := range group {
				wished := slices.Concat([]string{"atlantis"}, others[n%2*most:], pool) // and more than may be
				group[n] = &ticket{key: [ed25519.PublicKeySize]byte{byte(n + 1)}, mode: mode, team: 1, vetoes: validVetoes(mode, wished)}
				if mode != wire.ModeCoop {
					group[n].team += n % 2
				}
			}
			a := arrangement(group, time.Now())
			l, err := lobby.Arrange(builtins, a, 1, time.Now())
			if err != nil || a.Map.Name != name || len(l.View().Seats) != len(a.Seats) || !strings.HasPrefix(a.Tag, "quick:") {
				t.Errorf("%s on %s: %+v, %v", mode, name, a, err)
			}
		}
	}
}

// BenchmarkACrowd takes a thousand newcomers who come at once through the queue, on SQLite.
func BenchmarkACrowd(b *testing.B) {
	const crowd = 1000
	for b.Loop() {
		db, requests, opened := dbtest.SQLite(b)(), make([]request, crowd), map[string]bool{}
		for i := range requests {
			requests[i] = newRequest(i)
		}
		for len(requests) > 0 {
			var p *pass
			if err := db.Write(b.Context(), func(tx *database.Tx) (err error) {
				p, err = runPass(tx, requests, opened, crowd)
				return err
			}); err != nil {
				b.Fatal(err)
			}
			for _, group := range p.agreed {
				opened[group[0].room] = true
			}
			requests = slices.DeleteFunc(requests, func(r request) bool { return r.wish.gone })
			for i, r := range requests {
				if t, w := p.held(r.seeker), &requests[i].wish; t != nil {
					w.accepted, w.gone, w.left = t.offer, t.stage == placed, t.stage == placed
				}
			}
		}
	}
}

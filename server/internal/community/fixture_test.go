//go:build !js

package community

import (
	"bytes"
	"crypto/ed25519"
	"fmt"
	"log/slog"
	"testing"
	"time"

	"ironstep/net/wire"
	"ironstep/net/ws"
	"ironstep/server/internal/database"
	"ironstep/server/internal/database/dbtest"
	"ironstep/server/internal/dev/assert"
	"ironstep/server/internal/metrics"
	"ironstep/server/internal/results"
	"ironstep/server/internal/store"
)

func TestMain(m *testing.M) { dbtest.Main(m) }

const hostName = "game.test"

var here = Hosts{Own: []string{hostName}}

// node is one server's community, which has no records.
type node struct {
	*Community
	t testing.TB
}

func newNode(t testing.TB, db *database.DB) node {
	records, err := store.Open(t.TempDir(), func(err error) { t.Error(err) })
	assert.OK(t, err)
	t.Cleanup(func() { assert.OK(t, records.Close()) })
	return node{New(Config{DB: db, Records: records, Metrics: metrics.New(), Log: slog.New(slog.DiscardHandler)}), t}
}

// each runs a test on both kinds of database. another returns a further server that shares it.
func each(t *testing.T, test func(t *testing.T, n node, another func() node)) {
	dbtest.Each(t, func(t *testing.T, open func() *database.DB) {
		another := func() node { return newNode(t, open()) }
		test(t, another(), another)
	})
}

// person is a player, by the seed of their key.
type person byte

const ann, bob, cat, dan person = 1, 2, 3, 4

func (p person) private() ed25519.PrivateKey {
	return ed25519.NewKeyFromSeed(bytes.Repeat([]byte{byte(p)}, ed25519.SeedSize))
}

func (p person) key() Key {
	return here.Key([ed25519.PublicKeySize]byte(p.private().Public().(ed25519.PublicKey)), hostName)
}

func (p person) id() string { return p.key().id() }

func (n node) claim(p person, typed string) string {
	n.t.Helper()
	player, err := n.Claim(n.t.Context(), p.key(), typed)
	assert.OK(n.t, err)
	return player.Name
}

// won returns a rated match of today, which the first half of the players have won.
func won(id uint64, players ...person) *results.Result {
	r := &results.Result{
		ID: id, Started: time.Now().Unix() - 3600 + int64(id), Ticks: 6000, Ending: results.Decided, Winner: 1, Listed: true, Tag: "test",
		Queue: map[int]wire.Queue{2: wire.Queue1v1, 4: wire.Queue2v2}[len(players)], Map: "Crossing", Terrain: []byte("png"),
	}
	for i, p := range players {
		r.Seats = append(r.Seats, results.Seat{Player: p.key().Player(), Name: fmt.Sprint("Seat ", p), Faction: "foundry", Team: 1 + 2*i/len(players)})
	}
	return r
}

// enter returns what a result has done to each seat's rating.
func (n node) enter(r *results.Result) (changes []int) {
	n.t.Helper()
	assert.OK(n.t, n.Enter(n.t.Context(), r))
	for _, p := range n.match(r.ID).Players {
		changes = append(changes, p.Change)
	}
	return changes
}

func (n node) match(id uint64) ws.Match {
	n.t.Helper()
	m, err := n.Match(n.t.Context(), id)
	assert.OK(n.t, err)
	return m
}

func (n node) ladder() (lines []string) {
	n.t.Helper()
	ladder, err := n.Ladder(n.t.Context(), wire.Queue1v1, 1)
	assert.OK(n.t, err)
	for _, s := range ladder.Players {
		lines = append(lines, fmt.Sprintf("%d %s %d %d-%d", s.Rank, s.Name, s.Rating, s.Wins, s.Losses))
	}
	return lines
}

func (n node) request(p person, action ws.Action, subject string) *ws.Request {
	n.t.Helper()
	challenge, err := n.Challenge(n.t.Context())
	assert.OK(n.t, err)
	r := &ws.Request{Challenge: challenge, Host: hostName, Action: action, Subject: subject}
	r.Sign(p.private())
	return r
}

func (n node) ask(p person, action ws.Action, subject string) ws.Self {
	n.t.Helper()
	self, err := n.Serve(n.t.Context(), here, n.request(p, action, subject))
	assert.OK(n.t, err)
	return self
}

//go:build !js

package cups

import (
	"bytes"
	"crypto/ed25519"
	"encoding/json"
	"log/slog"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"ironstep/net/wire"
	"ironstep/net/ws"
	"ironstep/server/internal/community"
	"ironstep/server/internal/database"
	"ironstep/server/internal/database/dbtest"
	"ironstep/server/internal/dev/assert"
	"ironstep/server/internal/lobby"
	"ironstep/server/internal/results"
	"ironstep/server/internal/rooms"
)

func TestMain(m *testing.M) { dbtest.Main(m) }

const hostName = "game.test"

var here = community.Hosts{Own: []string{hostName}}

// hall stands for the rooms of all servers.
type hall struct {
	mu   sync.Mutex
	open map[string]lobby.Arrangement
	used map[string]bool
}

func (h *hall) Arrange(code string, a lobby.Arrangement) error {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.used[code] {
		return rooms.ErrCodeTaken
	}
	h.open[code] = a
	return nil
}

func (h *hall) CallOff(code, _ string) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	delete(h.open, code)
	return true
}

// node is a server whose cups are tended only when a test says so.
type node struct {
	*Cups
	*hall
	t testing.TB
}

func newNode(t testing.TB, db *database.DB, h *hall) node {
	return node{New(db, community.New(community.Config{DB: db}), slog.New(slog.DiscardHandler)), h, t}
}

func newHall() *hall { return &hall{open: map[string]lobby.Arrangement{}, used: map[string]bool{}} }

func alone(t testing.TB) node { return newNode(t, dbtest.SQLite(t)(), newHall()) }

// person is a player, by their name's letter.
type person byte

const organiser person = 'O'

func (p person) key() ed25519.PrivateKey {
	return ed25519.NewKeyFromSeed(bytes.Repeat([]byte{byte(p)}, ed25519.SeedSize))
}

func (p person) id() string { return ws.FormatPlayer(new(wire.Challenge).Prove(p.key(), "").Player()) }

func (n node) request(p person, order ws.CupOrder) *ws.Request {
	challenge, err := n.people.Challenge(n.t.Context())
	assert.OK(n.t, err)
	order.Name = string(p)
	subject, _ := json.Marshal(order)
	r := &ws.Request{Challenge: challenge, Host: hostName, Action: ws.ActCup, Subject: string(subject)}
	r.Sign(p.key())
	return r
}

func (n node) send(r *ws.Request) (ws.Cup, error) {
	order, err := ParseOrder(r)
	if err != nil {
		return ws.Cup{}, err
	}
	return n.Obey(n.t.Context(), here, order)
}

func (n node) try(p person, order ws.CupOrder) (ws.Cup, error) { return n.send(n.request(p, order)) }

func (n node) order(p person, order ws.CupOrder) ws.Cup {
	n.t.Helper()
	cup, err := n.try(p, order)
	assert.OK(n.t, err)
	return cup
}

// knockout returns the id of a cup that some players have signed up for.
func (n node) knockout(terms ws.CupTerms, players string) string {
	terms.Kind, terms.Title = ws.Knockout, "Cup"
	id := n.order(organiser, ws.CupOrder{Verb: ws.CupMake, Terms: terms}).ID
	for _, p := range []person(players) {
		n.order(p, ws.CupOrder{Verb: ws.CupJoin, Cup: id})
	}
	return id
}

// rooms tends the cups until nothing is due, and returns who is to play in each open room.
func (n node) rooms() string {
	for range 3 {
		assert.OK(n.t, n.tendDue(n.t.Context(), n.hall))
	}
	var all []string
	for a := range maps.Values(n.open) {
		all = append(all, players(a))
	}
	slices.Sort(all)
	return strings.Join(all, " ")
}

func players(a lobby.Arrangement) (names string) {
	for _, s := range a.Seats {
		names += s.Name
	}
	return names
}

// end closes the room of some players, and returns its result: a win for one of them, or a no-show of several.
func (n node) end(seated string, ending results.Ending, who string) *results.Result {
	n.t.Helper()
	n.rooms()
	for code, a := range n.open {
		if players(a) != seated {
			continue
		}
		r := &results.Result{ID: rand.Uint64(), Ending: ending, Tag: a.Tag}
		for _, s := range a.Seats {
			seat := results.Seat{Name: s.Name, Team: s.Team}
			if named := strings.Contains(who, s.Name); named && ending == results.Decided {
				r.Winner = s.Team
			} else if named {
				seat.Presence = results.Absent
			}
			r.Seats = append(r.Seats, seat)
		}
		delete(n.open, code)
		n.used[code] = ending != results.NoShow
		return r
	}
	n.t.Fatalf("%s have no room among %q", seated, n.rooms())
	return nil
}

func (n node) play(seated string, ending results.Ending, who string) {
	n.t.Helper()
	assert.OK(n.t, n.people.Enter(n.t.Context(), n.end(seated, ending, who)))
}

// standing returns a cup's state and its winners.
func (n node) standing(id string) string {
	cup, err := n.Cup(n.t.Context(), id)
	assert.OK(n.t, err)
	text := string(cup.State)
	for _, seat := range cup.Winners {
		text += " " + cup.Seats[seat].Name
	}
	return text
}

//go:build !js

package cups

import (
	"crypto/ed25519"
	"encoding/json"
	"errors"
	"os"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"ironstep/net/wire"
	"ironstep/net/ws"
	"ironstep/server/internal/bracket"
	"ironstep/server/internal/community"
	"ironstep/server/internal/database"
	"ironstep/server/internal/database/dbtest"
	"ironstep/server/internal/dev/assert"
	"ironstep/server/internal/lobby"
	"ironstep/server/internal/results"
)

func TestSeveralServersRunOneCupAndCountEachGameOnce(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, open func() *database.DB) {
		shared := newHall()
		n, other := newNode(t, open(), shared), newNode(t, open(), shared)
		both := func(f func(node) error) {
			var group sync.WaitGroup
			for _, n := range []node{n, other} {
				group.Go(func() {
					if err := f(n); err != nil {
						t.Error(err)
					}
				})
			}
			group.Wait()
		}
		id := n.knockout(ws.CupTerms{Players: 5, FinalBestOf: 3, Public: true}, "ABCDE")
		for _, game := range []struct{ open, seated, winner string }{
			{"BC DE", "DE", "E"}, {"AE BC", "BC", "B"}, {"AE", "AE", "E"}, {"EB", "EB", "E"}, {"BE", "BE", "B"}, {"EB", "EB", "B"},
		} {
			both(func(n node) error { return n.tendDue(t.Context(), shared) })
			assert.Equal(t, "the rooms", other.rooms(), game.open)
			r := n.end(game.seated, results.Decided, game.winner)
			both(func(n node) error { return n.people.Enter(t.Context(), r) })
		}
		assert.Equal(t, "the end", other.standing(id)+other.rooms(), "finished B")

		order, err := ParseOrder(n.request('E', ws.CupOrder{Verb: ws.CupsMine}))
		assert.OK(t, err)
		own, err := n.Mine(t.Context(), here, order)
		assert.OK(t, err)
		listed, err := other.Listed(t.Context())
		assert.OK(t, err)
		assert.Equal(t, "the cups in the two lists", []int{len(own.Cups), len(listed.Cups)}, []int{1, 1})
		_, err = n.people.RemovePlayer(t.Context(), "B")
		assert.OK(t, err)
		assert.Equal(t, "once the winner is deleted", n.standing(id), "finished ")
	})
}

func TestTheStrongerPlayersAreSeededFirst(t *testing.T) {
	n := alone(t)
	assert.OK(t, n.people.Enter(t.Context(), &results.Result{ID: 1, Ending: results.Decided, Winner: 1, Queue: wire.Queue1v1, Seats: []results.Seat{
		{Player: ws.ParsePlayer(person('E').id()), Team: 1}, {Player: ws.ParsePlayer(person('A').id()), Team: 2},
	}}))
	n.knockout(ws.CupTerms{Players: 5}, "ABCDE")
	assert.Equal(t, "the rooms", n.rooms(), "BC DA")
}

func TestNoShowsWithdrawalsAndCorrections(t *testing.T) {
	n := alone(t)
	id := n.knockout(ws.CupTerms{Players: 4, BestOf: 3}, "ABCD")
	correct := func(pairing, first, second int) {
		n.order(organiser, ws.CupOrder{Verb: ws.CupCorrect, Cup: id, Pairing: pairing, Score: [2]int{first, second}})
	}
	n.play("AD", results.NoShow, "A")
	n.play("BC", results.NoShow, "BC")
	assert.Equal(t, "when only one has come", n.standing(id)+n.rooms(), "finished D")
	correct(3, 1, 0)
	assert.Equal(t, "after a pardon", n.standing(id)+" "+n.rooms(), "running CB")
	n.play("CB", results.Decided, "")
	n.play("CB", results.Unfinished, "")
	assert.Equal(t, "after a draw and a game that was given up", n.rooms(), "CB")
	n.play("CB", results.Decided, "B")
	late := n.end("DB", results.Decided, "D")
	correct(2, 2, 0)
	assert.OK(t, n.people.Enter(t.Context(), late))
	assert.Equal(t, "with another finalist, whom the old final's result does not touch", n.rooms(), "AB")
	n.order('A', ws.CupOrder{Verb: ws.CupLeave, Cup: id})
	assert.Equal(t, "once they have withdrawn", n.standing(id)+n.rooms(), "finished B")
}

func TestACupStartsAtItsTimeAndOutlastsLostRoomsAndRecords(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		n := alone(t)
		tomorrow := time.Now().Add(24 * time.Hour).Unix()
		id, thin := n.knockout(ws.CupTerms{Players: 32, Starts: tomorrow}, "ABCD"), n.knockout(ws.CupTerms{Players: 4, Starts: tomorrow}, "EFG")
		time.Sleep(24*time.Hour - time.Second)
		assert.Equal(t, "the rooms before the time", n.rooms(), "")
		time.Sleep(time.Second)
		assert.Equal(t, "the rooms at the time", n.rooms(), "AD BC")

		clear(n.open)
		time.Sleep(checkTime)
		assert.Equal(t, "the rooms after a crash has lost them", n.rooms(), "AD BC")
		n.end("AD", results.Decided, "A")
		for range patience {
			time.Sleep(checkTime)
			assert.Equal(t, "the rooms while a result may yet come", n.rooms(), "BC")
		}
		time.Sleep(checkTime)
		assert.Equal(t, "the rooms once it is given up", n.rooms(), "AD BC")

		_, err := n.Remove(t.Context(), id)
		assert.OK(t, err)
		if _, err := n.Cup(t.Context(), id); !errors.Is(err, community.ErrNotFound) || n.rooms() != "" {
			t.Errorf("a cup that is removed gives %v, and has the rooms %q", err, n.rooms())
		}
		assert.Equal(t, "the cup of three", n.standing(thin), "gathering")
		time.Sleep(staleTime)
		assert.Equal(t, "the same a month on", n.rooms()+n.standing(thin), "cancelled")
	})
}

func TestASeriesSeatsOnlyThoseWhoAreInvited(t *testing.T) {
	n := alone(t)
	terms := ws.CupTerms{Kind: ws.Series, Title: " Final\n", Players: 4, BestOf: 3, Maps: []string{"Four Fords", "random"}, Reserved: []string{"Ann"}}
	made := n.order(organiser, ws.CupOrder{Verb: ws.CupMake, Terms: terms})
	join := func(p person, invitation string, want error) {
		t.Helper()
		if _, err := n.try(p, ws.CupOrder{Verb: ws.CupJoin, Cup: made.ID, Invitation: invitation}); !errors.Is(err, want) {
			t.Errorf("%c joins with %v, want %v", p, err, want)
		}
	}
	public, err := n.Cup(t.Context(), made.ID)
	assert.OK(t, err)
	for _, seen := range []ws.Cup{public, n.order('X', ws.CupOrder{Verb: ws.CupShow, Cup: made.ID})} {
		assert.Equal(t, "the seats that a stranger sees", seen.Seats, make([]ws.CupSeat, 4))
	}
	join('X', "", ErrInvitation)
	join('A', made.Seats[0].Invitation, nil)
	join('A', made.Seats[0].Invitation, nil)
	join('A', made.Seats[1].Invitation, ErrClosed)
	join('X', made.Seats[0].Invitation, ErrInvitation)
	for i, p := range []person("BCD") {
		join(p, made.Seats[i+1].Invitation, nil)
	}
	n.play("ACBD", results.Decided, "C")
	assert.Equal(t, "the second game", n.rooms(), "CADB")
	for _, a := range n.open {
		assert.Equal(t, "its series", a.Series, wire.Series{Title: "Final", BestOf: 3, Score: [2]int{0, 1}})
		assert.Equal(t, "its map", a.Map.Name, "random")
	}

	freed := n.order(organiser, ws.CupOrder{Verb: ws.CupRemove, Cup: made.ID, Player: person('B').id()})
	assert.Equal(t, "the rooms with a seat free", n.rooms(), "")
	join('B', made.Seats[1].Invitation, ErrInvitation)
	join('E', freed.Seats[1].Invitation, nil)
	n.play("CADE", results.Decided, "D")
	assert.Equal(t, "the end", n.standing(made.ID), "finished C D")
	if listed, err := n.Listed(t.Context()); err != nil || len(listed.Cups) > 0 {
		t.Errorf("a private series is listed: %v, %v", listed, err)
	}
}

func TestOnlyTheOrganiserRunsACup(t *testing.T) {
	n := alone(t)
	id := n.knockout(ws.CupTerms{Players: 8}, "ABC")
	refuse := func(want error, r *ws.Request) {
		t.Helper()
		if _, err := n.send(r); !errors.Is(err, want) {
			t.Errorf("%s gave %v, want %v", r.Subject, err, want)
		}
	}
	for _, verb := range []ws.CupVerb{ws.CupEdit, ws.CupStart, ws.CupRemove, ws.CupCorrect, ws.CupCancel} {
		refuse(ErrNotAllowed, n.request('A', ws.CupOrder{Verb: verb, Cup: id, Player: person('B').id()}))
	}
	cancel := ws.CupOrder{Verb: ws.CupCancel, Cup: id}
	altered, elsewhere := n.request(organiser, ws.CupOrder{Verb: ws.CupShow, Cup: id}), n.request(organiser, cancel)
	altered.Subject, elsewhere.Host = elsewhere.Subject, "other.test"
	elsewhere.Sign(organiser.key())
	removal := n.request(organiser, ws.CupOrder{Verb: ws.CupRemove, Cup: id, Player: person('C').id()})
	_, err := n.send(removal)
	assert.OK(t, err)
	for _, r := range []*ws.Request{altered, elsewhere, removal, alone(t).request(organiser, cancel)} {
		refuse(community.ErrUnproven, r)
	}

	join := ws.CupOrder{Verb: ws.CupJoin, Cup: id}
	refuse(ErrNotAllowed, n.request('C', join))
	n.order('A', ws.CupOrder{Verb: ws.CupLeave, Cup: id, Player: person('B').id()})
	n.order('A', join)
	n.order('D', join)
	_, err = n.people.Ban(t.Context(), "D", "")
	assert.OK(t, err)
	refuse(community.ErrBanned, n.request('D', join))
	n.order(organiser, ws.CupOrder{Verb: ws.CupStart, Cup: id})
	assert.Equal(t, "the rooms", n.rooms(), "BA")
	refuse(ErrClosed, n.request('E', join))
	refuse(community.ErrRequest, n.request(organiser, ws.CupOrder{Verb: ws.CupCorrect, Cup: id, Pairing: 9}))
	n.order(organiser, cancel)
	assert.Equal(t, "the end", n.standing(id)+n.rooms(), "cancelled")

	for range maxOwn {
		n.knockout(ws.CupTerms{Players: 4}, "")
	}
	refuse(ErrLimit, n.request(organiser, ws.CupOrder{Verb: ws.CupMake}))
}

func TestAStoredCupGoesOn(t *testing.T) {
	const id = "00000000000000c1"
	sample, err := os.ReadFile("testdata/plan-1.json")
	assert.OK(t, err)
	n := alone(t)
	seated := n.knockout(ws.CupTerms{Players: 8}, "ABCD")
	assert.OK(t, n.db.Write(t.Context(), func(tx *database.Tx) error {
		return errors.Join(
			tx.Exec(`INSERT INTO cups (id, state, listed, changed, due, plan) VALUES ($1, 'running', TRUE, $2, $2, $3)`, id, time.Now().Unix(), string(sample)),
			tx.Exec(`UPDATE cup_seats SET cup = $1 WHERE cup = $2`, id, seated))
	}))
	assert.Equal(t, "the rooms", n.rooms(), "CB")
	assert.Equal(t, "its map", n.open["SAMPLE"].Map.Name, "longshore")
	n.play("CB", results.Decided, "B")
	n.play("DB", results.Decided, "D")
	assert.Equal(t, "the end", n.standing(id), "finished D")
}

// Any terms that are taken must make a room, or their cup would never end.
func FuzzTerms(f *testing.F) {
	f.Add(`{"kind": "series", "title": "A", "players": 8, "best_of": 9, "maps": ["crown", "RANDOM"], "reserved": ["x"]}`)
	f.Add(`{"kind": "knockout", "title": "铁", "players": 32, "final_best_of": 5, "delay_seconds": 30, "wait_minutes": 60}`)
	f.Add(`{"kind": "series", "title": "A", "players": 4, "maps": ["crossing"]}`)
	f.Add(`{"kind": "knockout", "title": "A", "players": 4, "best_of": -1}`)
	builtins, err := lobby.ParseBuiltins()
	assert.OK(f, err)
	f.Fuzz(func(t *testing.T, text string) {
		var typed ws.CupTerms
		_ = json.Unmarshal([]byte(text), &typed) // what it has read so far will do
		c, now := &cup{state: ws.CupGathering, plan: plan{Terms: ws.CupTerms{Kind: typed.Kind}}}, time.Now()
		if c.edit(typed, now) != nil {
			return
		}
		c.seats, c.Bracket = nil, bracket.Draw([]bracket.Entrant{0, 1}, c.Terms.BestOf, c.Terms.BestOf)
		for p := range person(c.Terms.Players) {
			c.seats = append(c.seats, seat{player: p.id(), name: "N", key: string(p.key()[ed25519.SeedSize:])})
		}
		for maps := slices.Clone(c.Terms.Maps); len(maps) > 0; maps = maps[1:] {
			c.Terms.Maps = maps
			a, _ := c.arrangement(game{Pairing: 1, Sides: [2]bracket.Entrant{0, 1}}, now)
			_, err := lobby.Arrange(builtins, a, 1, now)
			assert.OK(t, err)
		}
	})
}

//go:build !js

package community

import (
	"errors"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"ironstep/net/record"
	"ironstep/net/wire"
	"ironstep/net/ws"
	"ironstep/server/internal/database"
	"ironstep/server/internal/dev/assert"
	"ironstep/server/internal/results"
)

func TestResultsThatSeveralServersEnterAtOnceCountOnce(t *testing.T) {
	each(t, func(t *testing.T, n node, another func() node) {
		const servers, matches = 3, 8
		n.claim(ann, "Ann")
		var heard atomic.Int32
		var all sync.WaitGroup
		for server := range uint64(servers) {
			n := another()
			n.Listen("te", Listener{Entered: func(*results.Result) { heard.Add(1) }})
			n.Listen("cup", Listener{Entered: func(*results.Result) { t.Error("another's result was heard") }})
			all.Go(func() {
				for i := range uint64(matches) {
					if err := n.Enter(t.Context(), won(1+(i+3*server)%matches, ann, bob)); err != nil {
						t.Error(err)
					}
				}
			})
		}
		all.Wait()
		sum := 1500
		for id := range uint64(matches) {
			sum += n.match(id + 1).Players[0].Change
		}
		got := n.ask(ann, ws.ActShow, "").Ratings[0]
		assert.Equal(t, "her wins and rating, and the results heard", []int{got.Wins, got.Rating, int(heard.Load())}, []int{matches, sum, matches})
	})
}

func TestAResultIsCountedWithItsListenersWritesOrNotAtAll(t *testing.T) {
	each(t, func(t *testing.T, n node, _ func() node) {
		fault := errors.New("a planted fault")
		n.Listen("test", Listener{Enter: func(tx *database.Tx, r *results.Result) error {
			tagged, err := Tagged(tx, r.Tag)
			assert.Equal(t, "the results that the listener sees", len(tagged), 1)
			return errors.Join(err, fault)
		}})
		assert.Equal(t, "the error", errors.Is(n.Enter(t.Context(), won(1, ann, bob)), fault), true)
		assert.Equal(t, "the ladder", n.ladder(), nil)
		fault = nil
		assert.Equal(t, "the second attempt", n.enter(won(1, ann, bob)), []int{162, -162})
	})
}

func TestWhatARatedMatchEarns(t *testing.T) {
	each(t, func(t *testing.T, n node, _ func() node) {
		id := uint64(0)
		for name, c := range map[string]struct {
			adjust func(*results.Result)
			want   []int
		}{
			"a win":                  {func(*results.Result) {}, []int{162, 162, -162, -162}},
			"a stand-in's win":       {func(r *results.Result) { r.Seats[0].Presence = results.StoodIn }, []int{0, 162, -162, -162}},
			"a stand-in's loss":      {func(r *results.Result) { r.Seats[2].Presence = results.StoodIn }, []int{162, 162, -162, -162}},
			"a forfeit and an ally":  {func(r *results.Result) { r.Seats[1].Presence = results.Absent }, []int{162, -162, -162, -162}},
			"a draw":                 {func(r *results.Result) { r.Winner = 0 }, []int{0, 0, 0, 0}},
			"a match with no result": {func(r *results.Result) { r.Ending, r.Winner = results.Unfinished, 0 }, []int{0, 0, 0, 0}},
			"an unrated match":       {func(r *results.Result) { r.Queue = wire.Unrated }, []int{0, 0, 0, 0}},
		} {
			id++
			first := person(4 * id)
			r := won(id, first, first+1, first+2, first+3)
			c.adjust(r)
			assert.Equal(t, name, n.enter(r), c.want)
			assert.Equal(t, name+" is rated", n.match(id).Rated, c.want[3] != 0)
		}
		assert.Equal(t, "the other queue", n.ladder(), nil)
	})
}

func TestRepeatedMatchesAgainstOneOpponentCountForLess(t *testing.T) {
	each(t, func(t *testing.T, n node, _ func() node) {
		// Two pairs play the same games: one pair within an hour, and the other a day and a bit apart.
		var farmed, spread []int
		for i := range uint64(12) {
			r := won(100+i, cat, dan)
			r.Started -= int64(12-i) * int64((repeatWindow + time.Hour).Seconds())
			farmed, spread = append(farmed, n.enter(won(1+i, ann, bob))[0]), append(spread, n.enter(r)[0])
		}
		if farmed[0] != spread[0] || farmed[1] >= spread[1] || farmed[11] > 1 || spread[11] < 5 {
			t.Errorf("in a row the wins earn %v, and on different days %v", farmed, spread)
		}
		if gain := n.enter(won(50, ann, cat))[0]; gain < 100 {
			t.Errorf("a win against someone else earns %d", gain)
		}
	})
}

func TestMatchesArePagedNewestFirstWithNoPrivateOnes(t *testing.T) {
	each(t, func(t *testing.T, n node, _ func() node) {
		n.claim(ann, "Ann")
		var all, hers []string
		for id := uint64(130); id > 0; id-- {
			r := won(id, person(1+id%2), person(1+id%2)) // by two personas
			r.Started, r.Listed, r.Queue = int64(1000+id/7), id%10 != 0, wire.Unrated
			if assert.OK(t, n.Enter(t.Context(), r)); r.Listed {
				all = append(all, record.FormatID(id))
			}
			if r.Listed && id%2 == 0 {
				hers = append(hers, record.FormatID(id))
			}
		}
		for who, want := range map[string][]string{"": all, ann.id(): hers, "ann": hers, "Nobody": nil} {
			var got []string
			for list := (ws.MatchList{Next: " "}); list.Next != ""; {
				var err error
				list, err = n.Matches(t.Context(), who, list.Next)
				assert.OK(t, err)
				for _, m := range list.Matches {
					got = append(got, m.ID)
				}
			}
			assert.Equal(t, "the matches of "+strconv.Quote(who), got, want)
		}
		early, err := n.Matches(t.Context(), "", "1001")
		assert.OK(t, err)
		assert.Equal(t, "those before a time", len(early.Matches), 6)
		_, err = n.Matches(t.Context(), "", "yesterday")
		assert.Equal(t, "a cursor that is none", err, ErrCursor)
		assert.Equal(t, "a private match by its id", n.match(10).Public, false)
	})
}

func TestTheFrontPagePutsWatchedAndStrongMatchesFirst(t *testing.T) {
	each(t, func(t *testing.T, n node, _ func() node) {
		n.enter(won(1, ann, bob))
		rated := func(a, b person) []ws.MatchPlayer { return []ws.MatchPlayer{{ID: a.id()}, {ID: b.id()}} }
		var codes []string
		for _, m := range n.Front(t.Context(), []ws.LiveMatch{
			{Code: "BOTS", Players: []ws.MatchPlayer{{}, {Bot: "easy"}}},
			{Code: "FRIENDS", Players: rated(cat, dan)},
			{Code: "LOW", Queue: wire.Queue1v1, Players: rated(bob, dan)},
			{Code: "TOP", Queue: wire.Queue1v1, Players: rated(ann, cat)},
			{Code: "WATCHED", Spectators: 20, Players: rated(cat, dan)},
		}).Live {
			codes = append(codes, m.Code)
		}
		assert.Equal(t, "the order", codes, []string{"WATCHED", "TOP", "LOW", "FRIENDS", "BOTS"})
	})
}

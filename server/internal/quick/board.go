//go:build !js

package quick

import (
	"cmp"
	"maps"
	"math/rand/v2"
	"slices"
	"time"

	"ironstep/game/bot"
	"ironstep/net/wire"
	"ironstep/server/internal/glicko"
	"ironstep/server/internal/pairing"
)

const (
	answerTime = 20 * time.Second // for the ready check
	placeTime  = 10 * time.Second // for a server to open a room
	// restTime keeps one who has let an offer fail from spoiling the next at once.
	restTime = 10 * time.Second
	// A server vouches for its tickets once in vouchTime. One that it has not for presentTime is not paired,
	// and after keepTime loses its place.
	vouchTime, presentTime, keepTime = 3 * time.Second, 10 * time.Second, time.Minute
	// pointsPerLevel is how far apart two wishes for the bots' level count, as ratings.
	pointsPerLevel = 200
	partySize      = 2
)

// board is all the tickets at one moment, and the rules by which they move on. It knows no connection.
type board struct {
	now     moment
	tickets map[string]*ticket // by player
	stored  map[string]ticket
}

// groups returns the tickets that share a key, other than the zero one. Each group has the longest wait first.
func groups[Key comparable](b *board, keyOf func(*ticket) Key) map[Key][]*ticket {
	found := map[Key][]*ticket{}
	for _, t := range b.tickets {
		if key := keyOf(t); key != *new(Key) {
			found[key] = append(found[key], t)
		}
	}
	for _, group := range found {
		slices.SortFunc(group, byWait)
	}
	return found
}

func byWait(a, b *ticket) int {
	return cmp.Or(cmp.Compare(a.since, b.since), cmp.Compare(a.player, b.player))
}

func (b *board) offers() map[int64][]*ticket {
	return groups(b, func(t *ticket) int64 {
		if !t.inOffer() {
			return 0
		}
		return t.offer
	})
}

// parties returns those who are present and have no room yet, by their party.
func (b *board) parties() map[string][]*ticket {
	return groups(b, func(t *ticket) string {
		if !t.present(b.now) || t.stage == placed {
			return ""
		}
		return t.party
	})
}

// release notes the end of a ticket's connection. Unless its player has left, it keeps its place for them.
func (b *board) release(t *ticket, left bool) {
	if t.holder = 0; t.stage == offered || t.stage == accepted {
		t.enter(waiting, b.now.plus(restTime))
	}
	if left && t.stage == waiting {
		t.enter(out, t.due)
	} else if left && t.stage != out {
		delete(b.tickets, t.player)
	}
}

// settle forgets stale tickets, and ends the offers that have failed. It returns those that all have accepted,
// for which the caller is to open rooms.
func (b *board) settle() (agreed [][]*ticket) {
	maps.DeleteFunc(b.tickets, func(_ string, t *ticket) bool {
		return b.now.since(t.seen) > keepTime || t.stage == out && t.due <= b.now
	})
	for _, group := range b.offers() {
		first := group[0]
		broken := len(group) < first.mode.Players() || slices.ContainsFunc(group, func(t *ticket) bool { return !t.present(b.now) })
		switch {
		case !broken && !slices.ContainsFunc(group, func(t *ticket) bool { return t.stage != accepted }):
			room := wire.NewRoomCode()
			for _, t := range group {
				t.stage, t.room, t.due = placing, room, b.now.plus(placeTime)
			}
			agreed = append(agreed, group)
		case broken || first.due <= b.now:
			for _, t := range group {
				if !broken && t.stage == offered {
					t.enter(out, b.now.plus(restTime))
				} else {
					t.enter(waiting, 0)
				}
			}
		}
	}
	return agreed
}

// notePlaced takes whether each of some rooms has been opened.
func (b *board) notePlaced(opened map[string]bool) {
	for _, t := range b.tickets {
		if open, tried := opened[t.room]; t.stage == placing && open {
			t.stage = placed
		} else if t.stage == placing && tried {
			t.enter(waiting, b.now.plus(restTime))
		}
	}
}

// entries returns those who can be paired in a mode: each alone, or as a whole party.
func (b *board) entries(mode wire.Mode) (found [][]*ticket) {
	unready := func(t *ticket) bool {
		return t.mode != mode || t.stage != waiting || !t.present(b.now) || t.due > b.now
	}
	for _, t := range b.tickets {
		if t.party == "" && !unready(t) {
			found = append(found, []*ticket{t})
		}
	}
	for _, party := range b.parties() {
		if len(party) == partySize && !slices.ContainsFunc(party, unready) {
			found = append(found, party)
		}
	}
	slices.SortFunc(found, func(a, b []*ticket) int { return byWait(a[0], b[0]) })
	return found
}

// pair makes offers, so that at most a number of them are open.
func (b *board) pair(most int, blocks map[[2]string]bool) {
	most -= len(b.offers())
	for _, mode := range wire.Modes() {
		entries := b.entries(mode)
		apart := func(i, j int) bool {
			return slices.ContainsFunc(entries[i], func(x *ticket) bool {
				return slices.ContainsFunc(entries[j], func(y *ticket) bool {
					return blocks[[2]string{x.player, y.player}] || blocks[[2]string{y.player, x.player}]
				})
			})
		}
		teams := 2
		if mode == wire.ModeCoop {
			teams = 1
		}
		for _, match := range pairing.Pair(b.weigh(entries), teams, mode.Players()/teams, apart) {
			if most--; most >= 0 {
				b.offer(entries, match)
			}
		}
	}
}

func (b *board) weigh(entries [][]*ticket) []pairing.Entry {
	weighed := make([]pairing.Entry, len(entries))
	for i, entry := range entries {
		weighed[i].Waited = b.now.since(entry[len(entry)-1].since) // a party has waited since it was whole
		for _, t := range entry {
			rating := t.rating
			if t.mode == wire.ModeCoop {
				rating = glicko.Rating{Value: pointsPerLevel * float64(t.level)}
			}
			weighed[i].Ratings = append(weighed[i].Ratings, rating)
		}
	}
	return weighed
}

func (b *board) offer(entries [][]*ticket, match pairing.Match) {
	id := newID()
	rand.Shuffle(len(match), func(i, j int) { match[i], match[j] = match[j], match[i] })
	for team, members := range match {
		for _, i := range members {
			for _, t := range entries[i] {
				t.stage, t.offer, t.team, t.due = offered, id, team+1, b.now.plus(answerTime)
			}
		}
	}
}

// newID returns a random number above zero.
func newID() int64 { return rand.Int64() | 1 }

// levelOf returns the easiest level that any of a match's players has asked for.
func levelOf(group []*ticket) bot.Level {
	return slices.MinFunc(group, func(a, b *ticket) int { return cmp.Compare(a.level, b.level) }).level
}

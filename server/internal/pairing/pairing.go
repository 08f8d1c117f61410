// Package pairing decides who plays whom in quick match. It reads no clock and keeps nothing: the same entries
// always give the same matches. It may import glicko.
package pairing

import (
	"cmp"
	"math"
	"slices"
	"time"

	"ironstep/server/internal/glicko"
)

const (
	// An entry's reach starts at firstReach points. It grows by reachPerSecond, and ever faster by reachPerSquare.
	firstReach, reachPerSecond, reachPerSquare = 100, 5, 1.0 / 8
	// doubt is the part of a rating's deviation that is taken off it: few newcomers are as good as the average.
	doubt = 0.5
	// An entry looks at its neighbours by strength, and builds a match from the nearest candidates among them.
	neighbours, candidates = 64, 8
)

// Entry is a player, or friends who must be on one team.
type Entry struct {
	Ratings []glicko.Rating // one for each player
	Waited  time.Duration
}

func (e Entry) strength() (mean float64) {
	for _, r := range e.Ratings {
		mean += (r.Value - doubt*r.Deviation) / float64(len(e.Ratings))
	}
	return mean
}

// reach is how far from its own strength an entry will go for a match.
func (e Entry) reach() float64 {
	seconds := max(e.Waited.Seconds(), 0)
	return firstReach + reachPerSecond*seconds + reachPerSquare*seconds*seconds
}

// Match has the indices of each team's entries.
type Match [][]int

// pool is the entries that have no match yet, as a list by rising strength.
type pool struct {
	entries          []Entry
	strengths        []float64
	weaker, stronger []int // an entry's neighbours, or none
	apart            func(a, b int) bool
}

const none = -1

// Pair returns the matches that can be made now, each of one or two teams of a size. Those who have waited
// longest choose first. No match has two entries that are to be kept apart.
func Pair(entries []Entry, teams, teamSize int, apart func(a, b int) bool) (matches []Match) {
	p := newPool(entries, apart)
	taken := make([]bool, len(entries))
	for _, first := range sorted(len(entries), func(a, b int) int { return cmp.Compare(entries[b].Waited, entries[a].Waited) }) {
		if taken[first] {
			continue
		}
		group := p.complete([]int{first}, p.nearest(first), teams*teamSize-len(entries[first].Ratings))
		if group == nil {
			continue
		}
		for _, i := range group {
			taken[i] = true
			p.remove(i)
		}
		if teams == 1 {
			matches = append(matches, Match{group})
		} else {
			matches = append(matches, p.split(group, teamSize))
		}
	}
	return matches
}

func sorted(n int, compare func(a, b int) int) []int {
	order := make([]int, n)
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, compare)
	return order
}

func newPool(entries []Entry, apart func(a, b int) bool) *pool {
	n := len(entries)
	p := &pool{entries: entries, strengths: make([]float64, n), weaker: slices.Repeat([]int{none}, n), stronger: slices.Repeat([]int{none}, n), apart: apart}
	for i, e := range entries {
		p.strengths[i] = e.strength()
	}
	order := sorted(n, func(a, b int) int { return cmp.Compare(p.strengths[a], p.strengths[b]) })
	for i := 1; i < n; i++ {
		p.weaker[order[i]], p.stronger[order[i-1]] = order[i-1], order[i]
	}
	return p
}

func (p *pool) remove(i int) {
	below, above := p.weaker[i], p.stronger[i]
	if below != none {
		p.stronger[below] = above
	}
	if above != none {
		p.weaker[above] = below
	}
}

func (p *pool) gap(a, b int) float64 { return math.Abs(p.strengths[a] - p.strengths[b]) }

// suit reports whether two entries may be in one match. A long wait lends some of its reach to the other, so
// that the best player finds an opponent among those who are soon paired. But a newcomer meets someone stronger
// only within their own reach.
func (p *pool) suit(a, b int) bool {
	if p.strengths[a] > p.strengths[b] {
		a, b = b, a
	}
	own := p.entries[a].reach()
	reach := (own + p.entries[b].reach()) / 2
	if slices.ContainsFunc(p.entries[a].Ratings, glicko.Rating.Provisional) {
		reach = min(reach, own)
	}
	return p.gap(a, b) <= reach && !p.apart(a, b)
}

// nearest returns entries that suit one, the nearest first.
func (p *pool) nearest(to int) (found []int) {
	below, above := p.weaker[to], p.stronger[to]
	for looked := 0; looked < neighbours && len(found) < candidates && (below != none || above != none); looked++ {
		var next int
		if above == none || below != none && p.gap(to, below) <= p.gap(to, above) {
			next, below = below, p.weaker[below]
		} else {
			next, above = above, p.stronger[above]
		}
		if p.suit(to, next) {
			found = append(found, next)
		}
	}
	return found
}

// complete adds to a group the first of some entries that fill its seats and all suit each other, or returns nil.
func (p *pool) complete(group, from []int, seats int) []int {
	if seats == 0 {
		return group
	}
	for i, next := range from {
		size := len(p.entries[next].Ratings)
		if size > seats || slices.ContainsFunc(group, func(member int) bool { return !p.suit(member, next) }) {
			continue
		}
		if whole := p.complete(append(group, next), from[i+1:], seats-size); whole != nil {
			return whole
		}
	}
	return nil
}

// split returns a group as the two teams that are closest in strength.
func (p *pool) split(group []int, teamSize int) (best Match) {
	least := math.Inf(1)
	for sides := range 1 << len(group) {
		teams := make(Match, 2)
		var sizes [2]int
		var sums [2]float64
		for place, i := range group {
			side, size := sides>>place&1, len(p.entries[i].Ratings)
			teams[side] = append(teams[side], i)
			sizes[side] += size
			sums[side] += float64(size) * p.strengths[i]
		}
		if gap := math.Abs(sums[0] - sums[1]); sizes[0] == teamSize && gap < least {
			best, least = teams, gap
		}
	}
	return best
}

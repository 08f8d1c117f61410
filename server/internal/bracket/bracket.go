// Package bracket holds the rules of a knockout: who meets whom, and who goes on. It knows entrants only by
// their numbers, does no I/O, and imports nothing of ours.
package bracket

import (
	"math/bits"
	"slices"
)

// Entrant is a player or a team, numbered from 0.
type Entrant int

// What stands in a side that has no entrant.
const (
	Nobody  Entrant = -1 // a bye, or what is left of a pairing that both sides have forfeited
	Pending Entrant = -2 // the winner of a pairing that is not decided
)

// maxMatches is how many games a pairing remembers. Only draws and corrections lead to more.
const maxMatches = 20

// Pairing is two entrants' games against each other.
type Pairing struct {
	Sides     [2]Entrant `json:"sides"`
	BestOf    int        `json:"best_of"`
	Score     [2]int     `json:"score"`
	Forfeit   [2]bool    `json:"forfeit"`
	Corrected bool       `json:"corrected"`
	Matches   []string   `json:"matches"`
}

// Bracket is a tree of pairings, numbered from 1: that is the final, and the winners of 2n and 2n+1 meet in n.
type Bracket []Pairing

// Draw returns the bracket of at least two entrants, the strongest first. The strongest have the byes, and
// meet as late as they can.
func Draw(seeds []Entrant, bestOf, finalBestOf int) Bracket {
	places := []int{0, 1}
	for len(places) < len(seeds) {
		var next []int
		for _, seed := range places {
			next = append(next, seed, 2*len(places)-1-seed)
		}
		places = next
	}
	b := make(Bracket, len(places)-1)
	for i := range b {
		b[i] = Pairing{Sides: [2]Entrant{Pending, Pending}, BestOf: bestOf}
	}
	b.At(1).BestOf = finalBestOf
	for i, seed := range places {
		side := &b.At((len(places) + i) / 2).Sides[i%2]
		if *side = Nobody; seed < len(seeds) {
			*side = seeds[seed]
		}
	}
	return b
}

// At returns the pairing that has a number, or nil.
func (b Bracket) At(number int) *Pairing {
	if number < 1 || number > len(b) {
		return nil
	}
	return &b[number-1]
}

// Rounds returns the pairings' numbers, round by round up to the final.
func (b Bracket) Rounds() [][]int {
	rounds := make([][]int, bits.Len(uint(len(b))))
	for number := 1; number <= len(b); number++ {
		round := len(rounds) - bits.Len(uint(number))
		rounds[round] = append(rounds[round], number)
	}
	return rounds
}

// Settle carries each winner on, after any change. A pairing that gets another side by that starts afresh.
// An entrant who is gone forfeits the pairing that they are to play, and keeps those that are decided.
func (b Bracket) Settle(gone func(Entrant) bool) {
	for number := len(b); number >= 1; number-- {
		p := b.At(number)
		if first := b.At(2 * number); first != nil {
			if sides := [2]Entrant{first.Winner(), b.At(2*number + 1).Winner()}; sides != p.Sides {
				*p = Pairing{Sides: sides, BestOf: p.BestOf}
			}
		}
		if p.Playable() {
			p.Forfeit = [2]bool{gone(p.Sides[0]), gone(p.Sides[1])}
		}
	}
}

// Wins returns how many games win the pairing.
func (p *Pairing) Wins() int { return p.BestOf/2 + 1 }

// Met reports that both sides are entrants.
func (p *Pairing) Met() bool { return min(p.Sides[0], p.Sides[1]) >= 0 }

// Playable reports that the pairing is waiting for a game.
func (p *Pairing) Playable() bool { return p.Met() && p.Winner() == Pending }

// Winner returns who goes on.
func (p *Pairing) Winner() Entrant {
	out := func(side int) bool { return p.Sides[side] == Nobody || p.Forfeit[side] || p.Score[1-side] >= p.Wins() }
	switch {
	case slices.Contains(p.Sides[:], Pending):
		return Pending
	case out(0) && out(1):
		return Nobody
	case out(0):
		return p.Sides[1]
	case out(1):
		return p.Sides[0]
	}
	return Pending
}

// Played notes a finished game, and for each side whether it has won that.
func (p *Pairing) Played(match string, won [2]bool) {
	p.Matches = append(p.Matches[max(0, len(p.Matches)+1-maxMatches):], match)
	for side := range won {
		if won[side] {
			p.Score[side]++
		}
	}
}

// Correct sets the score and forgives any forfeit, and reports whether the pairing can have such a score. If that
// decides nothing, play goes on from it.
func (p *Pairing) Correct(score [2]int) bool {
	low, high := min(score[0], score[1]), max(score[0], score[1])
	if !p.Met() || low < 0 || low >= p.Wins() || high > p.Wins() {
		return false
	}
	p.Score, p.Forfeit, p.Corrected = score, [2]bool{}, true
	return true
}

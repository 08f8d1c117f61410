package bracket

import (
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func drawn(entrants, bestOf int) Bracket {
	var seeds []Entrant
	for e := range Entrant(entrants) {
		seeds = append(seeds, e)
	}
	b := Draw(seeds, bestOf, bestOf)
	b.Settle(none)
	return b
}

func none(Entrant) bool { return false }

func playable(b Bracket) (numbers []int) {
	for i := range b {
		if b[i].Playable() {
			numbers = append(numbers, i+1)
		}
	}
	return numbers
}

func TestTheStrongestHaveTheByesAndMeetInTheFinal(t *testing.T) {
	for entrants := 2; entrants <= 32; entrants++ {
		b, games := drawn(entrants, 3), 0
		for _, number := range b.Rounds()[0] {
			p := b.At(number)
			if byes := len(b) + 1 - entrants; (p.Sides[1] == Nobody) != (int(p.Sides[0]) < byes) {
				t.Errorf("of %d, %v meet first", entrants, p.Sides)
			}
		}
		for ; len(playable(b)) > 0; games++ {
			p := b.At(playable(b)[0])
			p.Played("", [2]bool{p.Sides[0] < p.Sides[1], p.Sides[0] > p.Sides[1]})
			b.Settle(none)
		}
		if final := b.At(1); final.Sides != [2]Entrant{0, 1} || final.Winner() != 0 || games != 2*(entrants-1) {
			t.Errorf("%d entrants have played %d games, to the final %+v", entrants, games, final)
		}
	}
}

func TestACorrectionUndoesOnlyWhatHangsOnIt(t *testing.T) {
	b := drawn(4, 3)
	for _, step := range []struct {
		number int
		score  [2]int
		want   string // the final's sides, score and winner
	}{
		{2, [2]int{2, 0}, "[0 -2] [0 0] -2"},
		{3, [2]int{1, 2}, "[0 2] [0 0] -2"},
		{1, [2]int{2, 1}, "[0 2] [2 1] 0"},
		{2, [2]int{2, 1}, "[0 2] [2 1] 0"},
		{3, [2]int{2, 0}, "[0 1] [0 0] -2"},
		{3, [2]int{1, 1}, "[0 -2] [0 0] -2"},
	} {
		taken := b.At(step.number).Correct(step.score)
		b.Settle(none)
		if final := b.At(1); !taken || fmt.Sprint(final.Sides, final.Score, final.Winner()) != step.want {
			t.Errorf("after %+v the final is %+v", step, final)
		}
	}
	if b.At(1).Correct([2]int{2, 0}) || slices.ContainsFunc([][2]int{{2, 2}, {3, 0}, {-1, 0}}, b.At(2).Correct) {
		t.Error("an impossible score has been taken")
	}
}

func TestWhateverHappensNobodyPlaysTwiceAtOnceAndItEnds(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		entrants := rapid.IntRange(2, 32).Draw(t, "entrants")
		b, gone := drawn(entrants, 1+2*rapid.IntRange(0, 2).Draw(t, "length")), map[Entrant]bool{}
		flags := func() [2]bool { return [2]bool{rapid.Bool().Draw(t, "first"), rapid.Bool().Draw(t, "second")} }
		for len(playable(b)) > 0 {
			var busy []Entrant
			for _, number := range playable(b) {
				for _, e := range b.At(number).Sides {
					if gone[e] || slices.Contains(busy, e) {
						t.Fatalf("%d is to play in %+v", e, b)
					}
					busy = append(busy, e)
				}
			}
			switch p := b.At(rapid.SampledFrom(playable(b)).Draw(t, "pairing")); rapid.IntRange(0, 9).Draw(t, "event") {
			case 7:
				p.Forfeit = flags()
			case 8:
				gone[Entrant(rapid.IntRange(0, entrants-1).Draw(t, "leaver"))] = true
			case 9:
				b.At(rapid.IntRange(1, len(b)).Draw(t, "corrected")).Correct([2]int{rapid.IntRange(0, 3).Draw(t, "a"), rapid.IntRange(0, 3).Draw(t, "b")})
			default:
				first := rapid.Bool().Draw(t, "winner")
				p.Played("", [2]bool{first, !first})
			}
			b.Settle(func(e Entrant) bool { return gone[e] })
		}
		if b.At(1).Winner() == Pending {
			t.Fatalf("nothing is left to play in %+v", b)
		}
	})
}

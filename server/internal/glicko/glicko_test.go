package glicko

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestGlickmansWorkedExample(t *testing.T) {
	got := Rating{1500, 200, 0.06}.After(
		Game{Rating{Value: 1400, Deviation: 30}, 1, 1},
		Game{Rating{Value: 1550, Deviation: 100}, 0, 1},
		Game{Rating{Value: 1700, Deviation: 300}, 0, 1},
	)
	// The paper rounds each step, and so is off in the last digit.
	if math.Abs(got.Value-1464.06) > 0.01 || math.Abs(got.Deviation-151.52) > 0.01 || math.Abs(got.Volatility-0.05999) > 0.00001 {
		t.Errorf("got %+v", got)
	}
}

func TestIdlenessMakesARatingProvisionalAgainAndNoMore(t *testing.T) {
	settled := Rating{1800, 60, 0.06}
	if settled.Idle(30).Provisional() || !settled.Idle(100).Provisional() || settled.Idle(-5) != settled {
		t.Errorf("after 30 periods %+v, and after 100 %+v", settled.Idle(30), settled.Idle(100))
	}
	if got := settled.Idle(1e9); got != (Rating{1800, startDeviation, 0.06}) {
		t.Errorf("after an age: %+v", got)
	}
}

func TestAGameOfAnyWeightMovesARatingTheRightWay(t *testing.T) {
	for _, weight := range []float64{1, 1e-3, 1e-30, 1e-300, 0} {
		for _, gap := range []float64{-3000, 0, 3000} {
			r, opponent := Rating{1500, 80, 0.06}, Rating{1500 + gap, 50, 0.06}
			won, lost := r.After(Game{opponent, 1, weight}), r.After(Game{opponent, 0, weight})
			if !(won.Value >= r.Value && lost.Value <= r.Value && won.Deviation < 82 && lost.Volatility < 0.061) {
				t.Errorf("at weight %g and a gap of %g: %+v or %+v", weight, gap, won, lost)
			}
		}
	}
}

// Players meet at random, and win by a strength that the system never sees.
func TestRatingsComeToRankPlayersByTheirStrength(t *testing.T) {
	for size, wanted := range map[int]float64{1: 0.93, 2: 0.87} {
		const players, rounds = 400, 80
		dice := rand.New(rand.NewPCG(1, uint64(size)))
		strengths, ratings := make([]float64, players), make([]Rating, players)
		for i := range players {
			strengths[i], ratings[i] = 300*dice.NormFloat64(), Start()
		}
		for range rounds {
			for order := dice.Perm(players); len(order) > 0; order = order[2*size:] {
				var teams [2][]Rating
				var lead float64
				for i, p := range order[:2*size] {
					teams[i%2] = append(teams[i%2], ratings[p])
					lead += strengths[p] * float64(1-i%2*2) / float64(size)
				}
				scores := [2]float64{0, 1}
				if dice.Float64() < 1/(1+math.Exp(-lead/scale)) {
					scores = [2]float64{1, 0}
				}
				for i, p := range order[:2*size] {
					ratings[p] = ratings[p].After(Game{ratings[p].Opponent(teams[i%2], teams[1-i%2]), scores[i%2], 1})
				}
			}
		}
		right := 0
		for i, r := range ratings {
			for j := range i {
				if r.Value > ratings[j].Value == (strengths[i] > strengths[j]) {
					right++
				}
			}
			if r.Provisional() {
				t.Fatalf("%+v is still provisional", r)
			}
		}
		share := float64(right) / (players * (players - 1) / 2)
		if t.Logf("in teams of %d, %.1f%% of pairs are in the right order", size, 100*share); share < wanted {
			t.Fail()
		}
	}
}

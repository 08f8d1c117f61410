package pairing

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"ironstep/server/internal/glicko"
)

func nobody(int, int) bool { return false }

func known(waited time.Duration, values ...float64) (e Entry) {
	for _, value := range values {
		e.Ratings = append(e.Ratings, glicko.Rating{Value: value, Deviation: 60})
	}
	e.Waited = waited
	return e
}

func newcomer(waited time.Duration) Entry { return Entry{[]glicko.Rating{glicko.Start()}, waited} }

func TestWhoMeetsWhom(t *testing.T) {
	const long = 5 * time.Minute
	for name, c := range map[string]struct {
		entries  []Entry
		teamSize int
		want     string
	}{
		"equals at once":                    {[]Entry{newcomer(0), newcomer(0)}, 1, "[[[1] [0]]]"},
		"the nearest, not the first":        {[]Entry{known(long, 1500), known(time.Minute, 1900), known(0, 1600)}, 1, "[[[2] [0]]]"},
		"far apart, not at once":            {[]Entry{known(0, 1500), known(0, 1800)}, 1, "[]"},
		"far apart, in half a minute":       {[]Entry{known(30*time.Second, 1500), known(30*time.Second, 1800)}, 1, "[[[1] [0]]]"},
		"a champion's wait moves a regular": {[]Entry{known(long, 2300), known(0, 1600)}, 1, "[[[1] [0]]]"},
		"but not a newcomer":                {[]Entry{known(long, 2300), newcomer(10 * time.Second)}, 1, "[]"},
		"the best plays with the worst":     {[]Entry{known(long, 1400), known(long, 1500), known(long, 1600), known(long, 1700)}, 2, "[[[0 3] [1 2]]]"},
		"friends stay together":             {[]Entry{known(0, 1500), known(0, 1500), known(0, 1500), known(0, 1560, 1560)}, 2, "[[[3] [0 1]]]"},
	} {
		if got := fmt.Sprint(Pair(c.entries, 2, c.teamSize, nobody)); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestEveryMatchIsWholeAndNobodyIsInTwo(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		teams, teamSize := rapid.IntRange(1, 2).Draw(t, "teams"), rapid.IntRange(1, 2).Draw(t, "size")
		entries := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) Entry {
			waited := time.Duration(rapid.IntRange(0, 120).Draw(t, "waited")) * time.Second
			return known(waited, rapid.SliceOfN(rapid.Float64Range(800, 2400), 1, teamSize).Draw(t, "ratings")...)
		}), 0, 40).Draw(t, "entries")
		apart := func(a, b int) bool { return (a+b)%5 == 0 }
		var used []int
		for _, match := range Pair(entries, teams, teamSize, apart) {
			all := slices.Concat(match...)
			for _, team := range match {
				players := 0
				for _, i := range team {
					players += len(entries[i].Ratings)
					if slices.Contains(used, i) || slices.ContainsFunc(all, func(j int) bool { return i != j && apart(i, j) }) {
						t.Fatalf("entry %d may not be in %v", i, match)
					}
					used = append(used, i)
				}
				if players != teamSize || len(match) != teams {
					t.Fatalf("%v is not whole", match)
				}
			}
		}
	})
}

// simulate keeps a number of players in the queue for a time: each who gets a match is replaced a second later.
// A fifth are newcomers. It returns every wait, those still under way included, and each match's spread of ratings.
func simulate(t *testing.T, size, teamSize int, length time.Duration) (waits, spreads []float64) {
	random := rand.New(rand.NewPCG(uint64(size), 1))
	var queue []Entry
	for now := time.Duration(0); now < length; now += time.Second {
		for len(queue) < size {
			if queue = append(queue, known(0, 1500+300*random.NormFloat64())); random.IntN(5) == 0 {
				queue[len(queue)-1] = newcomer(0)
			}
		}
		for _, match := range Pair(queue, 2, teamSize, nobody) {
			all, least, most := slices.Concat(match...), math.Inf(1), math.Inf(-1)
			for _, i := range all {
				least, most = min(least, queue[i].Ratings[0].Value), max(most, queue[i].Ratings[0].Value)
			}
			for _, i := range all {
				if e := queue[i]; e.Ratings[0].Provisional() && e.Waited < 20*time.Second && most > e.Ratings[0].Value+150 {
					t.Errorf("after %v a newcomer meets someone rated %.0f", e.Waited, most)
				}
				waits, queue[i].Ratings = append(waits, queue[i].Waited.Seconds()), nil
			}
			spreads = append(spreads, most-least)
		}
		queue = slices.DeleteFunc(queue, func(e Entry) bool { return e.Ratings == nil })
		for i := range queue {
			queue[i].Waited += time.Second
		}
	}
	for _, e := range queue {
		waits = append(waits, e.Waited.Seconds())
	}
	slices.Sort(waits)
	slices.Sort(spreads)
	return waits, spreads
}

func TestQueuesOfAnySizeMatchFairlyAndLeaveNobodyWaiting(t *testing.T) {
	for _, c := range []struct {
		size, teamSize           int
		length                   time.Duration
		medianWait, medianSpread float64 // at most
	}{
		{2, 1, 6 * time.Hour, 30, 350},
		{20, 1, time.Hour, 1, 70},
		{2000, 1, 90 * time.Second, 0, 5},
		{4, 2, 6 * time.Hour, 60, 700},
		{20, 2, time.Hour, 5, 150},
		{2000, 2, 90 * time.Second, 0, 5},
	} {
		waits, spreads := simulate(t, c.size, c.teamSize, c.length)
		wait, longest, spread := waits[len(waits)/2], waits[len(waits)-1], spreads[len(spreads)/2]
		text := fmt.Sprintf("%d waiting, teams of %d: median wait %.0f s, longest %.0f s, median spread %.0f", c.size, c.teamSize, wait, longest, spread)
		if t.Log(text); wait > c.medianWait || longest > 120 || spread > c.medianSpread {
			t.Error("too long, or too uneven")
		}
	}
}

func BenchmarkPair2000(b *testing.B) {
	entries := make([]Entry, 2000)
	for i := range entries {
		entries[i] = known(time.Duration(i%30)*time.Second, 1500+300*rand.NormFloat64())
	}
	for b.Loop() {
		Pair(entries, 2, 2, nobody)
	}
}

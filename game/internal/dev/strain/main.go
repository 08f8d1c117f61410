// Strain searches legal rules, maps, saves and orders for the costliest tick of a room, and fails if one
// takes more than linear work or memory. Its arguments are plans to try first, as it prints them.
//
//	go run ./game/internal/dev/strain -trials 100 -entities 32000 'a.splash=800 y.owner=second'
//
// It may import anything headless.
package main

import (
	"errors"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"runtime"
)

// No tick may take more steps than this, and no match hold more bytes. The fixed parts are mostly the
// searches of the largest map.
const (
	fixedSteps, stepsEach = 30_000_000, 3000
	fixedBytes, bytesEach = 24 << 20, 2000
)

// Each plan is also played with a quarter of the entities. Four times as many may take at most growth
// times the steps, where the square would be 16. A larger match may also be the first to fill a fixed budget.
const growth, growthSlack = 6, 10_000_000

// The search starts afresh from a random plan every so many trials. Between those it keeps any change
// that makes the cost grow faster.
const restartTrials, turnOneIn = 8, 8

func main() {
	var s search
	seed := flag.Uint64("seed", 1, "the seed of the search")
	trials := flag.Int("trials", 0, "how many matches to try")
	flag.IntVar(&s.entities, "entities", 8000, "the entities in a match")
	flag.IntVar(&s.ticks, "ticks", 24, "the ticks in a match")
	flag.Parse()
	var err error
	if steps == nil {
		err = runMetered(os.Args[1:])
	} else {
		err = s.run(flag.Args(), *trials, rand.New(rand.NewPCG(*seed, 0)))
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

type search struct{ entities, ticks int }

// run tries the plans that are given, and then searches.
func (s search) run(given []string, trials int, random *rand.Rand) error {
	for _, text := range given {
		p, err := parsePlan(text)
		if err == nil {
			_, err = s.try(p)
		}
		if err != nil {
			return err
		}
	}
	var best plan
	var most int64
	for trial := range trials {
		p := best.turned(random, turnOneIn)
		if trial%restartTrials == 0 {
			p, most = p.turned(random, 1), math.MinInt64
		}
		score, err := s.try(p)
		if err != nil {
			return err
		}
		if score >= most {
			best, most = p, score
		}
	}
	return nil
}

// try plays a plan at two sizes. Its score rises with the cost, and most with the part that grows faster than the entities.
func (s search) try(p plan) (score int64, err error) {
	fmt.Printf("'%s': ", p)
	small, _, err := s.play(p, s.entities/4)
	if err != nil {
		return 0, err
	}
	large, held, err := s.play(p, s.entities)
	if err != nil {
		return 0, err
	}
	fmt.Printf("%.1f and %.1f million steps, %.1f MB\n", float64(small)/1e6, float64(large)/1e6, float64(held)/1e6)
	if large > growth*small+growthSlack {
		return 0, errors.New("the steps grow faster than the entities")
	}
	return large - 3*small, nil
}

// play returns the steps of a match's costliest tick, and the bytes that it holds at the end. Buffers never shrink.
func (s search) play(p plan, entities int) (most, held int64, err error) {
	before := liveBytes()
	m, err := p.start(entities)
	if err != nil {
		return 0, 0, err
	}
	for tick := 1; tick <= s.ticks; tick++ {
		orders := m.orders()
		*steps = 0
		m.tick(orders)
		if limit := fixedSteps + stepsEach*int64(entities); *steps > limit {
			return 0, 0, fmt.Errorf("tick %d of %d entities takes %d steps, and the limit is %d", tick, entities, *steps, limit)
		}
		most = max(most, *steps)
	}
	held = liveBytes() - before
	runtime.KeepAlive(m)
	if limit := fixedBytes + bytesEach*int64(entities); held > limit {
		return 0, 0, fmt.Errorf("%d entities hold %d bytes, and the limit is %d", entities, held, limit)
	}
	return most, held, nil
}

func liveBytes() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}
